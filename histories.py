"""Loads as much of a promise's history as a question needs, which is never all ten years."""

from __future__ import annotations

from contextlib import suppress
from datetime import date, timedelta

from . import periods
from .call import Call
from .errors import Refused, Unavailable
from .periods import DAY, WEEK, Span
from .records import Streak, Tally
from .score import History, Mark
from .terms import Promise

CORRECTABLE = timedelta(days=7)
# Nothing older can be corrected, lapse or fall due.
RECENT = timedelta(days=14)


def find(call: Call, id: int) -> Promise:
    for promise in call.ledger.promises():
        if promise.id == id:
            return promise
    raise Refused(f"There is no promise #{id}. /promises shows the ids.")


def find_open(call: Call, id: int) -> Promise:
    if (promise := find(call, id)).dropped_on:
        raise Refused(f"Promise #{id} was dropped on {promise.dropped_on}.")
    return promise


def undropped(call: Call) -> list[Promise]:
    return [promise for promise in call.ledger.promises() if not promise.dropped_on]


def since(call: Call, promise: Promise, day: date) -> History:
    """Whole for every period that touches this day or a later one."""
    cadences = {version.terms.cadence for version in promise.versions}
    if "once" in cadences:
        day = date.min
    elif "weekly" in cadences:
        day -= WEEK
    return History(promise, call.ledger.entries(promise.id, day), call.today)


def recent(call: Call, promise: Promise) -> History:
    return since(call, promise, call.today - RECENT)


def whole(call: Call, promise: Promise) -> History:
    return History(promise, call.ledger.entries(promise.id), call.today)


def is_current(call: Call, promise: Promise) -> bool:
    """Whether it is still listed. A one-off stays until the end of the day that settled it."""
    if promise.dropped_on or (promise.latest.ends or date.max) < call.today:
        return False
    if promise.latest.cadence != "once":
        return True
    period = whole(call, promise).period(call.today)
    return period.outcome is Mark.OPEN or period.span.last >= call.today


def current(call: Call) -> list[Promise]:
    return [promise for promise in call.ledger.promises() if is_current(call, promise)]


def this_week(call: Call) -> Span:
    return periods.week_of(call.today, call.settings.week_starts)


def with_streak(call: Call, promise: Promise) -> tuple[History, Streak]:
    """The history of at least the last week, and the streak, carried on from its tally."""
    if promise.latest.cadence == "once":
        return whole(call, promise), Streak()
    tally = call.ledger.tally(promise.id)
    if tally is not None and tally.through >= call.today - WEEK:  # the clock was set back
        tally = None
    if (tally.through if tally else promise.first_day) < call.today - RECENT - WEEK:
        with suppress(Unavailable):  # on a read-only disk the list is slow, but right
            tally = _advance_tally(call, promise.id)
    first = tally.through + DAY if tally else promise.first_day
    history = since(call, promise, min(first, call.today - WEEK))
    return history, history.streak(Span(first, history.today), tally.streak if tally else Streak())


def _advance_tally(call: Call, id: int) -> Tally:
    with call.ledger.transaction():
        promise, old = find(call, id), call.ledger.tally(id)
        if old is None or old.through >= call.today - WEEK:
            old = Tally(promise.first_day - DAY, Streak())
        history = since(call, promise, old.through + DAY)
        through = max(old.through, history.period(call.today - CORRECTABLE - DAY).span.first - DAY)
        tally = Tally(through, history.streak(Span(old.through + DAY, through), old.streak))
        call.ledger.set_tally(id, tally)
    return tally
