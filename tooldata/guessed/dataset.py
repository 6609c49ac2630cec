"""Any tool's result as dated records, by guessing. No service is known by name."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal
from typing import Any, NamedTuple

from ...display import reading_text
from ...values.periods import Calendar, Span
from .. import prose, results, signs, tables, text_rows, timestamps
from ..results import Unreadable
from ..selection import Window
from ..timestamps import Rank

# A path of keys, each as its words: ("score",), ("distance", "meter").
Key = tuple[tuple[str, ...], ...]

_IDS = ("id", "sha", "commit", "uuid", "transactionid", "activityid", "logid")
_SLEEP = {"sleep", "asleep", "bedtime", "awake"}


@dataclass(frozen=True)
class Record:
    fields: dict[Key, Any]
    # Usually one day. None if it has no date; a range for a total over several days.
    span: Span | None = None
    # The days that it may be of, if its date is ambiguous; none at all if that is garbled.
    doubts: tuple[date, ...] | None = None
    seconds: Decimal | None = None  # from its start to its end
    start: float | None = None  # in Unix seconds
    dated_by: Key | None = None
    ended_by: Key | None = None


@dataclass
class Group:
    """The records of one list, or the result's own top-level fields, which have depth 0."""

    name: tuple[str, ...]
    depth: int
    records: list[Record] = field(default_factory=list)


@dataclass(frozen=True)
class Data:
    groups: list[Group]
    has_more: bool  # further pages
    has_gaps: bool  # a part failed to load

    def may_continue(self, group: Group, window: Window) -> bool:
        """Whether records of the period could be missing from this list."""
        days = [record.span.first for record in group.records if record.span]
        is_past_it = (
            len(set(days)) > 1 and days == sorted(days, reverse=True) and days[-1] < window.span.first
        )
        return self.has_gaps or (
            group.depth > 0 and (self.has_more or window.may_be_cut(days)) and not is_past_it
        )


def read(result: str, calendar: Calendar) -> Data:
    """Raises `Unreadable` for an error, sample data, or anything garbled or past the limits."""
    value = results.unwrap(result)
    is_partial = isinstance(value, str) and prose.is_partial(value)
    if isinstance(value, str):
        value = _in_text(text_rows.lines_of(value))
    if not isinstance(value, dict | list):
        raise Unreadable(reading_text.no_records())
    top = signs.top(value)
    signs.check(value, top)
    reader = _Reader(calendar)
    reader.add((), 0, value if isinstance(value, dict) else {"": value}, None)
    groups = sorted(reader.groups.values(), key=lambda group: group.depth)
    lists = {"".join(group.name): len(group.records) for group in groups if group.depth == 1}
    return Data(groups, is_partial or signs.has_more(top, lists), signs.has_gaps(top))


def _in_text(lines: list[str]) -> Any:
    if (toon := tables.toon(lines)) is not None:
        return toon
    rows = text_rows.rows(lines)
    # Beside dated blocks, an undated one is a preamble or a stray part of a message.
    if dated := [row for row in rows if any(map(_is_a_date, row))]:
        return dated
    return rows[0] if len(rows) == 1 else rows


def _is_a_date(key: str) -> bool:
    words = results.key_words(key)
    return timestamps.rank(words) is Rank.DAY or words == ("start", "date")


class _Stamp(NamedTuple):
    """A field that dates its record."""

    rank: Rank
    key: Key
    readings: list[date]  # two, if day and month could be swapped

    @property
    def order(self) -> tuple[Rank, int, bool, bool]:
        """Of equals, a day that the service states is surer than one worked out from a time."""
        return self.rank, len(self.key), isinstance(self.readings[0], datetime), "local" in self.key[-1]


def _first(stamps: list[_Stamp], rank: Rank, kind: type[date] = date) -> _Stamp | None:
    return next((each for each in stamps if each.rank is rank and isinstance(each.readings[0], kind)), None)


def _is_garbled(key: Key, rank: Rank, value: Any) -> bool:
    """Whether a value that is no date stands where one should. `moving_time` holds a length of time."""
    if rank is Rank.DAY:
        return True
    if value in (None, "") or isinstance(value, bool):
        return False
    if key[-1][-1:] in (("at",), ("timestamp",), ("datetime",), ("when",)):
        return True
    return isinstance(value, str) and rank <= Rank.START and "time" not in key[-1]


def _may_be_dated(fields: dict[Key, Any]) -> bool:
    """A date under a key that says nothing still shows that the record need not be today's."""
    return any(
        timestamps.looks_like_one(value)
        for key, value in fields.items()
        if not timestamps.is_about_something_else(words := [word for part in key for word in part])
        and "id" not in words
    )


def is_sleep(fields: dict[Key, Any]) -> bool:
    return any(not _SLEEP.isdisjoint(words) for key in fields for words in key)


def _with_header(row: dict[str, Any]) -> dict[str, Any]:
    """Its one list of rows as records, if one list of names stands beside it or comes first in it."""
    lists = {key: value for key, value in row.items() if isinstance(value, list) and value}
    grids = [key for key, value in lists.items() if all(isinstance(each, list) for each in value)]
    if len(grids) != 1:
        return row
    rows = lists[grids[0]]
    beside = [value for value in lists.values() if _is_header(value) and len(value) == len(rows[0])]
    header, rows = (beside[0], rows) if beside else (rows[0], rows[1:])
    if len(beside) > 1 or not _is_header(header) or any(len(each) > len(header) for each in rows):
        return row
    return {**row, grids[0]: tables.named(header, rows)}


