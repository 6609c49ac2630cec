"""Loads as much of a promise's history as a question needs, which is never all ten years."""

from __future__ import annotations

from contextlib import suppress
from datetime import date, time, timedelta

from ..core import periods
from ..core.errors import Unavailable
from ..core.periods import DAY, WEEK, Span
from ..core.records import Streak, Tally
from ..core.score import History, Mark
from ..core.terms import Promise
from ..display import refusals
from .call import Call

CORRECTABLE = timedelta(days=7)
# Nothing older can lapse or fall due.
RECENT = timedelta(days=14)
NIGHT_ENDS = time(4)


def find(call: Call, id: int) -> Promise:
    for promise in call.ledger.promises():
        if promise.id == id:
            return promise
    raise refusals.no_such_promise(id)


def find_open(call: Call, id: int) -> Promise:
    promise = find(call, id)
    if promise.dropped_on:
        raise refusals.was_dropped(id, promise.dropped_on)
    return promise


def undropped(call: Call) -> list[Promise]:
    return [promise for promise in call.ledger.promises() if not promise.dropped_on]


def since(call: Call, promise: Promise, day: date) -> History:
    """Whole for every period that touches this day or a later one."""
    if day > date.min:
        day = min(version.terms.when.span_of(day).first for version in promise.versions)
    return History(promise, call.ledger.entries(promise.id, day), call.today)


def recent(call: Call, promise: Promise) -> History:
    return since(call, promise, call.today - RECENT)


def whole(call: Call, promise: Promise) -> History:
    return History(promise, call.ledger.entries(promise.id), call.today)


def is_current(call: Call, promise: Promise) -> bool:
    """Whether it is still listed. A one-off stays until the end of the day on which it is done."""
    if promise.dropped_on or (promise.latest.ends or date.max) < call.today:
        return False
    if not promise.latest.is_once:
        return True
    period = whole(call, promise).period(call.today)
    return period.outcome in (Mark.OPEN, Mark.MISSED) or period.span.last >= call.today


def current(call: Call) -> list[Promise]:
    return [promise for promise in call.ledger.promises() if is_current(call, promise)]


def owners_today(call: Call) -> date:
    """In the small hours, with last night's check-in open, "today" is still that day."""
    if call.now.astimezone(call.calendar.zone).time() < NIGHT_ENDS:
        asked = call.ledger.checkins(call.today - DAY)
        # The message that is being handled may just have closed it.
        is_open = any(each.open and each.day == call.today - DAY for each in asked)
        if is_open or any(item.day == call.today - DAY for item in call.written):
            return call.today - DAY
    return call.today


def this_week(call: Call) -> Span:
    return periods.week_of(call.today, call.settings.week_starts)


def with_streak(call: Call, promise: Promise) -> tuple[History, Streak]:
    """The history of at least the last week, and the streak, carried on from its tally."""
    if promise.latest.is_once:
        return whole(call, promise), Streak()
    tally = _tally(call, promise)
    settled = promise.latest.when.span_of(call.today - CORRECTABLE - DAY).first
    if tally.through < settled - RECENT:
        with suppress(Unavailable):  # on a read-only disk the list is slow, but right
            tally = _advance_tally(call, promise.id)
    history = since(call, promise, min(tally.through + DAY, call.today - WEEK))
    return history, history.streak(Span(tally.through + DAY, history.today), tally.streak)


def _tally(call: Call, promise: Promise) -> Tally:
    tally = call.ledger.tally(promise.id)
    # One that reaches so near was made under a clock that was ahead.
    if tally is None or tally.through >= call.today - WEEK or tally.streak.strength is None:
        return Tally(promise.first_day - DAY, Streak())
    return tally


def _advance_tally(call: Call, id: int) -> Tally:
    with call.ledger.transaction():
        promise = find(call, id)
        old = _tally(call, promise)
        history = since(call, promise, old.through + DAY)
        through = max(old.through, history.period(call.today - CORRECTABLE - DAY).span.first - DAY)
        tally = Tally(through, history.streak(Span(old.through + DAY, through), old.streak))
        call.ledger.set_tally(id, tally)
    return tally
