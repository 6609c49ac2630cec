"""Reads a Checkmarks.csv of Loop Habit Tracker: the combined one, or that of one habit."""

from __future__ import annotations

import re
from itertools import zip_longest
from pathlib import PurePath

from ..core.imports import Piece, Source
from ..display import import_assumptions, import_faults, import_refusals
from ..records import Kind
from . import csv_cells, loop_habits
from .answers import Answers
from .loop_habits import AUTOMATIC, NO, SKIP, UNKNOWN, YES, Repetition
from .parsed import Found, Request
from .tables import Row, Table

_WORDS = {"": UNKNOWN, "UNKNOWN": UNKNOWN, "NO": NO, "YES_AUTO": AUTOMATIC, "YES_MANUAL": YES, "SKIP": SKIP}
# Some versions wrote each cell as Entry(timestamp=…, value=2), with that comma unquoted.
_ENTRY = re.compile(r"(?i)\bvalue=(-?\d{1,14})")
_FOLDER = re.compile(r"([0-9]{3,6})(?: (.*))?")


def fits(table: Table, path: PurePath) -> bool:
    """By its name or its own words, as Loop's numbers could be anyone's amounts."""
    texts = {
        text.upper() for row in filter(table.is_dated, table.rows) for text in _values(table, row) if text
    }
    if texts & {"YES_AUTO", "YES_MANUAL"} or any(_entries(row) for row in table.rows[:1]):
        return True
    if "checkmarks" not in path.name.lower():
        return False
    has_ticks = any(check.verdict is Kind.KEPT for check in Answers(texts).readable(texts).values())
    # An automatic yes comes only beside a real one.
    most = max((value for value in map(_value, texts) if value is not None), default=AUTOMATIC)
    return not has_ticks and most != AUTOMATIC


def read(table: Table, path: PurePath, request: Request) -> Found:
    is_of_one_habit = _is_of_one_habit(table)
    found = Found(Source.LOOP_CHECKMARKS, piece=Piece.ROW if is_of_one_habit else Piece.CELL)
    names = [_name(path, request)] if is_of_one_habit else _names(table)
    columns = list(zip(names, _columns(table, len(names), "", request, found), strict=True))
    for name, column in columns:
        try:
            if column:
                loop_habits.add_by_name(found, name, column)
        except ValueError as error:
            found.reject(name[:40], error)
    found.note_names(import_assumptions.left_out, [name for name, column in columns if not column])
    found.notes.append(import_assumptions.no_loop_schedules())
    return found


def repetitions(table: Table, file: str, request: Request, found: Found) -> list[Repetition]:
    """Of one habit."""
    return _columns(table, 1, file, request, found)[0]


def position(folder: str) -> int | None:
    """A folder's name has lost its accents, so only its number can be trusted."""
    return int(found[1]) if (found := _FOLDER.fullmatch(folder)) else None


def _name(path: PurePath, request: Request) -> str:
    folder = _FOLDER.fullmatch(path.parent.name)
    return folder[2] if folder and folder[2] and not request.name else request.habit_name()


def _names(table: Table) -> list[str]:
    """Loop does not quote a comma in a habit's name. One that has a space after it is taken for such."""
    names = [title for at, title in enumerate(table.titles) if title and at != table.date_column]
    count = max(len(_entries(row)) or len(list(filter(None, row.cells))) - 1 for row in table.rows)
    is_as_wide = any(len(row.cells) >= len(table.titles) for row in table.rows if not _entries(row))
    if len(names) <= count or is_as_wide:
        return names
    if (
        len(joined := [each.strip() for each in re.split(",(?! )", table.header)[1:] if each.strip()])
        != count
    ):
        raise import_refusals.loop_comma_in_a_name()
    return joined


def _columns(table: Table, count: int, file: str, request: Request, found: Found) -> list[list[Repetition]]:
    day_of = found.day_reader(table.texts(table.date_column), request)
    columns: list[list[Repetition]] = [[] for _ in range(count)]
    notes = table.column("notes") if _is_of_one_habit(table) else None
    for row in table.rows:
        place = import_faults.line_of(file, row.line) if file else import_faults.line(row.line)
        try:
            day, texts = day_of(row.cell(table.date_column)), _values(table, row)
            texts += [""] * (count - len(texts))
            if any(texts[count:]):
                raise ValueError(import_faults.loop_too_many_values(len(texts), count))
        except ValueError as error:
            found.reject(place, error)
            continue
        for column, text in zip(columns, texts, strict=False):
            if (value := _value(text)) is None:
                found.reject(place, import_faults.loop_bad_value(text))
            else:
                column.append(Repetition(place, day, value, row.cell(notes)))
    return columns


def _is_of_one_habit(table: Table) -> bool:
    """Before 2.3.1 that file has no header."""
    return not table.titles or "value" in table.names


def _values(table: Table, row: Row) -> list[str]:
    if "value" in table.names:
        return [row.cell(table.column("value"))]
    if entries := _entries(row):
        return entries
    cells = enumerate(zip_longest(table.titles[: len(row.cells)], row.cells, fillvalue=""))
    return [text for at, (title, text) in cells if at != table.date_column and (title or text)]


def _entries(row: Row) -> list[str]:
    return _ENTRY.findall(" ".join(row.cells))


def _value(text: str) -> int | None:
    if text.upper() in _WORDS:
        return _WORDS[text.upper()]
    try:
        return csv_cells.whole(text)
    except ValueError:
        return None
