"""Tells a file's shape by its content, and hands it to that shape's reader."""

from __future__ import annotations

import json
import re
from dataclasses import replace
from pathlib import Path

from ..display import import_text, wording
from ..errors import Refused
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
            raise Refused('That file holds several habits, so send the command without "as".')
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
        raise Refused(f"That file cannot be read: {error}.") from None


def _content(path: Path) -> bytes:
    if not path.is_file():
        raise Refused(f"There is no file {wording.code(str(path))} on the machine where Hermes runs.")
    limits.check_bytes(path.stat().st_size)
    if not (content := path.read_bytes()).strip():
        raise Refused("That file is empty.")
    return content


def _file(path: Path, content: bytes, request: Request) -> Found | Snapshot:
    if content.startswith(b"PK\x03\x04"):
        return loop_export.read_zip(path, request)
    if content.startswith(b"SQLite format 3"):
        return loop_backup.read(path)
    if b"\0" in content[:64] and not content.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise Refused(f"That file is not text. {import_text.supported()}")
    text = (decoded := Found("")).decode(content).rstrip("\r\n").removesuffix("```")
    start = _JSON.search(text[:1000])
    if start and text.count('"', 0, start.start()) % 2 == 0:  # or else it is inside a CSV's cell
        found = _json(text[start.start() :], request)
    else:
        found = _csv(path, text, request)
    return found if isinstance(found, Snapshot) else replace(found, notes=found.notes + decoded.notes)


def _json(text: str, request: Request) -> Found | Snapshot:
    limits.check_entries(text.count("{") * 9 // 10)  # some are habits and their terms
    limits.check_entries(text.count(",") + 4 * text.count("["), limits.CELLS // 3)
    if json_snapshot.is_ours(text):
        return json_snapshot.load(text)
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Refused(f"That JSON is damaged: {error}.") from None
    if habitkit.fits(document):
        return habitkit.read(document, request)
    raise Refused(f"That JSON is from another app. {import_text.supported()}")


def _csv(path: Path, text: str, request: Request) -> Found:
    if loop_export.index(text):
        raise Refused("That is Loop's list of habits, with no history. Import its folder, or the whole zip.")
    table = layouts.with_dates(text)
    if table is None or table.date_column is None:
        raise Refused(f"I found no date with a day, a month and a year. {import_text.supported()}")
    layouts.require_one_list(table)
    if not table.rows:
        raise Refused("That file has a header and no rows.")
    if path.name.endswith("Scores.csv"):
        raise Refused("By its name, those are Loop's scores. Import its Checkmarks.csv, or the whole zip.")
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
    raise Refused(f"I do not know the shape of that file. {import_text.supported()}")
