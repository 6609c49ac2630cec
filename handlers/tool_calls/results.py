"""Promises, days and debts as the tools return them. docs/reference.md shows their keys.

Only a model or a program reads these, so they are in English.
"""

from __future__ import annotations

from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from typing import Any

from ...core.notices import DayMarked
from ...core.summaries import Day, Summary
from ...core.views import Standing
from ...display import catalogue, list_text, score_text, terms_text
from ...records import Debt, Mark
from ...terms import Promise
from ...values.languages import ENGLISH
from ...values.periods import WEEKDAYS

Result = dict[str, Any]

MOST_DATED = 40  # values or notes of one promise; the newest

_KEPT: dict[Mark | None, bool] = {Mark.KEPT: True, Mark.MISSED: False}


@catalogue.speaking(ENGLISH)
def label(promise: Promise, today: date) -> str:
    return terms_text.label(promise.latest_on(today), today)


@catalogue.speaking(ENGLISH)
def saved(promise: Promise, today: date) -> Result:
    terms = promise.latest
    return {
        "id": promise.id,
        "saved": terms_text.label(terms, today),
        "quote": promise.said,
        "consequence": terms.consequence,
        "enforcer_tool": terms.enforcer_tool,
        "proof": terms.proof,
        "counts_when": terms_text.counts_when(terms) if terms.rule else None,
    }


def marked(day: DayMarked) -> Result:
    promise = day.history.promise
    return {"id": promise.id, "what": promise.what, "kept": _KEPT.get(day.history.mark(day.day))}


@catalogue.speaking(ENGLISH)
def row(standing: Standing, today: date) -> Result:
    promise = standing.promise
    terms, mark = promise.terms_on(today), standing.history.mark(today)
    run, score = score_text.run(standing.streak, terms), list_text.score(standing, today)
    optional = {
        "consequence": terms.consequence,
        "proof": terms.proof,
        "rule": terms.rule,
        "locked_until": standing.locked_until,
    }
    return {
        "id": promise.id,
        "promise": terms_text.label(terms, today),
        "said": promise.said,
        "this_week": score[0] if terms.is_pooled else ", ".join(score),
        "streak": run.now,
        "best_streak": run.best,
        "strength": standing.strength,
        "at_risk": score_text.risk(risk, today) if (risk := standing.risk) else None,
        "today": None if mark is Mark.OPEN else mark,
        **{key: value for key, value in optional.items() if value is not None},
    }


@catalogue.speaking(ENGLISH)
def summary(summary: Summary, paid: Mapping[str, Decimal]) -> Result:
    promise, periods = summary.promise, summary.periods
    rates = {WEEKDAYS[day]: round(100 * each.kept / each.due) for day, each in summary.by_weekday.items()}
    optional = {
        "dropped_on": promise.dropped_on,
        "rest": summary.days[Day.REST] or None,
        "periods_won": periods.kept if periods else None,
        "periods_decided": periods.due if periods else None,
        "amount": summary.amount,
        "unit": promise.latest.unit,
        "values": {str(day): value for day, value in list(summary.readings.items())[-MOST_DATED:]} or None,
        "percent_kept_by_weekday": rates or None,
        "notes": {str(day): note for day, note in list(summary.notes.items())[-MOST_DATED:]} or None,
        "paid": dict(paid) or None,
    }
    return {
        "id": promise.id,
        "promise": terms_text.label(promise.latest, date.max),
        "kept": summary.days[Day.KEPT],
        "missed": summary.days[Day.MISSED],
        "off": summary.days[Day.OFF],
        "unanswered": summary.days[Day.UNANSWERED],
        **{key: value for key, value in optional.items() if value is not None},
    }


def owed(debt: Debt) -> Result:
    return {
        "id": debt.promise_id,
        "debt": debt.id,
        "what": debt.terms.what,
        "consequence": debt.terms.consequence,
        "for": debt.period,
        "state": debt.state,
    }
