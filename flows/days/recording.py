"""The owner's word on a day: kept, missed, off, an amount, or a correction of one of these."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from decimal import Decimal

from ... import state
from ...core import claims, comebacks, meanings, notices, questions
from ...core.notices import Notice
from ...core.score import History
from ...display import refusals
from ...errors import Misused, Refused
from ...language import clauses, typed_days, vocabulary
from ...records import By, Entry, Item, Kind, Mark
from ...terms import MAX_TEXT, Promise
from ...values import currencies
from ...values.periods import DAY, WEEK, Span
from .. import histories, owner
from ..context import Context
from ..outbox import last_question
from ..promises import locks
from ..proposals import Plan, Proposal
from . import entries, hours, obstacles

LONGEST_RANGE = 92  # days
MOST_DAYS_TOLD = 2


@dataclass(frozen=True)
class Marking:
    """Either a mark, or an amount."""

    promise_id: int
    day: date
    mark: Mark | None = None
    amount: Decimal | None = None
    is_total: bool = False
    quote: str = ""  # for the log: the owner's words on this promise, if they answered several
    note: str | None = None
    is_so_far: bool = False  # the owner has called the total a running one
    at: datetime | None = None  # when it was done, if that was said
    is_whole_day: bool = False  # it speaks for all of the day's `times`, or is its last amount


@dataclass(frozen=True)
class Record(Proposal):
    """Either all of the markings are written, or all are asked about."""

    name = "record"
    markings: tuple[Marking, ...]

    def plan(self, context: Context) -> Plan | None:
        if len({(each.promise_id, each.day, each.at) for each in self.markings}) < len(self.markings):
            raise Misused("results names a promise twice. Pass one result for each.")
        reports, new = [], defaultdict(list)
        for given in self.markings:
            promise = histories.find_open(context, given.promise_id)
            marking = placed(context, promise, given)
            history = checked(context, marking, promise)
            if _is_new(context, history, marking):
                reports.append(_report(context, history, marking, given))
                new[marking.promise_id].append(marking)
        if not reports:
            return None
        is_doubtful = any(_is_doubtful(context, report) for report in reports)
        may_cost = any(_may_cost(context, each) for each in new.values())
        return Plan(questions.RecordDays(tuple(reports)), () if is_doubtful else reports, may_cost)

    def apply(self, context: Context, quote: str) -> list[Notice]:
        new = [each for each in _all_placed(context, self.markings) if not _is_written(context, each)]
        return obstacles.with_question(context, write(context, new, quote))

    def noted(self, remark: str) -> Record:
        return Record(tuple(replace(each, note=each.note or remark) for each in self.markings))


def parse_day(context: Context, text: str, *, nearest: bool = False) -> date:
    """A weekday is the last such day or, with `nearest`, the coming one if that is closer."""
    if text.strip().lower() in ("today", "yesterday"):
        return typed_days.parse(text, histories.owners_today(context))
    last, coming = (typed_days.parse(text, context.today, ahead=ahead) for ahead in (False, True))
    return coming if nearest and coming - context.today < context.today - last else last


def unnamed_day(context: Context, promise: Promise, *, is_amount: bool) -> date:
    """The day that a report is about if it names none. What is asked the next day is still open then."""
    today = histories.owners_today(context)
    yesterday = today - DAY
    if not promise.terms_on(today).ask_next_day or not promise.is_due(yesterday):
        return today
    is_of_today = any(
        clauses.has(context.words or "", kind, vocabulary.load()) for kind in ("today", "sofar")
    )
    is_reminded = Item(promise.id, today) in (
        *context.memo.reminded,
        *last_question.current(context).reminded,
    )
    if is_of_today or is_reminded or promise.is_paused(yesterday):
        return today
    if histories.since(context, promise, yesterday).awaits(yesterday):
        return yesterday
    # A word that is said twice must not miss a second night. An amount must not replace a settled one.
    is_before_checkin = context.now < context.calendar.moment(today, context.settings.checkin_at)
    return yesterday if is_before_checkin and not is_amount else today


def placed(context: Context, promise: Promise, marking: Marking) -> Marking:
    """On the day that it counts for."""
    terms, day = promise.terms_on(marking.day), marking.day
    if marking.mark in (Mark.MISSED, Mark.OFF):
        return marking
    if terms.by and terms.due and terms.due < day and (marking.at is None or marking.at > context.now):
        return replace(marking, day=terms.due, at=None)  # the owner is asked whether it was in time
    if day == context.today and hours.is_last_nights(context, promise, day, marking.at or context.now):
        return replace(marking, day=day - DAY, at=marking.at or (context.now if terms.times else None))
    early = hours.early(context, promise, day)
    return marking if early is None else replace(marking, day=early.due, at=None)


def timing(context: Context, promise: Promise, given: Marking) -> claims.Timing:
    marking = placed(context, promise, given)
    if not (promise.terms_on(marking.day).has_hours or marking.day != given.day):
        return claims.Timing()
    history = histories.since(context, promise, min(marking.day, context.today))
    return replace(
        _timing(context, history, marking), counts_for=None if marking.day == given.day else marking.day
    )


def timing_with(context: Context, report: claims.Reported, at: str | None) -> claims.Timing | None:
    """What the report would mean with this time, or with none. None if that cannot be read, or is refused."""
    promise, day = report.promise, report.day
    try:
        moment = hours.said(context, promise, day, at)
        return timing(
            context, promise, Marking(promise.id, day, report.mark, report.amount, report.is_total, at=moment)
        )
    except (ValueError, Refused):
        return None


def pinned(context: Context, promise: Promise, marking: Marking) -> Marking:
    """A dose goes by the time of its report, and not by that of a yes which comes hours later."""
    is_of_today = marking.day == histories.owners_today(context) and not _is_written(context, marking)
    if marking.at is not None or not (promise.terms_on(marking.day).times and is_of_today):
        return marking
    is_correction = histories.since(context, promise, marking.day).log(marking.day).said
    return marking if is_correction else replace(marking, at=context.now)


def _timing(context: Context, history: History, marking: Marking) -> claims.Timing:
    day, terms = marking.day, history.promise.terms_on(marking.day)
    if terms.times:
        is_whole_day = marking.is_whole_day or (marking.mark is Mark.OFF and marking.at is None)
        return claims.Timing(dose=None if is_whole_day else hours.dose(context, history, day, marking.at))
    if marking.mark in (Mark.MISSED, Mark.OFF):
        return claims.Timing()
    if marking.amount is not None and terms.target is not None:
        replaced = history.log(day).amount if marking.is_total else 0
        if history.counted(day) - replaced + marking.amount < terms.target:
            return claims.Timing()  # a part is no more done for being late
    return hours.in_time_or_late(context, history, day, marking.at)


def entries_for(context: Context, markings: Sequence[Marking], quote: str) -> list[Entry]:
    """What `write` would append."""
    live = {promise.id: promise for promise in histories.undropped(context)}
    new = []
    for given in markings:
        promise = live.get(given.promise_id) or histories.find_open(context, given.promise_id)
        marking = placed(context, promise, given)
        history = checked(context, marking, promise)
        entry = _entry(context, history, marking, quote)
        if not _is_repeat(history, entry):
            new.append(entry)
        elif entry.note not in (None, history.notes.get(entry.day)):  # by itself, so that a proof stays
            new.append(entry._replace(kind=Kind.NOTE, amount=None, clock=None))
    return new


def write(context: Context, markings: Sequence[Marking], quote: str) -> list[Notice]:
    """Markings that are known to be the owner's word."""
    with context.ledger.transaction():
        owner.bind(context)
        markings = _all_placed(context, markings)
        new = entries_for(context, markings, quote)
        if markings:
            note_nothing_to_undo(context, not new)
            _note_oldest(context, min(each.day for each in markings))
        about_debts = entries.append(context, new)
        return [*_standings(context, markings), *about_debts]


