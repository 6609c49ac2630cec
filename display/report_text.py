"""The weekly report in words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..core.periods import Span
from ..core.records import Mark
from ..core.reports import Heading, Report, Row
from . import debt_text, score_text, terms_text, wording
from .scene import Scene

NOTHING_DUE = "Nothing was due that week."


def message(report: Report, scene: Scene, headings: Sequence[Heading] = ()) -> str:
    week, rows = report.week, report.rows
    promised, done = sum(row.said for row in rows), sum(row.did for row in rows)
    score = f"You said {promised}, you did {done}"
    if not (promised or done):
        score = "Nothing to count" if week.last < scene.today else "Nothing to count yet"
    proven = sum(row.proven for row in rows)
    lines = [
        f"Your week, {wording.date_of(week.first)} to {wording.date_of(week.last)}",
        f"{score} ({proven} with receipts)." if proven else f"{score}.",
        *_grouped(report, scene, headings),
    ]
    if still_open := [scene.name(row.history.promise) for row in rows if row.is_open]:
        lines.append(f"Today is still open, and left out, for: {', '.join(still_open)}.")
    if said := sum(row.said for row in report.week_before):
        lines.append(f"The week before ended at {sum(row.did for row in report.week_before)} of {said}.")
    if report.debts:
        lines += ["", *(debt_text.line(each, scene) for each in report.debts)]
    return wording.fit(lines, "/promises log has the rest.")


def _grouped(report: Report, scene: Scene, headings: Sequence[Heading]) -> Iterator[str]:
    """Those under no heading come first. A promise stands once, under the first that has it."""
    groups: dict[Heading | None, list[str]] = {heading: [] for heading in (None, *headings)}
    for row in report.rows:
        promise = row.history.promise
        heading = next((each for each in headings if promise.id in each.promises), None)
        groups[heading].append(f"- {scene.name(promise)}: {result(row, report.week)}")
    for heading, lines in groups.items():
        if heading and lines:
            yield f"🎯 {wording.safe(heading.title, 80)}"
        yield from lines


def result(row: Row, week: Span) -> str:
    if (period := row.period) is None:
        return _days(row)
    if period.terms.is_once:
        return score_text.one_off(row.history, min(week.last, row.history.today))
    text = score_text.pool(period)
    if period.span != week:
        text += f" in the {terms_text.period_noun(period.terms.when)} to {wording.date_of(period.span.last)}"
    is_running = period.outcome is Mark.OPEN and not row.history.is_lost(period)
    if period.outcome is Mark.MISSED:
        return f"{text}, lost"
    return f"{text}, {score_text.MARKS[period.outcome]}" if period.terms.adds_up and not is_running else text


def _days(row: Row) -> str:
    facts = []
    if row.said:
        facts.append(f"{row.did} of {wording.count(row.said, 'day')}")
    if row.unanswered:
        facts.append(f"{row.unanswered} with no answer")
    if row.off:
        facts.append(f"{row.off} off")
    return ", ".join(facts) or "open"
