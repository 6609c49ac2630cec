"""A day as the tab draws it, and what can be said of it."""

from __future__ import annotations

from datetime import date
from decimal import Decimal
from typing import Any

from ..core import meanings
from ..core.score import History
from ..display import heatmap, tab_page_text, wording
from ..display.heatmap import Cell
from ..flows.answers import clicks
from ..records import By, Mark
from ..values import amounts, units

Json = dict[str, Any]


def of(history: History, day: date) -> Json:
    state = _state(history, day)
    is_markable = history.mark(day) is not None and not history.promise.dropped_on
    title, result = wording.day(day, history.today), tab_page_text.result(history, day, state)
    note = wording.one_line(history.notes.get(day, ""))
    return {
        "day": day,
        "title": title,
        "state": state,
        "result": result,
        "note": note,
        "description": tab_page_text.description(title, result, note),
        "form": _form(history, day) if is_markable else None,
    }


def _state(history: History, day: date) -> str:
    """The chart's cell, with its blank told apart: some days ask nothing, and some still do."""
    if _referee_had_the_last_word(history, day):
        return "disputed"
    if (cell := heatmap.cell(history, day)) is not Cell.BLANK:
        return cell.name.lower()
    if history.mark(day) is None:
        return "blank"
    if history.log(day).last:
        return "partial"
    return "open" if history.awaits(day) else "free"


def _referee_had_the_last_word(history: History, day: date) -> bool:
    last = history.log(day).last
    return last is not None and last.by is By.REFEREE


def _form(history: History, day: date) -> Json:
    terms, log = history.promise.terms_on(day), history.log(day)
    labels = tab_page_text.buttons(history, day)
    marks = [
        {"mark": mark, "label": labels[mark], "is_chosen": mark is _chosen(history, day)}
        for mark in meanings.choices(history, day)
    ]
    can_clear = log.last is not None and log.last.by in clicks.OWN and meanings.can_be_cleared(history, day)
    return {
        "marks": marks,
        "amount": _amount(history, day) if terms.goal else None,
        "can_clear": can_clear,
        "tap": _tap(history, day, can_clear),
    }


def _tap(history: History, day: date, can_clear: bool) -> str | None:
    """What one tap on its square does. A day that is more than a yes or a no opens instead."""
    terms, log = history.promise.terms_on(day), history.log(day)
    if terms.goal or terms.is_once or terms.times or log.is_disputed or log.by_data or log.said is Mark.OFF:
        return None
    if history.mark(day) is Mark.KEPT:
        return "clear" if can_clear and not terms.by else None  # its hour would be lost
    return "kept" if Mark.KEPT in meanings.choices(history, day) else None


def _amount(history: History, day: date) -> Json:
    terms, log = history.promise.terms_on(day), history.log(day)
    adds = terms.reach is None and not clicks.takes_totals(history, day)
    given = log.value if terms.reach is not None else log.amount
    if log.is_running_total:  # it is the week's, and not this day's
        given = None
    is_shown = log.last is not None and log.said is None and not adds
    unit = wording.one_line(terms.unit or "")
    return {
        "unit": unit,
        "label": tab_page_text.amount_label(unit),
        "value": _as_typed(given) if is_shown and given is not None else "",
        "text": wording.amount(given, terms.unit) if given is not None and (given or is_shown) else None,
        "adds": adds,
        "can_add": terms.reach is None and not adds and log.amount > 0,
        "takes_units": units.named(terms.unit or "") is not None,
    }


def _as_typed(amount: Decimal) -> str:
    """So that it can be sent back in any language. 1.125 could be thousands, and 1.1250 cannot."""
    text = amounts.plain(amount)
    return f"{text}0" if len(text.partition(".")[2]) == 3 else text


def _chosen(history: History, day: date) -> Mark | None:
    is_answered = history.log(day).last and not _referee_had_the_last_word(history, day)
    return history.mark(day) if is_answered else None