def _is_header(values: list[Any]) -> bool:
    return all(isinstance(each, str) for each in values) and any(map(_is_a_date, values))


class _Reader:
    def __init__(self, calendar: Calendar) -> None:
        self.groups: dict[tuple[int, tuple[str, ...]], Group] = {}
        self._calendar = calendar
        self._seen: set[tuple[object, ...]] = set()
        self._words: dict[str, tuple[str, ...]] = {}
        self._ranks: dict[Key, Rank | None] = {}

    def add(self, name: tuple[str, ...], depth: int, row: dict[str, Any], parent: Record | None) -> None:
        fields: dict[Key, Any] = {}
        lists = list(self._flatten(row, (), fields))
        own = {"".join(key[0]): value for key, value in fields.items() if len(key) == 1}
        id = next((str(own[key]) for key in _IDS if own.get(key)), None)
        if signs.is_unreal(own):
            if depth:
                return
            raise Unreadable(reading_text.cancelled())
        record = self._dated(fields)
        if id is not None:
            if (depth, name, id, record.span) in self._seen:
                return
            self._seen.add((depth, name, id, record.span))
        if record.span is None and record.doubts is None and parent is not None:
            record = Record(fields, parent.span, parent.doubts)
        self._group(name, depth).records.append(record)
        for list_name, rows in lists:
            self._group(list_name, depth + 1)
            for each in rows:
                self.add(list_name, depth + 1, each, record)

    def _group(self, name: tuple[str, ...], depth: int) -> Group:
        return self.groups.setdefault((depth, name), Group(name, depth))

    def _flatten(
        self, row: dict[str, Any], path: Key, fields: dict[Key, Any]
    ) -> Iterator[tuple[tuple[str, ...], list[dict[str, Any]]]]:
        """Fills `fields`, and yields the lists of records that the row holds."""
        for key, value in _with_header(row).items():
            if key not in self._words:
                self._words[key] = results.key_words(key)
            words = self._words[key]
            if re.fullmatch(r"\d{4}-\d\d-\d\d", key):  # a mapping of days
                name = path[-1] if path else ()
                rows = value if isinstance(value, list) else [value]
                yield (
                    name,
                    [
                        {
                            "date": key,
                            **(each if isinstance(each, dict) else {" ".join(name) or "value": each}),
                        }
                        for each in rows
                    ],
                )
            elif isinstance(value, dict):
                yield from self._flatten(value, (*path, words), fields)
            elif isinstance(value, list) and all(isinstance(each, dict) for each in value):
                yield words, value
            elif not words and isinstance(value, list):
                raise Unreadable(reading_text.not_records())
            else:
                fields[(*path, words)] = value

    def _dated(self, fields: dict[Key, Any]) -> Record:
        found: list[_Stamp] = []
        garbled: list[Rank] = []
        for key, value in fields.items():
            if key not in self._ranks:
                self._ranks[key] = timestamps.rank([word for part in key for word in part])
            if (rank := self._ranks[key]) is None:
                continue
            if when := timestamps.parse(value, self._calendar, timestamps.meaning(key[-1])):
                found.append(_Stamp(rank, key, when))
            elif _is_garbled(key, rank, value):
                garbled.append(rank)
        if not found:
            return Record(fields, doubts=() if garbled or _may_be_dated(fields) else None)
        found.sort(key=lambda stamp: stamp.order)
        # When it was last edited is no stand-in for a date that cannot be read.
        if found[0].rank >= Rank.CREATED and min(garbled, default=Rank.CHANGED) < found[0].rank:
            return Record(fields, doubts=())
        if len(found[0].readings) > 1:
            return Record(
                fields, doubts=tuple(timestamps.day_of(each, self._calendar) for each in found[0].readings)
            )
        return self._spanned(fields, found)

    def _spanned(self, fields: dict[Key, Any], stamps: list[_Stamp]) -> Record:
        best, calendar = stamps[0], self._calendar
        when, day = best.readings[0], timestamps.day_of(best.readings[0], calendar)
        start, end = _first(stamps, Rank.START, datetime), _first(stamps, Rank.END, datetime)
        if (
            start
            and end
            and isinstance(began := start.readings[0], datetime)
            and isinstance(ended := end.readings[0], datetime)
        ):
            seconds = Decimal(round(ended.timestamp() - began.timestamp()))
            if best.rank is Rank.START and seconds > 36 * 3600:
                return Record(fields, Span(day, calendar.day_of(ended)))
            last = calendar.day_of(ended)
            if best.rank is Rank.START and last != day and is_sleep(fields):
                return Record(
                    fields, Span(last, last), None, seconds if seconds >= 0 else None, began.timestamp()
                )
            is_all_day = timestamps.is_all_day(began.timestamp(), ended.timestamp(), calendar)
            length = seconds if seconds >= 0 and not is_all_day else None
            ended_by = end.key if best is start else None
            return Record(fields, Span(day, day), None, length, began.timestamp(), best.key, ended_by)
        # `start_date` to `end_date` is a total over days; an all-day event nests its dates.
        if (end := _first(stamps, Rank.END)) and best.rank is Rank.START and best.key[-1] != ("date",):
            return Record(fields, Span(day, max(day, timestamps.day_of(end.readings[0], calendar))))
        moment = when.timestamp() if isinstance(when, datetime) else None
        return Record(fields, Span(day, day), start=moment, dated_by=best.key)
