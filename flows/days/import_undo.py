"""Takes the last import back, if nothing has been answered since."""

from __future__ import annotations

from dataclasses import replace
from datetime import date, datetime

from ... import state
from ...core import imports
from ...display import import_text
from ...records import By
from ...terms import Promise, Version
from .. import histories, owner
from ..context import Context
from ..promises import locks, promises
from . import recording

MOST = 10  # that can be taken back


def note(context: Context, promise_ids: tuple[int, ...]) -> None:
    new = state.Imported(context.now, promise_ids)
    state.IMPORTS.set(context.ledger, [*state.IMPORTS.get(context.ledger), new][-MOST:])
    recording.note_nothing_to_undo(context, False)


def pending(context: Context) -> list[Promise]:
    """The promises that the last import wrote to. Empty unless it is what an undo would take back."""
    last = next(reversed(state.IMPORTS.get(context.ledger)), None)
    if last is None or context.now - last.at > histories.CORRECTABLE:
        return []
    if state.LAST_ANSWER_WAS_A_REPEAT.get(context.ledger) or _is_answered_since(context, last.at):
        return []
    return [each for each in context.ledger.promises() if each.id in last.promise_ids]


def take_back(context: Context) -> list[Promise]:
    """Like the import, it makes no debt."""
    with context.ledger.transaction():
        if not (written := pending(context)):
            return []
        owner.bind(context)
        if locked := next((each for each in written if locks.is_locked(context, each)), None):
            raise import_text.held_by_a_lock(locked)
        *earlier, last = state.IMPORTS.get(context.ledger)
        for promise in written:
            _take_from(context, promise, last.at)
        state.IMPORTS.set(context.ledger, earlier)
    return written


def _is_answered_since(context: Context, at: datetime) -> bool:
    first = min(state.OLDEST_CORRECTION.get(context.ledger) or date.max, context.today - 2 * histories.RECENT)
    recent = (histories.since(context, each, first) for each in histories.undropped(context))
    return any(each.is_the_owners and each.at > at for history in recent for each in history.entries)


def _take_from(context: Context, promise: Promise, at: datetime) -> None:
    versions = [each for each in promise.versions if (each.quote, each.at) == (imports.QUOTE, at)]
    entries = histories.whole(context, promise).entries
    if len(versions) == len(promise.versions) and not any(each.is_the_owners for each in entries):
        promises.Forget(promise.id).apply(context, imports.UNDONE)
        return
    own = [each for each in entries if (each.by, each.at) == (By.IMPORT, at)]
    context.ledger.append(recording.undoing(context, own))
    # Terms are never erased. Those that it put before the promise's start now ask for no day.
    others = tuple(each for each in promise.versions if each not in versions)
    begins = imports.begins(replace(promise, versions=others)) if others else promise.first_day
    for version in (each for each in versions if each.since < begins):
        idle = replace(version.terms, starts=begins)
        context.ledger.add_version(promise.id, Version(version.since, idle, imports.UNDONE, context.now))
