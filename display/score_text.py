"""Days, periods and streaks in words."""

from __future__ import annotations

from datetime import date
from decimal import Decimal
from typing import NamedTuple

from ..core.comebacks import Lately
from ..core.risks import Risk
from ..core.score import History, Period, scaled
from ..records import Mark, Streak
from ..terms import Promise, Terms
from ..values.goals import Reach
from ..values.periods import DAY, Span
from ..values.schedules import Daily, Pooled
from . import stake_text, terms_text, wording
from .catalogue import _, ngettext, pgettext
from .terms_text import Stretch
from .wording import RenderContext

_LONG_TOTAL = 14  # days
_SIGNS = {Mark.KEPT: "✓", Mark.MISSED: "✗"}


class Run(NamedTuple):
    """In the schedule's own days, weeks or months."""

    now: int
    best: int


def mark(mark: Mark) -> str:
    return {
        Mark.KEPT: pgettext("a day's result", "kept"),
        Mark.MISSED: pgettext("a day's result", "missed"),
        Mark.OFF: pgettext("a day's result", "day off"),
        Mark.OPEN: pgettext("a day's result", "no answer"),
    }[mark]


def rest() -> str:
    # Translators: not done, but no miss, as on the other days of a promise of 3 times a week.
    return pgettext("a day's result", "rest")


def still_open() -> str:
    # Translators: neither kept nor missed yet.
    return pgettext("a day's result", "open")


def run(streak: Streak, terms: Terms) -> Run:
    when = terms.schedule
    if isinstance(when, Pooled):
        return Run(when.periods_in(streak.sevenths), when.periods_in(streak.best_sevenths))
    return Run(streak.days, streak.best_days)


def streak(streak: Streak, terms: Terms) -> str:
    now, best = run(streak, terms)
    if not best:
        return _("no streak yet")
    longest = terms_text.length(best, terms.schedule)
    if not now:
        # Translators: {length} is such as "3 days" or "2 weeks".
        return _("best streak {length}", length=longest)
    text = {
        Stretch.DAY: ngettext("{count}-day streak", "{count}-day streak", now),
        Stretch.WEEK: ngettext("{count}-week streak", "{count}-week streak", now),
        Stretch.FORTNIGHT: ngettext("{count}-fortnight streak", "{count}-fortnight streak", now),
        Stretch.WEEKS: ngettext("{count}-period streak", "{count}-period streak", now),
        Stretch.MONTH: ngettext("{count}-month streak", "{count}-month streak", now),
    }[terms_text.stretch(terms.schedule)]
    # Translators: the longest streak so far.
    return wording.listed([text, _("best {length}", length=longest)]) if best > now else text


def standing(history: History, current: Streak, day: date) -> str:
    """The streak or, for a promise that counts them, the days since the last slip."""
    terms = history.promise.terms_on(day)
    if terms.clean_since is None:
        return streak(current, terms)
    first = max(terms.clean_since, (current.last_slip or date.min) + DAY)
    days = (history.today - first).days + (history.mark(history.today) is Mark.KEPT)
    if days <= 0:
        return _("a fresh start")
    return ngettext("{count} day since the last slip", "{count} days since the last slip", days)


def challenge(promise: Promise, day: date) -> str | None:
    """Which of its days this is, for a daily promise that ends within a year."""
    terms = promise.latest
    if terms.ends is None or terms.schedule != Daily() or not promise.is_due(day):
        return None
    days = Span(max(promise.first_day, terms.starts or date.min), terms.ends)
    if not 1 < days.length <= 366:
        return None
    return _("day {number} of {days}", number=(day - days.first).days + 1, days=days.length)


def doses(history: History, day: date) -> str:
    words = {Mark.OPEN: still_open(), Mark.OFF: pgettext("a day's result", "skipped")}
    return wording.listed(
        f"{wording.clock(clock)} {words.get(result) or mark(result)}"
        for clock, result in history.doses(day).items()
    )


def against(done: Decimal, goal: Decimal, terms: Terms) -> str:
    """An amount in the promise's unit. "5 of 2" would make no sense."""
    if done <= goal:
        return wording.progress(done, goal, terms.unit)
    bound = wording.short_amount(goal, terms.unit)
    beside = goal_of(bound) if terms.limit is None else _("limit {amount}", amount=bound)
    return wording.listed([wording.amount(done, terms.unit), beside])


def goal_of(amount: str) -> str:
    return _("goal {amount}", amount=amount)


