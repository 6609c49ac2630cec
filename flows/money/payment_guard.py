"""The guard: which calls to a stake's tool may run, and what their results settle."""

from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import timedelta
from secrets import token_hex
from typing import Any

from ... import state
from ...core import questions, secrets
from ...core.notices import DebtStands, Notice
from ...display import question_text, receipt_text, wording
from ...errors import Misused
from ...records import Debt, State
from ...terms import Terms
from ...tooldata.wallet import wallet_calls
from ...values.periods import DAY, WEEK, Span
from .. import grants, histories, owner, proposals
from ..context import Context
from ..proposals import Outcome
from . import debts, own_payments, payment_log, permission, receipts, second_steps, settling

QUIET_AFTER_PAYMENT = timedelta(hours=24)
LONGEST_SHOWN = 1000  # a call that cannot be shown whole cannot be agreed to

_TWINNED = "+twin"  # added to an attempt's name once a twin of it has been stopped


class NotAStake(Misused):
    """The call was stopped, and looks like one of the owner's own payments."""


class NotTheSavedCall(Misused):
    """The call was meant for a debt, whose own call may still be made."""

    def __init__(self, debt: Debt) -> None:
        super().__init__(f"this is not the saved call of debt {debt.id}")
        self.saved = debt.terms.enforcer_args


@dataclass(frozen=True)
class Attempt:
    tool: str
    args: Any
    task_id: str
    call_id: str

    @property
    def name(self) -> str:
        parts = (self.task_id, self.call_id, self.tool, wallet_calls.fingerprint(self.args))
        return grants.digest("\n".join(parts))[:32]


@dataclass(frozen=True)
class Approval:
    """Hermes is to ask. The key is new each time, so "always" never covers another payment."""

    message: str
    key: str


def admit(context: Context, attempt: Attempt, *, host_asks: bool) -> Approval | Outcome | None:
    """None lets the call run, with its debt reserved. An `Outcome` stops it, and asks the owner."""
    if not owner.may_read(context):
        context = replace(context, words=None)
    _note_twin(context, attempt)
    with context.ledger.transaction():
        if (previewed := second_steps.debt_of(context, attempt.tool, attempt.args)) is not None:
            debts.move(context, previewed, **_running(context, attempt), is_confirming=True)
            return None
        if attempt.tool not in context.ledger.enforcer_tools():
            return None
        payment_log.catch_up(context)
        recent = debts.find(context, context.today - 2 * DAY)
        through_it = [debt for debt in recent if debt.terms.enforcer_tool == attempt.tool]
        owed = [debt for debt in through_it if debt.state is State.OWED]
        if fitting := [debt for debt in owed if wallet_calls.mismatch(debt.terms, attempt.args) is None]:
            standings = (permission.standing(context, each) for each in fitting)
            soonest = min(standings, key=lambda each: (each.pays_at is not None, each.wait is not None))
            return _reserve(context, soonest, attempt, host_asks)
        reason = _why_guarded(
            context, attempt, [debt for debt in through_it if _holds_up(context, debt, attempt)]
        )
        if reason is None or own_payments.use_pass(context, attempt.tool, attempt.args):
            return None
    for debt in owed:
        # Only once the saved call has failed may the owner be shown another in its place.
        is_binding = debt.terms.enforcer_args is not None and debt.result is None
        if is_binding and wallet_calls.resembles(debt.terms, attempt.args):
            raise NotTheSavedCall(debt)
    stakes = [*(debt.terms for debt in through_it), *_stakes_through(context, attempt.tool)]
    moves_money = any(map(wallet_calls.is_money, stakes))
    if context.words is not None and (offer := _offer(context, attempt, owed, moves_money)):
        return proposals.ask(context, offer)
    if not moves_money:
        raise NotAStake(reason)
    advice = f"{reason}. For a payment of their own, the user has to name its amount and exact recipient"
    is_a_stake = any(wallet_calls.resembles(terms, attempt.args) for terms in stakes)
    raise Misused(advice) if is_a_stake else NotAStake(advice)


def settle(context: Context, attempt: Attempt, result: str) -> list[Notice]:
    """The call has run."""
    with context.ledger.transaction():
        told: list[Notice] = []
        for debt in _reserved(context, attempt.name, attempt.name + _TWINNED):
            told.append(permission.standing(context, receipts.note(context, debt, attempt.args, result)))
            _note_answered(context)
        return told


def release(context: Context, attempt: Attempt) -> list[Notice]:
    """The call was denied, or stopped by another plugin."""
    with context.ledger.transaction():
        told: list[Notice] = []
        for debt in _reserved(context, attempt.name):
            if debt.is_confirming:  # the payment's preview stands, and the wallet's app can confirm it
                debts.move(context, debt, state=State.UNKNOWN, result=receipt_text.unconfirmed())
                continue
            debts.move(context, debt, state=State.OWED, attempt=None, attempt_at=None, tool=None)
            payment_log.note_stopped(context, debt)
            settling.note_declined(context, debt)
            _note_answered(context)
            # The miss may have been corrected while Hermes waited for an approval.
            told += debts.review(context, histories.find(context, debt.promise_id), Span(debt.day, debt.day))
        return told


