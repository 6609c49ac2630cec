"""Days, periods and streaks in words."""

from __future__ import annotations

from datetime import date
from decimal import Decimal
from typing import NamedTuple

from ..core import meanings
from ..core.comebacks import Lately
from ..core.risks import Risk
from ..core.score import History, Period, scaled
from ..records import Mark, Streak
from ..terms import Promise, Terms
from ..values import amounts
from ..values.goals import Reach
from ..values.periods import DAY, Span
from ..values.schedules import Daily, Pooled
from . import stake_text, terms_text, wording
from .wording import RenderContext

_LONG_TOTAL = 14  # days
_SIGNS = {Mark.KEPT: "✓", Mark.MISSED: "✗"}
_OF_A_VICE = {Mark.KEPT: "clean", Mark.MISSED: "slipped"}
MARKS = {Mark.KEPT: "kept", Mark.MISSED: "missed", Mark.OFF: "day off", Mark.OPEN: "no answer"}


class Run(NamedTuple):
    now: int
    best: int
    unit: str


def run(streak: Streak, terms: Terms) -> Run:
    when = terms.schedule
    unit = terms_text.period_noun(when)
    if isinstance(when, Pooled):
        return Run(when.periods_in(streak.sevenths), when.periods_in(streak.best_sevenths), unit)
    return Run(streak.days, streak.best_days, unit)


def streak(streak: Streak, terms: Terms) -> str:
    now, best, unit = run(streak, terms)
    if not best:
        return "no streak yet"
    if not now:
        return f"best streak {wording.count(best, unit)}"
    text = f"{now}-{unit} streak"
    return f"{text}, best {wording.count(best, unit)}" if best > now else text


def standing(history: History, current: Streak, day: date) -> str:
    """The streak or, for a promise that counts them, the days since the last slip."""
    terms = history.promise.terms_on(day)
    if terms.clean_since is None:
        return streak(current, terms)
    first = max(terms.clean_since, (current.last_slip or date.min) + DAY)
    days = (history.today - first).days + (history.mark(history.today) is Mark.KEPT)
    return f"{wording.count(days, 'day')} since the last slip" if days > 0 else "a fresh start"


def challenge(promise: Promise, day: date) -> str | None:
    """Which of its days this is, for a daily promise that ends within a year."""
    terms = promise.latest
    if terms.ends is None or terms.schedule != Daily() or not promise.is_due(day):
        return None
    days = Span(max(promise.first_day, terms.starts or date.min), terms.ends)
    return f"day {(day - days.first).days + 1} of {days.length}" if 1 < days.length <= 366 else None


def doses(history: History, day: date) -> str:
    words = {Mark.KEPT: "kept", Mark.MISSED: "missed", Mark.OPEN: "open", Mark.OFF: "skipped"}
    return ", ".join(f"{clock:%H:%M} {words[mark]}" for clock, mark in history.doses(day).items())


def against(done: Decimal, goal: Decimal, terms: Terms) -> str:
    """An amount in the promise's unit. "5 of 2" would make no sense."""
    if done <= goal:
        return wording.progress(done, goal, terms.unit)
    bound = "goal" if terms.limit is None else "limit"
    return f"{wording.amount(done, terms.unit)}, {bound} {wording.short_amount(goal, terms.unit)}"


def pool(period: Period) -> str:
    if period.terms.adds_up:
        return against(period.done, period.goal, period.terms)
    if period.done > period.goal:
        return f"{wording.count(int(period.done), 'day')}, goal {wording.number(period.goal)}"
    return wording.progress(period.done, period.goal, None)


def counted(history: History, day: date) -> str | None:
    """The amount that decides the day, against its goal. None if there is none yet."""
    period, log = history.period(day), history.log(day)
    terms = period.terms
    if terms.amount is None:
        return None
    if terms.adds_up:
        return pool_so_far(period, history.today)
    if terms.is_once:
        return against(period.done, terms.amount, terms)
    return against(log.amount, terms.amount, terms) if log.is_counted else None


