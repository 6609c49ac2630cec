"""Lock-in: making a lock, and refusing every way round one."""

from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import Decimal

from ...core import claims, conditions, notices, questions, read_backs
from ...core.caps import Cap
from ...core.notices import Notice
from ...core.periods import DAY, Span
from ...core.read_backs import ReadBack
from ...core.records import Mark
from ...core.score import History, Period
from ...core.terms import Lock, Promise, Terms
from ...display import refusals
from ...display.refusals import Barred
from ...tooldata import wallet_calls
from .. import calendars, histories
from ..call import Call
from ..friends import disputes
from ..money import monthly_cap, pricing
from ..proposals import Plan, Proposal, Request
from . import stake_terms

LONGEST = timedelta(days=90)
SICK_DAYS, SICK_WINDOW = 2, timedelta(days=30)


@dataclass(frozen=True)
class LockIn(Proposal):
    name = "lock"
    id: int
    until: date
    read_back: ReadBack | None = None  # if the data decides

    def plan(self, call: Call) -> Plan:
        promise = self._checked(call)
        request = Request(claims.LockWanted(promise), refusals.lock_not_asked_for(self.id, self.until))
        asked = question(
            call,
            promise.latest,
            self.until,
            is_new=not is_locked(call, promise),
            next_amount=pricing.next_amount(call, promise),
        )
        asked = replace(asked, running=_running(call, promise))
        return Plan(read_backs.before(asked, self.read_back), is_about_money=True, request=request)

    def apply(self, call: Call, quote: str) -> list[Notice]:
        promise = self._checked(call)
        if promise.lock and is_locked(call, promise):
            lock = replace(promise.lock, until=self.until)
        else:
            lock = monthly_cap.hold(Lock(self.until, call.now, quote), monthly_cap.in_force(call))
        call.ledger.set_lock(self.id, lock)
        monthly_cap.pin_currency(call)
        calendars.hold_for_locks(call.ledger, call.calendar, call.now)
        return [notices.Locked(promise, self.until, is_new=not is_locked(call, promise))]

    def _checked(self, call: Call) -> Promise:
        promise = histories.find_open(call, self.id)
        check_terms(call, promise.latest, self.until)
        if not is_locked(call, promise):  # a lock bars the change that would mend the call
            stake_terms.check_call(promise.latest)
        if not histories.is_current(call, promise):
            raise refusals.nothing_to_lock(promise)
        if (until := locked_until(call, promise)) and self.until <= until:
            raise refusals.lock_only_extends(until)
        return promise


def check_terms(call: Call, terms: Terms, until: date) -> None:
    if not call.today < until <= call.today + LONGEST:
        raise refusals.lock_out_of_range(until, call.today + LONGEST)
    if not (terms.stake and terms.stake.tool and terms.stake.is_exact):
        raise refusals.lock_needs_a_stake()
    if terms.starts and terms.starts > until:
        raise refusals.lock_ends_before_it_starts(until, terms.starts)


def question(
    call: Call, terms: Terms, until: date, *, is_new: bool, next_amount: Decimal | None = None
) -> questions.LockIn:
    cap = monthly_cap.in_force(call)
    return questions.LockIn(
        terms,
        until,
        is_new,
        monthly_cap.has_room(cap, terms),
        cap=cap.limits.get(terms.currency or "") if cap else None,
        most=pricing.most_until(terms, Span(call.today, until), next_amount),
        hold=call.settings.pay_after if wallet_calls.is_money(terms) else timedelta(0),
    )


def _running(call: Call, promise: Promise) -> Period | None:
    """The lock pays for a period that has begun, on the terms that it began with. So it has to show them."""
    period = histories.recent(call, promise).period(call.today)
    if is_locked(call, promise) or period.outcome is Mark.OFF or period.is_optional:
        return None
    has_other_terms = (period.terms.when, period.terms.aim) != (promise.latest.when, promise.latest.aim)
    has_begun = period.terms.is_pooled and (period.days[0] < call.today or period.done > 0)
    return period if has_other_terms or (has_begun and period.last_day > call.today) else None


