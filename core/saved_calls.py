"""A stake's exact call, and the slots in it that each debt fills."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from typing import Any

from . import amounts, currencies

AMOUNT, CENTS, DEBT = SLOTS = ("{amount}", "{cents}", "{debt}")

# A doubled opening brace is matched too, so that it is reported and not half filled.
_SLOT = re.compile(r"\{?\{[A-Za-z_][\w.]{0,40}\}")

Values = Mapping[str, Decimal | str]


def slots(call: object) -> set[str]:
    """All that is written like a slot, known or not."""
    return {slot for text in _texts(call) for slot in _SLOT.findall(text)}


def sums(amount: Decimal | None, currency: str | None) -> dict[str, Decimal]:
    """What the slots for money stand for. One that cannot be worked out is left out."""
    if amount is None:
        return {}
    cents = currencies.in_minor_units(amount, currency or currencies.DEFAULT)
    return {AMOUNT: amount} if cents is None else {AMOUNT: amount, CENTS: cents}


def filled(call: dict[str, Any], values: Values) -> dict[str, Any]:
    """A sum that stands alone becomes a number. A slot with no value stays."""

    def spelled(slot: re.Match[str]) -> str:
        value = values.get(slot[0], slot[0])
        return value if isinstance(value, str) else amounts.plain(value)

    def fill(value: object) -> object:
        if not isinstance(value, str):
            return value
        if isinstance(number := values.get(value), Decimal):
            return float(number) if number % 1 else int(number)
        return _SLOT.sub(spelled, value)

    return {key: with_values(value, fill) for key, value in call.items()}


def with_values(value: object, change: Callable[[object], object]) -> object:
    if isinstance(value, dict):
        return {key: with_values(each, change) for key, each in value.items()}
    if isinstance(value, list):
        return [with_values(each, change) for each in value]
    return change(value)


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts(each)
