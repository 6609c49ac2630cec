"""Proof by rule: what to look up, and what a reading does to the day."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Any

from ... import rules
from ...core import conditions, notices
from ...core.errors import Misused, Refused
from ...core.notices import Notice
from ...core.periods import DAY, WEEK, Calendar, Span
from ...core.records import By, Entry, Kind, Reading, Verdict
from ...core.score import History, Mark
from ...core.speakers import Role
from ...core.terms import MAX_TEXT, Promise, Terms
from ...display import refusals, wording
from ...language import vocabulary
from ...rules import Finding
from ...tooldata import toolnames, wallet_calls
from .. import histories, owner
from ..call import Call
from ..days import agenda, entries
from ..promising import locks, proof_terms
from . import proof_misfits

# The agent looks proofs up shortly before the check-in, which then uses what it saw.
FRESH_FOR = timedelta(minutes=45)
REREAD_WITHIN = timedelta(days=3)


Fetch = Callable[[str, dict[str, Any]], str]


@dataclass(frozen=True)
class Proof:
    day: date
    finding: Finding
    notices: Sequence[Notice]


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
        return (latest if proof_terms.reads_alike(latest, self.terms) else self.terms).proof_map


def is_allowed(call: Call, tool: str) -> bool:
    return tool in call.settings.proof_tools and why_never_allowed(call, tool) is None


def why_never_allowed(call: Call, tool: str) -> Refused | None:
    if tool in call.ledger.enforcer_tools():
        return refusals.tool_carries_out_a_stake(tool)
    return refusals.tool_can_act(tool) if toolnames.acts(tool, call.own_tools) else None


def lookups(call: Call, history: History, day: date) -> list[Lookup]:
    """For a check-in about `day`: the second readings of earlier days, then the day's own."""
    promise = history.promise
    if not any(version.terms.proof_tool or version.terms.proof for version in promise.versions):
        return []
    own = [lookup_of(call, history, day)] if _wants_reading(history, day) else []
    stored = call.ledger.readings(promise.id, day - histories.CORRECTABLE)
    readings = [
        each
        for each in stored
        if each.day < day and (each.day >= day - REREAD_WITHIN or call.now - each.at < REREAD_WITHIN)
    ]
    again = [
        lookup_of(call, history, each.day, again=True)
        for each in readings
        if not each.again and _could_change(history, each) and not _is_outdated(history, each, readings)
    ]
    unread = [lookup_of(call, history, each) for each in _on_word_alone(call, history, day, stored)]
    first = {each.day: each for each in (*unread, *own)}.values()
    return [each for each in again if all(each.span != other.span for other in first)] + list(first)


def _on_word_alone(call: Call, history: History, day: date, readings: Sequence[Reading]) -> Iterator[date]:
    """Under a lock whose data decides, what the owner has said is read afterwards, whenever it was said."""
    lock = history.promise.lock
    if lock is None or not locks.binds(call, history.promise):
        return
    for said_on in Span(
        max(day - histories.CORRECTABLE + DAY, call.calendar.day_of(lock.binds_at)), day
    ).days():
        word, period = history.log(said_on).last, history.period(said_on)
        if word is None or word.by is not By.OWNER or word.kind in (Kind.OFF, Kind.MISSED):
            continue
        if not period.terms.data_decides or history.outcome(said_on) is not Mark.KEPT:
            continue
        on = min(day, period.last_day) if period.terms.adds_up else said_on
        since = [each for each in readings if each.day == on and each.at > word.at]
        is_read = history.log(on).by_data or (
            on < day and any(each.verdict is Verdict.NO_DATA for each in since)
        )
        if not (since and is_read) and not history.log(on).is_disputed:
            yield on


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
    return _is_provisional(history, day) or history.mark(day) in (Mark.OPEN, Mark.MISSED)


def needs_agent(call: Call, lookup: Lookup) -> bool:
    if lookup.terms.rule is None:
        return lookup.day == call.today
    return not is_allowed(call, lookup.tool) and _at_hand(call, lookup) is None


def once(fetch: Fetch) -> Fetch:
    """One that makes each call only once."""
    fetched: dict[tuple[str, str], str] = {}

    def remembering(tool: str, args: dict[str, Any]) -> str:
        if (key := (tool, wallet_calls.fingerprint(args))) not in fetched:
            fetched[key] = fetch(tool, args)
        return fetched[key]

    return remembering


