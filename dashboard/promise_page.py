"""A year of one promise, as its page shows it."""

from __future__ import annotations

from datetime import date
from decimal import Decimal

from ..core.score import History
from ..core.summaries import Graph
from ..core.views import LogEvent
from ..display import tab_year_text, terms_text, wording
from ..flows.views.years import Year
from ..records import By, Entry
from ..values.periods import Span
from . import days, today_page
from .days import Json


def of(year: Year, today: date) -> Json:
    promise, span = year.history.promise, year.span
    undone = [each.undone for each in year.log if each.undone]
    return today_page.heading(year.standing, today) | {
        "said": wording.one_line(promise.said),
        "proof": terms_text.counts_when(promise.latest) if promise.latest.proof_tool else None,
        "people": tab_year_text.people(promise.latest),
        "title": tab_year_text.title(span),
        "back": year.back,
        "has_earlier": promise.first_day < span.first,
        "figures": [{"label": label, "value": value} for label, value in _figures(year, today)],
        "days": [days.of(year.history, day) for day in span.days()],
        "strength_by_day": [{"day": day, "value": round(value, 2)} for day, value in year.strength.items()],
        "strength_description": tab_year_text.strength_description(year.strength) if year.strength else None,
        "graph": _graph(year.graph, year.history) if year.graph else None,
        "weekdays": _weekdays(year),
        "log": [_event(each, today) | {"is_undone": each.fact in undone} for each in year.log],
    }


def _figures(year: Year, today: date) -> list[tuple[str, str]]:
    promise = year.standing.promise
    terms = promise.terms_on(today)
    if terms.is_once:
        return []
    is_whole = year.span.holds(promise.first_day) and year.span.holds(today)
    return [
        *tab_year_text.scores(year.standing, terms, is_earlier_year=year.back > 0),
        *tab_year_text.totals(year.summary, terms, is_whole_history=is_whole),
    ]


def _graph(graph: Graph, history: History) -> Json:
    terms, is_values = history.promise.latest, not graph.starts_at_zero
    sums_one_period = terms.adds_up and len({history.period(day).span for day in graph.points}) == 1
    is_running_total = terms.is_once or sums_one_period

    def point(day: date, value: Decimal) -> Json:
        period = history.period(day)
        span = period.span if period.terms.adds_up and not is_running_total else Span(day, day)
        return {
            "day": span.first,
            "last": span.last,
            "when": tab_year_text.when(span),
            "value": float(value),
            "text": wording.amount(value, terms.unit),
        }

    title = tab_year_text.graph_title(terms, is_values=is_values, is_running_total=is_running_total)
    points, aim = ([point(*each) for each in line.items()] for line in (graph.points, graph.aim))
    latest, aimed_at = points[-1], aim[-1]["text"]
    return {
        "is_values": is_values,
        "title": title,
        "description": tab_year_text.graph_description(title, latest["text"], latest["when"], aimed_at),
        "unit": wording.one_line(terms.unit or ""),
        "aim_name": tab_year_text.aim_name(terms, is_values=is_values),
        "aim_text": tab_year_text.aim(terms, aimed_at, is_values=is_values),
        "points": points,
        "aim": aim,
    }


def _weekdays(year: Year) -> list[Json]:
    """In the order of the owner's week."""
    terms = year.history.promise.latest_on(year.history.today)
    if terms.is_once or terms.sums_to_limit:  # no single day keeps a one-off or a summed limit
        return []
    rates, first = year.summary.by_weekday, year.span.first.weekday()
    return [
        {
            "name": wording.weekday(day),
            "kept": rate.kept,
            "due": rate.due,
            "text": wording.out_of(rate.kept, rate.due),
            "percent": round(100 * rate.kept / rate.due),
        }
        for day, rate in sorted(rates.items(), key=lambda each: (each[0] - first) % 7)
    ]


def _event(event: LogEvent, today: date) -> Json:
    fact = event.fact
    row = {
        "title": wording.day(event.day, today),
        "what": tab_year_text.deed(event),
        "quote": tab_year_text.quote(fact.quote),
    }
    if not isinstance(fact, Entry) or fact.by is By.REFEREE:
        return row
    if event.undone:
        return row | {"quote": ""}
    return row | {"note": wording.one_line(fact.note or ""), "source": tab_year_text.source(fact)}
