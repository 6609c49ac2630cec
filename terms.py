"""What was promised: terms, their versions, pauses and the lock."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any, Literal, NamedTuple

from .values import goals, negations, periods, proofs, ramps, schedules, stakes
from .values.periods import WEEKDAYS, Weekday

Cadence = Literal["daily", "weekdays", "weekly", "once", "monthly"]

COOL_OFF = timedelta(hours=24)
MAX_OPEN = 500
MAX_TEXT = 500


@dataclass(frozen=True)
class Terms:
    """The fields are named as the arguments of `promise_add`, and are stored by these names."""

    what: str
    cadence: Cadence = "daily"

    # When. `schedule` is made of these.
    days: tuple[Weekday, ...] | None = None
    per_week: int | None = None
    per_month: int | None = None
    on_day: int | None = None  # of each month
    every: int | None = None  # days or weeks, by the cadence
    counted_from: date | None = None  # where `every` begins; the plugin sets it
    week_starts: int = 0  # 0 is Monday. It is a term so that changing the setting never regroups past weeks
    due: date | None = None
    starts: date | None = None
    ends: date | None = None
    ask_next_day: bool = False

    # At which hours.
    by: time | None = None
    times: tuple[time, ...] | None = None  # each has its own answer, as the doses of a medicine do
    remind_at: tuple[time, ...] | None = None
    nag_every: int | None = None  # minutes

    # How much: `goal`.
    target: Decimal | None = None
    limit: Decimal | None = None
    start_value: Decimal | None = None
    reach: Decimal | None = None
    unit: str | None = None
    abstain: bool | None = None  # None leaves it to the name
    clean_since: date | None = None  # the first day after the last slip
    ramp_by: Decimal | None = None
    ramp_to: Decimal | None = None
    ramp_since: date | None = None  # a day on which the target or limit holds as given; the plugin sets it

    # How it is shown: `proof_kind`.
    proof: str | None = None
    proof_tool: str | None = None
    proof_args: dict[str, Any] | None = None
    rule: str | None = None
    proof_map: dict[str, Any] | None = None
    undated_counts: bool = False  # the owner has agreed to a guess at a result's day; the plugin sets it
    proof_photo: str | None = None  # what a picture must show
    data_decides: bool = False

    # What a miss costs: `stake`.
    consequence: str | None = None
    enforcer_tool: str | None = None
    enforcer_args: dict[str, Any] | None = None
    max_amount: Decimal | None = None
    rise_to: Decimal | None = None
    currency: str | None = None
    pay_to: str | None = None
    silence_is_miss: bool = False

    # Who sees it.
    supporter: str | None = None
    referee: str | None = None

    @property
    def schedule(self) -> schedules.Schedule:
        every = self.every or 1
        since = (self.counted_from or self.starts or schedules.A_MONDAY) if every > 1 else schedules.A_MONDAY
        match self.cadence:
            case "daily":
                return schedules.Daily() if every == 1 else schedules.EveryFewDays(every, since)
            case "weekdays":
                return schedules.OnDays.of(self.weekdays, every, since, self.week_starts)
            case "weekly":
                return schedules.Weekly(self.per_week, periods.week_of(since, self.week_starts).first, every)
            case "monthly":
                return schedules.DayOfMonth(self.on_day) if self.on_day else schedules.Monthly(self.per_month)
            case "once":
                return schedules.Once(self.due)

    @property
    def goal(self) -> goals.Goal | None:
        if self.reach is not None and self.start_value is not None:
            return goals.Reach(self.reach, self.unit, self.start_value)
        if self.limit is not None:
            return goals.AtMost(self.limit, self.unit)
        return None if self.target is None else goals.AtLeast(self.target, self.unit)

    @property
    def ramp(self) -> ramps.Ramp | None:
        if self.ramp_by is None or self.ramp_to is None or self.ramp_since is None or self.amount is None:
            return None
        return ramps.Ramp(self.amount, self.ramp_by, self.ramp_to, self.ramp_since, self.schedule)

    @property
    def proof_kind(self) -> proofs.Proof | None:
        if self.proof_photo:
            return proofs.ByPhoto(self.proof_photo)
        if self.rule:
            return proofs.ByRule(self.proof_tool or "", self.proof_args, self.rule)
        return proofs.ByQuote(self.proof, self.proof_tool) if self.proof or self.proof_tool else None

    @property
    def is_looked_up(self) -> bool:
        """Whether a check-in first reads its proof, or has the agent do so."""
        return isinstance(self.proof_kind, proofs.ByRule | proofs.ByQuote)

    @property
    def needs_a_photo(self) -> bool:
        return self.proof_photo is not None and self.data_decides

    @property
    def stake(self) -> stakes.Stake | None:
        if not self.consequence:
            return None
        return stakes.Stake(
            self.consequence,
            self.enforcer_tool,
            self.enforcer_args,
            self.max_amount,
            self.currency,
            self.pay_to,
            self.rise_to,
        )

    @property
    def amount(self) -> Decimal | None:
        """The target or the limit."""
        return self.target if self.limit is None else self.limit

    @property
    def is_once(self) -> bool:
        return self.cadence == "once"

    @property
    def is_pooled(self) -> bool:
        return self.cadence == "weekly" or (self.cadence == "monthly" and not self.on_day)

    @property
    def days_to_keep(self) -> int | None:
        """How many of a period's days have to be kept, if that is what counts."""
        schedule = self.schedule
        return schedule.times if isinstance(schedule, schedules.Pooled) else None

    @property
    def adds_up(self) -> bool:
        """True for "20 km a week"; false for "5 km, 3x a week", where the amount is per day."""
        return self.is_pooled and self.days_to_keep is None

    @property
    def has_rest_days(self) -> bool:
        """Whether a day without it is no miss, because another day of the period can make up for it."""
        return self.is_pooled and self.limit is None

    @property
    def sums_to_target(self) -> bool:
        """Whether a week's or a month's amounts have to reach a target, so that no single day keeps it."""
        return self.adds_up and self.limit is None

    @property
    def sums_to_limit(self) -> bool:
        return self.adds_up and self.limit is not None

    @property
    def is_judged_whole(self) -> bool:
        """Whether its days only contribute, and the period alone is kept or missed."""
        return self.adds_up or self.is_once

    @property
    def abstains(self) -> bool:
        """Whether it is a promise to go without, so that a bare "no" may mean that it was kept."""
        if self.is_once or self.amount or self.reach is not None:
            return False
        return negations.begins_with_one(self.what) if self.abstain is None else self.abstain

    @property
    def weekdays(self) -> tuple[Weekday, ...]:
        return (self.days or WEEKDAYS[:5]) if self.cadence == "weekdays" else WEEKDAYS

    @property
    def has_hours(self) -> bool:
        return bool(self.by or self.times)

    def on(self, day: date, is_paused: Callable[[date], bool] | None = None) -> Terms:
        """With the target or limit that a ramp has reached by this day."""
        if self.ramp_by is None or (ramp := self.ramp) is None or not (steps := ramp.steps(day, is_paused)):
            return self
        since, amount = steps[-1]
        terms = replace(self, target=amount) if self.limit is None else replace(self, limit=amount)
        if amount == ramp.end:
            return replace(terms, ramp_by=None, ramp_to=None, ramp_since=None)
        return replace(terms, ramp_since=since)

    def pools_like(self, other: Terms) -> bool:
        """Whether a week or month may go from these terms to the other, and still count as one."""
        if not (self.is_pooled or other.is_pooled):
            return True
        return (self.schedule, self.goal) == (other.schedule, other.goal)

    def covers(self, day: date) -> bool:
        return (
            (self.starts is None or self.starts <= day)
            and (self.ends is None or day <= self.ends)
            and self.schedule.is_due(day)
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
    def said(self) -> str:
        """The words that made it. An import may have put earlier terms before them."""
        return min(self.versions, key=lambda each: each.at).quote

    @property
    def was_ever_pooled(self) -> bool:
        return any(version.terms.is_pooled for version in self.versions)

    @property
    def first_day(self) -> date:
        return self.versions[0].since

    def version_on(self, day: date) -> Version:
        for version in reversed(self.versions):
            if version.since <= day:
                return version
        return self.versions[0]

    def terms_on(self, day: date) -> Terms:
        return self.version_on(day).terms.on(day, self.is_paused if self.pauses else None)

    def latest_on(self, day: date) -> Terms:
        """The newest terms, though they may not be in force yet, as far as their ramp has got."""
        return self.latest.on(day, self.is_paused)

    def version_days(self, since: date) -> list[date]:
        """The days on which a change from this day needs a version: it, and each one still waiting."""
        return sorted({since} | {version.since for version in self.versions if version.since > since})

    def is_due(self, day: date) -> bool:
        return day >= self.first_day and self.version_on(day).terms.covers(day)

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
