"""Lets a frequent script leave before it imports Hermes, which takes fifty times as long as Python.

A note says until when the job has nothing to do, and how the files stood when that was worked out.
Any write changes a file, and so voids the note: a stale or missing one only costs a full run.
"""

from __future__ import annotations

import os
from collections.abc import Callable
from datetime import datetime, timedelta
from pathlib import Path

from ..storage.database import new_file
from .host import NAME, Host

LONGEST = timedelta(hours=3)  # what no file shows, such as a job that was removed, waits no longer

# The reader, as it stands in each script. It must agree with `_stamp` and `write`.
SCRIPT_PART = """
def stamp(path):
    try:
        found = os.stat(path)
    except OSError:
        return "0"
    return f"{found.st_size}:{found.st_mtime_ns}" if found.st_size else "0"


def is_idle(note):
    try:
        with open(note, encoding="utf-8") as file:
            times, zone, *files = file.read().split("\\n")
        since, until = map(float, times.split())
        stamps = dict(line.split(" ", 1)[::-1] for line in files)
    except (OSError, ValueError):
        return False
    is_unchanged = stamps and all(stamp(path) == was for path, was in stamps.items())
    return is_unchanged and since <= time.time() < until and zone == os.getenv("HERMES_TIMEZONE", "")

"""


def place(key: str) -> Path:
    """Below Hermes's home."""
    return Path("plugin-data", NAME, "idle", key)


def write(host: Host, key: str, now: datetime, next_due: Callable[[], datetime]) -> None:
    # The files are looked at first, so that a write made meanwhile voids the note.
    files = [f"{_stamp(path)} {path}" for path in _watched(host)]
    until = min(next_due(), now + LONGEST)
    lines = [f"{now.timestamp()} {until.timestamp()}", os.getenv("HERMES_TIMEZONE", ""), *files]
    with new_file(host.home() / place(key)) as scratch:
        scratch.write_text("\n".join(lines), encoding="utf-8")


def _watched(host: Host) -> list[Path]:
    databases = sorted(host.data_folder().glob("*.db"))
    logs = [file.with_name(f"{file.name}-wal") for file in databases]
    return [host.home() / "config.yaml", *databases, *logs]


def _stamp(path: Path) -> str:
    """An empty log comes and goes with each reader, so it counts as none."""
    try:
        found = path.stat()
    except OSError:
        return "0"
    return f"{found.st_size}:{found.st_mtime_ns}" if found.st_size else "0"
