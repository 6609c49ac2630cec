"""Days and weeks as the owner lives them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Literal, NamedTuple, get_args

DAY = timedelta(days=1)
WEEK = timedelta(days=7)
DAY_NAMES = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
Weekday = Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
WEEKDAYS: tuple[Weekday, ...] = get_args(Weekday)
YEARS = range(1970, 2200)


class Span(NamedTuple):
    """A range of days, both ends included."""

    first: date
    last: date

    def holds(self, day: date) -> bool:
        return self.first <= day <= self.last

    def overlaps(self, other: Span) -> bool:
        return self.first <= other.last and other.first <= self.last

    @property
    def length(self) -> int:
        return (self.last - self.first).days + 1

    def days(self) -> Iterator[date]:
        return map(date.fromordinal, range(self.first.toordinal(), self.last.toordinal() + 1))


def week_of(day: date, week_starts: int) -> Span:
    first = day - timedelta((day.weekday() - week_starts) % 7)
    return Span(first, first + 6 * DAY)


def month_of(day: date) -> Span:
    first = day.replace(day=1)
    return Span(first, (first + 31 * DAY).replace(day=1) - DAY)


class Era(NamedTuple):
    """A zone and a day end, from this day on."""

    first: date
    zone: tzinfo
    day_ends_at: time

    def day_of(self, moment: datetime) -> date:
        # By instants: when the clocks go back, they show the day's end twice, and the first counts.
        day = moment.astimezone(self.zone).date()
        begins = datetime.combine(day, self.day_ends_at, self.zone)
        return day - DAY if moment.timestamp() < begins.timestamp() else day


@dataclass(frozen=True)
class Calendar:
    zone: tzinfo
    day_ends_at: time = time()
    eras: tuple[Era, ...] = ()  # oldest first, if some days go by another zone or day end

    def day_of(self, moment: datetime) -> date:
        for era in reversed(self.eras[1:]):
            if moment >= self.start_of(era.first):
                return max(era.first, era.day_of(moment))
        return self._era(date.min).day_of(moment)

    def moment(self, day: date, clock: time) -> datetime:
        """When the clock shows this time within the owner's day."""
        era = self._era(day)
        on = day + DAY if clock < era.day_ends_at else day
        return datetime.combine(on, clock, era.zone).astimezone(UTC)

    def start_of(self, day: date) -> datetime:
        era = self._era(day - DAY)  # a day begins when the one before it ends
        return datetime.combine(day, era.day_ends_at, era.zone).astimezone(UTC).astimezone(era.zone)

    def is_shortened(self, day: date) -> bool:
        """By a move of four hours or more. Only one in two weeks counts, or moves would ease a lock."""

        def is_short(each: date) -> bool:
            return self.start_of(each + DAY).timestamp() - self.start_of(each).timestamp() <= 20 * 3600

        return (
            bool(self.eras)
            and is_short(day)
            and not any(map(is_short, Span(day - 2 * WEEK, day - DAY).days()))
        )

    def on(self, day: date) -> Calendar:
        """With the zone in which that day's local times were written."""
        era = self._era(day)
        return Calendar(era.zone, era.day_ends_at, self.eras)

    def _era(self, day: date) -> Era:
        begun = [era for era in self.eras if era.first <= day]
        return begun[-1] if begun else Era(date.min, self.zone, self.day_ends_at)


Hours = tuple[time, time]


def is_quiet(clock: time, hours: Hours | None) -> bool:
    if hours is None:
        return False
    start, end = hours
    return start <= clock < end if start <= end else not end <= clock < start


def first_free(moment: datetime, zone: tzinfo, hours: Hours | None) -> datetime:
    """The moment itself, or else the end of the quiet hours that it falls in."""
    local = moment.astimezone(zone)
    if hours is None or not is_quiet(local.time(), hours):
        return moment
    _, end = hours
    return datetime.combine(local.date() + timedelta(days=1 if local.time() >= end else 0), end, zone)
