"""What the tab says on the page of one promise: its figures, its charts and its log."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import date

from ..core.summaries import Summary
from ..core.views import LogEvent, Standing, Step
from ..records import By, Entry
from ..terms import Pause, Terms, Version
from ..values.periods import Span
from ..values.proofs import PHOTO
from . import log_text, score_text, tab_page_text, terms_text, wording
from .catalogue import _, pgettext
from .terms_text import Stretch


def title(span: Span) -> str:
    first, last = (
        pgettext("date", "{month} {year}", month=wording.short_month(day), year=day.year) for day in span
    )
    return _("{first} to {last}", first=first, last=last)


def people(terms: Terms) -> list[str]:
    shown = []
    if terms.supporter:
        shown.append(_("supporter: {person}", person=wording.one_line(terms.supporter)))
    if terms.referee:
        shown.append(_("referee: {person}", person=wording.one_line(terms.referee)))
    return shown


# Figures, each as its label and its value


def scores(standing: Standing, terms: Terms, *, is_earlier_year: bool) -> list[tuple[str, str]]:
    run = score_text.run(standing.streak, terms)
    if is_earlier_year:
        labels = [_("Strength today"), _("Streak today"), _("Best streak ever")]
    else:
        labels = [pgettext("heading", "Strength"), pgettext("heading", "Streak"), _("Best streak")]
    lengths = [terms_text.length(count, terms.schedule) for count in (run.now, run.best)]
    return list(zip(labels, [str(standing.strength), *lengths], strict=True))


def totals(summary: Summary, terms: Terms, *, is_whole_history: bool) -> list[tuple[str, str]]:
    shown, periods, days = [], summary.periods, summary.single_days
    if periods:
        shown.append((_won(terms_text.stretch(periods.schedule)), wording.out_of(periods.kept, periods.due)))
    if days.due or not periods:
        shown.append((_("Days kept"), wording.out_of(days.kept, days.due)))
    if summary.amount is not None:
        # Translators: the label of a total, such as "365 km".
        label = _("In all") if is_whole_history else _("In the year shown")
        shown.append((label, wording.amount(summary.amount, terms.unit)))
    return shown


def _won(stretch: Stretch) -> str:
    return {
        Stretch.WEEK: _("Weeks won"),
        Stretch.FORTNIGHT: _("Fortnights won"),
        Stretch.MONTH: _("Months won"),
    }.get(stretch, _("Periods won"))


# Charts


def strength_description(by_day: Mapping[date, float]) -> str:
    first, last = min(by_day), max(by_day)
    return _(
        "Strength went from {start} on {first_date} to {end} on {last_date}",
        start=round(by_day[first]),
        first_date=wording.date_of(first),
        end=round(by_day[last]),
        last_date=wording.date_of(last),
    )


def graph_title(terms: Terms, *, is_values: bool, is_running_total: bool) -> str:
    if is_values:
        # Translators: readings, such as of body weight.
        return pgettext("heading", "Values")
    if is_running_total:
        return _("Running total")
    return {
        Stretch.DAY: _("Amount each day"),
        Stretch.WEEK: _("Amount each week"),
        Stretch.FORTNIGHT: _("Amount each fortnight"),
        Stretch.WEEKS: _("Amount each period"),
        Stretch.MONTH: _("Amount each month"),
    }[terms_text.stretch(terms.schedule) if terms.adds_up else Stretch.DAY]


def graph_description(title: str, latest: str, when: str, aim: str) -> str:
    # Translators: read aloud for a chart. {dates} is "Jun 1" or "Jun 1 to Jun 7".
    return _(
        "{title}. The latest is {amount}, for {dates}. The aim is {aim}",
        title=title,
        amount=latest,
        dates=when,
        aim=aim,
    )


def aim_name(terms: Terms, *, is_values: bool) -> str:
    if is_values:
        return pgettext("legend", "steady pace")
    return pgettext("legend", "target") if terms.limit is None else pgettext("legend", "limit")


def aim(terms: Terms, amount: str, *, is_values: bool) -> str:
    if is_values:
        return _("steady pace to {amount}", amount=amount)
    return wording.labelled(aim_name(terms, is_values=False), amount)


def when(span: Span) -> str:
    return wording.date_of(span.first) if span.first == span.last else wording.dates(*span)


# The log


def deed(event: LogEvent) -> str:
    fact = event.fact
    if isinstance(fact, Version):
        return _version(fact, event.step)
    if isinstance(fact, Pause):
        return log_text.pause(fact)
    if fact.by is By.REFEREE:
        return tab_page_text.dispute(fact)
    if event.undone:
        return log_text.undone(event.promise, event.undone)
    result = log_text.result(event.promise, fact)
    # Translators: {result} is "kept", "missed" or "5 km". It may follow a colon.
    return _("corrected to {result}", result=result) if event.step is Step.CORRECTED else result


def _version(version: Version, step: Step | None) -> str:
    if step in (Step.DROPPED, Step.PROMISED):
        return log_text.new_terms(step, version)
    terms = terms_text.read_back(version.terms, version.since)
    # Translators: {terms} is a promise with its schedule. It may follow a colon.
    return pgettext("in the log", "changed to {terms}", terms=terms)


def quote(stored: str) -> str:
    return wording.one_line(log_text.words(stored))


def source(entry: Entry) -> str | None:
    if entry.tool == PHOTO:
        return _("seen in a photo")
    if entry.tool:
        return _("seen in {tool}", tool=wording.tool(entry.tool))
    return _("imported") if entry.by is By.IMPORT else None
