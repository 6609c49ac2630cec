"""A new map for a promise whose other terms stay. It always needs the owner's yes."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from ...core import read_backs
from ...core.errors import Misused
from ...core.notices import Notice
from ...core.read_backs import ReadBack
from ...core.terms import Promise, Version
from ...display.refusals import Barred
from .. import histories
from ..call import Call
from ..promising import drafts, locks, proof_terms
from ..proposals import Plan, Proposal
from . import proof_by_rule, proof_misfits, proof_trials
from .proof_by_rule import Fetch


@dataclass(frozen=True)
class Remap(Proposal):
    name = "remap"
    id: int
    proof_map: dict[str, Any]
    read_back: ReadBack

    def plan(self, call: Call) -> Plan:
        promise = self._checked(call)
        question = read_backs.before(read_backs.UseNewMap(promise), self.read_back)
        return Plan(question, is_about_money=promise.latest.stake is not None)

    def apply(self, call: Call, quote: str) -> list[Notice]:
        promise = self._checked(call)
        proof_misfits.clear(call, promise)
        for since in promise.version_days(call.today):
            if proof_terms.reads_alike(terms := promise.terms_on(since), promise.latest):
                mapped = replace(terms, proof_map=self.proof_map)
                call.ledger.add_version(self.id, Version(since, mapped, quote, call.now))
        return [read_backs.NewMapSaved(promise)]

    def _checked(self, call: Call) -> Promise:
        promise = histories.find_open(call, self.id)
        drafts.patched(promise.latest, {"proof_map": self.proof_map})
        # Another map can make anything count, so a lock lets only a broken one be replaced.
        if proof_misfits.of(call, promise) is None:
            locks.forbid(call, promise, Barred.EASE)
        return promise


def tried(call: Call, fetch: Fetch, promise: Promise, proof_map: dict[str, Any]) -> Remap:
    old, fetch = promise.latest, proof_by_rule.once(fetch)
    if proof_map == old.proof_map:
        raise Misused("That is the map which it already has.")
    trial = proof_trials.settle(call, fetch, drafts.patched(old, {"proof_map": proof_map}))
    if old.proof_map is not None:
        if not trial.read_back.has_records:
            raise Misused(
                f"A new map is shown to the user on real records, and this one found none. Call "
                f"{old.proof_tool} over days that have some, and try again. If the tool only fails, stop."
            )
        _check_old_map(call, fetch, promise)
    return Remap(promise.id, proof_map, trial.read_back)


def _check_old_map(call: Call, fetch: Fetch, promise: Promise) -> None:
    """One odd result must not leave a way round a lock open for good."""
    if proof_misfits.of(call, promise) is None:
        return
    trial = proof_trials.run(call, fetch, promise.latest)
    if trial.read_back.has_records and trial.misfit is None:
        with call.ledger.transaction():
            proof_misfits.clear(call, promise)
