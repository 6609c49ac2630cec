"""Debts: when they fall due, when they are void, and what the owner may do about them."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal
from typing import Any

from . import drafts, guard, histories, owner, wording
from .call import Call
from .errors import Refused, Unavailable
from .periods import DAY, Span
from .records import UNSETTLED, By, Debt, State
from .score import History, Mark, Period
from .terms import Promise, Terms

CONSENT_LASTS = timedelta(hours=24)
RUNS_AT_MOST = timedelta(minutes=10)


def debts(call: Call, since: date = date.max) -> list[Debt]:
    """The unsettled ones, and any since that day. A call that never came back is unknown."""
    return [
        replace(debt, state=State.UNKNOWN)
        if debt.state is State.RUNNING and call.now - (debt.attempt_at or debt.at) > RUNS_AT_MOST
        else debt
        for debt in call.ledger.debts(since)
    ]


def move(call: Call, debt: Debt, **changes: Any) -> Debt:
    moved = replace(debt, **changes)
    stored = (debt.state, State.RUNNING) if debt.state is State.UNKNOWN else (debt.state,)
    if not any(call.ledger.swap_debt(moved, state) for state in stored):
        raise Refused(f"Debt {debt.id} has just changed. Look at /promises and try again.")
    return moved


def collect(call: Call, promises: Iterable[Promise]) -> list[Debt]:
    """Writes the debts that have fallen due, and returns them."""
    new: list[Debt] = []
    with call.ledger.transaction():
        for promise in promises:
            if not promise.dropped_on and any(each.terms.consequence for each in promise.versions):
                history = histories.recent(call, promise)
                periods = history.periods(Span(call.today - histories.RECENT, call.today))
                due = (period for period in periods if _is_due(history, period))
                new += filter(None, (_write(call, history, period) for period in due))
    return new


def announce(call: Call, promises: Iterable[Promise]) -> None:
    for debt in collect(call, promises):
        call.say(line(call, debt))


def catch_up(call: Call) -> None:
    """Before debts are shown: a week's last day makes one due without any write."""
    with suppress(Unavailable):  # what is stored can still be shown
        collect(call, histories.undropped(call))


def review(call: Call, promise: Promise, corrected: Span) -> None:
    """Voids the unpaid debts that a correction of these days has taken the ground from."""
    for debt in debts(call):
        is_untried = debt.attempt is None or debt.state is State.OWED
        if debt.promise_id != promise.id or not is_untried:
            continue
        history = histories.since(call, promise, debt.day)
        period = history.period(debt.day)
        touched = period.terms.cadence == "once" or (
            period.span.first <= corrected.last and corrected.first <= period.span.last
        )
        if touched and not _is_lost(history, period):
            call.say(line(call, move(call, debt, state=State.VOID, consent_until=None)))


def needs_yes(call: Call, debt: Debt) -> str | None:
    """Why this debt may not be paid unasked, or None if it may."""
    if debt.consent_until is not None and call.now < debt.consent_until:
        return None
    if not debt.locked:
        return "it is not locked in" if debt.result is None else "it was tried before"
    if owner.is_away(call):
        return "I have not heard from you for 7 days"
    cap, lock = call.settings.monthly_cap, histories.find(call, debt.promise_id).lock
    if cap is not None and lock is not None and call.today <= lock.until:
        cap = None if lock.cap is None else max(cap, lock.cap)
    amount = guard.amount_of(debt.terms)
    if cap is not None and amount and _paid_this_month(call) + amount > cap:
        return f"it would pass your monthly cap of {wording.number(cap)}"
    return None


def consent(call: Call, id: int, exact_args: dict[str, Any] | None = None) -> None:
    """The owner's yes. It also allows one more try of a payment whose outcome is unknown."""
    with call.ledger.transaction():
        debt = _unsettled(call, id)
        if not debt.terms.enforcer_tool:
            raise Refused(f"Debt {id} has no tool to carry it out. Once it is done: /promises paid {id}")
        terms = debt.terms if exact_args is None else replace(debt.terms, enforcer_args=exact_args)
        if not is_exact(terms):
            move(call, debt, state=State.OWED, locked=debt.locked and debt.state is State.OWED)
            call.say(
                f"{wording.debt(debt)}. Ask me in the chat to carry it out, and I will show you the "
                "exact call."
            )
            return
        # A second try rests on this yes alone, and not on the lock.
        locked = debt.locked and debt.state is State.OWED
        move(call, debt, state=State.OWED, terms=terms, locked=locked, consent_until=call.now + CONSENT_LASTS)
    call.say(f"Debt {id} may be carried out once in the next 24 hours: {wording.payment(terms)}.")


def is_exact(terms: Terms) -> bool:
    """Whether the terms say enough to tell the stake's call from any other."""
    return terms.enforcer_args is not None or None not in (terms.max_amount, terms.pay_to)


def say_paid(call: Call, id: int) -> None:
    with call.ledger.transaction():
        call.say(line(call, move(call, _unsettled(call, id), state=State.SAID_PAID)))


