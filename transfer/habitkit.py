"""Reads HabitKit's JSON export."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from itertools import chain
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_camel

from ..core.imports import Piece, Source
from ..display import import_faults, import_refusals
from ..records import Kind
from ..terms import Terms
from . import csv_cells, parsed, tables
from .parsed import Check, Found, Habit, Request


class _Record(BaseModel):
    model_config = ConfigDict(
        alias_generator=lambda name: to_camel(name).lower(), coerce_numbers_to_str=True, defer_build=True
    )


class _Habit(_Record):
    id: str
    name: str
    archived: bool = False
    is_inverse: bool = False


class _Completion(_Record):
    habit_id: str
    date: str
    timezone_offset_in_minutes: int = Field(ge=-18 * 60, le=18 * 60)
    amount_of_completions: int = Field(1, ge=0, lt=10**9)
    note: str = ""


class _Interval(_Record):
    """A habit's goal, from a day on."""

    habit_id: str
    start_date: str
    type: str
    required_number_of_completions: int = Field(1, ge=0)
    required_number_of_completions_per_day: int = Field(1, ge=0, lt=10**9)


R = TypeVar("R", bound=_Record)


def fits(document: object) -> bool:
    return {"habits", "completions"} <= _by_name(document).keys()


def read(document: object, request: Request) -> Found:
    found, lists = Found(Source.HABITKIT, piece=Piece.RECORD), _by_name(document)
    completions: dict[str, list[tuple[str, _Completion]]] = defaultdict(list)
    intervals: dict[str, list[tuple[str, _Interval]]] = defaultdict(list)
    for place, completion in _records(_Completion, "completions", import_faults.completion, lists, found):
        completions[completion.habit_id].append((place, completion))
    for place, interval in _records(_Interval, "intervals", import_faults.interval, lists, found):
        intervals[interval.habit_id].append((place, interval))
    dates = (each.date for of_habit in completions.values() for _, each in of_habit)
    order = csv_cells.date_order(dates, request.date_order)
    for place, record in _records(_Habit, "habits", import_faults.habit, lists, found):
        ticks = completions.pop(record.id, [])
        try:
            if record.is_inverse:
                raise ValueError(import_faults.habitkit_habit_to_quit(record.name))
            habit = Habit(Terms(parsed.name(record.name)), archived=record.archived)
        except ValueError as error:
            found.reject(place, error)
            continue
        offset = ticks[0][1].timezone_offset_in_minutes if ticks else 0
        _set_goals(habit, intervals[record.id], offset, order, found)
        _set_checks(habit, ticks, order, found)
        found.habits.append(habit)
    for place, _ in chain.from_iterable(completions.values()):
        found.reject(place, import_faults.habitkit_no_habit())
    return found


def _by_name(value: object) -> dict[str, Any]:
    items = value.items() if isinstance(value, dict) else ()
    return {tables.name_of(key): each for key, each in items if each not in (None, "")}


def _records(
    kind: type[R], key: str, place_of: Callable[[int], str], lists: dict[str, Any], found: Found
) -> Iterator[tuple[str, R]]:
    if not isinstance(records := lists.get(key, []), list):
        raise import_refusals.not_a_list(key)
    for number, record in enumerate(records, 1):
        records[number - 1] = None  # so that a long history is not held twice
        try:
            if record:
                yield place_of(number), kind.model_validate(_by_name(record))
        except ValidationError as error:
            found.reject(place_of(number), import_faults.at(*import_faults.first_of(error)))


def _set_goals(
    habit: Habit, intervals: list[tuple[str, _Interval]], offset: int, order: str | None, found: Found
) -> None:
    for place, interval in intervals:
        try:
            # It has no offset of its own, and the clocks may have changed since. Midday is safe.
            since = _day(interval.start_date, offset + 12 * 60, order)
            habit.changes[since] = _terms(habit.terms, interval)
        except ValueError as error:
            found.reject(place, error)
    habit.has_terms = bool(habit.changes)
    if habit.changes:
        habit.terms = habit.changes[max(habit.changes)]


def _terms(terms: Terms, interval: _Interval) -> Terms:
    times = max(interval.required_number_of_completions, 1)
    if (per_day := interval.required_number_of_completions_per_day) > 1:
        terms = replace(terms, target=Decimal(per_day))
    match interval.type.strip().lower():
        case "week" if times < 7:
            return replace(terms, cadence="weekly", per_week=times)
        case "month" if times < 31:
            return replace(terms, cadence="monthly", per_month=times)
    return terms


def _set_checks(habit: Habit, ticks: list[tuple[str, _Completion]], order: str | None, found: Found) -> None:
    is_counted = any(terms.target for terms in habit.changes.values())
    for place, tick in ticks:
        try:
            day = _day(tick.date, tick.timezone_offset_in_minutes, order)
            if tick.amount_of_completions:  # 0 is a tick that was taken back
                check = Check(amount=Decimal(tick.amount_of_completions)) if is_counted else Check(Kind.KEPT)
                found.put(habit, day, replace(check, note=parsed.remark(tick.note)))
        except ValueError as error:
            found.reject(place, error)


def _day(text: str, offset: int, order: str | None) -> date:
    """HabitKit writes the phone's midnight in UTC."""
    day = csv_cells.day(text := text.strip(), order)
    try:
        moment = datetime.fromisoformat(text.upper())
    except ValueError:
        if ":" in text:  # its day alone could be the one before
            raise ValueError(import_faults.habitkit_bad_time(text)) from None
        return day
    if moment.tzinfo is None and moment.time() == time():
        return day
    return (moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC) + timedelta(minutes=offset)).date()
