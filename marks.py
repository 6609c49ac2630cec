"""The owner's word on a day: kept, missed, off, an amount, or a correction of one of these."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date, time
from decimal import Decimal
from typing import NamedTuple

from . import histories, locks, owner, periods, quotes, stakes, wording
from .call import Call
from .errors import Misused, Refused
from .periods import DAY, Span
from .records import Action, By, Entry, Item, Kind
from .score import History
from .terms import MAX_TEXT, Promise

NIGHT_ENDS = time(4)


class Marking(NamedTuple):
    promise_id: int
    day: date
    kind: Kind
    amount: Decimal | None = None


def owners_today(call: Call) -> date:
    """In the small hours, with last night's check-in open, "today" is still that day."""
    if call.now.astimezone(call.calendar.zone).time() < NIGHT_ENDS:
        asked = call.ledger.checkins(call.today - DAY)
        # The message that is being handled may just have closed it.
        is_open = any(each.open and each.day == call.today - DAY for each in asked)
        if is_open or any(item.day == call.today - DAY for item in call.written):
            return call.today - DAY
    return call.today


def parse_day(call: Call, text: str) -> date:
    is_relative = text.strip().lower() in ("today", "yesterday")
    return periods.parse_day(text, owners_today(call) if is_relative else call.today)


def record(call: Call, markings: Sequence[Marking], quote: str) -> None:
    """Markings that the model proposes. Either all are written, or all are asked about."""
    owner.require_quote(call, quote)
    if len({each.promise_id for each in markings}) < len(markings):
        raise Misused("results names a promise twice. Pass one result for each.")
    with call.ledger.transaction():
        pairs = [(_checked(call, each), each) for each in markings]
        for history, each in pairs:
            terms = history.promise.terms_on(each.day)
            if terms.sums_week and terms.limit is None and each.kind is Kind.KEPT:
                raise Misused(
                    f"#{each.promise_id} adds up over the week. Ask the user for the amount, and pass that."
                )
        pairs = [(history, each) for history, each in pairs if _is_new(call, history, each)]
        if not pairs:
            return
        rows = [
            [each.promise_id, str(each.day), each.kind, each.amount and str(each.amount)] for _, each in pairs
        ]
        question = f"Record for {wording.day(pairs[0][1].day)}: {'; '.join(_ask(*pair) for pair in pairs)}?"
        owner.require_support(
            call,
            Action("record", {"markings": rows}, quote, question),
            lambda words: all(
                _is_said(call, words, quote, history.promise, each, len(markings) > 1)
                for history, each in pairs
            ),
        )
        write(call, [each for _, each in pairs], quote)


def from_json(rows: Sequence[Sequence[str]]) -> list[Marking]:
    return [
        Marking(int(id), date.fromisoformat(day), Kind(kind), None if amount is None else Decimal(amount))
        for id, day, kind, amount in rows
    ]


def write(call: Call, markings: Sequence[Marking], quote: str) -> None:
    """Markings that are known to be the owner's word."""
    with call.ledger.transaction():
        owner.bind(call)
        promises = {promise.id: promise for promise in histories.undropped(call)}
        entries = [
            Entry(each.promise_id, each.day, each.kind, By.OWNER, quote[:MAX_TEXT], call.now, each.amount)
            for each in markings
            if not _is_repeat(_checked(call, each, promises.get(each.promise_id)), each)
        ]
        append(call, entries)
        call.lines[:0] = [standing(call, promises[each.promise_id], each.day) for each in markings]


def append(call: Call, entries: Sequence[Entry]) -> None:
    """Writes entries, and with them the debts that they make or void."""
    if not entries:
        return
    with call.ledger.transaction():
        call.ledger.append(entries)
        call.entries += entries
        call.changed = True
        promises = {promise.id: promise for promise in call.ledger.promises()}
        if stakes.debts(call):
            for entry in entries:
                stakes.review(call, promises[entry.promise_id], Span(entry.day, entry.day))
        # A kept day can lose nothing.
        at_risk = {entry.promise_id for entry in entries if entry.kind is not Kind.KEPT}
        stakes.announce(call, [promises[id] for id in sorted(at_risk)])


def undo(call: Call) -> None:
    """Takes back the owner's last answer or record. Used again, it takes back the one before."""
    with call.ledger.transaction():
        owner.bind(call)
        recent = {each.id: histories.recent(call, each) for each in histories.undropped(call)}
        own = [entry for history in recent.values() for entry in history.entries if entry.by is By.OWNER]
        batch = max((entry.batch for entry in own), default=0)
        last = [entry for entry in own if entry.batch == batch]
        if not last or any(entry.day < call.today - histories.CORRECTABLE for entry in last):
            raise Refused("There is nothing to undo: undo takes back an answer from the last 7 days.")
        append(
            call,
            [
                Entry(each.promise_id, each.day, Kind.UNDO, By.OWNER, "undo", call.now, undoes=each.id)
                for each in last
            ],
        )
        call.lines[:0] = [
            "Undone.",
            *(standing(call, recent[each.promise_id].promise, each.day) for each in last),
        ]