def read_all(call: Call, fetch: Fetch, lookups: Sequence[Lookup]) -> list[tuple[Lookup, Finding]]:
    """Fetches what it may, each call once. To be run before the transaction opens."""
    fetch, findings = once(fetch), []
    for lookup in lookups:
        if lookup.terms.rule is None:
            continue
        if is_allowed(call, lookup.tool):
            finding = _judge(call, lookup, fetch(lookup.tool, lookup.args))
        else:
            reason = f"it was not looked up; /promises allow {lookup.tool} lets me do that"
            finding = _at_hand(call, lookup) or Finding(Verdict.NO_DATA, reason)
        findings.append((lookup, finding))
    return findings


def prove(call: Call, fetch: Fetch, promise: Promise) -> Proof:
    owner.require_reader(call)
    history, day = histories.recent(call, promise), histories.owners_today(call)
    is_job, asked = call.speaker.role is Role.JOB, agenda.day_to_ask(history, day)
    # A second reading waits for the next check-in, so that late data has had time to arrive.
    wanted = [each for each in lookups(call, history, asked) if (is_job if each.again else each.day < day)]
    is_for_checkin = is_job and asked < day  # today is not read until tomorrow's
    if history.mark(day) not in (None, Mark.OFF) and not (is_for_checkin and wanted):
        wanted.append(lookup_of(call, history, day))
    if not wanted:
        raise refusals.not_due(promise, day)
    ready = [
        each for each in wanted if is_allowed(call, each.tool) or seen(call, each.tool, each.args) is not None
    ]
    if not ready:
        calls = " and ".join(f"{each.tool} with exactly {json.dumps(each.args)}" for each in wanted)
        raise Misused(f"First call {calls}, then call promise_prove again.")
    findings = read_all(call, fetch, ready)
    told: list[Notice] = []
    with call.ledger.transaction():
        for lookup, finding in findings:
            told += apply(call, lookup, finding, scheduled=False)
    last, finding = findings[-1]
    return Proof(last.day, finding, told)


def advice(call: Call, terms: Terms) -> list[Notice]:
    """For a new rule: how to spare the model."""
    tool = terms.proof_tool
    if terms.rule and tool and tool not in call.settings.proof_tools and not why_never_allowed(call, tool):
        return [notices.ToolNotAllowed(tool)]
    return []


def apply(call: Call, lookup: Lookup, finding: Finding, *, scheduled: bool) -> list[Notice]:
    """Stores the reading, and the entry that it justifies."""
    promise = histories.find(call, lookup.history.promise.id)
    history, day = histories.recent(call, promise), lookup.day  # it may have changed during the fetch
    text = wording.one_line(finding.text)[:MAX_TEXT]
    _note_fit(call, promise, lookup, finding)
    by = _decides(call, history, lookup, finding, scheduled)
    # A cap that only its second reading breaks is read once more, like any first short reading.
    again = lookup.again and by is not By.FIRST_READING
    call.ledger.set_reading(Reading(promise.id, day, finding.verdict, text, call.now, finding.value, again))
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
        call, [Entry(promise.id, day, kind, by, text, call.now, amount, lookup.tool)]
    )
    return [notices.DayProven(histories.recent(call, promise), day), *about_debts]


def arguments(call: Call, terms: Terms, span: Span) -> dict[str, Any]:
    """Of the call that looks these days up."""
    calendar = _calendar(call, terms, span)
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


def is_windowed(call: Call, terms: Terms, span: Span) -> bool:
    """Whether the call names its days."""
    return arguments(call, terms, span) != (terms.proof_args or {})


def seen(call: Call, tool: str, args: dict[str, Any]) -> str | None:
    """What the agent last got from this very call."""
    same = (
        each for each in reversed(call.seen) if each.tool == tool and wallet_calls.same_call(each.args, args)
    )
    return next((each.result for each in same), None)


def _calendar(call: Call, terms: Terms, span: Span) -> Calendar:
    """A day that a flight east has cut short is read from its own midnight, but not against a cap."""
    if span.length > 1 or not call.calendar.eras or not terms.rule or conditions.of(terms).is_cap:
        return call.calendar
    local = replace(call.calendar.on(span.first), eras=())
    return local if local.start_of(span.first) < call.calendar.start_of(span.first) else call.calendar


def _kind_of_amount(terms: Terms) -> Kind:
    if terms.reach is not None:
        return Kind.VALUE
    return Kind.SO_FAR if terms.adds_up else Kind.TOTAL


