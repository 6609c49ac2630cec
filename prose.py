"""Results that are text, turned into rows: tables, XML attributes, `Key: value` blocks, lines."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from . import moments
from .results import Unreadable

Row = dict[str, Any]

_FAILURE = re.compile(
    r"(?i)\b(error|errors|failed|failure|exception|traceback|unauthori[sz]ed|forbidden|denied|expired"
    r"|unable|cannot|could not|couldn't|invalid|timed out|not connected|rate limit|unavailable)\b"
)
_NOTHING = re.compile(r"(?i)\W*(no [\w ]{1,60}(found|recorded|logged)\b|found 0 )")
_SAMPLE = re.compile(r"(?i)\b(sandbox mode|sample data|demo data)\b")
_PARTIAL = re.compile(
    r"(?i)\b(?:showing (?:the )?(?:first )?(\d{1,9}) of (\d{1,9})|more (?:results )?available"
    r"|next (?:page|cursor))|^[\w ]{1,40}: (\d{1,9})/(\d{1,9})$|RESULT TRUNCATED",
    re.MULTILINE,
)
_PAIR = re.compile(r"[^\w]{0,8}([A-Za-z][A-Za-z _-]{0,39})\*{0,2}:\*{0,2}(?: +(.*))?")
_TAG = re.compile(r"<\w[^<>]{0,2000}>")
_ATTRIBUTE = re.compile(r'\b(\w{1,60})="([^"]*)"')
_COUNTED = re.compile(r"(?<![\w.,:/-])(\d[\d.,]{0,15}) ([A-Za-z]{3,20})\b")
_ID = re.compile(r"(?i)\bid[:=] ?([\w-]+)")


class NoRecords(Unreadable):
    """The text is no error, but it has no shape that records could be read from."""


def is_failure(line: str) -> bool:
    return bool(_FAILURE.search(line[:300]))


def is_partial(text: str) -> bool:
    for found in _PARTIAL.finditer(text):
        shown, total = found[1] or found[3], found[2] or found[4]
        if shown is None or int(shown) < int(total):
            return True
    return False


def rows(text: str) -> list[Row]:
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if not lines:
        raise Unreadable("the tool returned nothing")
    if is_failure(lines[0]) and not _is_dated_line(lines[0]):
        raise Unreadable(f"the tool said: {lines[0][:120]}")
    if _SAMPLE.search(lines[0]):
        raise Unreadable("the tool returned sample data")
    found = _table(lines) or _tags(text) or _dated_lines(lines) or _blocks(lines)
    if found or _NOTHING.match(lines[0]) or (len(lines) == 1 and re.fullmatch(r"[\w ]{1,40}:", lines[0])):
        return found
    raise NoRecords("I found no records in its text")


def _table(lines: Sequence[str]) -> list[Row]:
    cells = [line.strip("|").split("|") for line in lines if line.startswith("|") and line.strip("|:- ")]
    if not cells and re.fullmatch(r'[A-Za-z"][\w ."()-]*(,[\w ."()-]+)+', lines[0][:2000]):
        try:
            cells = list(csv.reader(lines))
        except csv.Error:
            return []
    if len(cells) < 2:
        return []
    header = [cell.strip(" *") for cell in cells[0]]
    if any(len(row) != len(header) for row in cells):
        raise Unreadable("its table is garbled")
    return [dict(zip(header, (cell.strip() or None for cell in row), strict=True)) for row in cells[1:]]


def _tags(text: str) -> list[Row]:
    if not text.lstrip().startswith("<"):
        return []
    return [row for tag in _TAG.findall(text) if (row := dict(_ATTRIBUTE.findall(tag)))]


def _is_dated_line(line: str) -> bool:
    if len(line) > 500 or _PAIR.fullmatch(line) or line.startswith("#") or line.endswith(":"):
        return False
    return len(moments.IN_TEXT.findall(line)) == 1


def _dated_lines(lines: Sequence[str]) -> list[Row]:
    """One record a line, such as "Morning Run - 5.20 km on 6/18/2026"."""
    if any((pair := _PAIR.fullmatch(line)) and pair[1].lower() == "date" for line in lines):
        return []
    found = []
    for line in filter(_is_dated_line, lines):
        (day,) = moments.IN_TEXT.findall(line)
        # What comes before the dash is a title, and its numbers measure nothing.
        title, *details = re.split(" [-\u2013\u2014] ", line.replace(day, " "), maxsplit=1)
        facts = details[0] if details else title
        row: Row = {noun: number for number, noun in _COUNTED.findall(facts)}
        row |= {"date": day, "name": title, "text": line, "total": facts}
        found.append(row | ({"id": named[1]} if (named := _ID.search(line)) else {}))
    return found


def _blocks(lines: Sequence[str]) -> list[Row]:
    pairs = [_pairs(line) for line in lines]
    counts = Counter(key for line in pairs for key, _ in line)
    leader = next((key for key, count in counts.items() if count > 1), None)
    found: list[Row] = [{}]
    key = None
    for line, line_pairs in zip(lines, pairs, strict=True):
        if not line_pairs and key and len(found[-1][key]) < 2000:  # the body of a message
            found[-1][key] += f"\n{line}"
        for name, value in line_pairs:
            if name == leader and name in found[-1]:
                found.append({})
            if name not in found[-1]:
                found[-1][name] = value
                key = name if name.lower() in ("message", "description", "notes") else None
    heading = moments.IN_TEXT.findall(lines[0][:200]) if not pairs[0] else []
    dated = dict(zip(("start date", "end date"), heading, strict=False)) if len(heading) > 1 else {}
    dated = dated or ({"date": heading[0]} if heading else {})
    return [dated | row for row in found if row]


def _pairs(line: str) -> list[tuple[str, str]]:
    if not (pair := _PAIR.fullmatch(line)):
        return []
    if pair[2] is None:  # a heading, unless it is one word: then a field whose value is lost
        return [] if " " in pair[1] else [(pair[1], "")]
    value, *more = re.split(r", (?=[A-Z][A-Za-z ]{1,30}: \d)", pair[2])
    return [(pair[1], value), *((key, text) for key, text in (each.split(": ", 1) for each in more))]
