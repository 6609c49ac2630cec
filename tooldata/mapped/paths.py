"""The paths of a map, such as `data.items`, `measures[type=1].value` and `../date`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from ...display import reading_text
from .. import results
from ..results import Misfit, Unreadable

MOST_STEPS = 10
MOST_RECORDS = 20_000
MOST_VISITS = 1_000_000  # of values, by all the paths of a map together
LONGEST_SHARED = 500  # characters of a value that the records around it share

ABSENT: Any = object()  # unlike a null, the key itself is not there

T = TypeVar("T")

_HOLDERS = (dict, list)
_CHARACTERS_A_VISIT = 8  # of JSON inside a string, which has to be parsed
_STEP = re.compile(r"\.?(?:'([^']+)'|([^.\[\]']+)|\[([^\[\]]*)\])")


class Step(NamedTuple):
    key: str
    equals: str | None = None  # then it keeps the items of a list whose `key` has this value


@dataclass(frozen=True)
class Path:
    text: str
    steps: tuple[Step, ...]
    up: int = 0  # how many enclosing objects it climbs first


class Records(NamedTuple):
    items: list[Any]
    holders: list[tuple[Any, ...]]  # the objects around each item, outermost first


def parse(text: str) -> Path:
    """Raises `ValueError` with the reason."""
    rest, up = text.strip(), 0
    while rest.startswith("../"):
        rest, up = rest[3:], up + 1
    rest = "" if rest in ("$", ".") else rest.removeprefix("$.")
    steps, at = [], 0
    while at < len(rest):
        if not (found := _STEP.match(rest, at)):
            raise ValueError(f"'{text}' is no path")
        at, (quoted, plain, bracketed) = found.end(), found.groups()
        if bracketed is None:
            steps.append(Step(quoted or plain))
        elif bracketed not in ("", "*"):  # a list is entered anyway
            key, sign, value = (part.strip("'\" ") for part in bracketed.partition("="))
            steps.append(Step(key, value if sign else None))
    if len(steps) + up > MOST_STEPS:
        raise ValueError(f"a path has at most {MOST_STEPS} steps")
    return Path(text, tuple(steps), up)


class Walker:
    """Follows paths in one result, and gives up once that has taken too much work."""

    def __init__(self) -> None:
        self._visits = 0

    def follow(self, value: Any, steps: Sequence[Step]) -> Any:
        for step in steps:
            value = self._take(value, step)
        return value

    def column(self, records: Records, path: Path) -> list[Any]:
        """Each record's value, a list if the path leads through one, or `ABSENT`."""
        if path.up:
            return self._shared(records, path)
        values = records.items
        for step in path.steps:
            key, is_plain = step.key, step.equals is None and step.key != "*"
            self._spend(len(values))
            values = [
                each.get(key, ABSENT) if is_plain and type(each) is dict else self._take(each, step)
                for each in values
            ]
        self._spend(sum(len(each) for each in values if type(each) in _HOLDERS))
        return values

    def records(self, root: Any, steps: Sequence[Step]) -> Records | None:
        """The items of the lists at the path; an object is one item. None if nothing has that path."""
        places: list[tuple[Any, tuple[Any, ...]]] = [(root, ())]
        for step in steps:
            is_for_lists = step.equals is not None or step.key.isdecimal()
            entered = [
                (each, around)
                for value, around in places
                for each in (_sized(value) if type(value) is list and not is_for_lists else [value])
            ]
            places = [
                (found, (*around, value) if step.equals is None and type(value) is dict else around)
                for value, around in _sized(entered)
                if (found := self._take(value, step)) is not ABSENT
            ]
            if entered and not places:
                return None
        listed = Records([], [])
        for value, around in places:
            value = results.opened(value)
            items = value if type(value) is list else [value]
            listed.items.extend(items)
            listed.holders.extend([around] * len(items))
        _sized(listed.items)
        return listed

    def _shared(self, records: Records, path: Path) -> list[Any]:
        holders = [around[-path.up] if len(around) >= path.up else ABSENT for around in records.holders]
        values = {key: self.follow(each, path.steps) for key, each in {id(h): h for h in holders}.items()}
        if any(len(str(each)) > LONGEST_SHARED for each in values.values()):
            raise Misfit(reading_text.too_long(path.text, LONGEST_SHARED))
        column = [values[id(each)] for each in holders]
        self._spend(sum(len(each) if type(each) in _HOLDERS else 1 for each in column))
        return column

    def _take(self, value: Any, step: Step) -> Any:
        if type(value) is str:
            self._spend(len(value) // _CHARACTERS_A_VISIT)
            value = results.opened(value)
        if value is None:
            return None
        if type(value) not in _HOLDERS:
            return value if step.key == "$value" and step.equals is None else ABSENT
        if step.equals is not None:
            items, wanted = value if type(value) is list else [value], step.equals.casefold()
            self._spend(len(items))
            return [each for each in items if type(each) is dict and spelled(each.get(step.key)) == wanted]
        if type(value) is dict:
            return self._by_key(value) if step.key == "*" else value.get(step.key, ABSENT)
        if step.key.isdecimal():
            return value[int(step.key)] if len(step.key) < 9 and int(step.key) < len(value) else ABSENT
        return value if step.key == "*" else self._from_each(value, step)

    def _from_each(self, items: list[Any], step: Step) -> Any:
        self._spend(2 * len(items))
        found = [each for item in items if (each := self._take(item, step)) is not ABSENT]
        if items and not found:
            return ABSENT
        return [part for each in found for part in (each if type(each) is list else [each])]

    def _by_key(self, mapping: dict[str, Any]) -> list[dict[str, Any]]:
        """An object whose keys are days or ids, as records."""
        self._spend(sum(2 * len(each) if type(each) in _HOLDERS else 2 for each in mapping.values()))
        return [
            {"$key": key, **(each if type(each) is dict else {"$value": each})}
            for key, value in mapping.items()
            for each in (value if type(value) is list else [value])
        ]

    def _spend(self, visits: int) -> None:
        self._visits += visits
        if self._visits > MOST_VISITS:
            raise Unreadable(reading_text.too_many_values(MOST_VISITS))


def outline(value: Any) -> str:
    """The first paths that it has, for a model that named another."""
    found = dict.fromkeys(".".join(path)[:60] for path, _ in islice(results.leaves(value), 300) if path)
    return ", ".join(islice(found, 30))


def spelled(value: Any) -> str:
    """A value as a rule or a map would write it."""
    return str(value).strip().strip("'").casefold()


def _sized(items: list[T]) -> list[T]:
    if len(items) > MOST_RECORDS:
        raise Unreadable(reading_text.too_many_records(MOST_RECORDS))
    return items
