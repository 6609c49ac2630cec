"""What a rule makes of a tool's result: met, short or no data. When in doubt, no data."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from . import amounts, clauses, fields, readings, results
from .fields import Field
from .periods import Calendar, Span
from .readings import Data, Group, Record
from .records import Verdict
from .results import Unreadable
from .rules import Condition, Rule
from .words import Vocabulary

_COMPARE: dict[str, Callable[[Decimal, Decimal], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
    "!=": operator.ne,
}
_PLAIN_LISTS = {"", "items", "data", "records", "results", "result", "entries", "rows", "values"}


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    text: str  # what was seen, or why there is no data
    value: Decimal | None = None


@dataclass(frozen=True)
class Window:
    span: Span
    calendar: Calendar
    # Whether a record with no date may be taken to be of this period.
    takes_undated: bool


def judge(rule: Rule, result: str, window: Window, vocabulary: Vocabulary) -> Finding:
    try:
        data = readings.read(result, window.calendar)
    except Unreadable as reason:
        return Finding(Verdict.NO_DATA, str(reason))
    findings = [_Check(data, window, vocabulary).run(group) for group in rule.alternatives]
    order = (Verdict.MET, Verdict.NO_DATA, Verdict.SHORT)
    return min(findings, key=lambda finding: order.index(finding.verdict))


def _show(value: Decimal) -> str:
    return amounts.plain(round(value, 2) if abs(value) < 10**20 else value)


class _Check:
    """One alternative of a rule: conditions on one record, and totals over those that pass."""

    def __init__(self, data: Data, window: Window, vocabulary: Vocabulary) -> None:
        self._data, self._window, self._vocabulary = data, window, vocabulary
        self._fields: dict[str, Field] = {}

    def run(self, conditions: Sequence[Condition]) -> Finding:
        try:
            conditions = [self._resolve(each) for each in conditions]
            filters = [each for each in conditions if not each.function]
            totals = [each for each in conditions if each.function]
            group = self._choose(conditions)
            records, is_whole = self._in_period(group, conditions)
            outcomes = [self._passes(record, filters) for record in records]
            is_whole = is_whole and None not in outcomes
            if not totals:
                return self._any_record(filters, records, outcomes, is_whole)
            passed = [record for record, ok in zip(records, outcomes, strict=True) if ok]
            findings = [self._total(each, passed, is_whole) for each in totals]
        except Unreadable as reason:
            return Finding(Verdict.NO_DATA, str(reason))
        is_met = all(finding.verdict is Verdict.MET for finding in findings)
        text = ", ".join(finding.text for finding in findings)
        return Finding(Verdict.MET if is_met else Verdict.SHORT, text, findings[-1].value)

    def _field(self, condition: Condition) -> Field:
        if condition.field not in self._fields:
            self._fields[condition.field] = Field(condition.field)
        return self._fields[condition.field]

    def _has(self, group: Group, condition: Condition) -> bool:
        return any(map(self._field(condition).exists, group.records))

    def _named_lists(self, condition: Condition) -> list[Group]:
        name = results.key_words(condition.field.rpartition(".")[2])
        return [group for group in self._data.groups if group.depth and group.name == name]

    def _resolve(self, condition: Condition) -> Condition:
        """`count`, a list's name, and `commits` for a list with no name all count records."""
        if condition.function == "count" or not isinstance(condition.value, Decimal):
            return condition
        groups, vocabulary = self._data.groups, self._vocabulary
        if condition.field.lower() == "count":
            counts = len(groups) > 1 or not self._has(groups[0], condition)
            counts = counts and not any(self._has(group, condition) for group in groups[1:])
        else:
            countable = clauses.stems(vocabulary["countable"], vocabulary)
            is_field = any(
                self._field(condition).number(record) is not None
                for group in groups
                for record in group.records
            )
            named = self._named_lists(condition)
            has_records = any(group.records for group in named)
            counts = (bool(named) and not (is_field and has_records and self._has(named[0], condition))) or (
                not is_field and clauses.stem(condition.field.lower(), vocabulary) in countable
            )
        return replace(condition, function="count") if counts else condition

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
            if len({tuple(self._named_lists(each)[:1] and [each.field]) for each in counted}) > 1:
                raise Unreadable("the rule counts two different lists at once")
        fitting = [
            group
            for group in groups
            if all(self._has(group, each) for each in measured) or (counted and not group.records)
        ]
        if not fitting:
            raise Unreadable(self._what_is_missing(conditions))
        fitting = [group for group in fitting if group.depth == fitting[0].depth]
        dated = [group for group in fitting if any(record.span for record in group.records)]
        if len(dated or fitting) > 1:
            names = " and ".join("_".join(group.name) for group in (dated or fitting)[:3])
            raise Unreadable(f"the rule could mean several lists: {names}")
        return (dated or fitting)[0]

    def _what_is_missing(self, conditions: Sequence[Condition]) -> str:
        groups = self._data.groups
        if len(groups) > 1 and not any(group.records for group in groups[1:]):
            return "nothing is recorded for that time"
        lacking = [each.field for each in conditions if not any(self._has(g, each) for g in groups)]
        known = ["_".join(group.name) for group in groups if group.name]
        known += [name for group in groups for each in group.records[:1] for name in fields.names(each)]
        wanted = " and ".join(lacking or [each.field for each in conditions])
        return (
            f"no record has {wanted}; the fields are {', '.join(list(dict.fromkeys(known))[:25]) or 'none'}"
        )

    def _in_period(self, group: Group, conditions: Sequence[Condition]) -> tuple[list[Record], bool]:
        """The period's records, and whether these are surely all of them."""
        span, records = self._window.span, []
        is_whole = not self._data.may_continue(group, span)
        has_number = any(isinstance(each.value, Decimal) for each in conditions)
        takes_undated = (
            self._window.takes_undated and has_number and not any(r.span or r.doubts for r in group.records)
        )
        lists = [each for each in self._data.groups if each.depth > group.depth]
        if not group.depth:  # an undated summary is of the days that its rows are of
            takes_undated &= all(span.holds(r.span.first) for each in lists for r in each.records if r.span)
        else:  # a part, such as one line of a split purchase, may have another label than its whole
            labels = [each for each in conditions if isinstance(each.value, str)]
            parts = (r for each in lists for r in each.records if r.span and span.holds(r.span.first))
            is_whole &= not labels or not any(self._passes(part, labels) for part in parts)
        for record in group.records:
            if record.doubts is not None:
                is_whole &= bool(record.doubts) and not any(map(span.holds, record.doubts))
            elif record.span is None:
                records += [record] if takes_undated else []
                is_whole &= takes_undated
            elif span.holds(record.span.first) and span.holds(record.span.last):
                records.append(record)
            elif record.span.first <= span.last and span.first <= record.span.last:
                is_whole = False
        return records, is_whole

    def _passes(self, record: Record, conditions: Sequence[Condition]) -> bool | None:
        outcomes = [self._holds(record, each) for each in conditions]
        return False if False in outcomes else None if None in outcomes else True

    def _holds(self, record: Record, condition: Condition) -> bool | None:
        if isinstance(condition.value, Decimal):
            number = self._field(condition).number(record)
            if number is None or (condition.is_cap and number * (condition.value or 1) < 0):
                return None  # a cap on spending, read from a tool that counts it with the other sign
            return _COMPARE[condition.op](number, condition.value)
        values = self._field(condition).values(record)
        texts = [str(value).strip().strip("'").casefold() for value in values if value is not None]
        wanted = str(condition.value).casefold()
        if not texts:
            return None
        if condition.op == "contains":
            return any(wanted in text for text in texts)
        return (wanted in texts) == (condition.op == "=")

    def _any_record(
        self,
        conditions: Sequence[Condition],
        records: Sequence[Record],
        outcomes: Sequence[bool | None],
        is_whole: bool,
    ) -> Finding:
        # One small purchase says nothing about a cap that another one broke.
        labels = [each for each in conditions if not isinstance(each.value, Decimal)]
        only_caps = len(labels) < len(conditions) and all(
            each.is_cap or each in labels for each in conditions
        )
        meant = (ok for record, ok in zip(records, outcomes, strict=True) if self._passes(record, labels))
        if only_caps and {True, False} <= set(meant):
            raise Unreadable("some records are within the cap and some are not; use sum(…)")
        if True in outcomes and (is_whole or not only_caps):
            return self._describe(Verdict.MET, records[outcomes.index(True)], conditions)
        if not is_whole:
            raise Unreadable("the data is incomplete or unclear")
        if not records:
            raise Unreadable("nothing is recorded for that time")
        closest = max(records, key=lambda record: self._closeness(record, conditions))
        return self._describe(Verdict.SHORT, closest, conditions)

    def _closeness(self, record: Record, conditions: Sequence[Condition]) -> list[Decimal]:
        held = Decimal(sum(bool(self._holds(record, each)) for each in conditions))
        return [held, *(self._field(each).number(record) or Decimal(0) for each in conditions)]

    def _describe(self, verdict: Verdict, record: Record, conditions: Sequence[Condition]) -> Finding:
        seen = {}
        for each in conditions:
            field, name = self._field(each), each.field.replace("_", " ")
            if isinstance(each.value, Decimal) and (number := field.number(record)) is not None:
                seen[name] = f"{_show(number)} {name}"
            else:
                text = str(next(iter(field.values(record)), "unknown"))
                seen[name] = f"{name} {text.partition(chr(10))[0][:60]}"
        return Finding(verdict, ", ".join(seen.values()))

    def _total(self, condition: Condition, records: Sequence[Record], is_whole: bool) -> Finding:
        name, threshold = condition.field.replace("_", " "), condition.value
        if not isinstance(threshold, Decimal):
            raise Unreadable("the rule compares its measure with nothing")
        if condition.function == "count":
            values = [Decimal(1)] * len(records)
            name = "records" if name == "count" else name
            name = re.sub("ies$", "y", name).removesuffix("s") if len(records) == 1 else name
        else:
            numbers = [self._field(condition).number(record) for record in records]
            values = [number for number in numbers if number is not None]
            is_whole = is_whole and len(values) == len(numbers)
            if not values:
                raise Unreadable("nothing is recorded for that time")
        total = sum(values, Decimal(0))
        if total < 0 <= threshold:
            raise Unreadable(f"{name} adds up to {_show(total)}, so this tool counts it as negative")
        compare = _COMPARE[condition.op]
        spent = sum((value for value in values if value < 0), Decimal(0))
        if (
            threshold < 0 < max(values, default=0)
            and compare(total, threshold)
            and (not spent or not compare(spent, threshold))
        ):
            raise Unreadable(f"{name} is within its cap only because of positive amounts")
        # What is missing can only push a total further the way that it already goes.
        beyond = total + (abs(threshold) + 1) * (-1 if min(total, threshold) < 0 else 1)
        is_final = compare(beyond, threshold) == compare(total, threshold) and (
            condition.op not in ("=", "!=") or abs(total) > abs(threshold)
        )
        if not is_whole and not is_final:
            raise Unreadable("the data is incomplete or unclear")
        verdict = Verdict.MET if compare(total, threshold) else Verdict.SHORT
        return Finding(verdict, f"{_show(total)} {name}", round(total, 6) if abs(total) < 10**20 else total)
