"""The owner's own payments through a tool that also carries out a stake."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal
from typing import Any

from ... import quotes
from ...core import amounts, currencies, notices, questions
from ...core.notices import Notice
from ...core.periods import DAY
from ...language import clauses, vocabulary
from ...tooldata import results, wallet_calls
from ..call import Call
from ..grants import Grant
from ..proposals import Plan, Proposal

PASS_LASTS = timedelta(hours=1)


@dataclass(frozen=True)
class LetThrough(Proposal):
    name = "pass"
    tool: str
    args: Any

    def plan(self, call: Call) -> Plan:
        return Plan(questions.LetThrough(self.tool, self.args), is_about_money=True)

    def apply(self, call: Call, quote: str) -> list[Notice]:
        Grant.PASS.give(call, _subject(self.tool, self.args), PASS_LASTS)
        return [notices.CallLetThrough(self.tool, self.args)]


def use_pass(call: Call, tool: str, args: object) -> bool:
    return Grant.PASS.use(call, _subject(tool, args))


def use_order(call: Call, args: object) -> bool:
    """A message that says "send $20 to Oxfam", and nothing else, lets one such call run."""
    known = vocabulary.load()
    parts = clauses.split((call.words or "")[: clauses.LONGEST], known)
    if call.speaker.is_doubtful or len(parts) != 1 or parts[0].asked or not is_named(call, args):
        return False
    verb = next((word for word in parts[0].words if word not in known["please"] | {"please"}), "")
    order = f"{call.session}\n{call.words}"
    if (
        verb not in known["pay"]
        or parts[0].has("doubt", "negation", "other_day")
        or Grant.ORDER.holds(call, order)
    ):
        return False
    Grant.ORDER.give(call, order, DAY)
    return True


def is_named(call: Call, args: object) -> bool:
    """Whether the owner's message names the call's amount and its recipient."""
    words = (call.words or "")[: clauses.LONGEST]
    known = vocabulary.load()
    said = {each.value for each in clauses.quantities(clauses.plain_words(words, known), known)}
    try:
        payment = wallet_calls.read(args)
    except wallet_calls.Unclear:
        values = [str(leaf) for _, leaf in results.leaves(args)]
        numbers = [number for value in values if (number := amounts.parse(value)) is not None]
        names = [value for value in values if amounts.parse(value) is None and not currencies.named_in(value)]
        has_amount = not numbers or any(number in said or number / Decimal(100) in said for number in numbers)
        return has_amount and any(quotes.contains(words, name[:500]) for name in names)
    return payment.amount in said and quotes.contains(words, payment.recipient)


def _subject(tool: str, args: object) -> str:
    return f"{tool}\n{wallet_calls.payment_fingerprint(args)}"
