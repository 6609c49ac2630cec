"""Reads a CSV with a row a day: HabitBull's, this plugin's own, or a plain one."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import get_args

from . import drafts, habits, tables, wording
from .errors import Refused
from .habits import Check, Found, Habit
from .records import Kind
from .tables import Row
from .terms import MAX_TEXT, WEEKDAYS, Cadence, Terms

_COLUMNS = {
    "date": ("date", "day", "calendardate"),
    "name": ("promise", "habit", "habitname", "name"),
    "result": ("result", "status", "done", "kept", "completed"),
    "amount": ("amount", "value"),
    "note": ("quote", "note", "notes", "comment", "commenttext"),
}
_VERDICTS = {
    word: kind
    for kind, words in {
        Kind.KEPT: "kept yes y done true 1 ✓ ✔ ✅ completed ja si sí sim oui wahr vrai verdadero vero",
        Kind.MISSED: "missed no n miss false 0 ✗ ❌ failed nein non não falsch faux falso",
        Kind.OFF: "off skip skipped",
    }.items()
    for word in words.split()
}
_OPEN = "unanswered"
PROGRESS_EVERY = 20_000


def read(text: str, order: str | None, progress: Callable[[str], None]) -> Found:
    found_rows = tables.rows(text, _is_header)
    if found_rows is None:
        raise Refused(f"I found no header that I know in that file. {habits.SUPPORTED}")
    rows = list(found_rows)
    names = {name for _, row in rows[:100] for name in row}
    source = (
        "HabitBull's CSV"
        if "habitname" in names
        else "this plugin's CSV"
        if "perweek" in names
        else "a plain CSV"
    )
    found, by_key = Found(source), dict[tuple[str, str], Habit]()
    if order := tables.date_order((_cell(row, "date") for _, row in rows), order):
        found.notes.append(f"Dates were read {order}.")
    for count, (number, row) in enumerate(rows, 1):
        if count % PROGRESS_EVERY == 0:
            progress(f"Read {count:,} of {len(rows):,} rows")
        try:
            name, day, is_ours = _name(row), tables.day(_cell(row, "date"), order), "perweek" in row
            key = ("", row.get("id") or name) if is_ours else (name.casefold(), "")
            if key not in by_key:
                by_key[key] = Habit(
                    Terms(name), "" if is_ours else "the file has no schedule", has_terms=is_ours
                )
            found.put(by_key[key], day, _check(row, order), f"line {number}")
        except ValueError as error:
            found.unusable.append(f"line {number}: {error}")
    if not any(habit.checks for habit in by_key.values()):
        raise Refused(f"No row of that file could be used. {'; '.join(found.unusable[:3])}")
    found.habits = [_finished(habit, "value" in names) for habit in by_key.values()]
    return found


def _is_header(names: set[str]) -> bool:
    has = {column for column, spellings in _COLUMNS.items() if names.intersection(spellings)}
    return {"date", "name"} <= has and bool({"result", "amount"} & has)


def _cell(row: Row, column: str) -> str:
    return next((row[name] for name in _COLUMNS[column] if name in row), "")


def _name(row: Row) -> str:
    name = wording.one_line(tables.from_text(_cell(row, "name")))
    if not 0 < len(name) <= MAX_TEXT:
        raise ValueError(f"its name is longer than {MAX_TEXT} characters" if name else "it names no promise")
    return name


def _check(row: Row, order: str | None) -> Check:
    if row["extra"]:
        raise ValueError("it has more cells than the header; a comma may need quotes")
    result, amount = _cell(row, "result").lower(), _cell(row, "amount")
    if not result and amount.lower() in _VERDICTS and not amount.isdigit():
        result, amount = amount.lower(), ""
    if not result and not amount:
        raise ValueError("it has no result and no amount")
    if result and result not in _VERDICTS and result != _OPEN:
        if amount or not result[0].isdigit():
            raise ValueError(f"'{result[:30]}' is not a result; write yes, no or skip")
        result, amount = "", result
    # Our own export always writes a decimal point.
    value = None if not amount else tables.point_amount(amount) if "perweek" in row else tables.amount(amount)
    note = wording.one_line(tables.from_text(_cell(row, "note"))[:MAX_TEXT])
    return Check(
        _VERDICTS.get(result), value, result == _OPEN, note, _terms(row, order) if "perweek" in row else None
    )


def _terms(row: Row, order: str | None) -> Terms:
    def day(column: str) -> date | None:
        return tables.day(row[column], order) if row.get(column) else None

    def number(column: str) -> Decimal | None:
        return tables.point_amount(row[column]) if row.get(column) else None

    cadence = next((each for each in get_args(Cadence) if each == row.get("cadence", "").lower()), None)
    per_week, target = number("perweek"), number("target")
    if cadence is None or per_week not in (None, *range(1, 8)) or target == 0:
        raise ValueError("its schedule cannot be read")
    terms = Terms(
        _name(row),
        cadence,
        per_week=int(per_week) if per_week else None,
        days=tuple(each for each in WEEKDAYS if each in row.get("days", "").lower()) or None,
        due=day("due"),
        target=target,
        starts=day("starts"),
        week_starts=next(
            (at for at, each in enumerate(WEEKDAYS) if each == row.get("weekstarts", "").lower()), 0
        ),
        limit=number("limit"),
        unit=wording.one_line(tables.from_text(row.get("unit", "")))[:MAX_TEXT] or None,
    )
    try:
        terms = drafts.completed(terms)
    except Refused:
        raise ValueError("its schedule cannot be read") from None
    return replace(terms, ends=day("ends"))


def _finished(habit: Habit, is_value_column: bool) -> Habit:
    """In a column named "value", ones and zeros alone mean yes and no."""
    values = {check.amount for check in habit.checks.values()}
    own = [check.terms for _, check in sorted(habit.checks.items()) if check.terms]
    if own:
        habit.terms = own[-1]
    elif is_value_column and values <= {0, 1, None}:
        habit.checks = {
            day: Check(check.verdict or (Kind.KEPT if check.amount else Kind.MISSED), note=check.note)
            for day, check in habit.checks.items()
        }
    else:
        habit.assume_target()
    return habit
