"""How the promises went between two days."""

from __future__ import annotations

from collections import defaultdict
from decimal import Decimal

from ...core import summaries
from ...core.periods import Span
from ...core.records import State
from ...core.summaries import LookBack
from ...display import refusals
from ...tooldata import wallet_calls
from .. import histories, owner
from ..call import Call
from ..money import debts


def over(call: Call, span: Span, id: int | None = None) -> LookBack:
    """Dropped promises too, if they were alive in that time."""
    owner.require_reader(call)
    if span.last < span.first:
        raise refusals.ends_before_it_starts(*span)
    found = []
    for promise in call.ledger.promises() if id is None else [histories.find(call, id)]:
        summary = summaries.of(histories.since(call, promise, span.first), span)
        is_running = span.holds(call.today) and histories.is_current(call, promise)
        if id is not None or not summary.is_empty or is_running:
            found.append(summary)
    return LookBack(span, found, _paid(call, span))


def _paid(call: Call, span: Span) -> dict[int, dict[str, Decimal]]:
    sums: dict[int, dict[str, Decimal]] = defaultdict(lambda: defaultdict(Decimal))
    for debt in debts.find(call, span.first):
        amount = wallet_calls.amount_of(debt.terms)
        if amount and debt.state in (State.DONE, State.SAID_PAID) and span.holds(debt.day):
            sums[debt.promise_id][wallet_calls.currency_of(debt.terms)] += amount
    return sums