def waive(call: Call, id: int) -> None:
    with call.ledger.transaction():
        debt = _unsettled(call, id)
        lock = histories.find(call, debt.promise_id).lock
        if debt.locked and lock and call.today <= lock.until:
            raise Refused(
                f"Debt {id} is locked in, and cannot be waived before {wording.date_of(lock.until + DAY)}."
            )
        call.say(line(call, move(call, debt, state=State.WAIVED)))


def line(call: Call, debt: Debt) -> str:
    """The debt, its state, and what happens next."""
    text = f"{wording.debt(debt)}, {wording.debt_state(debt)}."
    if debt.state is State.UNKNOWN:
        said = f" The tool said: {wording.safe(debt.result, 200)}." if debt.result else ""
        again = f", or /promises pay {debt.id} to try again" if debt.terms.enforcer_tool else ""
        return f"{text}{said} Check whether it happened, then /promises paid {debt.id}{again}."
    if debt.state is not State.OWED:
        return text
    if not debt.terms.enforcer_tool:
        return f"{text} Once it is done: /promises paid {debt.id}"
    if reason := needs_yes(call, debt):
        return f"{text} It waits for your yes, as {reason}: /promises pay {debt.id}"
    return f"{text} It will be carried out without asking."


def to_enforce(call: Call, *, asking: bool) -> list[dict[str, Any]]:
    """What the agent should carry out now. With nobody there to ask, only what needs no yes."""
    return [
        _order(debt)
        for debt in debts(call)
        if debt.state is State.OWED and debt.terms.enforcer_tool and (asking or needs_yes(call, debt) is None)
    ]


def _order(debt: Debt) -> dict[str, Any]:
    terms = debt.terms
    order = {
        "id": debt.promise_id,
        "debt": debt.id,
        "what": terms.what,
        "consequence": terms.consequence,
        "for": debt.period,
        "enforcer_tool": terms.enforcer_tool,
        "enforcer_args": terms.enforcer_args,
        "amount": terms.max_amount,
        "currency": terms.currency,
        "pay_to": terms.pay_to,
        "locked_in": debt.locked or None,
    }
    return {key: value for key, value in order.items() if value is not None}


def _unsettled(call: Call, id: int) -> Debt:
    owner.bind(call)
    debt = next((debt for debt in debts(call) if debt.id == id), None)
    if debt is None:
        raise Refused(f"There is no open debt {id}. /promises lists them.")
    if debt.state is State.RUNNING:
        raise Refused(f"Debt {id} is being carried out right now. Try again in a few minutes.")
    return debt


def _is_due(history: History, period: Period) -> bool:
    if period.outcome is not Mark.MISSED or period.last_day < history.promise.stakes_from:
        return False
    waits = period.is_week and not (period.terms.sums_week and period.terms.limit is not None)
    return (not waits or period.last_day <= history.today) and _is_lost(history, period)


def _is_lost(history: History, period: Period) -> bool:
    """Lost even without what was imported, and without data that was read only once."""
    firm = [entry for entry in history.entries if entry.by not in (By.IMPORT, By.FIRST_READING)]
    return all(
        view.period(period.span.first).outcome is Mark.MISSED
        # Doing a one-off late does not undo the miss.
        or (period.terms.cadence == "once" and any(log.said is Mark.MISSED for log in view.logs.values()))
        for view in (history, History(history.promise, firm, history.today))
    )


def _write(call: Call, history: History, period: Period) -> Debt | None:
    promise, day = history.promise, min(call.today, period.last_day)
    terms = promise.terms_on(day)
    if not terms.consequence:
        return None
    locked = _is_locked(call, history, period, terms)
    debt = Debt(promise.id, period.name, day, terms, State.OWED, call.now, locked)
    if id := call.ledger.add_debt(debt):
        return replace(debt, id=id)
    # A miss that was corrected and is now a miss again has the same debt as before.
    for old in debts(call, period.span.first):
        if (old.promise_id, old.period, old.state) == (promise.id, period.name, State.VOID):
            return move(call, old, state=State.OWED)
    return None


def _is_locked(call: Call, history: History, period: Period, terms: Terms) -> bool:
    promise, lock = history.promise, history.promise.lock
    if lock is None or call.now < lock.binds_at:
        return False
    agreed = [version.terms for version in promise.versions if version.at <= lock.at]
    days = period.days or (period.last_day,)
    # What lapsed while the owner was away was never put to them, so it is asked about.
    was_away = str(period.last_day) < (call.ledger.value("back_on") or "") and any(
        history.log(day).lapsed for day in days
    )
    return (
        call.calendar.day_of(lock.binds_at) <= min(call.today, period.last_day) <= lock.until
        and drafts.stake_of(terms) == drafts.stake_of(agreed[-1] if agreed else promise.latest)
        and not was_away
    )


def _paid_this_month(call: Call) -> Decimal:
    first = call.today.replace(day=1)
    tried = [
        debt
        for debt in debts(call, first - DAY)
        if debt.attempt_at
        and call.calendar.day_of(debt.attempt_at) >= first
        and debt.state not in (State.OWED, State.VOID)
    ]
    return sum((guard.amount_of(debt.terms) for debt in tried), Decimal(0))


def is_unsettled(debt: Debt) -> bool:
    return debt.state in UNSETTLED
