"""Proposals with a rule. Each is tried on a real result before the owner is asked about it."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from ...core.questions import ReadBack
from ...core.speakers import Role
from ...errors import Misused
from ...flows import histories, proposals
from ...flows.promises import drafts
from ...flows.promises.changes import Change
from ...flows.promises.promises import Add
from ...flows.proof import misfits, remaps, trials
from ...flows.proof.remaps import Remap
from .runner import ToolCall

_READING = {"proof_tool", "proof_args", "rule", "proof_map"}


def add(tool_call: ToolCall, proposal: Add, quote: str) -> Add | Remap:
    """The same promise again with another map is a correction of that map."""
    context, given = tool_call.context, proposal.terms.proof_map
    if proposal.terms.rule is None:
        return proposal
    proposals.require_quote(context, quote)
    terms, fetch = proposal.checked(context), tool_call.app.host.fetch
    if (existing := proposal.existing(context)) is None:
        trial = trials.settle(context, fetch, terms)
        mapped = replace(proposal.terms, proof_map=trial.terms.proof_map)
        return replace(proposal, terms=mapped, read_back=_worth_showing(trial))
    if given not in (None, existing.latest.proof_map):
        return _remap(tool_call, existing.id, given)
    is_locking = proposal.lock_until is not None
    return replace(proposal, read_back=trials.for_lock(context, fetch, existing) if is_locking else None)


def change(tool_call: ToolCall, proposal: Change, quote: str) -> Change | Remap:
    context, patch = tool_call.context, proposal.terms
    if _READING.isdisjoint(patch):
        return proposal
    proposals.require_quote(context, quote)
    old = histories.find_open(context, proposal.id).latest
    new = drafts.patched(old, patch)
    if new.rule is None or (new.proof_kind == old.proof_kind and new.proof_map == old.proof_map):
        return proposal
    is_all = proposal == Change(proposal.id, patch) and replace(new, proof_map=old.proof_map) == old
    if is_all and new.proof_map is not None:
        return _remap(tool_call, proposal.id, new.proof_map)
    proposal.plan(context)  # what is refused anyway calls no tool
    fetch, keeps_map = tool_call.app.host.fetch, new.proof_map == old.proof_map
    # A map that is only kept need not be tried first, and one that is removed is not guessed back.
    if keeps_map or patch.get("proof_map", {}) is None:
        trial = trials.run(context, fetch, new)
    else:
        trial = trials.settle(context, fetch, new)
    if trial.terms.proof_map != old.proof_map:
        patch = {**patch, "proof_map": trial.terms.proof_map}
    return replace(proposal, terms=patch, read_back=_worth_showing(trial))


def unasked_remap(tool_call: ToolCall, id: int, proof_map: dict[str, Any]) -> Remap:
    """With no word of the owner's, the agent may only offer a map in place of a broken one."""
    context = tool_call.context
    if context.speaker.role is Role.JOB and misfits.of(context, histories.find_open(context, id)) is None:
        raise Misused("This promise needs no new map. Leave proof_map out.")
    return _remap(tool_call, id, proof_map)


def _remap(tool_call: ToolCall, id: int, proof_map: dict[str, Any]) -> Remap:
    promise = histories.find_open(tool_call.context, id)
    return remaps.tried(tool_call.context, tool_call.app.host.fetch, promise, proof_map)


def _worth_showing(trial: trials.Trial) -> ReadBack | None:
    return trial.read_back if trial.read_back.periods or trial.terms.data_decides else None
