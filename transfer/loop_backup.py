"""Reads Loop Habit Tracker's database backup."""

from __future__ import annotations

import sqlite3
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

from ..core.imports import Source
from ..display import import_faults, import_refusals
from ..storage import migrations
from . import limits, loop_habits
from .loop_habits import YES, Repetition
from .parsed import Found

_EPOCH = date(1970, 1, 1)


def read(path: Path) -> Found:
    found = Found(Source.LOOP_BACKUP)
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)) as db:
            names = {name.lower() for name in migrations.table_names(db)}
            if "promises" in names:
                raise import_refusals.whole_ledger()
            if not {"habits", "repetitions"} <= names:
                raise import_refusals.other_database()
            limits.check_entries(max(migrations.table_size(db, each) for each in ("Habits", "Repetitions")))
            rows, repetitions = migrations.table_rows(db, "Habits"), migrations.table_rows(db, "Repetitions")
    except sqlite3.Error as error:
        raise import_refusals.broken_database(error) from None
    by_habit: dict[object, list[Repetition]] = {row.get("id"): [] for row in rows}
    for row in repetitions:
        place = import_faults.repetition(row.get("id"))
        try:
            day = _EPOCH + timedelta(milliseconds=row["timestamp"])  # midnight UTC, in any zone
            by_habit[row["habit"]].append(
                Repetition(place, day, int(row.get("value", YES)), str(row.get("notes") or ""))
            )
        except (KeyError, TypeError, ValueError, OverflowError):
            found.reject(place, import_faults.loop_incomplete())
    for row in rows:
        try:
            loop_habits.add(found, row, by_habit[row.get("id")])
        except (ValueError, KeyError, TypeError, ArithmeticError) as error:
            found.reject(import_faults.habit(row.get("id")), error)
    return found
