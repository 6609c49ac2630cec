"""A result with no map: which of its lists and fields a rule means. In doubt it is unreadable."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal

from ...core.conditions import Condition
from ...display import reading_text
from ...values.periods import Calendar, Span
from .. import results, timestamps
from ..mapped import paths
from ..results import Unreadable
from ..selection import Selection, Window
from . import dataset, fields
from .dataset import Group, Record
from .fields import Field

_RUNNING = {"today", "daily", "total", "cumulative"}
_PLAIN_LISTS = {"", "items", "data", "records", "results", "result", "entries", "rows", "values"}


class Guessed:
    def __init__(self, result: str, calendar: Calendar, is_countable: Callable[[str], bool]) -> None:
        self._data, self._is_countable = dataset.read(result, calendar), is_countable
        self._fields: dict[str, Field] = {}

    @property
    def is_dated(self) -> bool:
        return any(each.span for group in self._data.groups for each in group.records)

    @property
    def is_loosely_dated(self) -> bool:
        records = [each for group in self._data.groups for each in group.records if each.fields]
        return bool(records) and all(map(_has_no_date_of_its_own, records))

    def has_parts(self, group: Group) -> bool:
        return any(each.depth > group.depth and each.records for each in self._data.groups)

    def newest_day(self, until: date) -> date | None:
        records = [each for group in self._data.groups for each in group.records if each.fields]
        days = [each.span.first for each in records if each.span]
        if not days:
            return (
                until if any(group.records for group in self._data.groups[1:] or self._data.groups) else None
            )
        return max((day for day in days if day <= until), default=None)

    def select(self, conditions: Sequence[Condition], window: Window) -> Selection:
        conditions, group = self.meaning(conditions)
        records, is_whole = self._in_period(group, conditions, window)
        if not records and not window.is_asked_for:
            _check_is_no_backlog(group, conditions, window)
        read = [each for each in conditions if each.function != "count"]
        for each in read:
            if each.function == "sum" and self._may_be_running(each, records):
                raise Unreadable(reading_text.may_be_a_running_total(each.name))
        earlier = (each for each in group.records if each.span and each.span.last < window.span.first)
        return Selection(
            conditions,
            days=[each.span.first if each.span else window.span.first for each in records],
            starts=[each.start for each in records],
            ends=[self._end(each) for each in records],
            numbers={
                each: [self.field(each).number(record) for record in records]
                for each in read
                if not isinstance(each.value, str)
            },
            texts={
                each: [self._texts(each, record) for record in records]
                for each in read
                if isinstance(each.value, str)
            },
            is_whole=is_whole,
            has_earlier=any(earlier),
        )

    def _may_be_running(self, condition: Condition, records: Sequence[Record]) -> bool:
        """Whether one day has several readings that only rise, and either many of them or a telling name."""
        readings: dict[Span | None, list[Decimal]] = defaultdict(list)
        for record in sorted(records, key=lambda each: each.start or 0):
            number = self.field(condition).number(record)
            if number is not None and record.start is not None and self._end(record) is None:
                readings[record.span].append(number)
        least = 2 if may_name_a_running_total(condition) else 3
        return any(len(set(each)) >= least and each == sorted(each) for each in readings.values())

    def meaning(self, conditions: Sequence[Condition]) -> tuple[list[Condition], Group]:
        """The conditions, with those that count marked so, and the records that they are about."""
        resolved = [replace(each, function="count") if self._counts(each) else each for each in conditions]
        return resolved, self._choose(resolved)

    def field(self, condition: Condition) -> Field:
        return self._named_field(condition.name)

    def _named_field(self, name: str) -> Field:
        if name not in self._fields:
            self._fields[name] = Field(name)
        return self._fields[name]

    def _texts(self, condition: Condition, record: Record) -> list[str]:
        return [str(value) for value in self.field(condition).values(record) if value is not None]

    def _end(self, record: Record) -> float | None:
        if record.start is None:
            return None
        seconds = record.seconds or self._named_field("seconds").number(record)
        return None if seconds is None else record.start + float(seconds)

    def _has(self, group: Group, condition: Condition) -> bool:
        return any(map(self.field(condition).exists, group.records))

    def _named_lists(self, condition: Condition) -> list[Group]:
        name = results.key_words(condition.field.rpartition(".")[2])
        return [group for group in self._data.groups if group.depth and group.name == name]

    def _counts(self, condition: Condition) -> bool:
        """`count`, a list's name, and `commits` for a list with no name all count records."""
        if condition.function == "latest" or not isinstance(condition.value, Decimal):
            return False
        top, *lists = self._data.groups
        if condition.field.lower() == "count":
            if not lists:
                return not self._has(top, condition)
            return not any(self._has(group, condition) for group in lists)
        is_field = any(
            self.field(condition).number(record) is not None
            for group in (top, *lists)
            for record in group.records
        )
        named = self._named_lists(condition)
        if named and not (is_field and self._has(named[0], condition)):
            return True
        return not is_field and self._is_countable(condition.field)

    def _choose(self, conditions: Sequence[Condition]) -> Group:
        """The outermost records that have the fields: a total comes before its parts."""
        counted = [each for each in conditions if each.function == "count"]
        measured = [each for each in conditions if each.function != "count"]
        groups = self._data.groups
        if counted:
            groups = self._named_lists(counted[0]) or [
                group
                for group in groups
                if group.depth == 1
                and (counted[0].field.lower() == "count" or "".join(group.name) in _PLAIN_LISTS)
            ]
            lists = {each.field if self._named_lists(each) else None for each in counted}
            if len(lists) > 1:
                raise Unreadable(reading_text.counts_two_lists())
        fitting = [
            group
            for group in groups
            if all(self._has(group, each) for each in measured) or (counted and not group.records)
        ]
        if not fitting:
            raise self._what_is_missing(conditions)
        fitting = [group for group in fitting if group.depth == fitting[0].depth]
        dated = [group for group in fitting if any(record.span for record in group.records)]
        if len(dated or fitting) > 1:
            names = ["_".join(group.name) for group in (dated or fitting)[:3]]
            raise Unreadable(reading_text.several_lists(names))
        return (dated or fitting)[0]

    def _what_is_missing(self, conditions: Sequence[Condition]) -> Unreadable:
        groups = self._data.groups
        if len(groups) > 1 and not any(group.records for group in groups[1:]):
            return results.NothingRecorded()
        lacking = [each.name for each in conditions if not any(self._has(g, each) for g in groups)]
        known = ["_".join(group.name) for group in groups if group.name]
        known += [name for group in groups for each in group.records[:1] for name in fields.names(each)]
        wanted = lacking or [each.name for each in conditions]
        return Unreadable(reading_text.lacks_fields(wanted, list(dict.fromkeys(known))[:25]))

    def _in_period(
        self, group: Group, conditions: Sequence[Condition], window: Window
    ) -> tuple[list[Record], bool]:
        """The period's records, and whether these are surely all of them."""
        span, records = window.span, []
        is_whole = not self._data.may_continue(group, window)
        has_number = any(isinstance(each.value, Decimal) for each in conditions)
        takes_undated = (
            window.takes_undated
            and has_number
            and not any(each.span or each.doubts is not None for each in group.records)
        )
        parts = [part for each in self._data.groups if each.depth > group.depth for part in each.records]
        if not group.depth:  # an undated summary is of the days that its rows are of
            takes_undated &= all(span.holds(each.span.first) for each in parts if each.span)
        elif labels := [each for each in conditions if isinstance(each.value, str)]:
            # A part, such as one line of a split purchase, may have another label than its whole.
            own = (each for each in parts if each.span and span.holds(each.span.first))
            is_whole &= not any(self._is_labelled(part, labels) for part in own)
        for record in group.records:
            if record.doubts is not None:
                is_whole &= bool(record.doubts) and not any(map(span.holds, record.doubts))
            elif record.span is None:
                if takes_undated:
                    records.append(record)
                else:
                    is_whole = False
            elif span.holds(record.span.first) and span.holds(record.span.last):
                records.append(record)
            elif record.span.overlaps(span):
                is_whole = False
        return records, is_whole

    def _is_labelled(self, record: Record, labels: Sequence[Condition]) -> bool:
        return all(each.accepts([*map(paths.spelled, self._texts(each, record))]) for each in labels)


def _check_is_no_backlog(group: Group, conditions: Sequence[Condition], window: Window) -> None:
    """Old mail in an inbox breaks `count = 0`, and old purchases do not. Only a map can tell which."""
    is_bare_cap = all(each.function == "count" and each.is_cap for each in conditions)
    if is_bare_cap and any(each.span and each.span.last < window.span.first for each in group.records):
        raise Unreadable(reading_text.may_be_a_backlog())


def may_name_a_running_total(condition: Condition) -> bool:
    return condition.function == "sum" and not _RUNNING.isdisjoint(results.key_words(condition.name))


def _has_no_date_of_its_own(record: Record) -> bool:
    if record.dated_by is None:
        return record.span is None and record.doubts is None
    return timestamps.rank([word for part in record.dated_by for word in part]) is timestamps.Rank.CHANGED
