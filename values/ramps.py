"""A target or a limit that moves by steps."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from . import periods
from .periods import DAY, WEEK
from .schedules import DayOfMonth, Monthly, Schedule, Weekly


@dataclass(frozen=True)
class Ramp:
    """It steps with each period of a weekly or monthly schedule, and otherwise every seven days."""

    amount: Decimal
    step: Decimal
    end: Decimal
    since: date  # a day on which `amount` holds
    schedule: Schedule

    def next_step(self) -> tuple[date, Decimal]:
        """Its first day, and its amount."""
        if isinstance(self.schedule, Monthly | DayOfMonth):
            day = periods.month_of(self.since).last + DAY
        elif isinstance(self.schedule, Weekly):
            day = self.schedule.span_of(self.since).last + DAY
        else:
            day = self.since + WEEK
        if self.end > self.amount:
            return day, min(self.amount + self.step, self.end)
        return day, max(self.amount - self.step, self.end)

    def steps(self, until: date) -> list[tuple[date, Decimal]]:
        """Those that begin by this day."""
        ramp, found = self, []
        while ramp.amount != ramp.end and (step := ramp.next_step())[0] <= until:
            found.append(step)
            ramp = Ramp(step[1], self.step, self.end, step[0], self.schedule)
        return found
