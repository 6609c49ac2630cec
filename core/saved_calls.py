"""A stake's exact call, and the slots in it that each debt fills."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from typing import Any

from ..values import amounts, currencies

AMOUNT, CENTS, DEBT = ("{amount}", "{cents}", "{debt}")

# A doubled opening brace is matched too, so that it is reported and not half filled.
_SLOT = re.compile(r"\{?\{[A-Za-z_][\w.:]{0,40}\}")
_UNITS = re.compile(r"\{units:([0-9]{1,2})\}")

Values = Mapping[str, Decimal | str]


def slots(call: object) -> set[str]:
    """All that is written like a slot, known or not."""
    return {slot for text in _texts(call) for slot in _SLOT.findall(text)}


def is_sum(slot: str) -> bool:
    return slot in (AMOUNT, CENTS) or decimals(slot) is not None


def decimals(slot: str) -> int | None:
    """The N of {units:N}."""
    found = _UNITS.fullmatch(slot)
    return int(found[1]) if found else None


def sums(call: object, amount: Decimal | None, currency: str | None) -> dict[str, Decimal | str]:
    """What the call's slots for money stand for. One that cannot be worked out is left out."""
    if amount is None:
        return {}
    values: dict[str, Decimal | str] = {AMOUNT: amount}
    if (cents := currencies.in_minor_units(amount, currency or currencies.DEFAULT)) is not None:
        values[CENTS] = cents
    for slot in slots(call):
        # As text, because a JSON number of that size loses digits in most wallets.
        if (power := decimals(slot)) is not None:
            values[slot] = amounts.plain(amount.scaleb(power))
    return values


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
