"""Reads a sheet with a row for each day and a column for each habit, home-made or from Notion."""

from __future__ import annotations

import re
from dataclasses import dataclass
from datetime import date
from functools import partial

from ..core.imports import Piece, Source
from ..display import import_assumptions, import_faults, wording
from ..language import vocabulary
from ..records import Kind
from ..terms import MAX_TEXT, Terms
from ..values import currencies
from . import answers, csv_cells, parsed
from .answers import Answers
from .parsed import Check, Found, Habit, Request
from .tables import Row, Table

_WORDS = vocabulary.read("sheets")["titles"]
_ABOUT_THE_ROW, _MEASURES = (set(_WORDS[kind].split()) for kind in ("about_the_row", "measures"))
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
    found, columns = Found(Source.SHEET, piece=Piece.CELL), _habit_columns(table)
    days = _dated_rows(table, request, found)
    filled = (day for day, row in days if any(row.cell(each.at) in each.checks for each in columns))
    last, empty_is_missed = max(filled, default=date.min), []
    for column in columns:
        habit, empty = _habit(column, days, request.today, found)
        # A habit begins with its first mark. Rows are often made ahead, and today is not over.
        first = min(habit.checks, default=date.max)
        empty = [day for day in empty if first <= day <= last and day < request.today]
        if empty and column.has_only_ticks:
            habit.checks = dict.fromkeys(empty, Check(Kind.MISSED)) | habit.checks
            empty_is_missed.append(habit.terms.what)
        found.habits.append(habit)
    found.note_names(import_assumptions.empty_is_missed, empty_is_missed)
    for kind in (Kind.KEPT, Kind.MISSED):
        titles = [each.title for each in columns if each.answers.x_is is kind]
        found.note_names(partial(import_assumptions.x_counts_in, kind), titles)
    found.note_bare_amounts()
    if len(days) > 2 and len({day.weekday() for day, _ in days}) == 1:
        found.notes.append(import_assumptions.dates_are_weeks_apart())
    used = {table.date_column, *(column.at for column in columns)}
    found.note_names(import_assumptions.left_out, table.titles_besides(used))
    return found


def _habit_columns(table: Table) -> list[_Column]:
    # Totals and goals would make a column of ticks look like one of amounts.
    rows = [row for row in table.rows if table.is_dated(row)] or table.rows
    cells = {
        at: [row.cell(at) for row in rows if not answers.is_empty(row.cell(at))]
        for at, title in enumerate(table.titles)
        if at != table.date_column and not is_about_the_row(title)
    }
    readers = [Answers(texts) for texts in cells.values()]
    x_is_a_cross = any(each.x_is and each.has_ticks for each in readers)
    columns = []
    for at, texts in cells.items():
        title, reader = table.titles[at], Answers(texts, x_is_a_cross=x_is_a_cross)
        column = _Column(at, csv_cells.from_text(title), reader, reader.readable(texts))
        is_mostly_answers = 2 * sum(text in column.checks for text in texts) > len(texts)
        if is_mostly_answers and len(title) <= MAX_TEXT and not _is_a_measure(column):
            columns.append(column)
    ticked = [each for each in columns if not each.has_amounts or _TITLE_WITH_UNIT.fullmatch(each.title)]
    # Under the ticks of a grid, a row of bare numbers sums them up for a chart.
    return ticked if table.is_turned and ticked else columns


def is_about_the_row(title: str) -> bool:
    if words := _words(title):
        return words <= _ABOUT_THE_ROW
    return not wording.one_line(title).strip("#%")  # an emoji may name a habit


def _is_a_measure(column: _Column) -> bool:
    if not column.has_amounts:
        return False
    if all(csv_cells.is_day(text, serials=False) for text in column.checks):
        return True
    return not _MEASURES.isdisjoint(_words(column.title)) or any(map(_MONEY.fullmatch, column.checks))


def _words(title: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", title.lower()))


def _dated_rows(table: Table, request: Request, found: Found) -> list[tuple[date, Row]]:
    day_of = found.day_reader(table.texts(table.date_column), request)
    days, undated = [], []
    for row in table.rows:
        text = row.cell(table.date_column)
        if not any(map(str.isdigit, text)):  # a total, a goal or a month's name, and no date gone wrong
            undated.append(text or import_faults.line(row.line))
            continue
        try:
            table.check_width(row)
            days.append((day_of(text), row))
        except ValueError as error:
            found.reject(import_faults.line(row.line), error)
    found.note_names(import_assumptions.undated_rows, undated)
    return days


def _habit(
    column: _Column, days: list[tuple[date, Row]], today: date, found: Found
) -> tuple[Habit, list[date]]:
    """With the days whose cell is empty."""
    titled = _TITLE_WITH_UNIT.fullmatch(column.title) if column.has_amounts else None
    name, unit = titled.groups() if titled else (column.title, "")
    habit, empty = Habit(Terms(parsed.name(name)), has_terms=False, unit=unit), []
    for day, row in days:
        text = row.cell(column.at)
        if answers.is_empty(text):
            empty.append(day)
            continue
        try:
            check = column.checks.get(text) or column.answers.read(text)
            if check.is_news_on(day, today):
                found.put(habit, day, check)
        except ValueError as error:
            found.reject(wording.listed([import_faults.line(row.line), name[:40]]), error)
    habit.take_ones_as_yes()
    habit.assume_target()
    return habit, empty
