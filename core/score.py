"""Scores, derived from a promise and its entries. Nothing here is stored."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from datetime import date, time
from decimal import ROUND_HALF_UP, Decimal
from functools import cached_property
from typing import NamedTuple

from ..records import By, Entry, Kind, Mark, Streak
from ..terms import Promise, Terms
from ..values.goals import Reach
from ..values.periods import DAY, WEEK, Span

ZERO = Decimal(0)
HALF_LIFE = 13  # of strength, in days; thirty kept days give 80


_SAID = {Kind.KEPT: Mark.KEPT, Kind.MISSED: Mark.MISSED, Kind.LATE: Mark.MISSED, Kind.OFF: Mark.OFF}


class Log(NamedTuple):
    """What the entries of one day come to."""

    said: Mark | None = None
    amount: Decimal = ZERO
    settled: bool = False
    is_running_total: bool = False
    lapsed: bool = False
    last: Entry | None = None
    value: Decimal | None = None
    is_counted: bool = False  # an amount was given, even if it was 0
    doses: tuple[tuple[time, Mark], ...] = ()  # the answers for single `times`, oldest first

    def after(self, entry: Entry) -> Log:
        if entry.clock is not None and entry.kind is not Kind.LATE and entry.kind in _SAID:
            return Log(last=entry, doses=(*self.doses, (entry.clock, _SAID[entry.kind])))
        if entry.kind in _SAID:
            value = None if entry.by is By.REFEREE else self.value
            return self._replace(said=_SAID[entry.kind], settled=True, lapsed=False, last=entry, value=value)
        if entry.kind is Kind.VALUE:
            return Log(settled=True, last=entry, value=entry.amount)
        if entry.kind is Kind.LAPSED:
            return self._replace(lapsed=True)
        amount = entry.amount or ZERO
        if entry.kind is Kind.ADD:
            day = self._replace(said=None, settled=False) if self.said is Mark.OFF else self
            return day._replace(amount=self.amount + amount, last=entry, is_counted=True)
        return Log(
            amount=amount,
            settled=entry.kind is not Kind.PART,
            is_running_total=entry.kind is Kind.SO_FAR,
            last=entry,
            is_counted=True,
        )

    @property
    def is_report(self) -> bool:
        """Whether it tells what happened. A day off can also be set ahead."""
        return self.last is not None and self.said is not Mark.OFF

    @property
    def is_late(self) -> bool:
        return self.last is not None and self.last.kind is Kind.LATE

    @property
    def is_disputed(self) -> bool:
        return self.last is not None and self.last.by is By.REFEREE

    @property
    def by_data(self) -> bool:
        return self.last is not None and self.last.by in (By.DATA, By.FIRST_READING)


_BLANK = Log()


class Period(NamedTuple):
    """What is won or lost as one: a day, a week, or the whole of a one-off."""

    span: Span
    terms: Terms
    outcome: Mark
    # Of pooled days: kept days or the amount, the goal after scaling, and the days that count.
    done: Decimal = ZERO
    goal: Decimal = ZERO
    days: tuple[date, ...] = ()
    is_optional: bool = False  # so short a part of a period that it can be won, but not lost

    @property
    def name(self) -> str:
        return self.terms.schedule.name_of(self.span)

    @property
    def last_day(self) -> date:
        return self.days[-1] if self.days else self.span.last

    @property
    def deciding_days(self) -> tuple[date, ...]:
        """The days whose entries give the outcome, whether the period is pooled or not."""
        return self.days or (self.span.last,)

    @property
    def unit(self) -> str | None:
        """Of `done` and `goal`. None where they count days."""
        return self.terms.unit if self.terms.is_judged_whole else None

    @property
    def share(self) -> float:
        """How much of it was done, from 0 to 1."""
        if self.outcome is Mark.KEPT:
            return 1
        if not self.terms.has_rest_days:
            return 0
        return float(self.done / self.goal)


def in_force(entries: Iterable[Entry]) -> list[Entry]:
    """The entries that were not undone."""
    entries = list(entries)
    undone = {entry.undoes for entry in entries if entry.undoes}
    return [entry for entry in entries if not entry.undoes and entry.id not in undone]


def scaled(goal: Decimal, days: int, length: int) -> Decimal:
    """A part period's share, to the nearest whole, or to the goal's own decimals if it has any."""
    step = Decimal(1) if goal == goal.to_integral_value() else goal.normalize()
    return (goal * days / length).quantize(step, ROUND_HALF_UP)


class History:
    def __init__(self, promise: Promise, entries: Iterable[Entry], today: date) -> None:
        self.promise = promise
        self.entries = in_force(entries)
        self.logs: dict[date, Log] = {}
        self._pools: dict[tuple[Span, int], Period] = {}  # by their days and their version
        self._read: dict[date, Decimal] = {}  # the last running total that a tool gave on each day
        for entry in self.entries:
            if entry.kind is Kind.NOTE:
                continue
            self.logs[entry.day] = self.logs.get(entry.day, _BLANK).after(entry)
            if entry.kind is Kind.SO_FAR:
                self._read[entry.day] = entry.amount or ZERO
        # A flight west can put the clock behind a day that is already marked.
        self.today = today + DAY if self.log(today + DAY).is_report else today

    @cached_property
    def notes(self) -> dict[date, str]:
        """The latest of each day. An entry that is only a note, and is empty, takes it away."""
        noted = (each for each in self.entries if each.note or (each.kind is Kind.NOTE and not each.tool))
        latest = {each.day: each.note for each in noted}
        return {day: note for day, note in latest.items() if note}

    def log(self, day: date) -> Log:
        return self.logs.get(day, _BLANK)

    def mark(self, day: date) -> Mark | None:
        """None for a day on which nothing is due."""
        if not self.promise.is_due(day):
            return None
        mark = _judge_day(self.promise.terms_on(day), self.log(day))
        if mark is Mark.MISSED and self._has_time_left(day) and self.is_short(day):
            mark = Mark.OPEN
        if mark is not Mark.OPEN:
            return mark
        if self.promise.is_paused(day):
            return Mark.OFF
        terms = self.promise.terms_on(day)
        silent = terms.silence_is_miss and self.log(day).lapsed and not terms.adds_up
        return Mark.MISSED if silent else Mark.OPEN

    def doses(self, day: date) -> dict[time, Mark]:
        """How each of the day's `times` stands."""
        log = self.log(day)
        answered = dict(log.doses)
        times = self.promise.terms_on(day).times or ()
        return {clock: log.said or answered.get(clock, Mark.OPEN) for clock in times}

    def is_short(self, day: date) -> bool:
        """Whether the owner gave the day's total, and it falls short of a target."""
        terms, log = self.promise.terms_on(day), self.log(day)
        if terms.target is None or log.said or not log.settled or (log.last and log.last.by is not By.OWNER):
            return False
        return log.amount < terms.target

    def is_progress(self, day: date) -> bool:
        """Whether it is an earlier day whose amount went towards a one-off that was not yet due."""
        terms = self.promise.terms_on(day)
        if terms.target is None or terms.due is None:
            return False
        return day < min(terms.due, self.today) and self.log(day).amount > 0

    def outcome(self, day: date) -> Mark | None:
        """The day's mark, or the whole period's where its days only add up to it."""
        period = self.period(day)
        return period.outcome if period.terms.is_judged_whole else self.mark(day)

    def counted(self, day: date) -> Decimal:
        """The amount that is held against the target or limit: the day's own, or its whole period's."""
        period = self.period(day)
        return period.done if period.terms.is_judged_whole else self.log(day).amount

    def is_proven(self, day: date) -> bool:
        return self.log(day).by_data and self.mark(day) is Mark.KEPT

    def awaits(self, day: date) -> bool:
        """Whether an answer for this day is missing, and would matter."""
        if self.mark(day) is not Mark.OPEN or self.log(day).settled:
            return False
        period = self.period(day)
        if period.terms.is_once:
            due = period.terms.due
            if due is not None and period.terms.reach is not None:
                return period.outcome is Mark.OPEN and self._wants_reading(day, due)
            return period.outcome is Mark.OPEN and due == day
        # A goal that is out of reach is still worth the effort. A broken limit is over.
        is_over = period.outcome is Mark.MISSED and period.terms.limit is not None
        return period.outcome in (Mark.OPEN, Mark.MISSED) and not is_over

    def period(self, day: date) -> Period:
        terms = self.promise.terms_on(day)
        if terms.is_pooled:
            span = self._pool_span(day, terms)
            key = (span, id(self.promise.version_on(day)))
            if key not in self._pools:
                self._pools[key] = self._pool(span, terms)
            return self._pools[key]
        if terms.is_once:
            return self._one_off()
        return Period(Span(day, day), terms, self.mark(day) or Mark.OFF)

    def periods(self, span: Span) -> Iterator[Period]:
        """Every period that touches the span, oldest first."""
        day = max(span.first, self.promise.first_day)
        while day <= span.last:
            period = self.period(day)
            yield period
            if period.terms.is_once:
                return
            day = period.span.last + DAY

    def streak(self, span: Span, before: Streak) -> Streak:
        """Carries a streak and its strength on through the periods of the span."""
        run = before._replace(strength=before.strength or 0.0)
        for period in self.periods(span):
            run = self.carried(run, period)
        return run

    def carried(self, run: Streak, period: Period) -> Streak:
        is_kept = period.outcome is Mark.KEPT
        if period.outcome is Mark.MISSED and period.terms.abstains and self.log(period.last_day).is_report:
            run = run._replace(last_slip=period.last_day)
        if not is_kept and not self.is_lost(period):
            return run
        weight = len(period.days) or period.terms.schedule.days_until_next(period.span.last)
        firmness = strength_after(run.strength or 0.0, period.share, weight)
        if not is_kept:
            return run._replace(days=0, sevenths=0, strength=firmness)
        days = run.days + max(sum(self.mark(day) is Mark.KEPT for day in period.days), 1)
        sevenths = run.sevenths + period.terms.schedule.span_of(period.span.first).length
        best_days, best_sevenths = max(run.best_days, days), max(run.best_sevenths, sevenths)
        return Streak(days, sevenths, best_days, best_sevenths, firmness, run.last_slip)

    def is_lost(self, period: Period) -> bool:
        """Missed, or still unanswered when its time to be asked has passed."""
        return period.outcome is Mark.MISSED or (
            period.outcome is Mark.OPEN and self.is_past(period.last_day)
        )

    def is_past(self, day: date) -> bool:
        """Whether the day is over, and so is the day on which it is asked about."""
        return day < (self.today - DAY if self.promise.terms_on(day).ask_next_day else self.today)

    def is_rest(self, day: date) -> bool:
        """A day without it, in a promise that does not ask for every day."""
        terms = self.promise.terms_on(day)
        return terms.has_rest_days and self.mark(day) is Mark.MISSED

    def readings(self) -> dict[date, Decimal]:
        """Of a value to reach, oldest first."""
        return {day: value for day in sorted(self.logs) if (value := self.logs[day].value) is not None}

    def missed_its_day(self) -> bool:
        """Of a one-off. Doing it late or moving it afterwards does not undo that."""
        terms = self.promise.latest
        # A claim that was disputed before the due day leaves time to make it true.
        noes = [(day, log) for day, log in self.logs.items() if log.said is Mark.MISSED]
        if any(not log.is_disputed or day >= (terms.due or day) for day, log in noes):
            return True
        if terms.reach is None or terms.due is None or self.today <= terms.due:
            return False
        if any(self.mark(day) is Mark.KEPT for day in self.logs if day <= terms.due):
            return False
        # An earlier reading says nothing about the due day, which is asked about until it lapses.
        return self.log(terms.due).lapsed or terms.due in self.readings()

    def was_done_late(self) -> bool:
        """Of a one-off, which that closes."""
        return any(log.is_late for log in self.logs.values())

    def open_days(self, period: Period) -> list[date]:
        """The days that may yet be kept: their check-in may not have arrived."""
        return [d for d in period.days if self.mark(d) is Mark.OPEN and not self.log(d).lapsed]

    def total(self, span: Span) -> Decimal:
        total = ZERO
        for day in span.days():
            log = self.log(day)
            total = log.amount if log.is_running_total else total + log.amount
            # A tool's running total may hold late data of earlier days, which a word on this day leaves be.
            if (
                day in self._read
                and (terms := self.promise.terms_on(day)).data_decides
                and terms.limit is None
            ):
                total = max(total, self._read[day])
        return total

    def _has_time_left(self, day: date) -> bool:
        due = self.promise.terms_on(day).due
        return day >= self.today or (due is not None and day < due)

    def _pool(self, span: Span, terms: Terms) -> Period:
        length = terms.schedule.span_of(span.first).length
        marks = {each: mark for each in span.days() if (mark := self.mark(each))}
        days = tuple(each for each, mark in marks.items() if mark is not Mark.OFF)
        pool = Period(span, terms, Mark.OFF, self.total(span), days=days)
        if terms.limit is not None:
            pool = pool._replace(goal=terms.limit)
            return pool._replace(outcome=self._judge_limit(pool)) if days or pool.done > pool.goal else pool
        whole, judge = terms.target or ZERO, self._judge_target
        if terms.days_to_keep is not None:
            whole, judge = Decimal(min(terms.days_to_keep, length)), self._judge_count
            pool = pool._replace(done=Decimal(sum(mark is Mark.KEPT for mark in marks.values())))
        if not days:
            return pool
        share = scaled(whole, len(days), length)
        pool = pool._replace(goal=share or min(whole, Decimal(1)), is_optional=not share)
        pool = pool._replace(outcome=judge(pool))
        return pool._replace(outcome=Mark.OFF) if pool.is_optional and self.is_lost(pool) else pool

    def _pool_span(self, day: date, terms: Terms) -> Span:
        """The whole period, cut where other terms would score it differently."""
        first, last = terms.schedule.span_of(day)
        for since in {version.since for version in self.promise.versions[1:]}:
            if first < since <= last and since > self.promise.first_day:
                before, after = map(self.promise.terms_on, (since - DAY, since))
                if not before.pools_like(after):
                    first, last = (since, last) if since <= day else (first, since - DAY)
        return Span(first, last)

    def _judge_count(self, pool: Period) -> Mark:
        if pool.done >= pool.goal:
            return Mark.KEPT
        return Mark.MISSED if pool.done + len(self.open_days(pool)) < pool.goal else Mark.OPEN

    def _judge_limit(self, pool: Period) -> Mark:
        if pool.done > pool.goal or any(self.log(day).said is Mark.MISSED for day in pool.days):
            return Mark.MISSED
        last = self.log(pool.last_day)
        if last.settled:
            return Mark.KEPT
        return Mark.MISSED if last.lapsed and pool.terms.silence_is_miss else Mark.OPEN

    def _judge_target(self, pool: Period) -> Mark:
        # A day of an amount is kept with no number only in an import, or in a ledger of format 2 or older.
        if pool.done >= pool.goal or self.log(pool.last_day).said is Mark.KEPT:
            return Mark.KEPT
        # A tool's running total speaks for the days before it. A bare yes hides an amount.
        read = max((day for day in pool.days if self.log(day).is_running_total), default=date.min)
        unknown = self.open_days(pool) + [d for d in pool.days if self.log(d).said is Mark.KEPT]
        if pool.last_day >= self.today and self.is_short(pool.last_day):
            return Mark.OPEN
        return Mark.OPEN if any(day > read for day in unknown) else Mark.MISSED

    def _one_off(self) -> Period:
        """Its span ends on its due day, or on an earlier day that decided it."""
        terms, first = self.promise.latest, self.promise.first_day
        kept = [day for day in sorted(self.logs) if self.mark(day) is Mark.KEPT]
        # A miss from before it was moved decides nothing.
        missed = [
            day for day in sorted(self.logs) if self.mark(day) is Mark.MISSED and day >= (terms.due or day)
        ]
        done = sum((log.amount for log in self.logs.values()), ZERO)
        last, outcome = terms.due or date.max, Mark.OPEN
        if terms.target is not None and done >= terms.target:
            last, outcome = min(last, max(self.logs)), Mark.KEPT
        elif kept and (not missed or kept[-1] > missed[-1]):
            last, outcome = min(last, kept[-1]), Mark.KEPT
        elif missed:
            last, outcome = min(last, missed[-1]), Mark.MISSED
        elif terms.ends is not None and terms.ends < last:  # dropped before it was due
            outcome = Mark.OFF
        elif terms.reach is not None and last < self.today and self.missed_its_day():
            outcome = Mark.MISSED
        elif terms.reach is None and last < self.today and any(log.is_disputed for log in self.logs.values()):
            outcome = Mark.MISSED  # it was claimed early, and so never asked about
        return Period(Span(first, last), terms, outcome, done, terms.amount or ZERO)

    def _wants_reading(self, day: date, due: date) -> bool:
        """A value is asked for on its due day, and on that weekday of each week with no reading."""
        is_its_weekday = self.promise.first_day < day < due and (due - day).days % 7 == 0
        return day == due or (
            is_its_weekday and not any(day - WEEK < each <= day for each in self.readings())
        )


