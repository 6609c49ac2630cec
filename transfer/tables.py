"""CSV text as spreadsheets save it: any separator, a title above the header, empty rows."""

from __future__ import annotations

import csv
import re
import sys
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from ..display import import_faults, import_refusals
from ..errors import Refused
from . import csv_cells, limits

DATE_TITLES = ("date", "calendardate", "datum", "fecha", "data", "day", "tag", "jour", "dia", "timestamp")
_SEPARATORS = ",;\t|"
TOP = 40  # the header is among this many first rows
_TOP_LENGTH = 500_000  # and this many first characters
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_FILLED_LINE = re.compile(r"\w[^\r\n]*")
_MOST_LINES = 2**20  # as many as a spreadsheet has, most of which may be empty
SURELY_A_HABIT = ("promise", "habit", "habitname")
NAMES_HABITS = (*SURELY_A_HABIT, "activity", "task")


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Table:
    titles: list[str]  # as written; none if the file has no header
    rows: list[Row]
    header: str = ""  # its line, unparsed
    is_turned: bool = False  # its dates ran across
    left_out: tuple[str, ...] = ()  # what turning it has dropped

    @cached_property
    def names(self) -> list[str]:
        return [name_of(title) for title in self.titles]

    def column(self, *names: str) -> int | None:
        """The first of these that it has."""
        return next((self.names.index(name) for name in names if name in self.names), None)

    def texts(self, column: int | None) -> list[str]:
        """The cells of a column that are not empty."""
        return [text for row in self.rows if (text := row.cell(column))]

    def named(self, row: Row) -> dict[str, str]:
        return {name: row.cell(column) for column, name in enumerate(self.names)}

    def check_width(self, row: Row) -> None:
        if any(row.cells[len(self.titles) :]):
            raise ValueError(import_faults.too_many_cells())

    @cached_property
    def date_column(self) -> int | None:
        """The best-named of those that hold dates. "Day" may hold weekdays, or count from 1."""
        top = self.rows[:TOP]
        titled = [self.names.index(name) for name in DATE_TITLES if name in self.names]
        for column in titled:
            if any(csv_cells.is_day(row.cell(column)) for row in top):
                return column
        if dated := [(column, row.cells[column]) for row in top for column in dated_columns(row)]:
            # A bare number may be a count, and a time of day tells when the row was made.
            return min(dated, key=lambda each: (each[1].isdigit(), ":" in each[1]))[0]
        return next(iter(titled), None)

    def is_dated(self, row: Row) -> bool:
        return csv_cells.is_day(row.cell(self.date_column))

    def titles_besides(self, used: Container[int | None]) -> list[str]:
        """Of the other columns. One with no title is named by its place, unless it is empty too."""
        others = [(at, title) for at, title in enumerate(self.titles) if at not in used]
        return [
            *(title or import_faults.column(at + 1) for at, title in others if title or self.texts(at)),
            *self.left_out,
        ]


def name_of(title: str) -> str:
    """In lower case, by its letters and digits."""
    return re.sub(r"[\W_]", "", title.lower())


def with_header(text: str, is_header: Callable[[Container[str]], bool]) -> Table | None:
    """`is_header` is given a row's cells as column names."""
    for separator, top in tops(text):
        for row in top:
            if len(row.cells) > 1 and is_header(set(map(name_of, row.cells))) and not dated_columns(row):
                return under(text, separator, row)
    return None


def dated_columns(row: Row) -> list[int]:
    """A bare number is a date only in the first column, or under a title that says so."""
    return [at for at, text in enumerate(row.cells[:TOP]) if csv_cells.is_day(text, serials=at == 0)]


def under(text: str, separator: str, header: Row) -> Table:
    # A row that names its habit is one entry, and any other is one for each column.
    is_one = any(name_of(title) in NAMES_HABITS for title in header.cells) and not dated_columns(header)
    width = 1 if is_one else max(sum(map(bool, header.cells)) - 1, 1)
    lines = sum(1 for _ in islice(_FILLED_LINE.finditer(text), limits.ENTRIES + TOP + 1))
    limits.check_entries((lines - TOP) * width)
    # Files that were joined repeat their header.
    rows = [row for row in _rows(text, separator) if row.line > header.line and row.cells != header.cells]
    line = next(islice(_LINE.finditer(text), header.line - 1, None))[0] if header.cells else ""
    return Table(header.cells, rows, line)


def tops(text: str) -> Iterator[tuple[str, list[Row]]]:
    limits.check_entries(max(map(text.count, _SEPARATORS)), limits.CELLS)
    limits.check_entries(max(map(text.count, "\r\n")), _MOST_LINES)
    for separator in _SEPARATORS:
        top: list[Row] = []
        try:
            for row in islice(_rows(text[:_TOP_LENGTH], separator), TOP):
                top.append(row)
        except Refused:  # quotes that make no sense with this separator; the header may come before them
            pass
        yield separator, top


def _rows(text: str, separator: str) -> Iterator[Row]:
    """Those that are not empty."""
    lines = (line[0] for line in _LINE.finditer(text))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            if any(stripped := [sys.intern(cell.strip()) for cell in cells]):
                yield Row(reader.line_num, stripped)
    except csv.Error as error:
        raise import_refusals.broken_csv(reader.line_num, error) from None
