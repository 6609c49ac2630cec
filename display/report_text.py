"""The weekly report and the month in words."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from decimal import Decimal

from ..core.coaching import Advice
from ..core.reports import Heading, Report, Row
from ..core.score import Period
from ..core.summaries import Day, LookBack, Summary
from ..records import Mark
from ..values.periods import Span
from . import debt_text, score_text, terms_text, wording
from .catalogue import _, ngettext, pgettext
from .terms_text import Stretch
from .wording import RenderContext


def nothing_due() -> str:
    return _("Nothing was due that week.")


def message(report: Report, render: RenderContext, headings: Sequence[Heading] = ()) -> str:
    week, rows = report.week, report.rows
    lines = [
        # Translators: {dates} is such as "Jun 1 to Jun 7".
        _("Your week, {dates}", dates=wording.dates(*week)),
        _total(report, render.today),
        *_grouped(report, render, headings),
    ]
    if still_open := [render.name(row.history.promise) for row in rows if row.is_open]:
        lines.append(
            _("Today is still open, and left out, for: {names}.", names=wording.enumerated(still_open))
        )
    if said := sum(row.said for row in report.week_before):
        did = sum(row.did for row in report.week_before)
        lines.append(_("The week before ended at {did} of {said}.", did=did, said=said))
    if report.debts:
        lines += ["", *(debt_text.line(each, render) for each in report.debts)]
    return wording.fit(lines, _("/promises log has the rest."))


def _total(report: Report, today: date) -> str:
    said, did = sum(row.said for row in report.rows), sum(row.did for row in report.rows)
    if not (said or did):
        return _("Nothing to count.") if report.week.last < today else _("Nothing to count yet.")
    if proven := sum(row.proven for row in report.rows):
        # Translators: a receipt is proof, from a tool or a photo.
        return _(
            "You said {said}, you did {did} ({proven} with receipts).", said=said, did=did, proven=proven
        )
    # Translators: how many times the owner promised to do something that week, and how many they did.
    return _("You said {said}, you did {did}.", said=said, did=did)


def advice(advice: Advice, render: RenderContext) -> str:
    terms, name, weeks = advice.promise.latest, render.name(advice.promise), len(advice.weeks)
    if not advice.is_smaller:
        return _("{name}: {weeks} whole weeks in a row. Ready for a little more?", name=name, weeks=weeks)
    *earlier, (done, goal) = advice.weeks
    if terms.adds_up:
        scores = [wording.short_progress(*week, terms.unit) for week in earlier]
        scores.append(wording.progress(done, goal, terms.unit))
    else:
        scores = [wording.progress(*week, None) for week in earlier]
        scores.append(wording.share_of_days(int(done), int(goal)))
    return _(
        "{name}, the last {weeks} weeks: {scores}. A smaller step may be easier to keep.",
        name=name,
        weeks=weeks,
        scores=wording.listed(scores),
    )


def _grouped(report: Report, render: RenderContext, headings: Sequence[Heading]) -> Iterator[str]:
    """Those under no heading come first. A promise stands once, under the first that has it."""
    groups: dict[Heading | None, list[str]] = {heading: [] for heading in (None, *headings)}
    for row in report.rows:
        promise = row.history.promise
        heading = next((each for each in headings if promise.id in each.promises), None)
        groups[heading].append(f"- {wording.labelled(render.name(promise), result(row, report.week))}")
    for heading, lines in groups.items():
        if heading and lines:
            yield f"🎯 {wording.safe(heading.title, 80)}"
        yield from lines


def result(row: Row, week: Span) -> str:
    if (period := row.period) is None:
        return _days(row)
    if period.terms.is_once:
        return score_text.one_off(row.history, min(week.last, row.history.today))
    text = score_text.pool(period) if period.span == week else _in_a_longer_period(period)
    is_running = period.outcome is Mark.OPEN and not row.history.is_lost(period)
    if period.outcome is Mark.MISSED:
        # Translators: the week's or the month's goal was not reached.
        return wording.listed([text, pgettext("a week's result", "lost")])
    if period.terms.adds_up and not is_running:
        return wording.listed([text, score_text.mark(period.outcome)])
    return text


def _in_a_longer_period(period: Period) -> str:
    score, last = score_text.pool(period), wording.date_of(period.span.last)
    match terms_text.stretch(period.terms.schedule):
        case Stretch.WEEK:
            return _("{score} in the week to {date}", score=score, date=last)
        case Stretch.FORTNIGHT:
            return _("{score} in the fortnight to {date}", score=score, date=last)
        case Stretch.MONTH:
            return _("{score} in the month to {date}", score=score, date=last)
    return _("{score} in the period to {date}", score=score, date=last)


def _days(row: Row) -> str:
    facts = []
    if row.said:
        facts.append(wording.share_of_days(row.did, row.said))
    if row.unanswered:
        facts.append(_("{number} with no answer", number=row.unanswered))
    if row.off:
        facts.append(_days_off(row.off))
    return wording.listed(facts) or score_text.still_open()


def _days_off(count: int) -> str:
    # Translators: so many days off.
    return ngettext("{count} off", "{count} off", count)


_ENOUGH_FOR_A_RATE = 3  # days of one weekday
_MOST_NOTES = 2


def month(look: LookBack, render: RenderContext) -> str:
    title = pgettext(
        "date", "{month} {year}", month=wording.month(look.span.first), year=look.span.first.year
    )
    if not look.summaries:
        return _("Nothing was due in {month}.", month=title)
    lines = [_("{month}, so far", month=title) if look.span.last >= render.today else title]
    for summary in look.summaries:
        facts = [
            *_score(summary, render.today),
            *_weakest_day(summary),
            *_paid(look.paid.get(summary.promise.id, {})),
        ]
        name = render.name(summary.promise)
        if summary.promise.dropped_on:
            name = wording.noted(name, pgettext("in the log", "dropped"))
        lines.append("- " + wording.labelled(name, wording.listed(facts) or _("nothing to count yet")))
        for day, note in list(summary.notes.items())[-_MOST_NOTES:]:
            lines.append("  " + wording.labelled(wording.date_of(day), wording.quoted(note, 80)))
    return wording.fit(lines, _("/promises log has the rest."))


def _score(summary: Summary, today: date) -> list[str]:
    terms, days, facts = summary.promise.latest, summary.days, []
    if len(values := list(summary.readings.values())) > 1:
        start, last = wording.short_amount(values[0], terms.unit), wording.amount(values[-1], terms.unit)
        facts.append(_("from {start} to {amount}", start=start, amount=last))
    elif values:
        facts.append(wording.amount(values[0], terms.unit))
    elif terms.is_once and days[Day.KEPT]:
        facts.append(score_text.mark(Mark.KEPT))
    elif terms.is_once:
        facts.append(_("overdue") if terms.due and terms.due < today else score_text.still_open())
    elif summary.single_days.due:
        facts.append(wording.share_of_days(summary.single_days.kept, summary.single_days.due))
    if summary.periods and summary.periods.due:
        share = terms_text.share(summary.periods.kept, summary.periods.due, summary.periods.schedule)
        # Translators: {share} is such as "3 of 4 weeks". A week is won when its goal is reached.
        facts.append(_("won {share}", share=share))
    if terms.days_to_keep:
        facts.append(ngettext("done on {count} day", "done on {count} days", days[Day.KEPT]))
    if summary.amount is not None:
        facts.append(_("{amount} in all", amount=wording.amount(summary.amount, terms.unit)))
    needs_each_day = not terms.is_once and not terms.sums_to_limit
    if days[Day.UNANSWERED] and needs_each_day:
        facts.append(
            ngettext("{count} day with no answer", "{count} days with no answer", days[Day.UNANSWERED])
        )
    if days[Day.OFF]:
        facts.append(_days_off(days[Day.OFF]))
    return facts


def _weakest_day(summary: Summary) -> list[str]:
    rates = {
        day: each.kept / each.due
        for day, each in summary.by_weekday.items()
        if each.due >= _ENOUGH_FOR_A_RATE
    }
    weakest = [day for day, rate in rates.items() if rate == min(rates.values())]
    if summary.periods is not None or len(rates) < 2 or len(weakest) != 1:
        return []
    # Translators: these fill "hardest on {weekdays}".
    names = pgettext("weekdays, each week", "Mondays|Tuesdays|Wednesdays|Thursdays|Fridays|Saturdays|Sundays")
    return [_("hardest on {weekdays}", weekdays=names.split("|")[weakest[0]])]


def _paid(sums: Mapping[str, Decimal]) -> list[str]:
    return [_("{money} paid", money=wording.amount(amount, currency)) for currency, amount in sums.items()]
