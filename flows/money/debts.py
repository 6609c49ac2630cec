"""When a debt falls due, and when it is void."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta
from typing import Any

from ...core.notices import DebtStands
from ...core.score import History, Period
from ...display import log_text, refusals
from ...errors import Unavailable
from ...records import UNSETTLED, Debt, Kind, State, Wait
from ...terms import Promise, Terms
from ...values.periods import Span
from .. import histories, owner
from ..context import Context
from . import losses, monthly_cap, payment_log, permission, pricing

RUNS_AT_MOST = timedelta(minutes=10)


def find(context: Context, since: date = date.max) -> list[Debt]:
    """The unsettled ones, and any since that day. A call that never came back is unknown."""
    return [
        replace(debt, state=State.UNKNOWN)
        if debt.state is State.RUNNING and abs(context.now - (debt.attempt_at or debt.at)) > RUNS_AT_MOST
        else debt
        for debt in context.ledger.debts(since)
    ]


def move(context: Context, debt: Debt, **changes: Any) -> Debt:
    moved = replace(debt, **changes)
    stored = (debt.state, State.RUNNING) if debt.state is State.UNKNOWN else (debt.state,)
    if not any(context.ledger.swap_debt(moved, state) for state in stored):
        raise refusals.debt_just_changed(debt.id)
    return moved


def update(
    context: Context, promises: Iterable[Promise], asking_about: date | None = None
) -> list[DebtStands]:
    """Writes the debts that have fallen due. Nothing else makes one. A check-in gives its day."""
    staked = [each for each in promises if not each.dropped_on and any(v.terms.stake for v in each.versions)]
    if not staked:
        return []
    new: list[Debt | None] = []
    with context.ledger.transaction():
        monthly_cap.pin_currency(context)
        payment_log.last_restore(context)
        for promise in staked:
            # One at a time, because each debt of a rising stake is priced by the one before it.
            for debt in fallen_due(context, histories.recent(context, promise), asking_about):
                new.append(_store(context, debt))
        return [permission.standing(context, debt) for debt in new if debt]


def fallen_due(context: Context, history: History, asking_about: date | None = None) -> Iterator[Debt]:
    """The debts that this history calls for, and that are not stored or are stored as void."""
    for period in history.periods(Span(context.today - histories.RECENT, context.today)):
        if losses.is_due(context, history, period, asking_about) and (debt := _new(context, history, period)):
            yield debt


def current(context: Context, since: date = date.max) -> list[DebtStands]:
    """For showing them. A period's last day makes one due with no write, so those are written first."""
    pooled = [each for each in context.ledger.promises() if each.was_ever_pooled]
    with suppress(Unavailable):  # what is stored can still be shown
        update(context, pooled)
    return [permission.standing(context, debt) for debt in find(context, since)]


def review(context: Context, promise: Promise, corrected: Span) -> list[DebtStands]:
    """Voids the unpaid debts that a correction of these days has taken the ground from."""
    voided = [
        move(context, debt, state=State.VOID, consent_until=None)
        for debt in _untried(context, promise)
        if not losses.stands(context, promise, debt, corrected)
    ]
    since = min(each.terms.schedule.span_of(corrected.first).first for each in promise.versions)
    own = (debt for debt in find(context, since) if debt.promise_id == promise.id and _may_have_gone(debt))
    gone = []
    for debt in (each for each in own if losses.touches(each, corrected)):
        is_corrected = not losses.stands(context, promise, debt, corrected)
        if is_corrected != debt.is_corrected:
            gone.append(move(context, debt, is_corrected=is_corrected))
    return [*map(DebtStands, voided + gone), *(lower(context, promise) if voided or gone else ())]


def lower(context: Context, promise: Promise) -> list[DebtStands]:
    """Once a debt is cancelled or waived, the unpaid ones that it had doubled come down."""
    lowered = []
    for debt in _untried(context, promise):
        if debt.result is not None or promise.terms_on(debt.day).rise_to is None:
            continue
        terms = pricing.priced(context, promise, debt).terms
        if (terms.max_amount or 0) < (debt.terms.max_amount or 0):
            lowered.append(permission.standing(context, move(context, debt, terms=terms, consent_until=None)))
    return lowered


def _may_have_gone(debt: Debt) -> bool:
    is_tried = debt.attempt is not None and debt.state in (State.RUNNING, State.UNKNOWN)
    return is_tried or debt.state in (State.DONE, State.SAID_PAID)


def _untried(context: Context, promise: Promise) -> list[Debt]:
    """In the order in which they arose."""
    own = [debt for debt in find(context) if debt.promise_id == promise.id]
    return sorted(
        (each for each in own if each.attempt is None or each.state is State.OWED), key=lambda d: d.at
    )


def _new(context: Context, history: History, period: Period) -> Debt | None:
    promise, day = history.promise, min(context.today, period.last_day)
    terms = promise.terms_on(day)
    if terms.stake is None:
        return None
    same = (each for each in find(context, period.span.first) if each.promise_id == promise.id)
    # An import or a change of terms can give a period another name.
    own = [each for each in same if each.period == period.name or period.span.holds(each.day)]
    if any(each.state is not State.VOID for each in own):
        return None
    old = next((each for each in own if each.period == period.name), None)
    locked = _is_locked(context, promise, period, terms)
    debt = pricing.priced(
        context, promise, Debt(promise.id, period.name, day, terms, State.OWED, context.now, locked)
    )
    if locked:
        debt = replace(debt, hold=_hold(context, history, period))
    if old is not None:  # a miss that was corrected and is now a miss again has the same debt as before
        hold = old.hold or debt.hold
        return replace(old, state=State.OWED, terms=debt.terms, at=context.now, hold=hold, told_at=None)
    if payment_log.was_sent(context, debt):  # the log outlives a restore; never pay a debt twice
        return replace(debt, state=State.UNKNOWN)
    return debt


def _store(context: Context, debt: Debt) -> Debt | None:
    if debt.id:
        return debt if context.ledger.swap_debt(debt, State.VOID) else None
    id = context.ledger.add_debt(debt)
    return replace(debt, id=id) if id else None


def _is_locked(context: Context, promise: Promise, period: Period, terms: Terms) -> bool:
    lock = promise.lock
    if lock is None or context.now < lock.binds_at:
        return False
    agreed = [version.terms for version in promise.versions if version.at <= lock.at]
    return (
        context.calendar.day_of(lock.binds_at) <= min(context.today, period.last_day) <= lock.until
        and terms.stake == (agreed[-1] if agreed else promise.latest).stake
    )


def _hold(context: Context, history: History, period: Period) -> Wait | None:
    if period.span.first <= payment_log.last_restore(context):
        return Wait.RESTORED
    days = period.deciding_days
    if len(days) == 1 and not period.terms.is_once and context.calendar.is_shortened(days[0]):
        return Wait.SHORT_DAY
    lapses = [each for each in history.entries if each.kind is Kind.LAPSED and each.day in days]
    for lapse in (each for each in lapses if history.log(each.day).lapsed):
        if lapse.quote == log_text.UNHEARD or owner.came_back_after(context, lapse.day):
            return Wait.LAPSED_WHILE_AWAY
    return None


def is_unsettled(debt: Debt) -> bool:
    return debt.state in UNSETTLED