def undo(context: Context) -> list[Notice]:
    """Takes back the owner's last answer or record. Used again, it takes back the one before."""
    with context.ledger.transaction():
        owner.bind(context)
        if not (last := last_answer(context)):
            note_nothing_to_undo(context, False)
            return [notices.Undone(was_a_repeat=True)]
        about_debts = entries.append(context, undoing(context, last))
        return [notices.Undone(), *_standings(context, last), *about_debts]


def last_answer(context: Context) -> list[Entry]:
    """What an undo would take back. Empty if that answer was a repeat, and so wrote nothing."""
    if state.LAST_ANSWER_WAS_A_REPEAT.get(context.ledger):
        return []
    first = min(state.OLDEST_CORRECTION.get(context.ledger) or date.max, context.today - histories.RECENT)
    recent = {each.id: histories.since(context, each, first) for each in histories.undropped(context)}
    own = [entry for history in recent.values() for entry in history.entries if entry.is_the_owners]
    batch = max((entry.batch for entry in own), default=0)
    last = [entry for entry in own if entry.batch == batch]
    if not last or context.now - last[0].at > histories.CORRECTABLE + DAY:
        raise refusals.nothing_to_undo()
    for entry in last:
        locks.check_age(context, recent[entry.promise_id], entry.day)
    return last


