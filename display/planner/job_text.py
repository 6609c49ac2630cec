"""The names of the planner's jobs, and when each runs."""

from __future__ import annotations

from datetime import time, timedelta

from .. import job_text, wording
from ..catalogue import _, pgettext


def pulse_title() -> str:
    # Translators: the job that sends the planner's messages when they are due.
    return pgettext("job", "Planner pulse")


def pulse_times(every: timedelta) -> str:
    return _("every {duration}, if something is due", duration=wording.duration(every))


def brief_title() -> str:
    return pgettext("job", "Morning brief")


def brief_times(clock: time) -> str:
    return job_text.daily(wording.clock(clock))
