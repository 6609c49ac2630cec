"""Proof by rule: what to look up, and what a reading does to the day."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from . import drafts, guard, histories, locks, marks, owner, rules, toolnames, verdicts, wording
from .call import Call
from .errors import Refused
from .periods import DAY, Span
from .records import By, Entry, Kind, Reading, Verdict
from .score import History, Mark
from .speakers import Role
from .terms import MAX_TEXT, Promise, Terms
from .verdicts import Finding

# The agent looks proofs up shortly before the check-in, which then uses what it saw.
FRESH_FOR = timedelta(minutes=45)
REREAD_WITHIN = timedelta(days=3)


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

    def order(self) -> dict[str, Any]:
        """What the agent has to do, if the plugin may not."""
        promise = self.history.promise
        how = {"call": {"tool": self.tool, "args": self.args}, "rule": self.terms.rule}
        by_evidence = {"proof": self.terms.proof or self.tool}
        return {"id": promise.id, "what": promise.what} | (how if self.terms.rule else by_evidence)


def is_allowed(call: Call, tool: str) -> bool:
    return tool in call.settings.proof_tools and why_never_allowed(call, tool) is None


def why_never_allowed(call: Call, tool: str) -> str | None:
    if tool in call.ledger.enforcer_tools():
        return "it carries out a stake"
    return "it can run or change things" if toolnames.acts(tool) else None


def lookups(call: Call, history: History, day: date) -> list[Lookup]:
    """For a check-in about `day`: the second readings of earlier days, then the day's own."""
    promise = history.promise
    if not any(version.terms.proof_tool or version.terms.proof for version in promise.versions):
        return []
    own = [_lookup(call, history, day)] if _wants_reading(call, history, day) else []
    again = [
        _lookup(call, history, reading.day, again=True)
        for reading in call.ledger.readings(promise.id, day - REREAD_WITHIN)
        if reading.day < day and not reading.again and _could_change(history, reading)
    ]
    return [each for each in again if not own or each.span != own[0].span] + own


def _could_change(history: History, reading: Reading) -> bool:
    """Late data can mend what was short or empty, and break a cap that was won."""
    day, terms = reading.day, history.promise.terms_on(reading.day)
    if not terms.rule or history.mark(day) is None:
        return False
    if reading.verdict is Verdict.MET:
        return history.log(day).by_data and drafts.rule_of(terms).is_cap
    return _is_provisional(history, day) or history.mark(day) in (Mark.OPEN, Mark.MISSED)


def needs_agent(call: Call, lookup: Lookup) -> bool:
    if lookup.terms.rule is None:
        return lookup.day == call.today
    return not is_allowed(call, lookup.tool) and _at_hand(call, lookup) is None


def read_all(call: Call, lookups: Sequence[Lookup]) -> list[tuple[Lookup, Finding]]:
    """Fetches what it may, each call once. To be run before the transaction opens."""
    fetched: dict[tuple[str, str], str] = {}
    findings = []
    for lookup in lookups:
        if lookup.terms.rule is None:
            continue
        if is_allowed(call, lookup.tool):
            key = (lookup.tool, guard.fingerprint(lookup.args))
            if key not in fetched:
                fetched[key] = call.fetch(lookup.tool, lookup.args)
            finding = _judge(call, lookup, fetched[key])
        else:
            reason = f"it was not looked up; /promises allow {lookup.tool} lets me do that"
            finding = _at_hand(call, lookup) or Finding(Verdict.NO_DATA, reason)
        findings.append((lookup, finding))
    return findings


def prove(call: Call, promise: Promise) -> Finding:
    owner.require_reader(call)
    history, day = histories.recent(call, promise), marks.owners_today(call)
    if history.mark(day) in (None, Mark.OFF):
        raise Refused(f"{wording.safe(promise.what)} is not due on {wording.day(day)}.")
    own = _lookup(call, history, day)
    # A second reading waits for the next check-in, so that late data has had time to arrive.
    earlier = [each for each in lookups(call, history, day) if each.again and call.speaker.role is Role.JOB]
    ready = [each for each in (*earlier, own) if is_allowed(call, each.tool) or _seen(call, each)]
    if not ready:
        raise Refused(
            f"First call {own.tool} with exactly {json.dumps(own.args)}, then call promise_prove again."
        )
    findings = read_all(call, ready)
    with call.ledger.transaction():
        for lookup, finding in findings:
            if apply(call, lookup, finding, scheduled=False):
                call.lines.append(line(call, histories.recent(call, promise), lookup.day) or "")
    return findings[-1][1]


