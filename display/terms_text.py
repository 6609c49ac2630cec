"""A promise's terms in words."""

from __future__ import annotations

import re
from collections.abc import Iterable
from datetime import date, time
from decimal import Decimal
from enum import Enum, auto

from ..core import conditions, people
from ..core.conditions import Condition, Rule
from ..core.notices import Revision
from ..errors import Refused
from ..terms import Terms
from ..values.goals import AtMost, Reach
from ..values.periods import WEEK, WEEKDAYS, Span
from ..values.schedules import Daily, DayOfMonth, EveryFewDays, Monthly, Once, OnDays, Schedule, Weekly
from . import stake_text, wording
from .catalogue import ngettext
from .wording import RenderContext


def schedule(terms: Terms) -> str:
    text = _how_much_and_often(terms)
    if terms.by:
        text += f" {terms.by:%H:%M}" if terms.is_once else f" by {terms.by:%H:%M}"
    if terms.times:
        text += f" at {clocks(terms.times)}"
    return text if terms.ramp_by is None else f"{text}, {_ramp(terms)}"


def clocks(times: Iterable[time]) -> str:
    return wording.joined([f"{clock:%H:%M}" for clock in times])


def _ramp(terms: Terms) -> str:
    assert terms.ramp_by is not None and terms.ramp_to is not None and terms.amount is not None
    step, end = (wording.short_amount(each, terms.unit) for each in (terms.ramp_by, terms.ramp_to))
    noun = period_noun(terms.schedule).replace("day", "week")
    if terms.ramp_to > terms.amount:
        return f"{step} more each {noun} up to {end}"
    return f"{step} less each {noun} down to {end}"


def _how_much_and_often(terms: Terms) -> str:
    schedule, goal = terms.schedule, terms.goal
    if goal is None:
        return _how_often(schedule)
    amount = wording.amount(goal.amount, goal.unit)
    if isinstance(goal, Reach):
        return f"from {wording.short_amount(goal.start, goal.unit)} to {amount} {_how_often(schedule)}"
    if isinstance(goal, AtMost):
        amount = f"at most {amount}"
    if schedule == Daily():
        return f"{amount} a day"
    return f"{amount} {_how_often(schedule)}" if terms.adds_up else f"{amount}, {_how_often(schedule)}"


class Stretch(Enum):
    """What a schedule counts in. Its name is never put into a sentence, as each has a gender and cases."""

    DAY = auto()
    WEEK = auto()
    FORTNIGHT = auto()
    WEEKS = auto()  # three or more
    MONTH = auto()


def stretch(schedule: Schedule) -> Stretch:
    match schedule:
        case Weekly(every=1):
            return Stretch.WEEK
        case Weekly(every=2):
            return Stretch.FORTNIGHT
        case Weekly():
            return Stretch.WEEKS
        case Monthly() | DayOfMonth():
            return Stretch.MONTH
    return Stretch.DAY


def length(count: int, schedule: Schedule) -> str:
    """So many of the schedule's stretches."""
    return {
        Stretch.DAY: wording.days(count),
        Stretch.WEEK: ngettext("{count} week", "{count} weeks", count),
        Stretch.FORTNIGHT: ngettext("{count} fortnight", "{count} fortnights", count),
        Stretch.WEEKS: ngettext("{count} period", "{count} periods", count),
        Stretch.MONTH: ngettext("{count} month", "{count} months", count),
    }[stretch(schedule)]


def period_noun(schedule: Schedule) -> str:
    match schedule:
        case Weekly(every=1):
            return "week"
        case Weekly(every=2):
            return "fortnight"
        case Weekly():
            return "period"
        case Monthly() | DayOfMonth():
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
    if terms.clean_since:
        parts.append(f"clean since {wording.date_of(terms.clean_since)}")
    if terms.ask_next_day:
        parts.append("asked the next day")
    if terms.remind_at:
        parts.append(f"reminder at {clocks(terms.remind_at)}")
    if terms.nag_every:
        parts.append(f"reminded again every {terms.nag_every} minutes until you answer")
    if terms.proof and not (terms.rule or terms.proof_photo):
        parts.append(f"proof: {wording.safe(terms.proof)}")
    if terms.proof_tool:
        parts.append(counts_when(terms))
    if terms.proof_photo:
        parts.append(photo(terms))
    elif terms.data_decides:
        parts.append("the data decides")
    if terms.stake:
        parts.append(f"if missed: {stake_text.describe(terms.stake)}")
    if terms.silence_is_miss:
        parts.append(silence(terms))
    return "; ".join([*parts, *people_parts(terms)])


