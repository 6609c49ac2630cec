"""The terms about proof, made whole and checked."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from decimal import Decimal
from typing import Any

from ...core import conditions, notices
from ...core.notices import Notice
from ...display import command_refusals
from ...errors import Misused, Refused
from ...terms import Terms
from ...tooldata import toolnames
from ...tooldata.mapped import proof_map
from .. import histories
from ..context import Context

PLACEHOLDERS = ("date", "start", "end", "start_epoch", "end_epoch")


def completed(terms: Terms) -> Terms:
    if terms.rule and terms.proof_map is not None and (fault := _map_fault(terms.proof_map, terms.rule)):
        raise bad_map(fault)
    if terms.is_pooled and terms.rule and terms.goal is None and (terms.days_to_keep or 1) == 1:
        return _with_cap(terms, conditions.parse(terms.rule))
    return terms


def bad_map(fault: str) -> Misused:
    return Misused(f"Correct proof_map and call again: {fault.strip()}\n\n{proof_map.FORM}")


def outgrows_map(terms: Terms, patch: Mapping[str, Any]) -> bool:
    """Whether the change is to another tool, or to a rule with names that the map lacks."""
    if patch.get("proof_tool", terms.proof_tool) != terms.proof_tool:
        return True
    return terms.proof_map is not None and bool(_map_fault(terms.proof_map, patch.get("rule") or terms.rule))


def faults(terms: Terms) -> Iterator[str]:
    tool = terms.proof_tool
    if not tool and (terms.rule or terms.proof_args):
        yield "A rule or proof_args needs proof_tool, the tool whose result is read."
    if unknown := set(re.findall(r"\{(\w+)\}", str(terms.proof_args))) - set(PLACEHOLDERS):
        yield f"proof_args cannot hold {{{min(unknown)}}}. The placeholders are {', '.join(PLACEHOLDERS)}."
    if terms.proof_photo and (tool or terms.goal or terms.times or terms.abstains):
        yield "A photo shows that something was done. It goes with no proof_tool, amount, times or abstain."
    if not terms.rule:
        if terms.data_decides and not terms.proof_photo:
            yield "data_decides needs a rule or proof_photo."
        if terms.proof_map is not None:
            yield "proof_map needs a rule."
        return
    measures = {sum(not each.op for each in group) for group in conditions.parse(terms.rule).alternatives}
    if any(measures) and terms.goal is None:
        yield f"The rule compares nothing. Add a comparison, a target or a limit, as in: {conditions.EXAMPLE}"
    elif (any(measures) or terms.adds_up) and measures != {1}:
        yield "With this target or limit the rule must have one bare measure, such as sum(amount)."


def why_never_allowed(context: Context, tool: str) -> Refused | None:
    if tool in context.ledger.enforcer_tools():
        return command_refusals.tool_carries_out_a_stake(tool)
    return (
        command_refusals.tool_can_act(tool) if toolnames.is_the_agents_own(tool, context.own_tools) else None
    )


def advice(context: Context, terms: Terms) -> list[Notice]:
    """For a new rule: how to spare the model."""
    tool = terms.proof_tool
    if (
        terms.rule
        and tool
        and tool not in context.settings.proof_tools
        and not why_never_allowed(context, tool)
    ):
        return [notices.ToolNotAllowed(tool, terms.proof_args)]
    return []


def calls_of(context: Context, tool: str) -> list[dict[str, Any]]:
    """The arguments with which an allowed tool would be called. An earlier day is read on its own terms."""
    calls = []
    for promise in histories.undropped(context):
        for terms in (version.terms for version in promise.versions):
            if terms.rule and terms.proof_tool == tool and terms.proof_args and terms.proof_args not in calls:
                calls.append(terms.proof_args)
    return calls


def _map_fault(given: Mapping[str, Any], rule: str | None) -> str | None:
    try:
        parsed = proof_map.parse(given)
    except proof_map.BadMap as error:
        return f"{error}."
    if lacking := parsed.lacks(conditions.parse(rule)) if rule else []:
        return (
            f"it does not say what the rule's {' and '.join(dict.fromkeys(lacking))} is. Put each name in "
            "fields, or in counts if it is the number of records."
        )
    return None


def _with_cap(terms: Terms, rule: conditions.Rule) -> Terms:
    """As a rule of one day in seven, a weekly cap would be won on the first quiet day."""
    if not rule.is_cap:
        return terms
    cap, *others = rule.conditions
    if others or cap.op not in ("<", "<=") or not isinstance(cap.value, Decimal):
        raise Misused("For a weekly cap, pass `limit`, and a bare measure such as sum(amount) as the rule.")
    return replace(terms, limit=cap.value, rule=cap.measure)