def so_far(amount: str) -> str:
    return _("{amount} so far", amount=amount)


def to_go(amount: Decimal, unit: str | None) -> str:
    return _("{amount} to go", amount=wording.short_amount(amount, unit))


def pool(period: Period) -> str:
    if period.terms.adds_up:
        return against(period.done, period.goal, period.terms)
    if period.done > period.goal:
        return wording.listed([wording.days(int(period.done)), goal_of(wording.number(period.goal))])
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
    during = terms_text.during(period.terms.schedule, is_running=period.span.holds(today))
    if period.outcome is not Mark.OFF:
        return score_during(pool(period), during)
    if not period.done:
        return _("nothing due {during}", during=during)
    amount = wording.amount(period.done, period.unit)
    return _("{amount} {during}, with nothing due", amount=amount, during=during)


def score_during(score: str, during: str) -> str:
    # Translators: such as "2 of 3 this week".
    return pgettext("score", "{score} {during}", score=score, during=during)


def reading(history: History, day: date) -> str | None:
    """The latest value up to this day, against the straight line to the goal."""
    terms, readings = history.promise.latest, history.readings()
    on, goal = max((each for each in readings if each <= day), default=None), terms.goal
    if on is None or terms.due is None or not isinstance(goal, Reach):
        return None
    text = wording.amount(readings[on], goal.unit)
    if goal.is_reached(readings[on]):
        return _("{amount}, reached", amount=text)
    line = goal.on_the_line(on, Span(terms.starts or history.promise.first_day, terms.due))
    behind = round((line - readings[on]) * (1 if goal.amount > goal.start else -1), 1)
    pace = _("on track")
    if behind > 0:
        # Translators: the line is an even pace from the first value, such as a weight, to the goal.
        pace = _("{amount} behind the line", amount=wording.short_amount(behind, terms.unit))
    return wording.listed([text, pace, to_go(abs(goal.amount - readings[on]), terms.unit)])


def one_off(history: History, today: date) -> str:
    period = history.period(today)
    if (latest := reading(history, today)) and not history.is_lost(period):
        return latest
    if period.outcome is Mark.KEPT and period.done:
        return wording.listed([mark(Mark.KEPT), against(period.done, period.goal, period.terms)])
    if period.outcome is Mark.MISSED and history.was_done_late():
        return _("done late, which is a miss")
    if period.outcome is not Mark.OPEN:
        return pgettext("a day's result", "off") if period.outcome is Mark.OFF else mark(period.outcome)
    is_overdue = period.span.last < today
    if period.terms.reach is not None and not is_overdue:
        # Translators: a reading is a measured value, such as a weight.
        return _("no reading yet")
    state = _("overdue") if is_overdue else still_open()
    if period.terms.target is None:
        return state
    facts = [state, wording.progress(period.done, period.goal, period.terms.unit), _pace(period, today)]
    return wording.listed(filter(None, facts))


def _pace(period: Period, today: date) -> str | None:
    """Of a long total, against an even pace until the end of yesterday or today, whichever is nearer."""
    terms = period.terms
    days = Span(terms.starts or period.span.first, terms.due or date.min)
    if days.length < _LONG_TOTAL or not days.holds(today):
        return None
    passed = (today - days.first).days
    least, most = (scaled(period.goal, each, days.length) for each in (passed, passed + 1))
    if period.done < least:
        return _("{amount} behind an even pace", amount=wording.short_amount(least - period.done, terms.unit))
    if period.done > most:
        return _(
            "{amount} ahead of an even pace", amount=wording.short_amount(period.done - most, terms.unit)
        )
    return _("on pace")


def sign(history: History, day: date) -> str:
    if history.is_rest(day) and history.period(day).outcome is not Mark.MISSED:
        return "•"
    return _SIGNS.get(history.outcome(day) or Mark.OPEN, "•")


