"""The JSON export: a whole ledger but for its accounts and open questions."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from ..core import codec
from ..display import import_refusals
from ..flows.money.payment_log import Payment
from ..records import Debt, Entry
from ..terms import Promise
from . import snapshot_limits

# Version 2 added terms, notes, authors and values, and the fields of `Snapshot` that have defaults.
FORMAT, VERSION = "accountability-partner", 4


@dataclass(frozen=True)
class _Header:
    version: int


@dataclass(frozen=True)
class Snapshot:
    promises: list[Promise]
    entries: list[Entry]
    debts: list[Debt]
    ledger_id: str | None = None
    payments: dict[str, list[Payment]] = field(default_factory=dict)  # by the debt's key
    sections: dict[str, Any] = field(default_factory=dict)  # see `sections`


def dump(snapshot: Snapshot) -> bytes:
    entries = [
        {name: value for name, value in entry._asdict().items() if value is not None}
        for entry in snapshot.entries
    ]
    payments = {key: [each._asdict() for each in tries] for key, tries in snapshot.payments.items()}
    whole = {"format": FORMAT, "version": VERSION, **vars(snapshot), "entries": entries, "payments": payments}
    return codec.dump(whole).encode()


def is_ours(text: str) -> bool:
    return re.search(rf'"format"\s*:\s*"{FORMAT}"', text) is not None


def load(text: str) -> Snapshot:
    try:
        if codec.load(_Header, text).version > VERSION:
            raise import_refusals.newer_export()
        snapshot = codec.load(Snapshot, text)
        snapshot_limits.Ledger.model_validate(snapshot)
    except ValidationError as error:
        raise import_refusals.damaged(error) from None
    return snapshot
