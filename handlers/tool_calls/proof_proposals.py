"""Proposals with a rule. Each is tried on a real result before the owner is asked about it."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, TypeVar

from ...core.questions import ReadBack
from ...core.speakers import Role
from ...display import refusals
from ...errors import Misused
from ...flows import histories, proposals
from ...flows.answers import confirmations
from ...flows.context import Context
from ...flows.outbox import held
from ...flows.promises import drafts
from ...flows.promises.changes import Change
from ...flows.promises.promises import Add
from ...flows.proof import by_rule, misfits, remaps, trials
from ...flows.proof.by_rule import Fetch
from ...flows.proof.first_calls import CallAgreed, TryCall
from ...flows.proof.remaps import Remap
from ...terms import Terms
from ..app import App
from .runner import ToolCall

T = TypeVar("T", Add, Change)

_READING = {"proof_tool", "proof_args", "rule", "proof_map"}


def add(tool_call: ToolCall, proposal: Add, quote: str) -> Add | Remap | TryCall:
    """The same promise again with another map is a correction of that map."""
    context, given = tool_call.context, proposal.terms.proof_map
    if proposal.terms.rule is None:
        return proposal
    proposals.require_quote(context, quote)
    terms, fetch = proposal.checked(context), tool_call.app.host.fetch
    if (existing := proposal.existing(context)) is None:
        if not _has_unseen_args(context, terms, None):
            return _tried_add(context, fetch, proposal)
        if not trials.run(context, None, terms).read_back.periods:
            return TryCall(add=proposal)
        return _with_call_shown(_tried_add(context, None, proposal), terms)
    if given not in (None, existing.latest.proof_map):
        return _remap(tool_call, existing.id, given)
    is_locking = proposal.lock_until is not None
    return replace(proposal, read_back=trials.for_lock(context, fetch, existing) if is_locking else None)


def change(tool_call: ToolCall, proposal: Change, quote: str) -> Change | Remap | TryCall:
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
    if not _has_unseen_args(context, new, old):
        return _tried_change(context, tool_call.app.host.fetch, proposal)
    if not trials.run(context, None, new).read_back.periods:
        return TryCall(change=proposal)
    return _with_call_shown(_tried_change(context, None, proposal), new)


def try_agreed(app: App, context: Context, agreed: CallAgreed) -> None:
    """Makes the call, and asks about the promise with what that shows."""
    wanted, fetch = agreed.call.wanted, app.host.fetch
    try:
        tried = (
            _tried_add(context, fetch, wanted)
            if isinstance(wanted, Add)
            else _tried_change(context, fetch, wanted)
        )
    except Misused:
        raise refusals.map_does_not_fit() from None
    if actions := proposals.ask(context, tried, agreed.quote).to_confirm:
        held.put(context, confirmations.put(context, actions))


def _has_unseen_args(context: Context, new: Terms, old: Terms | None) -> bool:
    """`allow` shows the calls of the promises that are already there."""
    is_known = (
        old is not None and old.rule and (old.proof_tool, old.proof_args) == (new.proof_tool, new.proof_args)
    )
    return bool(new.proof_args) and not is_known and by_rule.is_allowed(context, new.proof_tool or "")


def _with_call_shown(proposal: T, terms: Terms) -> T:
    assert proposal.read_back is not None
    return replace(proposal, read_back=replace(proposal.read_back, unseen_args=terms.proof_args))


def _tried_add(context: Context, fetch: Fetch | None, proposal: Add) -> Add:
    trial = trials.settle(context, fetch, proposal.checked(context))
    mapped = replace(proposal.terms, proof_map=trial.terms.proof_map, undated_counts=_guesses_the_day(trial))
    return replace(proposal, terms=mapped, read_back=_worth_showing(trial))


def _tried_change(context: Context, fetch: Fetch | None, proposal: Change) -> Change:
    old, patch = histories.find_open(context, proposal.id).latest, proposal.terms
    new = proposal.new_terms(context)
    # A map that is only kept need not be tried first, and one that is removed is not guessed back.
    if new.proof_map == old.proof_map or patch.get("proof_map", {}) is None:
        trial = trials.run(context, fetch, new)
    else:
        trial = trials.settle(context, fetch, new)
    if trial.terms.proof_map != old.proof_map:
        patch = {**patch, "proof_map": trial.terms.proof_map}
    if _guesses_the_day(trial) != old.undated_counts:
        patch = {**patch, "undated_counts": _guesses_the_day(trial)}
    return replace(proposal, terms=patch, read_back=_worth_showing(trial))


def _guesses_the_day(trial: trials.Trial) -> bool:
    return trial.read_back.is_loosely_dated and trial.terms.proof_map is None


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
