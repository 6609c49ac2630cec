"""A time ahead, as people say it. Every word has to be understood, or it is no time at all."""

from __future__ import annotations

import calendar
import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from ...core import settings
from ...display.planner import refusals
from ...errors import Refused
from ...flows import histories
from ...flows.context import Context
from ...language import typed_days
from ...values import periods
from ...values.periods import DAY, DAY_NAMES, WEEK, YEARS, Span

MORNING = time(9)
LONGEST = 7  # words

_PARTS = {
    "morning": MORNING, "noon": time(12), "midday": time(12), "afternoon": time(15),
    "eod": time(17), "evening": time(19), "night": time(20), "midnight": time(23, 59),
}  # fmt: skip
_SHORT = {
    "tonight": "today night", "tonite": "today night", "tmrw": "tomorrow", "tmr": "tomorrow",
    "tues": "tue", "weds": "wed", "thur": "thu", "thurs": "thu", "sept": "sep", "fortnight": "2 weeks",
}  # fmt: skip
_PHRASES = {
    "half an hour": "30m", "a couple of ": "2 ", "a few ": "3 ", "a fortnight": "fortnight",
    "end of the day": "eod", "end of day": "eod", "later today": "3h",
}  # fmt: skip
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_MONTHS = (
    "january", "february", "march", "april", "may", "june", "july", "august", "september", "october",
    "november", "december",
)  # fmt: skip
_FILLER = frozenset({"on", "by", "in", "the", "this", "of", "from", "now"})

_PART = re.compile(rf"\b(?:at )?({'|'.join(_PARTS)})\b")
_CLOCK = re.compile(r"(?:\bat )?\b(\d\d?[:.]\d\d(?: ?[ap]m)?|\d\d? ?[ap]m)\b|\bat (\d\d?)\b")
_LENGTH = re.compile(r"(\d{1,4}) ?([a-z]+)(?: and)? ?")


class When(NamedTuple):
    moment: datetime
    has_clock: bool  # if not, only a day was named, and the moment is its morning


def parse(context: Context, text: str) -> When:
    if (when := read(context, text)) is None:
        raise refusals.unreadable_time(text, context.today)
    require_ahead(context, when.moment)
    return when


def require_ahead(context: Context, moment: datetime) -> None:
    if moment < context.now - timedelta(minutes=1):
        raise refusals.time_has_passed(moment, context.render())


def read(context: Context, text: str) -> When | None:
    with suppress(ValueError):
        moment = datetime.fromisoformat(text.strip().upper())
        if ":" in text and moment.year in YEARS:
            return When(moment.replace(tzinfo=moment.tzinfo or context.calendar.zone).astimezone(UTC), True)
    try:
        when = _read(context, _plain(text))
    except (Refused, ValueError, OverflowError):
        return None
    return when if when.moment.year in YEARS else None


def split(context: Context, words: list[str]) -> tuple[str, list[str]]:
    """The time that these words begin with, and the rest."""
    for size in range(min(LONGEST, len(words) - 1), 0, -1):
        said = " ".join(words[:size])
        if words[size - 1].lower() not in _FILLER and read(context, said):
            break
    else:
        return " ".join(words[:3]), words[3:]  # for the refusal to quote
    # What is left of a time that was only partly read is not the text.
    while size < len(words) - 1 and _looks_like_a_time(words[size], words[size + 1]):
        size += 2 if words[size].lower() == "at" else 1
    return " ".join(words[:size]), words[size:]


def _looks_like_a_time(word: str, following: str) -> bool:
    word = word.lower()
    if word == "at":
        return following[0].isdigit()
    return word in (*DAY_NAMES, "today", "tomorrow") or bool(re.fullmatch(r"\d+([:.]\d+\w*|[ap]m)", word))


def _plain(text: str) -> str:
    said = " ".join(text.lower().replace(",", " ").strip(" .!:").split())
    for phrase, plain in _PHRASES.items():
        said = said.replace(phrase, plain)
    numbers = {"a": "1", "an": "1", **{word: str(at) for at, word in enumerate(_NUMBERS, 1)}}
    words = (numbers.get(word) or _SHORT.get(word, word) for word in said.split())
    return " ".join(word for word in words if word not in _FILLER)


