"""What Loop Habit Tracker's values and frequencies mean, in whichever of its files they stand."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import replace
from datetime import date, time
from decimal import Decimal
from typing import Any, NamedTuple

from ..display import import_assumptions, import_faults
from ..flows.promises import drafts
from ..records import Kind
from ..terms import Terms
from . import parsed
from .parsed import Check, Found, Habit

UNKNOWN, NO, AUTOMATIC, YES, SKIP = -1, 0, 1, 2, 3
_MONTH = (30, 31)  # days


class Repetition(NamedTuple):
    place: str  # in the file
    day: date
    value: int
    note: str = ""


def add(found: Found, row: Mapping[str, Any], repetitions: list[Repetition]) -> None:
    """`row` is a habit under the names that Loop's backup uses."""
    # Older exports do not say which habits are amounts.
    is_amount = row.get("type") == 1 or (row.get("type") is None and _has_amounts(repetitions))
    habit = _habit(row, is_amount)
    _fill(found, habit, repetitions, is_amount)


def add_by_name(found: Found, name: str, repetitions: list[Repetition]) -> None:
    _fill(found, Habit(Terms(parsed.name(name)), has_terms=False), repetitions, _has_amounts(repetitions))


def _has_amounts(repetitions: list[Repetition]) -> bool:
    return any(each.value > SKIP for each in repetitions)


def _fill(found: Found, habit: Habit, repetitions: list[Repetition], is_amount: bool) -> None:
    for place, day, value, text in repetitions:
        note = parsed.remark(text)
        if value == SKIP:
            check = Check(Kind.OFF, note=note)
        elif value == AUTOMATIC or value <= UNKNOWN:  # an automatic yes is only a rest day
            continue
        elif is_amount:
            check = Check(amount=Decimal(value) / 1000, note=note)
        else:
            check = Check(Kind.KEPT if value else Kind.MISSED, note=note)
        try:
            found.put(habit, day, check)
        except ValueError as error:
            found.reject(place, error)
    habit.assume_target()
    found.habits.append(habit)


def _habit(row: Mapping[str, Any], is_amount: bool) -> Habit:
    terms = Terms(parsed.name(str(row["name"] or "")))
    times, days = int(row["freq_num"]), int(row["freq_den"])
    if times < 1 or days < 1:
        raise ValueError(import_faults.loop_bad_frequency())
    goal, is_limit = row.get("target_value"), bool(row.get("target_type"))
    if is_amount and goal is not None and (goal > 0 or is_limit):
        goal, unit = Decimal(str(goal)), parsed.remark(str(row.get("unit") or "")) or None
        was = import_assumptions.was_an_amount(goal, unit, days)
        terms, length = _summed(replace(terms, unit=unit), days)
        if length != days:
            goal = round(goal * length / days, 2) or goal
        terms = replace(terms, limit=goal) if is_limit else replace(terms, target=goal)
    else:
        was = import_assumptions.was_a_frequency(times, days)
        terms, length = _counted(terms, times, days)
    assumed = [was] if length != days or days in _MONTH else []
    if row.get("reminder_hour") is not None and row.get("reminder_days") != 0:
        clock = time(int(row["reminder_hour"]), int(row.get("reminder_min") or 0))
        terms = replace(terms, remind_at=(clock,))
        assumed.append(import_assumptions.reminded_when_due(clock))
    return Habit(terms, assumed, archived=bool(row.get("archived")))


def _summed(terms: Terms, days: int) -> tuple[Terms, int]:
    """The nearest period over which amounts add up, and its length."""
    if days == 1:
        return terms, days
    if days in _MONTH:
        return replace(terms, cadence="monthly"), days
    return _in_weeks(terms, max(1, round(days / 7)))


def _counted(terms: Terms, times: int, days: int) -> tuple[Terms, int]:
    """The nearest schedule that asks for no more, and the length of its period."""
    if times >= days:
        return terms, days
    if days in _MONTH:
        return replace(terms, cadence="monthly", per_month=times), days
    if days % 7 == 0 and times <= 7:
        return _in_weeks(replace(terms, per_week=times), days // 7)
    if per_week := times * 7 // days:
        return _in_weeks(replace(terms, per_week=per_week), 1)
    return _in_weeks(replace(terms, per_week=1), math.ceil(days / times / 7))


def _in_weeks(terms: Terms, weeks: int) -> tuple[Terms, int]:
    weeks = min(weeks, drafts.LONGEST_IN_WEEKS)
    return replace(terms, cadence="weekly", every=weeks if weeks > 1 else None), 7 * weeks
