"""A target or a limit that moves by steps."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from . import periods
from .periods import DAY, WEEK, Span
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

    def steps(
        self, until: date, is_paused: Callable[[date], bool] | None = None
    ) -> list[tuple[date, Decimal]]:
        """Those that begin by this day. A step that was mostly paused comes again."""
        ramp, found = self, []
        while ramp.amount != ramp.end and (step := ramp.next_step())[0] <= until:
            day, amount = step
            before = Span(ramp.since, day - DAY)
            if is_paused and 2 * sum(map(is_paused, before.days())) > before.length:
                amount = ramp.amount
            found.append((day, amount))
            ramp = Ramp(amount, self.step, self.end, day, self.schedule)
        return found
