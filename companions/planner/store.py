"""The planner's own SQLite file."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import TypeVar

from ...codec import Codec
from ...database import Database
from ...errors import Refused
from .items import Card, Commitment, Decision, Event, FollowUp, Goal, Item

T = TypeVar("T", bound=Item)

KINDS: dict[str, type[Item]] = {
    "goal": Goal,
    "follow-up": FollowUp,
    "commitment": Commitment,
    "decision": Decision,
    "card": Card,
}
NAMES = {kind: name for name, kind in KINDS.items()}


def m001_tables(db: sqlite3.Connection) -> None:
    db.execute(
        "CREATE TABLE items (id INTEGER PRIMARY KEY, kind TEXT NOT NULL, status TEXT NOT NULL, item "
        "TEXT NOT NULL)"
    )
    db.execute("CREATE INDEX items_by_status ON items (status)")
    db.execute("CREATE TABLE events (id INTEGER PRIMARY KEY, event TEXT NOT NULL)")


class Store:
    def __init__(self, path: Path) -> None:
        self._db = Database(path, (m001_tables,))
        self._codec = Codec()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._db.transaction():
            yield

    def open(self, kind: type[T]) -> list[T]:
        """Those that are open or paused, oldest first."""
        return [each for each in self._select("status IN ('open', 'paused')") if isinstance(each, kind)]

    def just_sent(self, since: datetime) -> list[FollowUp]:
        sent = self._select("id IN (SELECT id FROM items WHERE status = 'sent' ORDER BY id DESC LIMIT 20)")
        return [each for each in sent if isinstance(each, FollowUp) and (each.sent_at or since) > since]

    def goals(self) -> list[Goal]:
        return [each for each in self._select("kind = 'goal'") if isinstance(each, Goal)]

    def get(self, kind: type[T], id: int) -> T:
        for item in self._select("id = ?", id):
            if isinstance(item, kind):
                return item
        raise Refused(f"There is no {NAMES.get(kind, 'item')} {id}. /planner shows the numbers.")

    def save(self, item: T) -> T:
        with self._db.transaction() as db:
            values = (item.id or None, NAMES[type(item)], item.status, self._codec.dump(item))
            return replace(
                item, id=db.execute("REPLACE INTO items VALUES (?, ?, ?, ?)", values).lastrowid or 0
            )

    def log(self, event: Event) -> int:
        with self._db.transaction() as db:
            return (
                db.execute("INSERT INTO events (event) VALUES (?)", (self._codec.dump(event),)).lastrowid or 0
            )

    def event(self, id: int | None) -> Event | None:
        """With no id, the latest."""
        query = "SELECT id, event FROM events WHERE id = coalesce(?, (SELECT max(id) FROM events))"
        return next(
            (replace(self._codec.load(Event, text), id=id) for id, text in self._db.rows(query, id)), None
        )

    def _select(self, condition: str, *values: object) -> list[Item]:
        rows = self._db.rows(f"SELECT id, kind, item FROM items WHERE {condition} ORDER BY id", *values)
        return [replace(self._codec.load(KINDS[kind], text), id=id) for id, kind, text in rows]