def preview(call: Call, promise: Promise) -> str | None:
    """What a new rule makes of its tool's latest result in this conversation, if there is one."""
    lookup = _lookup(call, History(promise, [], call.today), max(call.today, promise.versions[-1].since))
    for seen in reversed(call.seen):
        if seen.tool == lookup.tool and lookup.terms.rule:
            finding = _judge(call, lookup, seen.result)
            verdict = {Verdict.MET: "met", Verdict.SHORT: "short"}.get(finding.verdict, "no data")
            return f"On its latest result the rule gives {verdict}: {wording.safe(finding.text)}."
    return None


def apply(call: Call, lookup: Lookup, finding: Finding, *, scheduled: bool) -> bool:
    """Stores the reading, and the entry that it justifies. Returns whether there was one."""
    promise = histories.find(call, lookup.history.promise.id)
    history, day = (histories.recent(call, promise), lookup.day)  # it may have changed during the fetch
    text = wording.one_line(finding.text)[:MAX_TEXT]
    by = _decides(call, history, lookup, finding, scheduled)
    # A cap that only its second reading breaks is read once more, like any first short reading.
    again = lookup.again and by is not By.FIRST_READING
    call.ledger.set_reading(Reading(promise.id, day, finding.verdict, text, call.now, finding.value, again))
    if lookup.again and by is None:
        _tell_of_doubt(call, history, day, finding)
    if by is None or history.mark(day) in (None, Mark.OFF) or promise.terms_on(day) != lookup.terms:
        return False
    kind, amount = Kind.KEPT if finding.verdict is Verdict.MET else Kind.MISSED, None
    if rules.parse(lookup.terms.rule or "").measures:
        kind, amount = Kind.SO_FAR if lookup.terms.sums_week else Kind.TOTAL, finding.value
    last = history.log(day).last
    if last is not None and (last.kind, last.by, last.amount) == (kind, by, amount):
        return False
    marks.append(call, [Entry(promise.id, day, kind, by, text, call.now, amount, lookup.tool)])
    return True


def line(call: Call, history: History, day: date) -> str | None:
    """What the data settled for this day, if it did."""
    log, period = history.log(day), history.period(day)
    if log.last is None or not log.by_data:
        return None
    sign = wording.sign(history, day)
    when = "" if day == call.today else f", {wording.day(day, call.today)}"
    seen = wording.safe(log.last.quote, 160)
    if period.terms.sums_week:
        seen = f"{wording.week_progress(period)} this week"
    elif log.last.amount is not None and period.terms.goal is not None:
        seen = wording.progress(log.last.amount, period.terms.goal, period.terms.unit)
    later = ". I will read it again at the next check-in." if log.last.by is By.FIRST_READING else ""
    return (
        f"{sign} {wording.safe(history.promise.what)}{when}: {seen} in "
        f"{wording.tool(log.last.tool or '')}{later}"
    )


def note(call: Call, promise: Promise, day: date) -> str | None:
    """What fell short, or why there is no data, for an item that is asked all the same."""
    terms = promise.terms_on(day)
    readings = call.ledger.readings(promise.id, day) if terms.rule else []
    if not readings or readings[0].day != day:
        return None
    reading, tool = readings[0], wording.tool(terms.proof_tool or "")
    if reading.verdict is Verdict.NO_DATA:
        return f"no data from {tool}: {wording.safe(reading.text, 200)}"
    rule = "" if terms.goal is not None else f"; your rule: {wording.safe(terms.rule or '', 120)}"
    return f"{tool} shows {wording.safe(reading.text, 160)}{rule}"


