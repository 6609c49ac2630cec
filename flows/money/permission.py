"""Whether a debt may be paid without asking, and from when."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from decimal import Decimal

from ... import state
from ...core.notices import DebtStands
from ...errors import Unavailable
from ...records import Debt, State, Wait
from ...terms import Lock
from ...tooldata.wallet import wallet_calls
from .. import disputes, histories, owner
from ..context import Context
from . import monthly_cap, payment_log, pricing

CONSENT_LASTS = timedelta(hours=24)


def may_pay(context: Context, debt: Debt) -> bool:
    """Now, and with no further word from the owner."""
    stands = standing(context, debt)
    return stands.wait is None and stands.pays_at is None


def standing(context: Context, debt: Debt) -> DebtStands:
    """With its history, until the owner has been told of it."""
    if debt.state is not State.OWED:
        return DebtStands(debt)
    promise = histories.find(context, debt.promise_id)
    stands = DebtStands(
        debt, history=None if told_at(context, debt) else histories.since(context, promise, debt.day)
    )
    if not debt.terms.enforcer_tool or _has_consent(context, debt):
        return stands
    cap, currency = monthly_cap.in_force(context, promise.lock), wallet_calls.currency_of(debt.terms)
    if (wait := _why_not_by_lock(context, debt, promise.lock)) is not None:
        return replace(
            stands,
            debt=_for_good(context, debt, wait),
            wait=wait,
            cap=cap.limits.get(currency) if cap else None,
            currency=currency,
        )
    disputed_until = [
        disputes.waits_until(context, each) for each in (debt, *pricing.doubled_by(context, debt))
    ]
    is_read_again = (
        bool(context.settings.pay_after)
        and debt.terms.data_decides
        and debt.terms.proof_tool in context.settings.proof_tools
    )
    pays_at = max(filter(None, [_end_of_hold(context, debt), *disputed_until]))
    return replace(
        stands,
        pays_at=pays_at if pays_at > context.now else None,
        is_disputed=any(disputed_until),
        is_read_again=is_read_again,
    )


def told_at(context: Context, debt: Debt) -> datetime | None:
    """One that is still to come was noted under a wrong clock."""
    is_sound = debt.told_at is not None and debt.told_at <= context.now + timedelta(minutes=1)
    return debt.told_at if is_sound else None


def stop_stake(context: Context, debt: Debt, *, is_stopped: bool) -> None:
    """After a receipt that was not the stake's, until one that is."""
    state.WRONG_RECEIPT.of(promise=debt.promise_id).set(context.ledger, is_stopped)


def _end_of_hold(context: Context, debt: Debt) -> datetime:
    """If the owner has not been told yet, as it will be if they are told now."""
    if not (context.settings.pay_after and wallet_calls.is_money(debt.terms)):
        return context.now
    return (told_at(context, debt) or context.now) + context.settings.pay_after


def _for_good(context: Context, debt: Debt, wait: Wait) -> Debt:
    """Whoever has read that a debt waits for their yes relies on it, also once the reason has passed."""
    if debt.hold is not None or not debt.locked:
        return debt
    with suppress(Unavailable), context.ledger.transaction():
        for stored in context.ledger.debts():
            if stored.id == debt.id and stored.state is State.OWED:
                context.ledger.swap_debt(replace(stored, hold=stored.hold or wait), State.OWED)
    return replace(debt, hold=wait)


def _has_consent(context: Context, debt: Debt) -> bool:
    # A copy of the ledger can bring back a yes that has been used.
    if debt.consent_until is None or (debt.hold is not Wait.TRIED and payment_log.was_sent(context, debt)):
        return False
    # One that lasts much longer than a yes does was given under a wrong clock.
    return timedelta(0) < debt.consent_until - context.now <= 2 * CONSENT_LASTS


def _why_not_by_lock(context: Context, debt: Debt, lock: Lock | None) -> Wait | None:
    if debt.result is not None or payment_log.was_sent(context, debt):
        return Wait.TRIED
    if debt.hold is not None:
        return debt.hold
    if not debt.locked:
        return Wait.BEFORE_LOCK if lock and debt.day <= lock.until else Wait.NOT_LOCKED
    if state.WRONG_RECEIPT.of(promise=debt.promise_id).get(context.ledger):
        return Wait.WRONG_RECEIPT
    if wallet_calls.differs_from_stake(debt.terms):
        return Wait.WRONG_CALL
    if any(each.hold is Wait.LAPSED_WHILE_AWAY for each in pricing.doubled_by(context, debt)):
        return Wait.DOUBLED_WHILE_AWAY
    if owner.is_away(context):
        return Wait.OWNER_AWAY
    cap, currency = monthly_cap.in_force(context, lock), wallet_calls.currency_of(debt.terms)
    if cap is None or monthly_cap.has_room(cap, debt.terms, _spent_before(context, debt, currency)):
        return None
    return Wait.OVER_CAP if currency in cap.limits else Wait.CAP_LACKS_CURRENCY


def _spent_before(context: Context, debt: Debt, currency: str) -> Decimal:
    """With the earlier debts that are still in their hold, or a statement would promise too much."""
    ahead = (
        wallet_calls.amount_of(each.terms)
        for each in context.ledger.debts()
        if (each.id < debt.id or not debt.id)
        and each.state is State.OWED
        and each.locked
        and each.hold is None
        if wallet_calls.currency_of(each.terms) == currency
    )
    return payment_log.this_month(context, currency) + sum(ahead)
