"""Proof by rule: what to look up, and what a reading does to the day."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Any

from ... import rules
from ...core import conditions, notices
from ...core.notices import Notice
from ...core.score import History
from ...core.speakers import Role
from ...display import reading_text, refusals, wording
from ...errors import Misused
from ...language import vocabulary
from ...records import By, Entry, Kind, Mark, Reading, Verdict
from ...rules import Finding
from ...terms import MAX_TEXT, Promise, Terms
from ...tooldata.wallet import wallet_calls
from ...values.periods import DAY, WEEK, Calendar, Span
from ...values.proofs import ByRule
from .. import histories, owner
from ..context import Context
from ..days import agenda, entries, hours
from ..promises import locks, proof_terms
from . import misfits

# The agent looks proofs up shortly before the check-in, which then uses what it saw.
FRESH_FOR = timedelta(minutes=45)
REREAD_WITHIN = timedelta(days=3)


Fetch = Callable[[str, dict[str, Any]], str]


@dataclass(frozen=True)
class Lookup:
    history: History
    day: date
    terms: Terms
    span: Span
    args: dict[str, Any]
    again: bool = False

    @property
    def tool(self) -> str:
        return self.terms.proof_tool or ""

    @property
    def proof_map(self) -> dict[str, Any] | None:
        """A map that was mended since also serves for the second reading of an earlier day."""
        latest = self.history.promise.latest
        return (latest if latest.proof_kind == self.terms.proof_kind else self.terms).proof_map


def is_allowed(context: Context, tool: str) -> bool:
    return tool in context.settings.proof_tools and proof_terms.why_never_allowed(context, tool) is None


def lookups(context: Context, history: History, day: date) -> list[Lookup]:
    """For a check-in about `day`: the second readings of earlier days, then the day's own."""
    promise = history.promise
    if not any(version.terms.is_looked_up for version in promise.versions):
        return []
    own = [lookup_of(context, history, day)] if _wants_reading(history, day) else []
    stored = context.ledger.readings(promise.id, day - histories.CORRECTABLE)
    readings = [
        each
        for each in stored
        if each.day < day and (each.day >= day - REREAD_WITHIN or context.now - each.at < REREAD_WITHIN)
    ]
    again = [
        lookup_of(context, history, each.day, again=True)
        for each in readings
        if not each.again and _could_change(history, each) and not _is_outdated(history, each, readings)
    ]
    unread = [lookup_of(context, history, each) for each in _on_word_alone(context, history, day, stored)]
    first = {each.day: each for each in (*unread, *own)}.values()
    return [each for each in again if all(each.span != other.span for other in first)] + list(first)


def _on_word_alone(
    context: Context, history: History, day: date, readings: Sequence[Reading]
) -> Iterator[date]:
    """Under a lock whose data decides, what the owner has said is read afterwards, whenever it was said."""
    lock = history.promise.lock
    if lock is None or not locks.binds(context, history.promise):
        return
    for said_on in Span(
        max(day - histories.CORRECTABLE + DAY, context.calendar.day_of(lock.binds_at)), day
    ).days():
        word, period = history.log(said_on).last, history.period(said_on)
        if not (period.terms.data_decides and period.terms.rule):
            continue
        if word is None and _was_spared_a_reading(context, history, said_on, readings) and said_on < day:
            yield said_on
        if word is None or word.by is not By.OWNER or word.kind in (Kind.OFF, Kind.MISSED):
            continue
        if history.outcome(said_on) is not Mark.KEPT:
            continue
        on = min(day, period.last_day) if period.terms.adds_up else said_on
        since = [each for each in readings if each.day == on and each.at > word.at]
        is_read = history.log(on).by_data or (
            on < day and any(each.verdict is Verdict.NO_DATA for each in since)
        )
        if not (since and is_read) and not history.log(on).is_disputed:
            yield on


def _was_spared_a_reading(context: Context, history: History, day: date, readings: Sequence[Reading]) -> bool:
    """By an answer that stood at its check-in, and was undone afterwards."""
    if (
        not history.awaits(day)
        or history.promise.terms_on(day).adds_up
        or any(each.day == day for each in readings)
    ):
        return False
    return any(each.day == day and each.undoes for each in context.ledger.entries(history.promise.id, day))


