"""History out: JSON that restores the ledger, and CSV for spreadsheets."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterator
from datetime import date
from decimal import Decimal

from . import amounts, histories, owner, snapshots, stakes, tables, wording
from .call import Call
from .periods import DAY, Span
from .score import History, Mark
from .terms import WEEKDAYS

COLUMNS = (
    "date", "promise", "result", "amount", "unit", "source", "quote",
    "id", "cadence", "per_week", "days", "target", "limit", "due", "starts", "ends", "week_starts",
)  # fmt: skip


def build(call: Call, kind: str) -> bytes:
    owner.require_reader(call)
    promises = call.ledger.promises()
    if kind == "json":
        ids = {promise.id for promise in promises}
        entries = [entry for promise in promises for entry in call.ledger.entries(promise.id)]
        debts = [debt for debt in stakes.debts(call, date.min) if debt.promise_id in ids]
        return snapshots.dump(snapshots.Snapshot(promises, entries, debts))
    out = io.StringIO()
    rows = (row for promise in promises for row in _rows(histories.whole(call, promise)))
    csv.writer(out).writerows([COLUMNS, *rows])
    return out.getvalue().encode("utf-8-sig")  # without the mark, Excel mangles accents


def _rows(history: History) -> Iterator[list[object]]:
    """A row for each day that was due, so that gaps and days off show too."""
    promise = history.promise
    days = list(Span(promise.first_day, history.today).days())
    if promise.latest.cadence == "once":
        days = sorted(history.logs) or days[:1]
    is_waiting = not any(map(history.mark, days))  # it still gets one row, to carry its terms
    for day in days:
        if (mark := history.mark(day)) is None and not (is_waiting and day == days[-1]):
            continue
        terms, log = promise.terms_on(day), history.log(day)
        amount = log.amount if log.last and (log.amount or not log.said) else None
        if log.is_week_total:
            amount = max(
                log.amount - history.total(Span(history.period(day).span.first, day - DAY)), Decimal(0)
            )
        source = (log.last.tool or log.last.by) if log.last else ""
        texts = (promise.what, terms.unit or "", source, log.last.quote if log.last else "")
        name, unit, source, quote = (tables.as_text(wording.one_line(each)) for each in texts)
        yield [
            day,
            name,
            "unanswered" if mark in (Mark.OPEN, None) else mark,
            _number(amount),
            unit,
            source,
            quote,
            promise.id,
            terms.cadence,
            terms.per_week,
            " ".join(terms.days or ()),
            _number(terms.target),
            _number(terms.limit),
            terms.due,
            terms.starts,
            promise.latest.ends,
            WEEKDAYS[terms.week_starts],
        ]


def _number(value: Decimal | None) -> str:
    return "" if value is None else amounts.plain(value)
