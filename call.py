"""All that a flow needs to know, resolved once by the door that calls it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import cached_property
from typing import Any, NamedTuple

from .ledger import Ledger
from .periods import Calendar
from .records import Action, Entry, Item
from .settings import Settings
from .speakers import Speaker
from .words import Vocabulary


class Seen(NamedTuple):
    """What a tool really returned."""

    tool: str
    args: object
    result: str
    at: datetime


@dataclass
class Call:
    ledger: Ledger
    settings: Settings
    calendar: Calendar
    now: datetime
    vocabulary: Vocabulary
    speaker: Speaker
    fetch: Callable[[str, dict[str, Any]], str]
    session: str = ""
    words: str | None = None
    seen: Sequence[Seen] = ()
    # A typed command is the owner's word, and so is the action that a yes has just confirmed.
    typed: bool = False
    confirmed: Action | None = None
    # What this message has already written, so that it cannot write it twice.
    written: frozenset[Item] = frozenset()

    # What the flow leaves behind. The door passes it on only if the flow ends well.
    lines: list[str] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    changed: bool = False
    erased: list[int] = field(default_factory=list)

    @cached_property
    def today(self) -> date:
        return self.calendar.day_of(self.now)

    def say(self, line: str) -> None:
        """Tells the owner of a write."""
        self.lines.append(line)
        self.changed = True
