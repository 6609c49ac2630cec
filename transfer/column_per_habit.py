"""Reads a sheet with a row for each day and a column for each habit, home-made or from Notion."""

from __future__ import annotations

import re
from dataclasses import dataclass
from datetime import date

from ..display import wording
from ..records import Kind
from ..terms import MAX_TEXT, Terms
from ..values import currencies
from . import answers, csv_cells, parsed
from .answers import Answers
from .parsed import Check, Found, Habit, Request
from .tables import Row, Table

# A title made only of these words says something about the row.
_ABOUT_THE_ROW = {
    "name", "id", "no", "index", "date", "day", "weekday", "week", "month", "year", "status", "done",
    "completed", "result", "note", "notes", "comment", "comments", "total", "sum", "count", "average",
    "amount", "value", "number", "of", "daily", "weekly", "habits", "points", "archived",
}  # fmt: skip
# Numbers under these words measure a state or sum up the row. They are not something done.
_MEASURES = {
    "weight", "mood", "energy", "stress", "temperature", "rating", "score", "progress", "percent",
    "percentage", "streak", "balance", "cash", "budget",
}  # fmt: skip
_MONEY = re.compile(rf".*[{currencies.SIGNS}].*|\d{{1,3}}[,. ]\d{{3}}[.,]\d\d")
_TITLE_WITH_UNIT = re.compile(r"(.+?) ?[(\[\uff08]([^\W\d_]{1,20})[)\]\uff09]")


@dataclass(frozen=True)
class _Column:
    at: int
    title: str
    answers: Answers
    checks: dict[str, Check]  # by the text of a cell

    @property
    def has_amounts(self) -> bool:
        return any(check.amount not in (None, 0, 1) or check.unit for check in self.checks.values())

    @property
    def has_only_ticks(self) -> bool:
        """Then leaving a cell empty is how its owner says no."""
        says_no = any(check.verdict is Kind.MISSED or check.amount == 0 for check in self.checks.values())
        return not says_no and not self.has_amounts


def fits(table: Table) -> bool:
    days = [text for text in table.texts(table.date_column) if any(map(str.isdigit, text))]
    is_a_row_a_day = 3 * len(set(days)) > 2 * len(days)  # a few may have been entered twice
    return is_a_row_a_day and bool(_habit_columns(table))


def columns_of_ticks(table: Table) -> int:
    return sum(not column.has_amounts for column in _habit_columns(table)) if fits(table) else 0


def read(table: Table, request: Request) -> Found:
    found, columns = Found("a sheet with a column for each habit", piece="cell"), _habit_columns(table)
    days = _dated_rows(table, request, found)
    filled = [day for day, row in days if any(row.cell(column.at) in column.checks for column in columns)]
    first, last = min(filled, default=date.max), max(filled, default=date.min)
    empty_is_missed, empty_is_open = [], []
    for column in columns:
        habit, empty = _habit(column, days, request.today, found)
        # Rows are often made ahead, and today is not over.
        empty = [day for day in empty if first <= day <= last and day < request.today]
        if empty and column.has_only_ticks:
            habit.checks = dict.fromkeys(empty, Check(Kind.MISSED)) | habit.checks
            empty_is_missed.append(habit.terms.what)
        elif empty:
            empty_is_open.append(habit.terms.what)
        found.habits.append(habit)
    found.note_names("Empty cells count as missed, where a column has only ticks", empty_is_missed)
    found.note_names("Empty cells count as unanswered", empty_is_open)
    found.note_names(
        "An x beside ticks counts as missed", [c.title for c in columns if c.answers.x_is_a_miss]
    )
    found.note_bare_amounts()
    used = {table.date_column, *(column.at for column in columns)}
    found.note_names("Columns left out", table.titles_besides(used))
    return found


def _habit_columns(table: Table) -> list[_Column]:
    # Totals and goals would make a column of ticks look like one of amounts.
    rows = [row for row in table.rows if table.is_dated(row)] or table.rows
    cells = {
        at: [row.cell(at) for row in rows if not answers.is_empty(row.cell(at))]
        for at, title in enumerate(table.titles)
        if at != table.date_column and not _is_about_the_row(title)
    }
    x_is_a_cross = any(Answers(texts).x_is_a_miss for texts in cells.values())
    columns = []
    for at, texts in cells.items():
        title, reader = table.titles[at], Answers(texts, x_is_a_cross=x_is_a_cross)
        column = _Column(at, csv_cells.from_text(title), reader, reader.readable(texts))
        is_mostly_answers = 2 * sum(text in column.checks for text in texts) > len(texts)
        if is_mostly_answers and len(title) <= MAX_TEXT and not _is_a_measure(column):
            columns.append(column)
    return columns


def _is_about_the_row(title: str) -> bool:
    if words := _words(title):
        return words <= _ABOUT_THE_ROW
    return not wording.one_line(title).strip("#%")  # an emoji may name a habit


def _is_a_measure(column: _Column) -> bool:
    if not column.has_amounts:
        return False
    return not _MEASURES.isdisjoint(_words(column.title)) or any(map(_MONEY.fullmatch, column.checks))


def _words(title: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", title.lower()))


def _dated_rows(table: Table, request: Request, found: Found) -> list[tuple[date, Row]]:
    order = found.date_order(table.texts(table.date_column), request)
    days, undated = [], []
    for row in request.each(table.rows):
        text = row.cell(table.date_column)
        if not any(map(str.isdigit, text)):  # a total, a goal or a month's name, and no date gone wrong
            undated.append(text or f"line {row.line}")
            continue
        try:
            table.check_width(row)
            days.append((csv_cells.day(text, order), row))
        except ValueError as error:
            found.unusable.append(f"line {row.line}: {error}")
    found.note_names("Rows with no date, left out", undated)
    return days


def _habit(
    column: _Column, days: list[tuple[date, Row]], today: date, found: Found
) -> tuple[Habit, list[date]]:
    """With the days whose cell is empty."""
    titled = _TITLE_WITH_UNIT.fullmatch(column.title) if column.has_amounts else None
    name, unit = titled.groups() if titled else (column.title, "")
    habit, empty = Habit(Terms(parsed.name(name)), has_terms=False, unit=unit), []
    for day, row in days:
        text, place = row.cell(column.at), f"line {row.line}, {name[:40]}"
        if answers.is_empty(text):
            empty.append(day)
            continue
        try:
            check = column.checks.get(text) or column.answers.read(text)
        except ValueError as error:
            found.unusable.append(f"{place}: {error}")
            continue
        # A checkbox whose day is not over is saved as a no.
        if day < today or check.amount or check.verdict in (Kind.KEPT, Kind.OFF):
            found.put(habit, day, check, place)
    habit.take_ones_as_yes()
    habit.assume_target()
    return habit, empty
