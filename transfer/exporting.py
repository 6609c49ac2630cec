"""History out: JSON that restores the ledger, and CSV for spreadsheets."""

from __future__ import annotations

from contextlib import suppress
from datetime import date

from .. import state
from ..errors import Unavailable
from ..flows import histories, owner
from ..flows.context import Context
from ..flows.money import debts, payment_log
from . import json_snapshot, own_csv
from .sections import Sections


def build(context: Context, kind: str, sections: Sections) -> tuple[bytes, list[str]]:
    """With the names of the sections that cannot be read, which stop no export."""
    owner.require_reader(context)
    promises = context.ledger.promises()
    if kind == "csv":
        return own_csv.write(histories.whole(context, promise) for promise in promises), []
    if any(version.terms.stake for promise in promises for version in promise.versions):
        # Made now at the latest, so that both ledgers give a debt one key. A full disk stops no export.
        with suppress(Unavailable):
            payment_log.ledger_id(context)
    ids = {promise.id for promise in promises}
    exported = {}
    for name, section in sections.items():
        with suppress(Unavailable):
            exported[name] = section.export_section(context)
    snapshot = json_snapshot.Snapshot(
        promises,
        [entry for promise in promises for entry in context.ledger.entries(promise.id)],
        [debt for debt in debts.find(context, date.min) if debt.promise_id in ids],
        state.LEDGER_ID.get(context.ledger) or None,
        payment_log.all_sent(context),
        {name: data for name, data in exported.items() if data is not None},
    )
    return json_snapshot.dump(snapshot), [name for name in sections if name not in exported]