def _is_outdated(history: History, reading: Reading, readings: Sequence[Reading]) -> bool:
    """A week's total is read again once, for the last day that got one."""
    period = history.period(reading.day)
    if not period.terms.adds_up or _is_provisional(history, reading.day):
        return False
    later = (each.day for each in readings if reading.day < each.day <= period.span.last)
    return any(history.log(day).by_data for day in later)


def _could_change(history: History, reading: Reading) -> bool:
    """Late data can mend what was short or empty, and break a cap that was won."""
    day, terms = reading.day, history.promise.terms_on(reading.day)
    if not terms.rule or history.mark(day) is None:
        return False
    if reading.verdict is Verdict.MET:
        return history.log(day).by_data and conditions.of(terms).is_cap
    # A week must not be lost on a running total that was read before all of its days had synced.
    if terms.sums_to_target and history.log(day).is_running_total and history.outcome(day) is Mark.MISSED:
        return True
    return _is_provisional(history, day) or history.mark(day) in (Mark.OPEN, Mark.MISSED)


def needs_agent(context: Context, lookup: Lookup) -> bool:
    if not isinstance(lookup.terms.proof_kind, ByRule):
        return lookup.day == context.today
    return not is_allowed(context, lookup.tool) and _at_hand(context, lookup) is None


def once(fetch: Fetch) -> Fetch:
    """One that makes each call only once."""
    fetched: dict[tuple[str, str], str] = {}

    def remembering(tool: str, args: dict[str, Any]) -> str:
        if (key := (tool, wallet_calls.fingerprint(args))) not in fetched:
            fetched[key] = fetch(tool, args)
        return fetched[key]

    return remembering


def read_all(context: Context, fetch: Fetch, lookups: Sequence[Lookup]) -> list[tuple[Lookup, Finding]]:
    """Fetches what it may, each call once. To be run before the transaction opens."""
    fetch, findings = once(fetch), []
    for lookup in lookups:
        if not isinstance(lookup.terms.proof_kind, ByRule):
            continue
        if is_allowed(context, lookup.tool):
            finding = _judge(context, lookup, fetch(lookup.tool, lookup.args))
        else:
            reason = reading_text.not_looked_up(lookup.tool)
            finding = _at_hand(context, lookup) or Finding(Verdict.NO_DATA, reason)
        findings.append((lookup, finding))
    return findings


def prove(context: Context, fetch: Fetch, promise: Promise) -> tuple[date, Finding, list[Notice]]:
    """The day that was read last, what that showed, and what follows from all the readings."""
    owner.require_reader(context)
    history, day = histories.recent(context, promise), histories.owners_today(context)
    is_job, asked = context.speaker.role is Role.JOB, agenda.day_to_ask(history, day)
    # A second reading waits for the next check-in, so that late data has had time to arrive.
    wanted = [each for each in lookups(context, history, asked) if (is_job if each.again else each.day < day)]
    is_for_checkin = is_job and asked < day  # today is not read until tomorrow's
    if history.mark(day) not in (None, Mark.OFF) and not (is_for_checkin and wanted):
        wanted.append(lookup_of(context, history, day))
    if not wanted:
        raise refusals.not_due(promise, day)
    ready = [
        each
        for each in wanted
        if is_allowed(context, each.tool) or seen(context, each.tool, each.args) is not None
    ]
    if not ready:
        calls = " and ".join(f"{each.tool} with exactly {json.dumps(each.args)}" for each in wanted)
        raise Misused(f"First call {calls}, then call promise_prove again.")
    findings = read_all(context, fetch, ready)
    told: list[Notice] = []
    with context.ledger.transaction():
        for lookup, finding in findings:
            told += apply(context, lookup, finding, scheduled=False)
    last, finding = findings[-1]
    return last.day, finding, told