def awaits_approval(context: Context) -> bool:
    """Whether Hermes is asking about a payment, and would take any bare yes for it."""
    asked_at = state.APPROVAL_ASKED_AT.get(context.ledger)
    return asked_at is not None and abs(context.now - asked_at) < debts.RUNS_AT_MOST


def _note_answered(context: Context) -> None:
    """Hermes may still be asking about another debt."""
    if not any(debt.state is State.RUNNING for debt in debts.find(context)):
        state.APPROVAL_ASKED_AT.clear(context.ledger)


def _reserved(context: Context, *names: str) -> list[Debt]:
    return [debt for debt in debts.find(context) if debt.attempt in names and debt.result is None]


def _reserve(
    context: Context, stands: DebtStands, attempt: Attempt, host_asks: bool
) -> Approval | Outcome | None:
    debt, approval = stands.debt, None
    if stands.pays_at is not None:
        raise Misused(
            f"debt {debt.id} is in its hold, and will be paid when that is over. The user can go ahead now "
            f"with /promises pay {debt.id}"
        )
    if stands.wait is not None:
        if context.words is None:
            raise Misused(
                f"debt {debt.id} needs the user's yes, which they give with /promises pay {debt.id}"
            )
        if not host_asks:
            return proposals.ask(context, settling.Approve(debt.id))
        question = question_text.word(questions.CarryOut(debt), context.render())
        approval = Approval(question, f"accountability-partner:{debt.id}:{token_hex(8)}")
        state.APPROVAL_ASKED_AT.set(context.ledger, context.now)
    payment_log.note_sent(context, debt)
    debts.move(context, debt, **_running(context, attempt), tool=attempt.tool, is_confirming=False)
    return approval


def _running(context: Context, attempt: Attempt) -> dict[str, Any]:
    return {
        "state": State.RUNNING,
        "attempt": attempt.name,
        "attempt_at": context.now,
        "result": None,
        "misnamed": None,
        "open_tokens": (),
    }


def _note_twin(context: Context, attempt: Attempt) -> None:
    """Calls may lack ids. Then the block of a second one must not free the first one's debt."""
    with context.ledger.transaction():
        for debt in debts.find(context):
            if debt.attempt == attempt.name:
                debts.move(context, debt, attempt=attempt.name + _TWINNED)


def _holds_up(context: Context, debt: Debt, attempt: Attempt) -> bool:
    """A debt of no money that only waits leaves the tool free: it may also run the lights."""
    terms = debt.terms
    if wallet_calls.is_money(terms) or terms.enforcer_args is None:
        return True
    is_under_way = abs(context.now - debt.at) < debts.RUNS_AT_MOST or permission.may_pay(context, debt)
    return (debt.state is State.OWED and is_under_way) or wallet_calls.resembles(terms, attempt.args)


def _why_guarded(context: Context, attempt: Attempt, through_it: list[Debt]) -> str | None:
    for debt in through_it:
        if debt.state is State.OWED:
            return f"this call is not open debt {debt.id} ({wallet_calls.mismatch(debt.terms, attempt.args)})"
    for debt in through_it:
        if debts.is_unsettled(debt):
            return f"debt {debt.id} was already tried through this tool, and is never tried again unasked"
    for debt in through_it:
        is_fresh = debt.attempt_at and abs(context.now - debt.attempt_at) < QUIET_AFTER_PAYMENT
        if is_fresh and wallet_calls.may_reach(debt.terms, attempt.args):
            return f"debt {debt.id} was carried out within the last 24 hours"
    is_a_stake = any(
        wallet_calls.resembles(each, attempt.args) for each in _stakes_through(context, attempt.tool)
    )
    if is_a_stake and not own_payments.use_order(context, attempt.args):
        return "this call is a promise's stake, and nothing is owed"
    return None


def _stakes_through(context: Context, tool: str) -> list[Terms]:
    lately = [
        each
        for each in context.ledger.promises()
        if (each.dropped_on or context.today) > context.today - WEEK
    ]
    all_terms = (version.terms for promise in lately for version in promise.versions)
    return [terms for terms in all_terms if terms.enforcer_tool == tool]


def _offer(
    context: Context, attempt: Attempt, owed: list[Debt], moves_money: bool
) -> proposals.Proposal | None:
    """What to ask, if the owner can check what the guard cannot."""
    is_for_a_debt = any(abs(context.now - debt.at) < debts.RUNS_AT_MOST for debt in owed)
    if len(wording.exact_call(attempt.tool, attempt.args)) > LONGEST_SHOWN or secrets.are_in(attempt.args):
        return None
    is_named = own_payments.is_named(context, attempt.args)
    for debt in owed if isinstance(attempt.args, dict) else ():
        is_exact = debt.terms.stake is not None and debt.terms.stake.is_exact
        if wallet_calls.resembles(debt.terms, attempt.args) or not (is_named or is_exact):
            return settling.Approve(debt.id, attempt.args)
    if is_named or not (moves_money or is_for_a_debt):
        return own_payments.LetThrough(attempt.tool, attempt.args)
    return None
