"""Finds the days in a sheet that was laid out for people, and gives a table with a row for each."""

from __future__ import annotations

import re
from collections.abc import Container
from dataclasses import replace
from itertools import pairwise, zip_longest

from ..display import import_faults, import_refusals
from . import csv_cells, tables
from .tables import Row, Table, name_of


def with_dates(text: str) -> Table | None:
    """Its header names a date column, or else stands right above the first date. It may have none."""
    if turned := _with_dates_across(text):
        return turned
    table = tables.with_header(text, _names_dates)
    return _with_lowest_header(_with_whole_dates(table)) if table else _under_any_header(text)


def require_one_list(table: Table) -> None:
    """Read as one list of days, any other layout would put answers under the wrong habit or day."""
    if any(table.names.count(name) > 1 for name in tables.DATE_TITLES):
        raise import_refusals.tables_side_by_side()
    last = next((row.line for row in reversed(table.rows) if table.is_dated(row)), 0)
    for row in table.rows:
        if row.line < last and not table.is_dated(row) and _is_another_header(table, row):
            raise import_refusals.table_with_other_columns(row.line)


def _names_dates(names: Container[str]) -> bool:
    return any(name in names for name in tables.DATE_TITLES)


def _with_dates_across(text: str) -> Table | None:
    """A grid with a row for each habit, turned so that it has one for each day."""
    for separator, top in tables.tops(text):
        for at, header in enumerate(top):
            if not (days := _days_across(header, top[:at])):
                continue
            rows = tables.under(text, separator, header).rows
            if again := next((row for row in rows if _days_across(row, top[:at])), None):
                raise import_refusals.second_table(again.line)
            names = max(
                range(min(days)), key=lambda n: _naming(header.cell(n), [row.cell(n) for row in rows])
            )
            nameless = [import_faults.line(row.line) for row in rows if not row.cell(names)]
            rows = [row for row in rows if row.cell(names)]
            turned = [Row(header.line, [day, *(row.cell(n) for row in rows)]) for n, day in days.items()]
            others = tuple(
                title for n, title in enumerate(header.cells) if title and n != names and n not in days
            )
            return Table(["date", *(row.cell(names) for row in rows)], turned, "", True, (*others, *nameless))
    return None


def _naming(title: str, cells: list[str]) -> tuple[bool, int]:
    """How likely a column is to name the habits. A category repeats, or stands once for several."""
    return name_of(title) in (*tables.NAMES_HABITS, "name"), len(
        {each for each in cells if re.search(r"[^\W\d]", each)}
    )


def _days_across(row: Row, above: list[Row]) -> dict[int, str]:
    """By column. They may be numbers from 1, under a title such as "June 2026"."""
    counts_up = any(a.isdecimal() and b == str(int(a[:9]) + 1) for a, b in pairwise(row.cells))
    days = {at: text for at, text in enumerate(row.cells) if csv_cells.is_day(text, serials=counts_up)}
    if "1" in row.cells and row.cells[(first := row.cells.index("1")) :][:28] == [*map(str, range(1, 29))]:
        month = next(
            (text for each in (*above, row) for text in each.cells if csv_cells.is_day(f"1 {text}")), ""
        )
        days = {at: f"{text} {month}" for at, text in enumerate(row.cells) if text == str(at - first + 1)}
        days = {at: day for at, day in days.items() if csv_cells.is_day(day)}
    is_a_run = len(set(days.values())) > 2 and max(days) - min(days) < 2 * len(days)
    return days if is_a_run and min(days) > 0 else {}


def _with_whole_dates(table: Table) -> Table:
    """With day, month and year as one column."""
    day, month, year = (table.column(name) for name in ("day", "month", "year"))
    if (
        day is None
        or month is None
        or year is None
        or any(map(tables.dated_columns, table.rows[: tables.TOP]))
    ):
        return table
    in_year = in_month = ""  # a merged cell is saved only in its first row
    for row in (each for each in table.rows if each.cell(day)):
        in_year, in_month = row.cell(year) or in_year, row.cell(month) or in_month
        parts = [f"20{in_year}"[-4:], in_month, row.cell(day)]
        row.cells[day] = "-".join(parts) if in_month.isdigit() else " ".join(reversed(parts))
    kept = [at for at in range(len(table.titles)) if at not in (month, year)]
    rows = [Row(row.line, [row.cell(at) for at in kept]) for row in table.rows]
    return Table([table.titles[at] for at in kept], rows)


def _with_lowest_header(table: Table) -> Table:
    """What looked like the header may be a form's "Date:", or name groups of columns."""
    titles, first = table.titles, 0
    for count, row in enumerate(table.rows[: tables.TOP], 1):
        if tables.dated_columns(row):
            return replace(table, titles=titles, rows=table.rows[first:])
        pairs = list(zip_longest(titles, row.cells, fillvalue=""))
        if len(row.cells) > 1 and _names_dates(set(map(name_of, row.cells))):
            titles, first = row.cells, count
        elif not row.cell(table.date_column) and any(lower and not upper for upper, lower in pairs):
            titles, first = [lower or upper for upper, lower in pairs], count
    return table


def _under_any_header(text: str) -> Table | None:
    for separator, top in tables.tops(text):
        dated = [at for at, row in enumerate(top) if len(row.cells) > 1 and tables.dated_columns(row)]
        # A title may hold a date too, so the first date need not be the first day.
        for at in dated:
            if at > 0 and at - 1 not in dated and _is_header_of(top[at - 1], top[at]):
                return tables.under(text, separator, top[at - 1])
            if at + 1 in dated:
                break
        if dated:
            return tables.under(text, separator, Row(top[dated[0]].line - 1, []))
    return None


def _is_header_of(above: Row, row: Row) -> bool:
    dates = tables.dated_columns(row)[0]
    return len(above.cells) > 1 and any(title for at, title in enumerate(above.cells) if at != dates)


def _is_another_header(table: Table, row: Row) -> bool:
    names = {at: name_of(text) for at, text in enumerate(row.cells) if text and at != table.date_column}
    has_a_title = any(name and name in table.names for name in names.values())
    is_header = has_a_title or name_of(row.cell(table.date_column)) in tables.DATE_TITLES
    return is_header and not names.items() <= dict(enumerate(table.names)).items()
