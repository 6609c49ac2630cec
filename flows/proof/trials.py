"""Trying a rule and its map on real results, so that the owner sees how their data will be read."""

from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import date, datetime

from ... import rules
from ...core import conditions
from ...core.questions import PeriodRead, ReadBack
from ...display import proof_text
from ...errors import Misused
from ...language import vocabulary
from ...records import Verdict
from ...rules import Finding
from ...terms import Promise, Terms
from ...tooldata.guessed import by_guess, first_map
from ...tooldata.results import Misfit, Unreadable
from ...tooldata.selection import Source
from ...values.periods import DAY, WEEK, Span
from ..context import Context
from ..promises import proof_terms
from . import by_rule
from .by_rule import Fetch

DAYS_SHOWN = 3  # in a question, and wherever each day takes a call of its own
POOLS_SHOWN = 2  # weeks or months


@dataclass(frozen=True)
class Trial:
    terms: Terms
    read_back: ReadBack
    misfit: Misfit | None = None


def settle(context: Context, fetch: Fetch | None, terms: Terms) -> Trial:
    """For new terms. A map has to fit a real result; a rule with none may be given one."""
    fetch = fetch and by_rule.once(fetch)
    trial = run(context, fetch, terms)
    if terms.proof_map is None:
        return _with_first_map(context, fetch, trial)
    if not trial.read_back.periods:
        raise Misused(
            f"A proof_map is tried on a real result. First call {terms.proof_tool}, over days that have "
            "records, and then make this call again."
        )
    if misfit := trial.misfit:
        raise proof_terms.bad_map(f"it does not fit the tool's result: {misfit}. {misfit.hint}")
    return trial


def run(context: Context, fetch: Fetch | None, terms: Terms, days: int = DAYS_SHOWN) -> Trial:
    """Writes nothing, and with `fetch` may call the tool: to be run outside a transaction."""
    reader = _Reader(context, terms)
    results = _results(context, fetch and by_rule.once(fetch), terms, days)
    read = [each for span, result in results.items() if (each := reader.period(result, span))]
    if not any(each.has_records for each in read) and (
        older := reader.newest(_samples(context, terms, results))
    ):
        read = [older, *(each for each in read if each.span != older.span)]
    periods = tuple(sorted(read, key=lambda each: each.span))
    read_back = ReadBack(
        terms.proof_tool or "", periods, terms.proof_map is None, is_loosely_dated=reader.is_loosely_dated
    )
    return Trial(terms, read_back, reader.misfit)


def last_days(context: Context, fetch: Fetch, promise: Promise, days: int) -> ReadBack:
    """From the tool, or else from what the check-ins have read."""
    if promise.latest.rule is None:
        raise proof_text.has_no_rule(promise)
    try:
        conditions.of(promise.latest)
    except Misused:  # a predecessor's rule may be one that this grammar lacks
        raise proof_text.unreadable_rule(promise) from None
    read_back = run(context, fetch, promise.latest, days).read_back
    if read_back.periods:
        return read_back
    stored = context.ledger.readings(promise.id, context.today - WEEK)
    periods = [PeriodRead(Span(each.day, each.day), each.verdict, each.text) for each in stored]
    return replace(read_back, periods=tuple(sorted(periods, key=lambda each: each.span)[-days:]))


def for_lock(context: Context, fetch: Fetch, promise: Promise) -> ReadBack | None:
    return (
        last_days(context, fetch, promise, DAYS_SHOWN)
        if promise.latest.data_decides and promise.latest.rule
        else None
    )


def _with_first_map(context: Context, fetch: Fetch | None, guessed: Trial) -> Trial:
    """Guessing only proposes a map. It is kept if it reads real records just as the guess did."""
    terms, seen = guessed.terms, [each.span for each in guessed.read_back.periods if each.has_records]
    # A map would add up what only the guesser knows to leave alone.
    if not seen or any(map(by_guess.may_name_a_running_total, conditions.of(terms).conditions)):
        return guessed
    for result in _samples(context, terms, _results(context, fetch, terms, DAYS_SHOWN)):
        try:
            guess = rules.guess(result, context.calendar, vocabulary.load())
            proposed = first_map.propose(result, guess, conditions.of(terms))
        except Unreadable:
            continue
        if proposed is not None:
            mapped = run(context, fetch, replace(terms, proof_map=proposed))
            is_same = mapped.misfit is None and mapped.read_back.periods == guessed.read_back.periods
            return mapped if is_same else guessed
    return guessed


