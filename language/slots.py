"""One item of a question, and the amounts that it takes."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import ROUND_DOWN, ROUND_UP, Decimal
from typing import NamedTuple

from ..display import answer_text
from ..terms import Terms
from ..values import amounts, currencies, units
from ..values.goals import Reach
from . import chinese, clauses, durations, vocabulary
from .durations import Duration


class Counted(NamedTuple):
    """A number with the word that follows it, as in 5 km."""

    number: Decimal
    unit: str


Amount = Decimal | Duration | Counted

_LIKELY_MINUTES = range(200)  # where kilometres are counted, "45m" is no distance

# Lengths of time have a reader of their own.
_MEASURES = {
    name: unit for name, unit in (units.UNITS | units.TRANSLATED).items() if unit.dimension == "distance"
} | {
    name: units.Unit(dimension, Decimal(size))
    for dimension, size, names in (
        ("distance", "1", "m"),
        ("distance", "1000", "k"),
        ("volume", "1", "ml 毫升"),
        ("volume", "1000", "l litre litres liter liters litro litros litri 升"),
        ("mass", "1", "g gram grams gramos gramm grammes grammi gramas 克"),
        ("mass", "1000", "kg kilo kilos chili 公斤 千克"),
        ("mass", "453.59237", "lb lbs"),
    )
    for name in names.split()
}


@dataclass(frozen=True)
class Slot:
    """It takes a number if it has a `unit`, which may be empty."""

    name: str
    unit: str | None = None
    goal: Decimal | None = None
    is_limit: bool = False
    abstains: bool = False
    usual: Decimal | None = None  # about how large its amounts are
    has_rest_days: bool = False

    @classmethod
    def of(cls, name: str, terms: Terms) -> Slot:
        unit = None if terms.goal is None else terms.unit or ""
        goal = terms.goal
        usual = max(goal.amount, goal.start) if isinstance(goal, Reach) else terms.amount
        is_limit = terms.limit is not None
        return cls(name, unit, terms.amount, is_limit, terms.abstains, usual, terms.has_rest_days)

    def takes(self, said: Amount) -> bool:
        if self.unit is None or isinstance(said, Decimal):
            return self.unit is not None
        if not isinstance(said, Counted):
            return durations.unit_size(self.unit) is not None
        if currencies.named_in(said.unit) and (currencies.named_in(self.unit) or not self.unit):
            return True
        if said.unit == "m" and said.number in _LIKELY_MINUTES and (self._factor("m") or 1) < 1:
            return False
        return self._is_own(said.unit) or self._factor(said.unit) is not None

    def in_unit(self, said: Amount) -> Decimal:
        """Of an amount that it takes. Raises `Refused` for money in another currency."""
        if isinstance(said, Decimal):
            return said
        if not isinstance(said, Counted):
            size = durations.unit_size(self.unit) or Decimal(1)
            return self._rounded(durations.seconds(said, size, self.goal) / size)
        given, own = currencies.named_in(said.unit), currencies.named_in(self.unit or "")
        if given and own and given != own:
            raise answer_text.other_currency(given, own)
        factor = self._factor(said.unit)
        if factor is None or self._is_own(said.unit):
            return said.number
        return self._rounded(said.number * factor)

    def _factor(self, word: str) -> Decimal | None:
        """What turns an amount in that unit into its own, if anything does."""
        given, own = _MEASURES.get(word), _MEASURES.get(units.folded(self.unit or ""))
        if word == "k" and (own is None or own.dimension != "distance"):
            return None if durations.unit_size(self.unit) else Decimal(1000)
        return given.size / own.size if given and own and given.dimension == own.dimension else None

    def _is_own(self, word: str) -> bool:
        if chinese.is_in(word):
            return (self.unit or "").startswith(word)
        known = vocabulary.load()
        return clauses.stem(word, known) in clauses.stems(clauses.tokens(self.unit or ""), known)

    def _rounded(self, amount: Decimal) -> Decimal:
        """In the owner's favour: three times 20 minutes reach a target of an hour, and keep such a limit."""
        rounded = amount.quantize(Decimal("0.0001"), ROUND_DOWN if self.is_limit else ROUND_UP)
        return Decimal(amounts.plain(rounded))
