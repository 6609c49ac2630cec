"""What the owner is asked to confirm, as data. `display.question_text` puts each into words."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date, time, timedelta
from decimal import Decimal
from typing import Any

from ..records import Debt, Verdict
from ..terms import Promise, Terms
from ..values.periods import Span
from .claims import Reported
from .notices import Notice, Revision, Write
from .score import Period


@dataclass(frozen=True)
class SavePromise(Notice):
    terms: Terms
    twin: Promise | None  # an open one of the same name


@dataclass(frozen=True)
class RecordDays(Notice):
    reports: tuple[Reported, ...]


@dataclass(frozen=True)
class ChangePromise(Notice):
    revision: Revision


@dataclass(frozen=True)
class DropPromise(Notice):
    promise: Promise


@dataclass(frozen=True)
class ErasePromise(Notice):
    promise: Promise
    open_debts: int


@dataclass(frozen=True)
class LockIn(Notice):
    terms: Terms
    until: date
    is_new: bool
    fits_cap: bool
    saves_too: bool = False  # the promise is made by the same yes
    cap: Decimal | None = None  # monthly, in the stake's currency
    most: Decimal | None = None  # what a rising stake can come to
    hold: timedelta = timedelta(0)
    twin: Promise | None = None  # an open one of the same name
    running: Period | None = None  # the period that has begun, if its terms or its score will count too


@dataclass(frozen=True)
class CarryOut(Notice):
    debt: Debt
    unread_call: object = None  # one that the guard cannot check, so the owner has to


@dataclass(frozen=True)
class LetThrough(Notice):
    tool: str
    args: object


@dataclass(frozen=True)
class TakeDaysOff(Notice):
    promises: tuple[Promise, ...]
    gap: Span


@dataclass(frozen=True)
class ChangeZone(Notice):
    zone: str
    local_time: time
    days: Span | None = None  # of a trip
    ends: tuple[str, ...] = ()  # the zones of the trips that it takes the place of


@dataclass(frozen=True)
class RunCommand(Notice):
    words: str  # what it would do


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
    unseen_args: dict[str, Any] | None = None  # with which the plugin would call the tool by itself
    is_loosely_dated: bool = False  # the result does not say of which day it is

    @property
    def needs_a_yes(self) -> bool:
        return bool(self.unseen_args) or self.is_loosely_dated

    @property
    def has_records(self) -> bool:
        return any(each.has_records for each in self.periods)


@dataclass(frozen=True)
class AfterReadBack(Notice):
    """A question that the owner should answer with the read-back before their eyes."""

    read_back: ReadBack
    question: Notice


@dataclass(frozen=True)
class TryCall(Notice):
    tool: str
    args: dict[str, Any]


@dataclass(frozen=True)
class UseNewMap(Notice):
    promise: Promise


@dataclass(frozen=True)
class NewMapSaved(Write):
    promise: Promise


def before(question: Notice, read_back: ReadBack | None) -> Notice:
    return question if read_back is None else AfterReadBack(read_back, question)
