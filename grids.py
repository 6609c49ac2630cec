"""A promise's calendar, as the chart and the text grid both show it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from enum import Enum

from . import wording
from .periods import DAY, WEEK, Span
from .records import Streak
from .score import History, Mark

WEEKS = 18


class Cell(Enum):
    KEPT = "■"
    PROVEN = "★"
    MISSED = "x"
    OFF = "-"
    UNANSWERED = "?"
    BLANK = "·"  # nothing was due


@dataclass(frozen=True)
class Panel:
    title: str
    facts: tuple[str, str]
    span: Span  # begins on the first day of a week
    cells: dict[date, Cell]

    def weeks(self, count: int) -> list[date]:
        """The first days of its last weeks."""
        return [self.span.first + number * WEEK for number in range(WEEKS - count, WEEKS)]


def panel(history: History, streak: Streak, span: Span) -> Panel:
    promise = history.promise
    now, best, unit = wording.streak_lengths(streak, promise.terms_on(span.last))
    facts = (f"streak {wording.count(now, unit)}, best {best:,}", f"30 days: {_rate(history, span.last)}")
    cells = {day: _cell(history, day) for day in span.days()}
    return Panel(f"#{promise.id} {wording.one_line(promise.what)}", facts, span, cells)


def as_text(panels: Sequence[Panel]) -> str:
    lines = []
    for each in panels:
        weeks = each.weeks(WEEKS)
        lines += [f"{each.title}: {', '.join(each.facts)}", f"    from {wording.date_of(weeks[0])}"]
        for row in range(7):
            cells = (each.cells.get(first + row * DAY) for first in weeks)
            lines.append(f"{weeks[0] + row * DAY:%a} {' '.join(cell.value for cell in cells if cell)}")
        lines.append("")
    return "\n".join([*lines, "  ".join(f"{cell.value} {name}" for cell, name in legend())])


def legend() -> list[tuple[Cell, str]]:
    return [(cell, cell.name.lower()) for cell in Cell if cell is not Cell.BLANK]


def _cell(history: History, day: date) -> Cell:
    mark = history.mark(day)
    if mark is Mark.KEPT:
        return Cell.PROVEN if history.log(day).by_data else Cell.KEPT
    if mark is Mark.OFF:
        return Cell.OFF
    period = history.period(day)
    # A rest day in a week that was kept is neither a miss nor a gap.
    if mark is None or (period.is_week and period.outcome in (Mark.KEPT, Mark.OFF)):
        return Cell.BLANK
    if mark is Mark.MISSED:
        return Cell.MISSED
    return Cell.UNANSWERED if day < history.today and history.awaits(day) else Cell.BLANK


def _rate(history: History, today: date) -> str:
    """As the report counts it, over the periods that were decided in the last 30 days."""
    said = did = 0
    for period in history.periods(Span(today - timedelta(days=29), today)):
        if period.outcome is Mark.OFF or (period.outcome is Mark.OPEN and period.last_day >= today):
            continue
        weight = int(period.goal) if period.terms.per_week else 1
        said += weight
        did += min(int(period.done), weight) if period.terms.per_week else period.outcome is Mark.KEPT
    return f"{did / said:.0%}" if said else "no days yet"
