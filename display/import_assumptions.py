"""What an import assumed or left out, which the owner has to agree to."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import time, tzinfo
from decimal import Decimal

from ..core.score import Period
from ..records import Kind
from . import import_text, terms_text, wording
from .catalogue import _, ngettext
from .terms_text import Stretch


def left_out(names: Sequence[str]) -> str:
    # Translators: of an import. {names} are columns or habits of the file.
    return _("Left out: {names}.", names=import_text.names(names))


def undated_rows(names: Sequence[str]) -> str:
    return _("Rows with no date, left out: {names}.", names=import_text.names(names))


def guessed_columns(titles: Sequence[str]) -> str:
    # Translators: {names} are the titles of columns.
    return _("I guessed what these hold: {names}.", names=import_text.names(titles))


def names_with_commas(names: Sequence[str]) -> str:
    return _("Each of these is one habit: {names}.", names=import_text.names(names))


def empty_is_missed(names: Sequence[str]) -> str:
    return _("An empty cell after the first tick counts as missed: {names}.", names=import_text.names(names))


def x_counts_as(kind: Kind) -> str:
    return _("An x counts as kept.") if kind is Kind.KEPT else _("An x counts as missed.")


def x_counts_in(kind: Kind, titles: Sequence[str]) -> str:
    if kind is Kind.KEPT:
        return _("An x counts as kept: {names}.", names=import_text.names(titles))
    return _("An x counts as missed: {names}.", names=import_text.names(titles))


def bare_amounts(names: Sequence[str]) -> str:
    return _("Numbers with no unit were given that of the others: {names}.", names=import_text.names(names))


def repeats_count_once() -> str:
    return _("Rows that repeat a day's amount count once, and are not added up.")


def dates_are_weeks_apart() -> str:
    return _("Its dates are whole weeks apart, and I take each for a single day.")


def times_in_utc(zone: tzinfo) -> str:
    return _("Times in UTC count for your own day, in {zone}.", zone=zone)


def windows_encoding() -> str:
    return _('I read it as Windows-1252. If letters are wrong, save it as "CSV UTF-8".')


def no_loop_schedules() -> str:
    return _("This file has no schedules or goals. Loop's whole zip has them.")


def first_period_grows(before: Period, after: Period) -> str:
    name = wording.safe(before.terms.what)
    old, new = (wording.amount(each.goal, each.unit) for each in (before, after))
    slots = {"name": name, "new": new, "old": old}
    match terms_text.stretch(before.terms.schedule):
        case Stretch.WEEK:
            # Translators: here and in the next two messages, {new} and {old} are amounts, such as "20 km".
            return _(
                "{name} then begins earlier, so its first week asks for {new} in place of {old}.", **slots
            )
        case Stretch.MONTH:
            return _(
                "{name} then begins earlier, so its first month asks for {new} in place of {old}.", **slots
            )
    return _("{name} then begins earlier, so its first period asks for {new} in place of {old}.", **slots)


def smallest_amount_is_the_goal() -> str:
    return _("the file has no goal, so I took its smallest amount")


def was_an_amount(goal: Decimal, unit: str | None, days: int) -> str:
    # Translators: here and in the next two messages, "it" is a habit's goal in the app that it comes from.
    return ngettext(
        "it was {amount} in {count} day",
        "it was {amount} in {count} days",
        days,
        amount=wording.amount(goal, unit),
    )


def was_a_frequency(times: int, days: int) -> str:
    if times == 1:
        return ngettext("it was once in {count} day", "it was once in {count} days", days)
    return ngettext(
        "it was {times} times in {count} day", "it was {times} times in {count} days", days, times=times
    )


def reminded_when_due(clock: time) -> str:
    return _("reminded at {time} on each day that is due", time=wording.clock(clock))
