"""Checks a promise's proof now, whichever kind it has."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from ...core.notices import Notice
from ...errors import Misused
from ...records import Action
from ...rules import Finding
from ...terms import Promise
from ...values.proofs import PHOTO, ByPhoto, ByQuote, ByRule
from .. import histories
from ..context import Context
from . import by_photo, by_quote, by_rule
from .by_rule import Fetch


@dataclass(frozen=True)
class Proven:
    promise: Promise
    day: date
    tool: str
    notices: Sequence[Notice]
    rule: str | None = None
    finding: Finding | None = None  # of a rule, which may also have found too little
    to_confirm: Sequence[Action] = ()  # in place of a picture that proves nothing


class Means(NamedTuple):
    """What the kinds of proof need from outside."""

    fetch: Fetch
    eyes: by_photo.Eyes
    open: by_photo.Open


def prove(context: Context, means: Means, id: int, tool: str | None, evidence: str | None) -> Proven:
    """`tool` and `evidence` are the agent's quote, which a rule or a photo does not need."""
    promise, day = histories.find_open(context, id), histories.owners_today(context)
    match promise.terms_on(day).proof_kind or ByQuote():
        case ByPhoto():
            outcome = by_photo.prove(context, means.eyes, means.open, promise)
            day = by_photo.day_for(context, promise)
            return Proven(promise, day, PHOTO, outcome.notices, to_confirm=outcome.to_confirm)
        case ByQuote() if context.pictures and not evidence:
            return Proven(
                promise, day, PHOTO, (), to_confirm=by_photo.ask_for_their_word(context, promise).to_confirm
            )
        case ByRule() as proof:
            day, finding, told = by_rule.prove(context, means.fetch, promise)
            return Proven(promise, day, proof.tool, told, proof.rule, finding)
        case ByQuote() as proof:
            if not tool or not evidence:
                wanted = proof.what_counts or proof.tool or promise.what
                raise Misused(
                    f"This promise has no rule. Look up its proof ({wanted}), "
                    "and pass source_tool and evidence."
                )
            return Proven(promise, day, tool, by_quote.prove(context, promise, proof, tool, evidence))
