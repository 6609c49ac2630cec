"""How a promise went over any stretch of days."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from enum import Enum, auto
from itertools import accumulate

from ..records import Mark
from ..terms import Promise
from ..values.goals import Reach
from ..values.periods import DAY, Span
from ..values.schedules import Schedule
from .score import History, Period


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

    schedule: Schedule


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
    has_amounts = any(version.terms.amount is not None for version in promise.versions)
    return Summary(
        promise,
        Counter(days.values()),
        _single_days(promise, days),
        _periods(history, span),
        _amount(history, span) if has_amounts else None,
        {on: value for on, value in history.readings().items() if span.holds(on)},
        _by_weekday(days | _unmarked_rest(history, span)),
        {on: note for on, note in history.notes.items() if span.holds(on)},
    )


def _single_days(promise: Promise, days: Mapping[date, Day]) -> Rate:
    states = Counter(state for on, state in days.items() if not promise.terms_on(on).is_pooled)
    return Rate(states[Day.KEPT], states.total() - states[Day.OFF])


def _periods(history: History, span: Span) -> Periods | None:
    """Each counts where its last day falls, so that no two stretches share one."""
    pools = [each for each in history.periods(span) if each.terms.is_pooled]
    if not pools:
        return None
    schedule = pools[-1].terms.schedule
    length = schedule.span_of(span.last).length  # weeks and months do not add up
    alike = [each for each in pools if each.terms.schedule.span_of(span.last).length == length]
    here = [each for each in alike if each.span.last <= span.last or span.last == history.today]
    won = sum(each.outcome is Mark.KEPT for each in here)
    return Periods(won, won + sum(map(history.is_lost, here)), schedule)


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


@dataclass(frozen=True)
class Graph:
    points: dict[date, Decimal]  # oldest first
    aim: dict[date, Decimal]  # the target or limit at each point, or the straight line to a value
    starts_at_zero: bool


def graph(history: History, span: Span) -> Graph | None:
    """A point for each day, week or month that has an amount. None if there is none."""
    promise, terms = history.promise, history.promise.latest
    if isinstance(aim := terms.goal, Reach) and terms.due:
        first = terms.starts or promise.first_day
        return Graph(
            {first: aim.start} | history.readings(), {first: aim.start, terms.due: aim.amount}, False
        )
    if terms.is_once and terms.amount is not None:
        return _towards_a_one_off(history, terms.amount)
    periods = list(history.periods(span))
    if len(periods) == 1 and terms.adds_up:  # one point makes no line
        return _running_total(history, periods[0], span.last)
    points, aims = {}, {}
    for period in periods:
        if period.terms.amount is None or period.terms.is_once:
            continue
        if period.terms.adds_up and period.outcome is not Mark.OFF:
            day = min(period.span.last, span.last)
            points[day], aims[day] = period.done, period.goal
        for day in () if period.terms.adds_up else period.span.days():
            log = history.log(day)
            if log.last and (log.amount or not log.said):
                points[day], aims[day] = log.amount, period.terms.amount
    return Graph(points, aims, True) if points else None


def _running_total(history: History, period: Period, last: date) -> Graph | None:
    first = period.span.first
    points = {day: history.total(Span(first, day)) for day in period.days if day <= last}
    return Graph(points, dict.fromkeys(points, period.goal), True) if points else None


def _towards_a_one_off(history: History, goal: Decimal) -> Graph | None:
    days = [day for day in sorted(history.logs) if history.log(day).amount]
    points = dict(zip(days, accumulate(history.log(day).amount for day in days), strict=True))
    return Graph(points, dict.fromkeys(points, goal), True) if points else None
