"""Rules whose map no longer fits or is lacking, and whether the agent was asked for one."""

from __future__ import annotations

from dataclasses import replace

from ... import state
from ...state import Misfitting
from ...terms import Promise
from .. import histories
from ..context import Context


def of(context: Context, promise: Promise) -> Misfitting | None:
    if promise.latest.rule is None:
        return None
    noted = state.MISFIT.of(promise=promise.id).get(context.ledger)
    return noted if noted and noted.proof_map == (promise.latest.proof_map or {}) else None


def standing(context: Context) -> list[tuple[Promise, Misfitting]]:
    found = ((each, of(context, each)) for each in histories.undropped(context))
    return [(promise, noted) for promise, noted in found if noted and histories.is_current(context, promise)]


def note(context: Context, promise: Promise, reason: str) -> None:
    if of(context, promise) is None:
        _save(context, promise, Misfitting(promise.latest.proof_map or {}, context.today, reason))


def note_asked(context: Context, promise: Promise, noted: Misfitting) -> None:
    _save(context, promise, replace(noted, was_asked=True))


def clear(context: Context, promise: Promise) -> None:
    if of(context, promise) is not None:
        _save(context, promise, None)


def _save(context: Context, promise: Promise, noted: Misfitting | None) -> None:
    state.MISFIT.of(promise=promise.id).set(context.ledger, noted)