def apply(context: Context, lookup: Lookup, finding: Finding, *, scheduled: bool) -> list[Notice]:
    """Stores the reading, and the entry that it justifies."""
    promise = histories.find(context, lookup.history.promise.id)
    history, day = histories.recent(context, promise), lookup.day  # it may have changed during the fetch
    text = wording.one_line(finding.text)[:MAX_TEXT]
    _note_fit(context, promise, lookup, finding)
    by = _decides(context, history, lookup, finding, scheduled)
    # A cap that only its second reading breaks is read once more, like any first short reading.
    again = lookup.again and by is not By.FIRST_READING
    context.ledger.set_reading(
        Reading(promise.id, day, finding.verdict, text, context.now, finding.value, again)
    )
    if by is None and lookup.again and _casts_doubt(history, day, finding):
        return [notices.SecondReadingDiffers(promise, day, finding.verdict, finding.text)]
    if by is None or history.mark(day) in (None, Mark.OFF) or promise.terms_on(day) != lookup.terms:
        return []
    kind, amount = Kind.KEPT if finding.verdict is Verdict.MET else Kind.MISSED, None
    if conditions.parse(lookup.terms.rule or "").measures:
        kind, amount = _kind_of_amount(lookup.terms), finding.value
    last = history.log(day).last
    if last is not None and (last.kind, last.by, last.amount) == (kind, by, amount):
        return []
    about_debts = entries.append(
        context, [Entry(promise.id, day, kind, by, text, context.now, amount, lookup.tool)]
    )
    return [notices.DayProven(histories.recent(context, promise), day), *about_debts]


def arguments(context: Context, terms: Terms, span: Span) -> dict[str, Any]:
    """Of the call that looks these days up."""
    calendar = _calendar(context, terms, span)
    start, end = calendar.start_of(span.first), calendar.start_of(span.last + DAY)
    text = json.dumps(terms.proof_args or {})
    for name, value in {
        "date": span.first,
        "start": start.isoformat(),
        "end": end.isoformat(),
        "start_epoch": int(start.timestamp()),
        "end_epoch": int(end.timestamp()),
    }.items():
        text = text.replace(f"{{{name}}}", str(value))
    return dict(json.loads(text))


def is_windowed(context: Context, terms: Terms, span: Span) -> bool:
    """Whether the call names its days."""
    return arguments(context, terms, span) != (terms.proof_args or {})


def asks_from_start(terms: Terms) -> bool:
    return any(f"{{{name}}}" in str(terms.proof_args) for name in ("date", "start", "start_epoch"))


def seen(context: Context, tool: str, args: dict[str, Any]) -> str | None:
    """What the agent last got from this very call."""
    same = (
        each
        for each in reversed(context.seen)
        if each.tool == tool and wallet_calls.same_call(each.args, args)
    )
    return next((each.result for each in same), None)


def _calendar(context: Context, terms: Terms, span: Span) -> Calendar:
    """A day that a flight east has cut short is read from its own midnight, but not against a cap."""
    if span.length > 1 or not context.calendar.eras or not terms.rule or conditions.of(terms).is_cap:
        return context.calendar
    local = replace(context.calendar.on(span.first), eras=())
    return local if local.start_of(span.first) < context.calendar.start_of(span.first) else context.calendar


def _kind_of_amount(terms: Terms) -> Kind:
    if terms.reach is not None:
        return Kind.VALUE
    return Kind.SO_FAR if terms.adds_up else Kind.TOTAL


def _note_fit(context: Context, promise: Promise, lookup: Lookup, finding: Finding) -> None:
    if lookup.proof_map != promise.latest.proof_map:
        return
    if finding.misfit is not None:
        misfits.note(context, promise, str(finding.misfit))
    elif finding.verdict is not Verdict.NO_DATA and not (finding.is_empty or lookup.again):
        misfits.clear(context, promise)


def _wants_reading(history: History, day: date) -> bool:
    return history.promise.terms_on(day).is_looked_up and history.awaits(day)


def _is_provisional(history: History, day: date) -> bool:
    last = history.log(day).last
    return last is not None and last.by is By.FIRST_READING


