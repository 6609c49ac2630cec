"""Debts, and the month against the cap."""

from __future__ import annotations

from ..core.notices import DebtStands
from ..display import debt_text, wording
from ..display.wording import RenderContext
from ..flows.money import debts
from ..flows.views.spending import Budget, Spending
from .days import Json


def of(spending: Spending, render: RenderContext) -> Json:
    return {
        "month": f"{render.today:%B}",
        "has_cap": spending.has_cap,
        "budgets": [_budget(each) for each in spending.budgets],
        "debts": [debt(each, render) for each in spending.debts],
    }


def debt(standing: DebtStands, render: RenderContext) -> Json:
    debt = standing.debt
    year = "" if debt.day.year == render.today.year else f", {debt.day.year}"
    return {
        "id": debt.id,
        "promise_id": debt.promise_id,
        "name": wording.one_line(debt.terms.what),
        "period": debt_text.period(debt) + year,
        "stake": wording.one_line(debt.terms.consequence or ""),
        "state": debt_text.state(debt),
        "is_open": debts.is_unsettled(debt),
        "next_step": debt_text.next_step(standing, render),
    }


def _budget(budget: Budget) -> Json:
    currency, cap = budget.currency, budget.cap
    return {
        "currency": currency,
        "paid": wording.amount(budget.paid, currency),
        "owed": wording.amount(budget.owed, currency) if budget.owed else None,
        "cap": None if cap is None else wording.amount(cap, currency),
        "percent": min(100, round(100 * budget.paid / cap)) if cap else None,
        "owed_percent": min(100, round(100 * budget.owed / cap)) if cap else None,
    }
