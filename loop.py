"""Reads Loop Habit Tracker's CSV export and its database backup."""

from __future__ import annotations

import re
import sqlite3
import zipfile
import zlib
from collections.abc import Mapping
from contextlib import closing
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal
from pathlib import Path, PurePosixPath
from typing import Any

from . import habits, migrations, tables, wording
from .errors import Refused
from .habits import Check, Found, Habit
from .records import Kind
from .terms import MAX_TEXT, Terms

UNKNOWN, NO, AUTOMATIC, YES, SKIP = -1, 0, 1, 2, 3
_WORDS = {"UNKNOWN": UNKNOWN, "NO": NO, "YES_AUTO": AUTOMATIC, "YES_MANUAL": YES, "SKIP": SKIP}
_EPOCH = date(1970, 1, 1)

Repetition = tuple[str, date, int, str]  # its place in the file, day, value and note


def read_zip(path: Path, order: str | None) -> Found:
    try:
        with zipfile.ZipFile(path) as archive:
            # A member is never unpacked past the size that it declares.
            if sum(each.file_size for each in archive.infolist()) > habits.LARGEST:
                raise Refused(habits.TOO_LARGE)
            files = {
                PurePosixPath(name.replace("\\", "/").lower()): archive.read(name)
                for name in archive.namelist()
                if name.lower().endswith(("habits.csv", "checkmarks.csv")) and "__MACOSX" not in name
            }
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, NotImplementedError) as error:
        raise Refused(f"That zip cannot be opened: {error}.") from None
    index = next((content for name, content in files.items() if name.name == "habits.csv"), b"")
    rows = tables.rows(tables.decode(index), lambda names: {"position", "name"} <= names)
    if rows is None:
        raise Refused(f"That is no export of Loop's; save a spreadsheet as CSV first. {habits.SUPPORTED}")
    # A folder's name has lost its accents, so only its number can be trusted.
    numbered = {
        int(found[0]): name
        for name in files
        if name.name == "checkmarks.csv" and (found := re.match(r"[0-9]{3,6}\b", name.parent.name))
    }
    found_in = Found("Loop's CSV export")
    for line, row in rows:
        try:
            name = numbered.get(_whole(row["position"]))
            if name is None:
                raise ValueError("its folder of checkmarks is missing")
            _add(
                found_in, _settings(row), _checkmarks(found_in, str(name), tables.decode(files[name]), order)
            )
        except (ValueError, KeyError, ArithmeticError) as error:
            found_in.unusable.append(f"Habits.csv line {line}: {error}")
    return found_in


def read_backup(path: Path) -> Found:
    found = Found("Loop's backup")
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)) as db:
            names = {name.lower() for name in migrations.table_names(db)}
            if "promises" in names:
                raise Refused(
                    "That is a whole ledger, which is not imported but opened: with Hermes stopped, "
                    "copy it to "
                    "plugin-data/accountability-partner/ledger.db. It replaces any promises that are there."
                )
            if not {"habits", "repetitions"} <= names:
                raise Refused(f"That database is from another app. {habits.SUPPORTED}")
            rows, repetitions = migrations.table_rows(db, "Habits"), migrations.table_rows(db, "Repetitions")
    except sqlite3.Error as error:
        raise Refused(f"That database is damaged: {error}.") from None
    by_habit: dict[object, list[Repetition]] = {row.get("id"): [] for row in rows}
    for row in repetitions:
        place = f"repetition {row.get('id')}"
        try:
            day = _EPOCH + timedelta(milliseconds=row["timestamp"])  # midnight UTC, in any zone
            by_habit[row["habit"]].append((place, day, int(row.get("value", YES)), row.get("notes") or ""))
        except (KeyError, TypeError, ValueError, OverflowError):
            found.unusable.append(f"{place}: it has no habit, date or value")
    for row in rows:
        try:
            _add(found, row, by_habit[row.get("id")])
        except (ValueError, KeyError, TypeError, ArithmeticError) as error:
            found.unusable.append(f"habit {row.get('id')}: {error}")
    return found


def _whole(text: str) -> int:
    if not (found := re.fullmatch(r"([0-9]{1,9})([.,]0+)?", text)):
        raise ValueError(f"'{text[:30]}' is not a whole number")
    return int(found[1])


