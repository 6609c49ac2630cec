"""The ledger's formats. Migration N takes a file from `user_version` N-1 to N."""

from __future__ import annotations

import sqlite3
from collections.abc import Callable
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


MIGRATIONS: tuple[Callable[[sqlite3.Connection], None], ...] = (
    m001_tables,
    m002_notes_and_authors,
    m003_open_totals,
)


def table_names(db: sqlite3.Connection) -> list[str]:
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    return [name for (name,) in db.execute(query)]


def table_rows(db: sqlite3.Connection, table: str) -> list[dict[str, Any]]:
    """By column names in lower case. `table` is a name from the code, never from a file."""
    cursor = db.execute(f"SELECT * FROM {table}")
    columns = [column[0].lower() for column in cursor.description]
    return [dict(zip(columns, values, strict=True)) for values in cursor]
