"""The weekly report and the month in words."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from decimal import Decimal

from ..core.coaching import Advice
from ..core.reports import Heading, Report, Row
from ..core.summaries import Day, LookBack, Summary
from ..records import Mark
from ..values.periods import DAY_NAMES, Span
from . import debt_text, score_text, terms_text, wording
from .catalogue import _
from .wording import RenderContext

PROPOSED = "yes to the report's proposal"  # in the log, in place of the owner's words


def nothing_due() -> str:
    return _("Nothing was due that week.")


def message(report: Report, render: RenderContext, headings: Sequence[Heading] = ()) -> str:
    week, rows = report.week, report.rows
    promised, done = sum(row.said for row in rows), sum(row.did for row in rows)
    score = f"You said {promised}, you did {done}"
    if not (promised or done):
        score = "Nothing to count" if week.last < render.today else "Nothing to count yet"
    proven = sum(row.proven for row in rows)
    lines = [
        f"Your week, {wording.date_of(week.first)} to {wording.date_of(week.last)}",
        f"{score} ({proven} with receipts)." if proven else f"{score}.",
        *_grouped(report, render, headings),
    ]
    if still_open := [render.name(row.history.promise) for row in rows if row.is_open]:
        lines.append(f"Today is still open, and left out, for: {', '.join(still_open)}.")
    if said := sum(row.said for row in report.week_before):
        lines.append(f"The week before ended at {sum(row.did for row in report.week_before)} of {said}.")
    if report.debts:
        lines += ["", *(debt_text.line(each, render) for each in report.debts)]
    return wording.fit(lines, "/promises log has the rest.")


def advice(advice: Advice, render: RenderContext) -> str:
    terms, name = advice.promise.latest, render.name(advice.promise)
    if not advice.is_smaller:
        return f"{name}: {len(advice.weeks)} whole weeks in a row. Ready for a little more?"
    unit = terms.unit if terms.adds_up else "days"
    *earlier, last = advice.weeks
    weeks = ", ".join(
        [*(wording.short_progress(*week, unit) for week in earlier), wording.progress(*last, unit)]
    )
    return f"{name}, the last {len(advice.weeks)} weeks: {weeks}. A smaller step may be easier to keep."


def _grouped(report: Report, render: RenderContext, headings: Sequence[Heading]) -> Iterator[str]:
    """Those under no heading come first. A promise stands once, under the first that has it."""
    groups: dict[Heading | None, list[str]] = {heading: [] for heading in (None, *headings)}
    for row in report.rows:
        promise = row.history.promise
        heading = next((each for each in headings if promise.id in each.promises), None)
        groups[heading].append(f"- {render.name(promise)}: {result(row, report.week)}")
    for heading, lines in groups.items():
        if heading and lines:
            yield f"🎯 {wording.safe(heading.title, 80)}"
        yield from lines


def result(row: Row, week: Span) -> str:
    if (period := row.period) is None:
        return _days(row)
    if period.terms.is_once:
        return score_text.one_off(row.history, min(week.last, row.history.today))
    text = score_text.pool(period)
    if period.span != week:
        text += (
            f" in the {terms_text.period_noun(period.terms.schedule)} to {wording.date_of(period.span.last)}"
        )
    is_running = period.outcome is Mark.OPEN and not row.history.is_lost(period)
    if period.outcome is Mark.MISSED:
        return f"{text}, lost"
    return f"{text}, {score_text.MARKS[period.outcome]}" if period.terms.adds_up and not is_running else text


def _days(row: Row) -> str:
    facts = []
    if row.said:
        facts.append(f"{row.did} of {wording.count(row.said, 'day')}")
    if row.unanswered:
        facts.append(f"{row.unanswered} with no answer")
    if row.off:
        facts.append(f"{row.off} off")
    return ", ".join(facts) or "open"


_ENOUGH_FOR_A_RATE = 3  # days of one weekday
_MOST_NOTES = 2


def month(look: LookBack, render: RenderContext) -> str:
    title = f"{look.span.first:%B %Y}"
    if not look.summaries:
        return f"Nothing was due in {title}."
    lines = [f"{title}, so far" if look.span.last >= render.today else title]
    for summary in look.summaries:
        facts = [
            *_score(summary, render.today),
            *_weakest_day(summary),
            *_paid(look.paid.get(summary.promise.id, {})),
        ]
        dropped = " (dropped)" if summary.promise.dropped_on else ""
        lines.append(
            f"- {render.name(summary.promise)}{dropped}: {', '.join(facts) or 'nothing to count yet'}"
        )
        for day, note in list(summary.notes.items())[-_MOST_NOTES:]:
            lines.append(f"  {wording.date_of(day)}: {wording.quoted(note, 80)}")
    return wording.fit(lines, "/promises log has the rest.")


def _score(summary: Summary, today: date) -> list[str]:
    terms, days, facts = summary.promise.latest, summary.days, []
    if summary.readings:
        values = list(summary.readings.values())
        since = f"from {wording.short_amount(values[0], terms.unit)} to " if len(values) > 1 else ""
        facts.append(since + wording.amount(values[-1], terms.unit))
    elif terms.is_once and days[Day.KEPT]:
        facts.append("kept")
    elif terms.is_once:
        facts.append("overdue" if terms.due and terms.due < today else "open")
    elif summary.single_days.due:
        facts.append(f"{summary.single_days.kept} of {wording.count(summary.single_days.due, 'day')}")
    if summary.periods and summary.periods.due:
        decided = wording.count(summary.periods.due, terms_text.period_noun(summary.periods.schedule))
        facts.append(f"won {summary.periods.kept} of {decided}")
    if terms.days_to_keep:
        facts.append(f"done on {wording.count(days[Day.KEPT], 'day')}")
    if summary.amount is not None:
        facts.append(f"{wording.amount(summary.amount, terms.unit)} in all")
    needs_each_day = not terms.is_once and not terms.sums_to_limit
    if days[Day.UNANSWERED] and needs_each_day:
        facts.append(f"{wording.count(days[Day.UNANSWERED], 'day')} with no answer")
    if days[Day.OFF]:
        facts.append(f"{days[Day.OFF]} off")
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
    return [f"hardest on {DAY_NAMES[weakest[0]].title()}s"]


def _paid(sums: Mapping[str, Decimal]) -> list[str]:
    return [f"{wording.amount(amount, currency)} paid" for currency, amount in sums.items()]
