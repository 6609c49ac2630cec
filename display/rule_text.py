"""A proof rule in words."""

from __future__ import annotations

import re
from decimal import Decimal

from ..core.conditions import Condition, Rule
from . import wording

_AMOUNTS = {
    ">=": "{} or more",
    "<=": "{} or less",
    ">": "more than {}",
    "<": "less than {}",
    "=": "exactly {}",
    "!=": "anything but {}",
}
_TEXTS = {"=": "{} {}", "!=": "{} other than {}", "contains": "{} with {} in it"}


def describe(rule: Rule) -> str:
    text = ", or ".join(" and ".join(map(_condition, group)) for group in rule.alternatives)
    return wording.safe(text, 1500)


def _condition(condition: Condition) -> str:
    name = "records" if condition.field == "count" else re.sub("[_.]", " ", condition.name)
    value = condition.value
    if value is None:
        return name
    if not isinstance(value, Decimal):
        return _TEXTS[condition.op].format(name, f'"{value}"')
    total = " in all" if condition.function == "sum" else ""
    if condition.unit and condition.function != "count":
        return _AMOUNTS[condition.op].format(wording.amount(value, condition.unit)) + total
    if wording.singular(name) != name or name == "km":  # it reads as a unit
        return _AMOUNTS[condition.op].format(wording.amount(value, name)) + total
    return f"{name} {_AMOUNTS[condition.op].format(wording.number(value))}{total}"
