"""The map that a guess amounts to, where its records are plain enough to have one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from ...core.conditions import Condition, Rule
from ...values import units
from .. import results, tables, text_rows, timestamps
from ..timestamps import DateIs
from . import dataset
from .by_guess import Guessed
from .dataset import Key, Record

_SAMPLE = 50  # records


def propose(result: str, guess: Guessed, rule: Rule) -> dict[str, Any] | None:
    """None where it takes a model to say what the data means. Raises `Unreadable`."""
    meanings = [guess.meaning(each) for each in rule.alternatives]
    conditions, group = [each for found, _ in meanings for each in found], meanings[0][1]
    # A cap on a count may be about a backlog, and parts of a record may have labels of their own.
    if any(each.function == "count" and each.is_cap for each in conditions) or guess.has_parts(group):
        return None
    records = group.records[:_SAMPLE]
    if any(other is not group for _, other in meanings) or not records:
        return None
    if (found := _find(results.unwrap(result), group)) is None or dataset.is_sleep(records[0].fields):
        return None
    path, rows = found
    names = {_key(keys): _spelled(keys) for row in rows[:_SAMPLE] for keys, _ in results.leaves(row)}
    if (dating := _dating(records, names)) is None:
        return None
    proposed: dict[str, Any] = {"records": path, **dating} if path else dating
    for condition in conditions:
        if condition.function == "count":
            proposed |= {} if condition.field == "count" else {"counts": condition.field}
        elif (field := _field(guess, condition, records, names)) is not None:
            proposed.setdefault("fields", {})[condition.field] = field
        elif "end" not in proposed or units.dimension_of(condition.field) != "time":
            return None
    return proposed


def _find(root: Any, group: dataset.Group) -> tuple[str, list[Any]] | None:
    """The path to the group's records, and these as the tool wrote them."""
    if isinstance(root, str):
        root = tables.toon(lines := text_rows.lines_of(root)) or tables.in_text(lines)
    if isinstance(root, list):
        return "", root
    if not isinstance(root, dict):
        return None
    if not group.depth:
        return "", [root]
    found = [(keys, rows) for keys, rows in _lists(root, ()) if results.key_words(keys[-1]) == group.name]
    return (_spelled(found[0][0]), found[0][1]) if len(found) == 1 else None


def _lists(holder: dict[str, Any], keys: results.Path) -> Iterator[tuple[results.Path, list[Any]]]:
    for key, value in holder.items():
        if isinstance(value, dict):
            yield from _lists(value, (*keys, key))
        elif isinstance(value, list):
            yield (*keys, key), value


def _dating(records: Sequence[Record], names: dict[Key, str]) -> dict[str, Any] | None:
    (start, end), *others = {(each.dated_by, each.ended_by) for each in records}
    if others or start is None or start not in names or (end is not None and end not in names):
        return None
    date_is = timestamps.meaning(start[-1])
    if all(each.start is None for each in records):
        date_is = DateIs.DAY if end is None else date_is
    elif date_is is DateIs.INSTANT and not timestamps.has_offset(records[0].fields[start]):
        date_is = DateIs.LOCAL
    return {"date": names[start], "date_is": date_is.value} | ({"end": names[end]} if end else {})


def _field(guess: Guessed, condition: Condition, records: Sequence[Record], names: dict[Key, str]) -> Any:
    """A path, or a path with its unit. None unless every record keeps it in the same place."""
    field = guess.field(condition)
    places = {(key, "") for record in records for key in field.keys(record)} or {
        (each.key, each.unit) for record in records for each in field.quantities(record)
    }
    if len(places) != 1:
        return None
    ((key, unit),) = places
    if key not in names:
        return None
    return {"from": names[key], "unit": unit} if unit else names[key]


def _key(keys: results.Path) -> Key:
    return tuple(map(results.key_words, keys))


def _spelled(keys: results.Path) -> str:
    return ".".join(f"'{key}'" if "." in key or "[" in key else key for key in keys)
