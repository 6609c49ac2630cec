"""The JSON export: a whole ledger but for its accounts and open questions."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from pydantic import ValidationError

from . import amounts, habits
from .codec import Codec
from .errors import Refused
from .periods import YEARS
from .records import Debt, Entry
from .terms import MAX_TEXT, Promise, Terms

FORMAT, VERSION = "accountability-partner", 1


@dataclass(frozen=True)
class _Header:
    format: str
    version: int


@dataclass(frozen=True)
class Snapshot:
    promises: list[Promise]
    entries: list[Entry]
    debts: list[Debt]


def dump(snapshot: Snapshot) -> bytes:
    entries = [
        {name: value for name, value in entry._asdict().items() if value is not None}
        for entry in snapshot.entries
    ]
    whole = {"format": FORMAT, "version": VERSION, **vars(snapshot), "entries": entries}
    return Codec().dump(whole).encode()


def load(text: str) -> Snapshot:
    try:
        header = Codec().load(_Header, text)
        if header.format != FORMAT:
            raise Refused(f"That JSON is from another app. {habits.SUPPORTED}")
        if header.version > VERSION:
            raise Refused("That export is from a newer version of this plugin. Update the plugin first.")
        snapshot = Codec().load(Snapshot, text)
    except ValidationError as error:
        first = error.errors()[0]
        if first["loc"] in (("format",), ("version",)) or first["type"] == "dataclass_type":
            raise Refused(f"That JSON is from another app. {habits.SUPPORTED}") from None
        place = ".".join(map(str, first["loc"])) or "the file"
        raise Refused(f"That export is damaged at {place}: {first['msg']}.") from None
    if not _holds_together(snapshot):
        raise Refused("That export is damaged: it has ids, dates or terms that do not fit together.")
    return snapshot


def _holds_together(snapshot: Snapshot) -> bool:
    ids = {promise.id for promise in snapshot.promises}
    return (
        all(
            _are_ids([each.id for each in rows])
            for rows in (snapshot.promises, snapshot.entries, snapshot.debts)
        )
        and all(each.promise_id in ids for rows in (snapshot.entries, snapshot.debts) for each in rows)
        and all(promise.versions for promise in snapshot.promises)
        and all(_is_sound(each.terms) for promise in snapshot.promises for each in promise.versions)
        and all(map(_is_in_range, snapshot.entries))
        and all(
            _is_in_range(vars(each).values())
            for promise in snapshot.promises
            for each in (*promise.versions, *promise.pauses)
        )
        and all(_is_sound(debt.terms) and _is_in_range(vars(debt).values()) for debt in snapshot.debts)
    )


def _are_ids(ids: list[int]) -> bool:
    return len(set(ids)) == len(ids) and all(id > 0 for id in ids) and _is_in_range(ids)


def _is_sound(terms: Terms) -> bool:
    return (
        0 < len(terms.what) <= 10 * MAX_TEXT
        and terms.week_starts in range(7)
        and terms.per_week in (None, *range(1, 8))
        and (not terms.sums_week or terms.goal is not None)
        and _is_in_range(vars(terms).values())
    )


def _is_in_range(values: Iterable[object]) -> bool:
    return all(
        (not isinstance(each, date) or each.year in YEARS)
        and (not isinstance(each, Decimal | int) or 0 <= each < amounts.LARGEST)
        for each in values
    )
