"""Loads as much of a promise's history as a question needs, which is never all ten years."""

from __future__ import annotations

from contextlib import suppress
from datetime import date, time, timedelta

from ..core.score import History
from ..display import refusals
from ..errors import Unavailable
from ..records import Mark, Streak, Tally
from ..terms import Promise
from ..values import periods
from ..values.periods import DAY, WEEK, Span
from .context import Context

CORRECTABLE = timedelta(days=7)
# Nothing older can lapse or fall due.
RECENT = timedelta(days=14)
NIGHT_ENDS = time(4)


def find(context: Context, id: int) -> Promise:
    for promise in context.ledger.promises():
        if promise.id == id:
            return promise
    raise refusals.no_such_promise(id)


def find_open(context: Context, id: int) -> Promise:
    promise = find(context, id)
    if promise.dropped_on:
        raise refusals.was_dropped(id, promise.dropped_on)
    return promise


def undropped(context: Context) -> list[Promise]:
    return [promise for promise in context.ledger.promises() if not promise.dropped_on]


def since(context: Context, promise: Promise, day: date) -> History:
    """Whole for every period that touches this day or a later one."""
    if day > date.min:
        day = min(version.terms.schedule.span_of(day).first for version in promise.versions)
    return History(promise, context.ledger.entries(promise.id, day), context.today)


def recent(context: Context, promise: Promise) -> History:
    return since(context, promise, context.today - RECENT)


def whole(context: Context, promise: Promise) -> History:
    return History(promise, context.ledger.entries(promise.id), context.today)


def is_current(context: Context, promise: Promise) -> bool:
    """Whether it is still listed. A one-off stays until the end of the day on which it is done."""
    if promise.dropped_on or (promise.latest.ends or date.max) < context.today:
        return False
    if not promise.latest.is_once:
        return True
    history = whole(context, promise)
    period = history.period(context.today)
    if history.was_done_late():
        return max(history.logs) >= context.today
    return period.outcome in (Mark.OPEN, Mark.MISSED) or period.span.last >= context.today


def current(context: Context) -> list[Promise]:
    return [promise for promise in context.ledger.promises() if is_current(context, promise)]


def owners_today(context: Context) -> date:
    """In the small hours, with last night's check-in open, "today" is still that day."""
    if context.now.astimezone(context.calendar.zone).time() < NIGHT_ENDS:
        asked = context.ledger.checkins(context.today - DAY)
        # The message that is being handled may just have closed it.
        is_open = any(each.open and each.day == context.today - DAY for each in asked)
        if is_open or any(item.day == context.today - DAY for item in context.written):
            return context.today - DAY
    return context.today


def this_week(context: Context) -> Span:
    return periods.week_of(context.today, context.settings.week_starts)


def with_streak(context: Context, promise: Promise) -> tuple[History, Streak]:
    """The history of at least the last week, and the streak, carried on from its tally."""
    if promise.latest.is_once:
        return whole(context, promise), Streak()
    tally = _tally(context, promise)
    settled = promise.latest.schedule.span_of(context.today - CORRECTABLE - DAY).first
    if tally.through < settled - RECENT:
        with suppress(Unavailable):  # on a read-only disk the list is slow, but right
            tally = _advance_tally(context, promise.id)
    history = since(context, promise, min(tally.through + DAY, context.today - WEEK))
    return history, history.streak(Span(tally.through + DAY, history.today), tally.streak)


def tally_all(context: Context) -> None:
    """After an import, so that the next list does not have to go through all of it."""
    for promise in current(context):
        with_streak(context, promise)


def _tally(context: Context, promise: Promise) -> Tally:
    tally = context.ledger.tally(promise.id)
    # One that reaches so near was made under a clock that was ahead.
    if tally is None or tally.through >= context.today - WEEK or tally.streak.strength is None:
        return Tally(promise.first_day - DAY, Streak())
    return tally


def _advance_tally(context: Context, id: int) -> Tally:
    with context.ledger.transaction():
        promise = find(context, id)
        old = _tally(context, promise)
        history = since(context, promise, old.through + DAY)
        through = max(old.through, history.period(context.today - CORRECTABLE - DAY).span.first - DAY)
        tally = Tally(through, history.streak(Span(old.through + DAY, through), old.streak))
        context.ledger.set_tally(id, tally)
    return tally
