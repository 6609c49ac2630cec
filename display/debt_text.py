"""Debts in words. A stake that is not money is never said to be paid."""

from __future__ import annotations

import re

from ..core.notices import DebtStands
from ..core.records import Debt, State, Wait
from ..core.schedules import Monthly, Weekly
from . import grounds_text, stake_text, wording
from .scene import Scene

_WHY = "\nWhy: "

_WAITS = {
    Wait.NOT_LOCKED: "It waits for your yes, as it is not locked in",
    Wait.BEFORE_LOCK: "It waits for your yes, as it is from before the lock took hold",
    Wait.TRIED: "It waits for your yes, as it was tried before",
    Wait.RESTORED: "It waits for your yes, as it is from before the ledger was restored",
    Wait.LAPSED_WHILE_AWAY: "It waits for your yes, as it lapsed while you were away",
    Wait.DOUBLED_WHILE_AWAY: "It waits for your yes, as a debt from while you were away has raised it",
    Wait.OWNER_AWAY: "It waits for your yes, as I had not heard from you for 7 days",
    Wait.WRONG_CALL: "It waits for your yes, as its saved call seems to pay something else",
    Wait.WRONG_RECEIPT: "It waits for your yes, as the last receipt of this stake was for something else",
    Wait.CAP_LACKS_CURRENCY: "It waits for your yes, as your monthly cap names no {currency}",
    Wait.OVER_CAP: "It waits for your yes, as it would pass your monthly cap{cap}",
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
    if debt.state is State.DONE and debt.is_only_sent:
        return f"sent ({wording.tool(debt.tool or '')} does not say whether it arrived)"
    if debt.state is State.DONE:
        return f"done ✓ ({wording.tool(debt.tool or '')})"
    if debt.state is State.UNKNOWN and debt.misnamed:
        return "not as it should be"
    if debt.state is State.SAID_PAID:
        return "you said paid" if _is_money(debt) else "you said done"
    if debt.state is State.OWED and not debt.terms.enforcer_tool:
        return "still to pay" if _is_money(debt) else "still to do"
    return _STATES[debt.state]


def close_command(debt: Debt) -> str:
    return f"/promises {'paid' if _is_money(debt) else 'settled'} {debt.id}"


def approve_command(debt: Debt) -> str:
    return f"/promises {'pay' if _is_money(debt) else 'approve'} {debt.id}"


def line(notice: DebtStands, scene: Scene) -> str:
    """The debt, its state, and what happens next. A statement adds a line on how it came about."""
    text = f"{headline(notice.debt)}, {state(notice.debt)}. {next_step(notice, scene)}".rstrip()
    return text if notice.history is None else text + _WHY + grounds_text.of(notice, notice.history, scene)


def may_hold_statement(text: str) -> bool:
    return _WHY in text


def holds_statement(text: str, debt: Debt) -> bool:
    return re.search(f"{re.escape(headline(debt))}.*{_WHY}", text) is not None


def brought_up_to_date(text: str, new_line: str) -> str:
    """With this line in place of any earlier one about the same debt."""
    if (start := re.match(r"Debt \d+ \(", new_line)) is None:
        return text
    return re.sub(rf"(?m)^{re.escape(start[0])}.*(?:{_WHY}.*)?", lambda _: new_line, text)


def next_step(notice: DebtStands, scene: Scene) -> str:
    debt = notice.debt
    if debt.is_corrected:
        gone = "has gone" if debt.state in (State.DONE, State.SAID_PAID) else "may have gone"
        deed = f"the money {gone}, and I cannot get it back" if _is_money(debt) else "that cannot be undone"
        return f"The miss is corrected, but {deed}."
    if debt.state is State.UNKNOWN:
        return _what_to_check(debt)
    if debt.state is not State.OWED:
        return ""
    if not debt.terms.enforcer_tool:
        return f"Once it is done: {close_command(debt)}"
    if notice.wait is not None:
        cap = f" of {wording.amount(notice.cap, notice.currency)}" if notice.cap is not None else ""
        reason = _WAITS[notice.wait].format(cap=cap, currency=wording.safe(notice.currency or ""))
        return f"{reason}: {approve_command(debt)}"
    if notice.pays_at is None:
        return "It will be carried out without asking."
    at = notice.pays_at.astimezone(scene.zone)
    unless = ", unless your referee takes the dispute back" if notice.is_disputed else ""
    when = f"{scene.day(at.date())} at {at:%H:%M}"
    return f"It will be carried out {when}{unless}. To go ahead now: {approve_command(debt)}"


def _what_to_check(debt: Debt) -> str:
    if debt.misnamed:
        return (
            f"⚠ The receipt names {wording.safe(debt.misnamed, 120)}, which is not this stake. Check your "
            f"wallet, then {close_command(debt)}. This stake pays nothing more without your yes."
        )
    said = f"The tool said: {wording.safe(debt.result, 200)}. " if debt.result else ""
    again = f", or {approve_command(debt)} to try again" if debt.terms.enforcer_tool else ""
    return f"{said}Check whether it happened, then {close_command(debt)}{again}."


def _is_money(debt: Debt) -> bool:
    return debt.terms.stake is not None and debt.terms.stake.is_money
