"""A tracker may sync during a debt's hold. So its short days are read again before the payment."""

from __future__ import annotations

from datetime import timedelta

from ...core.notices import Notice
from ...core.records import Mark
from .. import histories
from ..call import Call
from ..money import debts, permission
from . import proof_by_rule
from .proof_by_rule import Fetch

BEFORE_PAYING = timedelta(minutes=20)  # the job runs every 15


def read(call: Call, fetch: Fetch) -> list[Notice]:
    lookups = []
    for debt in debts.find(call):
        stands = permission.standing(call, debt)
        is_near = stands.wait is None and (stands.pays_at or call.now) - call.now <= BEFORE_PAYING
        if not (stands.is_read_again and is_near):
            continue
        history = histories.since(call, histories.find(call, debt.promise_id), debt.day)
        period = history.period(debt.day)
        days = [day for day in period.deciding_days if history.log(day).by_data]
        short = (
            days[-1:] if period.terms.adds_up else [day for day in days if history.mark(day) is not Mark.KEPT]
        )
        lookups += [proof_by_rule.lookup_of(call, history, day, again=True) for day in short]
    if not (findings := proof_by_rule.read_all(call, fetch, lookups)):
        return []
    with call.ledger.transaction():
        return [
            notice
            for lookup, finding in findings
            for notice in proof_by_rule.apply(call, lookup, finding, scheduled=True)
        ]
