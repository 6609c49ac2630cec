"""Which days a referee has disputed, and when the owner was told."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta

from .. import state
from ..core.score import History
from ..display import people_text
from ..records import By, Debt, Entry
from ..state import DisputeNote
from ..terms import Promise
from . import histories
from .context import Context

WAIT = timedelta(hours=24)


def of_day(history: History, day: date) -> Entry | None:
    """The dispute that was not taken back, even if the owner has answered again since."""
    found = (each for each in reversed(history.entries) if each.day == day and each.by is By.REFEREE)
    return next(found, None)


def forbid_proofs(context: Context, entries: Sequence[Entry]) -> None:
    """Only the referee or, with no lock, the owner can undo a dispute. A tool's result cannot."""
    for entry in (each for each in entries if each.tool):
        promise = histories.find(context, entry.promise_id)
        has_referee = promise.terms_on(entry.day).referee is not None
        if has_referee and (dispute := of_day(histories.since(context, promise, entry.day), entry.day)):
            raise people_text.is_disputed(dispute.author or "")


def note_change(context: Context, promise: Promise, day: date, referee: str) -> None:
    """A dispute was made or taken back, and the owner has yet to hear of it."""
    kept = [each for each in _notes(context, promise) if each.day != day and _is_fresh(context, each)]
    _store(context, promise, [*kept, DisputeNote(day, referee)])


def untold(context: Context, promise: Promise) -> list[DisputeNote]:
    return [each for each in _notes(context, promise) if each.told_at is None]


def note_told(context: Context, promise: Promise) -> None:
    _store(
        context,
        promise,
        [replace(each, told_at=each.told_at or context.now) for each in _notes(context, promise)],
    )


def take_back(context: Context, since: datetime, until: datetime) -> None:
    """What was told in this time did not arrive."""
    for promise in context.ledger.promises():
        notes = _notes(context, promise)
        if lost := [each for each in notes if each.told_at and since <= each.told_at <= until]:
            _store(
                context, promise, [replace(each, told_at=None) if each in lost else each for each in notes]
            )


def waits_until(context: Context, debt: Debt) -> datetime | None:
    """If a day of the debt's period is disputed, and the owner has not known it for 24 hours."""
    promise = histories.find(context, debt.promise_id)
    if not (fresh := [each for each in _notes(context, promise) if _is_fresh(context, each)]):
        return None
    history = histories.since(context, promise, min(debt.day, *(each.day for each in fresh)))
    span = history.period(debt.day).span
    standing = (each for each in fresh if span.holds(each.day) and of_day(history, each.day))
    return max(((each.told_at or context.now) + WAIT for each in standing), default=None)


def _is_fresh(context: Context, note: DisputeNote) -> bool:
    return note.told_at is None or context.now < note.told_at + WAIT


def _notes(context: Context, promise: Promise) -> Sequence[DisputeNote]:
    if not any(version.terms.referee for version in promise.versions):
        return ()
    return state.DISPUTES.of(promise=promise.id).get(context.ledger)


def _store(context: Context, promise: Promise, notes: list[DisputeNote]) -> None:
    state.DISPUTES.of(promise=promise.id).set(context.ledger, notes)
