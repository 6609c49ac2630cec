"""The store. A supplied store (`use_ledger`) needs the public methods of `Ledger`."""

from __future__ import annotations

import json
import os
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, date, datetime, time
from decimal import Decimal
from pathlib import Path
from typing import TypeVar

from . import state
from .core import codec
from .core.messages import CHECKIN, LastQuestion
from .display import store_text
from .errors import Unavailable
from .records import (
    UNSETTLED,
    By,
    CheckIn,
    Confirmation,
    Debt,
    Entry,
    Kind,
    Presence,
    Reading,
    State,
    Streak,
    Tally,
)
from .storage import backups, migrations, predecessor
from .storage.database import Database, new_file
from .terms import Lock, Pause, Promise, Version

T = TypeVar("T")

# Every chat message asks this. With `key IN (...)`, SQLite would build a temporary table each time.
_SOMETHING_WAITS = "EXISTS (SELECT 1 FROM checkins WHERE open = 1)" + "".join(
    f" OR EXISTS (SELECT 1 FROM state WHERE key = '{key}')"
    for key in ("confirmation", *state.keys(state.Care.AWAITS_A_MESSAGE))
)
_KINDS = {kind.value: kind for kind in Kind}
_MAKERS = {by.value: by for by in By}


class Ledger:
    """`local_now` dates a predecessor's file, whose times have no zone."""

    def __init__(self, path: Path, local_now: Callable[[], datetime] = lambda: datetime.now(UTC)) -> None:
        self._db = Database(path, migrations.MIGRATIONS, predecessor.wrote, self._take_over)
        self._local_now = local_now
        self._parsed: dict[str, Version] = {}  # by stored text, so it cannot go stale
        self._mirror = str(path.with_name("enforcers.json"))
        self._mirrored: tuple[object, frozenset[str]] = (None, frozenset())

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing, and one at a time across threads and processes. They may nest."""
        with self._db.transaction():
            yield

    # Promises

    def promises(self) -> list[Promise]:
        """All of them, dropped ones too, oldest first."""
        # In this order, so that a promise which another process adds meanwhile is whole or absent.
        rows = self._db.rows("SELECT id, stakes_from, lock, dropped_on FROM promises ORDER BY id")
        versions, pauses = defaultdict(list), defaultdict(list)
        known, parsed = self._parsed, {}
        for id, text in self._db.rows("SELECT promise_id, version FROM versions ORDER BY since, id"):
            parsed[text] = known.get(text) or self._load(Version, text)
            versions[id].append(parsed[text])
        self._parsed = parsed
        for id, text in self._db.rows("SELECT promise_id, pause FROM pauses ORDER BY id"):
            pauses[id].append(self._load(Pause, text))
        return [
            Promise(
                id,
                tuple(versions[id]),
                date.fromisoformat(stakes_from),
                tuple(pauses[id]),
                self._load(Lock, lock) if lock else None,
                date.fromisoformat(dropped_on) if dropped_on else None,
            )
            for id, stakes_from, lock, dropped_on in rows
            if versions[id]
        ]

    def add(self, promise: Promise) -> int:
        """Returns its id. An id of 0 asks for a new one, which is never given out again."""
        with self._db.transaction() as db:
            query = "INSERT INTO promises (id, stakes_from) VALUES (?, ?)"
            id = db.execute(query, (promise.id or None, str(promise.stakes_from))).lastrowid or 0
            for version in promise.versions:
                self.add_version(id, version)
            for pause in promise.pauses:
                self.add_pause(id, pause)
            self.set_lock(id, promise.lock)
            if promise.dropped_on:
                self.drop(id, promise.dropped_on)
        return id

    def add_version(self, id: int, version: Version) -> None:
        with self._db.transaction() as db:
            self._guard(version.terms.enforcer_tool)
            query = "INSERT INTO versions (promise_id, since, version) VALUES (?, ?, ?)"
            db.execute(query, (id, str(version.since), codec.dump(version)))
            _outdate_tally(db, id, version.since)

    def add_pause(self, id: int, pause: Pause) -> None:
        with self._db.transaction() as db:
            query = "INSERT INTO pauses (promise_id, pause) VALUES (?, ?)"
            db.execute(query, (id, codec.dump(pause)))
            _outdate_tally(db, id, pause.first)

    def set_lock(self, id: int, lock: Lock | None) -> None:
        text = codec.dump(lock) if lock else None
        self._write("UPDATE promises SET lock = ? WHERE id = ?", text, id)

    def drop(self, id: int, day: date) -> None:
        self._write("UPDATE promises SET dropped_on = ? WHERE id = ?", str(day), id)

    def forget(self, id: int) -> None:
        """Erases a promise and all that belongs to it, from the backups too."""
        with self._db.transaction() as db:
            _erase(db, id)
            backups.change_all(self._db, lambda copy: _erase(copy, id))

    # Entries

    def append(self, entries: Sequence[Entry]) -> None:
        """Stores them as one batch. Entries that bring an id and a batch keep them."""
        with self._db.transaction() as db:
            (batch,) = db.execute("SELECT coalesce(max(id), 0) + 1 FROM entries").fetchone()
            db.executemany(
                "INSERT INTO entries (id, batch, promise_id, day, kind, made_by, quote, at, amount,"
                " tool, undoes, note, author, clock) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (_entry_row(entry, batch) for entry in entries),
            )
            earliest: dict[int, date] = {}
            for entry in entries:
                earliest[entry.promise_id] = min(entry.day, earliest.get(entry.promise_id, date.max))
            for id, day in earliest.items():
                _outdate_tally(db, id, day)

    def entries(self, id: int, since: date = date.min) -> list[Entry]:
        """By day, and within a day in the order of writing."""
        rows = self._db.rows(
            "SELECT day, kind, made_by, quote, at, amount, tool, undoes, id, batch, note, author, clock"
            " FROM entries WHERE promise_id = ? AND day >= ? ORDER BY day, id",
            id,
            since.isoformat(),
        )
        to_day, to_time = date.fromisoformat, datetime.fromisoformat
        with self._reading(lambda: store_text.unreadable_entry(id)):
            return [
                Entry(
                    id, to_day(day), _KINDS[kind], _MAKERS[by], quote, to_time(at),
                    None if amount is None else Decimal(amount), tool, undoes, number, batch, note, author,
                    clock and time.fromisoformat(clock),
                )
                for day, kind, by, quote, at, amount, tool, undoes, number, batch, note, author, clock in rows
            ]  # fmt: skip

    def tally(self, id: int) -> Tally | None:
        """Gone once an entry, version or pause has been written for a day that it covers."""
        query = "SELECT through, streak FROM tallies WHERE promise_id = ?"
        for through, streak in self._db.rows(query, id):
            return Tally(date.fromisoformat(through), self._load(Streak, streak))
        return None

    def set_tally(self, id: int, tally: Tally) -> None:
        values = (id, str(tally.through), codec.dump(tally.streak))
        self._write("REPLACE INTO tallies VALUES (?, ?, ?)", *values)

    def readings(self, id: int, since: date) -> list[Reading]:
        query = "SELECT reading FROM readings WHERE promise_id = ? AND day >= ? ORDER BY day"
        return [self._load(Reading, text) for (text,) in self._db.rows(query, id, str(since))]

    def set_reading(self, reading: Reading) -> None:
        values = (reading.promise_id, str(reading.day), codec.dump(reading))
        self._write("REPLACE INTO readings VALUES (?, ?, ?)", *values)

    # Questions

    def checkins(self, since: date) -> list[CheckIn]:
        """Those about `since` or a later day, and any that is still open, oldest first."""
        rows = self._db.rows(
            "SELECT id, checkin FROM checkins WHERE day >= ?"
            " UNION SELECT id, checkin FROM checkins WHERE open = 1 ORDER BY id",
            str(since),
        )
        return [replace(self._load(CheckIn, text), id=id) for id, text in rows]

    def save_checkin(self, checkin: CheckIn) -> None:
        values = (checkin.id or None, str(checkin.day), checkin.open, codec.dump(checkin))
        self._write("REPLACE INTO checkins VALUES (?, ?, ?, ?)", *values)

    def confirmation(self) -> Confirmation | None:
        text = self.value("confirmation")
        return self._load(Confirmation, text) if text else None

    def set_confirmation(self, confirmation: Confirmation | None) -> None:
        self.set_value("confirmation", codec.dump(confirmation) if confirmation else None)

    # Debts

    def debts(self, since: date = date.max) -> list[Debt]:
        """The unsettled ones, and those that fell due or were attempted on or after `since`."""
        rows = self._db.rows(
            "SELECT id, debt FROM debts WHERE state IN (?, ?, ?)"
            " UNION SELECT id, debt FROM debts WHERE touched >= ? ORDER BY id",
            *UNSETTLED,
            since.isoformat(),
        )
        return [replace(self._load(Debt, text), id=id) for id, text in rows]

    def add_debt(self, debt: Debt) -> int | None:
        """Returns its id, or None if that promise and period already have a debt."""
        with self._db.transaction() as db:
            query = "SELECT 1 FROM debts WHERE promise_id = ? AND period = ?"
            if db.execute(query, (debt.promise_id, debt.period)).fetchall():
                return None
            self._guard(debt.terms.enforcer_tool)
            values = (debt.id or None, debt.promise_id, debt.period, *self._debt_columns(debt))
            return db.execute("INSERT INTO debts VALUES (?, ?, ?, ?, ?, ?)", values).lastrowid

    def swap_debt(self, debt: Debt, was: State) -> bool:
        """Saves it only if its stored state is still `was`. This is the atomic reservation."""
        query = "UPDATE debts SET state = ?, touched = ?, debt = ? WHERE id = ? AND state = ?"
        return self._write(query, *self._debt_columns(debt), debt.id, was) == 1

    def enforcer_tools(self) -> frozenset[str]:
        """Every tool that was ever named to carry out a stake. Asked before each tool call."""
        try:
            return self._read_mirror()
        except (OSError, ValueError, TypeError):
            if not os.path.exists(self._db.path):
                return frozenset()
        with self._db.transaction():
            return self._write_mirror()

    # The owner, and small values

    def presence(self) -> Presence:
        ((accounts, seen, waits),) = self._db.rows(
            "SELECT (SELECT value FROM state WHERE key = 'accounts'),"
            " (SELECT value FROM state WHERE key = 'last_seen'),"
            f" {_SOMETHING_WAITS}"
        )
        bound = frozenset(accounts.split("\n") if accounts else ())
        return Presence(bound, datetime.fromisoformat(seen) if seen else None, bool(waits))

    def bind(self, account: str) -> None:
        with self.transaction():
            self.set_value("accounts", "\n".join(sorted(self.presence().accounts | {account})))

    def set_last_seen(self, moment: datetime) -> None:
        """Not worth holding an ordinary message up for, so it gives way to another writer."""
        with suppress(Unavailable), self._db.transaction(wait=False):
            self.set_value("last_seen", moment.isoformat())

    def value(self, key: str) -> str | None:
        rows = self._db.rows("SELECT value FROM state WHERE key = ?", key)
        return rows[0][0] if rows else None

    def set_value(self, key: str, value: str | None) -> None:
        if value is None:
            self._write("DELETE FROM state WHERE key = ?", key)
        else:
            self._write("REPLACE INTO state VALUES (?, ?)", key, value)

    def back_up(self, today: date) -> None:
        """Makes a backup if the newest is a week old, and drops the oldest."""
        backups.make_weekly(self._db, today, self._mark_as_backup)

    def _mark_as_backup(self, copy: sqlite3.Connection) -> None:
        """Whoever restores it cannot tell what was paid since, so it pays nothing unasked."""
        for id, text in copy.execute("SELECT id, debt FROM debts WHERE state = ?", (State.OWED,)).fetchall():
            debt = replace(self._load(Debt, text), state=State.UNKNOWN, consent_until=None)
            copy.execute(
                "UPDATE debts SET state = ?, debt = ? WHERE id = ?", (debt.state, codec.dump(debt), id)
            )
        copy.execute("REPLACE INTO state VALUES (?, ?)", (state.RESTORED_ON.key, str(date.max)))
        for key in state.keys(state.Care.LEFT_OUT_OF_BACKUPS):
            copy.execute("DELETE FROM state WHERE key = ?", (key,))

    def _load(self, kind: type[T], text: str) -> T:
        with self._reading(lambda: store_text.unreadable_record(kind)):
            return codec.load(kind, text)

    @contextmanager
    def _reading(self, where: Callable[[], str]) -> Iterator[None]:
        try:
            yield
        except (ValueError, KeyError, TypeError, ArithmeticError) as error:
            raise self._db.damaged(where()) from error

    def _write(self, query: str, *values: object) -> int:
        with self._db.transaction() as db:
            return db.execute(query, values).rowcount

    def _debt_columns(self, debt: Debt) -> tuple[str, str, str]:
        touched = max(debt.day, (debt.attempt_at or debt.at).date())
        return debt.state, str(touched), codec.dump(debt)

    def _read_mirror(self) -> frozenset[str]:
        stat = os.stat(self._mirror)
        stamp = (stat.st_ino, stat.st_size, stat.st_mtime_ns)
        if stamp != self._mirrored[0]:
            self._mirrored = (stamp, frozenset(json.loads(Path(self._mirror).read_bytes())))
        return self._mirrored[1]

    def _write_mirror(self, *more: str) -> frozenset[str]:
        names = {version.terms.enforcer_tool for p in self.promises() for version in p.versions}
        with suppress(OSError, ValueError, TypeError):
            names |= self._read_mirror()
        tools = frozenset(filter(None, names.union(more)))
        with new_file(Path(self._mirror)) as scratch:
            scratch.write_text(json.dumps(sorted(tools)))
        return tools

    def _guard(self, tool: str | None) -> None:
        # Before the commit: a crash may leave a name too many in the mirror, never one too few.
        if tool and tool not in self.enforcer_tools():
            self._write_mirror(tool)

    def _take_over(self, db: sqlite3.Connection) -> None:
        if (old := predecessor.take(db, self._local_now())) is None:
            return
        for promise in old.promises:
            self.add(promise)
        self.append(old.entries)
        for debt in old.debts:
            self.add_debt(debt)
        for reading in old.readings:
            self.set_reading(reading)
        if old.checkin:
            self.save_checkin(old.checkin)
            state.LAST_QUESTION.set(self, LastQuestion(CHECKIN))


def _entry_row(entry: Entry, batch: int) -> tuple[object, ...]:
    amount = None if entry.amount is None else str(entry.amount)
    return (
        entry.id or None, entry.batch or batch, entry.promise_id, entry.day.isoformat(),
        entry.kind.value, entry.by.value, entry.quote, entry.at.isoformat(), amount, entry.tool,
        entry.undoes, entry.note, entry.author, entry.clock and entry.clock.isoformat(),
    )  # fmt: skip


def _outdate_tally(db: sqlite3.Connection, id: int, day: date) -> None:
    db.execute("DELETE FROM tallies WHERE promise_id = ? AND through >= ?", (id, str(day)))


def _erase(db: sqlite3.Connection, id: int) -> None:
    """Works on a file of any format, the predecessor's included."""
    tables = migrations.table_names(db)
    for table in tables:
        query = "SELECT 1 FROM pragma_table_info(?) WHERE name = 'promise_id'"
        if table.isidentifier() and db.execute(query, (table,)).fetchall():
            db.execute(f"DELETE FROM {table} WHERE promise_id = ?", (id,))
    db.execute("DELETE FROM promises WHERE id = ?", (id,))
    if "state" in tables:
        # A file of format 1 keeps its readings among these values.
        for pattern in ("confirmation", f"reading:{id}:*", *state.keys_of_promise(id, ["*"])):
            db.execute("DELETE FROM state WHERE key GLOB ?", (pattern,))
