"""The plugin's settings, and how each is read from what a person typed."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from datetime import time, timedelta
from enum import Enum, auto
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from ..values import languages
from ..values.periods import DAY_NAMES
from . import caps
from .caps import Cap

AUTO = "auto"

_CLOCK = re.compile(r"(\d{1,2})(?:[:.](\d\d))? ?([ap]m)?")
_DURATION = re.compile(r"(\d{1,4}) ?(m|mins?|minutes?|h|hrs?|hours?|d|days?|w|weeks?)")
_MINUTES = {"m": 1, "h": 60, "d": 24 * 60, "w": 7 * 24 * 60}


class Takes(Enum):
    """The kinds of value that a setting can take."""

    TIME = auto()
    MORNING_TIME = auto()
    HOURS = auto()
    DURATION = auto()
    HOLD = auto()
    ZONE = auto()
    WEEKDAY = auto()
    SWITCH = auto()
    COUNT = auto()
    TARGET = auto()
    MODEL = auto()
    LANGUAGE = auto()
    CAP = auto()


class Unfit(ValueError):
    """What each reader raises."""

    def __init__(self, takes: Takes) -> None:
        super().__init__(takes)
        self.takes = takes


class Unreadable(NamedTuple):
    name: str
    text: str
    takes: Takes


class Held(NamedTuple):
    """A setting that a lock keeps at its old value."""

    name: str
    value: str
    reason: str


def clock(value: object) -> time:
    # YAML reads an unquoted 21:00 as the number 1260.
    if type(value) is int and 60 <= value < 24 * 60:
        return time(*divmod(value, 60))
    if match := _CLOCK.fullmatch(str(value).strip().lower()):
        hour, minute, half = int(match[1]), int(match[2] or 0), match[3]
        if minute < 60 and (1 <= hour <= 12 if half else hour < 24):
            if half:
                hour = hour % 12 + (12 if half == "pm" else 0)
            return time(hour, minute)
    raise Unfit(Takes.TIME)


def duration(value: object) -> timedelta:
    match = _DURATION.fullmatch(str(value).strip().lower())
    if not match or not int(match[1]):
        raise Unfit(Takes.DURATION)
    return timedelta(minutes=int(match[1]) * _MINUTES[match[2][0]])


def _hold(value: object) -> timedelta:
    if re.fullmatch(r"0+ ?[a-z]*", str(value).strip().lower()):
        return timedelta(0)
    if (length := duration(value)) > timedelta(days=3):
        raise Unfit(Takes.HOLD)
    return length


def zone(value: object) -> ZoneInfo:
    """By its name or, whatever its letter case, by its city."""
    name = str(value).strip().replace(" ", "_")
    with suppress(ValueError, KeyError, OSError):
        return ZoneInfo(name)
    known = [each for each in available_timezones() if f"/{each.lower()}".endswith(f"/{name.lower()}")]
    if not known:
        raise Unfit(Takes.ZONE)
    return ZoneInfo(max(known, key=len))


def _is_none(value: object) -> bool:
    return str(value).strip("\"' ").lower() in ("", "none", "off", "false")


def _optional(read: Callable[[object], object]) -> Callable[[object], object]:
    return lambda value: None if _is_none(value) else read(value)


def _day_end(value: object) -> time:
    if (end := clock(value)) >= time(12):
        raise Unfit(Takes.MORNING_TIME)
    return end


def _weekday(value: object) -> int:
    for number, name in enumerate(DAY_NAMES):
        if str(value).strip().lower() in (name, name[:3]):
            return number
    raise Unfit(Takes.WEEKDAY)


def _switch(value: object) -> bool:
    word = str(value).strip().lower()
    if word not in ("on", "true", "yes", "1", "off", "false", "no", "0"):
        raise Unfit(Takes.SWITCH)
    return word in ("on", "true", "yes", "1")


def _count(value: object) -> int:
    if not re.fullmatch(r"[0-9]{1,2}", str(value)) or not int(str(value)):
        raise Unfit(Takes.COUNT)
    return int(str(value))


def _names(value: object) -> tuple[str, ...]:
    # On Hermes 0.19, `hermes config set` stores a list as its JSON text.
    return tuple(re.findall(r"[\w.:-]+", str(value)))


def _target(value: object) -> str:
    if not re.fullmatch(
        r"\w+:\S+|origin|local|telegram|discord|slack|signal|whatsapp|matrix|email", str(value)
    ):
        raise Unfit(Takes.TARGET)
    return str(value)


def _model(value: object) -> str:
    if not re.fullmatch(r"[\w./:@-]{1,200}", str(value)):
        raise Unfit(Takes.MODEL)
    return str(value)


def _cap(value: object) -> Cap:
    try:
        return caps.parse(value)
    except ValueError:
        raise Unfit(Takes.CAP) from None


def _language(value: object) -> str:
    if str(value).strip().lower() == AUTO:
        return AUTO
    if (code := languages.named(str(value))) is None:
        raise Unfit(Takes.LANGUAGE)
    return code


def _hours(value: object) -> tuple[time, time]:
    try:
        start, end = map(clock, str(value).split("-"))
    except ValueError:
        raise Unfit(Takes.HOURS) from None
    return start, end


# By the names that a companion's manifest uses.
READERS: dict[str, Callable[[object], object]] = {
    "switch": _switch,
    "count": _count,
    "duration": duration,
    "time or none": _optional(clock),
    "target or none": _optional(_target),
}


@dataclass(frozen=True)
class Setting:
    name: str
    read: Callable[[object], object]
    default: object
    moves_jobs: bool = False
    needs_restart: bool = False
    shown_with: str | None = None  # a switch that has to be on for this one to be listed


def _setting(default: Any, read: Callable[[object], object], *, moves_jobs: bool = False) -> Any:
    return field(default=default, metadata={"read": read, "moves_jobs": moves_jobs})


@dataclass(frozen=True)
class Settings:
    checkin_at: time = _setting(time(21), clock, moves_jobs=True)
    receipt_at: time = _setting(time(18), clock, moves_jobs=True)
    day_ends_at: time = _setting(time(0), _day_end, moves_jobs=True)
    week_starts: int = _setting(0, _weekday, moves_jobs=True)
    timezone: ZoneInfo | None = _setting(None, _optional(zone), moves_jobs=True)
    language: str = _setting(AUTO, _language, moves_jobs=True)  # for their titles
    warn_at: time | None = _setting(time(9), _optional(clock))
    report_chart: bool = _setting(True, _switch)
    coach: bool = _setting(True, _switch)
    monthly_cap: Cap | None = _setting(None, _optional(_cap))
    pay_after: timedelta = _setting(timedelta(hours=12), _hold)
    proof_tools: tuple[str, ...] = _setting((), _names)
    reader: bool = _setting(True, _switch)
    reader_model: str | None = _setting(None, _optional(_model))
    reader_seconds: int = _setting(20, _count)
    reader_trial: bool = _setting(True, _switch)
    quiet_hours: tuple[time, time] | None = _setting(None, _optional(_hours), moves_jobs=True)

    # What is not in force as it was written. A typo in one setting must not stop the check-ins.
    problems: tuple[Unreadable | Held, ...] = ()
    # The values of the settings that companions declare.
    added: Mapping[str, Any] = field(default_factory=dict)

    def value(self, name: str) -> Any:
        return getattr(self, name) if name in CORE else self.added[name]

    def is_unreadable(self, name: str) -> bool:
        return any(isinstance(each, Unreadable) and each.name == name for each in self.problems)

    def with_value(self, name: str, value: Any) -> Settings:
        if name in CORE:
            return replace(self, **{name: value})
        return replace(self, added={**self.added, name: value})


CORE = {
    each.name: Setting(each.name, default=each.default, **each.metadata)
    for each in fields(Settings)
    if each.metadata
}


def read(stored: Mapping[str, object], known: Iterable[Setting]) -> Settings:
    core: dict[str, Any] = {}
    added: dict[str, Any] = {}
    problems = []
    for setting in known:
        name, value = setting.name, setting.default
        try:
            if stored.get(name) is not None:
                value = setting.read(stored[name])
        except Unfit as error:
            problems.append(Unreadable(name, str(stored[name]), error.takes))
            if name == "monthly_cap":  # an unreadable cap must not mean "no cap"
                value = caps.parse(0)
        values = core if name in CORE else added
        values[name] = value
    return Settings(**core, problems=tuple(problems), added=added)


def spell(name: str, value: object) -> str:
    """The value as it is typed, so that its setting reads it back."""
    match value:
        case bool():
            return "on" if value else "off"
        case int() if name == "week_starts":
            return DAY_NAMES[value]
        case time():
            return f"{value:%H:%M}"
        case timedelta():
            minutes = value // timedelta(minutes=1)
            unit = next(unit for unit in "dhm" if minutes % _MINUTES[unit] == 0) if minutes else "m"
            return f"{minutes // _MINUTES[unit]}{unit}"
        case (time() as start, time() as end):
            return f"{start:%H:%M}-{end:%H:%M}"
        case tuple() if value:
            return ", ".join(value)
    return str(value or "none")
