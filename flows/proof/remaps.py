"""A new map for a promise whose other terms stay. It always needs the owner's yes."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from ...core import questions
from ...core.notices import Notice
from ...core.questions import ReadBack
from ...display.lock_refusals import Barred
from ...errors import Misused
from ...terms import Promise, Version
from .. import histories
from ..context import Context
from ..promises import drafts, locks
from ..proposals import Plan, Proposal
from . import by_rule, misfits, trials
from .by_rule import Fetch


@dataclass(frozen=True)
class Remap(Proposal):
    name = "remap"
    id: int
    proof_map: dict[str, Any]
    read_back: ReadBack

    def plan(self, context: Context) -> Plan:
        promise = self._checked(context)
        question = questions.before(questions.UseNewMap(promise), self.read_back)
        return Plan(question, is_about_money=promise.latest.stake is not None)

    def apply(self, context: Context, quote: str) -> list[Notice]:
        promise = self._checked(context)
        misfits.clear(context, promise)
        for since in promise.version_days(context.today):
            if (terms := promise.terms_on(since)).proof_kind == promise.latest.proof_kind:
                mapped = replace(terms, proof_map=self.proof_map)
                context.ledger.add_version(self.id, Version(since, mapped, quote, context.now))
        return [questions.NewMapSaved(promise)]

    def _checked(self, context: Context) -> Promise:
        promise = histories.find_open(context, self.id)
        drafts.patched(promise.latest, {"proof_map": self.proof_map})
        # Another map can make anything count, so a lock lets only a broken one be replaced.
        if misfits.of(context, promise) is None:
            locks.forbid(context, promise, Barred.EASE)
        return promise


def tried(context: Context, fetch: Fetch, promise: Promise, proof_map: dict[str, Any]) -> Remap:
    old, fetch = promise.latest, by_rule.once(fetch)
    if proof_map == old.proof_map:
        raise Misused("That is the map which it already has.")
    trial = trials.settle(context, fetch, drafts.patched(old, {"proof_map": proof_map}))
    if old.proof_map is not None:
        if not trial.read_back.has_records:
            raise Misused(
                f"A new map is shown to the user on real records, and this one found none. Call "
                f"{old.proof_tool} over days that have some, and try again. If the tool only fails, stop."
            )
        _check_old_map(context, fetch, promise)
    return Remap(promise.id, proof_map, trial.read_back)


def _check_old_map(context: Context, fetch: Fetch, promise: Promise) -> None:
    """One odd result must not leave a way round a lock open for good."""
    if misfits.of(context, promise) is None:
        return
    trial = trials.run(context, fetch, promise.latest)
    if trial.read_back.has_records and trial.misfit is None:
        with context.ledger.transaction():
            misfits.clear(context, promise)
