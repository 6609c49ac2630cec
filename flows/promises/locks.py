"""Lock-in: making a lock, and refusing every way round one."""

from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import Decimal

from ...core import claims, conditions, notices, questions
from ...core.caps import Cap
from ...core.notices import Notice
from ...core.questions import ReadBack
from ...core.score import History, Period
from ...display import lock_refusals
from ...display.lock_refusals import Barred
from ...records import By, Mark
from ...terms import Lock, Promise, Terms
from ...tooldata.wallet import wallet_calls
from ...values.periods import DAY, Span
from .. import calendars, disputes, histories
from ..context import Context
from ..money import monthly_cap, pricing
from ..proposals import Plan, Precondition, Proposal
from . import stake_terms

LONGEST = timedelta(days=90)
SICK_DAYS, SICK_WINDOW = 2, timedelta(days=30)


@dataclass(frozen=True)
class LockIn(Proposal):
    name = "lock"
    id: int
    until: date
    read_back: ReadBack | None = None  # if the data decides

    def plan(self, context: Context) -> Plan:
        promise = self._checked(context)
        precondition = Precondition(
            claims.LockWanted(promise), lock_refusals.lock_not_asked_for(self.id, self.until)
        )
        asked = question(
            context,
            promise.latest_on(context.today),
            self.until,
            is_new=not is_locked(context, promise),
            next_amount=pricing.next_amount(context, promise),
        )
        asked = replace(asked, running=_running(context, promise))
        return Plan(questions.before(asked, self.read_back), is_about_money=True, precondition=precondition)

    def apply(self, context: Context, quote: str) -> list[Notice]:
        promise = self._checked(context)
        if promise.lock and is_locked(context, promise):
            lock = replace(promise.lock, until=self.until)
        else:
            lock = monthly_cap.hold(Lock(self.until, context.now, quote), monthly_cap.in_force(context))
        context.ledger.set_lock(self.id, lock)
        monthly_cap.pin_currency(context)
        calendars.hold_for_locks(context.ledger, context.calendar, context.now)
        return [notices.Locked(promise, self.until, is_new=not is_locked(context, promise))]

    def _checked(self, context: Context) -> Promise:
        promise = histories.find_open(context, self.id)
        check_terms(context, promise.latest, self.until)
        if not is_locked(context, promise):  # a lock bars the change that would mend the call
            stake_terms.check_call(promise.latest)
        if not histories.is_current(context, promise):
            raise lock_refusals.nothing_to_lock(promise)
        if (until := locked_until(context, promise)) and self.until <= until:
            raise lock_refusals.lock_only_extends(until)
        return promise


def check_terms(context: Context, terms: Terms, until: date) -> None:
    if not context.today < until <= context.today + LONGEST:
        raise lock_refusals.lock_out_of_range(until, context.today + LONGEST)
    if not (terms.stake and terms.stake.tool and terms.stake.is_exact):
        raise lock_refusals.lock_needs_a_stake()
    if terms.starts and terms.starts > until:
        raise lock_refusals.lock_ends_before_it_starts(until, terms.starts)


def question(
    context: Context, terms: Terms, until: date, *, is_new: bool, next_amount: Decimal | None = None
) -> questions.LockIn:
    cap = monthly_cap.in_force(context)
    return questions.LockIn(
        terms,
        until,
        is_new,
        monthly_cap.has_room(cap, terms),
        cap=cap.limits.get(terms.currency or "") if cap else None,
        most=pricing.most_until(terms, Span(context.today, until), next_amount),
        hold=context.settings.pay_after if wallet_calls.is_money(terms) else timedelta(0),
    )


def _running(context: Context, promise: Promise) -> Period | None:
    """The lock pays for a period that has begun, on the terms that it began with. So it has to show them."""
    period = histories.recent(context, promise).period(context.today)
    if is_locked(context, promise) or period.outcome is Mark.OFF or period.is_optional:
        return None
    latest = promise.latest_on(context.today)
    has_other_terms = (period.terms.schedule, period.terms.goal, period.terms.by) != (
        latest.schedule,
        latest.goal,
        latest.by,
    )
    has_begun = period.terms.is_pooled and (period.days[0] < context.today or period.done > 0)
    return period if has_other_terms or (has_begun and period.last_day > context.today) else None


def unlock(context: Context, promise: Promise) -> Notice:
    forbid(context, promise, Barred.UNLOCK)
    if not is_locked(context, promise):
        raise lock_refusals.not_locked(promise)
    context.ledger.set_lock(promise.id, None)
    calendars.hold_for_locks(context.ledger, context.calendar, context.now)
    return notices.Unlocked(promise)