def undoing(context: Context, last: Sequence[Entry]) -> list[Entry]:
    return [
        Entry(each.promise_id, each.day, Kind.UNDO, By.OWNER, "undo", context.now, undoes=each.id)
        for each in last
    ]


def standing(context: Context, promise: Promise, day: date) -> notices.DayMarked:
    history, streak = histories.with_streak(context, promise)
    if day < context.today - WEEK:
        history = histories.since(context, promise, day)
    # Only a miss, and the day after one, need a longer look back.
    if streak.days > 1 or not comebacks.apply_to(promise.terms_on(day)):
        return notices.DayMarked(history, day, streak)
    history = histories.since(context, promise, min(day, context.today) - comebacks.LOOKS_BACK)
    return notices.DayMarked(history, day, streak, comebacks.lately(history, day))


def due_days(context: Context, id: int, span: Span) -> list[date]:
    """The days of a range that a report on all of it speaks of."""
    promise = histories.find_open(context, id)
    if span.last < span.first:
        raise refusals.ends_before_it_starts(*span)
    if span.length > LONGEST_RANGE:
        raise Misused(f"A range can hold {LONGEST_RANGE} days at most.")
    days = [day for day in span.days() if promise.is_due(day) and not promise.is_paused(day)]
    return days or [span.first]


def _all_placed(context: Context, markings: Sequence[Marking]) -> list[Marking]:
    known = {promise.id: promise for promise in context.ledger.promises()}
    return [
        placed(context, known[each.promise_id], each) if each.promise_id in known else each
        for each in markings
    ]


def _standings(context: Context, written: Sequence[Marking | Entry]) -> list[Notice]:
    """A line for each day or, for many days of one promise, a line for them all."""
    live = {promise.id: promise for promise in context.ledger.promises()}
    days: dict[int, list[date]] = defaultdict(list)
    for each in written:
        if each.day not in days[each.promise_id]:
            days[each.promise_id].append(each.day)
    told: list[Notice] = []
    for id, own in days.items():
        if len(own) <= MOST_DAYS_TOLD:
            told += [standing(context, live[id], day) for day in own]
        else:
            first = standing(context, live[id], min(own))
            told.append(notices.DaysMarked(first.history, tuple(sorted(own)), first.streak))
    return told


def _note_oldest(context: Context, day: date) -> None:
    """An undo looks back only as far as it has to."""
    if day < context.today - histories.RECENT:
        state.OLDEST_CORRECTION.set(
            context.ledger, min(day, state.OLDEST_CORRECTION.get(context.ledger) or day)
        )


def _report(context: Context, history: History, marking: Marking, given: Marking) -> claims.Reported:
    day, amount = marking.day, marking.amount
    is_leap = amount is not None and meanings.is_leap(history, day, amount)
    return claims.Reported(
        history.promise,
        given.day,
        marking.mark,
        amount,
        marking.is_total,
        history.log(day).amount,
        marking.is_so_far,
        far_from=meanings.last_reading(history, day) if is_leap else None,
        timing=timing(context, history.promise, given),
    )


def _is_doubtful(context: Context, report: claims.Reported) -> bool:
    """Whether it has to be confirmed, however plainly the message gives it."""
    early = hours.early(context, report.promise, report.day) if report.timing.counts_for else None
    if report.timing.is_unknown or (early and not early.is_sure):
        return True
    if report.amount is None:
        return False
    terms = report.promise.terms_on(report.day)
    said, own = currencies.named_in(context.words or ""), currencies.named_in(terms.unit or "")
    if said and own and said != own:
        return True
    if report.far_from is not None or meanings.is_longer_than_a_day(terms, report.amount):
        return True
    if meanings.is_out_of_scale(terms, report.day, report.amount, is_total=report.is_total):
        return True
    if not ((report.is_total and terms.is_once) or (report.is_so_far and terms.adds_up)):
        return False
    # Such a total may speak of the whole period, and not of the day.
    whole = histories.since(context, report.promise, report.day).period(report.day).done
    return 0 < whole - report.logged < report.amount


def _entry(context: Context, history: History, marking: Marking, quote: str) -> Entry:
    said = (marking.quote or quote)[:MAX_TEXT]
    timed = _timing(context, history, marking)
    kind, clock = _kind(context, history, marking), timed.dose
    if timed.is_late and marking.at:
        kind, clock = (
            Kind.LATE,
            marking.at.astimezone(context.calendar.zone).time().replace(second=0, microsecond=0),
        )
    entry = Entry(marking.promise_id, marking.day, kind, By.OWNER, said, context.now, marking.amount)
    return entry._replace(note=marking.note, clock=clock)


