"""Amounts or values over time, beside what was aimed at."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import accumulate

from .goals import Reach
from .periods import Span
from .records import Mark
from .score import History, Period


@dataclass(frozen=True)
class Graph:
    points: dict[date, Decimal]  # oldest first
    aim: dict[date, Decimal]  # the target or limit at each point, or the straight line to a value
    starts_at_zero: bool


def of(history: History, span: Span) -> Graph | None:
    """A point for each day, week or month that has an amount. None if there is none."""
    promise, terms = history.promise, history.promise.latest
    if isinstance(aim := terms.aim, Reach) and terms.due:
        first = terms.starts or promise.first_day
        return Graph(
            {first: aim.start} | history.readings(), {first: aim.start, terms.due: aim.amount}, False
        )
    if terms.is_once and terms.goal is not None:
        return _towards_a_one_off(history, terms.goal)
    periods = list(history.periods(span))
    if len(periods) == 1 and terms.adds_up:  # one point makes no line
        return _running_total(history, periods[0], span.last)
    points, aims = {}, {}
    for period in periods:
        if period.terms.goal is None or period.terms.is_once:
            continue
        if period.terms.adds_up and period.outcome is not Mark.OFF:
            day = min(period.span.last, span.last)
            points[day], aims[day] = period.done, period.goal
        for day in () if period.terms.adds_up else period.span.days():
            log = history.log(day)
            if log.last and (log.amount or not log.said):
                points[day], aims[day] = log.amount, period.terms.goal
    return Graph(points, aims, True) if points else None


def _running_total(history: History, period: Period, last: date) -> Graph | None:
    first = period.span.first
    points = {day: history.total(Span(first, day)) for day in period.days if day <= last}
    return Graph(points, dict.fromkeys(points, period.goal), True) if points else None


def _towards_a_one_off(history: History, goal: Decimal) -> Graph | None:
    days = [day for day in sorted(history.logs) if history.log(day).amount]
    points = dict(zip(days, accumulate(history.log(day).amount for day in days), strict=True))
    return Graph(points, dict.fromkeys(points, goal), True) if points else None