def _settings(row: tables.Row) -> dict[str, Any]:
    """A row of Habits.csv, under the names that the backup uses."""
    target = row.get("targetvalue")
    return {
        "name": row["name"],
        "freq_num": _whole(row.get("frequencynumerator") or row.get("numrepetitions", "")),
        "freq_den": _whole(row.get("frequencydenominator") or row.get("interval", "")),
        "type": int(row["type"].upper() == "NUMERICAL") if "type" in row else None,
        "target_type": int(row.get("targettype", "").upper() == "AT_MOST"),
        "target_value": tables.point_amount(target) if target else None,
        "unit": row.get("unit"),
        "archived": row.get("archived", "").lower() == "true",
    }


def _checkmarks(found: Found, name: str, text: str, order: str | None) -> list[Repetition]:
    is_header = {"date", "value"}.issubset
    # Before 2.3.1 there is no header.
    rows = list(
        tables.rows(text, is_header)
        or tables.rows(f"date{';' if ';' in text else ','}value\n{text}", is_header)
        or ()
    )
    order = tables.date_order((row["date"] for _, row in rows), order)
    repetitions = []
    for line, row in rows:
        place, value = f"{name} line {line}", row.get("value", "").upper()
        try:
            if value not in _WORDS and not re.fullmatch("-?[0-9]{1,14}", value):
                raise ValueError(f"'{value[:30]}' is not one of Loop's values")
            repetitions.append(
                (place, tables.day(row["date"], order), int(_WORDS.get(value, value)), row.get("notes", ""))
            )
        except ValueError as error:
            found.unusable.append(f"{place}: {error}")
    return repetitions


def _add(found: Found, row: Mapping[str, Any], repetitions: list[Repetition]) -> None:
    name = wording.one_line(str(row["name"] or ""))
    if not 0 < len(name) <= MAX_TEXT:
        raise ValueError(f"its name is empty or longer than {MAX_TEXT} characters")
    # Older exports do not say which habits are amounts, but only an amount exceeds these codes.
    is_amount = row.get("type") == 1 or (
        row.get("type") is None and any(each[2] > SKIP for each in repetitions)
    )
    habit = _habit(name, row, is_amount)
    for place, day, value, note in repetitions:
        note = wording.one_line(str(note))[:MAX_TEXT]
        if value == SKIP:
            found.put(habit, day, Check(Kind.OFF, note=note), place)
        elif value in (UNKNOWN, AUTOMATIC) or value < 0:  # an automatic yes is only a rest day
            continue
        elif is_amount:
            found.put(habit, day, Check(amount=Decimal(value) / 1000, note=note), place)
        else:
            found.put(habit, day, Check(Kind.KEPT if value else Kind.MISSED, note=note), place)
    habit.assume_target()
    found.habits.append(habit)


def _habit(name: str, row: Mapping[str, Any], is_amount: bool) -> Habit:
    times, days = int(row["freq_num"]), int(row["freq_den"])
    if times < 1 or days < 1:
        raise ValueError("its frequency cannot be read")
    terms, was = Terms(name), f"{wording.count(times, 'time')} in {days} days"
    if (
        is_amount
        and row.get("target_value") is not None
        and (row["target_value"] > 0 or row.get("target_type"))
    ):
        goal, unit = (
            Decimal(str(row["target_value"])),
            wording.one_line(row.get("unit") or "")[:MAX_TEXT] or None,
        )
        was = f"{wording.amount(goal, unit)} in {days} days"
        if days > 1:
            terms, goal = replace(terms, cadence="weekly"), round(goal * 7 / days, 2)
        terms = (
            replace(terms, limit=goal, unit=unit)
            if row.get("target_type")
            else replace(terms, target=goal, unit=unit)
        )
    elif times < days:
        terms = replace(terms, cadence="weekly", per_week=max(1, times * 7 // days))
    how = (
        f"it was {was}, and this is the nearest weekly form"
        if terms.cadence == "weekly" and days != 7
        else ""
    )
    return Habit(terms, how, archived=bool(row.get("archived")))
