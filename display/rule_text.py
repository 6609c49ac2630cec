"""A proof's rule in words."""

from __future__ import annotations

import re
from decimal import Decimal

from ..core.conditions import Condition, Rule
from . import reading_text, wording
from .catalogue import _, pgettext


def in_words(rule: Rule) -> str:
    both, either = pgettext("between conditions", " and "), pgettext("between conditions", ", or ")
    return wording.safe(either.join(both.join(map(_condition, group)) for group in rule.alternatives), 1500)


def _condition(condition: Condition) -> str:
    field, value = re.sub("[_.]", " ", condition.name), condition.value
    if value is None:
        return _("records") if condition.field == "count" else field
    if not isinstance(value, Decimal):
        return _text(field, condition.op, value)
    if condition.field == "count" and value == int(value):
        text = _bound(condition.op, reading_text.records(int(value)))
    elif condition.unit and condition.function != "count":
        text = _bound(condition.op, wording.amount(value, condition.unit))
    elif wording.singular(field) != field or field == "km":  # it reads as a unit
        text = _bound(condition.op, wording.amount(value, field))
    else:
        text = f"{field} {_bound(condition.op, wording.number(value))}"
    return _("{amount} in all", amount=text) if condition.function == "sum" else text


def _bound(op: str, amount: str) -> str:
    return {
        ">=": _("{amount} or more", amount=amount),
        "<=": _("{amount} or less", amount=amount),
        ">": _("more than {amount}", amount=amount),
        "<": _("less than {amount}", amount=amount),
        "=": _("exactly {amount}", amount=amount),
        "!=": _("anything but {amount}", amount=amount),
    }[op]


def _text(field: str, op: str, value: object) -> str:
    if op == "!=":
        return _('{field} other than "{value}"', field=field, value=value)
    if op == "contains":
        return _('{field} with "{value}" in it', field=field, value=value)
    return f'{field} "{value}"'
