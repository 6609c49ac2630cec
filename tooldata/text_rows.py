"""Results that are text, turned into rows: tables, XML attributes, `Key: value` blocks, lines."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from ..display import reading_text
from . import prose, tables, timestamps
from .results import Unreadable

MOST_LINES = 100_000

Row = dict[str, Any]

_NOTHING = re.compile(r"(?i)\W*(no [\w ]{1,60}(found|recorded|logged)\b|found 0 )")
_SAMPLE = re.compile(r"(?i)\b(sandbox mode|sample data|demo data)\b")
_PAIR = re.compile(r"[^\w]{0,8}([A-Za-z][A-Za-z _-]{0,39})\*{0,2}:\*{0,2}(?: +(.*))?")
_DASH = re.compile(" [-\N{EN DASH}\N{EM DASH}] ")
_TAG = re.compile(r"<\w[^<>]{0,2000}>")
_ATTRIBUTE = re.compile(r'\b(\w{1,60})="([^"]*)"')
_COUNTED = re.compile(r"(?<![\w.,:/-])(\d[\d.,]{0,15}) ([A-Za-z]{3,20})\b")
_ID = re.compile(r"(?i)\bid[:=] ?([\w-]+)")


class NoRecords(Unreadable):
    """The text is no error, but it has no shape that records could be read from."""


def is_remark(text: str) -> bool:
    """One short line with no number and no date, such as "Down for maintenance"."""
    return len(text) <= 200 and not re.search(r"[\d\n]", text.strip())


def lines_of(text: str) -> list[str]:
    """Those that are not blank."""
    if len(lines := text.splitlines()) > MOST_LINES:
        raise Unreadable(reading_text.too_many_lines(MOST_LINES))
    return [stripped for line in lines if (stripped := line.strip())]


def check_opening(line: str) -> None:
    """Raises `Unreadable` if a text that begins so is an error or sample data."""
    if prose.is_failure(line):
        raise Unreadable(reading_text.tool_said(line[:120]))
    if _SAMPLE.search(line):
        raise Unreadable(reading_text.sample_data())


def says_nothing(lines: Sequence[str]) -> bool:
    """Whether it says that nothing was found, or is a heading with nothing under it."""
    return bool(_NOTHING.match(lines[0]) or (len(lines) == 1 and re.fullmatch(r"[\w ]{1,40}:", lines[0])))


def rows(lines: Sequence[str]) -> list[Row]:
    if not lines:
        raise Unreadable(reading_text.empty_result())
    if not (_is_dated_line(lines[0]) and _DASH.search(lines[0])):
        check_opening(lines[0])
    if says_nothing(lines):
        return []
    # In a log of dated blocks, a table or a date is only part of some message.
    if any((pair := _PAIR.fullmatch(line)) and pair[1].lower() == "date" for line in lines):
        found = _blocks(lines)
        if len(found) > 1 or any(key.lower() == "message" for row in found for key in row):
            return found
        return tables.in_text(lines) or found
    if (table := tables.in_text(lines)) is not None:
        return table
    if found := _tags("\n".join(lines)) or _dated_lines(lines) or _blocks(lines):
        return found
    raise NoRecords(reading_text.no_records_in_text())


def _tags(text: str) -> list[Row]:
    """The elements of the first kind that has a date. Any others are their parts."""
    if not text.lstrip().startswith("<"):
        return []
    tags = [tag for tag in _TAG.findall(text) if re.search(r'(?i)date="\d', tag)] or _TAG.findall(text)
    kind = tags[0].split()[0] if tags else ""
    return [row for tag in tags if tag.split()[0] == kind and (row := dict(_ATTRIBUTE.findall(tag)))]


def _is_dated_line(line: str) -> bool:
    """A record with its date, as against a heading or a `Key: date` field."""
    if (
        len(line) > 500
        or line[0] == "#"
        or line[-1] == ":"
        or len(days := timestamps.IN_TEXT.findall(line)) != 1
    ):
        return False
    is_heading = not re.search(r"\d", line.replace(days[0], "")) and f" for {days[0]}" in line
    return not is_heading and (bool(_DASH.search(line)) or not _PAIR.fullmatch(line))


def _dated_lines(lines: Sequence[str]) -> list[Row]:
    """One record a line, such as "Morning Run - 5.20 km on 6/18/2026"."""
    found = []
    for line in filter(_is_dated_line, lines):
        (day,) = timestamps.IN_TEXT.findall(line)
        # What comes before the last dash is a title, and its numbers measure nothing.
        parts = _DASH.split(line.replace(day, " "))
        title, facts = " - ".join(parts[:-1]) or parts[0], parts[-1]
        row: Row = {noun: number for number, noun in _COUNTED.findall(facts)}
        row |= {"date": day, "name": title, "text": line, "total": facts}
        found.append(row | ({"id": named[1]} if (named := _ID.search(line)) else {}))
    return found


class _Pair(NamedTuple):
    name: str
    value: str


def _blocks(lines: Sequence[str]) -> list[Row]:
    pairs = [_pairs(line) for line in lines]
    counts = Counter(key for line in pairs for key, _ in line)
    leader = next((key for key, count in counts.items() if count > 1), None)
    found: list[Row] = [{}]
    key = None
    for line, line_pairs in zip(lines, pairs, strict=True):
        # Until the next record, a line such as "Fixes: #12" is still the message's body.
        is_in_message = key in ("Message", "message") and len(found[-1]) > 2
        if key and (not line_pairs or (is_in_message and line_pairs[0].name != leader)):
            if len(found[-1][key]) < 2000:
                found[-1][key] += f"\n{line}"
            continue
        for name, value in line_pairs:
            if name == leader and name in found[-1]:
                found.append({})
            if name not in found[-1]:
                found[-1][name] = value
                key = name if name.lower() in ("message", "description", "notes") else None
    heading = timestamps.IN_TEXT.findall(lines[0][:200]) if not pairs[0] else []
    dated = dict(zip(("start date", "end date"), heading, strict=False)) if len(heading) > 1 else {}
    dated = dated or ({"date": heading[0]} if heading else {})
    return [dated | row for row in found if row]


def _pairs(line: str) -> list[_Pair]:
    if not (pair := _PAIR.fullmatch(line)):
        return []
    if pair[2] is None:  # a heading, unless it is one word: then a field whose value is lost
        return [] if " " in pair[1] else [_Pair(pair[1], "")]
    value, *more = re.split(r", (?=[A-Z][A-Za-z ]{1,30}: \d)", pair[2])
    return [_Pair(pair[1], value), *(_Pair(*each.split(": ", 1)) for each in more)]
