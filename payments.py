"""Calls to an enforcing tool: which may run, and what their results settle."""

from __future__ import annotations

import hashlib
import re
import secrets
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Any

from . import amounts, clauses, guard, histories, outcomes, owner, quotes, results, stakes, toolnames, wording
from .call import Call, Seen
from .errors import Refused, Unsure
from .periods import DAY, WEEK, Span
from .records import Action, Debt, State

QUIET_AFTER_PAYMENT = timedelta(hours=24)
PASS_LASTS = timedelta(hours=1)

# Added to an attempt's name once a twin of it has been stopped.
_TWINNED = "+twin"
_TRANSFER_ID = re.compile(
    r"(?i)\b(?:(?:transfer|transaction|payment|payout|tx|payout_batch)_?(?:id|hash)?|id|reference)"
    r":? ([\w-]*\d[\w-]{4,})"
)


@dataclass(frozen=True)
class Attempt:
    tool: str
    args: Any
    task_id: str
    call_id: str

    @property
    def name(self) -> str:
        return _digest(self.task_id, self.call_id, self.tool, guard.fingerprint(self.args))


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
        debts = [
            each
            for each in stakes.debts(call, call.today - 2 * DAY)
            if each.terms.enforcer_tool == attempt.tool
        ]
        owed = [debt for debt in debts if debt.state is State.OWED]
        fitting = [debt for debt in owed if guard.mismatch(debt.terms, attempt.args) is None]
        if fitting:
            debt = next((each for each in fitting if not stakes.needs_yes(call, each)), fitting[0])
            return _reserve(call, debt, attempt, host_asks)
        reason = _why_guarded(call, attempt, debts)
        if reason is None or _take_pass(call, attempt):
            return None
    if call.words is not None:
        _offer(call, attempt, owed)
    raise Refused(
        f"{reason}. For a payment of their own, the user has to name its amount and exact recipient"
    )


def settle(call: Call, attempt: Attempt, result: str, *, ran: bool) -> None:
    with call.ledger.transaction():
        for debt in stakes.debts(call):
            if ran and debt.attempt in (attempt.name, attempt.name + _TWINNED) and debt.result is None:
                is_done = outcomes.is_success(result, money=_is_money(debt))
                state = State.DONE if is_done else State.UNKNOWN
                settled = stakes.move(call, debt, state=state, result=_excerpt(result), consent_until=None)
                call.say(stakes.line(call, settled))
            elif not ran and debt.attempt == attempt.name and debt.result is None:
                stakes.move(call, debt, state=State.OWED, attempt=None, attempt_at=None, tool=None)
                # The miss may have been corrected while Hermes waited for an approval.
                stakes.review(call, histories.find(call, debt.promise_id), Span(debt.day, debt.day))


def let_through(call: Call, tool: str, args: object) -> None:
    until = (call.now + PASS_LASTS).isoformat()
    call.ledger.set_value("pass", f"{_digest(tool, guard.fingerprint(args))} {until}")
    call.say(f"That call may run once in the next hour: {wording.exact_call(tool, args)}.")


def enforced(call: Call, id: int, tool: str, evidence: str) -> Debt:
    """The debt that this result settles, or has already settled."""
    owner.require_reader(call)
    with call.ledger.transaction():
        promise = histories.find(call, id)
        debts = stakes.debts(call, call.today - WEEK)
        seen = [
            each
            for each in call.seen
            if each.tool == tool and quotes.contains(results.text_of(each.result), evidence)
        ]
        if not seen or toolnames.is_model_written(tool):
            raise Refused(
                f"No result of {tool} that can be trusted holds this evidence. Quote what the tool returned."
            )
        result = seen[-1]
        used = [debt for debt in debts if debt.state is State.DONE and debt.result == _excerpt(result.result)]
        if mine := [debt for debt in used if debt.promise_id == promise.id]:
            return mine[-1]
        for debt in debts:
            if not used and debt.promise_id == id and _is_shown_done(debt, result, evidence):
                done = stakes.move(call, debt, state=State.DONE, tool=tool, result=_excerpt(result.result))
                call.say(stakes.line(call, done))
                return done
    raise Refused(
        "That result does not clearly show that an open debt of this promise was carried out. Do not "
        "retry; tell the user."
    )


def _is_shown_done(debt: Debt, seen: Seen, evidence: str) -> bool:
    if (
        not stakes.is_unsettled(debt)
        or seen.at < debt.at
        or not outcomes.is_success(seen.result, money=_is_money(debt))
    ):
        return False
    terms = debt.terms
    if terms.enforcer_tool:  # a later look at a pending transfer, tied to it by the transfer's id
        return any(quotes.contains(evidence, id) for id in _TRANSFER_ID.findall(debt.result or ""))
    if stakes.is_exact(terms):
        return guard.mismatch(terms, seen.args) is None
    named = [leaf for _, leaf in results.leaves(seen.args) if isinstance(leaf, str)]
    return not _is_money(debt) and any(quotes.contains(terms.consequence or "", each) for each in named)


def _is_money(debt: Debt) -> bool:
    terms = debt.terms
    return bool(
        guard.amount_of(terms)
        or guard.currency_in(terms.consequence or "")
        or toolnames.may_pay(terms.enforcer_tool or "")
    )


