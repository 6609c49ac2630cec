"""What the agent is told to do for the plugin."""

from __future__ import annotations

from typing import Any

from ...flows.agent_tasks import Tasks
from ...flows.context import Context
from ...flows.money import settling
from ...flows.proof import by_rule, misfits
from ...flows.proof.by_rule import Lookup
from ...records import Debt
from ...terms import Promise, Terms
from ...tooldata.mapped.proof_map import FORM
from ...values.periods import Span
from ...values.proofs import ByRule

ENFORCE = (
    "Carry out each item of enforce_now once, by calling its enforcer_tool with exactly its "
    "enforcer_args (a number as text, where the tool takes text); with none, its amount, currency and "
    "pay_to. If its result is a preview, confirm it once, as the result says. If a call is stopped or "
    "fails, do not retry unless the plugin says how."
)
NO_SAVED_CALL = (
    "This stake has no saved call, so a payment may be stopped, or be sent in the wrong unit. Read its "
    "tool's schema, and"
)
PROVE = (
    "For each item with a call, make exactly that call and then call promise_prove with its id. For "
    "each with a proof, look it up, and if it is there call promise_prove with id, source_tool and "
    "evidence. Then call promise_checkin with send_now true."
)
MAP_IT = (
    "This rule has no proof_map, so its tool's layout is guessed each night. Call that tool over days "
    "that have records, and make this call again with proof_map."
)
MAP_ANEW = (
    "The result of each item's call no longer fits its old_map. Make that call, and pass a new proof_map "
    "with its id to promise_prove. The plugin asks the user. If the tool only fails, do nothing."
)


def enforcement(context: Context) -> dict[str, Any]:
    orders = [_payment(debt) for debt in settling.to_enforce(context, asking=context.words is not None)]
    return {"enforce_now": orders, "next": ENFORCE} if orders else {}


def about_stake(terms: Terms) -> dict[str, Any]:
    advice = f"{NO_SAVED_CALL} pass enforcer_args to promise_change now."
    return {"next": advice} if _lacks_call(terms) else {}


def before_asking(terms: Terms) -> dict[str, Any]:
    """What a new promise lacks that the model can still add."""
    advice = f"{NO_SAVED_CALL} make this call again with enforcer_args."
    return about_map(terms) | ({"about_stake": advice} if _lacks_call(terms) else {})


def about_map(terms: Terms) -> dict[str, Any]:
    return {"about_proof": f"{MAP_IT}\n\n{FORM}"} if terms.rule and terms.proof_map is None else {}


def remaps(context: Context) -> dict[str, Any]:
    orders = [_remap(context, promise, noted.reason) for promise, noted in misfits.standing(context)]
    return {"map_anew": orders, "about_proof": f"{MAP_ANEW}\n\n{FORM}"} if orders else {}


def proof(lookup: Lookup) -> dict[str, Any]:
    promise, terms = lookup.history.promise, lookup.terms
    order = {"id": promise.id, "what": promise.what}
    if isinstance(terms.proof_kind, ByRule):
        return {**order, "call": {"tool": lookup.tool, "args": lookup.args}, "rule": terms.rule}
    return {**order, "proof": terms.proof or lookup.tool}


def for_script(tasks: Tasks) -> str:
    """Ids only: Hermes redacts a script's output, and would garble a phone number or a token's name."""
    steps = []
    if tasks.promises_to_prove:
        steps.append(
            f"Promises to prove: {tasks.promises_to_prove}. For each, call promise_prove with its id, "
            "and do what it says."
        )
    if tasks.debts_to_enforce:
        steps.append(
            f"Debts to carry out: {tasks.debts_to_enforce}. Call promise_list, and carry out these "
            "debts from its enforce_now."
        )
    if tasks.promises_to_map:
        steps.append(
            f"Promises to map anew: {tasks.promises_to_map}. Call promise_list, and do what its "
            "about_proof says for these items of its map_anew."
        )
    return "\n".join(steps)


def _lacks_call(terms: Terms) -> bool:
    return bool(terms.enforcer_tool) and terms.enforcer_args is None


def _remap(context: Context, promise: Promise, reason: str) -> dict[str, Any]:
    terms = promise.latest
    args = by_rule.arguments(context, terms, Span(context.today, context.today))
    return {
        "id": promise.id,
        "call": {"tool": terms.proof_tool, "args": args},
        "rule": terms.rule,
        "old_map": terms.proof_map,
        "problem": reason,
    }


def _payment(debt: Debt) -> dict[str, Any]:
    terms = debt.terms
    order = {
        "id": debt.promise_id,
        "debt": debt.id,
        "what": terms.what,
        "consequence": terms.consequence,
        "for": debt.period,
        "enforcer_tool": terms.enforcer_tool,
        "enforcer_args": terms.enforcer_args,
        "amount": terms.max_amount,
        "currency": terms.currency,
        "pay_to": terms.pay_to,
        "locked_in": debt.locked or None,
    }
    return {key: value for key, value in order.items() if value is not None}
