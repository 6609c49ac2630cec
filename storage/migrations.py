"""The ledger's formats. Migration N takes a file from `user_version` N-1 to N."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from typing import Any

PREDECESSOR_PREFIX = "predecessor_"

_TABLES = """
CREATE TABLE promises (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    stakes_from TEXT NOT NULL,
    lock TEXT,
    dropped_on TEXT
);
CREATE TABLE versions (
    id INTEGER PRIMARY KEY,
    promise_id INTEGER NOT NULL REFERENCES promises ON DELETE CASCADE,
    since TEXT NOT NULL,
    version TEXT NOT NULL
);
CREATE INDEX versions_by_promise ON versions (promise_id, since);
CREATE TABLE pauses (
    id INTEGER PRIMARY KEY,
    promise_id INTEGER NOT NULL REFERENCES promises ON DELETE CASCADE,
    pause TEXT NOT NULL
);
CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    batch INTEGER NOT NULL,
    promise_id INTEGER NOT NULL REFERENCES promises ON DELETE CASCADE,
    day TEXT NOT NULL,
    kind TEXT NOT NULL,
    made_by TEXT NOT NULL,
    quote TEXT NOT NULL,
    at TEXT NOT NULL,
    amount TEXT,
    tool TEXT,
    undoes INTEGER
);
CREATE INDEX entries_by_day ON entries (promise_id, day);
CREATE TABLE readings (
    promise_id INTEGER NOT NULL REFERENCES promises ON DELETE CASCADE,
    day TEXT NOT NULL,
    reading TEXT NOT NULL,
    PRIMARY KEY (promise_id, day)
);
CREATE TABLE tallies (
    promise_id INTEGER PRIMARY KEY REFERENCES promises ON DELETE CASCADE,
    through TEXT NOT NULL,
    streak TEXT NOT NULL
);
CREATE TABLE checkins (
    id INTEGER PRIMARY KEY,
    day TEXT NOT NULL,
    open INTEGER NOT NULL,
    checkin TEXT NOT NULL
);
CREATE INDEX checkins_by_day ON checkins (day);
CREATE INDEX open_checkins ON checkins (open) WHERE open = 1;
CREATE TABLE debts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    promise_id INTEGER NOT NULL REFERENCES promises ON DELETE CASCADE,
    period TEXT NOT NULL,
    state TEXT NOT NULL,
    touched TEXT NOT NULL,
    debt TEXT NOT NULL,
    UNIQUE (promise_id, period)
);
CREATE INDEX debts_by_state ON debts (state);
CREATE INDEX debts_by_age ON debts (touched);
CREATE TABLE state (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID
"""


def m001_tables(db: sqlite3.Connection) -> None:
    """A predecessor's tables are set aside, for the ledger to take in and drop."""
    for table in table_names(db):
        quoted = table.replace('"', '""')
        db.execute(f'ALTER TABLE "{quoted}" RENAME TO "{PREDECESSOR_PREFIX}{quoted}"')
    # Not executescript, which would commit halfway.
    for statement in _TABLES.split(";"):
        db.execute(statement)


def m002_notes_and_authors(db: sqlite3.Connection) -> None:
    """Terms may now hold cadences that format 1 lacks, so its readers must not open the file either."""
    db.execute("ALTER TABLE entries ADD COLUMN note TEXT")
    db.execute("ALTER TABLE entries ADD COLUMN author TEXT")
    db.execute("DELETE FROM tallies")  # they lack the strength, and are derived again


def m003_open_totals(db: sqlite3.Connection) -> None:
    """An entry may now be a `part`, which a reader of format 2 would fail on."""
    db.execute("DELETE FROM tallies")  # their strength gave a lost week no share, and is derived again
    # A damaged value stays as it is. It is named when it is read, and must not shut the whole ledger.
    for convert in (_convert_questions_of_format_1, _name_the_queued_confirmation):
        with suppress(ValueError, LookupError, TypeError, AttributeError):
            convert(db)


def m004_hours(db: sqlite3.Connection) -> None:
    """An entry may now be `late` or a `note`, and may be about one time of its day."""
    db.execute("ALTER TABLE entries ADD COLUMN clock TEXT")
    db.execute("DELETE FROM tallies")  # they lack the last slip, and are derived again


MIGRATIONS: tuple[Callable[[sqlite3.Connection], None], ...] = (
    m001_tables,
    m002_notes_and_authors,
    m003_open_totals,
    m004_hours,
)


def table_names(db: sqlite3.Connection) -> list[str]:
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    return [name for (name,) in db.execute(query)]


def table_size(db: sqlite3.Connection, table: str) -> int:
    """`table` is a name from the code, never from a file."""
    return int(db.execute(f"SELECT count(*) FROM {table}").fetchone()[0])


def table_rows(db: sqlite3.Connection, table: str) -> list[dict[str, Any]]:
    """By column names in lower case. `table` is a name from the code, never from a file."""
    cursor = db.execute(f"SELECT * FROM {table}")
    columns = [column[0].lower() for column in cursor.description]
    return [dict(zip(columns, values, strict=True)) for values in cursor]


def _convert_questions_of_format_1(db: sqlite3.Connection) -> None:
    """Format 2 left them as they were, and stored which was asked last only from the next one on."""
    values = dict(db.execute("SELECT key, value FROM state WHERE key IN ('confirmation', 'floor')"))
    checkins = [json.loads(text) for (text,) in db.execute("SELECT checkin FROM checkins WHERE open = 1")]
    holder = "checkin" if any(not each.get("turn_since") for each in checkins) else ""
    if "confirmation" in values:
        waiting = json.loads(values["confirmation"])
        action = waiting["action"]
        action["args"] = _arguments_of_format_1(action["args"])
        action.setdefault("is_about_money", action["name"] in ("pay", "pass", "lock", "forget"))
        db.execute("REPLACE INTO state VALUES ('confirmation', ?)", (json.dumps(waiting),))
        put_at = datetime.fromisoformat(waiting["put_at"])
        if waiting.get("armed") and all(
            datetime.fromisoformat(each["put_at"]) <= put_at for each in checkins
        ):
            holder = "confirmation"
    if holder and "floor" not in values:
        db.execute("INSERT INTO state VALUES ('floor', ?)", (json.dumps({"holder": holder}),))


def _name_the_queued_confirmation(db: sqlite3.Connection) -> None:
    """In format 2 a queued message did not say what it asks, and only its buttons showed that."""
    query = "SELECT key, value FROM state WHERE key IN ('confirmation', 'post', 'keypads')"
    values = {key: json.loads(text) for key, text in db.execute(query)}
    if len(values) < 3:
        return
    offers = values["keypads"]["keypads"]
    asking = [each["id"] for each in offers if any(row["asker"] == "confirmation" for row in each["rows"])]
    for queued in values["post"]["parcels"]:
        if queued["id"] in asking[-1:]:
            queued.update(asks="confirmation", put_at=values["confirmation"]["put_at"])
    db.execute("REPLACE INTO state VALUES ('post', ?)", (json.dumps(values["post"]),))


def _arguments_of_format_1(args: dict[str, Any]) -> dict[str, Any]:
    """It kept terms and changes as JSON inside JSON, and a marking as a row."""
    if isinstance(args.get("change"), str):
        return dict(json.loads(args["change"]))
    if isinstance(args.get("terms"), str):
        return {"terms": json.loads(args["terms"])}
    if not any(isinstance(row, list) for row in args.get("markings", ())):
        return args
    markings = []
    for id, day, kind, amount in args["markings"]:
        said = {"mark": kind} if amount is None else {"amount": amount, "is_total": kind == "total"}
        markings.append({"promise_id": id, "day": day, **said})
    return {"markings": markings}
