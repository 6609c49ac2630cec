"""Debts in words. A stake that is not money is never said to be paid."""

from __future__ import annotations

from decimal import Decimal

from ..core.notices import DebtStands, Wait
from ..core.records import Debt, State
from ..core.schedules import Monthly, Weekly
from . import stake_text, wording

_WAITS = {
    Wait.NOT_LOCKED: "It waits for your yes, as it is not locked in",
    Wait.BEFORE_LOCK: "It waits for your yes, as it is from before the lock took hold",
    Wait.TRIED: "It waits for your yes, as it was tried before",
    Wait.RESTORED: "It waits for your yes, as it is from before the ledger was restored",
    Wait.LAPSED_WHILE_AWAY: "It waits for your yes, as it lapsed while you were away",
    Wait.DOUBLED_WHILE_AWAY: "It waits for your yes, as a debt from while you were away has raised it",
    Wait.OWNER_AWAY: "It waits for your yes, as I have not heard from you for 7 days",
    Wait.DISPUTED: "It waits 24 hours, in case your referee takes the dispute back. To go ahead now",
    Wait.CAP_LACKS_CURRENCY: "It waits for your yes, as your monthly cap names no {currency}",
    Wait.OVER_CAP: "It waits for your yes, as it would pass your monthly cap of {cap}",
}
_STATES = {
    State.OWED: "not enforced yet",
    State.RUNNING: "not enforced yet (running)",
    State.UNKNOWN: "not enforced yet (outcome unknown)",
    State.WAIVED: "waived",
    State.VOID: "cancelled by a correction",
}


def title(debt: Debt) -> str:
    return f"{debt.id} ({wording.safe(debt.terms.what, 80)}, {period(debt)})"


def period(debt: Debt) -> str:
    when = debt.terms.when
    first, last = when.span_of(debt.day)
    match when:
        case Weekly(every=1):
            return f"week of {wording.date_of(first)}"
        case Weekly():
            return f"{wording.date_of(first)} to {wording.date_of(last)}"
        case Monthly():
            return f"{first:%B}"
    return wording.date_of(debt.day)


def headline(debt: Debt) -> str:
    return f"Debt {title(debt)}: {wording.safe(debt.terms.consequence or '')}"


def deed(debt: Debt) -> str:
    return stake_text.describe(debt.terms.stake) if debt.terms.stake else ""


def state(debt: Debt) -> str:
    if debt.state is State.DONE:
        return f"done ✓ ({wording.tool(debt.tool or '')})"
    if debt.state is State.SAID_PAID:
        return "you said paid" if _is_money(debt) else "you said done"
    return _STATES[debt.state]


def close_command(debt: Debt) -> str:
    return f"/promises {'paid' if _is_money(debt) else 'settled'} {debt.id}"


def approve_command(debt: Debt) -> str:
    return f"/promises {'pay' if _is_money(debt) else 'approve'} {debt.id}"


def line(notice: DebtStands) -> str:
    """The debt, its state, and what happens next."""
    return f"{headline(notice.debt)}, {state(notice.debt)}. {next_step(notice)}".rstrip()


def next_step(notice: DebtStands) -> str:
    debt = notice.debt
    if debt.state is State.UNKNOWN:
        said = f"The tool said: {wording.safe(debt.result, 200)}. " if debt.result else ""
        again = f", or {approve_command(debt)} to try again" if debt.terms.enforcer_tool else ""
        return f"{said}Check whether it happened, then {close_command(debt)}{again}."
    if debt.state is not State.OWED:
        return ""
    if not debt.terms.enforcer_tool:
        return f"Once it is done: {close_command(debt)}"
    if notice.wait is None:
        return "It will be carried out without asking."
    cap = wording.amount(notice.cap or Decimal(0), notice.currency)
    reason = _WAITS[notice.wait].format(cap=cap, currency=wording.safe(notice.currency or ""))
    return f"{reason}: {approve_command(debt)}"


def _is_money(debt: Debt) -> bool:
    return debt.terms.stake is not None and debt.terms.stake.is_money
