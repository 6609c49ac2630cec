"""A promise's `proof_map`: where a tool's result keeps its records, their dates and their measures."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import Any, TypeVar

from ...core.conditions import Condition, Rule
from ...values import units
from ..selection import Kind, Overlaps
from ..timestamps import DateIs
from . import paths, templates
from .paths import Path

LONGEST = 2000  # characters, as JSON
MOST_FIELDS = 12
MOST_ALTERNATIVES = 3

FORM = """\
proof_map is an object. Its keys, of which only date or date_is is always needed:
records: the path to the list of records, or to the one record, or to the text that holds them, such as \
"data.items" or "output". Leave it out for the whole result. A CSV, Markdown or TOON table needs no more: \
its columns are the paths.
header: for rows of values, the path to the column names, or true if the first row or line is a heading.
lines: for other text, a template of one record, such as "{name} - {km} km on {date}" or "ID: {id}\\nDate: \
{date}". It fits from the start of a line, {_} skips text, and the holes are the paths.
empty: words by which the tool says that it has no records.
date: the path to a record's date. end: the path to its end, if it has one.
date_is: "instant" (the default: an epoch, or a time with its offset), "local" (the user's clock, whatever \
offset is written), "utc" (UTC, with no offset written), "day" (the calendar day as written, also as \
midnight UTC or 20260302), or "now" (no date: it is the present state, as an inbox is, or the call itself \
picks the day).
day_first: true or false, for dates such as 3/4/2026.
counts_on: "end" for sleep, which belongs to the day on which it ended.
fields: each name in the rule, with its path or with {"from": path, "unit": ms|s|min|h|m|km|mi or a label, \
"times": a factor such as -0.01, "kind": "adds_up" (the default), "latest" (a running total of the day, or a \
level such as weight) or "lifetime" (a total that never resets; its gain counts)}. minutes, hours, km and \
miles are converted from unit, or from text such as "1h 5m"; with end, minutes and hours need no field.
counts: the rule's name for the number of records, such as "commits". The name count needs nothing.
skip: records to leave out, such as {"state": "draft"}. id: the path to a record's id, if not "id".
overlaps: "once" if records at the same time are one event from two devices, "each" if they all count.
more: the path to a flag or cursor that says there are further pages.
Paths: a.b enters objects and lists, a.0 is a list's first item, a[type=1].b picks items, 'x.y' is a key \
with a dot, a|b is the first that is there, ../a is in the object around the record, and "{h} h {m} min" \
joins values. For an object keyed by day, records ends in * and the paths are $key and $value.
Example: {"records": "activities", "date": "start_time", "date_is": "local", "fields": {"sport": "type", \
"km": {"from": "distance", "unit": "m"}}}"""

_KEYS = ("records", "header", "lines", "empty", "date", "end", "date_is", "day_first", "counts_on", "fields",
         "counts", "skip", "id", "overlaps", "more")  # fmt: skip
_FIELD_KEYS = ("from", "unit", "times", "kind")

T = TypeVar("T")
E = TypeVar("E", bound=StrEnum)


class BadMap(Exception):
    """The text says what is wrong, for the model that wrote the map."""


class CountsOn(StrEnum):
    START = "start"
    END = "end"


@dataclass(frozen=True)
class Place:
    """Where a record keeps a value: the first of the paths that has one or, with `joined`, all of them."""

    text: str
    paths: tuple[Path, ...]
    joined: templates.Line | None = None


@dataclass(frozen=True)
class Field:
    name: str
    place: Place
    unit: str = ""
    times: Decimal | None = None
    kind: Kind = Kind.ADDS_UP

    @property
    def own_unit(self) -> units.Unit | None:
        """Of a bare number."""
        if self.unit == "m":
            return units.UNITS["min" if units.dimension_of(self.name) == "time" else "meter"]
        if self.unit:
            return units.UNITS.get(self.unit.lower())
        is_named_so = self.place.text.rpartition(".")[2].lower() == self.name
        return units.UNITS.get(self.name) if is_named_so else None

    @property
    def shown_unit(self) -> units.Unit | None:
        """Of the rule's numbers."""
        return units.UNITS.get(self.name) or self.own_unit


@dataclass(frozen=True)
class ProofMap:
    records: Path
    header: Path | bool
    lines: tuple[templates.Line, ...]
    empty: str
    date: Place | None  # None if the result is the present state
    end: Place | None
    date_is: DateIs
    day_first: bool | None
    counts_on: CountsOn
    fields: Mapping[str, Field]
    counts: str
    skip: Sequence[tuple[Place, frozenset[str]]]
    id: Place
    overlaps: Overlaps
    more: Path | None

    @property
    def length(self) -> Field | None:
        """The field that says how long a record lasted."""
        lasting = (each for each in self.fields.values() if each.kind is Kind.ADDS_UP)
        return next(
            (each for each in lasting if each.shown_unit and each.shown_unit.dimension == "time"), None
        )

    def field(self, name: str) -> Field | None:
        return self.fields.get(name.lower())

    def is_count(self, condition: Condition) -> bool:
        is_its_name = condition.field.lower() in ("count", self.counts) and not self.field(condition.field)
        return condition.function == "count" or (is_its_name and not isinstance(condition.value, str))

    def lacks(self, rule: Rule) -> list[str]:
        """The rule's names that it gives no meaning to."""
        return [
            each.field
            for each in rule.conditions
            if not (self.field(each.field) or self.is_count(each) or self._is_start_to_end(each))
        ]

    def _is_start_to_end(self, condition: Condition) -> bool:
        is_a_time = units.dimension_of(condition.field) == "time" and not isinstance(condition.value, str)
        return is_a_time and self.end is not None


def parse(given: Mapping[str, Any]) -> ProofMap:
    if len(str(given)) > 2 * LONGEST:  # an import may hold any; as text it is a little longer than as JSON
        raise BadMap(f"it is longer than {LONGEST:,} characters")
    given = _known(given, _KEYS, "proof_map")
    date_is = _choice(given, "date_is", DateIs.INSTANT)
    header, fields = given.get("header", False), _typed(given, "fields", dict, {})
    skip = _typed(given, "skip", dict, {})
    if max(len(fields), len(skip)) > MOST_FIELDS:
        raise BadMap(f"fields and skip hold at most {MOST_FIELDS} names each")
    try:
        parsed = ProofMap(
            records=paths.parse(_typed(given, "records", str, "")),
            header=header if isinstance(header, bool) else paths.parse(_typed(given, "header", str, "")),
            lines=templates.parse(_typed(given, "lines", str, "")) if "lines" in given else (),
            empty=_typed(given, "empty", str, ""),
            date=None if date_is is DateIs.NOW else _optional_place(given, "date"),
            end=None if date_is is DateIs.NOW else _optional_place(given, "end"),
            date_is=date_is,
            day_first=_typed(given, "day_first", bool, False) if "day_first" in given else None,
            counts_on=_choice(given, "counts_on", CountsOn.START),
            fields={name.lower(): _field(name, each) for name, each in fields.items()},
            counts=_typed(given, "counts", str, "").lower(),
            skip=[(_place(path), _spellings(values)) for path, values in skip.items()],
            id=_place(_typed(given, "id", str, "id")),
            overlaps=_choice(given, "overlaps", Overlaps.UNKNOWN),
            more=paths.parse(_typed(given, "more", str, "")) if "more" in given else None,
        )
    except ValueError as error:
        raise BadMap(str(error)) from None
    if faults := list(_faults(parsed)):
        raise BadMap("; ".join(faults))
    return parsed


def _faults(parsed: ProofMap) -> Iterator[str]:
    if parsed.date is None and parsed.date_is is not DateIs.NOW:
        yield 'it needs date, or date_is "now"'
    if parsed.counts_on is CountsOn.END and not (parsed.end or parsed.length):
        yield 'counts_on "end" needs end, or a field with a unit of time'
    for field in parsed.fields.values():
        if field.kind is Kind.LIFETIME and parsed.date is None:
            yield f"the gain of {field.name} can only be read from dated records"
        named, own = units.UNITS.get(field.name), field.own_unit
        if named and field.unit and (own is None or own.dimension != named.dimension):
            yield f"{field.name} cannot be converted from '{field.unit}'; name another unit, and use times"


def _field(name: str, given: object) -> Field:
    spec = _known(given if isinstance(given, dict) else {"from": given}, _FIELD_KEYS, f"the field {name}")
    times = spec.get("times")
    if times is not None and (type(times) not in (int, float) or not 1e-12 <= abs(times) <= 1e12):
        raise BadMap("times must be a number such as 0.01 or -1")
    return Field(
        name.lower(),
        _place(_typed(spec, "from", str, name)),
        _typed(spec, "unit", str, "")[:20],
        None if times is None else Decimal(str(times)),
        _choice(spec, "kind", Kind.ADDS_UP),
    )


def _optional_place(given: Mapping[str, Any], key: str) -> Place | None:
    return _place(_typed(given, key, str, "")) if key in given else None


def _place(text: str) -> Place:
    joined = templates.line(text)
    if joined.pieces == ("", ""):
        return _place(joined.holes[0])
    parts = joined.holes or text.split("|")
    if len(parts) > MOST_ALTERNATIVES:
        raise BadMap(f"'{text}' names more than {MOST_ALTERNATIVES} paths")
    return Place(text, tuple(map(paths.parse, parts)), joined if joined.holes else None)


def _spellings(values: object) -> frozenset[str]:
    return frozenset(map(paths.spelled, values if isinstance(values, list) else [values]))


def _known(given: Mapping[str, Any], keys: Sequence[str], owner: str) -> dict[str, Any]:
    """Without the blanks with which some models fill every key."""
    if unknown := [key for key in given if key not in keys]:
        raise BadMap(f"{owner} has no key '{unknown[0][:40]}'")
    return {key: value for key, value in given.items() if value not in (None, "")}


def _typed(given: Mapping[str, Any], key: str, kind: type[T], default: T) -> T:
    if not isinstance(value := given.get(key, default), kind):
        wanted = {"str": "text", "dict": "an object", "bool": "true or false"}[kind.__name__]
        raise BadMap(f"{key} must be {wanted}")
    return value


def _choice(given: Mapping[str, Any], key: str, default: E) -> E:
    options = type(default)
    if (value := given.get(key, default)) not in list(options):
        raise BadMap(f"{key} must be one of {', '.join(options)}")
    return options(value)
