"""Which days a referee has disputed, and when the owner was told."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from ...core import codec
from ...core.records import By, Debt, Entry
from ...core.score import History
from ...core.terms import Promise
from ...display import people_text
from .. import histories
from ..call import Call

WAIT = timedelta(hours=24)


@dataclass(frozen=True)
class Note:
    day: date
    referee: str
    told_at: datetime | None = None


@dataclass(frozen=True)
class _Notes:
    notes: tuple[Note, ...]


def of_day(history: History, day: date) -> Entry | None:
    """The dispute that was not taken back, even if the owner has answered again since."""
    found = (each for each in reversed(history.entries) if each.day == day and each.by is By.REFEREE)
    return next(found, None)


def forbid_proofs(call: Call, entries: Sequence[Entry]) -> None:
    """Only the referee or, with no lock, the owner can undo a dispute. A tool's result cannot."""
    for entry in (each for each in entries if each.tool):
        promise = histories.find(call, entry.promise_id)
        has_referee = promise.terms_on(entry.day).referee is not None
        if has_referee and (dispute := of_day(histories.since(call, promise, entry.day), entry.day)):
            raise people_text.is_disputed(dispute.author or "")


def note_change(call: Call, promise: Promise, day: date, referee: str) -> None:
    """A dispute was made or taken back, and the owner has yet to hear of it."""
    kept = [each for each in _notes(call, promise) if each.day != day and _is_fresh(call, each)]
    _store(call, promise, [*kept, Note(day, referee)])


def untold(call: Call, promise: Promise) -> list[Note]:
    return [each for each in _notes(call, promise) if each.told_at is None]


def note_told(call: Call, promise: Promise) -> None:
    _store(call, promise, [replace(each, told_at=each.told_at or call.now) for each in _notes(call, promise)])


def take_back(call: Call, since: datetime, until: datetime) -> None:
    """What was told in this time did not arrive."""
    for promise in call.ledger.promises():
        notes = _notes(call, promise)
        if lost := [each for each in notes if each.told_at and since <= each.told_at <= until]:
            _store(call, promise, [replace(each, told_at=None) if each in lost else each for each in notes])


def waits_until(call: Call, debt: Debt) -> datetime | None:
    """If a day of the debt's period is disputed, and the owner has not known it for 24 hours."""
    promise = histories.find(call, debt.promise_id)
    if not (fresh := [each for each in _notes(call, promise) if _is_fresh(call, each)]):
        return None
    history = histories.since(call, promise, min(debt.day, *(each.day for each in fresh)))
    span = history.period(debt.day).span
    standing = (each for each in fresh if span.holds(each.day) and of_day(history, each.day))
    return max(((each.told_at or call.now) + WAIT for each in standing), default=None)


def _is_fresh(call: Call, note: Note) -> bool:
    return note.told_at is None or call.now < note.told_at + WAIT


def _notes(call: Call, promise: Promise) -> tuple[Note, ...]:
    if not any(version.terms.referee for version in promise.versions):
        return ()
    text = call.ledger.value(_key(promise))
    return codec.load(_Notes, text).notes if text else ()


def _store(call: Call, promise: Promise, notes: list[Note]) -> None:
    call.ledger.set_value(_key(promise), codec.dump(_Notes(tuple(notes))))


def _key(promise: Promise) -> str:
    return f"promise:{promise.id}:disputes"  # such a key is erased with its promise
