"""The owner's own payments through a tool that also carries out a stake."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal
from typing import Any

from ...core import notices, questions
from ...core.notices import Notice
from ...language import clauses, vocabulary
from ...tooldata import results
from ...tooldata.wallet import wallet_calls
from ...values import amounts, currencies
from ...values.periods import DAY
from .. import grants
from ..context import Context
from ..proposals import Plan, Proposal

PASS_LASTS = timedelta(hours=1)


@dataclass(frozen=True)
class LetThrough(Proposal):
    name = "pass"
    tool: str
    args: Any

    def plan(self, context: Context) -> Plan:
        return Plan(questions.LetThrough(self.tool, self.args), is_about_money=True)

    def apply(self, context: Context, quote: str) -> list[Notice]:
        grants.PASS.give(context, _subject(self.tool, self.args), PASS_LASTS)
        return [notices.CallLetThrough(self.tool, self.args)]


def use_pass(context: Context, tool: str, args: object) -> bool:
    return grants.PASS.use(context, _subject(tool, args))


def use_order(context: Context, args: object) -> bool:
    """A message that says "send $20 to Oxfam", and nothing else, lets one such call run."""
    known = vocabulary.load()
    parts = clauses.split((context.words or "")[: clauses.LONGEST], known)
    if context.speaker.is_doubtful or len(parts) != 1 or parts[0].asked or not is_named(context, args):
        return False
    verb = next((word for word in parts[0].words if word not in known["please"] | {"please"}), "")
    order = f"{context.session}\n{context.words}"
    if (
        verb not in known["pay"]
        or parts[0].has("doubt", "negation", "other_day")
        or grants.ORDER.holds(context, order)
    ):
        return False
    grants.ORDER.give(context, order, DAY)
    return True


def is_named(context: Context, args: object) -> bool:
    """Whether the owner's message names the call's amount and its recipient."""
    words = (context.words or "")[: clauses.LONGEST]
    known = vocabulary.load()
    said = {each.value for each in clauses.quantities(clauses.plain_words(words, known), known)}
    try:
        payment = wallet_calls.read(args)
    except wallet_calls.Unclear:
        values = [str(leaf) for _, leaf in results.leaves(args)]
        numbers = [number for value in values if (number := amounts.parse(value)) is not None]
        names = [value for value in values if amounts.parse(value) is None and not currencies.named_in(value)]
        has_amount = not numbers or any(number in said or number / Decimal(100) in said for number in numbers)
        return has_amount and any(clauses.contains(words, name[:500]) for name in names)
    return payment.amount in said and clauses.contains(words, payment.recipient)


def _subject(tool: str, args: object) -> str:
    return f"{tool}\n{wallet_calls.payment_fingerprint(args)}"