def pool_so_far(period: Period, today: date) -> str:
    which = "this" if period.span.holds(today) else "that"
    noun = terms_text.period_noun(period.terms.schedule)
    if period.outcome is Mark.OFF and not period.done:
        return f"nothing due {which} {noun}"
    if period.outcome is Mark.OFF:
        unit = period.unit
        return f"{wording.amount(period.done, unit)} {which} {noun}, with nothing due"
    return f"{pool(period)} {which} {noun}"


def reading(history: History, day: date) -> str | None:
    """The latest value up to this day, against the straight line to the goal."""
    terms, readings = history.promise.latest, history.readings()
    on, goal = max((each for each in readings if each <= day), default=None), terms.goal
    if on is None or terms.due is None or not isinstance(goal, Reach):
        return None
    text = wording.amount(readings[on], goal.unit)
    if goal.is_reached(readings[on]):
        return f"{text}, reached"
    line = goal.on_the_line(on, Span(terms.starts or history.promise.first_day, terms.due))
    behind = round((line - readings[on]) * (1 if goal.amount > goal.start else -1), 1)
    pace = f"{wording.short_amount(behind, terms.unit)} behind the line" if behind > 0 else "on track"
    return f"{text}, {pace}, {wording.short_amount(abs(goal.amount - readings[on]), terms.unit)} to go"


def one_off(history: History, today: date) -> str:
    period = history.period(today)
    if (latest := reading(history, today)) and not history.is_lost(period):
        return latest
    if period.outcome is Mark.KEPT and period.done:
        return f"kept, {against(period.done, period.goal, period.terms)}"
    if period.outcome is Mark.MISSED and history.was_done_late():
        return "done late, which is a miss"
    if period.outcome is not Mark.OPEN:
        return "off" if period.outcome is Mark.OFF else MARKS[period.outcome]
    state = "overdue" if period.span.last < today else "open"
    if period.terms.reach is not None and state == "open":
        return "no reading yet"
    if period.terms.target is None:
        return state
    facts = [state, wording.progress(period.done, period.goal, period.terms.unit), _pace(period, today)]
    return ", ".join(filter(None, facts))


def _pace(period: Period, today: date) -> str | None:
    """Of a long total, against an even pace until the end of yesterday or today, whichever is nearer."""
    terms = period.terms
    days = Span(terms.starts or period.span.first, terms.due or date.min)
    if days.length < _LONG_TOTAL or not days.holds(today):
        return None
    passed = (today - days.first).days
    least, most = (scaled(period.goal, each, days.length) for each in (passed, passed + 1))
    if period.done < least:
        return f"{wording.short_amount(least - period.done, terms.unit)} behind an even pace"
    if period.done > most:
        return f"{wording.short_amount(period.done - most, terms.unit)} ahead of an even pace"
    return "on pace"


def how_much(terms: Terms) -> str:
    """The question for an amount."""
    if terms.reach is not None:
        return "what is it now?"
    if terms.unit and not wording.is_money(terms.unit):
        return f"how many {wording.safe(terms.unit, 30)}?"
    return "how much?"


def example(history: History, day: date) -> str:
    """An answer of a likely size: neither 5 nor a week's target is an example of a day's steps."""
    terms = history.promise.terms_on(day)
    if terms.reach is not None:
        return amounts.plain(meanings.last_reading(history, day) or terms.reach)
    days = terms.schedule.span_of(day).length if terms.adds_up else 1
    return amounts.plain(scaled(terms.amount or Decimal(0), 1, days) or Decimal(1))


def word(terms: Terms, mark: Mark) -> str:
    """What the owner types for this mark."""
    yes, no = ("clean", "slipped") if terms.abstains else ("yes", "no")
    return {Mark.KEPT: yes, Mark.MISSED: no, Mark.OFF: "skip"}[mark]


def answer(history: History, day: date, *, is_kept: bool = True) -> str:
    """An example of an answer that the day takes."""
    terms = history.promise.terms_on(day)
    if terms.target is not None or meanings.wants_number(history, day, Mark.KEPT):
        return example(history, day)
    if not meanings.takes_a_word(history, day):
        return word(terms, Mark.MISSED)
    return word(terms, Mark.KEPT if is_kept or terms.abstains or terms.goal else Mark.MISSED)


def numbered_answer(number: int, history: History, day: date) -> str:
    said = answer(history, day)
    return f"{number} {said}" if said.isalpha() else f"{number}: {said}"


