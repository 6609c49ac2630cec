"""What is worth waking the agent for: a proof that only it can look up, a stake, or a broken map."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime, time, timedelta

from .. import state
from ..state import Misfitting
from ..values import periods
from ..values.periods import DAY
from .answers import confirmations
from .checkin import checkin
from .context import Context
from .money import settling
from .proof import last_readings, misfits

# The job runs every 15 minutes, so at least one of its runs falls in this time.
LOOK_UP_BEFORE = timedelta(minutes=20)
WAKES_PER_DEBT = 3  # a day
REMAP_BY = time(12)  # of the next day


@dataclass(frozen=True)
class Tasks:
    promises_to_prove: list[int]
    debts_to_enforce: list[int]
    promises_to_map: list[int]


def take(context: Context) -> Tasks:
    until_checkin = context.calendar.moment(context.today, context.settings.checkin_at) - context.now
    to_prove = []
    if timedelta(0) < until_checkin <= LOOK_UP_BEFORE:
        to_prove = sorted({lookup.history.promise.id for lookup in checkin.for_agent(context)})
    if to_prove and not _may_wake(context, "proofs", 1):
        to_prove = []
    owed = settling.to_enforce(context, asking=False)
    to_enforce = [debt.id for debt in owed if _may_wake(context, f"debt {debt.id}", WAKES_PER_DEBT)]
    return Tasks(to_prove, to_enforce, [] if to_prove or to_enforce else _take_misfits(context))


def next_due(context: Context) -> datetime:
    woken = _woken(context)
    if any(
        woken.count(f"debt {debt.id}") < WAKES_PER_DEBT for debt in settling.to_enforce(context, asking=False)
    ):
        return context.now
    tomorrow = context.calendar.start_of(context.today + DAY)
    checkin_at = context.calendar.moment(context.today, context.settings.checkin_at)
    to_prove = checkin_at - LOOK_UP_BEFORE if context.now < checkin_at else tomorrow
    unasked = (noted for _, noted in misfits.standing(context) if not noted.was_asked)
    to_pay = settling.next_payment(context)
    to_read = to_pay - last_readings.BEFORE_PAYING if to_pay else to_prove
    return min([to_prove, to_read, *(_remap_at(context, noted) for noted in unasked)])


def _take_misfits(context: Context) -> list[int]:
    """The agent is asked once for each broken map."""
    due = [
        (promise, noted)
        for promise, noted in misfits.standing(context)
        if not noted.was_asked and _remap_at(context, noted) <= context.now
    ]
    for promise, noted in due:
        with context.ledger.transaction():
            misfits.note_asked(context, promise, noted)
    return [promise.id for promise, _ in due]


def _remap_at(context: Context, noted: Misfitting) -> datetime:
    """A new map ends in a question, which must not take the yes that is meant for another one."""
    moment, checkin_at = context.now, context.calendar.moment(context.today, context.settings.checkin_at)
    if checkin.still_open(context) is not None:
        moment = max(moment, context.calendar.moment(noted.since + DAY, REMAP_BY))
    if (waiting := context.ledger.confirmation()) is not None:
        moment = max(moment, waiting.put_at + confirmations.LASTS)
    if abs(checkin_at - moment) <= LOOK_UP_BEFORE:
        moment = checkin_at + LOOK_UP_BEFORE + timedelta(minutes=1)
    return periods.first_free(moment, context.calendar.zone, context.settings.quiet_hours)


def _woken(context: Context) -> list[str]:
    return state.WOKEN.get(context.ledger).get(str(context.today), [])


def _may_wake(context: Context, task: str, most: int) -> bool:
    """A model that keeps failing must not be woken every 15 minutes."""
    with context.ledger.transaction():
        woken = _woken(context)
        if woken.count(task) >= most:
            return False
        state.WOKEN.set(context.ledger, {str(context.today): [*woken, task]})
    return True
