"""A debt's hold begins when its statement has gone out to the owner, however that happened."""

from __future__ import annotations

from datetime import datetime

from ...core.notices import DebtStands
from ...core.records import Debt, State
from ...display import debt_text
from ...tooldata import wallet_calls
from ..call import Call
from . import debts, permission


def waiting(call: Call) -> list[DebtStands]:
    """Of the debts that nothing but their statement and its hold keeps from being paid."""
    if not (call.settings.pay_after and call.is_own_chat):
        return []
    untold = (permission.standing(call, debt) for debt in _untold(call) if wallet_calls.is_money(debt.terms))
    return [each for each in untold if each.pays_at is not None]


def note_shown(call: Call, text: str) -> None:
    """`text` has gone out to the owner. A message may have been cut short, so only its words tell."""
    if not debt_text.may_hold_statement(text):
        return
    with call.ledger.transaction():
        for debt in _untold(call):
            if debt_text.holds_statement(text, debt):
                debts.move(call, debt, told_at=call.now)


def take_back(call: Call, since: datetime, until: datetime) -> None:
    """What was sent in this time did not arrive."""
    for debt in debts.find(call):
        if debt.state is State.OWED and debt.told_at and since <= debt.told_at <= until:
            debts.move(call, debt, told_at=None)


def _untold(call: Call) -> list[Debt]:
    owed = (debt for debt in debts.find(call) if debt.state is State.OWED)
    return [debt for debt in owed if permission.told_at(call, debt) is None]