def _reserve(call: Call, debt: Debt, attempt: Attempt, host_asks: bool) -> Approval | None:
    approval = None
    if stakes.needs_yes(call, debt):
        question = (
            f"Carry out debt {debt.id} ({wording.safe(debt.terms.what)}, {wording.debt_period(debt)}): "
            f"{wording.payment(debt.terms)}?"
        )
        if call.words is None:
            raise Refused(
                f"debt {debt.id} needs the user's yes, which they give with /promises pay {debt.id}"
            )
        if not host_asks:
            raise Unsure(Action("pay", {"debt": debt.id}, "", question))
        approval = Approval(question, f"accountability-partner:{debt.id}:{secrets.token_hex(8)}")
    stakes.move(
        call,
        debt,
        state=State.RUNNING,
        attempt=attempt.name,
        attempt_at=call.now,
        tool=attempt.tool,
        result=None,
    )
    return approval


def _note_twin(call: Call, attempt: Attempt) -> None:
    """Calls may lack ids. Then the block of a second one must not free the first one's debt."""
    with call.ledger.transaction():
        for debt in stakes.debts(call):
            if debt.attempt == attempt.name:
                stakes.move(call, debt, attempt=attempt.name + _TWINNED)


def _why_guarded(call: Call, attempt: Attempt, debts: list[Debt]) -> str | None:
    for debt in sorted(filter(stakes.is_unsettled, debts), key=lambda each: each.state is not State.OWED):
        if debt.state is not State.OWED:
            return f"debt {debt.id} was already tried through this tool, and is never tried again unasked"
        return f"this call is not open debt {debt.id} ({guard.mismatch(debt.terms, attempt.args)})"
    for debt in debts:
        is_fresh = debt.attempt_at and call.now - debt.attempt_at < QUIET_AFTER_PAYMENT
        if is_fresh and guard.may_reach(debt.terms, attempt.args):
            return f"debt {debt.id} was carried out within the last 24 hours"
    lately = [each for each in call.ledger.promises() if (each.dropped_on or call.today) > call.today - WEEK]
    all_terms = (version.terms for promise in lately for version in promise.versions)
    is_stake = any(
        terms.enforcer_tool == attempt.tool and guard.resembles(terms, attempt.args) for terms in all_terms
    )
    return (
        "this call is a promise's stake, and nothing is owed"
        if is_stake and not _take_order(call, attempt)
        else None
    )


def _offer(call: Call, attempt: Attempt, owed: list[Debt]) -> None:
    shown = wording.exact_call(attempt.tool, attempt.args)
    if len(shown) > 1000:  # a call that cannot be shown whole cannot be agreed to
        return
    is_named = _is_named(call, attempt)
    for debt in owed if isinstance(attempt.args, dict) else ():
        # What the guard cannot check, the owner can.
        if guard.resembles(debt.terms, attempt.args) or not (is_named or stakes.is_exact(debt.terms)):
            question = f"{wording.debt(debt)}. I cannot check this call myself. Carry it out with {shown}?"
            raise Unsure(Action("pay", {"debt": debt.id, "args": attempt.args}, "", question))
    if is_named:
        question = f"This is not a stake that is due. Let it run once: {shown}?"
        raise Unsure(Action("pass", {"tool": attempt.tool, "args": attempt.args}, "", question))


def _is_named(call: Call, attempt: Attempt) -> bool:
    """Whether the owner's message names the call's amount and its recipient."""
    words = (call.words or "")[: clauses.LONGEST]
    said = {
        each.value
        for each in clauses.quantities(clauses.plain_words(words, call.vocabulary), call.vocabulary)
    }
    try:
        payment = guard.read(attempt.args)
    except guard.Unclear:
        values = [str(leaf) for _, leaf in results.leaves(attempt.args)]
        numbers = [number for value in values if (number := amounts.parse(value)) is not None]
        names = [value for value in values if amounts.parse(value) is None and not guard.currency_in(value)]
        has_amount = not numbers or any(number in said or number / Decimal(100) in said for number in numbers)
        return has_amount and any(quotes.contains(words, name[:500]) for name in names)
    return payment.amount in said and quotes.contains(words, payment.recipient)


def _take_order(call: Call, attempt: Attempt) -> bool:
    """A message that says "send $20 to Oxfam", and nothing else, lets one such call run."""
    parts = clauses.split((call.words or "")[: clauses.LONGEST], vocabulary := call.vocabulary)
    if len(parts) != 1 or parts[0].asked or not _is_named(call, attempt):
        return False
    verb = next((word for word in parts[0].words if word not in vocabulary["polite"] | {"please"}), "")
    doubts = (vocabulary[name] for name in ("condition", "negation", "hedge", "future", "other_day"))
    order = _digest(call.session, call.words or "", str(call.today))
    if verb not in vocabulary["pay"] or parts[0].has(*doubts) or call.ledger.value("order") == order:
        return False
    call.ledger.set_value("order", order)
    return True


def _take_pass(call: Call, attempt: Attempt) -> bool:
    digest, _, until = (call.ledger.value("pass") or "").partition(" ")
    if digest != _digest(attempt.tool, guard.fingerprint(attempt.args)):
        return False
    call.ledger.set_value("pass", None)
    return call.now < datetime.fromisoformat(until)


def _excerpt(result: str) -> str:
    return wording.one_line(results.text_of(result)[:1000])[:500] or "nothing"


def _digest(*parts: str) -> str:
    return hashlib.sha256("\n".join(parts).encode(errors="replace")).hexdigest()[:32]
