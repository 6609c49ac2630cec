"""Any tool's result as dated records. No service is known by name."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from . import moments, prose, results, units
from .periods import Calendar, Span
from .results import Unreadable

# A path of keys, each as its words: ("score",), ("distance", "meter").
Key = tuple[tuple[str, ...], ...]

_FAILED = {"error", "errors", "errorcode", "errormessage", "iserror", "exception"}
_SAMPLE = {"synthetic", "sample", "sandbox", "demo", "mock"}
_MORE = {"next", "nexttoken", "nextcursor", "nextpage", "nextpagetoken", "hasmore", "hasnextpage",
         "truncated", "incompleteresults", "moreavailable"}  # fmt: skip
_GAPS = {"partialfailures", "failures"}
_IDS = ("id", "sha", "commit", "uuid", "transactionid", "activityid", "logid")
_UNREAL = {"cancelled", "canceled", "deleted"}
# Tools cut a list at such a length without saying so.
_PAGE_SIZES = (10, 20, 25, 30, 50, 100)


@dataclass(frozen=True)
class Record:
    fields: dict[Key, Any]
    # Usually one day. None if it has no date; a range for a total over several days.
    span: Span | None = None
    # The days that it may be of, if its date is ambiguous; none at all if that is garbled.
    doubts: tuple[date, ...] | None = None
    seconds: Decimal | None = None  # from its start to its end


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

    def may_continue(self, group: Group, period: Span) -> bool:
        """Whether records of the period could be missing from this list."""
        days = [record.span.first for record in group.records if record.span]
        is_past_it = len(set(days)) > 1 and days == sorted(days, reverse=True) and days[-1] < period.first
        is_full = len(days) in _PAGE_SIZES and all(map(period.holds, days))
        return self.has_gaps or (group.depth > 0 and (self.has_more or is_full) and not is_past_it)


def read(result: str, calendar: Calendar) -> Data:
    """Raises `Unreadable` for an error, sample data, or anything garbled or past the limits."""
    value = results.unwrap(result)
    has_more = False
    if isinstance(value, str):
        has_more, rows = prose.is_partial(value), prose.rows(value)
        is_dated = [any(map(_is_a_date, row)) for row in rows]
        # Beside dated blocks, an undated one is a preamble or a stray part of a message.
        value = [row for row, dated in zip(rows, is_dated, strict=True) if dated or not any(is_dated)]
        if len(value) == 1 and not any(is_dated):
            value = value[0]
    if not isinstance(value, dict | list):
        raise Unreadable("the tool returned no records")
    reader = _Reader(calendar)
    reader.add((), 0, value if isinstance(value, dict) else {"": value}, None)
    groups = sorted(reader.groups.values(), key=lambda group: group.depth)
    top = [("".join(key[-1]), each) for record in groups[0].records for key, each in record.fields.items()]
    _check(top, value)
    return Data(
        groups,
        has_more or any(name in _MORE and each for name, each in top) or _counts_more(top, groups),
        any("".join(group.name) in _GAPS and group.records for group in groups)
        or any(name in _GAPS and each for name, each in top),
    )


def _is_a_date(key: str) -> bool:
    words = results.key_words(key)
    return moments.rank(words) == 0 or words == ("start", "date")


def _check(top: list[tuple[str, Any]], value: Any) -> None:
    for key, each in value.items() if isinstance(value, dict) else ():
        if "".join(results.key_words(key)) in _FAILED and each:
            said = " ".join(str(leaf) for _, leaf in results.leaves(each))
            raise Unreadable(f"the tool said: {said[:120]}")
    for name, each in top:
        if name in _SAMPLE and each:
            raise Unreadable("the tool returned sample data")
        is_status = name in ("status", "statuscode")
        if (
            (name in ("success", "ok") and each is False)
            or (name in ("error", "errorcode") and each)
            or (is_status and str(each).lower() in ("error", "failed", "failure", "unauthorized"))
            or (is_status and 400 <= (units.number(each) or 0) < 600)
            or (name in ("message", "detail", "warning") and prose.is_failure(str(each)) and len(top) < 4)
        ):
            raise Unreadable("the tool reported an error")


def _counts_more(top: list[tuple[str, Any]], groups: list[Group]) -> bool:
    """Whether its totals, page numbers or limit show that a list is not whole."""
    lists = {"".join(group.name): len(group.records) for group in groups if group.depth == 1}
    numbers = {name: number for name, each in top if (number := units.number(each)) is not None}
    longest = max(lists.values(), default=0)
    sizes = {f"total{name}": size for name, size in lists.items()}
    sizes |= dict.fromkeys(("totalcount", "totalresults"), longest)
    if numbers.keys() & {"page", "offset", "limit", "perpage", "pagesize"}:
        sizes["total"] = longest
    is_full = any(numbers.get(name) == longest for name in ("limit", "perpage", "pagesize"))
    return bool(longest) and (
        any(numbers.get(name, 0) > size for name, size in sizes.items())
        or numbers.get("totalpages", 0) > numbers.get("page", 1)
        or (is_full and not numbers.keys() & sizes.keys() and all(name not in _MORE for name, _ in top))
    )


class _Reader:
    def __init__(self, calendar: Calendar) -> None:
        self.groups: dict[tuple[int, tuple[str, ...]], Group] = {}
        self._calendar = calendar
        self._seen: set[tuple[object, ...]] = set()
        self._words: dict[str, tuple[str, ...]] = {}
        self._ranks: dict[Key, int | None] = {}

    def add(self, name: tuple[str, ...], depth: int, row: dict[str, Any], parent: Record | None) -> None:
        fields: dict[Key, Any] = {}
        lists = list(self._flatten(row, (), fields))
        own = {"".join(key[0]): value for key, value in fields.items() if len(key) == 1}
        id = next((str(own[key]) for key in _IDS if own.get(key)), None)
        if own.get("deleted") is True or str(own.get("status")).lower() in _UNREAL:
            if depth:
                return
            raise Unreadable("its record is cancelled")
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
        for key, value in row.items():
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
                raise Unreadable("its list holds something other than records")
            else:
                fields[(*path, words)] = value

    def _dated(self, fields: dict[Key, Any]) -> Record:
        found: list[tuple[int, int, bool, list[date], bool]] = []
        is_garbled = False
        for key, value in fields.items():
            if key not in self._ranks:
                self._ranks[key] = moments.rank([word for part in key for word in part])
            if (rank := self._ranks[key]) is None:
                continue
            is_local = "local" in key[-1]
            if when := moments.parse(value, self._calendar, is_local):
                found.append((rank, len(key), is_local, when, key[-1] == ("date",)))
            elif rank == 0 or (isinstance(value, str) and rank <= 2 and "time" not in key[-1] and value):
                is_garbled = True
        if not found:
            return Record(fields, doubts=() if is_garbled else None)
        found.sort(key=lambda each: each[:3])
        rank, _, _, when, _ = found[0]
        if len(when) > 1:
            return Record(fields, doubts=tuple(when))
        start, end = (next((each[3][0] for each in found if each[0] == at), None) for at in (2, 4))
        day = moments.day_of(when[0], self._calendar)
        if isinstance(start, datetime) and isinstance(end, datetime):
            seconds = Decimal(round(end.timestamp() - start.timestamp()))
            is_range = rank == 2 and seconds > 36 * 3600
            last = self._calendar.day_of(end) if is_range else day
            return Record(fields, Span(day, last), seconds=seconds if seconds >= 0 and not is_range else None)
        # `start_date` to `end_date` is a total over days; an all-day event nests its dates.
        is_total = rank == 2 and not found[0][4] and end is not None
        return Record(
            fields, Span(day, max(day, moments.day_of(end, self._calendar)) if is_total and end else day)
        )
