"""What the owner may do about a debt, and what the agent is to carry out."""

from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from ...core import notices, questions
from ...core.notices import Notice
from ...core.periods import DAY
from ...core.records import Debt, State, Wait
from ...display import refusals
from ...ledger import DECLINED
from .. import histories, owner
from ..call import Call
from ..proposals import Plan, Proposal
from . import debts, paid, permission


@dataclass(frozen=True)
class Approve(Proposal):
    """The owner's yes. It also allows one more try of a payment whose outcome is unknown."""

    name = "pay"
    debt: int
    args: dict[str, Any] | None = None  # a call that the owner has checked in the guard's place

    def plan(self, call: Call) -> Plan:
        return Plan(questions.CarryOut(_unsettled(call, self.debt), self.args), is_about_money=True)

    def apply(self, call: Call, quote: str) -> list[Notice]:
        debt = _unsettled(call, self.debt)
        if not debt.terms.enforcer_tool:
            raise refusals.debt_has_no_tool(debt)
        terms = debt.terms if self.args is None else replace(debt.terms, enforcer_args=self.args)
        # A second try rests on this yes alone, and not on the lock.
        hold = debt.hold if debt.state is State.OWED and not paid.was_sent(call, debt) else Wait.TRIED
        # A yes can only be given to an exact call.
        until = call.now + permission.CONSENT_LASTS if terms.stake and terms.stake.is_exact else None
        approved = debts.move(call, debt, state=State.OWED, terms=terms, hold=hold, consent_until=until)
        return [notices.DebtApproved(approved)]


def say_done(call: Call, id: int) -> list[Notice]:
    with call.ledger.transaction():
        owner.bind(call)
        return [notices.DebtStands(debts.move(call, _unsettled(call, id), state=State.SAID_PAID))]


def waive(call: Call, id: int) -> list[Notice]:
    with call.ledger.transaction():
        owner.bind(call)
        debt = _unsettled(call, id)
        promise = histories.find(call, debt.promise_id)
        lock = promise.lock
        if debt.locked and debt.hold is not Wait.LAPSED_WHILE_AWAY and lock and call.today <= lock.until:
            raise refusals.debt_is_locked(id, lock.until + DAY)
        waived = debts.move(call, debt, state=State.WAIVED)
        return [notices.DebtStands(waived), *debts.lower(call, promise)]


def to_enforce(call: Call, *, asking: bool) -> list[Debt]:
    """With nobody there to ask, only what needs no yes. A hold is no question, so nobody is asked in one."""
    owed = [debt for debt in debts.find(call) if debt.state is State.OWED and debt.terms.enforcer_tool]
    standings = (permission.standing(call, debt) for debt in owed)
    return [each.debt for each in standings if each.pays_at is None and (asking or each.wait is None)]


def next_payment(call: Call) -> datetime | None:
    """When the first hold ends."""
    return min(
        filter(None, (permission.standing(call, debt).pays_at for debt in debts.find(call))), default=None
    )


def note_declined(call: Call, debt: Debt) -> None:
    call.ledger.set_value(DECLINED, str(debt.id))


def raise_declined(call: Call) -> list[Notice]:
    """A payment that Hermes's approval did not let through is brought up once, in the next chat."""
    if not call.is_own_chat or (id := call.ledger.value(DECLINED)) is None:
        return []
    call.ledger.set_value(DECLINED, None)
    return [permission.standing(call, debt) for debt in debts.find(call) if str(debt.id) == id]


def _unsettled(call: Call, id: int) -> Debt:
    debt = next((debt for debt in debts.find(call) if debt.id == id), None)
    if debt is None:
        raise refusals.no_such_debt(id)
    if debt.state is State.RUNNING:
        raise refusals.debt_is_running(id)
    return debt
