"""A tracker may sync during a debt's hold. So its short days are read again before the payment."""

from __future__ import annotations

from datetime import timedelta

from ...core.notices import Notice
from ...records import Mark
from .. import histories
from ..context import Context
from ..money import debts, permission
from . import by_rule
from .by_rule import Fetch

BEFORE_PAYING = timedelta(minutes=20)  # the job runs every 15


def read(context: Context, fetch: Fetch) -> list[Notice]:
    lookups = []
    for debt in debts.find(context):
        stands = permission.standing(context, debt)
        is_near = stands.wait is None and (stands.pays_at or context.now) - context.now <= BEFORE_PAYING
        if not (stands.is_read_again and is_near):
            continue
        history = histories.since(context, histories.find(context, debt.promise_id), debt.day)
        period = history.period(debt.day)
        days = [day for day in period.deciding_days if history.log(day).by_data]
        short = (
            days[-1:] if period.terms.adds_up else [day for day in days if history.mark(day) is not Mark.KEPT]
        )
        lookups += [by_rule.lookup_of(context, history, day, again=True) for day in short]
    if not (findings := by_rule.read_all(context, fetch, lookups)):
        return []
    with context.ledger.transaction():
        return [
            notice
            for lookup, finding in findings
            for notice in by_rule.apply(context, lookup, finding, scheduled=True)
        ]