def _casts_doubt(history: History, day: date, finding: Finding) -> bool:
    if finding.verdict is Verdict.NO_DATA:
        return _is_provisional(history, day)
    return finding.verdict is Verdict.SHORT and history.is_proven(day)


def _decides(
    context: Context, history: History, lookup: Lookup, finding: Finding, scheduled: bool
) -> By | None:
    terms, day = lookup.terms, lookup.day
    if finding.verdict is Verdict.NO_DATA:
        return None
    if finding.verdict is Verdict.MET:
        is_closing = scheduled or day < context.today
        return By.DATA if is_closing or not conditions.of(terms).is_cap else None
    if terms.sums_to_target and day < history.period(day).last_day:
        # Progress, with days still to come. Once the week is over, it would count their amounts twice.
        is_over = history.outcome(day) is Mark.MISSED
        return By.DATA if scheduled and not (lookup.again and is_over) else None
    if terms.reach is not None and day < (terms.due or day):
        return By.DATA if scheduled and not lookup.again else None  # a reading on the way there
    if lookup.again:
        if _is_provisional(history, day):
            return By.DATA
        return By.FIRST_READING if terms.data_decides and history.is_proven(day) else None
    is_open = history.mark(day) is Mark.OPEN or (
        history.mark(day) is Mark.KEPT and locks.binds(context, history.promise)
    )
    return By.FIRST_READING if terms.data_decides and scheduled and is_open else None


def lookup_of(context: Context, history: History, day: date, again: bool = False) -> Lookup:
    terms, span = history.promise.terms_on(day), Span(day, day)
    if terms.adds_up:
        week = history.period(day).span
        span = Span(max(week.first, history.promise.first_day, terms.starts or date.min), week.last)
    elif terms.is_once:
        first = terms.starts or history.promise.first_day
        # A value is asked for weekly, and an older one is not this week's.
        span = Span(first if terms.reach is None else max(first, day - WEEK + DAY), day)
    return Lookup(history, day, terms, span, arguments(context, terms, span), again)


def _judge(context: Context, lookup: Lookup, result: str) -> Finding:
    terms, span = lookup.terms, lookup.span
    is_asked_for = is_windowed(context, terms, span)
    # An undated total of a week may hold days from before the promise began.
    is_cut = terms.adds_up and span != lookup.history.period(lookup.day).span
    left_out = _free_days(context, lookup)
    takes_undated = not left_out and (is_asked_for or (span.holds(context.today) and not is_cut))
    calendar = _calendar(context, terms, span).on(lookup.day)
    window = rules.Window(
        span,
        calendar,
        takes_undated,
        is_asked_for,
        context.today,
        left_out,
        asks_from_start=asks_from_start(terms),
    )
    if (deadline := hours.deadline(context, lookup.history.promise, lookup.day)) and deadline < context.now:
        window = replace(window, until=deadline.timestamp() + 59)  # 15:00:30 is still 15:00
    try:
        return rules.judge(
            conditions.of(terms),
            result,
            window,
            vocabulary.load(),
            lookup.proof_map,
            may_guess_the_day=terms.undated_counts,
        )
    except Misused:  # a predecessor's rule may be one that this grammar lacks
        return Finding(Verdict.NO_DATA, reading_text.unreadable_rule())


def _free_days(context: Context, lookup: Lookup) -> frozenset[date]:
    """What is spent on a day off, or after the promise has ended, breaks no limit."""
    if not lookup.terms.sums_to_limit:
        return frozenset()
    begun = (day for day in lookup.span.days() if day <= context.today)
    return frozenset(day for day in begun if lookup.history.mark(day) in (None, Mark.OFF))


def _at_hand(context: Context, lookup: Lookup) -> Finding | None:
    if (result := seen(context, lookup.tool, lookup.args)) is not None:
        return _judge(context, lookup, result)
    for reading in context.ledger.readings(lookup.history.promise.id, lookup.day):
        if reading.day == lookup.day and not lookup.again and context.now - reading.at < FRESH_FOR:
            return Finding(reading.verdict, reading.text, reading.value)
    return None
