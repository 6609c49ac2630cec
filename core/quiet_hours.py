"""The hours in which nothing is sent unasked. They hold messages back, and drop none."""

from __future__ import annotations

from datetime import datetime, time, timedelta, tzinfo

Hours = tuple[time, time]


def is_quiet(clock: time, hours: Hours | None) -> bool:
    if hours is None:
        return False
    start, end = hours
    return start <= clock < end if start <= end else not end <= clock < start


def first_free(moment: datetime, zone: tzinfo, hours: Hours | None) -> datetime:
    """The moment itself, or else the end of the quiet hours that it falls in."""
    local = moment.astimezone(zone)
    if hours is None or not is_quiet(local.time(), hours):
        return moment
    _, end = hours
    return datetime.combine(local.date() + timedelta(days=1 if local.time() >= end else 0), end, zone)
