"""What an import adds, and what it had to assume."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import Enum, auto

from ..records import Entry
from ..terms import Promise, Version

QUOTE = "imported"  # of the terms that it writes
UNDONE = "the import was undone"


class Source(Enum):
    SHEET = auto()  # with a column for each habit
    PLAIN_CSV = auto()
    OWN_CSV = auto()
    HABITBULL = auto()
    HABITKIT = auto()
    LOOP_EXPORT = auto()
    LOOP_BACKUP = auto()
    LOOP_CHECKMARKS = auto()


class Piece(Enum):
    """How much of a file one fault makes unusable."""

    ROW = auto()
    CELL = auto()
    RECORD = auto()


@dataclass(frozen=True)
class Added:
    promise: Promise
    entries: list[Entry]
    is_new: bool
    assumed: Sequence[str] = ()  # about a new promise's terms
    has_schedule: bool = True  # in the file
    earlier: Sequence[Version] = ()  # the terms that it puts before a known promise's start


@dataclass(frozen=True)
class Import:
    source: Source
    added: Sequence[Added]
    assumptions: Sequence[str]
    unusable: Sequence[str]  # "line 3: why"
    piece: Piece

    @property
    def has_news(self) -> bool:
        return any(each.is_new or each.entries for each in self.added)

    @property
    def needs_a_yes(self) -> bool:
        is_plain = not (self.assumptions or self.unusable or any(each.assumed for each in self.added))
        return self.has_news and not is_plain


@dataclass(frozen=True)
class Restore:
    promises: Sequence[Promise]  # none if the ledger has them already
    entries: int
    open_debts: int
    locked: Sequence[Promise]
    arrivals: Sequence[str]  # what companions add
    unclaimed: Sequence[str]  # the sections that nothing here takes


def begins(promise: Promise) -> date:
    """Its first day, leaving out the terms of imports that were undone."""
    return min(each.since for each in promise.versions if promise.version_on(each.since).quote != UNDONE)
