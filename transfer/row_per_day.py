"""Reads a table with a row for each habit and day: HabitBull's, or a plain one."""

from __future__ import annotations

from dataclasses import replace
from decimal import Decimal

from ..display import wording
from ..errors import Refused
from ..records import Kind
from ..terms import Terms
from . import column_per_habit, csv_cells, parsed
from .answers import Answers
from .parsed import Check, Found, Habit, Request
from .tables import Row, Table

_SURELY_A_HABIT = ("promise", "habit", "habitname")
_HABIT = (*_SURELY_A_HABIT, "activity", "task")
_RESULT = ("result", "done", "kept", "completed", "status")
_AMOUNT = ("amount", "value", "count", "quantity", "duration")
_TARGET = ("target", "goal")
_NOTE = ("note", "notes", "comment", "commenttext", "memo", "quote")


def names_habits(table: Table) -> bool:
    if _column_of_names(table) is None:
        return False
    has_answers = table.column(*_RESULT, *_AMOUNT) is not None or _unit_as_title(table) is not None
    return has_answers or not _other_columns(table)


def forbid_names(table: Table) -> None:
    """Read as a column for each habit, a table that names its habits would merge them."""
    if (column := _column_of_names(table)) is not None and table.texts(column):
        title = wording.quoted(table.titles[column], 30)
        raise Refused(
            f"The column {title} seems to name the habits, but I cannot "
            'tell which column says how they went. Title that one "result" or "amount". If each column is '
            f"a habit instead, remove {title}."
        )


def may_name_habits(table: Table) -> bool:
    """A column "Name" may hold habits. In Notion it holds the title of the day's page."""
    return table.column("name") is not None and _has_answers(table)


def is_of_one_habit(table: Table) -> bool:
    return table.column(*_HABIT) is None and not _other_columns(table) and _has_answers(table)


def read(table: Table, request: Request) -> Found:
    found = Found("HabitBull's CSV" if "habitname" in table.names else "a plain CSV")
    order = found.date_order(table.texts(table.date_column), request)
    columns, habits = _Columns(table), dict[str, Habit]()
    for row in request.each(table.rows):
        try:
            table.check_width(row)
            day, check = csv_cells.day(row.cell(table.date_column), order), columns.check(row)
            target = columns.target(row) if check.amount is not None else None
            name = parsed.name(request.habit_name() if columns.name is None else _text(row, columns.name))
        except ValueError as error:
            found.unusable.append(f"line {row.line}: {error}")
            continue
        if (key := parsed.key(name)) not in habits:
            habits[key] = Habit(Terms(name), has_terms=False)
        found.put(habit := habits[key], day, check, f"line {row.line}")
        if target:
            habit.changes[day] = replace(habit.terms, target=target, unit=habit.unit or None)
    found.habits = list(habits.values())
    for habit in found.habits:
        if habit.changes:
            habit.terms = habit.changes[max(habit.changes)]
        elif "amount" not in table.names:
            habit.take_ones_as_yes()
        habit.assume_target()
    found.note_bare_amounts()
    found.note_names("Columns left out", table.titles_besides(columns.used))
    return found


class _Columns:
    def __init__(self, table: Table) -> None:
        self.name = table.column(*_HABIT, "name")
        self._result, self._amount = table.column(*_RESULT), table.column(*_AMOUNT)
        self._unit, self._note = table.column("unit"), table.column(*_NOTE)
        self._target, self._unit_of_all = table.column(*_TARGET), ""
        if self._result is None and self._amount is None and (titled := _unit_as_title(table)) is not None:
            self._amount, self._unit_of_all = titled, table.titles[titled].lower()
        self._answers = Answers(table.texts(self._result) + table.texts(self._amount))
        answers = {self._result, self._amount, self._unit, self._target}
        self.used = {table.date_column, self.name, self._note, *answers}

    def target(self, row: Row) -> Decimal | None:
        text = row.cell(self._target)
        said = self._answers.readable([text]).get(text)  # a goal may also be in words
        return said.amount if said else None

    def check(self, row: Row) -> Check:
        note = parsed.remark(_text(row, self._note))
        if self._result is None and self._amount is None:  # a list of what was done
            return Check(Kind.KEPT, note=note)
        result, amount = row.cell(self._result), row.cell(self._amount)
        if not result and not amount:
            raise ValueError("it has no result and no amount")
        check = self._answers.read(amount or result)
        if result and (verdict := self._answers.verdict(result)):
            check = replace(check, verdict=verdict) if amount else Check(verdict)
        unit = parsed.remark(_text(row, self._unit) or self._unit_of_all) if check.amount is not None else ""
        return replace(check, unit=check.unit or unit, note=note)


def _column_of_names(table: Table) -> int | None:
    if (column := table.column(*_HABIT)) is None or _is_all_answers(table, column):
        return None
    # Beside several columns of ticks, "Activity" or "Task" is a remark on the day.
    is_a_remark = table.column(*_SURELY_A_HABIT) is None and column_per_habit.columns_of_ticks(table) > 1
    return None if is_a_remark else column


def _other_columns(table: Table) -> list[int]:
    known = {"", "unit", *_HABIT, *_RESULT, *_AMOUNT, *_TARGET, *_NOTE}
    return [at for at, name in enumerate(table.names) if name not in known and at != table.date_column]


def _unit_as_title(table: Table) -> int | None:
    """The one other column, if it holds amounts, as in "Date, Activity, Minutes"."""
    if len(others := _other_columns(table)) != 1:
        return None
    texts = table.texts(others[0])
    has_amounts = any(check.amount not in (None, 0, 1) for check in Answers(texts).readable(texts).values())
    return others[0] if has_amounts else None


def _is_all_answers(table: Table, column: int) -> bool:
    """Then its title, such as "Activity", is itself a habit."""
    texts = set(table.texts(column))
    return bool(texts) and len(Answers(texts).readable(texts)) == len(texts)


def _has_answers(table: Table) -> bool:
    texts = table.texts(table.column(*_RESULT)) + table.texts(table.column(*_AMOUNT))
    return bool(Answers(texts).readable(texts))


def _text(row: Row, column: int | None) -> str:
    return csv_cells.from_text(row.cell(column))
