"""What the owner is asked to confirm, as data. `display.question_text` puts each into words."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date, time, timedelta
from decimal import Decimal

from .claims import Reported
from .notices import Notice, Revision
from .periods import Span
from .records import Debt
from .score import Period
from .terms import Promise, Terms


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