def _wants_reading(call: Call, history: History, day: date) -> bool:
    terms = history.promise.terms_on(day)
    if not (terms.proof_tool or terms.proof):
        return False
    # Under a lock, saying "done" before the check-in must not keep the data from being read.
    overrules = terms.data_decides and locks.binds(call, history.promise)
    is_own_word = history.log(day).last is not None and not history.log(day).by_data
    return history.awaits(day) or (overrules and is_own_word and history.mark(day) is Mark.KEPT)


def _is_provisional(history: History, day: date) -> bool:
    last = history.log(day).last
    return last is not None and last.by is By.FIRST_READING


def _tell_of_doubt(call: Call, history: History, day: date, finding: Finding) -> None:
    promise, seen = history.promise, wording.safe(finding.text, 120)
    name = f"{wording.safe(promise.what)}, {wording.day(day, call.today)}"
    if finding.verdict is Verdict.NO_DATA and _is_provisional(history, day):
        call.say(f"{name}: no second reading ({seen}), so the miss makes no debt.")
    elif finding.verdict is Verdict.SHORT and history.is_proven(day):
        call.say(f"{name}: late data shows {seen}. If that is a miss: /promises miss {promise.id} {day}")


def _decides(call: Call, history: History, lookup: Lookup, finding: Finding, scheduled: bool) -> By | None:
    terms, day = lookup.terms, lookup.day
    if finding.verdict is Verdict.NO_DATA:
        return None
    if finding.verdict is Verdict.MET:
        is_closing = scheduled or day < call.today
        return By.DATA if is_closing or not drafts.rule_of(terms).is_cap else None
    if terms.sums_week and terms.limit is None and day < history.period(day).last_day:
        return By.DATA if scheduled else None  # progress, with days still to come
    if lookup.again:
        if _is_provisional(history, day):
            return By.DATA
        return By.FIRST_READING if terms.data_decides and history.is_proven(day) else None
    is_open = history.mark(day) is Mark.OPEN or (
        history.mark(day) is Mark.KEPT and locks.binds(call, history.promise)
    )
    return By.FIRST_READING if terms.data_decides and scheduled and is_open else None


def _lookup(call: Call, history: History, day: date, again: bool = False) -> Lookup:
    terms, span = history.promise.terms_on(day), Span(day, day)
    if terms.sums_week:
        span = history.period(day).span
    elif terms.cadence == "once":
        span = Span(terms.starts or history.promise.first_day, day)
    start, end = call.calendar.start_of(span.first), call.calendar.start_of(span.last + DAY)
    text = json.dumps(terms.proof_args or {})
    for name, value in {
        "date": span.first,
        "start": start.isoformat(),
        "end": end.isoformat(),
        "start_epoch": int(start.timestamp()),
        "end_epoch": int(end.timestamp()),
    }.items():
        text = text.replace(f"{{{name}}}", str(value))
    return Lookup(history, day, terms, span, json.loads(text), again)


def _judge(call: Call, lookup: Lookup, result: str) -> Finding:
    is_windowed = lookup.args != (lookup.terms.proof_args or {})
    window = verdicts.Window(lookup.span, call.calendar, is_windowed or lookup.span.holds(call.today))
    try:
        return verdicts.judge(drafts.rule_of(lookup.terms), result, window, call.vocabulary)
    except Refused as error:  # a predecessor's rule may be one that this grammar lacks
        return Finding(Verdict.NO_DATA, str(error))


def _seen(call: Call, lookup: Lookup) -> str | None:
    same = (
        each
        for each in reversed(call.seen)
        if each.tool == lookup.tool and guard.same_call(each.args, lookup.args)
    )
    return next((each.result for each in same), None)


def _at_hand(call: Call, lookup: Lookup) -> Finding | None:
    if (result := _seen(call, lookup)) is not None:
        return _judge(call, lookup, result)
    for reading in call.ledger.readings(lookup.history.promise.id, lookup.day):
        if reading.day == lookup.day and not lookup.again and call.now - reading.at < FRESH_FOR:
            return Finding(reading.verdict, reading.text, reading.value)
    return None
