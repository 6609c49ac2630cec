"""What can still be saved, but only just."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from ..records import Mark
from ..terms import Promise
from ..values.periods import DAY
from .score import History, Period

NEAR_A_LIMIT = Decimal("0.8")


@dataclass(frozen=True)
class Risk:
    promise: Promise
    period: Period
    done: Decimal
    days_left: int = 0
    next_amount: Decimal | None = None  # of a stake that rises

    @property
    def key(self) -> str:
        """The same for as long as it is the same risk."""
        return f"{self.promise.id} {self.period.span.last}"


def of(history: History, today: date) -> Risk | None:
    promise, period = history.promise, history.period(today)
    terms = period.terms
    if period.outcome is not Mark.OPEN or period.is_optional:
        return None
    if terms.is_once:
        is_near = terms.due is not None and today <= terms.due <= today + DAY
        return Risk(promise, period, period.done) if is_near else None
    if terms.limit is not None:
        used = history.counted(today)
        return Risk(promise, period, used) if used and used >= NEAR_A_LIMIT * terms.limit else None
    if not terms.is_pooled:
        return None
    # A day that has passed unanswered may have been kept, but the warning cannot wait to find out.
    left = sum(day >= today for day in history.open_days(period))
    needed = 1 if terms.adds_up else period.goal - period.done
    return Risk(promise, period, period.done, left) if 0 < left <= needed else None
