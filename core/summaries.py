"""How a promise went over any stretch of days."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from enum import Enum, auto

from .periods import DAY, Span
from .records import Mark
from .schedules import Schedule
from .score import History
from .terms import Promise


class Day(Enum):
    KEPT = auto()
    MISSED = auto()
    OFF = auto()
    REST = auto()
    UNANSWERED = auto()


_MARKED = {Mark.KEPT: Day.KEPT, Mark.MISSED: Day.MISSED, Mark.OFF: Day.OFF}


@dataclass(frozen=True)
class Rate:
    kept: int
    due: int


@dataclass(frozen=True)
class Periods(Rate):
    """The weeks or months that were decided."""

    when: Schedule


@dataclass(frozen=True)
class Summary:
    promise: Promise
    days: Counter[Day]
    single_days: Rate  # the days that were won or lost by themselves
    periods: Periods | None
    amount: Decimal | None
    readings: Mapping[date, Decimal]
    by_weekday: Mapping[int, Rate]  # 0 is Monday
    notes: Mapping[date, str]

    @property
    def is_empty(self) -> bool:
        return not (self.days or self.readings or self.amount or (self.periods and self.periods.due))


@dataclass(frozen=True)
class LookBack:
    span: Span
    summaries: Sequence[Summary]
    paid: Mapping[int, Mapping[str, Decimal]]  # by promise, then by currency


def day(history: History, on: date) -> Day | None:
    """None for a day that asked nothing, or that can still be answered in time."""
    mark = history.mark(on)
    if mark is None:
        return None
    if history.is_rest(on):
        return Day.REST
    if mark is not Mark.OPEN:
        return _MARKED[mark]
    return Day.UNANSWERED if history.is_past(on) and history.awaits(on) else None


def of(history: History, span: Span) -> Summary:
    promise = history.promise
    span = Span(max(span.first, promise.first_day), min(span.last, history.today))
    days = {on: state for on in span.days() if (state := day(history, on))}
    has_amounts = any(version.terms.goal is not None for version in promise.versions)
    return Summary(
        promise,
        Counter(days.values()),
        _single_days(promise, days),
        _periods(history, span),
        _amount(history, span) if has_amounts else None,
        {on: value for on, value in history.readings().items() if span.holds(on)},
        _by_weekday(days | _unmarked_rest(history, span)),
        {entry.day: entry.note for entry in history.entries if entry.note and span.holds(entry.day)},
    )


def _single_days(promise: Promise, days: Mapping[date, Day]) -> Rate:
    states = Counter(state for on, state in days.items() if not promise.terms_on(on).is_pooled)
    return Rate(states[Day.KEPT], states.total() - states[Day.OFF])


def _periods(history: History, span: Span) -> Periods | None:
    """Each counts where its last day falls, so that no two stretches share one."""
    pools = [each for each in history.periods(span) if each.terms.is_pooled]
    if not pools:
        return None
    when = pools[-1].terms.when
    length = when.span_of(span.last).length  # weeks and months do not add up
    alike = [each for each in pools if each.terms.when.span_of(span.last).length == length]
    here = [each for each in alike if each.span.last <= span.last or span.last == history.today]
    won = sum(each.outcome is Mark.KEPT for each in here)
    return Periods(won, won + sum(map(history.is_lost, here)), when)


def _amount(history: History, span: Span) -> Decimal:
    """Period by period, because a tool's running total starts afresh in each."""
    total = Decimal(0)
    for period in history.periods(span):
        last = span.last if period.terms.is_once else min(period.span.last, span.last)
        total += history.total(Span(period.span.first, last))
        total -= history.total(Span(period.span.first, span.first - DAY))
    return total


def _unmarked_rest(history: History, span: Span) -> dict[date, Day]:
    """A period that is won asks for no more answers, but its other days still went by without it."""
    return {
        on: Day.REST
        for period in history.periods(span)
        if period.terms.limit is None
        for on in period.days
        if span.holds(on) and history.is_past(on) and history.mark(on) is Mark.OPEN
    }


def _by_weekday(days: Mapping[date, Day]) -> dict[int, Rate]:
    due = Counter(on.weekday() for on, state in days.items() if state is not Day.OFF)
    kept = Counter(on.weekday() for on, state in days.items() if state is Day.KEPT)
    return {weekday: Rate(kept[weekday], due[weekday]) for weekday in sorted(due)}