def photo(terms: Terms) -> str:
    shows = wording.safe(terms.proof_photo or "")
    return (
        f"kept only with a photo that shows {shows}"
        if terms.data_decides
        else f"proof: a photo that shows {shows}"
    )


def silence(terms: Terms) -> str:
    is_at_the_hour = terms.by is not None and not terms.is_looked_up and not terms.is_pooled
    return f"no word by {terms.by:%H:%M} counts as a miss" if is_at_the_hour else "no answer counts as a miss"


def counts_when(terms: Terms) -> str:
    source = wording.tool(terms.proof_tool or "")
    if terms.rule is None:
        return f"checked in {source}"
    return f"counts when {source} shows {rule(terms)}"


def rule(terms: Terms) -> str:
    try:
        return rule_in_words(conditions.of(terms))
    except Refused:  # a predecessor's rule may be one that this grammar lacks
        return wording.safe(terms.rule or "")


def revision(revision: Revision, render: RenderContext) -> str:
    parts = []
    for version in revision.versions:
        since, starts = version.since, version.terms.starts
        if starts is not None and starts > since:  # then its label names its first day
            parts.append(read_back(version.terms, since))
        else:
            when = render.full_day(since) if since > render.today else "today"
            parts.append(f"from {when}, {read_back(version.terms, starts or since)}")
    if (pause := revision.pause) is not None:
        first = render.full_day(pause.first)
        if not pause.paused:
            parts.append(f"no longer paused from {first}")
        elif pause.last:
            parts.append(f"paused from {first} to {render.full_day(pause.last)}")
        else:
            parts.append(f"paused from {first} until you resume it")
    if revision.unlocks:
        parts.append("no longer locked in")
    return "; ".join(parts)


def _date_ahead(day: date, today: date) -> str:
    return wording.date_of(day) + (f", {day.year}" if day.year > today.year else "")


def _first_due(terms: Terms, since: date) -> date:
    return next(filter(terms.schedule.is_due, Span(since, since + WEEK).days()))


def _how_often(schedule: Schedule) -> str:
    match schedule:
        case OnDays():
            days = _weekdays(schedule.weekdays)
            return days if schedule.every == 1 else f"{days}, {_every(schedule.every, 'week')}"
        case EveryFewDays():
            return _every(schedule.every, "day")
        case Weekly():
            often = "a week" if schedule.every == 1 else f"in {schedule.every} weeks"
            return f"{schedule.times}x {often}" if schedule.times else often
        case Monthly():
            return f"{schedule.times}x a month" if schedule.times else "a month"
        case DayOfMonth():
            last = ", or its last" if schedule.number > 28 else ""
            return f"on day {schedule.number} of each month{last}"
        case Once():
            return f"by {wording.day(schedule.due)}" if schedule.due else "once"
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


_AMOUNTS = {
    ">=": "{} or more",
    "<=": "{} or less",
    ">": "more than {}",
    "<": "less than {}",
    "=": "exactly {}",
    "!=": "anything but {}",
}
_TEXTS = {"=": "{} {}", "!=": "{} other than {}", "contains": "{} with {} in it"}


def rule_in_words(rule: Rule) -> str:
    text = ", or ".join(" and ".join(map(_condition, group)) for group in rule.alternatives)
    return wording.safe(text, 1500)


def _condition(condition: Condition) -> str:
    name = "records" if condition.field == "count" else re.sub("[_.]", " ", condition.name)
    value = condition.value
    if value is None:
        return name
    if not isinstance(value, Decimal):
        return _TEXTS[condition.op].format(name, f'"{value}"')
    total = " in all" if condition.function == "sum" else ""
    if condition.unit and condition.function != "count":
        return _AMOUNTS[condition.op].format(wording.amount(value, condition.unit)) + total
    if wording.singular(name) != name or name == "km":  # it reads as a unit
        return _AMOUNTS[condition.op].format(wording.amount(value, name)) + total
    return f"{name} {_AMOUNTS[condition.op].format(wording.number(value))}{total}"


def people_parts(terms: Terms) -> list[str]:
    sees = "who sees its name, days and stake" if terms.stake else "who sees its name and days"
    found = [f"supporter: {wording.safe(terms.supporter, 40)}, {sees}"] if terms.supporter else []
    if terms.referee:
        paid = ", and is also paid by the stake" if people.is_paid_by_stake(terms.referee, terms) else ""
        sees += ", and what your photos show" if terms.proof_photo else ""
        found.append(f"referee: {wording.safe(terms.referee, 40)}, {sees}, and can make a day a miss{paid}")
    return found
