"""The rule language: conditions joined by `and` and `or`, where `and` binds tighter."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NoReturn

from ..errors import Misused
from ..terms import Terms
from ..values import amounts, units
from ..values.goals import Reach

LONGEST = 1000
EXAMPLE = "sport = running and minutes >= 30"

_TOKEN = re.compile(r"""\s*("[^"]*"|'[^']*'|[<>!=]=|[<>=()]|[^\s<>!=()"']+|\S)""")
_FIELD = re.compile(r"[^\W\d][\w-]*(\.[\w-]+)*")
_OPS = (">=", "<=", ">", "<", "=", "!=", "contains")
_ORDERING = (">=", "<=", ">", "<")


@dataclass(frozen=True)
class Condition:
    """With no `op` it is a bare measure, which a target or a limit is then compared with."""

    field: str
    function: str = ""  # "sum", "count", "latest" for a value to reach, or none
    op: str = ""
    value: Decimal | str | None = None
    unit: str = ""  # of the value, if that is the promise's own amount

    @property
    def name(self) -> str:
        """What its value is an amount of: `sum(minutes)` against a target in hours is in hours."""
        ours, theirs = units.UNITS.get(self.field.lower()), units.named(self.unit)
        return units.in_english(self.unit) if ours and theirs and ours != theirs else self.field

    @property
    def measure(self) -> str:
        return f"{self.function}({self.field})" if self.function else self.field

    @property
    def is_cap(self) -> bool:
        """Whether data that comes later in the day could still break it."""
        if not isinstance(self.value, Decimal) or self.function == "latest":
            return False
        # Budgets write spending as negative, so `>= -50` is a cap too.
        is_zero = self.op == "=" and not self.value
        return is_zero or self.op in ("<", "<=") or (self.op in (">", ">=") and self.value < 0)

    def accepts(self, texts: Sequence[str]) -> bool:
        """Whether a field with these values, all casefolded, passes a comparison with text."""
        wanted = str(self.value).casefold()
        if self.op == "contains":
            return any(wanted in text for text in texts)
        return bool(texts) and (wanted in texts) == (self.op == "=")


@dataclass(frozen=True)
class Rule:
    alternatives: tuple[tuple[Condition, ...], ...]

    @property
    def conditions(self) -> list[Condition]:
        return [condition for group in self.alternatives for condition in group]

    @property
    def measures(self) -> list[Condition]:
        return [condition for condition in self.conditions if not condition.op]

    @property
    def is_cap(self) -> bool:
        return any(condition.is_cap for condition in self.conditions)

    def compared(self, op: str, value: Decimal, unit: str, function: str = "") -> Rule:
        """With its bare measure summed over the period, in this unit, and compared with the value."""

        def compare(measure: Condition) -> Condition:
            return Condition(measure.field, function or measure.function or "sum", op, value, unit)

        return Rule(
            tuple(tuple(each if each.op else compare(each) for each in group) for group in self.alternatives)
        )


def parse(text: str) -> Rule:
    if len(text) > LONGEST:
        raise Misused(f"The rule is longer than {LONGEST:,} characters. Example: {EXAMPLE}")
    return _Parser(text).rule()


def of(terms: Terms) -> Rule:
    """The promise's rule, with a bare measure set against its target, limit or value to reach."""
    rule, goal, unit = parse(terms.rule or ""), terms.goal, terms.unit or ""
    if isinstance(goal, Reach):
        return rule.compared("<=" if goal.amount < goal.start else ">=", goal.amount, unit, "latest")
    if goal is None:
        return rule
    return rule.compared(">=" if terms.limit is None else "<=", goal.amount, unit)


class _Parser:
    def __init__(self, text: str) -> None:
        found = list(_TOKEN.finditer(text))
        self._tokens = [*(each[1] for each in found), ""]
        self._places = [*(each.start(1) for each in found), len(text)]
        self._at = 0

    def rule(self) -> Rule:
        alternatives = [[self._condition()]]
        while self._peek():
            if self._peek() not in ("and", "or"):
                self._fail("'and', 'or' or the end")
            if self._take().lower() == "or":
                alternatives.append([])
            alternatives[-1].append(self._condition())
        return Rule(tuple(map(tuple, alternatives)))

    def _condition(self) -> Condition:
        field, function = self._field(), ""
        if self._peek() == "(":
            if field.lower() not in ("sum", "count", "len"):
                self._at -= 1
                self._fail("sum(…), count(…) or a field's name")
            self._take()
            function, field = "sum" if field.lower() == "sum" else "count", self._field()
            if self._peek() != ")":
                self._fail("')'")
            self._take()
        if self._peek() in ("", "and", "or"):
            return Condition(field, function)
        if (op := self._peek().replace("==", "=")) not in _OPS or (function and op == "contains"):
            self._fail("one of " + " ".join(_OPS))
        self._take()
        return Condition(field, function, op, self._value(op, bool(function) or field == "count"))

    def _field(self) -> str:
        if not _FIELD.fullmatch(self._peek()) or self._peek() in ("and", "or"):
            self._fail("a field's name")
        return self._take()

    def _value(self, op: str, is_total: bool) -> Decimal | str:
        number = amounts.parse(self._peek().removeprefix("-"))
        if number is not None and op != "contains":
            return -number if self._take().startswith("-") else number
        if op in _ORDERING or is_total:
            self._fail("a number such as 30 or 7.5")
        if len(self._peek()) > 2 and self._peek()[0] in "\"'":
            return self._take()[1:-1]
        words = []
        while self._peek() not in ("", "and", "or") and self._peek()[0] not in "<>!=()\"'":
            words.append(self._take())
        return " ".join(words) or self._fail("a value")

    def _peek(self) -> str:
        return self._tokens[self._at].lower()

    def _take(self) -> str:
        self._at += 1
        return self._tokens[self._at - 1]

    def _fail(self, wanted: str) -> NoReturn:
        found = f"'{self._tokens[self._at][:30]}'" if self._peek() else "the end"
        raise Misused(
            f"I cannot read the rule at character {self._places[self._at] + 1}: "
            f"expected {wanted}, found {found}. Example: {EXAMPLE}"
        )
