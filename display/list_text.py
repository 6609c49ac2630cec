"""The list of promises in words."""

from __future__ import annotations

from datetime import date

from ..core.views import Listing, Standing
from ..records import Mark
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
        return "overdue" if is_overdue else score_text.one_off(history, today)
    if period.terms.is_pooled:
        return score_text.pool_so_far(period, today)
    days = {day: history.mark(day) for day in Span(standing.week.first, today).days()}
    marks = [mark for day, mark in days.items() if mark is not Mark.OPEN or history.is_past(day)]
    due = sum(mark not in (None, Mark.OFF) for mark in marks)
    if due:
        return f"{marks.count(Mark.KEPT)} of {due} this week"
    if isinstance(schedule := period.terms.schedule, DayOfMonth):
        return f"next on {wording.date_of(today + (schedule.days_until_next(today - DAY) - 1) * DAY)}"
    return "no days yet this week"


def score(standing: Standing, today: date) -> list[str]:
    terms, facts = standing.promise.terms_on(today), [so_far(standing, today)]
    if not terms.is_once:
        facts.append(score_text.standing(standing.history, standing.streak, today))
        if which := score_text.challenge(standing.promise, today):
            facts.append(which)
        if standing.history.log(today).last and not terms.adds_up:
            facts.append(f"today {score_text.day_result(standing.history, today)}")
    return facts


def _line(standing: Standing, today: date) -> str:
    promise, facts = standing.promise, score(standing, today)
    terms = promise.terms_on(today)
    if standing.strength:
        facts.append(f"strength {standing.strength}")
    if standing.risk:
        facts.append("⚠ at risk")
    if off := promise.time_off(today):
        since = f" from {wording.date_of(off.first)}" if off.first > today else ""
        until = f" until {wording.date_of(off.last)}" if off.last else ""
        facts.append(f"paused{since}{until}")
    is_changing = promise.versions[-1].since > today
    if is_changing and (coming := terms_text.schedule(promise.latest_on(today))) != terms_text.schedule(
        terms
    ):
        facts.append(f"{coming} from {wording.date_of(promise.versions[-1].since)}")
    if terms.stake:
        facts.append(f"stake: {stake_text.brief(terms.stake, standing.next_amount)}")
    if standing.locked_until:
        facts.append(f"🔒 until {wording.date_of(standing.locked_until)}")
    return wording.numbered(promise.id, f"{terms_text.label(terms, today)}: {' · '.join(facts)}")
