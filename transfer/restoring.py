"""Takes a JSON export into an empty ledger. It pays nothing, locks nothing, and rewinds no payment."""

from __future__ import annotations

from dataclasses import replace

from pydantic import ValidationError

from .. import state
from ..core import codec
from ..core.imports import Restore
from ..display import import_refusals, import_text
from ..flows import histories, owner
from ..flows.context import Context
from ..flows.money import debts, payment_log
from ..flows.promises import locks
from ..records import State
from . import limits, merging
from .json_snapshot import Snapshot
from .sections import Arrival, Sections


def restore(context: Context, snapshot: Snapshot, sections: Sections, *, is_preview: bool = False) -> str:
    with context.ledger.transaction():
        is_new, arrivals = _is_new(context, snapshot), _arrivals(context, snapshot, sections)
        if not is_preview:
            owner.bind(context)
            if is_new:
                _add(context, snapshot)
            # Last, because no rollback reaches the payment log or a companion's file.
            payment_log.take_over(context, snapshot.payments)
            for arrival in arrivals:
                arrival.save()
    histories.tally_all(context)
    made = Restore(
        snapshot.promises if is_new else (),
        len(snapshot.entries),
        sum(map(debts.is_unsettled, snapshot.debts)),
        [each for each in snapshot.promises if locks.is_locked(context, each)],
        [arrival.what for arrival in arrivals],
        [name for name in snapshot.sections if name not in sections],
    )
    return import_text.restored(made, is_preview=is_preview)


def _arrivals(context: Context, snapshot: Snapshot, sections: Sections) -> list[Arrival]:
    arrivals = []
    for name, data in snapshot.sections.items():
        try:
            if name in sections and (arrival := sections[name].import_section(context, codec.dump(data))):
                arrivals.append(arrival)
        except ValidationError as error:
            raise import_refusals.damaged(error, "sections", name) from None
    return arrivals


def _is_new(context: Context, snapshot: Snapshot) -> bool:
    if not (existing := context.ledger.promises()):
        limits.check_habits(
            context.today, [each.first_day for each in snapshot.promises if not each.dropped_on]
        )
        return bool(snapshot.promises)
    known = {entry for promise in existing for entry in context.ledger.entries(promise.id)}
    firsts = {promise.id: promise.versions[0] for promise in existing}
    if known.issuperset(snapshot.entries) and all(
        firsts.get(each.id) == each.versions[0] for each in snapshot.promises
    ):
        return False
    raise import_refusals.ledger_not_empty()


def _add(context: Context, snapshot: Snapshot) -> None:
    for promise in snapshot.promises:
        context.ledger.add(replace(promise, lock=None, stakes_from=context.today))
    context.ledger.append(snapshot.entries)
    payment_log.note_restore(context)
    if snapshot.ledger_id:  # so that each debt keeps its idempotency key
        state.LEDGER_ID.set(context.ledger, snapshot.ledger_id)
    for debt in snapshot.debts:
        # The old ledger may have paid it since the export was made.
        restored = State.UNKNOWN if debts.is_unsettled(debt) else debt.state
        context.ledger.add_debt(replace(debt, state=restored, locked=False, consent_until=None))
    merging.check_room(context)
