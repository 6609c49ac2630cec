"""Lines that are only ever added, kept where no restore or `forget` reaches them."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path

from ..display import store_text


class InFile:
    def __init__(self, path: Path) -> None:
        self._path = path

    def lines(self) -> list[str]:
        try:
            return self._path.read_text(encoding="utf-8", errors="replace").splitlines()
        except FileNotFoundError:
            return []
        except OSError as error:
            raise store_text.unusable(str(self._path), error) from error

    def append(self, line: str) -> None:
        try:
            with open(self._path, "ab", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                # The break comes first, so that a line which a crash cut short spoils no other.
                file.write(f"\n{line}".encode())
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            raise store_text.unusable(str(self._path), error) from error


class InValue:
    """For a supplied store, which has no folder."""

    _KEY = "payments"

    def __init__(self, read: Callable[[str], str | None], write: Callable[[str, str], None]) -> None:
        self._read, self._write = read, write

    def lines(self) -> list[str]:
        return (self._read(self._KEY) or "").splitlines()

    def append(self, line: str) -> None:
        self._write(self._KEY, "\n".join([*self.lines(), line]))
