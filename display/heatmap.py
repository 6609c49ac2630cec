"""A promise's calendar, as the chart and the text grid both show it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from enum import Enum

from ..core import score, summaries
from ..core.score import History
from ..core.summaries import Day, Graph
from ..records import Mark, Streak
from ..values.periods import DAY, WEEK, Span
from . import score_text, terms_text, wording

WEEKS = 18


class Cell(Enum):
    KEPT = "■"
    PROVEN = "★"
    MISSED = "x"
    LOST = "/"  # of a week or month that was lost
    REST = "o"
    OFF = "-"
    UNANSWERED = "?"
    BLANK = "·"  # nothing was due


@dataclass(frozen=True)
class Panel:
    title: str
    facts: tuple[str, str]
    span: Span  # begins on the first day of a week
    cells: dict[date, Cell]
    graph: Graph | None = None  # drawn in place of the cells

    def weeks(self, count: int) -> list[date]:
        """The first days of its last weeks."""
        return [self.span.first + number * WEEK for number in range(WEEKS - count, WEEKS)]


def panels(history: History, streak: Streak, span: Span) -> list[Panel]:
    """A calendar and, for amounts, a line. A value to reach has only the line."""
    promise, terms = history.promise, history.promise.terms_on(span.last)
    title, shown = f"#{promise.id} {wording.one_line(promise.what)}", []
    if terms.reach is None:
        now, best, unit = score_text.run(streak, terms)
        firmness = f"strength {score.in_percent(streak.strength)}"
        if (rate := _rate(history, span.last)) is not None:
            firmness += f", 30 days: {rate:.0%}"
        run = f"streak {wording.count(now, unit)}, best {best:,}" if now else score_text.streak(streak, terms)
        facts = (run, firmness)
        shown.append(Panel(title, facts, span, {day: cell(history, day) for day in span.days()}))
    if (graph := summaries.graph(history, span)) is not None:
        shown.append(Panel(title, (terms_text.schedule(terms), ""), span, {}, graph))
    return shown


def as_text(panels: Sequence[Panel]) -> str:
    lines = []
    for each in panels:
        if each.graph is not None:
            lines += [f"{each.title}: {each.facts[0]}", _graph_as_text(each.graph), ""]
            continue
        weeks = each.weeks(WEEKS)
        lines += [f"{each.title}: {', '.join(each.facts)}", f"    from {wording.date_of(weeks[0])}"]
        for row in range(7):
            cells = (each.cells.get(first + row * DAY) for first in weeks)
            lines.append(f"{weeks[0] + row * DAY:%a} {' '.join(cell.value for cell in cells if cell)}")
        lines.append("")
    return "\n".join([*lines, "  ".join(f"{cell.value} {name}" for cell, name in legend())])


def _graph_as_text(graph: Graph) -> str:
    latest = list(graph.points.items())[-7:]
    return "    " + ", ".join(f"{wording.date_of(day)}: {wording.number(value)}" for day, value in latest)


def legend() -> list[tuple[Cell, str]]:
    return [(cell, cell.name.lower()) for cell in Cell if cell is not Cell.BLANK]


def cell(history: History, day: date) -> Cell:
    state, period = summaries.day(history, day), history.period(day)
    is_lost = period.terms.is_pooled and period.outcome is Mark.MISSED and day in period.days
    # The days that were done still show. Under a limit nothing is done, and only the sum counts.
    if is_lost and (period.terms.limit is not None or state is not Day.KEPT):
        return Cell.LOST
    if state is Day.KEPT and history.log(day).by_data:
        return Cell.PROVEN
    return Cell.BLANK if state is None else Cell[state.name]


def _rate(history: History, today: date) -> float | None:
    """As the report counts it, over the periods that were decided in the last 30 days."""
    said = did = 0
    for period in history.periods(Span(today - timedelta(days=29), today)):
        if period.outcome is Mark.OFF or (period.outcome is Mark.OPEN and not history.is_lost(period)):
            continue
        weight = int(period.goal) if period.terms.days_to_keep else 1
        said += weight
        did += min(int(period.done), weight) if period.terms.days_to_keep else period.outcome is Mark.KEPT
    return did / said if said else None
