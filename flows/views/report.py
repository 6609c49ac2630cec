"""The weekly report: what was said, against what was done."""

from __future__ import annotations

from ...core import periods, reports
from ...core.periods import WEEK, Span
from ...core.records import State
from ...core.reports import Report, Row
from .. import histories, owner
from ..call import Call
from ..money import debts


def week_to_report(call: Call, *, scheduled: bool) -> Span:
    """A job that runs on any day but the week's last is late, and covers the last full week."""
    week = histories.this_week(call)
    return last_week(call) if scheduled and call.today != week.last else week


def last_week(call: Call) -> Span:
    return periods.week_of(call.today - WEEK, call.settings.week_starts)


def build(call: Call, week: Span) -> Report | None:
    """None for a week in which nothing was due."""
    owner.require_reader(call)
    rows = _rows(call, week)
    owed = [
        each
        for each in debts.current(call, week.first)
        if each.debt.state is not State.VOID and each.debt.day <= week.last
    ]
    if not rows and not owed:
        return None
    # A report goes out before its last night is answered, so the next one gives the final count.
    return Report(week, rows, _rows(call, Span(week.first - WEEK, week.last - WEEK)), owed)


def _rows(call: Call, week: Span) -> list[Row]:
    lately = [each for each in call.ledger.promises() if (each.dropped_on or week.first) >= week.first - WEEK]
    return [
        row for promise in lately for row in reports.rows(histories.since(call, promise, week.first), week)
    ]
