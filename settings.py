"""The plugin's settings, and how each is read from what a person typed."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from datetime import time, timedelta
from decimal import Decimal
from typing import Any

from . import amounts
from .errors import Refused
from .periods import DAY_NAMES

_CLOCK = re.compile(r"(\d{1,2})(?:[:.](\d\d))? ?([ap]m)?")
_DURATION = re.compile(r"(\d{1,4}) ?(m|mins?|minutes?|h|hrs?|hours?|d|days?|w|weeks?)")
_MINUTES = {"m": 1, "h": 60, "d": 24 * 60, "w": 7 * 24 * 60}


def clock(value: object) -> time:
    # YAML reads an unquoted 21:00 as the number 1260.
    if type(value) is int and 60 <= value < 24 * 60:
        return time(*divmod(value, 60))
    if match := _CLOCK.fullmatch(str(value).strip().lower()):
        hour, minute, half = int(match[1]), int(match[2] or 0), match[3]
        if minute < 60 and (1 <= hour <= 12 if half else hour < 24):
            return time(hour % 12 + 12 * (half == "pm") if half else hour, minute)
    raise ValueError("a time such as 21:00")


def duration(value: object) -> timedelta:
    match = _DURATION.fullmatch(str(value).strip().lower())
    if not match or not int(match[1]):
        raise ValueError("a length of time such as 30m, 2h or 3d")
    return timedelta(minutes=int(match[1]) * _MINUTES[match[2][0]])


def _is_none(value: object) -> bool:
    return str(value).strip("\"' ").lower() in ("", "none", "off", "false")


def _optional(read: Callable[[object], object]) -> Callable[[object], object]:
    return lambda value: None if _is_none(value) else read(value)


def _day_end(value: object) -> time:
    if (end := clock(value)) >= time(12):
        raise ValueError("a time from 00:00 to 11:59")
    return end


def _weekday(value: object) -> int:
    for number, name in enumerate(DAY_NAMES):
        if str(value).strip().lower() in (name, name[:3]):
            return number
    raise ValueError("a day such as monday or sunday")


def _switch(value: object) -> bool:
    word = str(value).strip().lower()
    if word not in ("on", "true", "yes", "1", "off", "false", "no", "0"):
        raise ValueError("on or off")
    return word in ("on", "true", "yes", "1")


def _amount(value: object) -> Decimal:
    if (amount := amounts.parse(str(value).strip())) is None:
        raise ValueError("a number such as 100, or none")
    return amount


def _count(value: object) -> int:
    if not re.fullmatch(r"[0-9]{1,2}", str(value)) or not int(str(value)):
        raise ValueError("a whole number from 1 to 99")
    return int(str(value))


def _names(value: object) -> tuple[str, ...]:
    # On Hermes 0.19, `hermes config set` stores a list as its JSON text.
    return tuple(re.findall(r"[\w.:-]+", str(value)))


def _target(value: object) -> str:
    if not re.fullmatch(
        r"\w+:\S+|origin|local|telegram|discord|slack|signal|whatsapp|matrix|email", str(value)
    ):
        raise ValueError("a target such as telegram or discord:<chat id>, or none")
    return str(value)


def _hours(value: object) -> tuple[time, time]:
    try:
        start, end = map(clock, str(value).split("-"))
    except ValueError:
        raise ValueError("a range such as 22:00-07:00, or none") from None
    return start, end


def _setting(default: Any, read: Callable[[object], object]) -> Any:
    return field(default=default, metadata={"read": read})


@dataclass(frozen=True)
class Settings:
    checkin_at: time = _setting(time(21), clock)
    receipt_at: time = _setting(time(18), clock)
    day_ends_at: time = _setting(time(0), _day_end)
    week_starts: int = _setting(0, _weekday)
    report_chart: bool = _setting(True, _switch)
    monthly_cap: Decimal | None = _setting(None, _optional(_amount))
    proof_tools: tuple[str, ...] = _setting((), _names)

    planner: bool = _setting(False, _switch)
    pulse_every: timedelta = _setting(timedelta(minutes=5), duration)
    card_timeout: timedelta = _setting(timedelta(hours=1), duration)
    stale_after: timedelta = _setting(timedelta(days=3), duration)
    max_items: int = _setting(5, _count)
    quiet_hours: tuple[time, time] | None = _setting(None, _optional(_hours))
    brief_at: time | None = _setting(time(8), _optional(clock))
    deliver: str | None = _setting(None, _optional(_target))

    follow_through: bool = _setting(False, _switch)
    max_nudges: int = _setting(2, _count)
    edit_log: bool = _setting(False, _switch)
    mood: bool = _setting(False, _switch)

    # What could not be read. A typo in one setting must not stop the check-ins.
    problems: tuple[str, ...] = ()


_READERS = {each.name: each.metadata["read"] for each in fields(Settings) if each.metadata}
NAMES = tuple(_READERS)
COMPANIONS = ("planner", "follow_through", "edit_log", "mood")


def parse(name: str, value: object) -> Any:
    if name not in _READERS:
        raise Refused(f"There is no setting '{name[:40]}'. /promises set lists them.")
    try:
        return _READERS[name](value)
    except ValueError as error:
        raise Refused(f"{name} cannot be '{str(value)[:40]}': it takes {error}.") from None


def read(stored: Mapping[str, object]) -> Settings:
    values: dict[str, Any] = {}
    problems = []
    for name in NAMES:
        if stored.get(name) is None:
            continue
        try:
            values[name] = parse(name, stored[name])
        except Refused as error:
            problems.append(f"{error} Fix it with /promises set {name} <value>.")
            if name == "monthly_cap":  # an unreadable cap must not mean "no cap"
                values[name] = Decimal(0)
    return Settings(**values, problems=tuple(problems))


def spell(name: str, value: object) -> str:
    """The value as it is typed, so that `parse` reads it back."""
    match value:
        case bool():
            return "on" if value else "off"
        case int() if name == "week_starts":
            return DAY_NAMES[value]
        case time():
            return f"{value:%H:%M}"
        case timedelta():
            minutes = value // timedelta(minutes=1)
            unit = next(unit for unit in "dhm" if minutes % _MINUTES[unit] == 0)
            return f"{minutes // _MINUTES[unit]}{unit}"
        case (time() as start, time() as end):
            return f"{start:%H:%M}-{end:%H:%M}"
        case Decimal():
            return amounts.plain(value)
        case tuple() if value:
            return ", ".join(value)
    return str(value or "none")
