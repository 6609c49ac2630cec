"""The value that a rule's field name stands for in one record."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from ...values import units
from .. import results, signs
from .dataset import Key, Record

_AIMS = {"goal", "goals", "target", "targets", "needed"}
# `sport` may be `sport_name`, and `steps` may be `total_steps`.
_AFFIXES = (("", "name"), ("", "type"), ("", "count"), ("total", ""), ("", "total"), ("", "today"))
# Words that leave a time or a distance the record's own, from the best to the worst.
_OWN = {
    "time": ("", "total", "duration", "moving", "asleep", "sleep", "time", "screen", "today", "in",
             "elapsed", "workout", "length"),
    "distance": ("", "total", "distance", "in", "today", "length"),
}  # fmt: skip


class Field:
    def __init__(self, name: str) -> None:
        self._words = [results.key_words(part) for part in name.split(".")]
        self._path = ["".join(words) for words in self._words]
        self._unit = units.UNITS.get(name.lower())
        self._wants_aim = any(_AIMS.intersection(words) for words in self._words)
        self._closeness: dict[Key, int | None] = {}

    def keys(self, record: Record) -> list[Key]:
        """Those that fit best. Several if they fit equally well."""
        found = [(closeness, key) for key in record.fields if (closeness := self._fit(key)) is not None]
        best = min((closeness for closeness, _ in found), default=0)
        return [key for closeness, key in found if closeness == best]

    def values(self, record: Record) -> list[Any]:
        # A timer that is still running has a negative duration.
        values = [
            None
            if "duration" in key[-1] and (units.number(record.fields[key]) or 0) < 0
            else record.fields[key]
            for key in self.keys(record)
        ]
        return [each for value in values for each in (value if isinstance(value, list) else [value])]

    def number(self, record: Record) -> Decimal | None:
        number = self._number(record)
        return None if number == 0 and signs.says_no_data(record.fields.values()) else number

    def quantities(self, record: Record) -> list[Quantity]:
        """For a name that is a unit: the times or distances that are most likely the record's own."""
        found = list(_quantities(record, self._unit.dimension)) if self._unit else []
        best = min((each.rank for each in found), default=None)
        return [each for each in found if each.rank == best]

    def _number(self, record: Record) -> Decimal | None:
        if self._unit and self._unit.dimension == "time" and _is_split(record):
            return None
        if (values := self.values(record)) or self._unit is None:
            return _only([units.number(value) for value in values])
        found = self.quantities(record)
        size = _only([each.size for each in found])
        if not found and self._unit.dimension == "time":
            size = _time_spent(record)
        return None if size is None or size < 0 else size / self._unit.size

    def exists(self, record: Record) -> bool:
        return bool(self.values(record)) or self.number(record) is not None

    def _fit(self, key: Key) -> int | None:
        if key not in self._closeness:
            self._closeness[key] = self._measure_fit(key)
        return self._closeness[key]

    def _measure_fit(self, key: Key) -> int | None:
        if not self._wants_aim and any(_AIMS.intersection(words) for words in key):
            return None
        path, size, last = ["".join(words) for words in key], len(self._path), self._path[-1]
        if path[-size:] == self._path:
            return len(key)
        spellings = {f"{a}{stem}{z}" for a, z in _AFFIXES for stem in (last, last.removesuffix("s"))}
        if path[-size:-1] == self._path[:-1] and path[-1] in spellings and self._unit is None:
            return 100 + len(key)
        # `author` may be an object, and then stands for its name or login.
        return 200 if path[-size - 1 : -1] == self._path and path[-1] in ("name", "login") else None


def names(record: Record) -> list[str]:
    return [".".join("_".join(words) for words in key) for key in record.fields]


def _time_spent(record: Record) -> Decimal | None:
    """From its start to its end. Time in bed is not sleep, so time awake comes off, if it is told."""
    if record.seconds is None:
        return None
    for key, value in record.fields.items():
        if "awake" in key[-1] or {"sleep", "duration"} <= set(key[-1]):
            unit = next((units.UNITS[word] for word in key[-1] if word in units.UNITS), None)
            awake = units.number(value) if "awake" in key[-1] else None
            return None if unit is None or awake is None else record.seconds - awake * unit.size
    return record.seconds


def _is_split(record: Record) -> bool:
    """Whether it has `hours` beside `minutes`, where each may be only a part of the time."""
    for key, value in record.fields.items():
        if "hours" in key[-1] and (hours := units.number(value)) is not None:
            sibling = (*key[:-1], tuple("minutes" if word == "hours" else word for word in key[-1]))
            minutes = units.number(record.fields.get(sibling))
            if minutes is not None and minutes < 60 and hours % 1 == 0 and (hours or minutes):
                return True
    return False


def _only(values: Sequence[Decimal | None]) -> Decimal | None:
    return values[0] if len(set(values)) == 1 else None


class _Rank(NamedTuple):
    """The lowest is the most likely to be the record's own."""

    depth: int
    name: int  # its place in `_OWN`
    is_in_text: bool


class Quantity(NamedTuple):
    rank: _Rank
    size: Decimal | None  # in seconds or metres
    key: Key
    unit: str = ""  # as its key states it


def _quantities(record: Record, dimension: str) -> Iterator[Quantity]:
    """The record's own times or distances."""
    own = _OWN[dimension]
    for key, value in record.fields.items():
        stated = [word for word in key[-1] if word in units.UNITS or word == "m"]
        rest = [word for word in key[-1] if word not in stated] or [""]
        if not set(rest) <= set(own) or any(_AIMS.intersection(words) for words in key):
            continue
        rank = _Rank(len(key), max(map(own.index, rest)), is_in_text=False)
        sibling = record.fields.get((*key[:-1], (*key[-1], "unit")))
        name = stated[0] if stated else str(sibling).lower()
        is_named = dimension == "distance" and "distance" in rest
        unit = units.UNITS.get("meter" if name == "m" and is_named else name)
        if unit is not None and unit.dimension == dimension:
            number = units.number(value)
            yield Quantity(rank, None if number is None else number * unit.size, key, name if stated else "")
        elif isinstance(value, str) and (rest != ["time"] or ":" not in value):
            bare_m = dimension if is_named or {"duration", "time"} & set(rest) else ""
            for size in units.in_text(value, dimension, bare_m):
                yield Quantity(rank._replace(is_in_text=True), size, key)
