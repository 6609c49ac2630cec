"""Some wallets answer a payment with a preview and a token, and pay when another call passes that on."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...core.errors import Refused
from ...core.periods import DAY
from ...core.records import Debt, State
from ...tooldata import results, toolnames, wallet_calls
from .. import grants
from ..call import Call
from . import debts

MOST_TOKENS = 20

_TOKEN = re.compile(r"[\w-]{6,}")


def tokens_in(debt: Debt, result: str) -> tuple[str, ...]:
    """Digests of what is new in the result, and looks made by a machine."""
    own = set(_tokens([debt.terms.enforcer_args, debt.terms.pay_to]))
    found = (each for each in _tokens(results.text_of(result)[:10_000]) if each not in own)
    return tuple(dict.fromkeys(map(_digest, found)))[:MOST_TOKENS]


def debt_of(call: Call, tool: str, args: object) -> Debt | None:
    """The debt whose second step this call is. Raises `Refused` if it is one, and may not run."""
    passed = set(map(_digest, _tokens(args)))
    for debt in debts.find(call, call.today - DAY):
        if passed.isdisjoint(debt.tokens) or not toolnames.may_confirm(tool, debt.terms.enforcer_tool or ""):
            continue
        is_fresh = debt.attempt_at is not None and abs(call.now - debt.attempt_at) < debts.RUNS_AT_MOST
        if debt.state is not State.UNKNOWN or not debt.may_be_confirmed or not is_fresh:
            raise Refused(
                f"this would confirm a payment of debt {debt.id} that is over, or was not the stake"
            )
        if other := wallet_calls.names_another(debt.terms, args):
            raise Refused(f"this would confirm debt {debt.id} with {other}")
        return debt
    return None


def _tokens(value: object) -> Iterator[str]:
    for _, leaf in results.leaves(value):
        for word in _TOKEN.findall(str(leaf)):
            is_date = re.match(r"\d{4}-\d\d-\d\d", word)
            if (any(map(str.isdigit, word)) or len(word) >= 24) and not is_date:
                yield word


def _digest(token: str) -> str:
    return grants.digest(token)[:16]
