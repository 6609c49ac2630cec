"""Tells a file's shape by its content, and hands it to that shape's reader."""

from __future__ import annotations

import json
import re
from dataclasses import replace
from pathlib import Path

from ..display import import_refusals
from . import (
    column_per_habit,
    habitkit,
    json_snapshot,
    layouts,
    limits,
    loop_backup,
    loop_checkmarks,
    loop_export,
    own_csv,
    parsed,
    row_per_day,
)
from .json_snapshot import Snapshot
from .parsed import Found, Request

# At the start of a line, since a title or a chat's code fence may stand above it.
_JSON = re.compile(r'(?m)^\s*(\{\s*["}]|\[\s*[\[{"]|\[\s*\]\s*\Z)')


def read(path: Path, request: Request) -> Found | Snapshot:
    found = _read(path, request)
    if request.name:
        if isinstance(found, Snapshot) or len(found.habits) > 1:
            raise import_refusals.one_name_for_several()
        for habit in found.habits:
            habit.rename(request.name)
    return found


def _read(path: Path, request: Request) -> Found | Snapshot:
    try:
        path = path.expanduser().absolute()
        if path.is_dir():
            if loop_checkmarks.position(path.name) is None or not (path / "Checkmarks.csv").exists():
                return loop_export.read_folder(path, request)
            path /= "Checkmarks.csv"  # Loop's folder of one habit
        return _file(path, _content(path), request)
    except (OSError, RuntimeError) as error:
        raise import_refusals.unreadable(error) from None


def _content(path: Path) -> bytes:
    if not path.is_file():
        raise import_refusals.no_file(str(path))
    limits.check_bytes(path.stat().st_size)
    if not (content := path.read_bytes()).strip():
        raise import_refusals.empty_file()
    return content


def _file(path: Path, content: bytes, request: Request) -> Found | Snapshot:
    if content.startswith(b"PK\x03\x04"):
        return loop_export.read_zip(path, request)
    if content.startswith(b"SQLite format 3"):
        return loop_backup.read(path)
    if b"\0" in content[:64] and not content.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise import_refusals.not_text()
    notes: list[str] = []
    text = parsed.decode(content, notes).rstrip("\r\n").removesuffix("```")
    start = _JSON.search(text[:1000])
    if start and text.count('"', 0, start.start()) % 2 == 0:  # or else it is inside a CSV's cell
        found = _json(text[start.start() :], request)
    else:
        found = _csv(path, text, request)
    return found if isinstance(found, Snapshot) else replace(found, notes=found.notes + notes)


def _json(text: str, request: Request) -> Found | Snapshot:
    limits.check_entries(text.count("{") * 9 // 10)  # some are habits and their terms
    limits.check_entries(text.count(",") + 4 * text.count("["), limits.CELLS // 3)
    if json_snapshot.is_ours(text):
        return json_snapshot.load(text)
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise import_refusals.broken_json(error) from None
    if habitkit.fits(document):
        return habitkit.read(document, request)
    raise import_refusals.other_json()


def _csv(path: Path, text: str, request: Request) -> Found:
    if loop_export.index(text):
        raise import_refusals.loop_list_of_habits()
    table = layouts.with_dates(text)
    if table is None or table.date_column is None:
        raise import_refusals.no_dates()
    layouts.require_one_list(table)
    if not table.rows:
        raise import_refusals.no_rows()
    if path.name.endswith("Scores.csv"):
        raise import_refusals.loop_scores()
    if own_csv.fits(table):
        return own_csv.read(table, request)
    if row_per_day.names_habits(table):
        return row_per_day.read(table, request)
    if loop_checkmarks.fits(table, path):
        return loop_checkmarks.read(table, path, request)
    if row_per_day.is_of_one_habit(table):
        return row_per_day.read(table, request)
    if column_per_habit.fits(table):
        return column_per_habit.read(table, request)
    raise import_refusals.unknown_shape()
