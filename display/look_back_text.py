"""A month, or any other stretch of days, in words."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import date
from decimal import Decimal

from ..core.periods import DAY_NAMES
from ..core.summaries import Day, LookBack, Summary
from . import terms_text, wording
from .scene import Scene

_ENOUGH_FOR_A_RATE = 3  # days of one weekday
_MOST_NOTES = 2


def month(look: LookBack, scene: Scene) -> str:
    title = f"{look.span.first:%B %Y}"
    if not look.summaries:
        return f"Nothing was due in {title}."
    lines = [f"{title}, so far" if look.span.last >= scene.today else title]
    for summary in look.summaries:
        facts = [
            *_score(summary, scene.today),
            *_weakest_day(summary),
            *_paid(look.paid.get(summary.promise.id, {})),
        ]
        dropped = " (dropped)" if summary.promise.dropped_on else ""
        lines.append(
            f"- {scene.name(summary.promise)}{dropped}: {', '.join(facts) or 'nothing to count yet'}"
        )
        for day, note in list(summary.notes.items())[-_MOST_NOTES:]:
            lines.append(f"  {wording.date_of(day)}: {wording.quoted(note, 80)}")
    return wording.fit(lines, "/promises log has the rest.")


def _score(summary: Summary, today: date) -> list[str]:
    terms, days, facts = summary.promise.latest, summary.days, []
    if summary.readings:
        values = list(summary.readings.values())
        since = f"from {wording.short_amount(values[0], terms.unit)} to " if len(values) > 1 else ""
        facts.append(since + wording.amount(values[-1], terms.unit))
    elif terms.is_once and days[Day.KEPT]:
        facts.append("kept")
    elif terms.is_once:
        facts.append("overdue" if terms.due and terms.due < today else "open")
    elif summary.single_days.due:
        facts.append(f"{summary.single_days.kept} of {wording.count(summary.single_days.due, 'day')}")
    if summary.periods and summary.periods.due:
        decided = wording.count(summary.periods.due, terms_text.period_noun(summary.periods.when))
        facts.append(f"won {summary.periods.kept} of {decided}")
    if terms.times:
        facts.append(f"done on {wording.count(days[Day.KEPT], 'day')}")
    if summary.amount is not None:
        facts.append(f"{wording.amount(summary.amount, terms.unit)} in all")
    needs_each_day = not terms.is_once and not (terms.is_pooled and terms.limit is not None)
    if days[Day.UNANSWERED] and needs_each_day:
        facts.append(f"{wording.count(days[Day.UNANSWERED], 'day')} with no answer")
    if days[Day.OFF]:
        facts.append(f"{days[Day.OFF]} off")
    return facts


def _weakest_day(summary: Summary) -> list[str]:
    rates = {
        day: each.kept / each.due
        for day, each in summary.by_weekday.items()
        if each.due >= _ENOUGH_FOR_A_RATE
    }
    weakest = [day for day, rate in rates.items() if rate == min(rates.values())]
    if summary.periods is not None or len(rates) < 2 or len(weakest) != 1:
        return []
    return [f"hardest on {DAY_NAMES[weakest[0]].title()}s"]


def _paid(sums: Mapping[str, Decimal]) -> list[str]:
    return [f"{wording.amount(amount, currency)} paid" for currency, amount in sums.items()]
