"""How a debt came about: what was counted and from where, and how to correct it."""

from __future__ import annotations

from datetime import date

from ..core import meanings
from ..core.notices import DebtStands
from ..core.records import By, Entry, Kind, Mark
from ..core.score import History, Period
from . import score_text, terms_text, wording
from .scene import Scene

_MOST_DAYS = 7


def of(stands: DebtStands, history: History, scene: Scene) -> str:
    debt = stands.debt
    period = history.period(debt.day)
    counted = [each for each in history.entries if period.terms.is_once or period.span.holds(each.day)]
    count = _count(history, period, debt.day)
    sources = "; ".join(dict.fromkeys(_sources(history, period, counted, scene)))
    text = f"{count} ({sources})." if count and sources else f"{count or sources}."
    # Under a lock, the owner's word is no correction of these.
    if debt.locked and any(each.by is By.REFEREE for each in counted):
        return text
    if debt.locked and period.terms.data_decides and any(each.tool for each in counted):
        return (
            f"{text} If it has not synced, sync it: I read it again first." if stands.is_read_again else text
        )
    return f"{text} If that is wrong: `{_correction(history, period, debt.day)}`"


def _count(history: History, period: Period, day: date) -> str:
    terms = period.terms
    if terms.is_once:
        values = [value for on, value in history.readings().items() if on <= day]
        result = f"last at {wording.amount(values[-1], terms.unit)}" if values else "not done by then"
        return f"{terms_text.schedule(terms)}, and {result}"
    if terms.is_pooled:
        return score_text.pool(period) + ("" if terms.adds_up else " days")
    log = history.log(day)
    if terms.goal is not None and log.last is not None and not log.said:
        return score_text.against(log.amount, terms.goal, terms)
    return ""


def _sources(history: History, period: Period, counted: list[Entry], scene: Scene) -> list[str]:
    logs = [history.log(day) for day in sorted({each.day for each in counted})]
    last = [log.last for log in logs if log.last is not None]
    sources = [_source(each, scene, is_alone=len(last) == 1) for each in last]
    if silent := [day for day in period.deciding_days if history.log(day).lapsed]:
        days = wording.joined([wording.date_of(day) for day in silent])
        sources.append(
            f"no answer for {days if len(silent) <= _MOST_DAYS else wording.count(len(silent), 'day')}"
        )
    return sources


def _source(entry: Entry, scene: Scene, *, is_alone: bool) -> str:
    if entry.by is By.REFEREE:
        return f"{wording.safe(entry.author or '', 40)} disputed {wording.date_of(entry.day)}"
    if entry.by is By.IMPORT:
        return "imported"
    if entry.tool:
        shown = f": {wording.safe(entry.quote, 80)}" if is_alone and entry.kind is Kind.MISSED else ""
        return f"read in {wording.tool(entry.tool)}{shown}"
    said = "you said it was missed," if entry.kind is Kind.MISSED else "you said so"
    return f"{said} {scene.moment(entry.at)}" if is_alone else "your answers"


def _correction(history: History, period: Period, day: date) -> str:
    terms, id = period.terms, history.promise.id
    if terms.is_pooled:
        unkept = [each for each in period.days if each <= day and history.mark(each) is not Mark.KEPT]
        on = str(unkept[0]) if len(unkept) == 1 else "<day>"
    else:
        on = str(terms.due or day)
    if terms.adds_up or meanings.wants_number(history, terms.due or day, Mark.KEPT):
        return f"/promises total {id} <amount> {on}"
    return f"/promises done {id} {on}"
