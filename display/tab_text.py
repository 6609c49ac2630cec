"""What a click in the dashboard's tab is asked, and why one is refused."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import timedelta
from decimal import Decimal

from ..core.notices import DebtStands
from ..core.score import Period
from ..records import Debt
from ..terms import Promise, Terms
from . import debt_text, stake_text, terms_text, wording
from .catalogue import _, ngettext
from .terms_text import Stretch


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
    return wording.sentences(
        *(wording.sentences(_makes_a_debt(each.debt), _its_payment(each)) for each in owed)
    )


def _makes_a_debt(debt: Debt) -> str:
    return _(
        "This makes a debt for {name}, {period}: {stake}.",
        name=wording.one_line(debt.terms.what),
        period=debt_text.period(debt),
        stake=wording.one_line(debt.terms.consequence or ""),
    )


def _its_payment(standing: DebtStands) -> str | None:
    if not standing.debt.terms.enforcer_tool:
        return None
    if standing.wait is not None:
        return _("It waits for your yes.")
    if standing.pays_at:
        return _(
            "It will be carried out without asking, once you have been told in the chat and its hold is over."
        )
    return _("It will be carried out without asking.")


def will_make_a_debt(period: Period, risen_to: Decimal | None) -> str:
    terms = period.terms
    assert terms.stake is not None
    stake = wording.one_line(stake_text.next_miss(terms.stake, risen_to))
    return wording.sentences(
        loses(terms), _("Unless that changes, it will make a debt: {stake}.", stake=stake)
    )


def loses(terms: Terms) -> str:
    name = wording.one_line(terms.what)
    return {
        Stretch.DAY: _("This loses the day for {name}.", name=name),
        Stretch.WEEK: _("This loses the week for {name}.", name=name),
        Stretch.FORTNIGHT: _("This loses the fortnight for {name}.", name=name),
        Stretch.WEEKS: _("This loses the period for {name}.", name=name),
        Stretch.MONTH: _("This loses the month for {name}.", name=name),
    }[terms_text.stretch(terms.schedule)]


def silence_will_cost(terms: Terms) -> str:
    name = wording.one_line(terms.what)
    return _("{name} has a stake, and a day that stays unanswered can count as a miss.", name=name)


def spends_a_sick_day(promise: Promise, left: int, window: timedelta) -> str:
    spends = _("{name} is locked, so this spends a sick day.", name=wording.one_line(promise.what))
    if not left:
        return wording.sentences(spends, _("You then have no more in these {days} days.", days=window.days))
    rest = ngettext(
        "You then have {count} more in these {days} days.",
        "You then have {count} more in these {days} days.",
        left,
        days=window.days,
    )
    return wording.sentences(spends, rest)
