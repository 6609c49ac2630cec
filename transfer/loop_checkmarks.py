"""Reads a Checkmarks.csv of Loop Habit Tracker: the combined one, or that of one habit."""

from __future__ import annotations

import re
from itertools import zip_longest
from pathlib import PurePath

from ..display import wording
from ..errors import Refused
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
    """Loop's numbers could be anyone's amounts, so something else must speak for Loop too."""
    days = filter(table.is_dated, table.rows)  # a row of totals is in no dialect of Loop's
    texts = {text.upper() for row in days for text in _values(table, row) if text}
    if texts & {"YES_AUTO", "YES_MANUAL"} or any(_entries(row) for row in table.rows):
        return True
    if any(check.verdict is Kind.KEPT for check in Answers(texts).readable(texts).values()):
        return False
    values = {value for value in map(_value, texts) if value is not None}
    if "checkmarks" in path.name.lower():
        # An automatic yes comes only beside a real one.
        return bool(values) and max(values) != AUTOMATIC
    has_loops_layout = (not table.titles or not table.titles[-1]) and _is_newest_first(table)
    if max(values, default=NO) < YES or not (UNKNOWN in values or has_loops_layout):
        return False
    return all(map(_is_a_code_or_thousandths, values)) and not _has_a_column_of_ones(table)


def read(table: Table, path: PurePath, request: Request) -> Found:
    is_of_one_habit = _is_of_one_habit(table)
    found = Found("Loop's checkmarks", piece="row" if is_of_one_habit else "cell")
    names = [_name(path, request)] if is_of_one_habit else _names(table)
    columns = list(zip(names, _columns(table, len(names), "", request, found), strict=True))
    for name, column in columns:
        try:
            if column:
                loop_habits.add_by_name(found, name, column)
        except ValueError as error:
            found.unusable.append(f"{name[:40]}: {error}")
    found.note_names("Columns left out", [name for name, column in columns if not column])
    found.notes.append("Loop's whole zip also has each habit's schedule and goal.")
    return found


def repetitions(table: Table, file: str, request: Request, found: Found) -> list[Repetition]:
    """Of one habit."""
    return _columns(table, 1, f"{file} ", request, found)[0]


def position(folder: str) -> int | None:
    """A folder's name has lost its accents, so only its number can be trusted."""
    return int(found[1]) if (found := _FOLDER.fullmatch(folder)) else None


def _name(path: PurePath, request: Request) -> str:
    folder = _FOLDER.fullmatch(path.parent.name)
    return folder[2] if folder and folder[2] and not request.name else request.habit_name()


def _names(table: Table) -> list[str]:
    names = [title for at, title in enumerate(table.titles) if title and at != table.date_column]
    if all(
        len(row.cells) < len(table.titles) and sum(map(bool, row.cells)) <= len(names) for row in table.rows
    ):
        raise Refused(
            "That file has more names than columns, as Loop does not quote a comma in a habit's name. "
            "Import the whole zip."
        )
    return names


def _columns(table: Table, count: int, file: str, request: Request, found: Found) -> list[list[Repetition]]:
    order = found.date_order(table.texts(table.date_column), request)
    columns: list[list[Repetition]] = [[] for _ in range(count)]
    notes = table.column("notes") if _is_of_one_habit(table) else None
    for row in request.each(table.rows):
        place = f"{file}line {row.line}"
        try:
            day, texts = csv_cells.day(row.cell(table.date_column), order), _values(table, row)
            if len(texts) != count:
                raise ValueError(f"it has {wording.count(len(texts), 'value')}, where {count} belong")
        except ValueError as error:
            found.unusable.append(f"{place}: {error}")
            continue
        for column, text in zip(columns, texts, strict=True):
            if (value := _value(text)) is None:
                found.unusable.append(f"{place}: '{text[:30]}' is not one of Loop's values")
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
    cells = enumerate(zip_longest(table.titles, row.cells, fillvalue=""))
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


def _is_a_code_or_thousandths(value: int) -> bool:
    """Loop writes 20 pages as 20000. A 20 or an 8432 is far more likely someone's own amount."""
    return value <= SKIP or (value >= 100 and value % 10 == 0)


def _has_a_column_of_ones(table: Table) -> bool:
    """Those are someone's yeses. Read as Loop's automatic ones, all would be lost."""
    columns = (map(_value, set(table.texts(at))) for at in range(len(table.titles)))
    return any(max(filter(None, values), default=NO) == AUTOMATIC for values in columns)


def _is_newest_first(table: Table) -> bool:
    texts = table.texts(table.date_column)
    for order in ("day-first", "month-first"):
        try:
            if csv_cells.day(texts[0], order) >= csv_cells.day(texts[-1], order):
                return True
        except (ValueError, IndexError):
            continue
    return False
