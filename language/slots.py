"""One item of a question, and the amounts that it takes."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import ROUND_DOWN, ROUND_UP, Decimal
from typing import NamedTuple

from ..core import amounts, currencies, units
from ..core.errors import Refused
from ..core.terms import Terms
from . import clauses, durations, vocabulary
from .durations import Duration


class Counted(NamedTuple):
    """A number with the word that follows it, as in 5 km."""

    number: Decimal
    unit: str


Amount = Decimal | Duration | Counted


@dataclass(frozen=True)
class Slot:
    """It takes a number if it has a `unit`, which may be empty."""

    name: str
    unit: str | None = None
    goal: Decimal | None = None
    is_limit: bool = False
    abstains: bool = False

    @classmethod
    def of(cls, name: str, terms: Terms) -> Slot:
        unit = None if terms.aim is None else terms.unit or ""
        return cls(name, unit, terms.goal, terms.limit is not None, terms.abstains)

    def takes(self, said: Amount) -> bool:
        if self.unit is None or isinstance(said, Decimal):
            return self.unit is not None
        if not isinstance(said, Counted):
            return durations.unit_size(self.unit) is not None
        if currencies.named_in(said.unit) and (currencies.named_in(self.unit) or not self.unit):
            return True
        return self._is_own(said.unit) or None not in (_metres(said.unit), _metres(self.unit))

    def in_unit(self, said: Amount) -> Decimal:
        """Of an amount that it takes. Raises `Refused` for money in another currency."""
        if isinstance(said, Decimal):
            return said
        if not isinstance(said, Counted):
            size = durations.unit_size(self.unit) or Decimal(1)
            return self._rounded(durations.seconds(said, size, self.goal) / size)
        given, own = currencies.named_in(said.unit), currencies.named_in(self.unit or "")
        if given and own and given != own:
            raise Refused(f"That is in {given}, and the promise counts {own}. Send the amount in {own}.")
        given_size, own_size = _metres(said.unit), _metres(self.unit or "")
        if given_size and own_size:
            return self._rounded(said.number * given_size / own_size)
        return said.number

    def _is_own(self, word: str) -> bool:
        known = vocabulary.load()
        return clauses.stem(word, known) in clauses.stems(clauses.tokens(self.unit or ""), known)

    def _rounded(self, amount: Decimal) -> Decimal:
        """In the owner's favour: three times 20 minutes reach a target of an hour, and keep such a limit."""
        rounded = amount.quantize(Decimal("0.0001"), ROUND_DOWN if self.is_limit else ROUND_UP)
        return Decimal(amounts.plain(rounded))


def _metres(word: str) -> Decimal | None:
    unit = units.UNITS.get("metre" if word.lower() == "m" else word.lower())
    return unit.size if unit and unit.dimension == "distance" else None
