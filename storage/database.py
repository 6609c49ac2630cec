"""One SQLite file that several processes share: opening, transactions, backups and faults."""

from __future__ import annotations

import os
import sqlite3
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from ..display import store_text
from ..display.store_text import Fault
from ..errors import Unavailable

Migration = Callable[[sqlite3.Connection], None]

# Under the 30 seconds that Hermes 0.22 gives a hook, with room for two waits.
BUSY_SECONDS = 10.0

_SETTINGS = (
    "synchronous = EXTRA",  # with FULL, a power cut could bring the journal back and undo a commit
    "cache_spill = OFF",  # a large import would otherwise shut readers out until its end
    "foreign_keys = ON",
    "secure_delete = ON",
)

_FAULTS = {
    sqlite3.SQLITE_BUSY: Fault.BUSY,
    sqlite3.SQLITE_FULL: Fault.DISK_FULL,
    sqlite3.SQLITE_CORRUPT: Fault.DAMAGED,
    sqlite3.SQLITE_NOTADB: Fault.DAMAGED,
}


@contextmanager
def new_file(path: Path, *, replace: bool = True) -> Iterator[Path]:
    """A private scratch file that takes the name `path` only once it is whole."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=".new-")
    os.close(handle)
    try:
        yield Path(name)
        with open(name, "rb+") as file:
            os.fsync(file.fileno())
        if replace:
            os.replace(name, path)
        else:
            with suppress(FileExistsError):
                os.link(name, path)
    finally:
        Path(name).unlink(missing_ok=True)


class Database:
    """One connection, used by one thread at a time, and opened on first use.

    `adopts` says whether a file with no version is one to migrate; `after_migrating` runs in the
    transaction that migrates it.
    """

    def __init__(
        self,
        path: Path,
        migrations: Sequence[Migration],
        adopts: Callable[[sqlite3.Connection], bool] = lambda _: False,
        after_migrating: Migration = lambda _: None,
    ) -> None:
        self.path = path
        self.backups = path.parent / "backups"
        self._name = str(path)
        self._migrations = migrations
        self._adopts = adopts
        self._after_migrating = after_migrating
        self._lock = threading.RLock()
        self._db: sqlite3.Connection | None = None
        self._stamp: tuple[int, int, int] | None = None
        self._depth = 0

    def rows(self, query: str, *values: object) -> list[Any]:
        with self._lock:
            try:
                return self._connection().execute(query, values).fetchall()
            except (sqlite3.Error, OSError) as error:
                raise self._fault(error) from error

    @contextmanager
    def transaction(self, *, wait: bool = True) -> Iterator[sqlite3.Connection]:
        """Holds the write lock from the start, so that what is read inside stays true."""
        with self._lock, self._faults():
            db = self._connection()
            if self._depth:
                with self._atomically(db):
                    yield db
                return
            with self._patience(db, wait), self._atomically(db):
                self._check_version(db)  # a newer process may have migrated it since it was opened
                yield db
            self._leave_wal(db)
            self._stamp = self._read_stamp()

    def back_up(self, name: str, amend: Migration) -> None:
        """`amend` may change the copy before it gets its name."""
        with self._lock, self._faults():
            self._copy(self._connection(), name, amend)

    def close(self) -> None:
        with self._lock:
            if self._db is not None:
                self._db.close()
            self._db = None

    @contextmanager
    def _atomically(self, db: sqlite3.Connection) -> Iterator[None]:
        nested = self._depth > 0
        db.execute("SAVEPOINT inner" if nested else "BEGIN IMMEDIATE")
        self._depth += 1
        try:
            yield
            db.execute("RELEASE inner" if nested else "COMMIT")
        except BaseException:
            if db.in_transaction:  # after some faults SQLite has rolled back by itself
                db.execute("ROLLBACK TO inner" if nested else "ROLLBACK")
                if nested:
                    db.execute("RELEASE inner")
            raise
        finally:
            self._depth -= 1

    @contextmanager
    def _patience(self, db: sqlite3.Connection, wait: bool) -> Iterator[None]:
        seconds = BUSY_SECONDS if wait else 0
        db.execute(f"PRAGMA busy_timeout = {int(seconds * 1000)}")
        try:
            yield
        finally:
            db.execute(f"PRAGMA busy_timeout = {int(BUSY_SECONDS * 1000)}")

    def _leave_wal(self, db: sqlite3.Connection) -> None:
        """WAL can corrupt a shared file before SQLite 3.51.3, and on a virtual machine's shared folder.

        A file leaves that mode only while no other process has it open. Until then its log is folded in,
        so that the main file is whole by itself.
        """
        with suppress(sqlite3.Error), self._patience(db, wait=False):
            if db.execute("PRAGMA journal_mode").fetchall() == [("wal",)]:
                db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
                db.execute("PRAGMA journal_mode = DELETE").fetchall()

    def _read_stamp(self) -> tuple[int, int, int] | None:
        try:
            stat = os.stat(self._name)
        except FileNotFoundError:
            return None
        return stat.st_ino, stat.st_size, stat.st_mtime_ns

    def _connection(self) -> sqlite3.Connection:
        """A file that changed behind our back is checked again: cached pages would hide damage."""
        if self._db is not None and (self._depth or self._read_stamp() == self._stamp):
            return self._db
        self.close()
        if not self.path.exists():
            # Starting afresh would unguard the stakes, and rotate the good backups away.
            if self.backup_files():
                raise self._unavailable(Fault.MISSING)
            self._create()
        if not self.path.stat().st_size:
            raise self._unavailable(Fault.EMPTY)
        self._db = db = self._connect(self.path)
        try:
            self._check_and_migrate(db)
        except BaseException:
            self.close()
            raise
        self._stamp = self._read_stamp()
        return db

    @staticmethod
    def _connect(path: Path) -> sqlite3.Connection:
        return sqlite3.connect(path, BUSY_SECONDS, isolation_level=None, check_same_thread=False)

    def _create(self) -> None:
        # Built aside, so that an empty file under the real name is always a loss.
        with (
            new_file(self.path, replace=False) as scratch,
            closing(self._connect(scratch)) as db,
            self._atomically(db),
        ):
            self._migrate(db)

    def _check_version(self, db: sqlite3.Connection) -> int:
        if (version := _version(db)) > len(self._migrations):
            raise self._unavailable(Fault.TOO_NEW)
        return version

    def _check_and_migrate(self, db: sqlite3.Connection) -> None:
        version = self._check_version(db)
        if db.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
            raise self._unavailable(Fault.DAMAGED)
        if not version and not self._adopts(db) and not _version(db):
            raise self._unavailable(Fault.FOREIGN)
        for setting in _SETTINGS:
            db.execute(f"PRAGMA {setting}")
        if version < len(self._migrations):
            with self._atomically(db):
                # Another process may have migrated it while this one waited for the lock.
                if _version(db) == version:
                    with closing(self._connect(self.path)) as reader:
                        self._copy(reader, f"format-{version}")
                    self.path.chmod(0o600)
                    self._migrate(db)
                    self._after_migrating(db)
        self._leave_wal(db)

    def _migrate(self, db: sqlite3.Connection) -> None:
        for migration in self._migrations[_version(db) :]:
            migration(db)
        db.execute(f"PRAGMA user_version = {len(self._migrations)}")

    def _copy(self, db: sqlite3.Connection, name: str, amend: Migration = lambda _: None) -> None:
        target = self.backups / f"{self.path.stem}-{name}.db"
        with new_file(target) as scratch, closing(self._connect(scratch)) as copy:
            db.backup(copy)
            amend(copy)

    @contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise self._fault(error) from error

    def _fault(self, error: sqlite3.Error | OSError) -> Unavailable:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_IOERR) & 0xFF
        if code in (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT):
            return store_text.wrong_contents(self._file(), error)
        return self._unavailable(_FAULTS.get(code, Fault.UNWRITABLE))

    def backup_files(self) -> list[Path]:
        return sorted(self.backups.glob(f"{self.path.stem}-*.db"), key=lambda file: file.stat().st_mtime)

    def damaged(self, where: str) -> Unavailable:
        return store_text.damaged(self._file(), where)

    def _unavailable(self, fault: Fault) -> Unavailable:
        return store_text.unavailable(self._file(), fault)

    def _file(self) -> store_text.File:
        backups = self.backup_files()
        return store_text.File(self._name, self.path.name, backups[-1].name if backups else None)


def _version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchall()[0][0])
