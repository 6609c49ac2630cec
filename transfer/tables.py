"""CSV text as spreadsheets save it: any separator, a title above the header, empty rows."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, zip_longest
from typing import NamedTuple

from ..errors import Refused
from . import csv_cells

_DATE_TITLES = ("date", "calendardate", "datum", "fecha", "data", "day", "tag", "jour", "dia", "timestamp")
_SEPARATORS = ",;\t|"
_TOP = 40  # the header is among this many first rows


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Table:
    titles: list[str]  # as written; none if the file has no header
    rows: list[Row]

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
            raise ValueError("it has more cells than the header; a comma may need quotes")

    @cached_property
    def date_column(self) -> int | None:
        """The best-named of those that hold dates. "Day" may hold weekdays, or count from 1."""
        top = self.rows[:_TOP]
        titled = [self.names.index(name) for name in _DATE_TITLES if name in self.names]
        for column in titled:
            if any(csv_cells.is_day(row.cell(column)) for row in top):
                return column
        if dated := [(column, row.cells[column]) for row in top for column in _dated_columns(row)]:
            # A bare number may be a count, and a time of day tells when the row was made.
            return min(dated, key=lambda each: (each[1].isdigit(), ":" in each[1]))[0]
        return next(iter(titled), None)

    def is_dated(self, row: Row) -> bool:
        return csv_cells.is_day(row.cell(self.date_column))

    def titles_besides(self, used: Container[int | None]) -> list[str]:
        """Of the other columns. One with no title is named by its place, unless it is empty too."""
        others = [(at, title) for at, title in enumerate(self.titles) if at not in used]
        return [title or f"column {at + 1}" for at, title in others if title or self.texts(at)]


def name_of(title: str) -> str:
    """In lower case, by its letters and digits."""
    return re.sub(r"[\W_]", "", title.lower())


def decode(content: bytes) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refused('That file is not UTF-8 text. In a spreadsheet, save it as "CSV UTF-8".') from None


def with_header(text: str, is_header: Callable[[Container[str]], bool]) -> Table | None:
    """`is_header` is given a row's cells as column names."""
    for separator, top in _tops(text):
        for row in top:
            if len(row.cells) > 1 and is_header(set(map(name_of, row.cells))) and not _dated_columns(row):
                return _table(text, separator, row.cells, row.line + 1)
    return None


def with_dates(text: str) -> Table | None:
    """Its header names a date column, or else stands right above the first date. It may have none."""
    table = with_header(text, _names_dates)
    return _with_lowest_header(table) if table else _under_any_header(text)


def require_one_list(table: Table) -> None:
    """Read as one list of days, any other layout would put answers under the wrong habit or day."""
    for row in [Row(0, table.titles), *table.rows[:1]]:
        dated = [text for text in row.cells[:_TOP] if csv_cells.is_day(text, serials=False)]
        if len(set(dated)) > 2 and len(dated) >= len([text for text in row.cells[:_TOP] if text]) - 1:
            raise Refused(
                "The dates in that file run across, and I need a row for each day. In a spreadsheet, copy "
                "the table and paste it transposed."
            )
    if any(table.names.count(name) > 1 for name in _DATE_TITLES):
        raise Refused("That file has tables side by side. Save each as a file of its own.")
    last = next((row.line for row in reversed(table.rows) if table.is_dated(row)), 0)
    for row in table.rows:
        if row.line < last and not table.is_dated(row) and _is_another_header(table, row):
            raise Refused(
                f"Line {row.line} begins a table with other columns. Save each as a file of its own."
            )


def _names_dates(names: Container[str]) -> bool:
    return any(name in names for name in _DATE_TITLES)


def _with_lowest_header(table: Table) -> Table:
    """What looked like the header may be a form's "Date:", or name groups of columns."""
    titles, first = table.titles, 0
    for count, row in enumerate(table.rows[:_TOP], 1):
        if _dated_columns(row):
            return Table(titles, table.rows[first:])
        pairs = list(zip_longest(titles, row.cells, fillvalue=""))
        if len(row.cells) > 1 and _names_dates(set(map(name_of, row.cells))):
            titles, first = row.cells, count
        elif not row.cell(table.date_column) and any(lower and not upper for upper, lower in pairs):
            titles, first = [lower or upper for upper, lower in pairs], count
    return table


def _under_any_header(text: str) -> Table | None:
    for separator, top in _tops(text):
        dated = [at for at, row in enumerate(top) if len(row.cells) > 1 and _dated_columns(row)]
        # A title may hold a date too, so the first date need not be the first day.
        for at in dated:
            if at > 0 and at - 1 not in dated and _is_header_of(top[at - 1], top[at]):
                return _table(text, separator, top[at - 1].cells, top[at].line)
            if at + 1 in dated:
                break
        if dated:
            return _table(text, separator, [], top[dated[0]].line)
    return None


def _is_header_of(above: Row, row: Row) -> bool:
    dates = _dated_columns(row)[0]
    return len(above.cells) > 1 and any(title for at, title in enumerate(above.cells) if at != dates)


def _is_another_header(table: Table, row: Row) -> bool:
    names = {at: name_of(text) for at, text in enumerate(row.cells) if text and at != table.date_column}
    has_a_title = any(name and name in table.names for name in names.values())
    is_header = has_a_title or name_of(row.cell(table.date_column)) in _DATE_TITLES
    return is_header and not names.items() <= dict(enumerate(table.names)).items()


def _dated_columns(row: Row) -> list[int]:
    """A bare number is a date only in the first column, or under a title that says so."""
    return [at for at, text in enumerate(row.cells[:_TOP]) if csv_cells.is_day(text, serials=at == 0)]


def _table(text: str, separator: str, titles: list[str], first_line: int) -> Table:
    # Files that were joined repeat their header.
    rows = [row for row in _rows(text, separator) if row.line >= first_line and row.cells != titles]
    return Table(titles, rows)


def _tops(text: str) -> Iterator[tuple[str, list[Row]]]:
    for separator in _SEPARATORS:
        top: list[Row] = []
        try:
            for row in islice(_rows(text, separator), _TOP):
                top.append(row)
        except Refused:  # quotes that make no sense with this separator; the header may come before them
            pass
        yield separator, top


def _rows(text: str, separator: str) -> Iterator[Row]:
    """Those that are not empty."""
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    try:
        for cells in reader:
            if any(stripped := [cell.strip() for cell in cells]):
                yield Row(reader.line_num, stripped)
    except csv.Error as error:
        raise Refused(f"The CSV is broken at line {reader.line_num}: {error}.") from None
