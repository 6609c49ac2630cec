"""A promise's terms in words."""

from __future__ import annotations

from datetime import date

from ..core import conditions
from ..core.errors import Refused
from ..core.goals import AtMost, Reach
from ..core.notices import Revision
from ..core.periods import WEEK, WEEKDAYS, Span
from ..core.schedules import Daily, EveryFewDays, Monthly, Once, OnDays, Schedule, Weekly
from ..core.terms import Terms
from . import onlooker_text, rule_text, stake_text, wording
from .scene import Scene


def schedule(terms: Terms) -> str:
    when, aim = terms.when, terms.aim
    if aim is None:
        return _how_often(when)
    goal = wording.amount(aim.amount, aim.unit)
    if isinstance(aim, Reach):
        return f"from {wording.short_amount(aim.start, aim.unit)} to {goal} {_how_often(when)}"
    if isinstance(aim, AtMost):
        goal = f"at most {goal}"
    if when == Daily():
        return f"{goal} a day"
    return f"{goal} {_how_often(when)}" if terms.adds_up else f"{goal}, {_how_often(when)}"


def period_noun(when: Schedule) -> str:
    match when:
        case Weekly(every=1):
            return "week"
        case Weekly(every=2):
            return "fortnight"
        case Weekly():
            return "period"
        case Monthly():
            return "month"
    return "day"


def label(terms: Terms, today: date) -> str:
    parts = [schedule(terms)]
    if terms.starts and terms.starts > today:
        parts.append(f"from {_date_ahead(terms.starts, today)}")
    if terms.ends:
        parts.append(f"until {_date_ahead(terms.ends, today)}")
    return f"{wording.safe(terms.what)} ({', '.join(parts)})"


def read_back(terms: Terms, today: date) -> str:
    """Every term, on one line."""
    parts = [label(terms, today)]
    if terms.starts and terms.starts < today:
        parts.append(f"counted from {wording.date_of(terms.starts)}")
    if terms.every and terms.counted_from and not terms.is_pooled:
        parts.append(f"first on {wording.day(_first_due(terms, terms.counted_from))}")
    if terms.abstain and terms.abstains:
        parts.append("kept by going without")
    if terms.ask_next_day:
        parts.append("asked the next day")
    if terms.remind_at:
        parts.append(f"reminder at {wording.joined([f'{clock:%H:%M}' for clock in terms.remind_at])}")
    if terms.proof and not terms.rule:
        parts.append(f"proof: {wording.safe(terms.proof)}")
    if terms.proof_tool:
        parts.append(counts_when(terms))
    if terms.data_decides:
        parts.append("the data decides")
    if terms.stake:
        parts.append(f"if missed: {stake_text.describe(terms.stake)}")
    if terms.silence_is_miss:
        parts.append("no answer counts as a miss")
    return "; ".join([*parts, *onlooker_text.parts(terms)])


def counts_when(terms: Terms) -> str:
    source = wording.tool(terms.proof_tool or "")
    if terms.rule is None:
        return f"checked in {source}"
    return f"counts when {source} shows {rule(terms)}"


def rule(terms: Terms) -> str:
    try:
        return rule_text.describe(conditions.of(terms))
    except Refused:  # a predecessor's rule may be one that this grammar lacks
        return wording.safe(terms.rule or "")


def revision(revision: Revision, scene: Scene) -> str:
    parts = []
    for version in revision.versions:
        since, starts = version.since, version.terms.starts
        if starts is not None and starts > since:  # then its label names its first day
            parts.append(read_back(version.terms, since))
        else:
            when = scene.full_day(since) if since > scene.today else "today"
            parts.append(f"from {when}, {read_back(version.terms, starts or since)}")
    if (pause := revision.pause) is not None:
        first = scene.full_day(pause.first)
        if not pause.paused:
            parts.append(f"no longer paused from {first}")
        elif pause.last:
            parts.append(f"paused from {first} to {scene.full_day(pause.last)}")
        else:
            parts.append(f"paused from {first} until you resume it")
    if revision.unlocks:
        parts.append("no longer locked in")
    return "; ".join(parts)


def _date_ahead(day: date, today: date) -> str:
    return wording.date_of(day) + (f", {day.year}" if day.year > today.year else "")


def _first_due(terms: Terms, since: date) -> date:
    return next(filter(terms.when.is_due, Span(since, since + WEEK).days()))


def _how_often(when: Schedule) -> str:
    match when:
        case OnDays():
            days = _weekdays(when.weekdays)
            return days if when.every == 1 else f"{days}, {_every(when.every, 'week')}"
        case EveryFewDays():
            return _every(when.every, "day")
        case Weekly():
            often = "a week" if when.every == 1 else f"in {when.every} weeks"
            return f"{when.times}x {often}" if when.times else often
        case Monthly():
            return f"{when.times}x a month" if when.times else "a month"
        case Once():
            return f"by {wording.day(when.due)}" if when.due else "once"
    return "daily"


def _every(number: int, noun: str) -> str:
    return f"every other {noun}" if number == 2 else f"every {number} {noun}s"


def _weekdays(chosen: frozenset[int]) -> str:
    if chosen == set(range(5)):
        return "weekdays"
    left_out = [name.title() for at, name in enumerate(WEEKDAYS) if at not in chosen]
    if len(left_out) <= 2:
        return f"daily except {wording.joined(left_out)}" if left_out else "daily"
    return "/".join(WEEKDAYS[at].title() for at in sorted(chosen))
