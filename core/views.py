"""The check-in, the list and the log, as data."""

from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import date, datetime
from decimal import Decimal
from enum import Enum, auto

from ..records import Entry, Reading, Streak
from ..terms import Pause, Promise, Version
from ..values.periods import Span
from . import risks, score
from .notices import DayProven, DebtStands, Notice
from .score import History


@dataclass(frozen=True)
class Asked:
    """One numbered item of a check-in."""

    number: int
    history: History
    day: date
    reading: Reading | None  # what fell short, or why there is no data
    is_repeat: bool = False


@dataclass(frozen=True)
class CheckInView(Notice):
    day: date
    asked: tuple[Asked, ...]
    proven: tuple[DayProven, ...] = ()
    notices: tuple[Notice, ...] = ()
    problems: tuple[str, ...] = ()  # with the settings
    is_whole: bool = True  # false once some of its items are answered


@dataclass(frozen=True)
class Standing:
    history: History
    streak: Streak
    week: Span
    locked_until: date | None
    next_amount: Decimal | None = None  # of a stake that rises

    @property
    def promise(self) -> Promise:
        return self.history.promise

    @property
    def strength(self) -> int | None:
        return None if self.promise.latest.is_once else score.in_percent(self.streak.strength)

    @property
    def risk(self) -> risks.Risk | None:
        risk = risks.of(self.history, self.history.today)
        return risk and replace(risk, next_amount=self.next_amount)


@dataclass(frozen=True)
class Listing:
    standings: list[Standing]
    debts: list[DebtStands]
    problems: tuple[str, ...]


class Step(Enum):
    PROMISED = auto()
    CHANGED = auto()
    CORRECTED = auto()
    DROPPED = auto()


@dataclass(frozen=True)
class LogEvent:
    day: date
    at: datetime
    promise: Promise
    fact: Version | Pause | Entry
    step: Step | None = None
    undone: Entry | None = None  # what an undo took back
