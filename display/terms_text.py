"""A promise's terms in words."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import date, time
from enum import Enum, auto

from ..core import conditions, people
from ..core.notices import Revision
from ..errors import Refused
from ..terms import Terms
from ..values.goals import AtMost, Reach
from ..values.periods import WEEK, Span
from ..values.schedules import Daily, DayOfMonth, EveryFewDays, Monthly, Once, OnDays, Schedule, Weekly
from . import rule_text, stake_text, wording
from .catalogue import _, ngettext, pgettext
from .wording import RenderContext


def schedule(terms: Terms) -> str:
    text = _how_much_and_often(terms)
    if terms.by and terms.is_once:
        # Translators: {schedule} is such as "by Mon, Jun 1", and {time} is the deadline on that day.
        text = pgettext("schedule", "{schedule} {time}", schedule=text, time=wording.clock(terms.by))
    elif terms.by:
        # Translators: {schedule} is such as "daily" or "5 km a day", and {time} is each day's deadline.
        text = pgettext("schedule", "{schedule} by {time}", schedule=text, time=wording.clock(terms.by))
    if terms.times:
        text = pgettext("schedule", "{schedule} at {times}", schedule=text, times=clocks(terms.times))
    return text if terms.ramp_by is None else wording.listed([text, _ramp(terms)])


def clocks(times: Iterable[time]) -> str:
    return wording.joined([wording.clock(each) for each in times])


def _ramp(terms: Terms) -> str:
    assert terms.ramp_by is not None and terms.ramp_to is not None and terms.amount is not None
    step, end = (wording.short_amount(each, terms.unit) for each in (terms.ramp_by, terms.ramp_to))
    match stretch(terms.schedule):
        case Stretch.DAY | Stretch.WEEK:
            often = _("each week")
        case Stretch.FORTNIGHT:
            often = _("each fortnight")
        case Stretch.WEEKS:
            often = _("each period")
        case Stretch.MONTH:
            often = _("each month")
    if terms.ramp_to > terms.amount:
        # Translators: {often} is such as "each week".
        return _("{step} more {often} up to {end}", step=step, often=often, end=end)
    return _("{step} less {often} down to {end}", step=step, often=often, end=end)


def _how_much_and_often(terms: Terms) -> str:
    schedule, goal = terms.schedule, terms.goal
    if goal is None:
        return _how_often(schedule)
    amount = wording.amount(goal.amount, goal.unit)
    if isinstance(goal, Reach):
        start, deadline = wording.short_amount(goal.start, goal.unit), _how_often(schedule)
        # Translators: such as "from 84 to 79 kg by Mon, Jun 1".
        return _("from {start} to {amount} {deadline}", start=start, amount=amount, deadline=deadline)
    if isinstance(goal, AtMost):
        amount = _("at most {amount}", amount=amount)
    if schedule == Daily():
        return _("{amount} a day", amount=amount)
    if not terms.adds_up:
        return wording.listed([amount, _how_often(schedule)])
    return _per_period(amount, schedule)


def _per_period(amount: str, schedule: Schedule) -> str:
    if isinstance(schedule, Weekly) and schedule.every > 1:
        return _("{amount} in {weeks} weeks", amount=amount, weeks=schedule.every)
    if isinstance(schedule, Weekly):
        return _("{amount} a week", amount=amount)
    return _("{amount} a month", amount=amount)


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


def share(kept: int, due: int, schedule: Schedule) -> str:
    """So many of so many stretches."""
    return {
        Stretch.DAY: wording.share_of_days(kept, due),
        Stretch.WEEK: ngettext("{kept} of {count} week", "{kept} of {count} weeks", due, kept=kept),
        Stretch.FORTNIGHT: ngettext(
            "{kept} of {count} fortnight", "{kept} of {count} fortnights", due, kept=kept
        ),
        Stretch.WEEKS: ngettext("{kept} of {count} period", "{kept} of {count} periods", due, kept=kept),
        Stretch.MONTH: ngettext("{kept} of {count} month", "{kept} of {count} months", due, kept=kept),
    }[stretch(schedule)]


def during(schedule: Schedule, *, is_running: bool = True) -> str:
    """Like "today", it can stand in any sentence. The slot for it is called `during`."""
    running, other = {
        Stretch.DAY: (_("today"), _("that day")),
        Stretch.WEEK: (_("this week"), _("that week")),
        Stretch.FORTNIGHT: (_("this fortnight"), _("that fortnight")),
        Stretch.WEEKS: (_("this period"), _("that period")),
        Stretch.MONTH: (_("this month"), _("that month")),
    }[stretch(schedule)]
    return running if is_running else other


def label(terms: Terms, today: date) -> str:
    parts = [schedule(terms)]
    if terms.starts and terms.starts > today:
        parts.append(_("from {date}", date=_date_ahead(terms.starts, today)))
    if terms.ends:
        parts.append(_("until {date}", date=_date_ahead(terms.ends, today)))
    return wording.noted(wording.safe(terms.what), wording.listed(parts))


def read_back(terms: Terms, today: date) -> str:
    """Every term, on one line."""
    parts = [label(terms, today)]
    if terms.starts and terms.starts < today:
        parts.append(_("counted from {date}", date=wording.date_of(terms.starts)))
    if terms.every and terms.counted_from and not terms.is_pooled:
        parts.append(_("first on {day}", day=wording.day(_first_due(terms, terms.counted_from))))
    if terms.abstain and terms.abstains:
        # Translators: of a promise to give something up.
        parts.append(_("kept by going without"))
    if terms.clean_since:
        parts.append(_("clean since {date}", date=wording.date_of(terms.clean_since)))
    if terms.ask_next_day:
        parts.append(_("asked the next day"))
    if terms.remind_at:
        parts.append(_("reminder at {times}", times=clocks(terms.remind_at)))
    if terms.nag_every:
        parts.append(_("reminded again every {minutes} minutes until you answer", minutes=terms.nag_every))
    if terms.proof and not (terms.rule or terms.proof_photo):
        parts.append(_("proof: {proof}", proof=wording.safe(terms.proof)))
    if terms.proof_tool:
        parts.append(counts_when(terms))
    if terms.proof_photo:
        parts.append(_photo(terms))
    elif terms.data_decides:
        parts.append(_("the data decides"))
    if terms.stake:
        parts.append(_("if missed: {stake}", stake=stake_text.describe(terms.stake)))
    if (hour := silent_hour(terms)) is not None:
        parts.append(_("no word by {time} counts as a miss", time=hour))
    elif terms.silence_is_miss:
        parts.append(_("no answer counts as a miss"))
    parts += [_("supporter: {who}", who=supporter(terms))] if terms.supporter else []
    parts += [_("referee: {who}", who=referee(terms))] if terms.referee else []
    return wording.clauses(parts)


def _photo(terms: Terms) -> str:
    shows = wording.safe(terms.proof_photo or "")
    if terms.data_decides:
        return _("kept only with a photo that shows {shows}", shows=shows)
    return _("proof: a photo that shows {shows}", shows=shows)


def silent_hour(terms: Terms) -> str | None:
    """The time at which silence becomes a miss, if that is the deadline itself."""
    is_at_the_hour = terms.by is not None and not terms.is_looked_up and not terms.is_pooled
    return wording.clock(terms.by) if terms.silence_is_miss and is_at_the_hour else None


def counts_when(terms: Terms) -> str:
    tool = wording.tool(terms.proof_tool or "")
    if terms.rule is None:
        return _("checked in {tool}", tool=tool)
    # Translators: {rule} is such as "30 minutes or more". It may follow a promise's name.
    return _("counts when {tool} shows {rule}", tool=tool, rule=rule(terms))


def rule(terms: Terms) -> str:
    try:
        return rule_text.in_words(conditions.of(terms))
    except Refused:  # a predecessor's rule may be one that this grammar lacks
        return wording.safe(terms.rule or "")


def revision(revision: Revision, render: RenderContext) -> str:
    parts = []
    for version in revision.versions:
        since, starts = version.since, version.terms.starts
        if starts is not None and starts > since:  # then its label names its first day
            parts.append(read_back(version.terms, since))
        else:
            when = render.full_day(since) if since > render.today else _("today")
            parts.append(
                _("from {when}, {terms}", when=when, terms=read_back(version.terms, starts or since))
            )
    if (pause := revision.pause) is not None:
        first = render.full_day(pause.first)
        if not pause.paused:
            parts.append(_("no longer paused from {day}", day=first))
        elif pause.last:
            parts.append(_("paused from {first} to {last}", first=first, last=render.full_day(pause.last)))
        else:
            parts.append(_("paused from {day} until you resume it", day=first))
    if revision.unlocks:
        parts.append(_("no longer locked in"))
    return wording.clauses(parts)


def _date_ahead(day: date, today: date) -> str:
    return wording.date_of(day, with_year=day.year > today.year)


def _first_due(terms: Terms, since: date) -> date:
    return next(filter(terms.schedule.is_due, Span(since, since + WEEK).days()))


def _how_often(schedule: Schedule) -> str:
    match schedule:
        case OnDays(every=1):
            return _weekdays(schedule.weekdays)
        case OnDays(every=2):
            return wording.listed([_weekdays(schedule.weekdays), _("every other week")])
        case OnDays():
            return wording.listed(
                [_weekdays(schedule.weekdays), _("every {weeks} weeks", weeks=schedule.every)]
            )
        case EveryFewDays(every=2):
            return _("every other day")
        case EveryFewDays():
            return _("every {days} days", days=schedule.every)
        case Weekly() | Monthly():
            # Translators: how many times, as in "3x a week".
            return _per_period(ngettext("{count}x", "{count}x", schedule.times or 1), schedule)
        case DayOfMonth() if schedule.number > 28:
            return _("on day {number} of each month, or its last", number=schedule.number)
        case DayOfMonth():
            return _("on day {number} of each month", number=schedule.number)
        case Once():
            return _("by {day}", day=wording.day(schedule.due)) if schedule.due else _("once")
    return _("daily")


def _weekdays(chosen: frozenset[int]) -> str:
    if chosen == set(range(5)):
        return _("weekdays")
    left_out = [wording.weekday(each) for each in range(7) if each not in chosen]
    if len(left_out) <= 2:
        return _("daily except {weekdays}", weekdays=wording.joined(left_out)) if left_out else _("daily")
    return "/".join(map(wording.weekday, sorted(chosen)))


def supporter(terms: Terms) -> str:
    name = wording.safe(terms.supporter or "", 40)
    if terms.stake:
        return _("{person}, who sees its name, days and stake", person=name)
    return _("{person}, who sees its name and days", person=name)


def referee(terms: Terms) -> str:
    name = wording.safe(terms.referee or "", 40)
    if terms.stake:
        facts = [_("{person}, who sees its name, days and stake, and can make a day a miss", person=name)]
    else:
        facts = [_("{person}, who sees its name and days, and can make a day a miss", person=name)]
    if terms.proof_photo:
        facts.append(_("{person} is told what your photos show", person=name))
    if people.is_paid_by_stake(terms.referee or "", terms):
        facts.append(_("{person} is also paid by the stake", person=name))
    return wording.clauses(facts)
