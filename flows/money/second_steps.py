"""Some wallets answer a payment with a preview and a token, and pay when another call passes that on."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress

from ...errors import Misused
from ...records import Debt, State
from ...tooldata import results, toolnames
from ...tooldata.wallet import wallet_calls
from ...values.periods import DAY
from .. import grants
from ..context import Context
from . import debts

MOST_TOKENS = 20

_WORD = re.compile(r"[\w-]{6,}")
_TOKEN_KEY = re.compile(r"(?:\w+ )?(?:token|nonce)|(?:confirm\w*|approval)(?: code| id)?")
_ID_KEY = re.compile(r"(?:(?:payment|transfer|transaction|payout|order|quote|preview|intent|request) )*id")
_IN_TEXT = re.compile(r"(?i)\b((?:\w+ )?\w*(?:token|code|id))\W{1,4}([\w-]{6,})")
# The payment's own id also goes into calls that only refer to it, so it counts in a call that finishes.
_FINISHES = {"confirm", "execute", "fund", "submit", "approve", "capture", "complete", "finalize", "commit"}


def tokens_in(result: str, args: object) -> tuple[str, ...]:
    """Digests of the tokens and ids that are new in the result of a call with these arguments."""
    own, found = set(_words(args)), []
    for key, value in _named_values(result):
        kind = "token" if _TOKEN_KEY.fullmatch(key) else "id" if _ID_KEY.fullmatch(key) else None
        found += [_digest(kind, word) for word in _words(value) if kind and word not in own]
    return tuple(dict.fromkeys(found))[:MOST_TOKENS]


def debt_of(context: Context, tool: str, args: object) -> Debt | None:
    """The debt whose second step this call is. Raises `Misused` if it is one, and may not run."""
    kinds = (
        ["token"] if _FINISHES.isdisjoint(results.key_words(tool.rpartition("__")[2])) else ["token", "id"]
    )
    passed = {_digest(kind, word) for word in _words(args) for kind in kinds}
    for debt in debts.find(context, context.today - DAY):
        if passed.isdisjoint(debt.tokens) or not toolnames.may_confirm(tool, debt.terms.enforcer_tool or ""):
            continue
        is_fresh = debt.attempt_at is not None and abs(context.now - debt.attempt_at) < debts.RUNS_AT_MOST
        is_open = debt.state is State.UNKNOWN and not debt.is_corrected
        if passed.isdisjoint(debt.open_tokens) or not (is_fresh and is_open):
            raise Misused(f"this would confirm a payment of debt {debt.id} that is over, or is not the stake")
        if other := wallet_calls.names_another(debt.terms, args):
            raise Misused(f"this would confirm debt {debt.id} with {other}")
        return debt
    return None


def _named_values(result: str) -> Iterator[tuple[str, object]]:
    with suppress(results.Unreadable):
        for path, leaf in results.leaves(results.unwrap(result)):
            is_of_a_party = not {"wallet", "account", "from", "to", "recipient"}.isdisjoint(path[:-1])
            if path and not is_of_a_party:
                yield " ".join(results.key_words(path[-1])), leaf
            for key, value in _IN_TEXT.findall(leaf[:10_000]) if isinstance(leaf, str) else ():
                words = results.key_words(key)
                yield words[-1] if words[-1] == "token" else " ".join(words), value


def _words(value: object) -> Iterator[str]:
    """Those that look made by a machine. An address is a token's, and no token."""
    for _, leaf in results.leaves(value):
        for word in _WORD.findall(str(leaf)):
            if (any(map(str.isdigit, word)) or len(word) >= 24) and not re.fullmatch(r"0x\w{40}", word):
                yield word


def _digest(kind: str, word: str) -> str:
    return grants.digest(f"{kind} {word}")[:16]
