"""What a flow has to tell the owner, as data. `display.notice_text` puts each into words."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import ClassVar

from ..records import Debt, Item, Streak, Verdict, Wait
from ..terms import Pause, Promise, Version
from ..values.periods import Span
from .comebacks import Lately
from .risks import Risk
from .score import History


class Notice:
    is_write: ClassVar[bool] = False  # of a promise or a day

    @property
    def subject(self) -> Hashable:
        """Within a turn, a later notice replaces an earlier one with the same subject."""
        return repr(self)


class Write(Notice):
    is_write = True


@dataclass(frozen=True)
class Revision:
    """A change to a promise, made or proposed."""

    promise: Promise
    versions: tuple[Version, ...] = ()
    pause: Pause | None = None
    unlocks: bool = False


# Promises


@dataclass(frozen=True)
class PromiseSaved(Write):
    promise: Promise


@dataclass(frozen=True)
class PromiseChanged(Write):
    revision: Revision


@dataclass(frozen=True)
class PromiseDropped(Write):
    promise: Promise
    open_debts: int


@dataclass(frozen=True)
class PromiseErased(Write):
    id: int


@dataclass(frozen=True)
class Locked(Write):
    promise: Promise
    until: date
    is_new: bool


@dataclass(frozen=True)
class Unlocked(Write):
    promise: Promise


@dataclass(frozen=True)
class MissOutlastsPause(Notice):
    promise: Promise


# Days


@dataclass(frozen=True)
class AboutDay(Write):
    history: History
    day: date

    @property
    def subject(self) -> Item:
        return Item(self.history.promise.id, self.day)


@dataclass(frozen=True)
class DayMarked(AboutDay):
    streak: Streak
    lately: Lately | None = None  # after a miss, and on the comeback


@dataclass(frozen=True)
class DaysMarked(Write):
    history: History
    days: tuple[date, ...]
    streak: Streak


@dataclass(frozen=True)
class DayProven(AboutDay):
    """A tool's data settled it, one way or the other."""


@dataclass(frozen=True)
class Undone(Notice):
    was_a_repeat: bool = False  # it had changed nothing


@dataclass(frozen=True)
class ChallengeOver(Notice):
    history: History  # whole

    @property
    def subject(self) -> Hashable:
        return ChallengeOver, self.history.promise.id


@dataclass(frozen=True)
class WhatIsInTheWay(Notice):
    promise: Promise


@dataclass(frozen=True)
class NoteKept(Notice):
    promise: Promise
    is_removed: bool = False


# Proof


@dataclass(frozen=True)
class ToolNotAllowed(Notice):
    tool: str
    args: Mapping[str, object] | None = None


@dataclass(frozen=True)
class PhotoFailed(Notice):
    """It proves nothing."""

    reason: str


@dataclass(frozen=True)
class PhotoUnseen(Notice):
    reason: str


@dataclass(frozen=True)
class ModelCannotSee(Notice):
    reason: str


@dataclass(frozen=True)
class SecondReadingDiffers(Notice):
    promise: Promise
    day: date
    verdict: Verdict
    seen: str


# Debts


@dataclass(frozen=True)
class DebtStands(Notice):
    debt: Debt
    wait: Wait | None = None
    cap: Decimal | None = None
    currency: str | None = None
    pays_at: datetime | None = None  # if it needs no yes, but its time has not come
    is_disputed: bool = False
    is_read_again: bool = False  # its proof tool, before the payment
    history: History | None = None  # for its statement, which says how it came about

    @property
    def subject(self) -> Hashable:
        return Debt, self.debt.id


@dataclass(frozen=True)
class DebtApproved(Notice):
    debt: Debt

    @property
    def subject(self) -> Hashable:
        return Debt, self.debt.id


@dataclass(frozen=True)
class CallLetThrough(Notice):
    tool: str
    args: object


@dataclass(frozen=True)
class CallStopped(Notice):
    """It was no stake, and nobody was there to be asked."""

    tool: str
    args: object


# Answers


@dataclass(frozen=True)
class Declined(Notice):
    pass


@dataclass(frozen=True)
class NotSaved(Notice):
    reason: str


@dataclass(frozen=True)
class AnswerOutdated(Notice):
    pass


@dataclass(frozen=True)
class AnsweredTooEarly(Notice):
    pass


@dataclass(frozen=True)
class AnswerUnclear(Notice):
    """A bare word that may have been meant for the check-in."""


@dataclass(frozen=True)
class OpenItem:
    number: int
    history: History
    day: date

    @property
    def promise(self) -> Promise:
        return self.history.promise

    @property
    def item(self) -> Item:
        return Item(self.promise.id, self.day)


@dataclass(frozen=True)
class AskedAgain(Notice):
    """The answer did not settle this day: it takes a number, or a plain "clean" or "slipped"."""

    history: History
    day: date
    wants_number: bool
    number: int | None = None  # of its item, if a reply has to name that

    @property
    def item(self) -> Item:
        return Item(self.history.promise.id, self.day)


@dataclass(frozen=True)
class StillOpen(Notice):
    items: tuple[OpenItem, ...]


# Warnings and absence


@dataclass(frozen=True)
class Reminder(Notice):
    history: History
    day: date
    dose: time | None = None  # which of the day's `times`
    time_left: timedelta | None = None  # until its deadline
    is_deadline: bool = False  # its hour has come, so it asks whether it was done
    next_amount: Decimal | None = None  # of a stake that rises

    @property
    def item(self) -> Item:
        return Item(self.history.promise.id, self.day)


@dataclass(frozen=True)
class Snoozed(Notice):
    promise: Promise
    until: datetime
    deadline: datetime | None  # if that comes first


@dataclass(frozen=True)
class HourPassed(AboutDay):
    """With no word, which the owner has agreed to count as a miss."""


@dataclass(frozen=True)
class AtRisk(Notice):
    risks: tuple[Risk, ...]


@dataclass(frozen=True)
class StillHere(Notice):
    """In place of the check-ins, while the owner is away."""

    has_stakes: bool


@dataclass(frozen=True)
class WelcomeBack(Notice):
    gap: Span


# Upkeep


@dataclass(frozen=True)
class LanguageChosen(Notice):
    """From the first promise. It is worded in that language."""


@dataclass(frozen=True)
class ZoneChosen(Notice):
    zone: str
    today_stays: bool = False


@dataclass(frozen=True)
class TripPlanned(Notice):
    zone: str
    days: Span


@dataclass(frozen=True)
class SetupNeeded(Notice):
    pass


@dataclass(frozen=True)
class JobsSetUp(Notice):
    checkin_at: time
    zone: str | None  # None if none is set


class Agreed(Write):
    """A yes to what a flow cannot do. The handler does it when it is told, outside any transaction."""


@dataclass(frozen=True)
class CommandAgreed(Agreed):
    line: str
    words: str  # which the yes was for
    chat: str | None


@dataclass(frozen=True)
class CommandRan(Notice):
    reply: str


@dataclass(frozen=True)
class JobsRestored(Notice):
    titles: tuple[str, ...]


@dataclass(frozen=True)
class BackupFailed(Notice):
    reason: str
