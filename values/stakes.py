"""What a miss costs."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal
from typing import Any

from . import currencies

TERMS = ("consequence", "enforcer_tool", "enforcer_args", "max_amount", "currency", "pay_to", "rise_to")
FALLS_BACK_AFTER = timedelta(days=30)  # with no debt


@dataclass(frozen=True)
class Stake:
    consequence: str  # in the owner's words
    tool: str | None
    saved_call: dict[str, Any] | None
    amount: Decimal | None
    currency: str | None
    pay_to: str | None
    rise_to: Decimal | None = None

    @property
    def is_exact(self) -> bool:
        """Whether it says enough to tell its own call from any other."""
        return self.saved_call is not None or None not in (self.amount, self.pay_to)

    @property
    def is_money(self) -> bool:
        return self.amount is not None or currencies.named_in(self.consequence) is not None

    def after(self, amount: Decimal) -> Decimal:
        """What a debt of this amount makes the next one cost."""
        return min(2 * amount, self.rise_to or amount)

    def steps(self) -> list[Decimal]:
        """Each amount that one of its debts can have."""
        steps = [self.amount] if self.amount else []
        while steps and self.after(steps[-1]) > steps[-1]:
            steps.append(self.after(steps[-1]))
        return steps
