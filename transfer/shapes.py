"""Tells a file's shape by its content, and hands it to that shape's reader."""

from __future__ import annotations

import json
import re
from pathlib import Path

from ..display import wording
from ..errors import Refused
from . import (
    column_per_habit,
    habitkit,
    json_snapshot,
    loop_backup,
    loop_checkmarks,
    loop_export,
    own_csv,
    parsed,
    row_per_day,
    tables,
)
from .json_snapshot import Snapshot
from .parsed import Found, Request

_UNKNOWN = f"I do not know the shape of that file. {parsed.SUPPORTED}"
# At the start of a line, since a title or a chat's code fence may stand above it.
_JSON = re.compile(r'(?m)^\s*(\{\s*["}]|\[\s*[\[{"]|\[\s*\]\s*\Z)')


def read(path: Path, request: Request) -> Found | Snapshot:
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
    if path.stat().st_size > parsed.LARGEST:
        raise Refused(parsed.TOO_LARGE)
    if not (content := path.read_bytes()).strip():
        raise Refused("That file is empty.")
    return content


def _file(path: Path, content: bytes, request: Request) -> Found | Snapshot:
    if content.startswith(b"PK\x03\x04"):
        return loop_export.read_zip(path, request)
    if content.startswith(b"SQLite format 3"):
        return loop_backup.read(path)
    if b"\0" in content[:64] and not content.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise Refused(f"That file is not text. {parsed.SUPPORTED}")
    text = tables.decode(content).rstrip("\r\n").removesuffix("```")
    start = _JSON.search(text[:1000])
    if start and text.count('"', 0, start.start()) % 2 == 0:  # or else it is inside a CSV's cell
        return _json(text[start.start() :], request)
    return _csv(path, text, request)


def _json(text: str, request: Request) -> Found | Snapshot:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Refused(f"That JSON is damaged: {error}.") from None
    if json_snapshot.is_ours(document):
        return json_snapshot.load(text)
    if habitkit.fits(document):
        return habitkit.read(document, request)
    raise Refused(f"That JSON is from another app. {parsed.SUPPORTED}")


def _csv(path: Path, text: str, request: Request) -> Found:
    if loop_export.index(text):
        raise Refused("That is Loop's list of habits, with no history. Import its folder, or the whole zip.")
    table = tables.with_dates(text)
    if table is None or table.date_column is None:
        raise Refused(f"I found no column of dates in that file. {parsed.SUPPORTED}")
    tables.require_one_list(table)
    if not table.rows:
        raise Refused("That file has a header and no rows.")
    if loop_export.is_scores(table):
        raise Refused("Those are Loop's scores. Import its Checkmarks.csv, or the whole zip.")
    if own_csv.fits(table):
        return own_csv.read(table, request)
    if row_per_day.names_habits(table):
        return row_per_day.read(table, request)
    if loop_checkmarks.fits(table, path):
        return loop_checkmarks.read(table, path, request)
    if row_per_day.is_of_one_habit(table):
        return row_per_day.read(table, request)
    if row_per_day.may_name_habits(table) and not column_per_habit.columns_of_ticks(table):
        return row_per_day.read(table, request)
    row_per_day.forbid_names(table)
    if column_per_habit.fits(table):
        return column_per_habit.read(table, request)
    raise Refused(_UNKNOWN)
