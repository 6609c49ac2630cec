"""When the ledger was last restored. What happened between its copy and that day is lost."""

from __future__ import annotations

from datetime import date

from ...ledger import RESTORED
from ..call import Call


def note(call: Call) -> None:
    call.ledger.set_value(RESTORED, str(call.today))


def last_day(call: Call) -> date:
    """A backup is marked with the latest of all days, so its first use notes the real one.

    A noted day that is still to come was noted under a wrong clock, or is read under one. So none is dropped.
    """
    noted = (call.ledger.value(RESTORED) or str(date.min)).split()
    if past := [day for day in map(date.fromisoformat, noted) if day <= call.today]:
        return max(past)
    last_seen = call.ledger.presence().last_seen
    if last_seen is None or last_seen <= call.now:  # or else the clock is behind
        call.ledger.set_value(RESTORED, " ".join([*noted, str(call.today)]))
    return call.today
