"""Proposals with a rule. Each is tried on a real result before the owner is asked about it."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from ..core.errors import Misused
from ..core.read_backs import ReadBack
from ..core.speakers import Role
from ..flows import histories, proposals
from ..flows.promising import drafts, proof_terms
from ..flows.promising.changes import Change
from ..flows.promising.promises import Add
from ..flows.proof import proof_misfits, proof_remaps, proof_trials
from ..flows.proof.proof_remaps import Remap
from .tool_runner import Context

_READING = {"proof_tool", "proof_args", "rule", "proof_map"}


def add(context: Context, proposal: Add, quote: str) -> Add | Remap:
    """The same promise again with another map is a correction of that map."""
    call, given = context.call, proposal.terms.proof_map
    if proposal.terms.rule is None:
        return proposal
    proposals.require_quote(call, quote)
    terms, fetch = proposal.checked(call), context.app.host.fetch
    if (existing := proposal.existing(call)) is None:
        trial = proof_trials.settle(call, fetch, terms)
        mapped = replace(proposal.terms, proof_map=trial.terms.proof_map)
        return replace(proposal, terms=mapped, read_back=_worth_showing(trial))
    if given not in (None, existing.latest.proof_map):
        return _remap(context, existing.id, given)
    is_locking = proposal.lock_until is not None
    return replace(proposal, read_back=proof_trials.for_lock(call, fetch, existing) if is_locking else None)


def change(context: Context, proposal: Change, quote: str) -> Change | Remap:
    call, patch = context.call, proposal.terms
    if _READING.isdisjoint(patch):
        return proposal
    proposals.require_quote(call, quote)
    old = histories.find_open(call, proposal.id).latest
    new = drafts.patched(old, patch)
    if new.rule is None or (proof_terms.reads_alike(new, old) and new.proof_map == old.proof_map):
        return proposal
    is_all = proposal == Change(proposal.id, patch) and replace(new, proof_map=old.proof_map) == old
    if is_all and new.proof_map is not None:
        return _remap(context, proposal.id, new.proof_map)
    proposal.plan(call)  # what is refused anyway calls no tool
    fetch, keeps_map = context.app.host.fetch, new.proof_map == old.proof_map
    # A map that is only kept need not be tried first, and one that is removed is not guessed back.
    if keeps_map or patch.get("proof_map", {}) is None:
        trial = proof_trials.run(call, fetch, new)
    else:
        trial = proof_trials.settle(call, fetch, new)
    if trial.terms.proof_map != old.proof_map:
        patch = {**patch, "proof_map": trial.terms.proof_map}
    return replace(proposal, terms=patch, read_back=_worth_showing(trial))


def unasked_remap(context: Context, id: int, proof_map: dict[str, Any]) -> Remap:
    """With no word of the owner's, the agent may only offer a map in place of a broken one."""
    call = context.call
    if call.speaker.role is Role.JOB and proof_misfits.of(call, histories.find_open(call, id)) is None:
        raise Misused("This promise needs no new map. Leave proof_map out.")
    return _remap(context, id, proof_map)


def _remap(context: Context, id: int, proof_map: dict[str, Any]) -> Remap:
    promise = histories.find_open(context.call, id)
    return proof_remaps.tried(context.call, context.app.host.fetch, promise, proof_map)


def _worth_showing(trial: proof_trials.Trial) -> ReadBack | None:
    return trial.read_back if trial.read_back.periods or trial.terms.data_decides else None
