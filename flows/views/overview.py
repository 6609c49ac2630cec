"""The list of promises, their calendars, and the log behind them."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import date, datetime, time

from ...core.views import Listing, LogEvent, Standing, Step
from ...display import heatmap, settings_text
from ...display.heatmap import Panel
from ...records import By, Entry, Kind, Mark
from ...terms import Promise
from ...values.periods import DAY, WEEK, Span
from .. import histories, owner
from ..context import Context
from ..days import hours
from ..money import debts, pricing
from ..promises import locks


def standings(context: Context) -> list[Standing]:
    owner.require_reader(context)
    return [standing(context, promise) for promise in histories.current(context)]


def standing(context: Context, promise: Promise) -> Standing:
    return Standing(
        *histories.with_streak(context, promise),
        histories.this_week(context),
        locks.locked_until(context, promise),
        pricing.next_amount(context, promise),
    )


def runs_out_at(context: Context, standing: Standing) -> datetime | None:
    """When the day, the week or the one-off that is still open has to be done."""
    history, today = standing.history, context.today
    period = history.period(today)
    if period.outcome is not Mark.OPEN or period.last_day == date.max:
        return None
    if not period.terms.is_once and not period.terms.is_pooled and not history.awaits(today):
        return None
    doses = [
        context.calendar.moment(today, at) for at, mark in history.doses(today).items() if mark is Mark.OPEN
    ]
    hour = hours.deadline(context, standing.promise, period.last_day)
    return min(doses, default=hour or context.calendar.start_of(period.last_day + DAY))


def listing(context: Context) -> Listing:
    return Listing(standings(context), debts.current(context), settings_text.problems(context.settings))


def panels(context: Context, id: int | None) -> list[Panel]:
    owner.require_reader(context)
    chosen = [
        each
        for each in histories.current(context)
        if not each.latest.is_once or each.latest.reach is not None
    ]
    span = Span(histories.this_week(context).first - (heatmap.WEEKS - 1) * WEEK, context.today)
    shown = []
    for promise in [histories.find(context, id)] if id else chosen:
        _, streak = histories.with_streak(context, promise)
        shown += heatmap.panels(histories.since(context, promise, span.first), streak, span)
    return shown


def log(context: Context, id: int | None, since: date) -> list[LogEvent]:
    """Newest first, so that what is cut to fit is the oldest."""
    owner.require_reader(context)
    events: list[LogEvent] = []
    for promise in context.ledger.promises() if id is None else [histories.find(context, id)]:
        events += [each for each in _changes(context, promise) if each.day >= since]
        events += _entries(promise, context.ledger.entries(promise.id, since))
    return sorted(events, key=lambda event: (event.day, event.at), reverse=True)


def _changes(context: Context, promise: Promise) -> Iterator[LogEvent]:
    written = {version.at: version for version in reversed(promise.versions)}
    for at, version in written.items():
        step = Step.CHANGED
        if at == min(written):
            step = Step.PROMISED
        elif at == max(written) and promise.dropped_on:
            step = Step.DROPPED
        if version.quote:
            yield LogEvent(context.calendar.day_of(at), at, promise, version, step)
    for pause in promise.pauses:
        yield LogEvent(context.calendar.day_of(pause.at), pause.at, promise, pause)


def _entries(promise: Promise, entries: list[Entry]) -> Iterator[LogEvent]:
    answered: dict[int, tuple[date, time | None]] = {}  # by the ids of the entries that still stand
    by_id = {entry.id: entry for entry in entries}
    for entry in entries:
        settles = entry.kind not in (Kind.ADD, Kind.PART, Kind.LAPSED, Kind.NOTE)
        overrules = entry.kind is not Kind.UNDO and (entry.by is By.OWNER or entry.kind is Kind.KEPT)
        subject = (entry.day, None if entry.kind is Kind.LATE else entry.clock)
        is_correction = settles and overrules and subject in answered.values()
        step = Step.CORRECTED if is_correction else None
        yield LogEvent(entry.day, entry.at, promise, entry, step, by_id.get(entry.undoes or 0))
        answered = {id: each for id, each in answered.items() if each[0] == entry.day and id != entry.undoes}
        if settles and not entry.undoes:
            answered[entry.id] = subject
