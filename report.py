"""The weekly report: what was said, against what was done."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from . import histories, owner, periods, stakes, wording
from .call import Call
from .periods import WEEK, Span
from .records import State
from .score import History, Mark, Period


@dataclass(frozen=True)
class _Row:
    text: str
    said: int
    did: int
    proven: int = 0
    is_open: bool = False


def week_to_report(call: Call, *, scheduled: bool) -> Span:
    """A job that runs on any day but the week's last is late, and covers the last full week."""
    week = histories.this_week(call)
    return last_week(call) if scheduled and call.today != week.last else week


def last_week(call: Call) -> Span:
    return periods.week_of(call.today - WEEK, call.settings.week_starts)


def build(call: Call, week: Span) -> str | None:
    """None for a week in which nothing was due."""
    owner.require_reader(call)
    rows = _all_rows(call, week)
    debts = [
        debt
        for debt in stakes.debts(call, week.first)
        if debt.state is not State.VOID and debt.day <= week.last
    ]
    if not rows and not debts:
        return None
    said, did, proven = (sum(getattr(row, part) for _, row in rows) for part in ("said", "did", "proven"))
    lines = [
        f"Your week, {wording.date_of(week.first)} to {wording.date_of(week.last)}",
        f"You said {said}, you did {did}" + (f" ({proven} with receipts)." if proven else "."),
        *(f"- {name}: {row.text}" for name, row in rows),
    ]
    if still_open := [name for name, row in rows if row.is_open]:
        lines.append(f"Today is still open, and left out, for: {', '.join(still_open)}.")
    lines += _week_before(call, week)
    if debts:
        lines += ["", *(stakes.line(call, debt) for debt in debts)]
    return wording.fit(lines, "/promises log has the rest.")


def _rows(call: Call, history: History, week: Span) -> Iterator[_Row]:
    found = list(history.periods(Span(week.first, min(week.last, history.today))))
    days = [
        each
        for each in found
        if each.terms.cadence in ("daily", "weekdays") and history.mark(each.span.first)
    ]
    if days:
        yield _days(history, days)
    for period in (each for each in found if each.outcome is not Mark.OFF):
        if period.terms.cadence == "once" and week.holds(period.span.last):
            yield _one_off(history, period)
        elif period.is_week and period.span == week:
            yield _week(history, period)
        elif period.is_week:  # after a change of `week_starts`; it counts in the week that it ends in
            row = _week(history, period)
            text = f"{row.text} in the week to {wording.date_of(period.span.last)}"
            yield replace(row, text=text) if week.holds(period.span.last) else _Row(text, 0, 0)


def _week_before(call: Call, week: Span) -> Iterator[str]:
    """A report goes out before its last night is answered, so the next one gives the final count."""
    before = Span(week.first - WEEK, week.last - WEEK)
    rows = [row for _, row in _all_rows(call, before)]
    if said := sum(row.said for row in rows):
        yield f"The week before ended at {sum(row.did for row in rows)} of {said}."


def _all_rows(call: Call, week: Span) -> list[tuple[str, _Row]]:
    return [
        (wording.safe(promise.what), row)
        for promise in call.ledger.promises()
        if (promise.dropped_on or week.first) >= week.first - WEEK
        for row in _rows(call, histories.since(call, promise, week.first), week)
    ]


def _is_proven(history: History, period: Period) -> int:
    days = period.days or (period.span.last,)
    return sum(map(history.is_proven, days))


def _days(history: History, days: list[Period]) -> _Row:
    is_open = days[-1].outcome is Mark.OPEN and days[-1].span.last >= history.today
    marks = [each.outcome for each in (days[:-1] if is_open else days)]
    off, kept, silent = (marks.count(mark) for mark in (Mark.OFF, Mark.KEPT, Mark.OPEN))
    facts = [f"{kept} of {wording.count(len(marks) - off, 'day')}"] if len(marks) > off else []
    facts += [f"{silent} with no answer"] * bool(silent) + [f"{off} off"] * bool(off)
    proven = sum(_is_proven(history, each) for each in days)
    return _Row(", ".join(facts) or "open", len(marks) - off, kept, proven, is_open)


def _week(history: History, week: Period) -> _Row:
    text, proven = wording.week_progress(week), _is_proven(history, week)
    ahead = [day for day in history.open_days(week) if day >= history.today]
    if not week.terms.sums_week:
        did = int(min(week.done, week.goal))
        pending = min(int(week.goal) - did, len(ahead))
        return _Row(text, int(week.goal) - pending, did, min(proven, did), pending > 0)
    if week.outcome is Mark.OPEN and ahead:
        return _Row(text, 0, 0, is_open=True)
    is_kept = week.outcome is Mark.KEPT
    outcome = "no answer" if week.outcome is Mark.OPEN else week.outcome
    return _Row(f"{text}, {outcome}", 1, is_kept, is_kept and proven > 0)


def _one_off(history: History, period: Period) -> _Row:
    is_open = period.outcome is Mark.OPEN and period.span.last >= history.today
    is_kept = period.outcome is Mark.KEPT
    return _Row(
        wording.one_off(period, history.today), not is_open, is_kept, _is_proven(history, period), is_open
    )