def _kind(context: Context, history: History, marking: Marking) -> Kind:
    terms = history.promise.terms_on(marking.day)
    if marking.mark is not None:
        return Kind(marking.mark)
    if terms.reach is not None:
        return Kind.VALUE
    if not marking.is_total:
        return Kind.ADD
    if terms.due and marking.day < terms.due:
        return Kind.PART
    is_met = terms.target is not None and (marking.amount or 0) >= terms.target
    is_missed = history.log(marking.day).said is Mark.MISSED
    if is_met or is_missed or marking.is_whole_day or marking.day < histories.owners_today(context):
        return Kind.TOTAL
    # A day stays open until it is met, or its check-in is answered.
    item = Item(marking.promise_id, marking.day)
    was_asked = any(item in checkin.items for checkin in context.ledger.checkins(marking.day))
    return Kind.TOTAL if was_asked and not marking.is_so_far else Kind.PART


def note_nothing_to_undo(context: Context, is_so: bool) -> None:
    """A repeat or a cleared day leaves no entry, so an undo would take back the answer before it."""
    if is_so != state.LAST_ANSWER_WAS_A_REPEAT.get(context.ledger):
        state.LAST_ANSWER_WAS_A_REPEAT.set(context.ledger, is_so)


def checked(context: Context, marking: Marking, promise: Promise) -> History:
    """The promise's history. Raises `Refused` if the marking cannot be written."""
    day, mark = marking.day, marking.mark
    history, terms = histories.since(context, promise, min(day, context.today)), promise.terms_on(day)
    is_ahead = day > (context.today + WEEK if mark is Mark.OFF else history.today)
    early = hours.early(context, promise, context.today) if is_ahead and mark is not Mark.MISSED else None
    if is_ahead and (early is None or early.due != day):
        raise refusals.not_come_yet(day)
    if not promise.is_due(day):
        raise refusals.not_due(promise, day)
    is_more = mark is None and terms.target is not None and (marking.is_so_far or not marking.is_total)
    if promise.is_paused(day) and not (mark in (Mark.KEPT, Mark.OFF) or is_more):
        raise refusals.paused_on(promise, day)
    if marking.amount is not None and terms.goal is None:
        raise refusals.takes_no_amount(promise)
    if terms.is_once and mark is Mark.OFF:
        raise refusals.one_off_cannot_skip(promise)
    if terms.due and day < terms.due and mark is Mark.MISSED:
        raise refusals.not_due_yet(promise, terms.due)
    if mark is Mark.KEPT and not meanings.takes_a_word(history, day):
        raise refusals.takes_a_photo(promise)
    locks.check_age(context, history, day)
    locks.check_mark(context, history, day, mark)
    if mark is not None and meanings.wants_number(history, day, mark):
        raise refusals.goes_by_its_number(history, day)
    return history


def _may_cost(context: Context, markings: Sequence[Marking]) -> bool:
    """Whether these, all of one promise, together lose a day or a period that has a stake."""
    promise = histories.find(context, markings[0].promise_id)
    if not (staked := [each for each in markings if promise.terms_on(each.day).stake]):
        return False
    before = histories.since(context, promise, min(context.today, *(each.day for each in markings)))
    # As it will stand once the day is over, when a short amount is a miss.
    added = [_entry(context, before, each, "") for each in markings]
    after = History(promise, [*before.entries, *added], context.today + DAY)
    return any(
        each.mark is Mark.MISSED
        or (after.outcome(each.day) is Mark.MISSED and before.outcome(each.day) is not Mark.MISSED)
        for each in staked
    )


def _is_repeat(history: History, entry: Entry) -> bool:
    last = history.log(entry.day).last
    # Agreeing with a first reading is news: it makes the miss firm.
    if last is None or entry.kind is Kind.ADD or last.by is By.FIRST_READING:
        return False
    if entry.kind is Kind.KEPT and history.is_proven(entry.day):
        return True
    return (last.kind, last.amount, last.clock) == (entry.kind, entry.amount, entry.clock)


def _is_written(context: Context, marking: Marking) -> bool:
    if Item(marking.promise_id, marking.day) not in context.written:
        return False
    # One message may report on each of a day's times.
    return marking.at is None or not histories.find(context, marking.promise_id).terms_on(marking.day).times


def _is_new(context: Context, history: History, marking: Marking) -> bool:
    if not _is_written(context, marking):
        return True
    last = history.log(marking.day).last
    if (
        last is None
        or last.amount != marking.amount
        or (marking.mark and last.kind not in (Kind(marking.mark), Kind.LATE))
    ):
        raise refusals.already_recorded(history.promise, marking.day)
    return False
