"""What stands behind a row of buttons."""

from __future__ import annotations

from typing import Protocol

from ...core.notices import Notice
from ..call import Call


class ButtonAsker(Protocol):
    """Who tapped, and whether the row was tapped before, is checked before either is called."""

    def is_open(self, call: Call, subject: str) -> bool: ...

    def press(self, call: Call, subject: str, choice: str) -> list[Notice]: ...
