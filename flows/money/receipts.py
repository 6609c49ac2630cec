"""What a tool's result shows about a debt."""

from __future__ import annotations

import json
import re
from contextlib import suppress
from dataclasses import replace

from ...core import secrets
from ...display import receipt_text, wording
from ...errors import Misused
from ...language import clauses
from ...records import Debt, State
from ...tooldata import results, toolnames
from ...tooldata.wallet import wallet_calls, wallet_results
from ...values.periods import WEEK
from .. import histories, owner
from ..context import Context, Seen
from . import debts, permission, second_steps

_TRANSFER_ID = re.compile(
    r"(?i)\b(?:(?:transfer|transaction|payment|payout|tx|payout_batch)_?(?:id|hash)?|id|reference)"
    r":? ([\w-]*\d[\w-]{4,})"
)


def is_success(debt: Debt, result: str) -> bool:
    return wallet_results.is_success(result, money=wallet_calls.is_money(debt.terms))


def note(context: Context, debt: Debt, args: object, result: str) -> Debt:
    """Settles the debt by the result of its own call, or of that call's second step."""
    amount, misnamed = wallet_calls.amount_of(debt.terms), _misnamed(debt, result)
    is_done = is_success(debt, result) or (amount > 0 and wallet_results.is_bare_receipt(result, amount))
    said = excerpt(result) or receipt_text.nothing()
    debt = replace(debt, result=said, consent_until=None, misnamed=misnamed)
    if misnamed or is_done:
        permission.stop_stake(context, debt, is_stopped=misnamed is not None)
    if is_done and not misnamed:
        return debts.move(context, debt, state=State.DONE, is_only_sent=wallet_results.is_only_sent(result))
    tokens = second_steps.tokens_in(result, args)
    open_tokens = () if misnamed or debt.is_confirming else tokens
    return debts.move(
        context, debt, state=State.UNKNOWN, tokens=debt.tokens + tokens, open_tokens=open_tokens
    )


def excerpt(result: str) -> str:
    with suppress(results.Unreadable):
        if secrets.are_in(value := results.unwrap(result)):
            result = json.dumps(secrets.masked(value), default=str)
    return wording.one_line(secrets.masked_in(results.text_of(result)[:1000]))[:500]


def _misnamed(debt: Debt, result: str) -> str | None:
    try:
        value = results.unwrap(result)
    except results.Unreadable:
        return None
    is_error = isinstance(value, dict) and bool(value.get("error"))
    return (
        None
        if is_error or not wallet_calls.is_money(debt.terms)
        else wallet_calls.names_another(debt.terms, value)
    )


def settle_by_quote(context: Context, id: int, tool: str, evidence: str) -> Debt:
    """The debt that this result settles, or has already settled."""
    owner.require_reader(context)
    with context.ledger.transaction():
        promise = histories.find(context, id)
        found = debts.find(context, context.today - WEEK)
        seen = [
            each
            for each in context.seen
            if each.tool == tool and clauses.contains(results.text_of(each.result), evidence)
        ]
        # A blank result could not be told from one that has settled a debt already.
        if not seen or not excerpt(seen[-1].result) or toolnames.is_model_written(tool, context.own_tools):
            raise Misused(
                f"No result of {tool} that can be trusted holds this evidence. Quote what the tool returned."
            )
        result = seen[-1]
        used = [debt for debt in found if debt.state is State.DONE and debt.result == excerpt(result.result)]
        if mine := [debt for debt in used if debt.promise_id == promise.id]:
            return mine[-1]
        for debt in found:
            if not used and debt.promise_id == id and _is_shown_done(debt, result, evidence):
                return debts.move(context, debt, state=State.DONE, tool=tool, result=excerpt(result.result))
    raise Misused(
        "That result does not clearly show that an open debt of this promise was carried out. Do not "
        "retry; tell the user."
    )


def _is_shown_done(debt: Debt, seen: Seen, evidence: str) -> bool:
    if not debts.is_unsettled(debt) or seen.at < debt.at or not is_success(debt, seen.result):
        return False
    if debt.misnamed or _misnamed(debt, seen.result):
        return False
    terms = debt.terms
    if terms.enforcer_tool:  # a later look at a pending transfer, tied to it by the transfer's id
        return any(clauses.contains(evidence, id) for id in _TRANSFER_ID.findall(debt.result or ""))
    if terms.stake and terms.stake.is_exact:
        return wallet_calls.mismatch(terms, seen.args) is None
    named = [leaf for _, leaf in results.leaves(seen.args) if isinstance(leaf, str)]
    return not wallet_calls.is_money(terms) and any(
        clauses.contains(terms.consequence or "", each) for each in named
    )
