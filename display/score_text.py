"""Days, periods and streaks in words."""

from __future__ import annotations

from datetime import date
from typing import NamedTuple

from ..core.goals import Reach
from ..core.periods import Span
from ..core.records import Mark, Streak
from ..core.schedules import Pooled
from ..core.score import History, Period
from ..core.terms import Terms
from . import terms_text, wording
from .scene import Scene

_SIGNS = {Mark.KEPT: "✓", Mark.MISSED: "✗"}
MARKS = {Mark.KEPT: "kept", Mark.MISSED: "missed", Mark.OFF: "day off", Mark.OPEN: "no answer"}


class Run(NamedTuple):
    now: int
    best: int
    unit: str


def run(streak: Streak, terms: Terms) -> Run:
    when = terms.when
    unit = terms_text.period_noun(when)
    if isinstance(when, Pooled):
        return Run(when.periods_in(streak.sevenths), when.periods_in(streak.best_sevenths), unit)
    return Run(streak.days, streak.best_days, unit)


def streak(streak: Streak, terms: Terms) -> str:
    now, best, unit = run(streak, terms)
    if not best:
        return "no streak yet"
    text = f"{now}-{unit} streak" if now else "streak 0"
    return f"{text}, best {wording.count(best, unit)}" if best > now else text


def pool(period: Period) -> str:
    return wording.progress(period.done, period.goal, period.terms.unit if period.terms.adds_up else None)


def pool_so_far(period: Period, today: date) -> str:
    which = "this" if period.span.holds(today) else "that"
    noun = terms_text.period_noun(period.terms.when)
    if period.outcome is Mark.OFF and not period.done:
        return f"nothing due {which} {noun}"
    return f"{pool(period)} {which} {noun}"


def reading(history: History, day: date) -> str | None:
    """The latest value up to this day, against the straight line to the goal."""
    terms, readings = history.promise.latest, history.readings()
    on, aim = max((each for each in readings if each <= day), default=None), terms.aim
    if on is None or terms.due is None or not isinstance(aim, Reach):
        return None
    text = wording.amount(readings[on], aim.unit)
    if aim.is_reached(readings[on]):
        return f"{text}, reached"
    line = aim.on_the_line(on, Span(terms.starts or history.promise.first_day, terms.due))
    behind = round((line - readings[on]) * (1 if aim.amount > aim.start else -1), 1)
    pace = f"{wording.short_amount(behind, terms.unit)} behind the line" if behind > 0 else "on track"
    return f"{text}, {pace}, {wording.short_amount(abs(aim.amount - readings[on]), terms.unit)} to go"


def one_off(history: History, today: date) -> str:
    period = history.period(today)
    if (latest := reading(history, today)) and not history.is_lost(period):
        return latest
    if period.outcome is not Mark.OPEN:
        return "off" if period.outcome is Mark.OFF else MARKS[period.outcome]
    state = "overdue" if period.span.last < today else "open"
    if period.terms.target is None:
        return state
    return f"{state}, {wording.progress(period.done, period.goal, period.terms.unit)}"


def sign(history: History, day: date) -> str:
    if history.is_rest(day) and history.period(day).outcome is not Mark.MISSED:
        return "•"
    return _SIGNS.get(history.outcome(day) or Mark.OPEN, "•")


def day_result(history: History, day: date) -> str:
    """How a day stands, with the amount if it has one."""
    terms, log, mark = history.promise.terms_on(day), history.log(day), history.mark(day) or Mark.OPEN
    if mark is Mark.OFF:
        return MARKS[mark]
    if terms.is_once:
        return (reading(history, day) if log.value is not None else None) or one_off(history, history.today)
    if terms.goal is not None and not log.said and log.last:
        if terms.adds_up:
            return wording.amount(log.amount, terms.unit) + (" so far" if log.is_running_total else "")
        shown = wording.progress(log.amount, terms.goal, terms.unit)
        if mark is not Mark.OPEN:
            return f"{MARKS[mark]}, {shown}"
        if history.is_short(day):
            return f"{shown}, {wording.short_amount(terms.goal - log.amount, terms.unit)} to go"
        return shown
    if history.is_rest(day) and history.period(day).outcome is not Mark.MISSED:
        return "rest"
    if mark is Mark.KEPT and terms.adds_up:
        return "within the limit" if terms.limit is not None else "yes, with no amount"
    return MARKS[mark]


def day_line(history: History, day: date, current: Streak, scene: Scene) -> str:
    """How the day now stands, and the score with it."""
    period = history.period(day)
    text = f"{sign(history, day)} {scene.name(history.promise)}, {scene.day(day)}: {day_result(history, day)}"
    if period.terms.is_pooled:
        lost = ", which is lost" if period.outcome is Mark.MISSED else ""
        return f"{text} ({pool_so_far(period, scene.today)}{lost})"
    return text if period.terms.is_once else f"{text} ({streak(current, period.terms)})"
