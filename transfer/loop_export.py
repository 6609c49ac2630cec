"""Reads Loop Habit Tracker's CSV export, as a zip or unzipped into a folder."""

from __future__ import annotations

import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from typing import Any

from ..core.imports import Source
from ..display import import_faults, import_refusals
from ..errors import Refused
from . import csv_cells, layouts, limits, loop_checkmarks, loop_habits, parsed, tables
from .parsed import Found, Request
from .tables import Table

_INDEX, _CHECKMARKS = "habits.csv", "checkmarks.csv"


def read_zip(path: Path, request: Request) -> Found:
    try:
        with zipfile.ZipFile(path) as archive:
            # A member is never unpacked past the size that it declares.
            limits.check_bytes(sum(each.file_size for each in archive.infolist()))
            files = {
                name.replace("\\", "/"): archive.read(name)
                for name in archive.namelist()
                if name.lower().endswith((_INDEX, _CHECKMARKS)) and "__MACOSX" not in name
            }
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, NotImplementedError) as error:
        raise import_refusals.broken_zip(error) from None
    return _read(files, request, import_refusals.other_zip)


def read_folder(folder: Path, request: Request) -> Found:
    paths = []
    for entry in folder.iterdir():
        if entry.is_dir() and loop_checkmarks.position(entry.name) is not None:
            paths += [each for each in entry.iterdir() if each.name.lower() == _CHECKMARKS]
        elif entry.name.lower() == _INDEX:
            paths.append(entry)
    paths = [path for path in paths if path.is_file()]
    limits.check_bytes(sum(path.stat().st_size for path in paths))
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    return _read(files, request, import_refusals.other_folder)


def index(text: str) -> Table | None:
    """Habits.csv, which has each habit's settings and no history."""
    return tables.with_header(
        text,
        lambda names: "position" in names and ("interval" in names or "frequencydenominator" in names),
    )


def _read(files: dict[str, bytes], request: Request, if_other: Callable[[], Refused]) -> Found:
    lines = sum(max(map(content.count, b"\r\n")) for content in files.values())
    limits.check_entries(lines * 9 // 10)  # some are headers, or repeat the others
    found = Found(Source.LOOP_EXPORT)
    paths = {name: PurePosixPath(name.lower()) for name in files}
    content = next((files[name] for name, path in paths.items() if path.name == _INDEX), b"")
    if (table := index(parsed.decode(content, found.notes))) is None:
        raise if_other()
    numbered = {
        loop_checkmarks.position(path.parent.name): name
        for name, path in paths.items()
        if path.name == _CHECKMARKS
    }
    for row in table.rows:
        cells = table.named(row)
        try:
            name = numbered.pop(csv_cells.whole(cells["position"]), None)
            if name is None:
                raise ValueError(import_faults.loop_no_folder())
            text = parsed.decode(files[name], found.notes)
            if (checkmarks := layouts.with_dates(text)) is None and text.strip():
                raise ValueError(import_faults.loop_no_dates(name))
            repetitions = loop_checkmarks.repetitions(checkmarks or Table([], []), name, request, found)
            loop_habits.add(found, _settings(cells), repetitions)
        except (ValueError, ArithmeticError) as error:
            found.reject(import_faults.line_of("Habits.csv", row.line), error)
    return found


def _settings(cells: dict[str, str]) -> dict[str, Any]:
    """A row of Habits.csv, under the names that the backup uses."""
    target = cells.get("targetvalue")
    return {
        "name": cells.get("name"),
        "freq_num": csv_cells.whole(cells.get("frequencynumerator") or cells.get("numrepetitions", "")),
        "freq_den": csv_cells.whole(cells.get("frequencydenominator") or cells.get("interval", "")),
        "type": int(cells["type"].upper() == "NUMERICAL") if "type" in cells else None,
        "target_type": int(cells.get("targettype", "").upper() == "AT_MOST"),
        "target_value": csv_cells.point_amount(target) if target else None,
        "unit": cells.get("unit"),
        "archived": cells.get("archived", "").lower() == "true",
    }
