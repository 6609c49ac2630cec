"""What one debt comes to: its own amount where the stake rises, and its own exact call."""

from __future__ import annotations

import uuid
from dataclasses import replace
from datetime import date
from decimal import Decimal

from ...core import saved_calls
from ...display import stake_text
from ...records import Debt, State
from ...terms import Promise, Terms
from ...values import stakes
from ...values.periods import DAY, Span
from .. import histories
from ..context import Context
from . import payment_log

_LONGEST_MONTH = 31 * DAY


def priced(context: Context, promise: Promise, debt: Debt) -> Debt:
    """With the terms of its day, made exact. The guard, the cap and every message go by these."""
    terms = promise.terms_on(debt.day)
    assert terms.stake is not None
    if (amount := risen(context, promise, debt.day, before=debt)) is not None:
        words = stake_text.at_amount(terms.stake, amount)
        terms = replace(terms, max_amount=amount, rise_to=None, consequence=words)
    if terms.enforcer_args is not None:
        # In the shape of a UUID, because some wallets take no other key.
        key = str(uuid.UUID(payment_log.key(context, debt), version=4))
        values: saved_calls.Values = {
            **saved_calls.sums(terms.enforcer_args, terms.max_amount, terms.currency),
            saved_calls.DEBT: key,
        }
        terms = replace(terms, enforcer_args=saved_calls.filled(terms.enforcer_args, values))
    return replace(debt, terms=terms)


def next_amount(context: Context, promise: Promise) -> Decimal | None:
    """What losing the running period would cost. None unless the stake rises."""
    terms = promise.terms_on(context.today)
    is_owed_at_its_end = terms.has_rest_days
    return risen(
        context, promise, terms.schedule.span_of(context.today).last if is_owed_at_its_end else context.today
    )


def most_until(terms: Terms, span: Span, first: Decimal | None) -> Decimal | None:
    """What a rising stake comes to if every period of the span is lost."""
    stake = terms.stake
    if stake is None or stake.amount is None or stake.rise_to is None:
        return None
    total, amount = Decimal(0), first or stake.amount
    for _ in {terms.schedule.span_of(day) for day in span.days() if terms.covers(day)}:
        total, amount = total + amount, stake.after(amount)
    return total


def doubled_by(context: Context, debt: Debt) -> list[Debt]:
    """The unpaid debts whose cancelling may still bring this one down."""
    stake = histories.find(context, debt.promise_id).terms_on(debt.day).stake
    if stake is None or stake.rise_to is None or debt.terms.max_amount == stake.amount:
        return []
    unsettled = context.ledger.debts(date.max)
    return [each for each in unsettled if each.promise_id == debt.promise_id and _turn(each) < _turn(debt)]


def risen(context: Context, promise: Promise, day: date, before: Debt | None = None) -> Decimal | None:
    """What a debt of that day comes to. None unless the stake rises."""
    stake = promise.terms_on(day).stake
    if stake is None or stake.rise_to is None:
        return None
    earlier = [
        debt
        for debt in context.ledger.debts(day - 2 * _LONGEST_MONTH)
        if debt.promise_id == promise.id
        and debt.state not in (State.VOID, State.WAIVED)
        and not debt.is_corrected
        and (before is None or _turn(debt) < _turn(before))
        and promise.terms_on(debt.day).stake == stake  # a changed stake starts afresh
        and _is_recent(debt, day)
    ]
    if not earlier:
        return stake.amount
    return stake.after(max(earlier, key=_turn).terms.max_amount or Decimal(0))


def _turn(debt: Debt) -> tuple[float, float]:
    """Debts double in the order in which they arose. One that is not stored yet is the last."""
    return debt.at.timestamp(), debt.id or float("inf")


def _is_recent(debt: Debt, day: date) -> bool:
    # Two months in a row can end 31 days apart.
    is_next_period = (
        debt.terms.schedule.span_of(debt.day).last + DAY == debt.terms.schedule.span_of(day).first
    )
    return is_next_period or abs(day - debt.day) <= stakes.FALLS_BACK_AFTER
