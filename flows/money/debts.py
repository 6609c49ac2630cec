"""When a debt falls due, and when it is void."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta
from typing import Any

from ...core.errors import Unavailable
from ...core.notices import DebtStands
from ...core.periods import Span
from ...core.records import UNSETTLED, Debt, Kind, State, Wait
from ...core.score import History, Period
from ...core.terms import Promise, Terms
from ...display import refusals
from .. import histories, owner
from ..call import Call
from . import losses, monthly_cap, paid, permission, pricing, restores

RUNS_AT_MOST = timedelta(minutes=10)


def find(call: Call, since: date = date.max) -> list[Debt]:
    """The unsettled ones, and any since that day. A call that never came back is unknown."""
    return [
        replace(debt, state=State.UNKNOWN)
        if debt.state is State.RUNNING and abs(call.now - (debt.attempt_at or debt.at)) > RUNS_AT_MOST
        else debt
        for debt in call.ledger.debts(since)
    ]


def move(call: Call, debt: Debt, **changes: Any) -> Debt:
    moved = replace(debt, **changes)
    stored = (debt.state, State.RUNNING) if debt.state is State.UNKNOWN else (debt.state,)
    if not any(call.ledger.swap_debt(moved, state) for state in stored):
        raise refusals.debt_just_changed(debt.id)
    return moved


def update(call: Call, promises: Iterable[Promise], asking_about: date | None = None) -> list[DebtStands]:
    """Writes the debts that have fallen due. Nothing else makes one. A check-in gives its day."""
    staked = [each for each in promises if not each.dropped_on and any(v.terms.stake for v in each.versions)]
    if not staked:
        return []
    new: list[Debt | None] = []
    with call.ledger.transaction():
        monthly_cap.pin_currency(call)
        restores.last_day(call)
        for promise in staked:
            history = histories.recent(call, promise)
            for period in history.periods(Span(call.today - histories.RECENT, call.today)):
                if losses.is_due(call, history, period, asking_about):
                    new.append(_write(call, history, period))
        return [permission.standing(call, debt) for debt in new if debt]


def current(call: Call, since: date = date.max) -> list[DebtStands]:
    """For showing them. A period's last day makes one due with no write, so those are written first."""
    pooled = [each for each in call.ledger.promises() if any(v.terms.is_pooled for v in each.versions)]
    with suppress(Unavailable):  # what is stored can still be shown
        update(call, pooled)
    return [permission.standing(call, debt) for debt in find(call, since)]


def review(call: Call, promise: Promise, corrected: Span) -> list[DebtStands]:
    """Voids the unpaid debts that a correction of these days has taken the ground from."""
    voided = [
        move(call, debt, state=State.VOID, consent_until=None)
        for debt in _untried(call, promise)
        if not losses.stands(call, promise, debt, corrected)
    ]
    since = min(each.terms.when.span_of(corrected.first).first for each in promise.versions)
    own = (debt for debt in find(call, since) if debt.promise_id == promise.id and _may_have_gone(debt))
    gone = []
    for debt in (each for each in own if losses.touches(each, corrected)):
        is_corrected = not losses.stands(call, promise, debt, corrected)
        if is_corrected != debt.is_corrected:
            gone.append(move(call, debt, is_corrected=is_corrected))
    return [*map(DebtStands, voided + gone), *(lower(call, promise) if voided or gone else ())]


def lower(call: Call, promise: Promise) -> list[DebtStands]:
    """Once a debt is cancelled or waived, the unpaid ones that it had doubled come down."""
    lowered = []
    for debt in _untried(call, promise):
        if debt.result is not None or promise.terms_on(debt.day).rise_to is None:
            continue
        terms = pricing.priced(call, promise, debt).terms
        if (terms.max_amount or 0) < (debt.terms.max_amount or 0):
            lowered.append(permission.standing(call, move(call, debt, terms=terms, consent_until=None)))
    return lowered


def _may_have_gone(debt: Debt) -> bool:
    is_tried = debt.attempt is not None and debt.state in (State.RUNNING, State.UNKNOWN)
    return is_tried or debt.state in (State.DONE, State.SAID_PAID)


def _untried(call: Call, promise: Promise) -> list[Debt]:
    """In the order in which they arose."""
    own = [debt for debt in find(call) if debt.promise_id == promise.id]
    return sorted(
        (each for each in own if each.attempt is None or each.state is State.OWED), key=lambda d: d.at
    )


def _write(call: Call, history: History, period: Period) -> Debt | None:
    promise, day = history.promise, min(call.today, period.last_day)
    terms = promise.terms_on(day)
    if terms.stake is None:
        return None
    same = (each for each in find(call, period.span.first) if each.promise_id == promise.id)
    # An import or a change of terms can give a period another name.
    own = [each for each in same if each.period == period.name or period.span.holds(each.day)]
    if any(each.state is not State.VOID for each in own):
        return None
    old = next((each for each in own if each.period == period.name), None)
    locked = _is_locked(call, promise, period, terms)
    debt = pricing.priced(
        call, promise, Debt(promise.id, period.name, day, terms, State.OWED, call.now, locked)
    )
    if locked:
        debt = replace(debt, hold=_hold(call, history, period))
    if old is not None:  # a miss that was corrected and is now a miss again has the same debt as before
        hold = old.hold or debt.hold
        return move(call, old, state=State.OWED, terms=debt.terms, at=call.now, hold=hold, told_at=None)
    if paid.was_sent(call, debt):  # by a ledger that has since been replaced
        debt = replace(debt, state=State.UNKNOWN)
    id = call.ledger.add_debt(debt)
    return replace(debt, id=id) if id else None


def _is_locked(call: Call, promise: Promise, period: Period, terms: Terms) -> bool:
    lock = promise.lock
    if lock is None or call.now < lock.binds_at:
        return False
    agreed = [version.terms for version in promise.versions if version.at <= lock.at]
    return (
        call.calendar.day_of(lock.binds_at) <= min(call.today, period.last_day) <= lock.until
        and terms.stake == (agreed[-1] if agreed else promise.latest).stake
    )


def _hold(call: Call, history: History, period: Period) -> Wait | None:
    if period.span.first <= restores.last_day(call):
        return Wait.RESTORED
    days = period.deciding_days
    lapses = [each for each in history.entries if each.kind is Kind.LAPSED and each.day in days]
    for lapse in (each for each in lapses if history.log(each.day).lapsed):
        if lapse.quote == losses.UNHEARD or owner.came_back_after(call, lapse.day):
            return Wait.LAPSED_WHILE_AWAY
    return None


def is_unsettled(debt: Debt) -> bool:
    return debt.state in UNSETTLED
