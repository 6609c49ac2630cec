"""Every debt, and what this month has cost beside the cap."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from ...core.caps import Cap
from ...core.notices import DebtStands
from ...tooldata.wallet import wallet_calls
from .. import histories, owner
from ..context import Context
from ..money import debts, monthly_cap, payment_log
from ..promises import locks


@dataclass(frozen=True)
class Budget:
    currency: str
    paid: Decimal
    owed: Decimal
    cap: Decimal | None  # None with no cap, and under one that does not name this currency


@dataclass(frozen=True)
class Spending:
    has_cap: bool
    budgets: list[Budget]
    debts: list[DebtStands]  # newest first


def of(context: Context) -> Spending:
    owner.require_reader(context)
    every = sorted(
        debts.current(context, date.min), key=lambda each: (each.debt.day, each.debt.id), reverse=True
    )
    unsettled = [each.debt.terms for each in every if debts.is_unsettled(each.debt)]
    stakes = [each.debt.terms for each in every] + [each.latest for each in histories.undropped(context)]
    cap = _highest_cap(context)
    limits = cap.limits if cap else {}
    used = {wallet_calls.currency_of(terms) for terms in stakes if wallet_calls.amount_of(terms)}
    budgets = []
    for currency in sorted({*limits, *used}):
        owed = (
            wallet_calls.amount_of(each) for each in unsettled if wallet_calls.currency_of(each) == currency
        )
        budgets.append(
            Budget(
                currency,
                payment_log.this_month(context, currency),
                sum(owed, Decimal(0)),
                limits.get(currency),
            )
        )
    return Spending(cap is not None, budgets, every)


def _highest_cap(context: Context) -> Cap | None:
    """A lock holds the cap that it was made under, whatever Hermes's config has said since."""
    cap = monthly_cap.in_force(context)
    for promise in histories.undropped(context):
        if cap is not None and locks.is_locked(context, promise):
            held = monthly_cap.in_force(context, promise.lock)
            cap = None if held is None else cap.at_least(held)
    return cap
