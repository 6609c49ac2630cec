"""What the wording of a message depends on, beyond its own facts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, tzinfo

from ..core.terms import Promise
from . import wording

NAME_LENGTH = 80


@dataclass(frozen=True)
class Scene:
    today: date
    shared_names: frozenset[str] = frozenset()
    zone: tzinfo = UTC

    @classmethod
    def of(cls, today: date, promises: Sequence[Promise], zone: tzinfo = UTC) -> Scene:
        names = Counter(each.what.casefold() for each in promises if not each.dropped_on)
        return cls(today, frozenset(name for name, count in names.items() if count > 1), zone)

    def name(self, promise: Promise) -> str:
        name = wording.safe(promise.what, NAME_LENGTH)
        return f"{name} #{promise.id}" if promise.what.casefold() in self.shared_names else name

    def day(self, day: date) -> str:
        return wording.day(day, self.today)

    def moment(self, moment: datetime) -> str:
        local = moment.astimezone(self.zone)
        return f"{self.day(local.date())} {local:%H:%M}"

    def full_moment(self, moment: datetime) -> str:
        local = moment.astimezone(self.zone)
        return f"{self.full_day(local.date())} {local:%H:%M}"

    def full_day(self, day: date) -> str:
        """For a question, which may be answered tomorrow."""
        return wording.day(day) + (f", {day.year}" if day.year != self.today.year else "")
