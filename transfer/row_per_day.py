"""Reads a table with a row for each habit and day: HabitBull's, or a plain one."""

from __future__ import annotations

from dataclasses import replace
from decimal import Decimal

from ..core.imports import Source
from ..display import import_assumptions, import_faults, import_refusals
from ..records import Kind
from ..terms import Terms
from ..values import units
from . import column_per_habit, csv_cells, parsed
from .answers import Answers
from .parsed import Check, Found, Habit, Request
from .tables import NAMES_HABITS, SURELY_A_HABIT, Row, Table

_RESULT = ("result", "done", "kept", "completed", "status")
_AMOUNT = ("amount", "value", "count", "quantity", "duration")
_TARGET = ("target", "goal")
_NOTE = ("note", "notes", "comment", "commenttext", "memo", "quote")


def names_habits(table: Table) -> bool:
    if (column := _column_of_names(table)) is None:
        return False
    if table.column(*_RESULT, *_AMOUNT) is None and len(_other_answers(table)) > 1:
        raise import_refusals.no_result_column(table.titles[column])
    return True


def is_of_one_habit(table: Table) -> bool:
    return table.column(*NAMES_HABITS) is None and not _other_columns(table) and _has_answers(table)


def read(table: Table, request: Request) -> Found:
    found = Found(Source.HABITBULL if "habitname" in table.names else Source.PLAIN_CSV)
    day_of = found.day_reader(table.texts(table.date_column), request)
    columns, habits = _Columns(table), dict[str, Habit]()
    for row in table.rows:
        try:
            table.check_width(row)
            day, check = day_of(row.cell(table.date_column)), columns.check(row)
            target = columns.target(row) if check.amount is not None else None
            name = parsed.name(request.habit_name() if columns.name is None else _text(row, columns.name))
        except ValueError as error:
            found.reject(import_faults.line(row.line), error)
            continue
        if (key := parsed.key(name)) not in habits:
            habits[key] = Habit(Terms(name), has_terms=False)
        habit = habits[key]
        try:
            if check.is_news_on(day, request.today):
                found.put(habit, day, check)
        except ValueError as error:
            found.reject(import_faults.line(row.line), error)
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
    found.note_names(
        import_assumptions.names_with_commas,
        [each.terms.what for each in found.habits if "," in each.terms.what],
    )
    if columns.answers.x_is:
        found.notes.append(import_assumptions.x_counts_as(columns.answers.x_is))
    found.note_names(import_assumptions.guessed_columns, [table.titles[at] for at in columns.guessed])
    found.note_names(import_assumptions.left_out, table.titles_besides(columns.used))
    return found


class _Columns:
    def __init__(self, table: Table) -> None:
        self.name = _column_of_names(table)
        self._result, self._amount = table.column(*_RESULT), table.column(*_AMOUNT)
        self._unit, self._note = table.column("unit"), table.column(*_NOTE)
        self._target, self._unit_of_all = table.column(*_TARGET), ""
        self.guessed = [] if self.name is None or table.names[self.name] in NAMES_HABITS else [self.name]
        if self._result is None and self._amount is None and (others := _other_answers(table)):
            self.guessed += others
            if set(table.texts(others[0])) - {"0", "1"} and any(map(str.isdigit, table.texts(others[0])[0])):
                self._amount, self._unit_of_all = others[0], table.titles[others[0]].lower()
            else:
                self._result = others[0]
        self.answers = Answers(table.texts(self._result) + table.texts(self._amount))
        answers = {self._result, self._amount, self._unit, self._target}
        self.used = {table.date_column, self.name, self._note, *answers}

    def target(self, row: Row) -> Decimal | None:
        text = row.cell(self._target)
        said = self.answers.readable([text]).get(text)  # a goal may also be in words
        return said.amount if said else None

    def check(self, row: Row) -> Check:
        note = parsed.remark(_text(row, self._note))
        if self._result is None and self._amount is None:  # a list of what was done
            return Check(Kind.KEPT, note=note)
        result, amount = row.cell(self._result), row.cell(self._amount)
        if not result and not amount:
            raise ValueError(import_faults.no_answer())
        check = self.answers.read(amount or result)
        if result and (verdict := self.answers.verdict(result)):
            check = replace(check, verdict=verdict) if amount else Check(verdict)
        unit = parsed.remark(_text(row, self._unit) or self._unit_of_all) if check.amount is not None else ""
        return replace(check, unit=check.unit or unit, note=note)


def _column_of_names(table: Table) -> int | None:
    if (column := table.column(*NAMES_HABITS)) is None:
        return _only_words(table)
    # Beside several columns of ticks, "Activity" or "Task" is a remark on the day.
    is_a_remark = table.column(*SURELY_A_HABIT) is None and column_per_habit.columns_of_ticks(table) > 1
    return None if is_a_remark or _is_all_answers(table, column) else column


def _only_words(table: Table) -> int | None:
    """The one column of words beside the one of answers, as in "Date, Exercise, Minutes"."""
    answers, days = _other_answers(table), table.texts(table.date_column)
    words = [at for at in _other_columns(table) if at not in answers and table.texts(at)]
    if len(words) != 1 or len(answers) + _has_answers(table) != 1:
        return None
    if answers and table.names[answers[0]] not in units.UNITS and 5 * len(set(days)) > 4 * len(days):
        return None  # with a row a day, the answers are one habit's
    title = table.titles[words[0]]
    return None if title.lower() != "name" and column_per_habit.is_about_the_row(title) else words[0]


def _other_columns(table: Table) -> list[int]:
    known = {"", "unit", *NAMES_HABITS, *_RESULT, *_AMOUNT, *_TARGET, *_NOTE}
    return [at for at, name in enumerate(table.names) if name not in known and at != table.date_column]


def _other_answers(table: Table) -> list[int]:
    return [at for at in _other_columns(table) if _is_all_answers(table, at)]


def _is_all_answers(table: Table, column: int) -> bool:
    """Mostly. Then its title, such as "Activity", is itself a habit."""
    texts = table.texts(column)
    readable = Answers(texts).readable(texts)
    return 2 * sum(text in readable for text in texts) > len(texts)


def _has_answers(table: Table) -> bool:
    texts = table.texts(table.column(*_RESULT)) + table.texts(table.column(*_AMOUNT))
    return bool(Answers(texts).readable(texts))


def _text(row: Row, column: int | None) -> str:
    return csv_cells.from_text(row.cell(column))
