"""Times as people say them, and quiet hours."""

from __future__ import annotations

import re
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta

from ... import periods, settings, wording
from ...call import Call
from ...errors import Refused
from ...periods import DAY, WEEK, YEARS, Span

MORNING = time(9)


def parse(call: Call, text: str) -> datetime:
    moment = read(call, text)
    if moment is None:
        example = call.today + WEEK
        raise Refused(
            f"I cannot read the time '{text[:40]}'. Say it like: in 2h, Friday 9:00, or {example}T09:00."
        )
    if moment < call.now - timedelta(minutes=1):
        raise Refused(f"{show(call, moment)} has passed. Name a later time, such as: in 2h.")
    return moment


def read(call: Call, text: str) -> datetime | None:
    zone, said = call.calendar.zone, " ".join(text.lower().split())
    with suppress(ValueError):
        return call.now + settings.duration(re.sub("^an? ", "1 ", said.removeprefix("in ")))
    with suppress(ValueError):
        moment = datetime.fromisoformat(said.upper())
        if ":" in said and moment.year in YEARS:
            return moment.replace(tzinfo=moment.tzinfo or zone).astimezone(UTC)
    found = re.fullmatch(
        r"(?:on )?([a-z]{3,}|\d{4}-\d\d-\d\d)?,? ?(?:at )?(\d\d?(?::\d\d ?(?:[ap]m)?| ?[ap]m))?", said
    )
    if not found or not any(found.groups()):
        return None
    try:
        day = periods.parse_day(found[1] or "today", call.now.astimezone(zone).date(), ahead=True)
        moment = datetime.combine(day, settings.clock(found[2]) if found[2] else MORNING, zone)
    except (Refused, ValueError):
        return None
    if moment < call.now and (found[1] is None or found[1][:3] in (name[:3] for name in periods.DAY_NAMES)):
        moment += WEEK if found[1] else DAY
    return moment.astimezone(UTC)


def may_be_part(word: str, following: str) -> bool:
    word = word.lower()
    is_clock = re.fullmatch(r"\d+([:.]\d+\w*|[ap]m|[mhdw])", word) or (
        word == "at" and following[0].isdigit()
    )
    return bool(is_clock) or word in (
        *periods.DAY_NAMES,
        "today",
        "tomorrow",
        "morning",
        "evening",
        "noon",
        "night",
    )


def show(call: Call, moment: datetime) -> str:
    local = moment.astimezone(call.calendar.zone)
    return f"{wording.day(local.date(), call.now.astimezone(call.calendar.zone).date())} {local:%H:%M}"


def is_quiet(clock: time, hours: tuple[time, time] | None) -> bool:
    if hours is None:
        return False
    start, end = hours
    return start <= clock < end if start <= end else not end <= clock < start


def awake_since(call: Call, since: datetime) -> timedelta:
    """The time that has passed outside quiet hours."""
    passed, zone = call.now - since, call.calendar.zone
    if call.settings.quiet_hours is None:
        return passed
    start, end = call.settings.quiet_hours
    for day in Span(since.astimezone(zone).date() - DAY, call.now.astimezone(zone).date()).days():
        first = datetime.combine(day, start, zone).astimezone(UTC)
        last = datetime.combine(day + DAY if end < start else day, end, zone).astimezone(UTC)
        passed -= max(min(last, call.now) - max(first, since), timedelta(0))
    return passed
