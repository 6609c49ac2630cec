"""What a rule makes of a tool's result: met, short or no data. When in doubt, no data."""

from __future__ import annotations

import operator
import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from itertools import pairwise
from typing import Any

from .core.conditions import Condition, Rule
from .display import reading_text, wording
from .language import clauses
from .language.vocabulary import Vocabulary
from .records import Verdict
from .tooldata.guessed.by_guess import Guessed
from .tooldata.mapped import paths
from .tooldata.mapped import proof_map as maps
from .tooldata.mapped.by_map import Mapped
from .tooldata.results import Misfit, NothingRecorded, Unreadable
from .tooldata.selection import Kind, Overlaps, Selection, Source
from .tooldata.selection import Window as Window
from .values import units
from .values.periods import Calendar

_COMPARE: dict[str, Callable[[Decimal, Decimal], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
    "!=": operator.ne,
}


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    text: str  # what was seen, or why there is no data
    value: Decimal | None = None
    at: float | None = None  # when its record began, in Unix seconds, if one record decided it
    is_empty: bool = False  # the period has no records
    misfit: Misfit | None = None  # the result is not laid out as its map says


def judge(
    rule: Rule,
    result: str,
    window: Window,
    vocabulary: Vocabulary,
    proof_map: Mapping[str, Any] | None = None,
    *,
    may_guess_the_day: bool = True,
) -> Finding:
    try:
        source = read(result, window.calendar, vocabulary, proof_map)
        if proof_map is None and not may_guess_the_day and rests_on_a_loose_date(source, window):
            undated = reading_text.undated()
            return Finding(Verdict.NO_DATA, undated, misfit=Misfit(undated))
        return evaluate(rule, source, window)
    except Unreadable as reason:
        return no_data(reason)


def rests_on_a_loose_date(source: Source, window: Window) -> bool:
    """A result with no date is of the day that its call named, if it named one."""
    return source.is_loosely_dated and (source.is_dated or not window.is_asked_for)


def read(
    result: str, calendar: Calendar, vocabulary: Vocabulary, proof_map: Mapping[str, Any] | None
) -> Source:
    """Raises `Unreadable`."""
    if proof_map is None:
        return guess(result, calendar, vocabulary)
    try:
        return Mapped(result, maps.parse(proof_map), calendar)
    except maps.BadMap as error:  # an import or a supplied store may hold one
        raise Misfit(reading_text.faulty_map(error)) from None


def guess(result: str, calendar: Calendar, vocabulary: Vocabulary) -> Guessed:
    countable = clauses.stems(vocabulary["countable"], vocabulary)
    return Guessed(result, calendar, lambda name: clauses.stem(name.lower(), vocabulary) in countable)


def evaluate(rule: Rule, source: Source, window: Window) -> Finding:
    findings = []
    for conditions in rule.alternatives:
        try:
            selection = source.select(conditions, window)
            finding = _Check(selection, window).run()
            # A calendar gives a repeating event under its first date, whichever day is asked for.
            if (
                finding.verdict is Verdict.SHORT
                and selection.has_earlier
                and window.asks_from_start
                and not rule.is_cap
            ):
                raise Unreadable(reading_text.misleading_dates())
            findings.append(finding)
        except Unreadable as reason:
            findings.append(no_data(reason))
    order = (Verdict.MET, Verdict.NO_DATA, Verdict.SHORT)
    return min(findings, key=lambda finding: (order.index(finding.verdict), finding.misfit is None))


def no_data(reason: Unreadable) -> Finding:
    if isinstance(reason, Misfit):
        return Finding(Verdict.NO_DATA, reading_text.no_longer_fits(reason), misfit=reason)
    return Finding(Verdict.NO_DATA, str(reason), is_empty=isinstance(reason, NothingRecorded))


class _Check:
    """One alternative of a rule: conditions on one record, and totals over those that pass.

    A record is known by its row in the selection's columns.
    """

    def __init__(self, selection: Selection, window: Window) -> None:
        self._selection, self._window = selection, window
        self._numbers = dict(selection.numbers)
        self._filters = [each for each in selection.conditions if not each.function]
        self._labels = [each for each in self._filters if isinstance(each.value, str)]
        self._totals = [each for each in selection.conditions if each.function]

    def run(self) -> Finding:
        rows: Sequence[int] = range(len(self._selection.days))
        is_meant = self._outcomes(rows, self._labels)
        meant = self._standing([row for row in rows if is_meant[row]])
        first, days = self._window.span.first, self._selection.days
        others = [row for row in rows if not is_meant[row] and days[row] >= first]
        if left_out := self._window.left_out:
            meant, others = ([row for row in own if days[row] not in left_out] for own in (meant, others))
        if (until := self._window.until) is not None:
            starts = self._selection.starts
            if any(starts[row] is None for row in meant):
                raise Unreadable(reading_text.no_times())
            meant, others = ([row for row in own if (starts[row] or 0) <= until] for own in (meant, others))
        if not self._totals:
            return self._any_record(sorted(meant + others))
        each = self._sums(meant + others) if self._selection.overlaps is not Overlaps.ONCE else None
        if each is not None and self._selection.overlaps is Overlaps.EACH:
            return each
        distinct = self._without_overlaps(meant)
        if each is not None and len(distinct) == len(meant):
            return each
        once = self._sums(distinct + others)
        if each is not None and each.verdict is not once.verdict:
            raise Unreadable(reading_text.overlapping())
        return each if each is not None and self._totals[-1].is_cap else once

    def _standing(self, rows: list[int]) -> list[int]:
        """Of a running total or a level, only each day's last record stands."""
        kinds = self._selection.kinds
        levels = [each for each in self._numbers if each.function == "latest"]
        running = levels + [
            each for each in self._numbers if kinds.get(each, Kind.ADDS_UP) is not Kind.ADDS_UP
        ]
        if not running:
            return rows
        by_day: dict[date, list[int]] = defaultdict(list)
        for row in rows:
            if all(self._numbers[each][row] is not None for each in levels):
                by_day[self._selection.days[row]].append(row)
        first = self._window.span.first
        baseline = max((day for day in by_day if day < first), default=first)
        lasts = [self._last(by_day[day], running) for day in sorted(by_day) if day >= baseline]
        for each in dict.fromkeys(running):
            if kinds.get(each) is Kind.LIFETIME and each not in levels:
                self._numbers[each] = _gains(self._numbers[each], lasts)
        return [row for row in lasts if self._selection.days[row] >= first]

    def _last(self, rows: Sequence[int], measures: Sequence[Condition]) -> int:
        starts = self._selection.starts
        if all(starts[row] is not None for row in rows):
            latest = max(starts[row] or 0 for row in rows)
            rows = [row for row in rows if starts[row] == latest]
        if any(len({self._numbers[each][row] for row in rows}) > 1 for each in measures):
            raise Unreadable(reading_text.no_last_reading())
        return rows[0]

    def _without_overlaps(self, rows: list[int]) -> list[int]:
        """Records that share most of their time are one event, and the longest stands for it."""
        starts, ends = self._selection.starts, self._selection.ends
        kept, timed = [], []
        for row in rows:
            start, end = starts[row], ends[row]
            if start is None or end is None or end <= start:
                kept.append(row)
            else:
                timed.append((start, end, row))
        last_start = last_end = float("-inf")
        for start, end, row in sorted(timed):
            if (
                2 * (min(end, last_end) - start) <= min(end - start, last_end - last_start)
                or start >= last_end
            ):
                kept.append(row)
            elif end - start > last_end - last_start:
                kept[-1] = row
            else:
                continue
            last_start, last_end = start, end
        return kept

    def _outcomes(self, rows: Sequence[int], conditions: Sequence[Condition]) -> list[bool | None]:
        """Whether each record passes them all. None where a value is missing, and none has failed."""
        if not conditions:
            return [True] * len(rows)
        columns = ([self._holds(row, each) for row in rows] for each in conditions)
        return [
            False if False in own else None if None in own else True for own in zip(*columns, strict=True)
        ]

    def _holds(self, row: int, condition: Condition) -> bool | None:
        if isinstance(condition.value, str):
            texts = self._selection.texts[condition][row]
            return condition.accepts([paths.spelled(each) for each in texts]) if texts else None
        number = self._numbers[condition][row]
        if condition.value is None:
            raise Unreadable(reading_text.compares_nothing())
        if number is None or (condition.is_cap and number * (condition.value or 1) < 0):
            return None  # a cap on spending, read from a tool that counts it with the other sign
        return _COMPARE[condition.op](number, condition.value)

    def _any_record(self, rows: Sequence[int]) -> Finding:
        outcomes = self._outcomes(rows, self._filters)
        is_whole = self._selection.is_whole and None not in outcomes
        # One small purchase says nothing about a cap that another one broke.
        measures = [each for each in self._filters if each not in self._labels]
        only_caps = bool(measures) and all(each.is_cap for each in measures)
        if only_caps:
            is_meant = self._outcomes(rows, self._labels)
            if {True, False} <= {ok for ok, meant in zip(outcomes, is_meant, strict=True) if meant}:
                raise Unreadable(reading_text.partly_within_cap())
        if True in outcomes and (is_whole or not only_caps):
            return self._describe(Verdict.MET, rows[outcomes.index(True)])
        if not is_whole:
            raise Unreadable(reading_text.incomplete())
        if not rows:
            raise NothingRecorded
        return self._describe(Verdict.SHORT, max(rows, key=self._closeness))

    def _closeness(self, row: int) -> list[Decimal]:
        held = Decimal(sum(bool(self._holds(row, each)) for each in self._filters))
        is_meant = Decimal(all(self._holds(row, each) for each in self._labels))
        return [is_meant, held, *(column[row] or Decimal(0) for column in self._numbers.values())]

    def _describe(self, verdict: Verdict, row: int) -> Finding:
        seen = {}
        for each in self._filters:
            name = self._name(each)
            if each in self._labels and (texts := self._selection.texts[each][row]):
                first_line, _, _ = texts[0].partition("\n")
                seen[each.field] = f"{name} {first_line[:60]}"
            elif each not in self._labels and (number := self._numbers[each][row]) is not None:
                seen[each.field] = self._amount(each, number)
            else:
                seen[each.field] = reading_text.unknown(name)
        return Finding(verdict, wording.listed(seen.values()), at=self._selection.starts[row])

    def _name(self, condition: Condition) -> str:
        is_converted = condition.name != condition.field
        name = condition.unit.lower() if is_converted else re.sub("[_.]", " ", condition.field)
        return self._selection.labels.get(condition) or name

    def _amount(self, condition: Condition, value: Decimal) -> str:
        is_count, name = condition.function == "count", self._name(condition)
        if is_count and condition.field == "count":
            return reading_text.records(int(value))
        is_unit = is_count or condition in self._selection.labels or bool(units.named(name))
        return reading_text.measure(name, value, is_unit=is_unit)

    def _sums(self, rows: Sequence[int]) -> Finding:
        outcomes = self._outcomes(rows, self._filters)
        is_whole = self._selection.is_whole and None not in outcomes
        passed = [row for row, ok in zip(rows, outcomes, strict=True) if ok]
        findings = [self._total(each, passed, is_whole) for each in self._totals]
        is_met = all(finding.verdict is Verdict.MET for finding in findings)
        return replace(
            findings[-1],
            verdict=Verdict.MET if is_met else Verdict.SHORT,
            text=wording.listed(finding.text for finding in findings),
            at=self._selection.starts[passed[0]] if len(passed) == 1 else None,
            is_empty=not rows,
        )

    def _total(self, condition: Condition, rows: Sequence[int], is_whole: bool) -> Finding:
        threshold = condition.value
        if not isinstance(threshold, Decimal):
            raise Unreadable(reading_text.compares_nothing())
        if condition.function == "count":
            values = [Decimal(1)] * len(rows)
        else:
            numbers = self._numbers[condition]
            values = [number for row in rows if (number := numbers[row]) is not None]
            is_whole = is_whole and len(values) == len(rows)
            if not values:
                raise NothingRecorded if is_whole else Unreadable(reading_text.incomplete())
        if condition.function == "latest":
            total = values[-1]
        else:
            total = sum(values, Decimal(0))
            _check_signs(condition, threshold, values, total)
            if not is_whole and not _is_final(condition.op, threshold, total):
                raise Unreadable(reading_text.incomplete())
        verdict = Verdict.MET if _COMPARE[condition.op](total, threshold) else Verdict.SHORT
        return Finding(
            verdict, self._amount(condition, total), round(total, 6) if abs(total) < 10**20 else total
        )


def _gains(totals: Sequence[Decimal | None], rows: Sequence[int]) -> list[Decimal | None]:
    """For each of these rows, what a total grew by since the one before it."""
    gains: list[Decimal | None] = [None] * len(totals)
    for before, row in pairwise(rows):
        old, new = totals[before], totals[row]
        gains[row] = None if old is None or new is None else new - old
    return gains


def _check_signs(condition: Condition, threshold: Decimal, values: Sequence[Decimal], total: Decimal) -> None:
    name, compare = condition.name.replace("_", " "), _COMPARE[condition.op]
    if total < 0 <= threshold:
        raise Unreadable(reading_text.counted_as_negative(name, total))
    if threshold < 0 < max(values, default=0) and compare(total, threshold):
        spent = sum((value for value in values if value < 0), Decimal(0))
        if not spent or not compare(spent, threshold):
            raise Unreadable(reading_text.within_cap_by_credits(name))


def _is_final(op: str, threshold: Decimal, total: Decimal) -> bool:
    """What is missing can only push a total further the way that it already goes."""
    beyond = total + (abs(threshold) + 1) * (-1 if min(total, threshold) < 0 else 1)
    is_same = _COMPARE[op](beyond, threshold) == _COMPARE[op](total, threshold)
    return is_same and (op not in ("=", "!=") or abs(total) > abs(threshold))
