"""The owner's word on a day: kept, missed, off, an amount, or a correction of one of these."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

from ...core import claims, notices, periods, questions
from ...core.errors import Misused, Refused, Unavailable
from ...core.notices import Notice
from ...core.periods import DAY, WEEK, Span
from ...core.records import By, Entry, Item, Kind, Mark
from ...core.score import History
from ...core.terms import MAX_TEXT, Promise
from ...display import refusals
from .. import histories, owner
from ..call import Call
from ..promising import locks
from ..proposals import Plan, Proposal
from . import entries

LONGEST_RANGE = 92  # days
MOST_DAYS_TOLD = 2

_OLDEST = "oldest_correction"
_REPEATED = "last_answer_repeated"


@dataclass(frozen=True)
class Marking:
    """Either a mark, or an amount."""

    promise_id: int
    day: date
    mark: Mark | None = None
    amount: Decimal | None = None
    is_total: bool = False
    quote: str = ""  # its own part of an answer to several items
    note: str | None = None

    def kind(self, promise: Promise) -> Kind:
        if self.mark is not None:
            return Kind(self.mark)
        if promise.latest.reach is not None:
            return Kind.VALUE
        return Kind.TOTAL if self.is_total else Kind.ADD


@dataclass(frozen=True)
class Record(Proposal):
    """Either all of the markings are written, or all are asked about."""

    name = "record"
    markings: tuple[Marking, ...]

    def plan(self, call: Call) -> Plan | None:
        if len({(each.promise_id, each.day) for each in self.markings}) < len(self.markings):
            raise Misused("results names a promise twice. Pass one result for each.")
        reports, new = [], defaultdict(list)
        for marking in self.markings:
            history = _checked(call, marking, histories.find_open(call, marking.promise_id))
            terms = history.promise.terms_on(marking.day)
            if terms.adds_up and terms.limit is None and marking.mark is Mark.KEPT:
                raise Misused(f"#{marking.promise_id} adds up. Ask the user for the amount, and pass that.")
            if _is_new(call, history, marking):
                reports.append(_report(history, marking))
                new[marking.promise_id].append(marking)
        may_cost = any(_may_cost(call, each) for each in new.values())
        return Plan(questions.RecordDays(tuple(reports)), reports, may_cost) if reports else None

    def apply(self, call: Call, quote: str) -> list[Notice]:
        return write(call, [each for each in self.markings if not _is_written(call, each)], quote)

    def noted(self, remark: str) -> Record:
        return Record(tuple(replace(each, note=each.note or remark) for each in self.markings))


def parse_day(call: Call, text: str, *, nearest: bool = False) -> date:
    """A weekday is the last such day or, with `nearest`, the coming one if that is closer."""
    if text.strip().lower() in ("today", "yesterday"):
        return periods.parse_day(text, histories.owners_today(call))
    last, coming = (periods.parse_day(text, call.today, ahead=ahead) for ahead in (False, True))
    return coming if nearest and coming - call.today < call.today - last else last


def write(call: Call, markings: Sequence[Marking], quote: str) -> list[Notice]:
    """Markings that are known to be the owner's word."""
    with call.ledger.transaction():
        owner.bind(call)
        live = {promise.id: promise for promise in histories.undropped(call)}
        new = []
        for marking in markings:
            promise = live.get(marking.promise_id) or histories.find_open(call, marking.promise_id)
            if not _is_repeat(_checked(call, marking, promise), marking):
                new.append(_entry(call, promise, marking, quote))
        if markings:
            _note_repeat(call, not new)
            _note_oldest(call, min(each.day for each in markings))
        about_debts = entries.append(call, new)
        return [*_standings(call, live, markings), *about_debts]


def skip_all(call: Call, day: date, quote: str) -> list[Notice]:
    """A day off from whatever is due and not kept. One undo takes it all back."""
    markings, refused = [], []
    with call.ledger.transaction():
        for promise in histories.current(call):
            if promise.latest.is_once or not promise.is_due(day) or promise.is_paused(day):
                continue
            marking = Marking(promise.id, day, Mark.OFF)
            try:
                if _checked(call, marking, promise).mark(day) is not Mark.KEPT:
                    markings.append(marking)
            except Unavailable:
                raise
            except Refused as error:
                refused.append(notices.NotSaved(str(error)))
        return [*write(call, markings, quote), *refused]


def undo(call: Call, check: Callable[[Entry], None] = lambda _: None) -> list[Notice]:
    """Takes back the owner's last answer or record. Used again, it takes back the one before.

    `check` is shown each entry first, and may refuse.
    """
    with call.ledger.transaction():
        owner.bind(call)
        if call.ledger.value(_REPEATED):
            _note_repeat(call, False)
            return [notices.Undone(was_a_repeat=True)]
        oldest = date.fromisoformat(call.ledger.value(_OLDEST) or str(date.max))
        first = min(oldest, call.today - histories.RECENT)
        recent = {each.id: histories.since(call, each, first) for each in histories.undropped(call)}
        own = [entry for history in recent.values() for entry in history.entries if entry.by is By.OWNER]
        batch = max((entry.batch for entry in own), default=0)
        last = [entry for entry in own if entry.batch == batch]
        if not last or call.now - last[0].at > histories.CORRECTABLE + DAY:
            raise refusals.nothing_to_undo()
        for entry in last:
            check(entry)
            locks.check_age(call, recent[entry.promise_id], entry.day)
        about_debts = entries.append(
            call,
            [
                Entry(each.promise_id, each.day, Kind.UNDO, By.OWNER, "undo", call.now, undoes=each.id)
                for each in last
            ],
        )
        live = {id: history.promise for id, history in recent.items()}
        return [notices.Undone(), *_standings(call, live, last), *about_debts]


