"""The list of promises, their calendars, and the log behind them."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import date

from ...core.periods import WEEK, Span
from ...core.records import By, Entry, Kind
from ...core.terms import Promise
from ...core.views import Listing, LogEvent, Standing, Step
from ...display import heatmap
from ...display.heatmap import Panel
from .. import histories, owner
from ..call import Call
from ..money import debts, pricing
from ..promising import locks


def standings(call: Call) -> list[Standing]:
    owner.require_reader(call)
    return [standing(call, promise) for promise in histories.current(call)]


def standing(call: Call, promise: Promise) -> Standing:
    return Standing(
        *histories.with_streak(call, promise),
        histories.this_week(call),
        locks.locked_until(call, promise),
        pricing.next_amount(call, promise),
    )


def listing(call: Call) -> Listing:
    return Listing(standings(call), debts.current(call), call.settings.problems)


def panels(call: Call, id: int | None) -> list[Panel]:
    owner.require_reader(call)
    chosen = [
        each for each in histories.current(call) if not each.latest.is_once or each.latest.reach is not None
    ]
    span = Span(histories.this_week(call).first - (heatmap.WEEKS - 1) * WEEK, call.today)
    shown = []
    for promise in [histories.find(call, id)] if id else chosen:
        _, streak = histories.with_streak(call, promise)
        shown += heatmap.panels(histories.since(call, promise, span.first), streak, span)
    return shown


def log(call: Call, id: int | None, since: date) -> list[LogEvent]:
    """Newest first, so that what is cut to fit is the oldest."""
    owner.require_reader(call)
    events: list[LogEvent] = []
    for promise in call.ledger.promises() if id is None else [histories.find(call, id)]:
        events += [each for each in _changes(call, promise) if each.day >= since]
        events += _entries(promise, call.ledger.entries(promise.id, since))
    return sorted(events, key=lambda event: (event.day, event.at), reverse=True)


def _changes(call: Call, promise: Promise) -> Iterator[LogEvent]:
    written = {version.at: version for version in reversed(promise.versions)}
    for at, version in written.items():
        step = Step.CHANGED
        if at == min(written):
            step = Step.PROMISED
        elif at == max(written) and promise.dropped_on:
            step = Step.DROPPED
        if version.quote:
            yield LogEvent(call.calendar.day_of(at), at, promise, version, step)
    for pause in promise.pauses:
        yield LogEvent(call.calendar.day_of(pause.at), pause.at, promise, pause)


def _entries(promise: Promise, entries: list[Entry]) -> Iterator[LogEvent]:
    answered: set[date] = set()
    for entry in entries:
        settles = entry.kind not in (Kind.ADD, Kind.PART, Kind.LAPSED)
        overrules = entry.kind is not Kind.UNDO and (entry.by is By.OWNER or entry.kind is Kind.KEPT)
        is_correction = settles and overrules and entry.day in answered
        yield LogEvent(entry.day, entry.at, promise, entry, Step.CORRECTED if is_correction else None)
        if settles:
            answered.add(entry.day)
