"""What stands after a miss. A broken streak on show puts people off, so the recent days are told instead."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date, timedelta
from itertools import takewhile

from ..records import Mark
from ..terms import Terms
from ..values.periods import DAY, Span
from .score import History

LOOKS_BACK = timedelta(days=30)


@dataclass(frozen=True)
class Lately:
    kept: int
    due: int
    is_comeback: bool  # the day is kept, and the one before it was missed
    misses: tuple[date, ...]  # in a row up to the day, newest first


def apply_to(terms: Terms) -> bool:
    """A week or a month is told by its own count."""
    return not (terms.is_pooled or terms.is_once)


def lately(history: History, day: date) -> Lately | None:
    """None unless the day is the newest that counts, and is a miss or a comeback."""
    last = max(day, history.today)
    marks = {
        on: history.mark(on)
        for on in Span(last - LOOKS_BACK + DAY, last).days()
        if apply_to(history.promise.terms_on(on))
    }
    counted = [
        on
        for on, mark in marks.items()
        if mark in (Mark.KEPT, Mark.MISSED) or (mark is Mark.OPEN and on < day)
    ]
    if counted[-1:] != [day]:
        return None
    results = [marks[on] for on in counted]
    is_comeback = results[-2:] == [Mark.MISSED, Mark.KEPT]
    if results[-1] is Mark.KEPT and not is_comeback:
        return None
    misses = tuple(takewhile(lambda on: marks[on] is Mark.MISSED, reversed(counted)))
    return Lately(results.count(Mark.KEPT), len(results), is_comeback, misses)
