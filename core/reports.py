"""A week's count: what was said, against what was done."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..records import Mark
from ..values.periods import Span
from .notices import DebtStands
from .score import History, Period


@dataclass(frozen=True)
class Row:
    """Of one pooled period or one-off or, with no `period`, of a promise's single days."""

    history: History
    said: int
    did: int
    proven: int = 0
    is_open: bool = False
    period: Period | None = None
    unanswered: int = 0
    off: int = 0


@dataclass(frozen=True)
class Report:
    week: Span
    rows: list[Row]
    week_before: list[Row]
    debts: list[DebtStands]


@dataclass(frozen=True)
class Heading:
    """What some promises are shown under, such as a goal that they serve."""

    title: str
    promises: tuple[int, ...]


def rows(history: History, week: Span) -> Iterator[Row]:
    periods = list(history.periods(Span(week.first, min(week.last, history.today))))
    single = [each for each in periods if not (each.terms.is_pooled or each.terms.is_once)]
    if due := [each for each in single if history.mark(each.span.first)]:
        yield _days(history, due)
    for period in periods:
        if period.outcome is Mark.OFF:
            continue
        ends_here = week.holds(period.span.last)
        if period.terms.is_once and ends_here:
            yield _one_off(history, period)
        elif period.terms.reach is not None and period.outcome is Mark.OPEN:
            yield Row(history, 0, 0, period=period)
        elif period.terms.is_pooled:
            row = _pool(history, period)
            # A period that is not this very week counts in the week that it ends in.
            yield row if ends_here else replace(row, said=0, did=0, proven=0, is_open=False)


def _proven(history: History, period: Period) -> int:
    return sum(map(history.is_proven, period.deciding_days))


def _days(history: History, days: list[Period]) -> Row:
    marks = [each.outcome for each in days if each.outcome is not Mark.OPEN or history.is_lost(each)]
    off = marks.count(Mark.OFF)
    return Row(
        history,
        said=len(marks) - off,
        did=marks.count(Mark.KEPT),
        proven=sum(_proven(history, each) for each in days),
        is_open=len(marks) < len(days),
        unanswered=marks.count(Mark.OPEN),
        off=off,
    )


def _pool(history: History, pool: Period) -> Row:
    proven = _proven(history, pool)
    ahead = [day for day in history.open_days(pool) if not history.is_past(day)]
    if not pool.terms.adds_up:
        did = int(min(pool.done, pool.goal))
        is_lost = pool.outcome is Mark.MISSED  # then it counts whole, whatever days it has left
        pending = 0 if is_lost else min(int(pool.goal) - did, len(ahead))
        return Row(history, int(pool.goal) - pending, did, min(proven, did), pending > 0, pool)
    if pool.outcome is Mark.OPEN and not history.is_lost(pool):
        return Row(history, 0, 0, is_open=True, period=pool)
    did = 1 if pool.outcome is Mark.KEPT else 0
    return Row(history, 1, did, min(proven, did), period=pool)


def _one_off(history: History, period: Period) -> Row:
    if period.outcome is Mark.OPEN and period.span.last >= history.today:
        return Row(history, 0, 0, is_open=True, period=period)
    return Row(history, 1, 1 if period.outcome is Mark.KEPT else 0, _proven(history, period), period=period)
