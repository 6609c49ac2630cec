"""The sentences that only the dashboard's tab needs."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import timedelta
from decimal import Decimal

from ..core.notices import DebtStands
from ..core.score import Period
from ..terms import Promise, Terms
from . import debt_text, stake_text, terms_text, wording
from .catalogue import _

CLICKED = "marked in the dashboard"


def planner_is_off() -> str:
    return _("The planner is off. To turn it on, type `/promises set planner on` in the chat.")


def mark_or_amount() -> str:
    return _("Give a mark, an amount or a note. A day off takes no amount.")


def not_cleared() -> str:
    return _("That day has a stake and will not be asked about again, so it needs an answer.")


def not_the_last() -> str:
    return _("You have saved something else since, so this was not undone. Click the day to correct it.")


def started_by_an_agent() -> str:
    return _(
        "An agent started this dashboard, so it can only read. To mark days, run `hermes dashboard` yourself."
    )


def makes_debts(owed: Sequence[DebtStands]) -> str:
    sentences = []
    for each in owed:
        debt = each.debt
        name, stake = wording.one_line(debt.terms.what), wording.one_line(debt.terms.consequence or "")
        sentences.append(f"This makes a debt for {name}, {debt_text.period(debt)}: {stake}.")
        if debt.terms.enforcer_tool:
            held = ", once you have been told in the chat and its hold is over" if each.pays_at else ""
            unasked = f"It will be carried out without asking{held}."
            sentences.append(unasked if each.wait is None else "It waits for your yes.")
    return " ".join(sentences)


def will_make_a_debt(period: Period, risen_to: Decimal | None) -> str:
    terms = period.terms
    assert terms.stake is not None
    stake = wording.one_line(stake_text.next_miss(terms.stake, risen_to))
    return f"{loses(terms)} Unless that changes, it will make a debt: {stake}."


def loses(terms: Terms) -> str:
    return f"This loses the {terms_text.period_noun(terms.schedule)} for {wording.one_line(terms.what)}."


def silence_will_cost(terms: Terms) -> str:
    return f"{wording.one_line(terms.what)} has a stake, and a day that stays unanswered can count as a miss."


def spends_a_sick_day(promise: Promise, left: int, window: timedelta) -> str:
    rest = f"{left} more" if left else "no more"
    name = wording.one_line(promise.what)
    return f"{name} is locked, so this spends a sick day. You then have {rest} in these {window.days} days."


def time_left(left: timedelta) -> str:
    if left <= timedelta(0):
        return "time is up"
    if left < timedelta(hours=1):
        return f"{wording.hours_and_minutes(left)} left"
    if left < timedelta(days=2):
        return f"{left // timedelta(hours=1)} h left"
    return f"{left.days} days left"
