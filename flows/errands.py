"""What is worth waking the agent for: a proof that only it can look up, a stake, or a broken map."""

from __future__ import annotations

import json
from dataclasses import dataclass
from datetime import datetime, time, timedelta

from ..core import quiet_hours
from ..core.periods import DAY
from .call import Call
from .days import checkin
from .money import settling
from .proof import last_readings, proof_misfits
from .proof.proof_misfits import Misfitting
from .talk import confirmations

# The job runs every 15 minutes, so at least one of its runs falls in this time.
LOOK_UP_BEFORE = timedelta(minutes=20)
WAKES_PER_DEBT = 3  # a day
REMAP_BY = time(12)  # of the next day


@dataclass(frozen=True)
class Errands:
    promises_to_prove: list[int]
    debts_to_enforce: list[int]
    promises_to_map: list[int]


def take(call: Call) -> Errands:
    until_checkin = call.calendar.moment(call.today, call.settings.checkin_at) - call.now
    to_prove = []
    if timedelta(0) < until_checkin <= LOOK_UP_BEFORE:
        to_prove = sorted({lookup.history.promise.id for lookup in checkin.for_agent(call)})
    if to_prove and not _may_wake(call, "proofs", 1):
        to_prove = []
    owed = settling.to_enforce(call, asking=False)
    to_enforce = [debt.id for debt in owed if _may_wake(call, f"debt {debt.id}", WAKES_PER_DEBT)]
    return Errands(to_prove, to_enforce, [] if to_prove or to_enforce else _take_misfits(call))


def next_due(call: Call) -> datetime:
    woken = _woken(call)
    if any(
        woken.count(f"debt {debt.id}") < WAKES_PER_DEBT for debt in settling.to_enforce(call, asking=False)
    ):
        return call.now
    tomorrow = call.calendar.start_of(call.today + DAY)
    checkin_at = call.calendar.moment(call.today, call.settings.checkin_at)
    to_prove = checkin_at - LOOK_UP_BEFORE if call.now < checkin_at else tomorrow
    unasked = (noted for _, noted in proof_misfits.standing(call) if not noted.was_asked)
    to_pay = settling.next_payment(call)
    to_read = to_pay - last_readings.BEFORE_PAYING if to_pay else to_prove
    return min([to_prove, to_read, *(_remap_at(call, noted) for noted in unasked)])


def _take_misfits(call: Call) -> list[int]:
    """The agent is asked once for each broken map."""
    due = [
        (promise, noted)
        for promise, noted in proof_misfits.standing(call)
        if not noted.was_asked and _remap_at(call, noted) <= call.now
    ]
    for promise, noted in due:
        with call.ledger.transaction():
            proof_misfits.note_asked(call, promise, noted)
    return [promise.id for promise, _ in due]


def _remap_at(call: Call, noted: Misfitting) -> datetime:
    """A new map ends in a question, which must not take the yes that is meant for another one."""
    moment, checkin_at = call.now, call.calendar.moment(call.today, call.settings.checkin_at)
    if checkin.still_open(call) is not None:
        moment = max(moment, call.calendar.moment(noted.since + DAY, REMAP_BY))
    if (waiting := call.ledger.confirmation()) is not None:
        moment = max(moment, waiting.put_at + confirmations.LASTS)
    if abs(checkin_at - moment) <= LOOK_UP_BEFORE:
        moment = checkin_at + LOOK_UP_BEFORE + timedelta(minutes=1)
    return quiet_hours.first_free(moment, call.calendar.zone, call.settings.quiet_hours)


def _woken(call: Call) -> list[str]:
    return list(json.loads(call.ledger.value("woken") or "{}").get(str(call.today), []))


def _may_wake(call: Call, errand: str, most: int) -> bool:
    """A model that keeps failing must not be woken every 15 minutes."""
    with call.ledger.transaction():
        woken = _woken(call)
        if woken.count(errand) >= most:
            return False
        call.ledger.set_value("woken", json.dumps({str(call.today): [*woken, errand]}))
    return True
