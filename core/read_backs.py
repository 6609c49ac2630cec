"""The last days of a proof tool, as the plugin reads them."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import time

from .notices import Notice, Write
from .periods import Span
from .records import Verdict
from .terms import Promise


@dataclass(frozen=True)
class PeriodRead:
    span: Span
    verdict: Verdict
    text: str  # what was seen, or why there is no data
    is_empty: bool = False  # it has no records
    may_change: bool = False  # it is still running, and later records could turn it
    clock: time | None = None  # of the one record that decided it

    @property
    def has_records(self) -> bool:
        return self.verdict is not Verdict.NO_DATA and not self.is_empty


@dataclass(frozen=True)
class ReadBack(Notice):
    tool: str
    periods: tuple[PeriodRead, ...] = ()  # oldest first; none if no result was at hand
    is_guessed: bool = False

    @property
    def has_records(self) -> bool:
        return any(each.has_records for each in self.periods)


@dataclass(frozen=True)
class AfterReadBack(Notice):
    """A question that the owner should answer with the read-back before their eyes."""

    read_back: ReadBack
    question: Notice


@dataclass(frozen=True)
class UseNewMap(Notice):
    promise: Promise


@dataclass(frozen=True)
class NewMapSaved(Write):
    promise: Promise


def before(question: Notice, read_back: ReadBack | None) -> Notice:
    return question if read_back is None else AfterReadBack(read_back, question)
