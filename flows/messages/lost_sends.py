"""A job's text counts as sent once it is printed. Hermes says only afterwards that it was not delivered."""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime, timedelta

from ...core.periods import DAY
from ..call import Call
from ..friends import disputes
from ..money import statements

# From a message's first try on the plugin's own line to the end of the job that prints it in the end.
ON_ITS_WAY = timedelta(minutes=15)


def take_back(call: Call, failed_at: datetime) -> None:
    """What was told shortly before is told again, and what was asked does not count as asked."""
    since = failed_at - ON_ITS_WAY
    with call.ledger.transaction():
        statements.take_back(call, since, failed_at)
        disputes.take_back(call, since, failed_at)
        for checkin in call.ledger.checkins(call.calendar.day_of(since) - DAY):
            if since <= checkin.put_at <= failed_at and checkin.by_job and not checkin.was_lost:
                call.ledger.save_checkin(replace(checkin, was_lost=True))