def day_result(history: History, day: date) -> str:
    """How a day stands, with the amount if it has one."""
    terms, log, result = history.promise.terms_on(day), history.log(day), history.mark(day) or Mark.OPEN
    if result is Mark.OFF:
        return mark(result)
    if log.is_late and log.last and log.last.clock:
        return _("done at {time}, which is late", time=wording.clock(log.last.clock))
    if log.doses and not log.said and result is not Mark.KEPT:
        return doses(history, day)
    if terms.is_once:
        return (reading(history, day) if log.value is not None else None) or one_off(history, history.today)
    if terms.amount is not None and not log.said and log.last:
        if terms.adds_up:
            amount = wording.amount(log.amount, terms.unit)
            return so_far(amount) if log.is_running_total else amount
        shown = against(log.amount, terms.amount, terms)
        if result is not Mark.OPEN:
            return wording.listed([mark(result), shown])
        if history.is_short(day):
            return wording.listed([shown, to_go(terms.amount - log.amount, terms.unit)])
        return shown
    if terms.abstains and result is Mark.KEPT:
        return pgettext("a day's result", "clean")
    if terms.abstains and result is Mark.MISSED:
        return pgettext("a day's result", "slipped")
    if terms.sums_to_target and log.amount:
        return wording.amount(log.amount, terms.unit)
    if history.is_rest(day) and history.period(day).outcome is not Mark.MISSED:
        return rest()
    if result is Mark.KEPT and terms.sums_to_limit:
        return _("within the limit")
    return mark(result)


def day_line(
    history: History, day: date, current: Streak, lately: Lately | None, render: RenderContext
) -> str:
    """How the day now stands, and the score with it."""
    label = wording.listed([f"{sign(history, day)} {render.name(history.promise)}", render.day(day)])
    text = wording.labelled(label, day_result(history, day))
    return wording.noted(text, _score(history, day, current, lately, render.today))


def _score(history: History, day: date, current: Streak, lately: Lately | None, today: date) -> str | None:
    period = history.period(day)
    if period.terms.is_pooled:
        return wording.clauses(filter(None, [pool_so_far(period, today), _verdict(history, period)]))
    is_unsettled = day > today or (period.terms.times and period.outcome is Mark.OPEN)
    # Someone who counts their clean days need not answer each, so their share would look worse than it is.
    has_no_share = lately and (not lately.kept or (period.terms.clean_since and not lately.is_comeback))
    if period.terms.is_once or is_unsettled or has_no_share:
        return None
    if lately is None or (period.terms.clean_since and lately.is_comeback):
        return standing(history, current, day)
    if terms_text.stretch(period.terms.schedule) is Stretch.MONTH:
        share = _("{kept} of the last {due} months", kept=lately.kept, due=lately.due)
    else:
        share = _("{kept} of the last {due} days", kept=lately.kept, due=lately.due)
    if lately.is_comeback:
        return _("back on track: {share}", share=share)
    # Translators: {share} is such as "5 of the last 7 days".
    return _("you have kept {share}", share=share)


def _verdict(history: History, period: Period) -> str | None:
    """Of a lost week or month. A broken limit speaks for itself."""
    if period.outcome is not Mark.MISSED or period.done > period.goal:
        return None
    if period.terms.limit is not None:
        return _("you said that the limit was broken")
    if period.last_day > history.today:
        return _("too few days are left for {amount}", amount=wording.number(period.goal))
    # Translators: so much was lacking at the end.
    return _("{amount} short", amount=wording.short_amount(period.goal - period.done, period.terms.unit))


def risk(risk: Risk, today: date) -> str:
    stake = risk.period.terms.stake
    if stake is None:
        return _danger(risk, today)
    return wording.sentences(_danger(risk, today), stake_text.at_stake(stake, risk.next_amount))


def _danger(risk: Risk, today: date) -> str:
    period, terms = risk.period, risk.period.terms
    during = terms_text.during(terms.schedule) if terms.is_pooled else _("today")
    if terms.is_once and terms.by:
        when = wording.day(period.span.last, today)
        return _("It is due {when} at {time}.", when=when, time=wording.clock(terms.by))
    if terms.is_once:
        return _("It is due {when}.", when=wording.day(period.span.last, today))
    if terms.limit is not None:
        used = wording.progress(risk.done, terms.limit, terms.unit)
        return _("{score} used {during}.", score=used, during=during)
    if terms.adds_up:
        return _("{score}, with one day left {during}.", score=pool(period), during=during)
    left = ngettext(
        "{score} with {count} day left", "{score} with {count} days left", risk.days_left, score=pool(period)
    )
    return {
        # Translators: {standing} is such as "1 of 3 with 2 days left".
        Stretch.WEEK: _("{standing}, so one more miss loses the week.", standing=left),
        Stretch.MONTH: _("{standing}, so one more miss loses the month.", standing=left),
    }.get(
        terms_text.stretch(terms.schedule), _("{standing}, so one more miss loses the period.", standing=left)
    )
