"""The list of promises, as the tab's first page shows it."""

from __future__ import annotations

import math
from datetime import date

from ..core.views import Listing, Standing
from ..display import list_text, score_text, stake_text, tab_page_text, terms_text, wording
from ..flows.context import Context
from ..flows.views import overview
from ..records import Mark
from ..values.periods import DAY, WEEK, Span
from . import days, money_page
from .days import Json


def of(context: Context, listing: Listing) -> Json:
    listed = {each.promise.id for each in listing.standings}
    render = context.render()
    by_urgency = sorted(listing.standings, key=lambda each: _urgency(context, each))
    ranks = {each.promise.id: rank for rank, each in enumerate(by_urgency)}
    return {
        "today": context.today,
        "promises": [_row(context, each) | {"urgency": ranks[each.promise.id]} for each in listing.standings],
        # For each count, because the script keeps a row in its list after it has stopped being due.
        "to_answer": [tab_page_text.to_answer(count) for count in range(len(listed) + 1)],
        "debts": [money_page.debt(each, render) for each in listing.debts],
        "past": [
            {"id": each.id, "name": wording.one_line(each.what)}
            for each in reversed(context.ledger.promises())
            if each.id not in listed
        ],
        "has_goals": context.settings.value("planner"),
        "problems": listing.problems,
    }


def heading(standing: Standing, today: date) -> Json:
    """What is said of a promise wherever it is shown."""
    promise, terms = standing.promise, standing.promise.terms_on(today)
    stake = wording.one_line(stake_text.next_miss(terms.stake, standing.next_amount)) if terms.stake else ""
    return {
        "id": promise.id,
        "name": wording.one_line(promise.what),
        "schedule": terms_text.schedule(terms),
        "so_far": list_text.so_far(standing, today),
        "strength": standing.strength,
        "strength_text": None if standing.strength is None else tab_page_text.strength(standing.strength),
        "at_risk": score_text.risk(risk, today) if (risk := standing.risk) else None,
        "stake": stake or None,
        "stake_text": tab_page_text.if_missed(stake) if stake else None,
        "badges": tab_page_text.badges(promise, standing.locked_until, today),
    }


def _urgency(context: Context, standing: Standing) -> tuple[float, bool]:
    """The least time left comes first, and then what has a stake. A risk has to be met today."""
    ends = overview.runs_out_at(context, standing)
    if ends and standing.risk and standing.history.awaits(context.today):
        ends = min(ends, context.calendar.start_of(context.today + DAY))
    return ends.timestamp() if ends else math.inf, standing.promise.terms_on(context.today).stake is None


def _row(context: Context, standing: Standing) -> Json:
    today, ends = context.today, overview.runs_out_at(context, standing)
    history, terms = standing.history, standing.promise.terms_on(today)
    is_off = history.promise.is_paused(today) and history.mark(today) is Mark.OFF
    is_due = history.mark(today) is not None and not is_off
    if terms.is_once:  # it can be done on any day, but is due on one
        is_due = history.awaits(today) or bool(history.log(today).last) or (terms.due or date.max) < today
    return heading(standing, today) | {
        "streak": None if terms.is_once else score_text.streak(standing.streak, terms),
        "days": [days.of(history, day) for day in Span(today - WEEK + DAY, today).days()],
        "time_left": ends and tab_page_text.time_left(ends - context.now),
        "is_due": is_due,
        "can_mark": is_due or (terms.is_once and history.mark(today) is not None),
        "is_waiting": history.awaits(today),
        "yesterday_waits": history.awaits(today - DAY),
    }
