"""Whether a promise asks too much or too little, going by its last weeks."""

from __future__ import annotations

import math
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, NamedTuple

from ..records import Mark
from ..terms import Promise, Terms
from ..values.periods import WEEK, Span
from .score import History, scaled

HARD_WEEKS, EASY_WEEKS = 3, 4


class Week(NamedTuple):
    """Kept days of those that were asked for, or an amount of its target."""

    done: Decimal
    wanted: Decimal


@dataclass(frozen=True)
class Advice:
    promise: Promise
    weeks: tuple[Week, ...]  # oldest first
    terms: dict[str, Any]  # to change
    is_smaller: bool


def advice(history: History, last: Span) -> Advice | None:
    """`last` is the week of the report."""
    promise, terms = history.promise, history.promise.latest
    # What is simply due each day may be a medicine, of which fewer days would be no help.
    has_a_size = terms.target is not None or terms.days_to_keep is not None
    is_by_the_week = has_a_size and terms.cadence in ("daily", "weekdays", "weekly") and not terms.every
    if not is_by_the_week or terms.ramp or terms.ends:
        return None
    weeks: list[Week] = []
    for back in range(EASY_WEEKS):
        if (week := _week(history, Span(last.first - back * WEEK, last.last - back * WEEK))) is None:
            break
        weeks.insert(0, week)
    hard = weeks[-HARD_WEEKS:]
    if len(hard) == HARD_WEEKS and all(2 * week.done < week.wanted for week in hard):
        smaller = _smaller(terms, hard)
        return Advice(promise, tuple(hard), smaller, True) if smaller else None
    # More would put the stake at a risk that the owner has not asked for.
    if len(weeks) == EASY_WEEKS and all(week.done >= week.wanted for week in weeks) and not terms.stake:
        larger = _larger(terms)
        return Advice(promise, tuple(weeks), larger, False) if larger else None
    return None


def _week(history: History, span: Span) -> Week | None:
    """None for a week that says nothing of today's terms: it had others, days off, or too few answers."""
    promise, terms = history.promise, history.promise.latest
    first = promise.terms_on(span.first)
    marks = {day: history.mark(day) for day in span.days() if terms.covers(day)}
    if (
        (first.schedule, first.goal) != (terms.schedule, terms.goal)
        or not marks
        or span.first < (terms.starts or promise.first_day)
    ):
        return None
    if Mark.OFF in marks.values() or not any(history.log(day).is_report for day in marks):
        return None
    if terms.is_pooled:
        period = history.period(span.first)
        return Week(period.done, period.goal) if period.span == span else None
    if 2 * sum(history.log(day).is_report for day in marks) <= len(marks):
        return None
    decided = [mark for day, mark in marks.items() if mark is not Mark.OPEN or history.is_past(day)]
    return Week(Decimal(decided.count(Mark.KEPT)), Decimal(len(decided))) if decided else None


def _smaller(terms: Terms, weeks: list[Week]) -> dict[str, Any] | None:
    """A little more than was done, so that it is within reach and still a step up."""
    done = sum(week.done for week in weeks) / Decimal(len(weeks))
    if terms.target is not None and not terms.days_to_keep:
        target = scaled(terms.target, 1, 2)
        return {"target": target} if 0 < target < terms.target else None
    days = min(math.floor(done) + 1, (terms.days_to_keep or 0) - 1)
    return {"per_week": days} if days > 0 else None


def _larger(terms: Terms) -> dict[str, Any] | None:
    if terms.target is not None and not terms.days_to_keep:
        target = scaled(terms.target, 6, 5)
        return {"target": target} if target > terms.target else None
    days = terms.days_to_keep
    return {"per_week": days + 1} if days and days < 6 else None  # a day of rest stays