def sign(history: History, day: date) -> str:
    if history.is_rest(day) and history.period(day).outcome is not Mark.MISSED:
        return "•"
    return _SIGNS.get(history.outcome(day) or Mark.OPEN, "•")


def day_result(history: History, day: date) -> str:
    """How a day stands, with the amount if it has one."""
    terms, log, mark = history.promise.terms_on(day), history.log(day), history.mark(day) or Mark.OPEN
    if mark is Mark.OFF:
        return MARKS[mark]
    if log.is_late and log.last and log.last.clock:
        return f"done at {log.last.clock:%H:%M}, which is late"
    if log.doses and not log.said and mark is not Mark.KEPT:
        return doses(history, day)
    if terms.is_once:
        return (reading(history, day) if log.value is not None else None) or one_off(history, history.today)
    if terms.amount is not None and not log.said and log.last:
        if terms.adds_up:
            return wording.amount(log.amount, terms.unit) + (" so far" if log.is_running_total else "")
        shown = against(log.amount, terms.amount, terms)
        if mark is not Mark.OPEN:
            return f"{MARKS[mark]}, {shown}"
        if history.is_short(day):
            return f"{shown}, {wording.short_amount(terms.amount - log.amount, terms.unit)} to go"
        return shown
    if terms.abstains and mark in _OF_A_VICE:
        return _OF_A_VICE[mark]
    if terms.sums_to_target and log.amount:
        return wording.amount(log.amount, terms.unit)
    if history.is_rest(day) and history.period(day).outcome is not Mark.MISSED:
        return "rest"
    if mark is Mark.KEPT and terms.sums_to_limit:
        return "within the limit"
    return MARKS[mark]


def day_line(
    history: History, day: date, current: Streak, lately: Lately | None, render: RenderContext
) -> str:
    """How the day now stands, and the score with it."""
    period = history.period(day)
    text = (
        f"{sign(history, day)} {render.name(history.promise)}, {render.day(day)}: {day_result(history, day)}"
    )
    if period.terms.is_pooled:
        return f"{text} ({pool_so_far(period, render.today)}{_verdict(history, period)})"
    is_unsettled = day > render.today or (period.terms.times and period.outcome is Mark.OPEN)
    # Someone who counts their clean days need not answer each, so their share would look worse than it is.
    has_no_share = lately and (not lately.kept or (period.terms.clean_since and not lately.is_comeback))
    if period.terms.is_once or is_unsettled or has_no_share:
        return text
    if lately is None or (period.terms.clean_since and lately.is_comeback):
        return f"{text} ({standing(history, current, day)})"
    stands = f"{lately.kept} of the last {lately.due} {terms_text.period_noun(period.terms.schedule)}s"
    return f"{text} (back on track: {stands})" if lately.is_comeback else f"{text} (you have kept {stands})"


def _verdict(history: History, period: Period) -> str:
    """Of a lost week or month. A broken limit speaks for itself."""
    if period.outcome is not Mark.MISSED or period.done > period.goal:
        return ""
    if period.terms.limit is not None:
        return "; you said that the limit was broken"
    if period.last_day > history.today:
        return f"; too few days are left for {wording.number(period.goal)}"
    return f"; {wording.short_amount(period.goal - period.done, period.terms.unit)} short"


def risk(risk: Risk, today: date) -> str:
    period, terms = risk.period, risk.period.terms
    noun = terms_text.period_noun(terms.schedule)
    if terms.is_once:
        hour = f" at {terms.by:%H:%M}" if terms.by else ""
        text = f"It is due {wording.day(period.span.last, today)}{hour}."
    elif terms.limit is not None:
        when = f"this {noun}" if terms.is_pooled else "today"
        text = f"{wording.progress(risk.done, terms.limit, terms.unit)} used {when}."
    elif terms.adds_up:
        text = f"{pool(period)}, with one day of the {noun} left."
    else:
        left = wording.count(risk.days_left, "day")
        text = f"{pool(period)} with {left} left, so one more miss loses the {noun}."
    if terms.stake is None:
        return text
    return f"{text} At stake: {stake_text.brief(terms.stake, risk.next_amount, 120)}."


def mark(mark: Mark) -> str:
    return MARKS[mark]
