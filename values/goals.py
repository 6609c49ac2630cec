"""How much a promise asks for."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from .periods import Span


@dataclass(frozen=True)
class AtLeast:
    amount: Decimal
    unit: str | None

    def asks_more_than(self, other: Goal | None) -> bool:
        return isinstance(other, AtLeast) and self.unit == other.unit and self.amount >= other.amount


@dataclass(frozen=True)
class AtMost:
    amount: Decimal
    unit: str | None

    def asks_more_than(self, other: Goal | None) -> bool:
        return isinstance(other, AtMost) and self.unit == other.unit and self.amount <= other.amount


@dataclass(frozen=True)
class Reach:
    """A value to arrive at, from above or from below. Readings do not add up."""

    amount: Decimal
    unit: str | None
    start: Decimal

    def is_reached(self, value: Decimal) -> bool:
        return value <= self.amount if self.amount < self.start else value >= self.amount

    def on_the_line(self, day: date, span: Span) -> Decimal:
        """Where steady progress over the span would be on this day."""
        passed = min(max((day - span.first).days, 0), span.length - 1)
        return self.start + (self.amount - self.start) * passed / max(span.length - 1, 1)

    def asks_more_than(self, other: Goal | None) -> bool:
        if not isinstance(other, Reach):
            return False
        return (self.unit, self.start) == (other.unit, other.start) and other.is_reached(self.amount)


Goal = AtLeast | AtMost | Reach
