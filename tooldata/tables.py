"""A header with rows of values, as records: in JSON, Markdown, CSV, TOON or printed lists."""

from __future__ import annotations

import csv
import re
from collections.abc import Sequence
from typing import Any

from ..display import reading_text
from .results import Unreadable

Row = dict[str, Any]

_CSV_HEADER = re.compile(r'[^\W\d"]?[\w ."()/%-]+(?:([,;\t])[\w ."()/%-]+)+')
_TOON_HEADER = re.compile(r"([\w.-]{0,100})\[#?(\d{1,9})([|\t]?)\](?:\{([^{}]{1,2000})\})?:")
_TOON_VALUE = re.compile(r"(\w{1,100}): (.{1,500})")
_TOON_WORDS = {"true": True, "false": False, "null": None}
_PRINTED_LIST = re.compile(r"[\w ]{0,20}:? ?\[('.*')\]")


def named(header: Any, rows: Sequence[Any]) -> list[Row]:
    """A spreadsheet leaves out the blank cells at the end of a row, so a row may be short."""
    if not isinstance(header, list) or not all(
        isinstance(row, list) and len(row) <= len(header) for row in rows
    ):
        raise Unreadable(reading_text.rows_unlike_header())
    names = [str(each.get("name") if isinstance(each, dict) else each) for each in header]
    return [dict(zip(names, row, strict=False)) for row in rows if row]


def in_text(lines: Sequence[str]) -> list[Row] | None:
    """None if the text holds no table."""
    if printed := [
        found[1] for line in lines if line[-1] == "]" and (found := _PRINTED_LIST.fullmatch(line))
    ]:
        header, *rows = _split(printed, ",", quotechar="'", skipinitialspace=True)
        return named(header, rows)
    cells = [line[1:].removesuffix("|").split("|") for line in lines if line[0] == "|" and line.strip("|:- ")]
    if not cells and len(lines) > 1 and (found := _CSV_HEADER.fullmatch(lines[0][:2000])):
        cells = _split(lines, found[1])
    if not cells:
        return None
    if any(len(row) != len(cells[0]) for row in cells):
        raise Unreadable(reading_text.garbled_table())
    header = [cell.strip(" *") for cell in cells[0]]
    return named(header, [[cell.strip() or None for cell in row] for row in cells[1:]])


def toon(lines: Sequence[str]) -> dict[str, Any] | None:
    """Its tables and single values by name, whatever they are nested in. None if it has no table."""
    found: dict[str, Any] = {}
    at, has_table = 0, False
    while at < len(lines):
        line, at = lines[at], at + 1
        if (table := _TOON_HEADER.fullmatch(line)) and (table[4] or table[2] == "0"):
            size, delimiter = int(table[2]), table[3] or ","
            header, *rows = _split([table[4] or "", *lines[at : at + size]], delimiter, escapechar="\\")
            if len(rows) != size or any(len(row) != len(header) for row in rows):
                raise Unreadable(reading_text.garbled_table())
            found[table[1]] = named(header, [[_TOON_WORDS.get(cell, cell) for cell in row] for row in rows])
            at, has_table = at + size, True
        elif pair := _TOON_VALUE.fullmatch(line):
            found.setdefault(pair[1], _TOON_WORDS.get(pair[2], pair[2].strip('"')))
    return found if has_table else None


def _split(lines: Sequence[str], delimiter: str, **dialect: Any) -> list[list[str]]:
    try:
        return list(csv.reader(lines, delimiter=delimiter, **dialect))
    except csv.Error:
        raise Unreadable(reading_text.garbled_table()) from None
