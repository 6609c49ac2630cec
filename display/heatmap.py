"""A promise's calendar, as the chart and the text grid both show it."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from enum import Enum

from ..core import score, summaries
from ..core.score import History
from ..core.summaries import Day, Graph
from ..records import Mark, Streak
from ..terms import Terms
from ..values.periods import DAY, WEEK, Span
from . import score_text, terms_text, wording
from .catalogue import _, pgettext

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
    """It holds no worded facts, because the picture may have to be labelled in another language."""

    title: str
    terms: Terms
    streak: Streak
    span: Span  # begins on the first day of a week
    cells: dict[date, Cell]
    rate: float | None = None  # of the last 30 days
    graph: Graph | None = None  # drawn in place of the cells

    def weeks(self, count: int) -> list[date]:
        """The first days of its last weeks."""
        return [self.span.first + number * WEEK for number in range(WEEKS - count, WEEKS)]


def panels(history: History, streak: Streak, span: Span) -> list[Panel]:
    """A calendar and, for amounts, a line. A value to reach has only the line."""
    promise, terms = history.promise, history.promise.terms_on(span.last)
    title, shown = f"#{promise.id} {wording.one_line(promise.what)}", []
    if terms.reach is None:
        cells = {day: cell(history, day) for day in span.days()}
        shown.append(Panel(title, terms, streak, span, cells, _rate(history, span.last)))
    if (graph := summaries.graph(history, span)) is not None:
        shown.append(Panel(title, terms, streak, span, {}, graph=graph))
    return shown


def facts(panel: Panel) -> list[str]:
    """One or two short lines."""
    if panel.graph is not None:
        return [terms_text.schedule(panel.terms)]
    firmness = [_("strength {strength}", strength=score.in_percent(panel.streak.strength))]
    if panel.rate is not None:
        # Translators: how much was kept in the last 30 days. It has to be short.
        firmness.append(_("30 days: {percent}%", percent=round(100 * panel.rate)))
    return [_streak(panel.streak, panel.terms), wording.listed(firmness)]


def _streak(streak: Streak, terms: Terms) -> str:
    run = score_text.run(streak, terms)
    if not run.now:
        return score_text.streak(streak, terms)
    length = terms_text.length(run.now, terms.schedule)
    # Translators: {length} is "3 weeks", and {best} a bare number. It has to be short.
    return _("streak {length}, best {best}", length=length, best=wording.number(run.best))


def as_text(panels: Sequence[Panel]) -> str:
    lines = []
    for each in panels:
        body = _calendar_as_text(each) if each.graph is None else [_graph_as_text(each.graph)]
        lines += [f"{each.title}: {wording.listed(facts(each))}", *body, ""]
    return "\n".join([*lines, "  ".join(f"{cell.value} {name}" for cell, name in legend())])


def _calendar_as_text(panel: Panel) -> list[str]:
    weeks = panel.weeks(WEEKS)
    names = [wording.weekday((weeks[0] + row * DAY).weekday()) for row in range(7)]
    indent = max(map(_columns, names)) + 1
    lines = [" " * indent + _("from {date}", date=wording.date_of(weeks[0]))]
    for row, name in enumerate(names):
        cells = (panel.cells.get(first + row * DAY) for first in weeks)
        lines.append(name + " " * (indent - _columns(name)) + " ".join(cell.value for cell in cells if cell))
    return lines


def _columns(text: str) -> int:
    """In a terminal, where a Chinese character takes two."""
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)


def _graph_as_text(graph: Graph) -> str:
    latest = list(graph.points.items())[-7:]
    return "    " + wording.listed(
        f"{wording.date_of(day)}: {wording.number(value)}" for day, value in latest
    )


def legend() -> list[tuple[Cell, str]]:
    return [
        (Cell.KEPT, pgettext("legend", "kept")),
        (Cell.PROVEN, pgettext("legend", "proven")),
        (Cell.MISSED, pgettext("legend", "missed")),
        # Translators: a day of a week or month that was lost.
        (Cell.LOST, pgettext("legend", "lost")),
        (Cell.REST, pgettext("legend", "rest")),
        # Translators: a day off.
        (Cell.OFF, pgettext("legend", "off")),
        (Cell.UNANSWERED, pgettext("legend", "unanswered")),
    ]


def initials() -> list[str]:
    """Of the weekdays, from Monday."""
    # Translators: one character for each weekday, from Monday.
    return pgettext("weekdays, initials", "M|T|W|T|F|S|S").split("|")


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
