"""This plugin's CSV, out and in: a row for each due day, with the terms that held on it."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date, time
from decimal import Decimal
from typing import get_args

from pydantic import ValidationError

from ..core import settings
from ..core.imports import Source
from ..core.score import History
from ..display import import_faults, wording
from ..errors import Refused
from ..flows.promises import drafts
from ..records import Kind, Mark
from ..terms import Cadence, Terms
from ..values import amounts
from ..values.periods import DAY, WEEKDAYS, Span
from . import csv_cells, parsed, snapshot_limits, tables
from .answers import Answers
from .parsed import Check, Found, Habit, Request
from .tables import Table

_DAY_COLUMNS = ("date", "promise", "result", "amount", "unit", "source", "quote", "id")
_TERM_COLUMNS = (
    "cadence", "per_week", "days", "target", "limit", "due", "starts", "ends", "week_starts",
    "per_month", "every", "counted_from", "start_value", "reach", "ask_next_day", "remind_at", "abstain",
    "on_day", "by", "times", "nag_every", "ramp_by", "ramp_to", "ramp_since", "clean_since",
)  # fmt: skip
COLUMNS = (*_DAY_COLUMNS, *_TERM_COLUMNS, "note", "times_kept", "times_missed")
_TERM_NAMES = tuple(map(tables.name_of, ("promise", "unit", *_TERM_COLUMNS)))
_OPEN, _NOT_DUE = "unanswered", "not due"
_ANSWERS = Answers(())


def write(histories: Iterable[History]) -> bytes:
    out = io.StringIO()
    writer = csv.DictWriter(out, COLUMNS)
    writer.writeheader()
    writer.writerows(row for history in histories for row in _rows(history))
    return out.getvalue().encode("utf-8-sig")  # without the mark, Excel mangles accents


def fits(table: Table) -> bool:
    return {"date", "promise", "cadence", "perweek"} <= set(table.names)


def read(table: Table, request: Request) -> Found:
    found, habits, known = Found(Source.OWN_CSV), dict[str, Habit](), dict[tuple[str, ...], Terms]()
    order = csv_cells.date_order(table.texts(table.column("date")), request.date_order)
    for row in table.rows:
        cells = dict.fromkeys(
            ("result", "amount", "quote", "note", "id", "timeskept", "timesmissed", *_TERM_NAMES), ""
        )
        cells |= table.named(row)
        try:
            table.check_width(row)
            if (written := tuple(cells[name] for name in _TERM_NAMES)) not in known:
                known[written] = _terms(cells, order)
            day, terms, check = csv_cells.day(cells["date"], order), known[written], _check(cells)
            habit = habits.setdefault(cells["id"] or terms.what, Habit(terms, has_week=True))
            habit.changes.setdefault(day, terms)
            if check is not None:
                found.put(habit, day, check)
        except ValueError as error:
            found.reject(import_faults.line(row.line), error)
    found.habits = list(habits.values())
    for habit in found.habits:
        habit.terms = habit.changes[max(habit.changes)]
    return found


def _rows(history: History) -> Iterator[dict[str, object]]:
    """Gaps and days off show too. A day on which terms began has a row even if nothing was due."""
    promise = history.promise
    days = history.logs if promise.latest.is_once else Span(promise.first_day, history.today).days()
    for day in sorted({*filter(promise.is_due, days), *(version.since for version in promise.versions)}):
        terms, log, mark = promise.terms_on(day), history.log(day), history.mark(day)
        texts = {"promise": promise.what, "unit": terms.unit, "note": history.notes.get(day)}
        if log.last:
            texts |= {"source": log.last.tool or log.last.by, "quote": log.last.quote}
        result = _OPEN if mark is Mark.OPEN else mark
        if mark is None or day > history.today:
            result = _NOT_DUE
        yield {
            "date": day,
            "id": promise.id,
            "result": result,
            "amount": _cell(_amount(history, day)),
            **{column: csv_cells.as_text(wording.one_line(text or "")) for column, text in texts.items()},
            **{column: _cell(getattr(terms, column)) for column in _TERM_COLUMNS},
            "times_kept": _cell(_doses(history, day, Mark.KEPT)),
            "times_missed": _cell(_doses(history, day, Mark.MISSED)),
            "week_starts": WEEKDAYS[terms.week_starts],
            "abstain": "no" if terms.abstain is False else _cell(terms.abstain),
        }


def _doses(history: History, day: date, wanted: Mark) -> tuple[time, ...]:
    """Empty if the day was answered as a whole, or is off."""
    doses = {} if history.log(day).said or history.mark(day) is Mark.OFF else history.doses(day)
    return tuple(clock for clock, mark in doses.items() if mark is wanted)


def _amount(history: History, day: date) -> Decimal | None:
    log = history.log(day)
    if log.value is not None:
        return log.value
    if log.is_running_total:
        before = history.total(Span(history.period(day).span.first, day - DAY))
        return max(log.amount - before, Decimal(0))
    return log.amount if log.is_counted and (log.amount or not log.said) else None


def _cell(value: object) -> object:
    if isinstance(value, Decimal):
        return amounts.plain(value)
    if isinstance(value, bool):
        return "yes" if value else ""
    if isinstance(value, time):
        return f"{value:%H:%M}"
    if isinstance(value, tuple):
        return " ".join(str(_cell(each)) for each in value)
    return value


def _check(cells: dict[str, str]) -> Check | None:
    result, amount = cells["result"].lower(), cells["amount"]
    if result == _NOT_DUE:
        return None
    if not result and not amount:
        raise ValueError(import_faults.no_answer())
    verdict = None
    if result not in ("", _OPEN) and (verdict := _ANSWERS.verdict(result)) is None:
        raise ValueError(import_faults.not_a_result(result))
    return Check(
        verdict,
        csv_cells.point_amount(amount) if amount else None,
        is_partial=result == _OPEN,
        doses=tuple(
            (clock, kind) for kind in (Kind.KEPT, Kind.MISSED) for clock in _clocks(cells[f"times{kind}"])
        ),
        quote=parsed.remark(csv_cells.from_text(cells["quote"])),
        note=parsed.remark(csv_cells.from_text(cells["note"])),
    )


def _terms(cells: dict[str, str], order: str | None) -> Terms:
    def day(column: str) -> date | None:
        return csv_cells.day(cells[column], order) if cells[column] else None

    def amount(column: str) -> Decimal | None:
        return csv_cells.point_amount(cells[column]) if cells[column] else None

    def count(column: str) -> int | None:
        return csv_cells.whole(cells[column]) if cells[column] else None

    def flag(column: str) -> bool:
        return bool(cells[column]) and _ANSWERS.verdict(cells[column]) is Kind.KEPT

    cadence = next((each for each in get_args(Cadence) if each == cells["cadence"].lower()), None)
    if cadence is None or amount("target") == 0:
        raise ValueError(import_faults.bad_schedule())
    week_starts = cells["weekstarts"].lower()
    terms = Terms(
        parsed.name(csv_cells.from_text(cells["promise"])),
        cadence,
        per_week=count("perweek"),
        per_month=count("permonth"),
        days=tuple(each for each in WEEKDAYS if each in cells["days"].lower()) or None,
        every=count("every"),
        counted_from=day("countedfrom"),
        due=day("due"),
        starts=day("starts"),
        week_starts=next((at for at, each in enumerate(WEEKDAYS) if each == week_starts), 0),
        target=amount("target"),
        limit=amount("limit"),
        start_value=amount("startvalue"),
        reach=amount("reach"),
        unit=parsed.remark(csv_cells.from_text(cells["unit"])) or None,
        ask_next_day=flag("asknextday"),
        abstain=flag("abstain") if cells["abstain"] else None,
        remind_at=_clocks(cells["remindat"]) or None,
        on_day=count("onday"),
        by=next(iter(_clocks(cells["by"])), None),
        times=_clocks(cells["times"]) or None,
        nag_every=count("nagevery"),
        ramp_by=amount("rampby"),
        ramp_to=amount("rampto"),
        ramp_since=day("rampsince"),
        clean_since=day("cleansince"),
    )
    try:
        snapshot_limits.Terms.model_validate(terms)
        # A promise that was dropped may end before it starts.
        return replace(drafts.completed(terms), ends=day("ends"))
    except (Refused, ValidationError):
        raise ValueError(import_faults.bad_schedule()) from None


def _clocks(text: str) -> tuple[time, ...]:
    """A spreadsheet may write 07:00 back as 7:00:00 AM."""
    short = re.sub(r"(?i)(?<=:\d\d):00|\s(?=[ap]m)", "", text)
    try:
        return tuple(map(settings.clock, short.split()))
    except ValueError:
        raise ValueError(import_faults.not_a_time(text)) from None
