"""What the owner may do about a debt, and what the agent is to carry out."""

from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from ... import state
from ...core import notices, questions
from ...core.notices import Notice
from ...display import refusals
from ...records import Debt, State, Wait
from ...values.periods import DAY
from .. import histories, owner
from ..context import Context
from ..proposals import Plan, Proposal
from . import debts, payment_log, permission

_MAY_BE_WAIVED = (Wait.LAPSED_WHILE_AWAY, Wait.SHORT_DAY)  # under a lock too


@dataclass(frozen=True)
class Approve(Proposal):
    """The owner's yes. It also allows one more try of a payment whose outcome is unknown."""

    name = "pay"
    debt: int
    args: dict[str, Any] | None = None  # a call that the owner has checked in the guard's place

    def plan(self, context: Context) -> Plan:
        return Plan(questions.CarryOut(unsettled(context, self.debt), self.args), is_about_money=True)

    def apply(self, context: Context, quote: str) -> list[Notice]:
        debt = unsettled(context, self.debt)
        if not debt.terms.enforcer_tool:
            raise refusals.debt_has_no_tool(debt)
        terms = debt.terms if self.args is None else replace(debt.terms, enforcer_args=self.args)
        # A second try rests on this yes alone, and not on the lock.
        hold = (
            debt.hold if debt.state is State.OWED and not payment_log.was_sent(context, debt) else Wait.TRIED
        )
        # A yes can only be given to an exact call.
        until = context.now + permission.CONSENT_LASTS if terms.stake and terms.stake.is_exact else None
        approved = debts.move(context, debt, state=State.OWED, terms=terms, hold=hold, consent_until=until)
        return [notices.DebtApproved(approved)]


def say_done(context: Context, id: int) -> list[Notice]:
    with context.ledger.transaction():
        owner.bind(context)
        return [notices.DebtStands(debts.move(context, unsettled(context, id), state=State.SAID_PAID))]


def waive(context: Context, id: int) -> list[Notice]:
    with context.ledger.transaction():
        owner.bind(context)
        debt = unsettled(context, id)
        promise = histories.find(context, debt.promise_id)
        lock = promise.lock
        if debt.locked and debt.hold not in _MAY_BE_WAIVED and lock and context.today <= lock.until:
            raise refusals.debt_is_locked(id, lock.until + DAY)
        waived = debts.move(context, debt, state=State.WAIVED)
        return [notices.DebtStands(waived), *debts.lower(context, promise)]


def to_enforce(context: Context, *, asking: bool) -> list[Debt]:
    """With nobody there to ask, only what needs no yes. A hold is no question, so nobody is asked in one."""
    owed = [debt for debt in debts.find(context) if debt.state is State.OWED and debt.terms.enforcer_tool]
    standings = (permission.standing(context, debt) for debt in owed)
    return [each.debt for each in standings if each.pays_at is None and (asking or each.wait is None)]


def next_payment(context: Context) -> datetime | None:
    """When the first hold ends."""
    return min(
        filter(None, (permission.standing(context, debt).pays_at for debt in debts.find(context))),
        default=None,
    )


def note_declined(context: Context, debt: Debt) -> None:
    state.DECLINED_DEBT.set(context.ledger, debt.id)


def raise_declined(context: Context) -> list[Notice]:
    """A payment that Hermes's approval did not let through is brought up once, in the next chat."""
    if not context.is_own_chat or not (id := state.DECLINED_DEBT.get(context.ledger)):
        return []
    state.DECLINED_DEBT.clear(context.ledger)
    return [permission.standing(context, debt) for debt in debts.find(context) if debt.id == id]


def unsettled(context: Context, id: int) -> Debt:
    debt = next((debt for debt in debts.find(context) if debt.id == id), None)
    if debt is None:
        raise refusals.no_such_debt(id)
    if debt.state is State.RUNNING:
        raise refusals.debt_is_running(id)
    return debt
