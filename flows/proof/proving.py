"""Checks a promise's proof now, whichever kind it has."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from ...core.notices import Notice
from ...errors import Misused
from ...rules import Finding
from ...terms import Promise
from ...values.proofs import ByQuote, ByRule
from .. import histories
from ..context import Context
from . import by_quote, by_rule
from .by_rule import Fetch


@dataclass(frozen=True)
class Proven:
    promise: Promise
    day: date
    tool: str
    notices: Sequence[Notice]
    rule: str | None = None
    finding: Finding | None = None  # of a rule, which may also have found too little


def prove(context: Context, fetch: Fetch, id: int, tool: str | None, evidence: str | None) -> Proven:
    """`tool` and `evidence` are the agent's quote, which a rule does not need."""
    promise, day = histories.find_open(context, id), histories.owners_today(context)
    match promise.terms_on(day).proof_kind or ByQuote():
        case ByRule() as proof:
            day, finding, told = by_rule.prove(context, fetch, promise)
            return Proven(promise, day, proof.tool, told, proof.rule, finding)
        case ByQuote() as proof:
            if not tool or not evidence:
                wanted = proof.what_counts or proof.tool or promise.what
                raise Misused(
                    f"This promise has no rule. Look up its proof ({wanted}), "
                    "and pass source_tool and evidence."
                )
            return Proven(promise, day, tool, by_quote.prove(context, promise, proof, tool, evidence))
