"""When a record of a tool's data happened."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from decimal import Decimal
from enum import IntEnum, StrEnum

from ..values.periods import YEARS, Calendar

_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}"
IN_TEXT = re.compile(
    r"\b(\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d{1,9})?)?(?:Z| ?[+-]\d\d:?\d\d)?)?"
    rf"|\d\d?[/.]\d\d?[/.]\d{{4}}|{_MONTH} \d\d?, \d{{4}}|\d\d? {_MONTH} \d{{4}})\b"
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_ISO_SPACED = re.compile(r" (?=[+-]\d\d:?\d\d$)")
_YEAR_FIRST = re.compile(r"(\d{4})([/.])(\d\d?)[/.](\d\d?)\b")
_SLASHED = re.compile(r"(\d\d?)([/.])(\d\d?)[/.](\d{4})\b")
_WRITTEN = re.compile(
    rf"(?:\w{{3,9}},? )?(?:(?P<month>{_MONTH})\.? +(?P<day>\d\d?)|(?P<first>\d\d?) (?P<second>{_MONTH}))\b"
    r".*?(?<![+-])\b(?P<year>\d{4})\b"
)
_CLOCK = re.compile(r"(?i)(?<![\d:+-])(\d\d?):(\d\d)(?::(\d\d))?(?:\s?([ap])m\b)?")
_OFFSET = re.compile(r"(?:([+-])(\d\d):?(\d\d)|\b(?:UTC|GMT|Z))(?: \(.*\))?$")
_AGO = re.compile(r"(?i)\b(ago|yesterday|last (week|month|night))\b")

_NOT_WHEN = {"original", "filter", "filters", "applied", "pagination", "zone", "timezone", "offset",
             "expires", "fetched", "synced", "generated", "birth", "days", "num"}  # fmt: skip


class DateIs(StrEnum):
    """What a written date stands for."""

    INSTANT = "instant"
    LOCAL = "local"  # whatever offset it has: some services end a local time with a Z
    UTC = "utc"
    DAY = "day"
    NOW = "now"  # there is none, and the result is the present state


class Rank(IntEnum):
    """How well a key tells when a record happened, from the best to the worst."""

    DAY = 0
    COMPLETED = 1
    START = 2
    TIME = 3
    END = 4
    CREATED = 5
    CHANGED = 6


# The first that fits counts: "due date" is about being due, and "created time" about being created.
_RANK_WORDS = {
    Rank.CHANGED: {"due", "updated", "modified", "edited", "changed"},
    Rank.COMPLETED: {"completed", "completion", "merged", "closed", "finished", "published"},
    Rank.START: {"start", "started", "begin"},
    Rank.END: {"end", "ended", "stop"},
    Rank.CREATED: {"created"},
    Rank.TIME: {"date", "day", "timestamp", "datetime", "time", "when"},
}
_DAY_KEYS = (("day",), ("date",), ("calendar", "date"), ("date", "time"))


def rank(words: Sequence[str]) -> Rank | None:
    """None for a key that does not date a record."""
    if _NOT_WHEN.intersection(words):
        return None
    if tuple(words) in _DAY_KEYS or tuple(words) == ("range", "date") or tuple(words[:2]) == ("date", "of"):
        return Rank.DAY
    for found, telling in _RANK_WORDS.items():
        if telling.intersection(words):
            return found
    return Rank.CREATED if "at" in words else None


def is_about_something_else(words: Sequence[str]) -> bool:
    return not _NOT_WHEN.isdisjoint(words)


def looks_like_one(value: object) -> bool:
    """Whether it may tell when something happened, readable or not."""
    if isinstance(value, str) and (IN_TEXT.match(value) or _AGO.search(value[:40])):
        return True
    return any(isinstance(each, datetime) and 2015 <= each.year < 2040 for each in _readings(value))


def read(value: object, date_is: DateIs, zone: tzinfo, day_first: bool | None) -> date | float | None:
    """As a map says: a day, or Unix seconds. None if it is unreadable, or lacks what the map counts on."""
    found = _readings(value, day_first, is_a_date=True)
    if len(found) != 1:
        return None
    if not isinstance(moment := found[0], datetime):
        return moment
    if date_is is DateIs.DAY:
        return moment.date()
    if date_is is DateIs.LOCAL:
        return moment.replace(tzinfo=zone).timestamp()
    if moment.tzinfo is None:
        return moment.replace(tzinfo=UTC).timestamp() if date_is is DateIs.UTC else None
    return moment.timestamp()


def meaning(key: Sequence[str]) -> DateIs:
    """What the words of its key say about a time."""
    if "local" in key:
        return DateIs.LOCAL
    return DateIs.UTC if "gmt" in key or "utc" in key else DateIs.INSTANT


def parse(value: object, calendar: Calendar, date_is: DateIs = DateIs.INSTANT) -> list[date]:
    """With no map: a date or an aware datetime; two if day and month could be swapped; or nothing."""
    found = _readings(value)
    for at, each in enumerate(found):
        if isinstance(each, datetime) and not each.utcoffset():
            is_local = date_is is DateIs.LOCAL or (each.tzinfo is None and date_is is not DateIs.UTC)
            found[at] = each.replace(tzinfo=calendar.zone if is_local else UTC)
    return found


def has_offset(value: object) -> bool:
    return any(isinstance(each, datetime) and each.tzinfo for each in _readings(value))


def day_of(moment: date, calendar: Calendar) -> date:
    return calendar.day_of(moment) if isinstance(moment, datetime) else moment


def _readings(value: object, day_first: bool | None = None, *, is_a_date: bool = False) -> list[date]:
    """As it is written, so a time may have no zone. Eight digits are a day only if it `is_a_date`."""
    try:
        if type(value) is str and 10 < len(value) < 40 and value[4] == "-" and " " not in value:
            found: list[date] = [datetime.fromisoformat(value)]  # the usual case, and the quickest
        elif type(value) in (str, int, Decimal) and len(text := str(value).strip()) < 60:
            found = (
                _in_digits(text, is_a_date)
                if text.replace(".", "", 1).isdecimal()
                else _in_words(text, day_first)
            )
        else:
            return []
    except (ValueError, OverflowError, OSError):
        return []
    return found if found and found[0].year in YEARS else []


def _in_digits(text: str, is_a_date: bool) -> list[date]:
    if len(text) == 8 and is_a_date:
        return [date.fromisoformat(text)]
    number = float(text)
    for per_second in (1, 10**3, 10**6, 10**9) if is_a_date else (1, 10**3):
        if 10**9 <= number / per_second < 4 * 10**9:
            return [datetime.fromtimestamp(number / per_second, UTC)]
    return []


def _in_words(text: str, day_first: bool | None) -> list[date]:
    if len(text) == 10 and text[4] == "-":
        return [date.fromisoformat(text)]
    if text[4:5] == "-":
        with suppress(ValueError):
            return [datetime.fromisoformat(_ISO_SPACED.sub("", text))]
        if not _CLOCK.match(text[10:].lstrip("T, ")):
            return []
        return [_with_clock(date.fromisoformat(text[:10]), text[10:])]
    return [_with_clock(day, text) for day in _days(text, day_first)]


def _days(text: str, day_first: bool | None) -> list[date]:
    if found := _YEAR_FIRST.match(text):
        return [date(int(found[1]), int(found[3]), int(found[4]))]
    if found := _SLASHED.match(text):
        first, second, year = int(found[1]), int(found[3]), int(found[4])
        day_first = found[2] == "." or None if day_first is None else day_first
        orders = {
            (second, first) if each else (first, second)
            for each in (True, False)
            if day_first in (None, each)
        }
        return [date(year, month, day) for month, day in sorted(orders) if month <= 12]
    if found := _WRITTEN.match(text):
        month = _MONTHS.index((found["month"] or found["second"])[:3].lower()) + 1
        return [date(int(found["year"]), month, int(found["day"] or found["first"]))]
    return []


def _with_clock(day: date, text: str) -> date:
    if not (clock := _CLOCK.search(text)):
        return day
    hour = int(clock[1]) if not clock[4] else int(clock[1]) % 12 + (12 if clock[4] in "pP" else 0)
    zone = None
    if offset := _OFFSET.search(text, clock.end()):
        ahead = timedelta(hours=int(offset[2] or 0), minutes=int(offset[3] or 0))
        zone = timezone(-ahead if offset[1] == "-" else ahead)
    return datetime.combine(day, time(hour, int(clock[2]), int(clock[3] or 0)), zone)


def is_all_day(start: float, end: float, calendar: Calendar) -> bool:
    """A calendar's all-day entry runs from midnight to midnight, and says nothing of how long a deed took."""
    clocks = (datetime.fromtimestamp(start, zone).time() for zone in (calendar.zone, UTC))
    return end - start >= 23 * 3600 and time(0) in clocks