def standing(call: Call, promise: Promise, day: date) -> str:
    """How the day now stands, and the score with it."""
    history, streak = histories.with_streak(call, promise)
    period = history.period(day)
    sign = wording.sign(history, day)
    text = (
        f"{sign} {wording.safe(promise.what)}, {wording.day(day, call.today)}: "
        f"{wording.day_result(history, day)}"
    )
    if period.is_week:
        when = "this week" if period.span.holds(call.today) else "that week"
        return f"{text} ({wording.week_progress(period)} {when})"
    return text if period.terms.cadence == "once" else f"{text} ({wording.streak(streak, period.terms)})"


def cannot_skip(promise: Promise) -> str:
    return f"{wording.safe(promise.what)} is a one-off, so it cannot be skipped. Move it or drop it."


def _checked(call: Call, marking: Marking, promise: Promise | None = None) -> History:
    promise = promise or histories.find_open(call, marking.promise_id)
    day, kind, name = marking.day, marking.kind, wording.safe(promise.what)
    history, terms = histories.since(call, promise, min(day, call.today)), promise.terms_on(day)
    if day > history.today:
        raise Refused(f"{day} has not come yet. For a day off ahead, pause the promise.")
    if day < call.today - histories.CORRECTABLE:
        raise Refused(f"{day} is more than 7 days ago, and can no longer be changed.")
    if not promise.is_due(day):
        raise Refused(f"{wording.label(terms, day)} is not due on {wording.day(day)}.")
    if (
        promise.is_paused(day)
        and kind not in (Kind.KEPT, Kind.OFF)
        and (terms.target is None or kind is not Kind.ADD)
    ):
        raise Refused(f"{name} is paused on {wording.day(day)}. Resume it first.")
    if marking.amount is not None and terms.goal is None:
        raise Refused(f"{name} has no target or limit, so it takes kept or missed, not an amount.")
    if terms.cadence == "once" and kind is Kind.OFF:
        raise Refused(cannot_skip(promise))
    if terms.cadence == "once" and kind in (Kind.MISSED, Kind.TOTAL) and day < (terms.due or day):
        raise Refused(f"{name} is not due until {terms.due}, so it cannot be missed yet.")
    locks.check_mark(call, history, day, kind)
    return history


def _is_repeat(history: History, marking: Marking) -> bool:
    last = history.log(marking.day).last
    # Agreeing with a first reading is news: it makes the miss firm.
    if last is None or marking.kind is Kind.ADD or last.by is By.FIRST_READING:
        return False
    return (last.kind, last.amount) == (marking.kind, marking.amount)


def _is_new(call: Call, history: History, marking: Marking) -> bool:
    if Item(marking.promise_id, marking.day) not in call.written:
        return True
    last = history.log(marking.day).last
    if (
        last is None
        or last.amount != marking.amount
        or (marking.amount is None and last.kind is not marking.kind)
    ):
        raise Refused(f"This message has already recorded #{marking.promise_id} for {marking.day}.")
    return False


def _ask(history: History, marking: Marking) -> str:
    terms = history.promise.terms_on(marking.day)
    name = wording.safe(history.promise.what)
    if marking.amount is not None:
        how = "add" if marking.kind is Kind.ADD else "the day's total is"
        return f"{name}, {how} {wording.amount(marking.amount, terms.unit)}"
    return f"{name} {'day off' if marking.kind is Kind.OFF else marking.kind}"


def _is_said(
    call: Call, words: str, quote: str, promise: Promise, marking: Marking, is_one_of_many: bool
) -> bool:
    ago = (owners_today(call) - marking.day).days
    if ago not in (0, 1) or marking.kind in (Kind.OFF, Kind.TOTAL):
        return False
    kept = None if marking.amount is not None else marking.kind is Kind.KEPT
    claim = quotes.Claim(
        promise.terms_on(marking.day),
        ago == 1,
        periods.DAY_NAMES[marking.day.weekday()],
        kept,
        marking.amount,
    )
    others = [each.what for each in histories.undropped(call) if each.id != promise.id]
    # One quote cannot sit in every clause of a message that reports on several promises.
    return quotes.supports(words, words if is_one_of_many else quote, claim, others, call.vocabulary)
