"""The guard: which calls to a stake's tool may run, and what their results settle."""

from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from secrets import token_hex
from typing import Any

from ...core import questions, secrets
from ...core.errors import Refused
from ...core.notices import DebtStands, Notice
from ...core.periods import DAY, WEEK, Span
from ...core.records import Debt, State
from ...core.terms import Terms
from ...display import question_text, wording
from ...tooldata import wallet_calls
from .. import grants, histories, owner, proposals
from ..call import Call
from . import debts, own_payments, paid, permission, receipts, second_steps, settling

QUIET_AFTER_PAYMENT = timedelta(hours=24)
LONGEST_SHOWN = 1000  # a call that cannot be shown whole cannot be agreed to

_TWINNED = "+twin"  # added to an attempt's name once a twin of it has been stopped
_APPROVAL = "approval_asked_at"


class NotAStake(Refused):
    """The call was stopped, and looks like one of the owner's own payments."""


class NotTheSavedCall(Refused):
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


def admit(call: Call, attempt: Attempt, *, host_asks: bool) -> Approval | None:
    """Returns if the call may run, with its debt reserved. Raises `Refused` or `Unsure` if not."""
    if not owner.may_read(call):
        call = replace(call, words=None)
    _note_twin(call, attempt)
    with call.ledger.transaction():
        if (previewed := second_steps.debt_of(call, attempt.tool, attempt.args)) is not None:
            debts.move(call, previewed, **_running(call, attempt), is_confirming=True)
            return None
        if attempt.tool not in call.ledger.enforcer_tools():
            return None
        paid.catch_up(call)
        recent = debts.find(call, call.today - 2 * DAY)
        through_it = [debt for debt in recent if debt.terms.enforcer_tool == attempt.tool]
        owed = [debt for debt in through_it if debt.state is State.OWED]
        if fitting := [debt for debt in owed if wallet_calls.mismatch(debt.terms, attempt.args) is None]:
            standings = (permission.standing(call, each) for each in fitting)
            soonest = min(standings, key=lambda each: (each.pays_at is not None, each.wait is not None))
            return _reserve(call, soonest, attempt, host_asks)
        reason = _why_guarded(call, attempt, [debt for debt in through_it if _holds_up(call, debt, attempt)])
        if reason is None or own_payments.use_pass(call, attempt.tool, attempt.args):
            return None
    for debt in owed:
        # Only once the saved call has failed may the owner be shown another in its place.
        is_binding = debt.terms.enforcer_args is not None and debt.result is None
        if is_binding and wallet_calls.resembles(debt.terms, attempt.args):
            raise NotTheSavedCall(debt)
    stakes = [*(debt.terms for debt in through_it), *_stakes_through(call, attempt.tool)]
    moves_money = any(map(wallet_calls.is_money, stakes))
    if call.words is not None:
        _offer(call, attempt, owed, moves_money)
    if not moves_money:
        raise NotAStake(reason)
    advice = f"{reason}. For a payment of their own, the user has to name its amount and exact recipient"
    is_a_stake = any(wallet_calls.resembles(terms, attempt.args) for terms in stakes)
    raise Refused(advice) if is_a_stake else NotAStake(advice)


def settle(call: Call, attempt: Attempt, result: str) -> list[Notice]:
    """The call has run."""
    with call.ledger.transaction():
        told: list[Notice] = []
        for debt in _reserved(call, attempt.name, attempt.name + _TWINNED):
            told.append(permission.standing(call, receipts.note(call, debt, attempt.args, result)))
            _note_answered(call)
        return told


def release(call: Call, attempt: Attempt) -> list[Notice]:
    """The call was denied, or stopped by another plugin."""
    with call.ledger.transaction():
        told: list[Notice] = []
        for debt in _reserved(call, attempt.name):
            if debt.is_confirming:  # its first step has run, and may yet be confirmed elsewhere
                debts.move(call, debt, state=State.UNKNOWN, result=receipts.UNCONFIRMED)
                continue
            debts.move(call, debt, state=State.OWED, attempt=None, attempt_at=None, tool=None)
            paid.note_stopped(call, debt)
            settling.note_declined(call, debt)
            _note_answered(call)
            # The miss may have been corrected while Hermes waited for an approval.
            told += debts.review(call, histories.find(call, debt.promise_id), Span(debt.day, debt.day))
        return told


def awaits_approval(call: Call) -> bool:
    """Whether Hermes is asking about a payment, and would take any bare yes for it."""
    asked_at = call.ledger.value(_APPROVAL)
    return asked_at is not None and abs(call.now - datetime.fromisoformat(asked_at)) < debts.RUNS_AT_MOST


