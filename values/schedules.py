"""When a promise is due, and which days are won or lost together. A cadence is one class here."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from itertools import count

from . import periods
from .periods import DAY, WEEK, Span

A_MONDAY = date(1970, 1, 5)


class Schedule:
    """Unless a kind says otherwise, every day is due and is a period of its own."""

    def is_due(self, day: date) -> bool:
        return True

    def span_of(self, day: date) -> Span:
        return Span(day, day)

    def days_until_next(self, day: date) -> int:
        """From this day to the next one that is due."""
        return next(ahead for ahead in count(1) if self.is_due(day + ahead * DAY))

    @property
    def can_be_done_early(self) -> bool:
        """Whether a deed between two due days counts for the next one."""
        return False

    def name_of(self, span: Span) -> str:
        """The period's key among a promise's debts. It is stored, so it never changes."""
        return str(span.first)

    def asks_more_than(self, other: Schedule) -> bool:
        """Whether keeping this one always keeps the other too."""
        return False


@dataclass(frozen=True)
class Daily(Schedule):
    def asks_more_than(self, other: Schedule) -> bool:
        return isinstance(other, OnDays | EveryFewDays | DayOfMonth)


@dataclass(frozen=True)
class EveryFewDays(Schedule):
    every: int
    first: date

    def is_due(self, day: date) -> bool:
        return (day - self.first).days % self.every == 0

    @property
    def can_be_done_early(self) -> bool:
        return True


@dataclass(frozen=True)
class DayOfMonth(Schedule):
    number: int

    def is_due(self, day: date) -> bool:
        return day.day == min(self.number, periods.month_of(day).length)

    @property
    def can_be_done_early(self) -> bool:
        return True


@dataclass(frozen=True)
class OnDays(Schedule):
    weekdays: frozenset[int]  # 0 is Monday
    every: int = 1  # weeks
    first_week: date = A_MONDAY  # the day on which a week that counts begins

    @classmethod
    def of(cls, names: Iterable[periods.Weekday], every: int, since: date, week_starts: int) -> OnDays:
        """The weeks that count begin with that of the first due day from `since` on."""
        weekdays = frozenset(map(periods.WEEKDAYS.index, names))
        if every == 1:
            return cls(weekdays)
        first_due = next(day for day in Span(since, since + WEEK).days() if day.weekday() in weekdays)
        return cls(weekdays, every, periods.week_of(first_due, week_starts).first)

    def is_due(self, day: date) -> bool:
        return day.weekday() in self.weekdays and (day - self.first_week).days // 7 % self.every == 0

    @property
    def can_be_done_early(self) -> bool:
        return self.every > 1

    def asks_more_than(self, other: Schedule) -> bool:
        return isinstance(other, OnDays) and self.every == 1 and self.weekdays >= other.weekdays


@dataclass(frozen=True)
class Pooled(Schedule):
    """Several days that count as one: `times` of them must be kept, or their amounts add up."""

    times: int | None

    def periods_in(self, days: int) -> int:
        raise NotImplementedError

    def asks_more_than(self, other: Schedule) -> bool:
        if not (isinstance(other, Pooled) and self.times and other.times):
            return False
        return self.times >= other.times and self == replace(other, times=self.times)


@dataclass(frozen=True)
class Weekly(Pooled):
    first: date  # the day on which one of its periods begins
    every: int = 1

    def span_of(self, day: date) -> Span:
        length = 7 * self.every
        first = day - (day - self.first).days % length * DAY
        return Span(first, first + (length - 1) * DAY)

    def name_of(self, span: Span) -> str:
        return f"week of {span.first}"

    def periods_in(self, days: int) -> int:
        return days // (7 * self.every)


@dataclass(frozen=True)
class Monthly(Pooled):
    def span_of(self, day: date) -> Span:
        return periods.month_of(day)

    def name_of(self, span: Span) -> str:
        return f"month of {span.first}"

    def periods_in(self, days: int) -> int:
        return round(days * 12 / 365.25)


@dataclass(frozen=True)
class Once(Schedule):
    due: date | None

    def span_of(self, day: date) -> Span:
        return Span(date.min, self.due or date.max)

    def name_of(self, span: Span) -> str:
        return "once"
