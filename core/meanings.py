"""What a short answer can settle. The chat, the commands, the buttons and the tab all go by these rules."""

from __future__ import annotations

from datetime import date
from decimal import Decimal

from ..records import Kind, Mark
from ..terms import Terms
from ..values import units
from ..values.goals import AtLeast, AtMost, Reach
from ..values.periods import DAY
from ..values.proofs import PHOTO
from .score import History

_OUT_OF_SCALE = 100  # times the goal, or that part of it


def wants_number(history: History, day: date, mark: Mark) -> bool:
    """Whether this word would win what the numbers do not: a short amount, a broken limit or a value."""
    terms, log, counted = history.promise.terms_on(day), history.log(day), history.counted(day)
    match terms.goal, mark:
        case Reach(), Mark.KEPT:
            return True
        case AtLeast(), Mark.KEPT if terms.adds_up:
            return True
        case AtLeast(), Mark.OFF if terms.adds_up:  # the amount would count, and the target shrink
            return log.amount > 0
        case AtLeast(amount=target), Mark.KEPT:
            is_short = (counted > 0 or log.is_counted) and counted < target
            return is_short and Mark.KEPT not in (history.mark(day), history.outcome(day))
        case AtMost(amount=limit), Mark.KEPT:
            return counted > limit
        case AtMost(amount=limit), Mark.OFF:
            return counted > limit and log.amount > 0
    return False


def takes_a_word(history: History, day: date) -> bool:
    """Whether the owner's word can keep the day. If a photo decides, it only can once there has been one."""
    if not history.promise.terms_on(day).needs_a_photo:
        return True
    return any(
        entry.day == day and (entry.kind is Kind.KEPT or entry.tool == PHOTO) for entry in history.entries
    )


def can_be_cleared(history: History, day: date) -> bool:
    """With a stake, only a day that will be asked about again, and that no lock leaves to the data."""
    promise, terms = history.promise, history.promise.terms_on(day)
    if terms.stake is None:
        return True
    is_locked = promise.lock is not None and day <= promise.lock.until
    if is_locked and (terms.data_decides or (terms.is_once and day < history.today)):
        return False
    return day >= history.today - DAY


def choices(history: History, day: date) -> list[Mark]:
    """The marks to offer for a day. A lock may still refuse one, and then says why."""
    terms = history.promise.terms_on(day)
    marks = [Mark.KEPT, Mark.MISSED, Mark.OFF]
    if terms.reach is not None:
        return []
    if terms.is_once:
        marks = [Mark.KEPT] if terms.due and day < terms.due else [Mark.KEPT, Mark.MISSED]
    if not takes_a_word(history, day):
        marks.remove(Mark.KEPT)
    return [mark for mark in marks if not wants_number(history, day, mark)]


def none_is_zero(history: History, day: date) -> bool:
    """To "how many?", none is a number. It is no reading of a value, and wipes no amount that was given."""
    terms = history.promise.terms_on(day)
    return terms.amount is not None and not terms.is_once and not history.log(day).amount


def last_reading(history: History, day: date) -> Decimal | None:
    """Of a value to reach: the latest before this day, or else its start."""
    goal = history.promise.terms_on(day).goal
    if not isinstance(goal, Reach):
        return None
    earlier = [value for on, value in history.readings().items() if on < day]
    return earlier[-1] if earlier else goal.start


def is_leap(history: History, day: date, value: Decimal) -> bool:
    """Whether a reading has moved more than the whole way to the goal, as a slipped decimal point does."""
    goal, last = history.promise.terms_on(day).goal, last_reading(history, day)
    return isinstance(goal, Reach) and last is not None and abs(value - last) > abs(goal.amount - goal.start)


def is_out_of_scale(terms: Terms, day: date, amount: Decimal, *, is_total: bool = True) -> bool:
    """As 5 is for 8,000 steps, or 9,000 for 15 km. An addition, or a part of a one-off, may be small."""
    if not (terms.amount and amount):
        return False
    days = terms.schedule.span_of(day).length if terms.adds_up else 1
    is_tiny = is_total and not terms.is_once and amount * days * _OUT_OF_SCALE <= terms.amount
    return is_tiny or amount >= terms.amount * _OUT_OF_SCALE


def is_longer_than_a_day(terms: Terms, amount: Decimal) -> bool:
    """As 90 is, if minutes were meant and the promise counts hours."""
    unit = units.named(terms.unit or "")
    if unit is None or unit.dimension != "time" or terms.reach is not None:
        return False
    return amount * unit.size > DAY.total_seconds()
