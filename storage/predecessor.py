"""Reads the ledger of the plugin that this one replaces. Any optional column may be absent."""

from __future__ import annotations

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, timedelta, tzinfo
from decimal import Decimal
from typing import Any

from ..core.score import History
from ..records import By, CheckIn, Debt, Entry, Item, Kind, Reading, State, Verdict
from ..terms import Lock, Promise, Terms, Version
from ..values import currencies, periods
from ..values.periods import DAY, Span
from . import migrations

Row = dict[str, Any]

_CHECKIN_LASTS = timedelta(hours=18)


@dataclass(frozen=True)
class Contents:
    promises: list[Promise]
    entries: list[Entry]
    debts: list[Debt]
    readings: list[Reading]
    checkin: CheckIn | None


def wrote(db: sqlite3.Connection) -> bool:
    columns = {name for (name,) in db.execute("SELECT name FROM pragma_table_info('promises')")}
    return {"what", "cadence"} <= columns and "reports" in migrations.table_names(db)


def take(db: sqlite3.Connection, now: datetime) -> Contents | None:
    """Reads and drops the tables that the first migration set aside, if there are any."""
    state, paid, reports, rows = (
        _take_table(db, name) for name in ("state", "enforcements", "reports", "promises")
    )
    if not rows:
        return None
    zone, week = now.tzinfo or UTC, periods.week_of(now.date(), 0)
    entries = defaultdict(list)
    for row in reports:
        entries[row["promise_id"]].append(_entry(row, zone))
    promises = {row["id"]: _promise(row, entries[row["id"]], zone, week.first) for row in rows}
    debts = [
        _payment(row, promises[row["promise_id"]], zone) for row in paid if row["promise_id"] in promises
    ]
    for id, promise in promises.items():
        debts += _shown_debts(History(promise, entries[id], now.date()), week, now)
    notes = {row["key"]: row["value"] for row in state}
    return Contents(
        list(promises.values()),
        [entry for id in promises for entry in entries[id]],
        debts,
        [reading for reading in _readings(notes, now) if reading.promise_id in promises],
        _checkin(notes.get("pending"), zone, now),
    )


def _take_table(db: sqlite3.Connection, name: str) -> list[Row]:
    if (table := migrations.PREDECESSOR_PREFIX + name) not in migrations.table_names(db):
        return []
    rows = migrations.table_rows(db, table)
    db.execute(f"DROP TABLE {table}")
    return rows


def _time(text: str, zone: tzinfo) -> datetime:
    moment = datetime.fromisoformat(text)
    return moment.replace(tzinfo=moment.tzinfo or zone).astimezone(UTC)


def _day(text: str | None) -> date | None:
    try:
        return date.fromisoformat((text or "")[:10])
    except ValueError:
        return None


def _entry(row: Row, zone: tzinfo) -> Entry:
    tool, kind = row.get("source"), Kind.KEPT if row["kept"] else Kind.MISSED
    day, by = date.fromisoformat(row["day"]), By.DATA if tool else By.OWNER
    at = _time(row["at"], zone)
    return Entry(row["promise_id"], day, kind, by, row["quote"], at, None, tool, None, row["id"], row["id"])


def _terms(row: Row) -> Terms:
    cadence = row["cadence"]
    if cadence not in ("daily", "weekdays", "weekly", "once"):
        cadence = "weekly" if "week" in cadence else "daily"
    amount = Decimal(str(row["max_amount"])) if row.get("max_amount") else None
    return Terms(
        what=row["what"],
        cadence=cadence,
        per_week=(row.get("per_week") or 1) if cadence == "weekly" else None,
        due=_day(row.get("due")),
        starts=_day(row.get("starts")),
        proof=row.get("proof"),
        proof_tool=row.get("proof_tool"),
        proof_args=json.loads(row.get("proof_args") or "null"),
        rule=row.get("rule"),
        data_decides=bool(row.get("data_decides")),
        consequence=row.get("consequence"),
        enforcer_tool=row.get("enforcer"),
        max_amount=amount,
        currency=currencies.named_in(row.get("consequence") or "") if amount else None,
        pay_to=row.get("pay_to"),
    )


def _promise(row: Row, entries: list[Entry], zone: tzinfo, this_week: date) -> Promise:
    terms, days = _terms(row), [entry.day for entry in entries]
    since = min([date.fromisoformat(row["created"][:10]), *days])
    versions = [Version(since, terms, row["quote"], _time(row["created"], zone))]
    if dropped := _day(row.get("dropped")):
        ended = replace(terms, ends=max([dropped - DAY, *days]))
        quote = row.get("drop_quote") or ""
        versions.append(Version(max(dropped, since), ended, quote, _time(row["dropped"], zone)))
    lock = None
    if until := _day(row.get("locked_until")):
        lock = Lock(until, _time(row.get("locked_at") or row["created"], zone), "")
    # It forgot debts every Monday, and those stay forgotten.
    return Promise(row["id"], tuple(versions), this_week, lock=lock, dropped_on=dropped)


def _payment(row: Row, promise: Promise, zone: tzinfo) -> Debt:
    at = _time(row["at"], zone)
    period = "once" if promise.latest.cadence == "once" else row["period"]
    day = _day(row["period"][-10:]) or at.date()
    if period.startswith("week of "):
        day += 6 * DAY
    return Debt(
        promise.id, period, day, promise.latest, State.DONE, at,
        attempt_at=at, tool=row["source"], result=row["evidence"],
    )  # fmt: skip


def _shown_debts(history: History, week: Span, now: datetime) -> Iterator[Debt]:
    """What it listed as owed. It could not tell whether a payment had been tried."""
    promise, terms = history.promise, history.promise.latest
    if promise.dropped_on or not terms.consequence:
        return
    for period in history.periods(Span(week.first, history.today)):
        if period.terms.is_pooled:
            lost = history.today == week.last and period.done < period.goal
        else:
            lost = period.outcome == "missed" and week.holds(period.span.last)
        if lost:
            at = now.astimezone(UTC)
            yield Debt(promise.id, period.name, period.span.last, terms, State.UNKNOWN, at)


def _readings(notes: dict[str, str], now: datetime) -> Iterator[Reading]:
    for key, text in notes.items():
        kind, *rest = key.split(":")
        if kind == "reading" and len(rest) == 2 and rest[0].isdigit() and (day := _day(rest[1])):
            at = datetime.combine(day, datetime.min.time(), now.tzinfo)
            seen = text.partition(" shows ")[2].partition("; your rule")[0] or text
            yield Reading(int(rest[0]), day, Verdict.SHORT, seen, at, again=True)


def _checkin(pending: str | None, zone: tzinfo, now: datetime) -> CheckIn | None:
    with suppress(ValueError):
        day_text, asked, ids = (pending or "").split("|")
        day, put_at = date.fromisoformat(day_text), _time(asked, zone)
        items = tuple(Item(int(id), day) for id in ids.split(","))
        return CheckIn(day, items, put_at, by_job=True, open=now - put_at < _CHECKIN_LASTS)
    return None
