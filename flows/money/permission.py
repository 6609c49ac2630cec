"""Whether a debt may be paid without asking, and from when."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from decimal import Decimal

from ...core.errors import Unavailable
from ...core.notices import DebtStands
from ...core.records import Debt, State, Wait
from ...core.terms import Lock
from ...tooldata import wallet_calls
from .. import histories, owner
from ..call import Call
from ..friends import disputes
from . import monthly_cap, paid, pricing

CONSENT_LASTS = timedelta(hours=24)


def may_pay(call: Call, debt: Debt) -> bool:
    """Now, and with no further word from the owner."""
    stands = standing(call, debt)
    return stands.wait is None and stands.pays_at is None


def standing(call: Call, debt: Debt) -> DebtStands:
    """With its history, until the owner has been told of it."""
    if debt.state is not State.OWED:
        return DebtStands(debt)
    promise = histories.find(call, debt.promise_id)
    stands = DebtStands(
        debt, history=None if told_at(call, debt) else histories.since(call, promise, debt.day)
    )
    if not debt.terms.enforcer_tool or _has_consent(call, debt):
        return stands
    cap, currency = monthly_cap.in_force(call, promise.lock), wallet_calls.currency_of(debt.terms)
    if (wait := _why_not_by_lock(call, debt, promise.lock)) is not None:
        return replace(
            stands,
            debt=_for_good(call, debt, wait),
            wait=wait,
            cap=cap.limits.get(currency) if cap else None,
            currency=currency,
        )
    disputed_until = [disputes.waits_until(call, each) for each in (debt, *pricing.doubled_by(call, debt))]
    is_read_again = (
        bool(call.settings.pay_after)
        and debt.terms.data_decides
        and debt.terms.proof_tool in call.settings.proof_tools
    )
    pays_at = max(filter(None, [_end_of_hold(call, debt), *disputed_until]))
    return replace(
        stands,
        pays_at=pays_at if pays_at > call.now else None,
        is_disputed=any(disputed_until),
        is_read_again=is_read_again,
    )


def told_at(call: Call, debt: Debt) -> datetime | None:
    """One that is still to come was noted under a wrong clock."""
    is_sound = debt.told_at is not None and debt.told_at <= call.now + timedelta(minutes=1)
    return debt.told_at if is_sound else None


def stop_stake(call: Call, debt: Debt, *, is_stopped: bool) -> None:
    """After a receipt that was not the stake's, until one that is."""
    call.ledger.set_value(_stopped_key(debt), str(debt.id) if is_stopped else None)


def _end_of_hold(call: Call, debt: Debt) -> datetime:
    """If the owner has not been told yet, as it will be if they are told now."""
    if not (call.settings.pay_after and wallet_calls.is_money(debt.terms)):
        return call.now
    return (told_at(call, debt) or call.now) + call.settings.pay_after


def _for_good(call: Call, debt: Debt, wait: Wait) -> Debt:
    """Whoever has read that a debt waits for their yes relies on it, also once the reason has passed."""
    if debt.hold is not None or not debt.locked:
        return debt
    with suppress(Unavailable), call.ledger.transaction():
        for stored in call.ledger.debts():
            if stored.id == debt.id and stored.state is State.OWED:
                call.ledger.swap_debt(replace(stored, hold=stored.hold or wait), State.OWED)
    return replace(debt, hold=wait)


def _has_consent(call: Call, debt: Debt) -> bool:
    # A copy of the ledger can bring back a yes that has been used.
    if debt.consent_until is None or (debt.hold is not Wait.TRIED and paid.was_sent(call, debt)):
        return False
    # One that lasts much longer than a yes does was given under a wrong clock.
    return timedelta(0) < debt.consent_until - call.now <= 2 * CONSENT_LASTS


def _why_not_by_lock(call: Call, debt: Debt, lock: Lock | None) -> Wait | None:
    if debt.result is not None or paid.was_sent(call, debt):
        return Wait.TRIED
    if debt.hold is not None:
        return debt.hold
    if not debt.locked:
        return Wait.BEFORE_LOCK if lock and debt.day <= lock.until else Wait.NOT_LOCKED
    if call.ledger.value(_stopped_key(debt)):
        return Wait.WRONG_RECEIPT
    if wallet_calls.differs_from_stake(debt.terms):
        return Wait.WRONG_CALL
    if any(each.hold is Wait.LAPSED_WHILE_AWAY for each in pricing.doubled_by(call, debt)):
        return Wait.DOUBLED_WHILE_AWAY
    if owner.is_away(call):
        return Wait.OWNER_AWAY
    cap, currency = monthly_cap.in_force(call, lock), wallet_calls.currency_of(debt.terms)
    if cap is None or monthly_cap.has_room(cap, debt.terms, _spent_before(call, debt, currency)):
        return None
    return Wait.OVER_CAP if currency in cap.limits else Wait.CAP_LACKS_CURRENCY


def _spent_before(call: Call, debt: Debt, currency: str) -> Decimal:
    """With the earlier debts that are still in their hold, or a statement would promise too much."""
    ahead = (
        wallet_calls.amount_of(each.terms)
        for each in call.ledger.debts()
        if each.id < debt.id and each.state is State.OWED and each.locked and each.hold is None
        if wallet_calls.currency_of(each.terms) == currency
    )
    return paid.this_month(call, currency) + sum(ahead)


def _stopped_key(debt: Debt) -> str:
    return f"promise:{debt.promise_id}:wrong_receipt"  # such a key is erased with its promise
