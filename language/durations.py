"""Lengths of time in an answer: 1:30, 1h30, 1.5 hours, 90 min."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise, product
from math import prod
from typing import NamedTuple

from ..display import answer_text
from ..values import amounts, units

MINUTE, HOUR = Decimal(60), Decimal(3600)
_MOST_READINGS = 64


def _names(size: Decimal) -> str:
    known = units.UNITS | units.TRANSLATED
    return "|".join(sorted((name for name in known if known[name] == units.Unit("time", size)), reverse=True))


_NUMBER = r"[0-9]+(?:[.,][0-9]+)?"
_HOURS, _MINUTES, _SECONDS = (rf"(?:{_names(size)})(?![a-z])" for size in (HOUR, MINUTE, Decimal(1)))
_M = rf"(?:{_MINUTES}|分|m(?![a-z]))"
_AND = r"(?:\ (?:and|y|und|et|e))?"
_PER = frozenset(("por", "pro", "par", "al"))
_NO_MORE_DIGITS = "(?![.,:]?[0-9])"
_DURATION = re.compile(
    rf"""(?<![0-9/.-])(?<![0-9],)(?:
        (?P<first>[0-9]{{1,3}}):(?P<second>[0-5][0-9])(?::(?P<third>[0-5][0-9]))?{_NO_MORE_DIGITS}
            (?:\ ?(?:(?P<in_hours>{_HOURS})|(?P<in_minutes>{_M})))?
      | (?P<hours>{_NUMBER})\ ?{_HOURS}
            (?:{_AND}\ ?(?P<and_minutes>[0-5]?[0-9])\ ?{_M}
             | (?P<gap>\ )?(?P<bare_minutes>[0-5][0-9]){_NO_MORE_DIGITS}(?!:))?
      | (?P<minutes>{_NUMBER})\ ?(?:{_MINUTES}|分|(?P<lone_m>m)(?![a-z]))
            (?:{_AND}\ ?(?P<and_seconds>[0-5]?[0-9])\ ?{_SECONDS})?
      | (?P<seconds>{_NUMBER})\ ?{_SECONDS}
    )""",
    re.IGNORECASE | re.VERBOSE,
)


@dataclass(frozen=True)
class Length:
    seconds: Decimal


@dataclass(frozen=True)
class Clock:
    """1:30, which is hours and minutes, or minutes and seconds."""

    first: int
    second: int
    says_minutes: bool  # "1:30 min", which people write for either


Duration = Length | Clock
Piece = str | Duration


class Reading(NamedTuple):
    pieces: tuple[Piece, ...]
    is_doubtful: bool = False  # if it makes an answer, the owner has to be asked


def unit_size(unit: str | None) -> Decimal | None:
    """In seconds, for a unit of time such as "min" or "active minutes". Not for "words per minute"."""
    words = (unit or "").lower().split()
    known = [each for word in words if (each := units.named(word))]
    if len(known) != 1 or known[0].dimension != "time" or "per" in words:
        return None
    if any(word in _PER and units.named(after) for word, after in pairwise(words)):
        return None
    return known[0].size


def readings(reply: str, *, items: int, m_is_minutes: bool) -> Iterator[Reading]:
    """Each way to cut a reply to so many items into text and durations."""
    choices: list[list[Reading]] = []
    at = 0
    for found in _DURATION.finditer(reply):
        if found["lone_m"] and not m_is_minutes:
            continue
        choices += [[Reading((reply[at : found.start()],))], _meanings(found, items)]
        at = found.end()
    choices.append([Reading((reply[at:],))])
    if prod(map(len, choices)) > _MOST_READINGS:
        return
    for parts in product(*choices):
        pieces = tuple(piece for part in parts for piece in part.pieces)
        yield Reading(pieces, any(part.is_doubtful for part in parts))


def seconds(duration: Duration, unit: Decimal, goal: Decimal | None) -> Decimal:
    """For a promise with this goal, in a unit of this size. Raises `Refused` if that does not settle it."""
    if isinstance(duration, Length):
        return duration.seconds
    first, second = duration.first, duration.second
    if unit < MINUTE:
        return first * MINUTE + second
    in_hours = first * HOUR + second * MINUTE
    if duration.says_minutes or in_hours > _longest_likely(unit, goal):
        raise answer_text.hours_or_minutes(first, second)
    return in_hours


def _longest_likely(unit: Decimal, goal: Decimal | None) -> Decimal:
    """Past this, 20:30 may as well be a stopwatch's minutes, or a time of day."""
    half_a_day = 12 * HOUR
    if not goal:
        return half_a_day if unit == HOUR else 5 * HOUR
    return min(6 * goal * unit, max(half_a_day, 2 * goal * unit))


def _meanings(found: re.Match[str], items: int) -> list[Reading]:
    if found["first"]:
        return _clock_meanings(found, items)
    sizes = {
        "hours": HOUR, "minutes": MINUTE, "and_minutes": MINUTE, "bare_minutes": MINUTE,
        "seconds": Decimal(1), "and_seconds": Decimal(1),
    }  # fmt: skip
    parts = {}
    for name, size in sizes.items():
        if found[name]:
            if (number := amounts.parse(found[name])) is None:
                return []
            parts[name] = number * size
    meanings = [Reading((Length(sum(parts.values(), Decimal(0))),))]
    if found["gap"] and items > 1:  # the 30 of "1h 30" may be the next item's amount
        meanings.append(Reading((Length(parts["hours"]), found["bare_minutes"]), is_doubtful=True))
    return meanings


def _clock_meanings(found: re.Match[str], items: int) -> list[Reading]:
    first, second = int(found["first"]), int(found["second"])
    may_name_an_item = items > 1 and 1 <= first <= items
    if found["third"]:
        rest = second * MINUTE + int(found["third"])
        meanings = [Reading((Length(first * HOUR + rest),))]
        if may_name_an_item:
            meanings.append(Reading((f"{first}:", Length(rest)), is_doubtful=True))
        return meanings
    if found["in_hours"]:
        return [Reading((Length(first * HOUR + second * MINUTE),))]
    meanings = [Reading((Clock(first, second, says_minutes=bool(found["in_minutes"])),))]
    if may_name_an_item:
        amount = Length(second * MINUTE) if found["in_minutes"] else str(second)
        # Only other items, as in "1:30 2:yes", show that the colon follows an item's number.
        is_alone = not re.search(r"[0-9]", found.string.replace(found[0], "", 1))
        meanings.append(Reading((f"{first}:", amount), is_doubtful=is_alone))
    return meanings
