"""History out: JSON that restores the ledger, and CSV for spreadsheets."""

from __future__ import annotations

from contextlib import suppress
from datetime import date

from ..core.errors import Unavailable
from ..flows import histories, owner
from ..flows.call import Call
from ..flows.money import debts, paid
from . import json_snapshot, own_csv
from .sections import Sections


def build(call: Call, kind: str, sections: Sections | None = None) -> bytes:
    owner.require_reader(call)
    promises = call.ledger.promises()
    if kind == "csv":
        return own_csv.write(histories.whole(call, promise) for promise in promises)
    if any(version.terms.stake for promise in promises for version in promise.versions):
        # Made now at the latest, so that both ledgers give a debt one key. A full disk stops no export.
        with suppress(Unavailable):
            paid.ledger_id(call)
    ids = {promise.id for promise in promises}
    exported = {name: section.export_section(call) for name, section in (sections or {}).items()}
    snapshot = json_snapshot.Snapshot(
        promises,
        [entry for promise in promises for entry in call.ledger.entries(promise.id)],
        [debt for debt in debts.find(call, date.min) if debt.promise_id in ids],
        call.ledger.value(paid.LEDGER_ID),
        paid.all_sent(call),
        {name: data for name, data in exported.items() if data is not None},
    )
    return json_snapshot.dump(snapshot)