def _judge_day(terms: Terms, log: Log) -> Mark:
    if terms.times and not log.said:
        marks = {dict(log.doses).get(clock, Mark.OPEN) for clock in terms.times}
        return next(mark for mark in (Mark.MISSED, Mark.OPEN, Mark.OFF, Mark.KEPT) if mark in marks)
    if log.value is not None and not log.said:
        goal = terms.goal
        return Mark.KEPT if isinstance(goal, Reach) and goal.is_reached(log.value) else Mark.OPEN
    if log.last is None or terms.amount is None or (log.said and log.last.kind is not Kind.ADD):
        return log.said or Mark.OPEN
    # More of something never mends a broken limit, nor undoes a target that was met.
    if terms.limit is not None:
        if log.amount > terms.limit:
            return Mark.MISSED
        return log.said or (Mark.KEPT if log.settled else Mark.OPEN)
    if log.amount >= terms.amount or (terms.adds_up and log.settled and log.amount):
        return Mark.KEPT
    return log.said or (Mark.MISSED if log.settled else Mark.OPEN)


def strength_after(strength: float, share: float, days: int) -> float:
    """`share` is how much of what was due was done, from 0 to 1. It stands for so many days."""
    left = float(0.5 ** (days / HALF_LIFE))
    return strength * left + share * (1 - left)


def in_percent(strength: float | None) -> int:
    return round(100 * (strength or 0))
