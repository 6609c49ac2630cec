"""The monthly cap: the most that is paid unasked, in each currency."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from ..values import amounts, currencies

BARE = ""  # the currency of a number that names none

_PART = re.compile(r"(?P<before>[^\d\s.,]*) ?(?P<number>[\d.,]+) ?(?P<after>[^\d\s.,]*)")
# A comma between two digits belongs to a number, as in 5,000.
_SEPARATOR = re.compile(r"(?<!\d), ?|,(?!\d) ?| and ")


@dataclass(frozen=True)
class Cap:
    limits: Mapping[str, Decimal]

    @property
    def is_bare(self) -> bool:
        return BARE in self.limits

    def named(self, currency: str) -> Cap:
        """With a bare number taken to be in this currency."""
        return Cap({currency: self.limits[BARE]}) if self.is_bare else self

    def is_below(self, other: Cap) -> bool:
        """Leaving a currency out is lowering the cap: a stake in it then waits for a yes."""
        return any(self.limits.get(code, Decimal(-1)) < most for code, most in other.limits.items())

    def at_least(self, other: Cap) -> Cap:
        codes = {*self.limits, *other.limits}
        return Cap({code: max(each.limits.get(code, Decimal(0)) for each in (self, other)) for code in codes})

    def __str__(self) -> str:
        return ", ".join(f"{amounts.plain(most)} {code}".strip() for code, most in self.limits.items())


def parse(value: object) -> Cap:
    parts = [_part(text) for text in _SEPARATOR.split(str(value).strip())]
    limits = dict(part for part in parts if part)
    if len(limits) < len(parts) or (BARE in limits and len(limits) > 1):
        raise ValueError(value)
    return Cap(limits)


def _part(text: str) -> tuple[str, Decimal] | None:
    found = _PART.fullmatch(text)
    if found is None or (found["before"] and found["after"]):
        return None
    most, code = amounts.parse(found["number"]), currencies.code(found["before"] or found["after"])
    return (code, most) if most is not None and re.fullmatch("([A-Z]{3,7})?", code) else None
