"""Takes a JSON export into an empty ledger. It pays nothing, locks nothing, and rewinds no payment."""

from __future__ import annotations

from dataclasses import replace

from pydantic import ValidationError

from .. import state
from ..core import codec
from ..display import wording
from ..errors import Refused
from ..flows import owner
from ..flows.context import Context
from ..flows.money import debts, payment_log
from ..flows.promises import locks
from ..records import State
from . import merging, parsed, summary
from .json_snapshot import Snapshot
from .sections import Arrival, Sections


def restore(context: Context, snapshot: Snapshot, sections: Sections) -> str:
    with context.ledger.transaction():
        owner.bind(context)
        is_new, arrivals = _is_new(context, snapshot), _arrivals(context, snapshot, sections)
        if is_new:
            _add(context, snapshot)
        # Last, because no rollback reaches the payment log or a companion's file.
        payment_log.take_over(context, snapshot.payments)
        for arrival in arrivals:
            arrival.save()
    lines = [f"Restored {_counts(snapshot)}."] if is_new else []
    lines += [f"Added {arrival.what}." for arrival in arrivals]
    lines += _things_to_do(context, snapshot) if is_new else []
    return wording.fit([*(lines or [_nothing_new(snapshot)]), *_unclaimed(snapshot, sections)])


def preview(context: Context, snapshot: Snapshot, sections: Sections) -> str:
    lines = [f"I would add {arrival.what}." for arrival in _arrivals(context, snapshot, sections)]
    if _is_new(context, snapshot):
        names = (f"- {wording.safe(each.what, 60)}" for each in snapshot.promises)
        lines = [f"I would restore {_counts(snapshot)}:", *names, *lines]
    if not lines:
        return wording.fit([_nothing_new(snapshot), *_unclaimed(snapshot, sections)])
    return f"{wording.fit([*lines, *_unclaimed(snapshot, sections)])}\n\n{summary.ONLY_A_PREVIEW}"


def _arrivals(context: Context, snapshot: Snapshot, sections: Sections) -> list[Arrival]:
    arrivals = []
    for name, data in snapshot.sections.items():
        try:
            if name in sections and (arrival := sections[name].import_section(context, codec.dump(data))):
                arrivals.append(arrival)
        except ValidationError as error:
            raise parsed.damaged(error, "sections", name) from None
    return arrivals


def _is_new(context: Context, snapshot: Snapshot) -> bool:
    if not (existing := context.ledger.promises()):
        return bool(snapshot.promises)
    known = {entry for promise in existing for entry in context.ledger.entries(promise.id)}
    firsts = {promise.id: promise.versions[0] for promise in existing}
    if known.issuperset(snapshot.entries) and all(
        firsts.get(each.id) == each.versions[0] for each in snapshot.promises
    ):
        return False
    raise Refused(
        "A JSON export only restores into an empty ledger. To add to this one, import the CSV export."
    )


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


def _counts(snapshot: Snapshot) -> str:
    entries = len(snapshot.entries)
    promises = wording.count(len(snapshot.promises), "promise")
    return f"{promises} and {entries:,} {'entry' if entries == 1 else 'entries'}"


def _things_to_do(context: Context, snapshot: Snapshot) -> list[str]:
    lines = ["Settings are not part of an export: /promises set shows them."]
    if unsettled := sum(map(debts.is_unsettled, snapshot.debts)):
        lines.append(f"Open debts are now marked unknown ({unsettled}). /promises lists them.")
    return lines + [
        f"{wording.safe(each.what)} is not locked until you confirm it again: /promises lock {each.id} "
        f"{each.lock.until}"
        for each in snapshot.promises
        if each.lock and locks.is_locked(context, each)
    ]


def _nothing_new(snapshot: Snapshot) -> str:
    if snapshot.promises or snapshot.sections:
        return "All of that export is already here, so I added nothing."
    return "That export is empty, so I added nothing."


def _unclaimed(snapshot: Snapshot, sections: Sections) -> list[str]:
    if names := [wording.safe(name, 40) for name in snapshot.sections if name not in sections]:
        return [f"Left out, as nothing here can take it: the data of {wording.joined(names)}."]
    return []