def standing(call: Call, promise: Promise, day: date) -> notices.DayMarked:
    history, streak = histories.with_streak(call, promise)
    if day < call.today - WEEK:
        history = histories.since(call, promise, day)
    return notices.DayMarked(history, day, streak)


def due_days(call: Call, id: int, span: Span) -> list[date]:
    """The days of a range that a report on all of it speaks of."""
    promise = histories.find_open(call, id)
    if span.last < span.first:
        raise refusals.ends_before_it_starts(*span)
    if span.length > LONGEST_RANGE:
        raise Misused(f"A range can hold {LONGEST_RANGE} days at most.")
    days = [day for day in span.days() if promise.is_due(day) and not promise.is_paused(day)]
    return days or [span.first]


def _standings(call: Call, live: Mapping[int, Promise], written: Sequence[Marking | Entry]) -> list[Notice]:
    """A line for each day or, for many days of one promise, a line for them all."""
    days = defaultdict(list)
    for each in written:
        days[each.promise_id].append(each.day)
    told: list[Notice] = []
    for id, own in days.items():
        if len(own) <= MOST_DAYS_TOLD:
            told += [standing(call, live[id], day) for day in own]
        else:
            first = standing(call, live[id], min(own))
            told.append(notices.DaysMarked(first.history, tuple(sorted(own)), first.streak))
    return told


def _note_oldest(call: Call, day: date) -> None:
    """An undo looks back only as far as it has to."""
    if day < call.today - histories.RECENT and str(day) < (call.ledger.value(_OLDEST) or str(date.max)):
        call.ledger.set_value(_OLDEST, str(day))


def _report(history: History, marking: Marking) -> claims.Reported:
    day, logged = marking.day, history.log(marking.day).amount
    return claims.Reported(history.promise, day, marking.mark, marking.amount, marking.is_total, logged)


def _entry(call: Call, promise: Promise, marking: Marking, quote: str) -> Entry:
    said = (marking.quote or quote)[:MAX_TEXT]
    return Entry(
        marking.promise_id,
        marking.day,
        marking.kind(promise),
        By.OWNER,
        said,
        call.now,
        marking.amount,
        note=marking.note,
    )


def _note_repeat(call: Call, is_repeat: bool) -> None:
    """A repeat writes no entry, so without this note an undo would take back the answer before it."""
    if is_repeat != bool(call.ledger.value(_REPEATED)):
        call.ledger.set_value(_REPEATED, "yes" if is_repeat else None)


def _checked(call: Call, marking: Marking, promise: Promise) -> History:
    day, kind = marking.day, marking.kind(promise)
    history, terms = histories.since(call, promise, min(day, call.today)), promise.terms_on(day)
    if day > (call.today + WEEK if kind is Kind.OFF else history.today):
        raise refusals.not_come_yet(day)
    if not promise.is_due(day):
        raise refusals.not_due(terms, day)
    is_a_bonus = kind in (Kind.KEPT, Kind.OFF) or (kind is Kind.ADD and terms.target is not None)
    if promise.is_paused(day) and not is_a_bonus:
        raise refusals.paused_on(promise, day)
    if marking.amount is not None and terms.aim is None:
        raise refusals.takes_no_amount(promise)
    if terms.is_once and kind is Kind.OFF:
        raise refusals.one_off_cannot_skip(promise)
    would_settle = kind is Kind.MISSED or (kind is Kind.TOTAL and not history.is_progress(day))
    if terms.due and day < terms.due and would_settle:
        raise refusals.not_due_yet(promise, terms.due)
    locks.check_age(call, history, day)
    locks.check_mark(call, history, day, marking.mark)
    return history


def _may_cost(call: Call, markings: Sequence[Marking]) -> bool:
    """Whether these, all of one promise, together lose a day or a period that has a stake."""
    promise = histories.find(call, markings[0].promise_id)
    if not (staked := [each for each in markings if promise.terms_on(each.day).stake]):
        return False
    before = histories.since(call, promise, min(call.today, *(each.day for each in markings)))
    # As it will stand once the day is over, when a short amount is a miss.
    added = [_entry(call, promise, each, "") for each in markings]
    after = History(promise, [*before.entries, *added], call.today + DAY)
    return any(
        each.mark is Mark.MISSED
        or (after.outcome(each.day) is Mark.MISSED and before.outcome(each.day) is not Mark.MISSED)
        for each in staked
    )


def _is_repeat(history: History, marking: Marking) -> bool:
    last = history.log(marking.day).last
    # Agreeing with a first reading is news: it makes the miss firm.
    if last is None or marking.kind(history.promise) is Kind.ADD or last.by is By.FIRST_READING:
        return False
    if marking.note not in (None, last.note):
        return False
    return (last.kind, last.amount) == (marking.kind(history.promise), marking.amount)


def _is_written(call: Call, marking: Marking) -> bool:
    return Item(marking.promise_id, marking.day) in call.written


def _is_new(call: Call, history: History, marking: Marking) -> bool:
    if not _is_written(call, marking):
        return True
    last = history.log(marking.day).last
    if (
        last is None
        or last.amount != marking.amount
        or (marking.mark and last.kind is not Kind(marking.mark))
    ):
        raise refusals.already_recorded(history.promise, marking.day)
    return False
