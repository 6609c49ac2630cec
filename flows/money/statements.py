"""A debt's hold begins when its statement has gone out to the owner, however that happened."""

from __future__ import annotations

from datetime import datetime

from ...core.messages import Message
from ...core.notices import DebtStands
from ...records import Debt, State
from ...tooldata.wallet import wallet_calls
from ..context import Context
from . import debts, permission


def waiting(context: Context) -> list[DebtStands]:
    """Of the debts that nothing but their statement and its hold keeps from being paid."""
    if not (context.settings.pay_after and context.is_own_chat):
        return []
    untold = (
        permission.standing(context, debt) for debt in _untold(context) if wallet_calls.is_money(debt.terms)
    )
    return [each for each in untold if each.pays_at is not None]


def note_shown(context: Context, message: Message) -> None:
    if not (stated := {line.debt for line in message.debts if line.is_statement}):
        return
    with context.ledger.transaction():
        for debt in _untold(context):
            if debt.id in stated:
                debts.move(context, debt, told_at=context.now)


def take_back(context: Context, since: datetime, until: datetime) -> None:
    """What was sent in this time did not arrive."""
    for debt in debts.find(context):
        if debt.state is State.OWED and debt.told_at and since <= debt.told_at <= until:
            debts.move(context, debt, told_at=None)


def _untold(context: Context) -> list[Debt]:
    owed = (debt for debt in debts.find(context) if debt.state is State.OWED)
    return [debt for debt in owed if permission.told_at(context, debt) is None]
