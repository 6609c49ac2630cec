"""Scores, derived from a promise and its entries. Nothing here is stored."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from datetime import date
from decimal import ROUND_HALF_UP, Decimal
from enum import StrEnum
from typing import NamedTuple

from . import periods
from .periods import DAY, Span
from .records import By, Entry, Kind, Streak
from .terms import Promise, Terms

ZERO = Decimal(0)


class Mark(StrEnum):
    KEPT = "kept"
    MISSED = "missed"
    OFF = "off"
    OPEN = "open"  # unanswered, once its time has passed


_SAID = {Kind.KEPT: Mark.KEPT, Kind.MISSED: Mark.MISSED, Kind.OFF: Mark.OFF}


class Log(NamedTuple):
    """What the entries of one day come to."""

    said: Mark | None = None
    amount: Decimal = ZERO
    settled: bool = False
    is_week_total: bool = False
    lapsed: bool = False
    last: Entry | None = None

    def after(self, entry: Entry) -> Log:
        if entry.kind in _SAID:
            return Log(_SAID[entry.kind], self.amount, True, self.is_week_total, False, entry)
        if entry.kind is Kind.LAPSED:
            return self._replace(lapsed=True)
        amount = entry.amount or ZERO
        if entry.kind is Kind.ADD:
            day = self._replace(said=None, settled=False) if self.said is Mark.OFF else self
            return day._replace(amount=self.amount + amount, last=entry)
        return Log(None, amount, True, entry.kind is Kind.SO_FAR, False, entry)

    @property
    def by_data(self) -> bool:
        return self.last is not None and self.last.by in (By.DATA, By.FIRST_READING)


_BLANK = Log()


class Period(NamedTuple):
    """What is won or lost as one: a day, a week, or the whole of a one-off."""

    span: Span
    terms: Terms
    outcome: Mark
    # Of a week: kept days or the amount, the goal after scaling, and the days that count.
    done: Decimal = ZERO
    goal: Decimal = ZERO
    days: tuple[date, ...] = ()

    @property
    def name(self) -> str:
        if self.terms.cadence == "once":
            return "once"
        return f"week of {self.span.first}" if self.is_week else str(self.span.first)

    @property
    def is_week(self) -> bool:
        return self.terms.cadence == "weekly"

    @property
    def last_day(self) -> date:
        return self.days[-1] if self.days else self.span.last


def in_force(entries: Iterable[Entry]) -> list[Entry]:
    """The entries that were not undone."""
    entries = list(entries)
    undone = {entry.undoes for entry in entries if entry.undoes}
    return [entry for entry in entries if not entry.undoes and entry.id not in undone]


def scaled(goal: Decimal, days: int) -> Decimal:
    """A part week's share, to the nearest whole, or to the goal's own decimals if it has any."""
    step = Decimal(1) if goal == goal.to_integral_value() else goal.normalize()
    return (goal * days / 7).quantize(step, ROUND_HALF_UP)


class History:
    def __init__(self, promise: Promise, entries: Iterable[Entry], today: date) -> None:
        self.promise = promise
        self.entries = in_force(entries)
        self.logs: dict[date, Log] = {}
        for entry in self.entries:
            self.logs[entry.day] = self.logs.get(entry.day, _BLANK).after(entry)
        # A flight west can put the clock behind a day that is already marked.
        self.today = today + DAY if today + DAY in self.logs else today

    def log(self, day: date) -> Log:
        return self.logs.get(day, _BLANK)

    def mark(self, day: date) -> Mark | None:
        """None for a day on which nothing is due."""
        if not self.promise.is_due(day):
            return None
        mark = _judge_day(self.promise.terms_on(day), self.log(day))
        if mark is not Mark.OPEN:
            return mark
        if self.promise.is_paused(day):
            return Mark.OFF
        terms = self.promise.terms_on(day)
        silent = terms.silence_is_miss and self.log(day).lapsed and not terms.sums_week
        return Mark.MISSED if silent else Mark.OPEN

    def outcome(self, day: date) -> Mark | None:
        """The day's mark, or the whole period's where its days only add up to it."""
        period = self.period(day)
        return period.outcome if period.terms.sums_week or period.terms.cadence == "once" else self.mark(day)

    def is_proven(self, day: date) -> bool:
        return self.log(day).by_data and self.mark(day) is Mark.KEPT

    def awaits(self, day: date) -> bool:
        """Whether an answer for this day is missing, and would matter."""
        if self.mark(day) is not Mark.OPEN:
            return False
        period = self.period(day)
        if period.terms.cadence == "once":
            return period.outcome is Mark.OPEN and period.terms.due == day
        # A goal that is out of reach is still worth the effort. A broken limit is over.
        is_over = period.outcome is Mark.MISSED and period.terms.limit is not None
        return period.outcome in (Mark.OPEN, Mark.MISSED) and not is_over

    def period(self, day: date) -> Period:
        terms = self.promise.terms_on(day)
        if terms.cadence == "weekly":
            return self._week(day, terms)
        if terms.cadence == "once":
            return self._one_off()
        return Period(Span(day, day), terms, self.mark(day) or Mark.OFF)

    def periods(self, span: Span) -> Iterator[Period]:
        """Every period that touches the span, oldest first."""
        day = max(span.first, self.promise.first_day)
        while day <= span.last:
            period = self.period(day)
            yield period
            if period.terms.cadence == "once":
                return
            day = period.span.last + DAY

    def streak(self, span: Span, before: Streak) -> Streak:
        """Carries a streak on through the periods of the span."""
        days, sevenths, best_days, best_sevenths = before
        for period in self.periods(span):
            if period.outcome is Mark.KEPT:
                kept = sum(self.mark(day) is Mark.KEPT for day in period.days)
                days += max(kept, 1)
                sevenths += 7 if period.is_week else 1
                best_days, best_sevenths = max(best_days, days), max(best_sevenths, sevenths)
            elif period.outcome is Mark.MISSED or (
                period.outcome is Mark.OPEN and period.last_day < self.today
            ):
                days = sevenths = 0
        return Streak(days, sevenths, best_days, best_sevenths)

    def open_days(self, period: Period) -> list[date]:
        """The days that may yet be kept: their check-in may not have arrived."""
        return [d for d in period.days if self.mark(d) is Mark.OPEN and not self.log(d).lapsed]

    def total(self, span: Span) -> Decimal:
        total = ZERO
        for log in map(self.log, span.days()):
            total = log.amount if log.is_week_total else total + log.amount
        return total

    def _week(self, day: date, terms: Terms) -> Period:
        span = self._week_span(day, terms)
        marks = {each: mark for each in span.days() if (mark := self.mark(each))}
        days = tuple(each for each, mark in marks.items() if mark is not Mark.OFF)
        week = Period(span, terms, Mark.OFF, days=days)
        if terms.per_week is not None:
            done = Decimal(sum(mark is Mark.KEPT for mark in marks.values()))
            week = week._replace(done=done, goal=scaled(Decimal(terms.per_week), len(days)))
            judge = self._judge_count
        elif terms.limit is not None:
            week = week._replace(done=self.total(span), goal=terms.limit)
            judge = self._judge_limit
        else:
            goal = scaled(terms.target or ZERO, len(days))
            week = week._replace(done=self.total(span), goal=goal)
            judge = self._judge_target
        if not days or (not week.goal and terms.limit is None):
            return week
        return week._replace(outcome=judge(week))

    def _week_span(self, day: date, terms: Terms) -> Span:
        """The calendar week, cut where other terms would score it differently."""
        first, last = periods.week_of(day, terms.week_starts)
        for since in {version.since for version in self.promise.versions[1:]}:
            if first < since <= last and since > self.promise.first_day:
                before, after = map(self.promise.terms_on, (since - DAY, since))
                if before.schedule != after.schedule:
                    first, last = (since, last) if since <= day else (first, since - DAY)
        return Span(first, last)

    def _judge_count(self, week: Period) -> Mark:
        if week.done >= week.goal:
            return Mark.KEPT
        return Mark.MISSED if week.done + len(self.open_days(week)) < week.goal else Mark.OPEN

    def _judge_limit(self, week: Period) -> Mark:
        if week.done > week.goal or any(self.log(day).said is Mark.MISSED for day in week.days):
            return Mark.MISSED
        last = self.log(week.last_day)
        if last.settled:
            return Mark.KEPT
        return Mark.MISSED if last.lapsed and week.terms.silence_is_miss else Mark.OPEN

    def _judge_target(self, week: Period) -> Mark:
        if week.done >= week.goal or self.log(week.last_day).said is Mark.KEPT:
            return Mark.KEPT
        # A tool's weekly total speaks for the days before it. A bare yes hides an amount.
        read = max((day for day in week.days if self.log(day).is_week_total), default=date.min)
        unknown = self.open_days(week) + [d for d in week.days if self.log(d).said is Mark.KEPT]
        return Mark.OPEN if any(day > read for day in unknown) else Mark.MISSED

    def _one_off(self) -> Period:
        """Its span ends on its due day, or on an earlier day that decided it."""
        terms, first = self.promise.latest, self.promise.first_day
        decided = [day for day in sorted(self.logs) if self.mark(day) in (Mark.KEPT, Mark.MISSED)]
        done = sum((log.amount for log in self.logs.values()), ZERO)
        last, outcome = terms.due or date.max, Mark.OPEN
        if terms.target is not None and done >= terms.target:
            last, outcome = min(last, max(self.logs)), Mark.KEPT
        elif decided:
            last, outcome = min(last, decided[-1]), self.mark(decided[-1]) or Mark.OPEN
        elif terms.ends is not None and terms.ends < last:  # dropped before it was due
            outcome = Mark.OFF
        return Period(Span(first, last), terms, outcome, done, terms.goal or ZERO)


def _judge_day(terms: Terms, log: Log) -> Mark:
    if log.last is None or terms.goal is None or (log.said and log.last.kind is not Kind.ADD):
        return log.said or Mark.OPEN
    # More of something never mends a broken limit, nor undoes a target that was met.
    if terms.limit is not None:
        if log.amount > terms.limit:
            return Mark.MISSED
        return log.said or (Mark.KEPT if log.settled else Mark.OPEN)
    if log.amount >= terms.goal or (terms.sums_week and log.settled and log.amount):
        return Mark.KEPT
    return log.said or (Mark.MISSED if log.settled else Mark.OPEN)
