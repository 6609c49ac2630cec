"""The list of promises in words."""

from __future__ import annotations

from datetime import date

from ..core.views import Listing, Standing
from ..records import Mark
from ..terms import TimeOff
from ..values.periods import DAY, Span
from ..values.schedules import DayOfMonth
from . import debt_text, score_text, stake_text, terms_text, wording
from .catalogue import _
from .wording import RenderContext


def no_promises() -> str:
    return _('No promises yet. Make one in the chat, such as "I\'ll stretch every day".')


def about_strength() -> str:
    return _("Strength, up to 100, grows as you keep a habit. One miss only dents it.")


def lines(listing: Listing, render: RenderContext) -> list[str]:
    shown = [_line(each, render.today) for each in listing.standings] or [no_promises()]
    if any(each.strength for each in listing.standings):
        shown.append(about_strength())
    if listing.debts:
        shown += ["", *(debt_text.line(each, render) for each in listing.debts)]
    return [*listing.problems, *shown]


def so_far(standing: Standing, today: date) -> str:
    history = standing.history
    period = history.period(today)
    if period.terms.is_once:
        is_overdue = period.outcome is Mark.MISSED and not history.was_done_late()
        return _("overdue") if is_overdue else score_text.one_off(history, today)
    if period.terms.is_pooled:
        return score_text.pool_so_far(period, today)
    days = {day: history.mark(day) for day in Span(standing.week.first, today).days()}
    marks = [mark for day, mark in days.items() if mark is not Mark.OPEN or history.is_past(day)]
    due = sum(mark not in (None, Mark.OFF) for mark in marks)
    if due:
        return score_text.score_during(wording.out_of(marks.count(Mark.KEPT), due), _("this week"))
    if isinstance(schedule := period.terms.schedule, DayOfMonth):
        coming = today + (schedule.days_until_next(today - DAY) - 1) * DAY
        return _("next on {date}", date=wording.date_of(coming))
    return _("no days yet this week")


def score(standing: Standing, today: date) -> list[str]:
    terms, facts = standing.promise.terms_on(today), [so_far(standing, today)]
    if not terms.is_once:
        facts.append(score_text.standing(standing.history, standing.streak, today))
        if which := score_text.challenge(standing.promise, today):
            facts.append(which)
        if standing.history.log(today).last and not terms.adds_up:
            facts.append(_("today {result}", result=score_text.day_result(standing.history, today)))
    return facts


def _line(standing: Standing, today: date) -> str:
    promise, facts = standing.promise, score(standing, today)
    terms = promise.terms_on(today)
    if standing.strength:
        facts.append(_("strength {number}", number=standing.strength))
    if standing.risk:
        facts.append(_("⚠ at risk"))
    if off := promise.time_off(today):
        facts.append(_paused(off, today))
    since, coming = promise.versions[-1].since, promise.latest_on(today)
    if since > today and (schedule := terms_text.schedule(coming)) != terms_text.schedule(terms):
        facts.append(_("{schedule} from {date}", schedule=schedule, date=wording.date_of(since)))
    if terms.stake:
        facts.append(_("stake: {stake}", stake=stake_text.brief(terms.stake, standing.next_amount)))
    if standing.locked_until:
        facts.append("🔒 " + _("until {date}", date=wording.date_of(standing.locked_until)))
    return wording.numbered(promise.id, wording.labelled(terms_text.label(terms, today), " · ".join(facts)))


def _paused(off: TimeOff, today: date) -> str:
    first = wording.date_of(off.first)
    if off.last is None:
        return _("paused from {date}", date=first) if off.first > today else _("paused")
    if off.first > today:
        return _("paused from {first} until {last}", first=first, last=wording.date_of(off.last))
    return _("paused until {date}", date=wording.date_of(off.last))