def _note_fit(call: Call, promise: Promise, lookup: Lookup, finding: Finding) -> None:
    if lookup.proof_map != promise.latest.proof_map:
        return
    if finding.misfit is not None:
        proof_misfits.note(call, promise, str(finding.misfit))
    elif finding.verdict is not Verdict.NO_DATA and not (finding.is_empty or lookup.again):
        proof_misfits.clear(call, promise)


def _wants_reading(history: History, day: date) -> bool:
    terms = history.promise.terms_on(day)
    return bool(terms.proof_tool or terms.proof) and history.awaits(day)


def _is_provisional(history: History, day: date) -> bool:
    last = history.log(day).last
    return last is not None and last.by is By.FIRST_READING


def _casts_doubt(history: History, day: date, finding: Finding) -> bool:
    if finding.verdict is Verdict.NO_DATA:
        return _is_provisional(history, day)
    return finding.verdict is Verdict.SHORT and history.is_proven(day)


def _decides(call: Call, history: History, lookup: Lookup, finding: Finding, scheduled: bool) -> By | None:
    terms, day = lookup.terms, lookup.day
    if finding.verdict is Verdict.NO_DATA:
        return None
    if finding.verdict is Verdict.MET:
        is_closing = scheduled or day < call.today
        return By.DATA if is_closing or not conditions.of(terms).is_cap else None
    if terms.adds_up and terms.limit is None and day < history.period(day).last_day:
        return By.DATA if scheduled else None  # progress, with days still to come
    if terms.reach is not None and day < (terms.due or day):
        return By.DATA if scheduled and not lookup.again else None  # a reading on the way there
    if lookup.again:
        if _is_provisional(history, day):
            return By.DATA
        return By.FIRST_READING if terms.data_decides and history.is_proven(day) else None
    is_open = history.mark(day) is Mark.OPEN or (
        history.mark(day) is Mark.KEPT and locks.binds(call, history.promise)
    )
    return By.FIRST_READING if terms.data_decides and scheduled and is_open else None


def lookup_of(call: Call, history: History, day: date, again: bool = False) -> Lookup:
    terms, span = history.promise.terms_on(day), Span(day, day)
    if terms.adds_up:
        week = history.period(day).span
        span = Span(max(week.first, history.promise.first_day, terms.starts or date.min), week.last)
    elif terms.is_once:
        first = terms.starts or history.promise.first_day
        # A value is asked for weekly, and an older one is not this week's.
        span = Span(first if terms.reach is None else max(first, day - WEEK + DAY), day)
    return Lookup(history, day, terms, span, arguments(call, terms, span), again)


def _judge(call: Call, lookup: Lookup, result: str) -> Finding:
    terms, span = lookup.terms, lookup.span
    is_asked_for = is_windowed(call, terms, span)
    # An undated total of a week may hold days from before the promise began.
    is_cut = terms.adds_up and span != lookup.history.period(lookup.day).span
    left_out = _free_days(call, lookup)
    takes_undated = not left_out and (is_asked_for or (span.holds(call.today) and not is_cut))
    calendar = _calendar(call, terms, span).on(lookup.day)
    window = rules.Window(span, calendar, takes_undated, is_asked_for, call.today, left_out)
    try:
        return rules.judge(conditions.of(terms), result, window, vocabulary.load(), lookup.proof_map)
    except Refused as error:  # a predecessor's rule may be one that this grammar lacks
        return Finding(Verdict.NO_DATA, str(error))


def _free_days(call: Call, lookup: Lookup) -> frozenset[date]:
    """What is spent on a day off, or after the promise has ended, breaks no limit."""
    if not lookup.terms.adds_up or lookup.terms.limit is None:
        return frozenset()
    begun = (day for day in lookup.span.days() if day <= call.today)
    return frozenset(day for day in begun if lookup.history.mark(day) in (None, Mark.OFF))


def _at_hand(call: Call, lookup: Lookup) -> Finding | None:
    if (result := seen(call, lookup.tool, lookup.args)) is not None:
        return _judge(call, lookup, result)
    for reading in call.ledger.readings(lookup.history.promise.id, lookup.day):
        if reading.day == lookup.day and not lookup.again and call.now - reading.at < FRESH_FOR:
            return Finding(reading.verdict, reading.text, reading.value)
    return None
