"""A year of one promise, as its page shows it."""

from __future__ import annotations

from datetime import date
from decimal import Decimal

from ..core.score import History
from ..core.summaries import Graph
from ..core.views import LogEvent, Step
from ..display import log_text, score_text, terms_text, wording
from ..flows.views.years import Year
from ..records import By, Entry, Kind
from ..terms import Terms, Version
from ..values.periods import WEEKDAYS, Span
from ..values.proofs import PHOTO
from . import days, today_page
from .days import Json


def of(year: Year, today: date) -> Json:
    promise, span = year.history.promise, year.span
    undone = [each.undone for each in year.log if each.undone]
    return today_page.heading(year.standing, today) | {
        "said": wording.one_line(promise.said),
        "proof": terms_text.counts_when(promise.latest) if promise.latest.proof_tool else None,
        "people": _people(promise.latest),
        "back": year.back,
        "has_earlier": promise.first_day < span.first,
        "figures": [{"label": label, "value": value} for label, value in _figures(year, today).items()],
        "days": [days.of(year.history, day) for day in span.days()],
        "strength_by_day": [{"day": day, "value": round(value, 2)} for day, value in year.strength.items()],
        "graph": _graph(year.graph, year.history) if year.graph else None,
        "weekdays": _weekdays(year),
        "log": [_event(each, today) | {"is_undone": each.fact in undone} for each in year.log],
    }


def _people(terms: Terms) -> list[str]:
    roles = {"supporter": terms.supporter, "referee": terms.referee}
    return [f"{role}: {wording.one_line(name)}" for role, name in roles.items() if name]


def _figures(year: Year, today: date) -> dict[str, str]:
    standing, summary, terms = year.standing, year.summary, year.standing.promise.terms_on(today)
    if terms.is_once:
        return {}
    now, best, unit = score_text.run(standing.streak, terms)
    labels = ("Strength", "Streak", "Best streak")
    if year.back:
        labels = ("Strength today", "Streak today", "Best streak ever")
    values = (str(standing.strength), wording.count(now, unit), wording.count(best, unit))
    figures = dict(zip(labels, values, strict=True))
    if summary.periods:
        noun = terms_text.period_noun(summary.periods.schedule)
        figures[f"{noun.title()}s won"] = f"{summary.periods.kept} of {summary.periods.due}"
    if summary.single_days.due or not summary.periods:
        figures["Days kept"] = f"{summary.single_days.kept} of {summary.single_days.due}"
    if summary.amount is not None:
        is_whole = year.span.holds(standing.promise.first_day) and year.span.holds(today)
        figures["In all" if is_whole else "In the year shown"] = wording.amount(summary.amount, terms.unit)
    return figures


def _graph(graph: Graph, history: History) -> Json:
    terms, is_values = history.promise.latest, not graph.starts_at_zero
    sums_one_period = terms.adds_up and len({history.period(day).span for day in graph.points}) == 1
    is_running_total = terms.is_once or sums_one_period

    def point(day: date, value: Decimal) -> Json:
        period = history.period(day)
        span = period.span if period.terms.adds_up and not is_running_total else Span(day, day)
        text = wording.amount(value, terms.unit)
        return {"day": span.first, "last": span.last, "value": float(value), "text": text}

    title = f"Amount each {terms_text.period_noun(terms.schedule) if terms.adds_up else 'day'}"
    if is_running_total:
        title = "Running total"
    aim = "limit" if terms.limit is not None else "target"
    return {
        "is_values": is_values,
        "title": "Values" if is_values else title,
        "unit": wording.one_line(terms.unit or ""),
        "aim_name": "steady pace" if is_values else aim,
        "points": [point(*each) for each in graph.points.items()],
        "aim": [point(*each) for each in graph.aim.items()],
    }


def _weekdays(year: Year) -> list[Json]:
    """In the order of the owner's week."""
    terms = year.history.promise.latest_on(year.history.today)
    if terms.is_once or terms.sums_to_limit:  # no single day keeps a one-off or a summed limit
        return []
    rates, first = year.summary.by_weekday, year.span.first.weekday()
    return [
        {
            "name": WEEKDAYS[day].title(),
            "kept": rate.kept,
            "due": rate.due,
            "percent": round(100 * rate.kept / rate.due),
        }
        for day, rate in sorted(rates.items(), key=lambda each: (each[0] - first) % 7)
    ]


def _event(event: LogEvent, today: date) -> Json:
    fact = event.fact
    row = {"title": wording.day(event.day, today), "quote": wording.one_line(fact.quote)}
    if isinstance(fact, Entry) and fact.by is By.REFEREE:
        deed = "dispute taken back" if fact.kind is Kind.UNDO else "disputed"
        return row | {"what": f"{deed} by {days.referee(fact)}"}
    if event.undone:
        return row | {"what": log_text.undone(event.promise, event.undone), "quote": ""}
    if isinstance(fact, Entry):
        result = log_text.result(event.promise, fact)
        return row | {
            "what": f"corrected to {result}" if event.step is Step.CORRECTED else result,
            "note": wording.one_line(fact.note or ""),
            "source": _source(fact),
        }
    if not isinstance(fact, Version):
        until = f" to {wording.date_of(fact.last)}" if fact.last else ""
        return row | {
            "what": f"paused from {wording.date_of(fact.first)}{until}" if fact.paused else "resumed"
        }
    if event.step is Step.DROPPED:
        return row | {"what": "dropped"}
    deed = "promised" if event.step is Step.PROMISED else "changed to"
    return row | {"what": f"{deed} {terms_text.read_back(fact.terms, fact.since)}"}


def _source(entry: Entry) -> str | None:
    if entry.tool == PHOTO:
        return "seen in a photo"
    if entry.tool:
        return f"seen in {wording.tool(entry.tool)}"
    return "imported" if entry.by is By.IMPORT else None
