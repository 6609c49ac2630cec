"""The model's words for a promise and its stake, cut back to what the terms will really do."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from ...language import overstatements, vocabulary
from ...terms import Terms
from ...values import stakes
from . import drafts, stake_terms

_WHY = {
    "sum": "names another sum than max_amount and currency",
    "rise": "says that the stake rises, which takes rise_to",
    "rate": "charges by the piece, but a missed day, week or month makes one debt of max_amount",
    "second_deed": "names more than one deed, but only the payment is carried out",
}


class Checked(NamedTuple):
    terms: dict[str, Any]
    warnings: list[str]  # for the model


def check(given: Mapping[str, Any], old: Terms | None = None) -> Checked:
    """`given` holds a new promise's terms, or with `old` those that change."""
    terms = drafts.patched(old, given) if old else drafts.completed(Terms(**given))
    true, warnings = dict(given), []
    # A change answers only for the words that it gives, or makes untrue.
    name = overstatements.in_name(terms, vocabulary.load())
    was_untrue = old is not None and bool(overstatements.in_name(old, vocabulary.load()).untrue)
    if name.untrue and ("what" in given or not was_untrue):
        true["what"] = name.true
        warnings.append(f"The name says '{name.untrue[0]}', which the terms do not, so it is '{name.true}'.")
    kinds = overstatements.in_stake(terms, vocabulary.load())
    if kinds and not given.keys().isdisjoint(stakes.TERMS):
        true["consequence"] = stake_terms.payment_in_words(terms)
        reasons = "; it ".join(_WHY[kind] for kind in kinds)
        warnings.append(f"consequence {reasons}. So it is '{true['consequence']}'.")
    return Checked(true, warnings)
