"""A file that a companion keeps beside the ledger. It is looked after also while the companion is off."""

from __future__ import annotations

from datetime import date
from typing import Protocol


class Annex(Protocol):
    def open(self) -> object:
        """The companion's own store. This imports the companion, and with it its proposals."""

    def back_up(self, today: date) -> None: ...
