"""Lock-in: making a lock, and refusing every way round one."""

from __future__ import annotations

from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

from . import drafts, histories, intents, owner, stakes, wording
from .call import Call
from .errors import Refused
from .periods import Span
from .records import Action, Kind
from .score import History, Mark
from .terms import Lock, Promise

LONGEST = timedelta(days=90)
SICK_DAYS, SICK_WINDOW = 2, timedelta(days=30)


def is_locked(call: Call, promise: Promise) -> bool:
    """True in the cool-off too."""
    return promise.lock is not None and call.today <= promise.lock.until and not promise.dropped_on


def binds(call: Call, promise: Promise) -> bool:
    return promise.lock is not None and is_locked(call, promise) and call.now >= promise.lock.binds_at


def forbid(call: Call, promise: Promise, deed: str) -> None:
    if promise.lock is not None and binds(call, promise):
        until = wording.date_of(promise.lock.until)
        raise Refused(f"{wording.safe(promise.what)} is locked in until {until}, so {deed}.")


def lock(call: Call, id: int, until: date, quote: str) -> Promise:
    owner.require_quote(call, quote)
    with call.ledger.transaction():
        promise = histories.find_open(call, id)
        _check(call, promise, until)
        if not (call.typed or call.confirmed or intents.locks(owner.request(call, quote, promise.what, id))):
            raise Refused(
                f'A lock has to be asked for plainly: say "lock it in", or type /promises lock {id} {until}.'
            )
        old = promise.lock if is_locked(call, promise) else None
        if old is not None and until <= old.until:
            raise Refused(f"It is already locked until {old.until}, and a lock can only be extended.")
        owner.require_yes(
            call, Action("lock", {"id": id, "until": str(until)}, quote, _question(call, promise, until))
        )
        owner.bind(call)
        new = replace(old, until=until) if old else Lock(until, call.now, quote, call.settings.monthly_cap)
        call.ledger.set_lock(id, new)
    undo = f" Until this time tomorrow, /promises unlock {id} undoes it." if old is None else ""
    call.say(f"🔒 {wording.safe(promise.what)} is locked in until {wording.date_of(until)}.{undo}")
    return replace(promise, lock=new)


def unlock(call: Call, promise: Promise) -> None:
    forbid(call, promise, "it can no longer be unlocked")
    if not is_locked(call, promise):
        raise Refused(f"{wording.safe(promise.what)} is not locked in.")
    call.ledger.set_lock(promise.id, None)
    call.say(f"{wording.safe(promise.what)} is no longer locked in.")


def check_mark(call: Call, history: History, day: date, kind: Kind) -> None:
    promise = history.promise
    if promise.lock is None or not binds(call, promise):
        return
    # Judged by the data's entries alone, so that agreeing with the miss first does not hide it.
    data = History(promise, [each for each in history.entries if each.tool], history.today)
    if kind is not Kind.MISSED and data.outcome(day) is Mark.MISSED:
        forbid(call, promise, "your word cannot overrule a miss that the data decided")
    if kind is Kind.OFF:
        longer = histories.since(call, promise, day - SICK_WINDOW)
        sick = {day} | {
            each
            for each, log in longer.logs.items()
            if log.said is Mark.OFF and log.last and log.last.at >= promise.lock.binds_at
        }
        windows = (Span(first, first + SICK_WINDOW - timedelta(days=1)) for first in sick)
        if any(window.holds(day) and sum(map(window.holds, sick)) > SICK_DAYS for window in windows):
            forbid(call, promise, f"it allows {SICK_DAYS} sick days in any 30, and those are taken")


def check_setting(call: Call, name: str, value: object) -> None:
    """Refuses a setting that would ease a lock. A lock in its cool-off follows a new cap."""
    old = getattr(call.settings, name)
    for promise in histories.undropped(call):
        terms = promise.latest
        if name == "monthly_cap" and promise.lock and is_locked(call, promise):
            cap = value if isinstance(value, Decimal) else None
            floors = (old, promise.lock.cap)
            if cap is not None and any(floor is None or cap < floor for floor in floors):
                forbid(call, promise, "monthly_cap cannot be lowered")
            call.ledger.set_lock(promise.id, replace(promise.lock, cap=cap))
        elif name == "proof_tools" and isinstance(value, tuple):
            if terms.proof_tool in set(old) - set(value):
                forbid(call, promise, "its proof tool has to stay allowed")
        elif value != old and (
            name in ("day_ends_at", "week_starts")
            or (name == "checkin_at" and terms.rule and drafts.rule_of(terms).is_cap)
        ):
            forbid(call, promise, f"{name} cannot change")


def _check(call: Call, promise: Promise, until: date) -> None:
    terms = promise.latest
    if not call.today < until <= call.today + LONGEST:
        raise Refused(f"A lock cannot end on {until}. Choose a day from tomorrow to {call.today + LONGEST}.")
    if not (terms.consequence and terms.enforcer_tool and stakes.is_exact(terms)):
        raise Refused(
            "A lock needs a consequence, the tool that carries it out, and either the exact call "
            "or an amount and a recipient. Add those to the promise first."
        )
    if not histories.is_current(call, promise):
        raise Refused(f"{wording.safe(promise.what)} is over, so there is nothing to lock.")


def _question(call: Call, promise: Promise, until: date) -> str:
    terms = promise.latest
    cool_off = "" if is_locked(call, promise) else " You have 24 hours to undo this."
    silence = (
        "No answer counts as a miss."
        if terms.silence_is_miss
        else 'An unanswered day is no miss, unless you tell me "silence counts as a miss".'
    )
    return (
        f"Lock in {wording.safe(terms.what)} ({wording.schedule(terms)}) until {wording.day(until)}? "
        f"Each miss then means: {wording.stake(terms)}, without asking you again. "
        f"It cannot be dropped, eased or paused.{cool_off} {silence} "
        'If Hermes itself asks about that tool, choose "always".'
    )
