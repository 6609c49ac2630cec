"""Debts, and the month against the cap."""

from __future__ import annotations

from ..core.notices import DebtStands
from ..display import debt_text, tab_page_text, wording
from ..display.wording import RenderContext
from ..flows.money import debts
from ..flows.views.spending import Budget, Spending
from .days import Json


def of(spending: Spending, render: RenderContext) -> Json:
    return {
        "month": wording.month(render.today),
        "title": tab_page_text.paid_in(render.today),
        "has_cap": spending.has_cap,
        "budgets": [_budget(each, spending.has_cap) for each in spending.budgets],
        "debts": [debt(each, render) for each in spending.debts],
    }


def debt(standing: DebtStands, render: RenderContext) -> Json:
    debt = standing.debt
    return {
        "id": debt.id,
        "promise_id": debt.promise_id,
        "name": wording.one_line(debt.terms.what),
        "period": tab_page_text.debt_period(debt, render.today),
        "stake": wording.one_line(debt.terms.consequence or ""),
        "state": debt_text.state(debt),
        "is_open": debts.is_unsettled(debt),
        "next_step": debt_text.next_step(standing, render),
    }


def _budget(budget: Budget, has_cap: bool) -> Json:
    currency, cap = budget.currency, budget.cap
    paid = wording.amount(budget.paid, currency)
    owed = wording.amount(budget.owed, currency) if budget.owed else None
    most = None if cap is None else wording.amount(cap, currency)
    return {
        "currency": currency,
        "paid": paid,
        "owed": owed,
        "cap": most,
        "text": tab_page_text.spent(paid, owed, most),
        "rule": tab_page_text.cap_rule(currency, has_cap=has_cap, names_currency=cap is not None),
        "percent": min(100, round(100 * budget.paid / cap)) if cap else None,
        "owed_percent": min(100, round(100 * budget.owed / cap)) if cap else None,
    }