def _read(context: Context, said: str) -> When:
    part, digits = _PART.search(said), _CLOCK.search(said)
    clock = _clock(digits, _PARTS[part[1]] if part else None)
    rest = " ".join(_CLOCK.sub("", _PART.sub("", said, 1), 1).split())
    if clock is None and (length := _length(rest)) and length % DAY:
        return When(context.now + length, True)
    if not rest and clock is None:
        raise ValueError(said)

    day = _day(context, rest or "today")
    if clock is None and _length(rest):  # "in 3 days" keeps the time of day
        return When(_on(context, day, context.now.astimezone(context.calendar.zone).time()), False)
    if part and clock and digits and _PARTS[part[1]] > time(12) > clock:  # "tonight at 1am"
        day += DAY
    moment = _on(context, day, clock or MORNING)
    if moment < context.now and _is_weekday(rest):
        moment = _on(context, day + WEEK, clock or MORNING)
    elif moment < context.now and not rest and (digits or not part or _PARTS[part[1]] <= time(12)):
        moment = _on(context, day + DAY, clock or MORNING)
    elif moment < context.now and day == context.today and not digits:  # "tonight", said at half past eight
        moment = context.now + timedelta(hours=1)
    return When(moment, clock is not None)


def _on(context: Context, day: date, clock: time) -> datetime:
    return datetime.combine(day, clock, context.calendar.zone).astimezone(UTC)


def _clock(digits: re.Match[str] | None, part: time | None) -> time | None:
    if digits is None:
        return part
    clock = settings.clock(digits[1] or digits[2])
    if part == _PARTS["night"] and clock.hour == 12 and not digits[0].endswith("m"):
        return clock.replace(hour=0)
    if digits[0].endswith("m") or clock.hour >= 12:
        return clock
    if part is not None:
        is_small_hours = part == _PARTS["night"] and clock.hour < 5
        return clock if part == MORNING or is_small_hours else clock.replace(hour=clock.hour + 12)
    if digits[1] or clock.hour >= 9:
        return clock
    if 1 <= clock.hour <= 5:
        return clock.replace(hour=clock.hour + 12)
    raise ValueError("'at 7' is as likely morning as evening")


def _length(said: str) -> timedelta | None:
    """Of "2h", "1h 30m" or "3 days". Months are not of one length."""
    if not said or _LENGTH.sub("", said):
        return None
    try:
        return sum((settings.duration(count + unit) for count, unit in _LENGTH.findall(said)), timedelta())
    except ValueError:
        return None


def _day(context: Context, said: str) -> date:
    today, week = context.today, histories.this_week(context)
    if length := _length(said):
        if length % DAY:
            raise ValueError(said)
        return context.now.astimezone(context.calendar.zone).date() + length
    if found := re.fullmatch(r"(\d{1,3}) ?(month|year)s?", said):
        return _months_after(today, int(found[1]) * (12 if found[2] == "year" else 1))
    if (found := re.fullmatch(r"next (?:week )?(\w+)|(\w+) next week", said)) and _is_weekday(
        name := found[1] or found[2]
    ):
        return typed_days.parse(name, week.last + DAY, ahead=True)
    named = {
        "day after tomorrow": today + 2 * DAY,
        "weekend": today if today.weekday() >= 5 else typed_days.parse("sat", today, ahead=True),
        "end week": typed_days.parse("fri", today, ahead=True),
        "next week": week.last + DAY,
        "end month": periods.month_of(today).last,
        "next month": periods.month_of(today).last + DAY,
    }
    return named.get(said) or _date(said, today) or typed_days.parse(said, today, ahead=True)


def _date(said: str, today: date) -> date | None:
    """Of "March 5", "5th March" or "the 5th": the next such day, unless a year is named."""
    if found := re.fullmatch(r"(\d\d?)(?:st|nd|rd|th)", said):
        return next((day for day in Span(today, today + 9 * WEEK).days() if day.day == int(found[1])), None)
    words = re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", said).split()
    months = [at for at, name in enumerate(_MONTHS, 1) if name in words[:2] or name[:3] in words[:2]]
    numbers = [int(word) for word in words if word.isdecimal()]
    if not months or len(numbers) != len(words) - 1 or len(numbers) not in (1, 2):
        return None
    day, *year = numbers
    if not year:
        year = [today.year if (months[0], day) >= (today.month, today.day) else today.year + 1]
    return date(year[0], months[0], day)


def _months_after(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, calendar.monthrange(year, month + 1)[1]))


def _is_weekday(word: str) -> bool:
    return any(word in (name, name[:3]) for name in DAY_NAMES)
