"""How it went: the weekly report, and any other stretch of days."""

from __future__ import annotations

from collections import defaultdict
from decimal import Decimal

from ...core import reports, summaries
from ...core.reports import Report, Row
from ...core.summaries import LookBack
from ...display import refusals
from ...records import State
from ...tooldata.wallet import wallet_calls
from ...values import periods
from ...values.periods import WEEK, Span
from .. import histories, owner
from ..context import Context
from ..money import debts


def week_to_report(context: Context, *, scheduled: bool) -> Span:
    """A job that runs on any day but the week's last is late, and covers the last full week."""
    week = histories.this_week(context)
    return last_week(context) if scheduled and context.today != week.last else week


def last_week(context: Context) -> Span:
    return periods.week_of(context.today - WEEK, context.settings.week_starts)


def build(context: Context, week: Span) -> Report | None:
    """None for a week in which nothing was due."""
    owner.require_reader(context)
    rows = _rows(context, week)
    owed = [
        each
        for each in debts.current(context, week.first)
        if each.debt.state is not State.VOID and each.debt.day <= week.last
    ]
    if not rows and not owed:
        return None
    # A report goes out before its last night is answered, so the next one gives the final count.
    return Report(week, rows, _rows(context, Span(week.first - WEEK, week.last - WEEK)), owed)


def _rows(context: Context, week: Span) -> list[Row]:
    lately = [
        each for each in context.ledger.promises() if (each.dropped_on or week.first) >= week.first - WEEK
    ]
    return [
        row for promise in lately for row in reports.rows(histories.since(context, promise, week.first), week)
    ]


def over(context: Context, span: Span, id: int | None = None) -> LookBack:
    """Dropped promises too, if they were alive in that time."""
    owner.require_reader(context)
    if span.last < span.first:
        raise refusals.ends_before_it_starts(*span)
    found = []
    for promise in context.ledger.promises() if id is None else [histories.find(context, id)]:
        summary = summaries.of(histories.since(context, promise, span.first), span)
        is_running = span.holds(context.today) and histories.is_current(context, promise)
        if id is not None or not summary.is_empty or is_running:
            found.append(summary)
    return LookBack(span, found, _paid(context, span))


def _paid(context: Context, span: Span) -> dict[int, dict[str, Decimal]]:
    sums: dict[int, dict[str, Decimal]] = defaultdict(lambda: defaultdict(Decimal))
    for debt in debts.find(context, span.first):
        amount = wallet_calls.amount_of(debt.terms)
        if amount and debt.state in (State.DONE, State.SAID_PAID) and span.holds(debt.day):
            sums[debt.promise_id][wallet_calls.currency_of(debt.terms)] += amount
    return sums
