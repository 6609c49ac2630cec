"""When a record of a tool's data happened."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, date, datetime
from decimal import Decimal

from .periods import YEARS, Calendar

_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}"
IN_TEXT = re.compile(
    r"\b(\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d{1,9})?)?(?:Z| ?[+-]\d\d:?\d\d)?)?"
    rf"|\d\d?[/.]\d\d?[/.]\d{{4}}|{_MONTH} \d\d?, \d{{4}}|\d\d? {_MONTH} \d{{4}})\b"
)
_SLASHED = re.compile(r"(\d\d?)([/.])(\d\d?)[/.](\d{4})\b")
_WRITTEN = re.compile(rf"(?:\w{{3,9}},? )?(?:{_MONTH} \d\d?|\d\d? {_MONTH})\b.*\b\d{{4}}\b.*")

_NOT_WHEN = {"original", "filter", "filters", "applied", "pagination", "zone", "timezone", "offset",
             "expires", "fetched", "synced", "generated", "birth", "days", "num"}  # fmt: skip
# The words that make a key tell when a record happened, from the most telling to the least.
_RANKS = (
    {"completed", "completion", "merged", "closed", "finished", "published"},
    {"start", "started", "begin"},
    {"date", "day", "timestamp", "datetime", "time", "when"},
    {"end", "ended", "stop"},
    {"created", "at"},
    {"due", "updated", "modified", "edited"},
)
_DAY_KEYS = (("day",), ("date",), ("calendar", "date"), ("date", "time"))


def rank(words: Sequence[str]) -> int | None:
    """Lower is better. None for a key that does not date a record."""
    if _NOT_WHEN.intersection(words):
        return None
    if tuple(words) in _DAY_KEYS or tuple(words) == ("range", "date") or tuple(words[:2]) == ("date", "of"):
        return 0
    # "due date" is about being due, and "created at" about being created.
    order = (5, 0, 1, 3, 4, 2) if "at" not in words or "created" in words else (5, 0, 1, 3, 2, 4)
    return next((at + 1 for at in order if _RANKS[at].intersection(words)), None)


def parse(value: object, calendar: Calendar, is_local: bool = False) -> list[date]:
    """A date or an aware datetime; two dates if day and month could be swapped; or nothing."""
    found: list[date] = []
    with suppress(ValueError, OverflowError, OSError, ArithmeticError):
        if isinstance(value, Decimal) and 10**9 <= value < 4 * 10**12:
            seconds = value / 1000 if value > 10**11 else value
            found = [datetime.fromtimestamp(float(seconds), UTC)]
        elif isinstance(value, str) and len(value) < 60:
            found = _parse_text(value.strip(), calendar, is_local)
    return [each for each in found if each.year in YEARS]


def day_of(moment: date, calendar: Calendar) -> date:
    return calendar.day_of(moment) if isinstance(moment, datetime) else moment


def _parse_text(text: str, calendar: Calendar, is_local: bool) -> list[date]:
    if found := _SLASHED.match(text):
        first, second, year = int(found[1]), int(found[3]), int(found[4])
        orders = {(second, first)} if found[2] == "." else {(first, second), (second, first)}
        return [date(year, month, day) for month, day in sorted(orders) if month <= 12]
    if re.match(r"\d{4}-\d\d-\d\d", text):
        if len(text) == 10:
            return [date.fromisoformat(text)]
        moment = datetime.fromisoformat(
            re.sub(r" (?=[+-]\d\d:?\d\d$)| UTC$", lambda m: "Z" * (m[0] != " "), text)
        )
    elif _WRITTEN.fullmatch(text):
        from dateutil import parser  # rarely needed, and slow to import

        moment = parser.parse(text, tzinfos=lambda name, offset: offset)
        if ":" not in text:
            return [moment.date()]
    else:
        return []
    # Some services end a local time with a Z that it has no right to.
    if moment.tzinfo is None or (is_local and not moment.utcoffset()):
        moment = moment.replace(tzinfo=calendar.zone)
    moment.utcoffset()  # raises if it is a day or more
    return [moment]
