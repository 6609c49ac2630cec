"""The weekly copies of a database: which to make and keep, and changing all of them or none."""

from __future__ import annotations

import os
import shutil
import sqlite3
from contextlib import ExitStack, closing
from datetime import date, timedelta
from pathlib import Path

from ..display import store_text
from .database import Database, Migration, new_file

KEPT = 4
EVERY = timedelta(days=7)


def make_weekly(db: Database, today: date, amend: Migration) -> None:
    """Makes a backup if the newest is a week old, and drops the oldest."""
    for day, file in _dated(db).items():
        # Made under a wrong clock, it would pass for the newest for years. A flight moves a day only.
        if day > today + timedelta(days=1):
            file.replace(file.with_name(f"{db.path.stem}-misdated-{day}.db"))
    dated = _dated(db)
    if dated and today - max(dated) < EVERY:
        return
    db.back_up(str(today), amend)
    misdated = sorted(db.backups.glob(f"{db.path.stem}-misdated-*.db"), key=os.path.getmtime)
    for file in [*list(dated.values())[: 1 - KEPT], *misdated[:-KEPT]]:
        file.unlink(missing_ok=True)


def change_all(db: Database, change: Migration) -> None:
    """Each is changed in a copy, and the copies take their places only once all have been."""
    with ExitStack() as copies:
        for backup in db.backup_files():
            scratch = copies.enter_context(new_file(backup))
            shutil.copyfile(backup, scratch)
            try:
                with closing(sqlite3.connect(scratch)) as copy, copy:
                    copy.execute("PRAGMA secure_delete = ON")
                    change(copy)
            except sqlite3.Error as error:
                raise store_text.backup_not_erased(str(backup), error) from error
            shutil.copystat(backup, scratch)


def _dated(db: Database) -> dict[date, Path]:
    files = sorted(db.backups.glob(f"{db.path.stem}-????-??-??.db"))
    return {date.fromisoformat(file.stem[-10:]): file for file in files}