def unlock(call: Call, promise: Promise) -> Notice:
    forbid(call, promise, Barred.UNLOCK)
    if not is_locked(call, promise):
        raise refusals.not_locked(promise)
    call.ledger.set_lock(promise.id, None)
    calendars.hold_for_locks(call.ledger, call.calendar, call.now)
    return notices.Unlocked(promise)


def locked_until(call: Call, promise: Promise) -> date | None:
    """In the cool-off too."""
    if promise.lock is None or call.today > promise.lock.until or promise.dropped_on:
        return None
    return promise.lock.until


def is_locked(call: Call, promise: Promise) -> bool:
    return locked_until(call, promise) is not None


def binds(call: Call, promise: Promise) -> bool:
    return promise.lock is not None and is_locked(call, promise) and call.now >= promise.lock.binds_at


def any_binds(call: Call) -> bool:
    return any(binds(call, promise) for promise in call.ledger.promises())


def forbid(call: Call, promise: Promise, barred: Barred) -> None:
    if promise.lock is not None and binds(call, promise):
        raise refusals.locked(promise, promise.lock.until, barred)


def forbid_for_all(call: Call, barred: Barred) -> None:
    for promise in call.ledger.promises():
        forbid(call, promise, barred)


def check_age(call: Call, history: History, day: date) -> None:
    lock = history.promise.lock
    if lock is None or day >= call.today - histories.CORRECTABLE:
        return
    last = max(day, history.period(day).span.last)
    if call.calendar.day_of(lock.at) <= last < call.today - histories.CORRECTABLE:
        forbid(call, history.promise, Barred.OLD_DAY)


def check_mark(call: Call, history: History, day: date, mark: Mark | None) -> None:
    """`mark` is None for an amount."""
    promise = history.promise
    if promise.lock is None or not binds(call, promise):
        return
    # Judged by the data's entries alone, so that agreeing with the miss first does not hide it.
    data = History(promise, [each for each in history.entries if each.tool], history.today)
    if mark is not Mark.MISSED and data.outcome(day) is Mark.MISSED:
        forbid(call, promise, Barred.OVERRULE)
    if mark is not Mark.MISSED and disputes.of_day(history, day):
        forbid(call, promise, Barred.DISPUTE)
    if mark is Mark.OFF:
        sick = {day}
        for each, log in histories.since(call, promise, day - SICK_WINDOW).logs.items():
            if log.said is Mark.OFF and log.last and log.last.at >= promise.lock.binds_at:
                sick.add(each)
        windows = (Span(first, first + SICK_WINDOW - DAY) for first in sick)
        if any(window.holds(day) and sum(map(window.holds, sick)) > SICK_DAYS for window in windows):
            forbid(call, promise, Barred.SICK_DAY)


def check_setting(call: Call, name: str, value: object) -> None:
    """Refuses a setting that would ease a lock. A lock in its cool-off follows a new cap."""
    old = call.settings.value(name)
    for promise in histories.undropped(call):
        terms = promise.latest
        if name == "monthly_cap":
            _move_cap(call, promise, monthly_cap.named(call, value if isinstance(value, Cap) else None))
        elif name == "proof_tools" and isinstance(value, tuple):
            if terms.proof_tool in set(old) - set(value):
                forbid(call, promise, Barred.DISALLOW)
        elif name == "pay_after" and isinstance(value, timedelta):
            if value > old:
                forbid(call, promise, Barred.LONGER_HOLD)
        elif value != old and _decides_days(name, terms):
            forbid(call, promise, Barred.SETTING)


def _decides_days(setting: str, terms: Terms) -> bool:
    if setting == "checkin_at":  # a cap is won at its last check-in
        return bool(terms.rule) and conditions.of(terms).is_cap
    return setting in ("day_ends_at", "week_starts")


def _move_cap(call: Call, promise: Promise, cap: Cap | None) -> None:
    if promise.lock is None or not is_locked(call, promise):
        return
    floors = (monthly_cap.in_force(call), monthly_cap.held_by(call, promise.lock))
    if cap is not None and any(floor is None or cap.is_below(floor) for floor in floors):
        forbid(call, promise, Barred.LOWER_CAP)
    call.ledger.set_lock(promise.id, monthly_cap.hold(promise.lock, cap))