def _note_answered(call: Call) -> None:
    """Hermes may still be asking about another debt."""
    if not any(debt.state is State.RUNNING for debt in debts.find(call)):
        call.ledger.set_value(_APPROVAL, None)


def _reserved(call: Call, *names: str) -> list[Debt]:
    return [debt for debt in debts.find(call) if debt.attempt in names and debt.result is None]


def _reserve(call: Call, stands: DebtStands, attempt: Attempt, host_asks: bool) -> Approval | None:
    debt, approval = stands.debt, None
    if stands.pays_at is not None:
        raise Refused(
            f"debt {debt.id} is in its hold, and will be paid when that is over. The user can go ahead now "
            f"with /promises pay {debt.id}"
        )
    if stands.wait is not None:
        if call.words is None:
            raise Refused(
                f"debt {debt.id} needs the user's yes, which they give with /promises pay {debt.id}"
            )
        if not host_asks:
            proposals.ask(call, settling.Approve(debt.id))
        question = question_text.word(questions.CarryOut(debt), call.scene())
        approval = Approval(question, f"accountability-partner:{debt.id}:{token_hex(8)}")
        call.ledger.set_value(_APPROVAL, call.now.isoformat())
    paid.note_sent(call, debt)
    debts.move(call, debt, **_running(call, attempt), tool=attempt.tool, is_confirming=False)
    return approval


def _running(call: Call, attempt: Attempt) -> dict[str, Any]:
    return {
        "state": State.RUNNING,
        "attempt": attempt.name,
        "attempt_at": call.now,
        "result": None,
        "misnamed": None,
        "open_tokens": (),
    }


def _note_twin(call: Call, attempt: Attempt) -> None:
    """Calls may lack ids. Then the block of a second one must not free the first one's debt."""
    with call.ledger.transaction():
        for debt in debts.find(call):
            if debt.attempt == attempt.name:
                debts.move(call, debt, attempt=attempt.name + _TWINNED)


def _holds_up(call: Call, debt: Debt, attempt: Attempt) -> bool:
    """A debt of no money that only waits leaves the tool free: it may also run the lights."""
    terms = debt.terms
    if wallet_calls.is_money(terms) or terms.enforcer_args is None:
        return True
    is_under_way = abs(call.now - debt.at) < debts.RUNS_AT_MOST or permission.may_pay(call, debt)
    return (debt.state is State.OWED and is_under_way) or wallet_calls.resembles(terms, attempt.args)


def _why_guarded(call: Call, attempt: Attempt, through_it: list[Debt]) -> str | None:
    for debt in through_it:
        if debt.state is State.OWED:
            return f"this call is not open debt {debt.id} ({wallet_calls.mismatch(debt.terms, attempt.args)})"
    for debt in through_it:
        if debts.is_unsettled(debt):
            return f"debt {debt.id} was already tried through this tool, and is never tried again unasked"
    for debt in through_it:
        is_fresh = debt.attempt_at and abs(call.now - debt.attempt_at) < QUIET_AFTER_PAYMENT
        if is_fresh and wallet_calls.may_reach(debt.terms, attempt.args):
            return f"debt {debt.id} was carried out within the last 24 hours"
    is_a_stake = any(
        wallet_calls.resembles(each, attempt.args) for each in _stakes_through(call, attempt.tool)
    )
    if is_a_stake and not own_payments.use_order(call, attempt.args):
        return "this call is a promise's stake, and nothing is owed"
    return None


def _stakes_through(call: Call, tool: str) -> list[Terms]:
    lately = [each for each in call.ledger.promises() if (each.dropped_on or call.today) > call.today - WEEK]
    all_terms = (version.terms for promise in lately for version in promise.versions)
    return [terms for terms in all_terms if terms.enforcer_tool == tool]


def _offer(call: Call, attempt: Attempt, owed: list[Debt], moves_money: bool) -> None:
    """Raises `Unsure` if the owner can check what the guard cannot."""
    is_for_a_debt = any(abs(call.now - debt.at) < debts.RUNS_AT_MOST for debt in owed)
    if len(wording.exact_call(attempt.tool, attempt.args)) > LONGEST_SHOWN or secrets.are_in(attempt.args):
        return
    is_named = own_payments.is_named(call, attempt.args)
    for debt in owed if isinstance(attempt.args, dict) else ():
        is_exact = debt.terms.stake is not None and debt.terms.stake.is_exact
        if wallet_calls.resembles(debt.terms, attempt.args) or not (is_named or is_exact):
            proposals.ask(call, settling.Approve(debt.id, attempt.args))
    if is_named or not (moves_money or is_for_a_debt):
        proposals.ask(call, own_payments.LetThrough(attempt.tool, attempt.args))
