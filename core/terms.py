"""What was promised: terms, their versions, pauses and the lock."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any, Literal, NamedTuple

from . import goals, negations, schedules, stakes
from .periods import WEEKDAYS as WEEKDAYS
from .periods import Weekday as Weekday

Cadence = Literal["daily", "weekdays", "weekly", "once", "monthly"]

COOL_OFF = timedelta(hours=24)
MAX_OPEN = 500
MAX_TEXT = 500


@dataclass(frozen=True)
class Terms:
    """The fields are named as the arguments of `promise_add`, and are stored by these names."""

    what: str
    cadence: Cadence = "daily"
    per_week: int | None = None
    days: tuple[Weekday, ...] | None = None
    due: date | None = None
    starts: date | None = None
    ends: date | None = None
    target: Decimal | None = None
    limit: Decimal | None = None
    unit: str | None = None
    proof: str | None = None
    proof_tool: str | None = None
    proof_args: dict[str, Any] | None = None
    rule: str | None = None
    data_decides: bool = False
    consequence: str | None = None
    enforcer_tool: str | None = None
    enforcer_args: dict[str, Any] | None = None
    max_amount: Decimal | None = None
    currency: str | None = None
    pay_to: str | None = None
    silence_is_miss: bool = False
    # 0 is Monday. It is a term so that changing the setting never regroups past weeks.
    week_starts: int = 0
    per_month: int | None = None
    every: int | None = None  # days or weeks, by the cadence
    counted_from: date | None = None  # where `every` begins; the plugin sets it
    start_value: Decimal | None = None
    reach: Decimal | None = None
    ask_next_day: bool = False
    remind_at: tuple[time, ...] | None = None
    proof_map: dict[str, Any] | None = None
    rise_to: Decimal | None = None
    supporter: str | None = None
    referee: str | None = None
    abstain: bool | None = None  # None leaves it to the name

    @property
    def when(self) -> schedules.Schedule:
        return schedules.of(self)

    @property
    def aim(self) -> goals.Goal | None:
        return goals.of(self)

    @property
    def stake(self) -> stakes.Stake | None:
        return stakes.of(self)

    @property
    def goal(self) -> Decimal | None:
        return self.target if self.limit is None else self.limit

    @property
    def is_once(self) -> bool:
        return isinstance(self.when, schedules.Once)

    @property
    def is_pooled(self) -> bool:
        return isinstance(self.when, schedules.Pooled)

    @property
    def times(self) -> int | None:
        """How many of a period's days have to be kept, if that is what counts."""
        when = self.when
        return when.times if isinstance(when, schedules.Pooled) else None

    @property
    def adds_up(self) -> bool:
        """True for "20 km a week"; false for "5 km, 3x a week", where the amount is per day."""
        when = self.when
        return isinstance(when, schedules.Pooled) and when.times is None

    @property
    def sums_week(self) -> bool:
        return self.adds_up and isinstance(self.when, schedules.Weekly)

    @property
    def abstains(self) -> bool:
        """Whether it is a promise to go without, so that a bare "no" may mean that it was kept."""
        if self.is_once or self.goal or self.reach is not None:
            return False
        return negations.begins_with_one(self.what) if self.abstain is None else self.abstain

    @property
    def weekdays(self) -> tuple[Weekday, ...]:
        return (self.days or WEEKDAYS[:5]) if self.cadence == "weekdays" else WEEKDAYS

    @property
    def schedule(self) -> tuple[object, ...]:
        """The terms that cannot change in the middle of a period whose days count as one."""
        return (self.when, self.aim) if self.is_pooled else ()

    def covers(self, day: date) -> bool:
        return (
            (self.starts is None or self.starts <= day)
            and (self.ends is None or day <= self.ends)
            and self.when.is_due(day)
        )


@dataclass(frozen=True)
class Version:
    since: date
    terms: Terms
    quote: str
    at: datetime


@dataclass(frozen=True)
class Pause:
    """Days off, both ends included. A later one with `paused=False` takes days back."""

    first: date
    last: date | None
    paused: bool
    quote: str
    at: datetime


class TimeOff(NamedTuple):
    first: date
    last: date | None


@dataclass(frozen=True)
class Lock:
    until: date
    at: datetime
    quote: str
    # The monthly cap when it was locked, which an edit of Hermes's config cannot lower. It is in
    # `caps`, as the setting spells it; a lock of format 1 has a bare number in `cap`.
    cap: Decimal | None = None
    caps: str | None = None

    @property
    def binds_at(self) -> datetime:
        return self.at + COOL_OFF


@dataclass(frozen=True)
class Promise:
    id: int
    # Ordered by `since`, then by age: the last one that has begun is in force.
    versions: tuple[Version, ...]
    # Periods that ended before this day never make a debt.
    stakes_from: date
    pauses: tuple[Pause, ...] = ()
    lock: Lock | None = None
    dropped_on: date | None = None

    @property
    def latest(self) -> Terms:
        return self.versions[-1].terms

    @property
    def what(self) -> str:
        return self.latest.what

    @property
    def first_day(self) -> date:
        return self.versions[0].since

    def terms_on(self, day: date) -> Terms:
        for version in reversed(self.versions):
            if version.since <= day:
                return version.terms
        return self.versions[0].terms

    def version_days(self, since: date) -> list[date]:
        """The days on which a change from this day needs a version: it, and each one still waiting."""
        return sorted({since} | {version.since for version in self.versions if version.since > since})

    def is_due(self, day: date) -> bool:
        return day >= self.first_day and self.terms_on(day).covers(day)

    def time_off(self, today: date) -> TimeOff | None:
        """The pause that is running, or else the next one."""
        day = timedelta(days=1)
        edges = (
            {today}
            | {each.first for each in self.pauses}
            | {each.last + day for each in self.pauses if each.last}
        )
        ahead = sorted(edge for edge in edges if edge >= today)
        if (first := next(filter(self.is_paused, ahead), None)) is None:
            return None
        ends = (edge - day for edge in ahead if edge > first and not self.is_paused(edge))
        return TimeOff(first, next(ends, None))

    def is_paused(self, day: date) -> bool:
        for pause in reversed(self.pauses):
            if pause.first <= day and (pause.last is None or day <= pause.last):
                return pause.paused
        return False
