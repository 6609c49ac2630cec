"""Whether a debt may be paid without asking."""

from __future__ import annotations

from dataclasses import replace
from datetime import timedelta

from ...core.notices import DebtStands, Wait
from ...core.records import Debt, Hold, State
from ...core.terms import Lock
from ...tooldata import wallet_calls
from .. import histories, owner
from ..call import Call
from ..friends import disputes
from . import monthly_cap, paid, pricing

CONSENT_LASTS = timedelta(hours=24)

_HOLDS = {Hold.TRIED: Wait.TRIED, Hold.RESTORED: Wait.RESTORED, Hold.AWAY: Wait.LAPSED_WHILE_AWAY}


def needs_yes(call: Call, debt: Debt) -> bool:
    return standing(call, debt).wait is not None


def standing(call: Call, debt: Debt) -> DebtStands:
    if debt.state is not State.OWED or not debt.terms.enforcer_tool or _has_consent(call, debt):
        return DebtStands(debt)
    lock = histories.find(call, debt.promise_id).lock
    if (wait := _why_not_by_lock(call, debt, lock)) is not None:
        return DebtStands(debt, wait)
    cap, currency = monthly_cap.in_force(call, lock), wallet_calls.currency_of(debt.terms)
    if cap is None or monthly_cap.has_room(cap, debt.terms, paid.this_month(call, currency)):
        return DebtStands(debt)
    capped = DebtStands(debt, Wait.OVER_CAP, cap.limits.get(currency), currency)
    return capped if currency in cap.limits else replace(capped, wait=Wait.CAP_LACKS_CURRENCY)


def _has_consent(call: Call, debt: Debt) -> bool:
    # A copy of the ledger can bring back a yes that has been used.
    if debt.consent_until is None or (debt.hold is not Hold.TRIED and paid.was_sent(call, debt)):
        return False
    # One that lasts much longer than a yes does was given under a wrong clock.
    return timedelta(0) < debt.consent_until - call.now <= 2 * CONSENT_LASTS


def _why_not_by_lock(call: Call, debt: Debt, lock: Lock | None) -> Wait | None:
    if debt.result is not None or paid.was_sent(call, debt):
        return Wait.TRIED
    if debt.hold is not None:
        return _HOLDS[debt.hold]
    if not debt.locked:
        return Wait.BEFORE_LOCK if lock and debt.day <= lock.until else Wait.NOT_LOCKED
    earlier = pricing.doubled_by(call, debt)
    if any(each.hold is Hold.AWAY for each in earlier):
        return Wait.DOUBLED_WHILE_AWAY
    if any(disputes.holds_back(call, each) for each in (debt, *earlier)):
        return Wait.DISPUTED
    return Wait.OWNER_AWAY if owner.is_away(call) else None
