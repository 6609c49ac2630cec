"""The planner's own SQLite file."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError

from ...core import codec
from ...core.planner.items import KINDS, Event, FollowUp, Goal, Item
from ...display.planner import archive_text, refusals
from ...flows.context import Context
from ...storage import backups
from ...storage.database import Database

T = TypeVar("T", bound=Item)

NAME = "planner"


def m001_tables(db: sqlite3.Connection) -> None:
    db.execute(
        "CREATE TABLE items (id INTEGER PRIMARY KEY, kind TEXT NOT NULL, status TEXT NOT NULL, item "
        "TEXT NOT NULL)"
    )
    db.execute("CREATE INDEX items_by_status ON items (status)")
    db.execute("CREATE TABLE events (id INTEGER PRIMARY KEY, event TEXT NOT NULL)")


def m002_deadlines(_: sqlite3.Connection) -> None:
    """No row changes. The number keeps an older plugin from a kind of item that it does not know."""


def m003_no_deadlines(db: sqlite3.Connection) -> None:
    """A promise now holds its own hour. A warning that was still to come becomes a follow-up."""
    for id, text in db.execute("SELECT id, item FROM items WHERE kind = 'deadline'").fetchall():
        item = deadline_as_follow_up(json.loads(text))
        db.execute(
            "REPLACE INTO items VALUES (?, ?, ?, ?)", (id, FollowUp.kind, item["status"], json.dumps(item))
        )


def deadline_as_follow_up(item: dict[str, Any]) -> dict[str, Any]:
    """Of format 2, in a file or an export. It gives no name, as the planner outlives an erased promise."""
    warning = datetime.fromisoformat(item["due"]) - timedelta(hours=1)
    return {
        **item,
        "text": archive_text.deadline_warning(item["promise"]),
        "due": warning.isoformat(),
        "status": "sent" if item.get("sent_at") else "open",
    }


class Store:
    def __init__(self, path: Path) -> None:
        self._db = Database(path, (m001_tables, m002_deadlines, m003_no_deadlines))

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Where the ledger is written too, its transaction goes outside this one."""
        with self._db.transaction():
            yield

    def back_up(self, today: date) -> None:
        backups.make_weekly(self._db, today, lambda _: None)

    def all(self) -> list[Item]:
        return self._select("1")

    def open(self, kind: type[T]) -> list[T]:
        """Those that are open or paused, oldest first."""
        return [each for each in self._select("status IN ('open', 'paused')") if isinstance(each, kind)]

    def sent(self) -> list[FollowUp]:
        """The last few that were sent."""
        latest = "SELECT id FROM items WHERE status = 'sent' ORDER BY json_extract(item, '$.sent_at') DESC"
        return [each for each in self._select(f"id IN ({latest} LIMIT 20)") if isinstance(each, FollowUp)]

    def goals(self) -> list[Goal]:
        return [each for each in self._select("kind = 'goal'") if isinstance(each, Goal)]

    def find(self, id: int | None) -> Item | None:
        return next(iter(self._select("id = ?", id)), None)

    def get(self, kind: type[T], id: int) -> T:
        if not isinstance(item := self.find(id), kind):
            raise refusals.no_such_item(kind, id, item)
        return item

    def save(self, item: T) -> T:
        with self._db.transaction() as db:
            values = (item.id or None, item.kind, item.status, codec.dump(item))
            id = db.execute("REPLACE INTO items VALUES (?, ?, ?, ?)", values).lastrowid
        return replace(item, id=id or 0)

    def log(self, event: Event) -> int:
        with self._db.transaction() as db:
            return db.execute("INSERT INTO events (event) VALUES (?)", (codec.dump(event),)).lastrowid or 0

    def events(self) -> list[Event]:
        return self._events("1")

    def event(self, id: int | None) -> Event | None:
        """With no id, the latest."""
        return next(iter(self._events("id = coalesce(?, (SELECT max(id) FROM events))", id)), None)

    def _events(self, condition: str, *values: object) -> list[Event]:
        rows = self._db.rows(f"SELECT id, event FROM events WHERE {condition} ORDER BY id", *values)
        with self._reading():
            return [replace(codec.load(Event, text), id=id) for id, text in rows]

    def _select(self, condition: str, *values: object) -> list[Item]:
        rows = self._db.rows(f"SELECT id, kind, item FROM items WHERE {condition} ORDER BY id", *values)
        with self._reading():
            return [replace(codec.load(KINDS[kind], text), id=id) for id, kind, text in rows]

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (ValidationError, KeyError) as error:
            raise self._db.damaged(archive_text.unreadable_row()) from error


def open_store(path: Path) -> Store:
    return Store(path)


def store_of(context: Context) -> Store:
    store = context.companion_stores[NAME].open()
    assert isinstance(store, Store)
    return store
