"""What the tab says of a day, of a promise in a list, and of the month's money."""

from __future__ import annotations

from datetime import date, timedelta

from ..core.score import History
from ..records import Debt, Entry, Mark
from ..terms import Promise
from . import debt_text, log_text, score_text, terms_text, wording
from .catalogue import _, ngettext, pgettext
from .terms_text import Stretch

# A day


def result(history: History, day: date, state: str) -> str:
    terms, log = history.promise.terms_on(day), history.log(day)
    if state == "blank":
        return pgettext("of a day", "not due")
    if state == "free":
        return pgettext("of a day", "nothing noted")
    if terms.is_once and log.amount:
        return wording.amount(log.amount, terms.unit)
    if state == "disputed" and log.last:
        return dispute(log.last)
    if state == "lost":
        return wording.listed(
            [score_text.day_result(history, day), _in_lost(terms_text.stretch(terms.schedule))]
        )
    return score_text.day_result(history, day)


def _in_lost(stretch: Stretch) -> str:
    return {
        Stretch.WEEK: _("in a lost week"),
        Stretch.FORTNIGHT: _("in a lost fortnight"),
        Stretch.MONTH: _("in a lost month"),
    }.get(stretch, _("in a lost period"))


def dispute(entry: Entry) -> str:
    return log_text.dispute(entry, wording.one_line(log_text.referee(entry)))


def description(title: str, result: str, note: str) -> str:
    if note:
        return _("{when}: {result}. Note: {note}", when=title, result=result, note=note)
    return wording.labelled(title, result)


def buttons(history: History, day: date) -> dict[Mark, str]:
    terms = history.promise.terms_on(day)
    # Translators: the answers for a day. "Off" takes the day off.
    labels = {Mark.OFF: pgettext("button", "Off"), Mark.KEPT: pgettext("button", "Kept")}
    if terms.abstains:
        return labels | {Mark.KEPT: pgettext("button", "Clean"), Mark.MISSED: pgettext("button", "Slipped")}
    if terms.sums_to_target and history.log(day).amount:
        # Translators: the day's amount is complete.
        missed = pgettext("button", "No more")
    elif terms.sums_to_target:
        # Translators: the day's amount is zero.
        missed = pgettext("button", "None")
    elif terms.days_to_keep:
        # Translators: a rest day, of a promise such as "three times a week".
        missed = pgettext("button", "Rest")
    else:
        missed = pgettext("button", "Missed")
    return labels | {Mark.MISSED: missed}


def amount_label(unit: str) -> str:
    return _("Amount in {unit}", unit=unit) if unit else pgettext("label", "Amount")


# A promise


def time_left(left: timedelta) -> str:
    if left <= timedelta(0):
        return _("time is up")
    if left < timedelta(hours=1):
        return ngettext("{count} min left", "{count} min left", max(round(left / timedelta(minutes=1)), 1))
    if left < timedelta(days=2):
        return ngettext("{count} h left", "{count} h left", left // timedelta(hours=1))
    return ngettext("{count} day left", "{count} days left", left.days)


def to_answer(count: int) -> str:
    if not count:
        return _("All answered")
    # Translators: how many promises still wait for today's answer.
    return ngettext("{count} to answer", "{count} to answer", count)


def if_missed(stake: str) -> str:
    return _("if missed: {stake}", stake=stake)


def strength(strength: int) -> str:
    return _("strength {strength}", strength=strength)


def badges(promise: Promise, locked_until: date | None, today: date) -> list[str]:
    if promise.dropped_on:
        return [_("dropped {date}", date=wording.date_of(promise.dropped_on))]
    shown = []
    if (starts := promise.latest.starts) and starts > today:
        shown.append(_("starts {date}", date=wording.date_of(starts)))
    if ends := promise.latest.ends:
        last = wording.date_of(ends)
        shown.append(_("ended {date}", date=last) if ends < today else _("ends {date}", date=last))
    if off := promise.time_off(today):
        shown.append(
            _("paused") if off.first <= today else _("paused from {date}", date=wording.date_of(off.first))
        )
    if locked_until:
        shown.append(_("locked until {date}", date=wording.date_of(locked_until)))
    return shown


# Money


def paid_in(day: date) -> str:
    return _("Paid by Hermes in {month}", month=wording.month(day))


def debt_period(debt: Debt, today: date) -> str:
    if debt.day.year == today.year:
        return debt_text.period(debt)
    # Translators: {period} is "Jun 1", "week of Jun 1" or "June".
    return pgettext("date", "{period}, {year}", period=debt_text.period(debt), year=debt.day.year)


def spent(paid: str, owed: str | None, cap: str | None) -> str:
    if owed and cap:
        return _("{paid} paid and {owed} owed, of your {cap} cap", paid=paid, owed=owed, cap=cap)
    if owed:
        return _("{paid} paid and {owed} owed", paid=paid, owed=owed)
    if cap:
        return _("{paid} paid, of your {cap} cap", paid=paid, cap=cap)
    return _("{paid} paid", paid=paid)


def cap_rule(currency: str, *, has_cap: bool, names_currency: bool) -> str:
    if not has_cap:
        return _("No cap is in force. To set one, type `/promises set monthly_cap 50` in the chat.")
    if not names_currency:
        return _("Your cap names no {currency}, so each payment waits for your yes.", currency=currency)
    return _("A payment that would pass the cap waits for your yes.")
