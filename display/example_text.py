"""How a day is asked about, and examples of the answers that it takes."""

from __future__ import annotations

from datetime import date
from decimal import Decimal

from ..core import meanings
from ..core.score import History, scaled
from ..records import Mark
from ..terms import Terms
from ..values import amounts
from . import typed, wording
from .catalogue import _


def how_much(terms: Terms, *, by_its_hour: bool = False) -> str:
    """The question for an amount."""
    if terms.reach is not None:
        return _("what is it now?")
    unit = None if wording.is_money(terms.unit) else wording.safe(terms.unit or "", 30)
    if by_its_hour and terms.by:
        time = wording.clock(terms.by)
        if unit:
            return _("how many {unit} by {time}?", unit=unit, time=time)
        return _("how much by {time}?", time=time)
    # Translators: {unit} is the owner's own word, such as "km" or "pages". Its gender is not known.
    return _("how many {unit}?", unit=unit) if unit else _("how much?")


def amount(history: History, day: date) -> str:
    """An answer of a likely size: neither 5 nor a week's target is an example of a day's steps."""
    terms = history.promise.terms_on(day)
    if terms.reach is not None:
        return amounts.plain(meanings.last_reading(history, day) or terms.reach)
    days = terms.schedule.span_of(day).length if terms.adds_up else 1
    return amounts.plain(scaled(terms.amount or Decimal(0), 1, days) or Decimal(1))


def word(terms: Terms, mark: Mark) -> str:
    """What the owner types for this mark."""
    yes, no = (typed.clean(), typed.slipped()) if terms.abstains else (typed.yes(), typed.no())
    return {Mark.KEPT: yes, Mark.MISSED: no, Mark.OFF: typed.skip()}[mark]


def answer(history: History, day: date, *, is_kept: bool = True) -> str:
    """An example of an answer that the day takes."""
    terms = history.promise.terms_on(day)
    if terms.target is not None or meanings.wants_number(history, day, Mark.KEPT):
        return amount(history, day)
    if not meanings.takes_a_word(history, day):
        return word(terms, Mark.MISSED)
    return word(terms, Mark.KEPT if is_kept or terms.abstains or terms.goal else Mark.MISSED)


def numbered_answer(number: int, history: History, day: date) -> str:
    """Without the colon, the number could be the amount of another item."""
    return f"{number}: {answer(history, day)}"


def reply_like(*examples: str) -> str:
    return _("Reply like {examples}.", examples=wording.either([f"`{each}`" for each in examples]))


def yes_or_no(question: str) -> str:
    return wording.noted(question, f"{typed.yes()}/{typed.no()}")


def reply_with_a_number(terms: Terms, example: str) -> str:
    if terms.reach is not None and example:
        return _("Reply with a number, like `{example}`.", example=example)
    if terms.reach is not None:
        return _("Reply with a number.")
    if example:
        return _("Reply with the day's total, like `{example}`.", example=example)
    return _("Reply with the day's total.")