def locked_until(context: Context, promise: Promise) -> date | None:
    """In the cool-off too."""
    if promise.lock is None or context.today > promise.lock.until or promise.dropped_on:
        return None
    return promise.lock.until


def is_locked(context: Context, promise: Promise) -> bool:
    return locked_until(context, promise) is not None


def binds(context: Context, promise: Promise) -> bool:
    return promise.lock is not None and is_locked(context, promise) and context.now >= promise.lock.binds_at


def any_binds(context: Context) -> bool:
    return any(binds(context, promise) for promise in context.ledger.promises())


def forbid(context: Context, promise: Promise, barred: Barred) -> None:
    if promise.lock is not None and binds(context, promise):
        raise lock_refusals.locked(promise, promise.lock.until, barred)


def forbid_for_all(context: Context, barred: Barred) -> None:
    for promise in context.ledger.promises():
        forbid(context, promise, barred)


def check_age(context: Context, history: History, day: date) -> None:
    lock = history.promise.lock
    if lock is None or day >= context.today - histories.CORRECTABLE:
        return
    last = max(day, history.period(day).span.last)
    if context.calendar.day_of(lock.at) <= last < context.today - histories.CORRECTABLE:
        forbid(context, history.promise, Barred.OLD_DAY)


def check_mark(context: Context, history: History, day: date, mark: Mark | None) -> None:
    """`mark` is None for an amount."""
    promise = history.promise
    if promise.lock is None or not binds(context, promise):
        return
    # Judged by the data's entries alone, so that agreeing with the miss first does not hide it.
    data = History(promise, [each for each in history.entries if each.tool], history.today)
    if mark is not Mark.MISSED and data.outcome(day) is Mark.MISSED:
        forbid(context, promise, Barred.OVERRULE)
    if mark is not Mark.MISSED and disputes.of_day(history, day):
        forbid(context, promise, Barred.DISPUTE)
    if mark is Mark.OFF and sick_days_with(context, promise, day) > SICK_DAYS:
        forbid(context, promise, Barred.SICK_DAY)


def sick_days_with(context: Context, promise: Promise, day: date) -> int:
    """The most that a window would hold if this day were taken off. 0 while no lock binds."""
    if promise.lock is None or not binds(context, promise):
        return 0
    sick = {day}
    for each, log in histories.since(context, promise, day - SICK_WINDOW).logs.items():
        is_off = Mark.OFF in (log.said, *dict(log.doses).values())
        if is_off and log.last and log.last.by is not By.SILENCE and log.last.at >= promise.lock.binds_at:
            sick.add(each)
    windows = (Span(first, first + SICK_WINDOW - DAY) for first in sick)
    return max(sum(map(window.holds, sick)) for window in windows if window.holds(day))


def check_setting(context: Context, name: str, value: object) -> None:
    """Refuses a setting that would ease a lock. A lock in its cool-off follows a new cap."""
    old = context.settings.value(name)
    for promise in histories.undropped(context):
        terms = promise.latest
        if name == "monthly_cap":
            _move_cap(context, promise, monthly_cap.named(context, value if isinstance(value, Cap) else None))
        elif name == "proof_tools" and isinstance(value, tuple):
            if terms.proof_tool in set(old) - set(value):
                forbid(context, promise, Barred.DISALLOW)
        elif name == "pay_after" and isinstance(value, timedelta):
            if value > old:
                forbid(context, promise, Barred.LONGER_HOLD)
        elif value != old and (name, value) != ("reader", True) and _decides_days(name, terms):
            forbid(context, promise, Barred.SETTING)


def _decides_days(setting: str, terms: Terms) -> bool:
    if setting == "checkin_at":  # a cap is won at its last check-in
        return bool(terms.rule) and conditions.of(terms).is_cap
    if setting == "reader":  # with none, any picture and a yes keep the day
        return terms.needs_a_photo
    return setting in ("day_ends_at", "week_starts")


def _move_cap(context: Context, promise: Promise, cap: Cap | None) -> None:
    if promise.lock is None or not is_locked(context, promise):
        return
    floors = (monthly_cap.in_force(context), monthly_cap.held_by(context, promise.lock))
    if cap is not None and any(floor is None or cap.is_below(floor) for floor in floors):
        forbid(context, promise, Barred.LOWER_CAP)
    context.ledger.set_lock(promise.id, monthly_cap.hold(promise.lock, cap))
