"""Days and weeks as the owner lives them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import NamedTuple

from .errors import Refused

DAY = timedelta(days=1)
WEEK = timedelta(days=7)
DAY_NAMES = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
YEARS = range(1970, 2200)


class Span(NamedTuple):
    """A range of days, both ends included."""

    first: date
    last: date

    def holds(self, day: date) -> bool:
        return self.first <= day <= self.last

    def days(self) -> Iterator[date]:
        return map(date.fromordinal, range(self.first.toordinal(), self.last.toordinal() + 1))


def week_of(day: date, week_starts: int) -> Span:
    first = day - timedelta((day.weekday() - week_starts) % 7)
    return Span(first, first + 6 * DAY)


@dataclass(frozen=True)
class Calendar:
    zone: tzinfo
    day_ends_at: time = time()

    def day_of(self, moment: datetime) -> date:
        # By the wall clock, so that the day on which the clocks change is still one day.
        local = moment.astimezone(self.zone)
        return local.date() - DAY if local.time() < self.day_ends_at else local.date()

    def moment(self, day: date, clock: time) -> datetime:
        """When the clock shows this time within the owner's day."""
        on = day + DAY if clock < self.day_ends_at else day
        return datetime.combine(on, clock, self.zone).astimezone(UTC)

    def start_of(self, day: date) -> datetime:
        return self.moment(day, self.day_ends_at).astimezone(self.zone)


def parse_day(text: str, today: date, *, ahead: bool = False) -> date:
    """A day as it is typed. A weekday's name is the last such day, or with `ahead` the next."""
    word = text.strip().lower()
    if (offset := {"yesterday": -1, "today": 0, "tomorrow": 1}.get(word)) is not None:
        return today + offset * DAY
    if any(word in (name, name[:3]) for name in DAY_NAMES):
        weekday = [name[:3] for name in DAY_NAMES].index(word[:3])
        return week_of(today + 6 * DAY if ahead else today, weekday).first
    try:
        if (day := date.fromisoformat(word)).year in YEARS:
            return day
    except ValueError:
        pass
    raise Refused(
        f"'{text[:40]}' is not a day I can read. Use today, yesterday, a weekday, or a date such as {today}."
    )