def _results(context: Context, fetch: Fetch | None, terms: Terms, days: int) -> dict[Span, str]:
    """What the check-in's own call gives for each of the last periods, newest first."""
    tool, found = terms.proof_tool or "", {}
    span = _span_of(terms, context.today)
    if by_rule.is_windowed(context, terms, span):
        days = min(days, DAYS_SHOWN)
    for _ in range(POOLS_SHOWN if terms.adds_up else days):
        args = by_rule.arguments(context, terms, span)
        result = by_rule.seen(context, tool, args)
        if result is None and fetch is not None and by_rule.is_allowed(context, tool):
            result = fetch(tool, args)
        if result is not None:
            found[span] = result
            if result.startswith('{"error"'):  # someone is waiting, and each call may run into a timeout
                break
        span = _span_of(terms, span.first - DAY)
    return found


def _samples(context: Context, terms: Terms, results: dict[Span, str]) -> list[str]:
    """These, and what the agent last saw of the tool, whatever it asked for."""
    own = [each.result for each in context.seen if each.tool == terms.proof_tool]
    return list(dict.fromkeys([*results.values(), *own[-1:]]))


def _span_of(terms: Terms, day: date) -> Span:
    return terms.schedule.span_of(day) if terms.adds_up else Span(day, day)


class _Reader:
    """Reads each result once, however many periods it holds."""

    def __init__(self, context: Context, terms: Terms) -> None:
        self._context, self._terms, self._rule = context, terms, conditions.of(terms)
        self._sources: dict[str, Source | Unreadable] = {}
        self.misfit: Misfit | None = None
        self.is_loosely_dated = False

    def period(self, result: str, span: Span) -> PeriodRead | None:
        """None for a past period, if the result shows only the present."""
        context, source = self._context, self._source(result)
        is_windowed = by_rule.is_windowed(context, self._terms, span)
        takes_undated = is_windowed or span.holds(context.today)
        if isinstance(source, Unreadable):
            return self._describe(span, rules.no_data(source))
        if not (source.is_dated or takes_undated):
            return None
        window = rules.Window(
            span,
            context.calendar,
            takes_undated,
            is_windowed,
            context.today,
            asks_from_start=by_rule.asks_from_start(self._terms),
        )
        self.is_loosely_dated |= rules.rests_on_a_loose_date(source, window)
        return self._describe(span, rules.evaluate(self._rule, source, window))

    def newest(self, results: list[str]) -> PeriodRead | None:
        """The last period with a record. Failing that, what is wrong with a result."""
        today, found = self._context.today, []
        for result in results:
            source = self._source(result)
            day = None if isinstance(source, Unreadable) else source.newest_day(today)
            if read := self.period(result, _span_of(self._terms, day or today)):
                found.append(read)
        return next((each for each in found if each.has_records), found[0] if found else None)

    def _source(self, result: str) -> Source | Unreadable:
        if result not in self._sources:
            try:
                source = rules.read(result, self._context.calendar, vocabulary.load(), self._terms.proof_map)
                self._sources[result] = source
            except Unreadable as reason:
                self._sources[result] = reason
        return self._sources[result]

    def _describe(self, span: Span, finding: Finding) -> PeriodRead:
        self.misfit = self.misfit or finding.misfit
        is_met = finding.verdict is Verdict.MET
        is_running = self._terms.is_once or span.holds(self._context.today)
        may_change = is_running and is_met == self._rule.is_cap
        clock = None
        if finding.at is not None and span.length == 1:
            clock = datetime.fromtimestamp(finding.at, self._context.calendar.zone).time()
        return PeriodRead(span, finding.verdict, finding.text[:300], finding.is_empty, may_change, clock)
