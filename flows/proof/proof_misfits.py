"""Maps that no longer fit their tool's results, and whether the agent was asked for a new one."""

from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from ...core import codec
from ...core.terms import Promise
from .. import histories
from ..call import Call


@dataclass(frozen=True)
class Misfitting:
    proof_map: dict[str, Any]
    since: date
    reason: str
    was_asked: bool = False


def of(call: Call, promise: Promise) -> Misfitting | None:
    if promise.latest.proof_map is None or not (text := call.ledger.value(_key(promise))):
        return None
    noted = codec.load(Misfitting, text)
    return noted if noted.proof_map == promise.latest.proof_map else None


def standing(call: Call) -> list[tuple[Promise, Misfitting]]:
    found = ((each, of(call, each)) for each in histories.undropped(call))
    return [(promise, noted) for promise, noted in found if noted and histories.is_current(call, promise)]


def note(call: Call, promise: Promise, reason: str) -> None:
    if promise.latest.proof_map is not None and of(call, promise) is None:
        _save(call, promise, Misfitting(promise.latest.proof_map, call.today, reason))


def note_asked(call: Call, promise: Promise, noted: Misfitting) -> None:
    _save(call, promise, replace(noted, was_asked=True))


def clear(call: Call, promise: Promise) -> None:
    if of(call, promise) is not None:
        call.ledger.set_value(_key(promise), None)


def _save(call: Call, promise: Promise, noted: Misfitting) -> None:
    call.ledger.set_value(_key(promise), codec.dump(noted))


def _key(promise: Promise) -> str:
    return f"promise:{promise.id}:misfit"  # `forget` erases such keys
