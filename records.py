"""What happened: entries, readings, questions and debts, as the ledger stores them."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date, datetime, time
from decimal import Decimal
from enum import StrEnum
from typing import Any, NamedTuple

from .terms import Terms
from .values.proofs import PHOTO


class Kind(StrEnum):
    KEPT = "kept"
    MISSED = "missed"
    LATE = "late"  # done, but after its hour, which is a miss
    OFF = "off"
    ADD = "add"  # adds to the day's amount, and leaves the day open
    PART = "part"  # the day's amount until now, which leaves the day open
    TOTAL = "total"  # the day's whole amount, which settles the day
    SO_FAR = "so_far"  # the week's amount up to this day, read from a tool
    VALUE = "value"  # a reading of a value to reach
    LAPSED = "lapsed"  # asked twice and passed over
    NOTE = "note"  # only adds a note to the day
    UNDO = "undo"  # takes back the entry named in `undoes`


class Mark(StrEnum):
    KEPT = "kept"
    MISSED = "missed"
    OFF = "off"
    OPEN = "open"  # unanswered, once its time has passed


class By(StrEnum):
    OWNER = "owner"
    DATA = "data"
    FIRST_READING = "first_reading"  # short data; it makes no debt until read a second time
    IMPORT = "import"
    SILENCE = "silence"
    REFEREE = "referee"


class Entry(NamedTuple):
    promise_id: int
    day: date
    kind: Kind
    by: By
    quote: str
    at: datetime
    amount: Decimal | None = None
    tool: str | None = None
    undoes: int | None = None
    # The store fills these in. Entries that were appended together share a batch.
    id: int = 0
    batch: int = 0
    note: str | None = None  # the owner's remark
    author: str | None = None  # of an entry that another person made
    clock: time | None = None  # which of the day's `times` was kept or missed, or when a late deed was done

    @property
    def is_the_owners(self) -> bool:
        """Their word, or a photo of theirs that kept the day."""
        return self.by is By.OWNER or (self.tool == PHOTO and self.kind is Kind.KEPT)


class Verdict(StrEnum):
    MET = "met"
    SHORT = "short"
    NO_DATA = "no_data"


@dataclass(frozen=True)
class Reading:
    """What a proof tool last showed for a day. `again` marks the second reading."""

    promise_id: int
    day: date
    verdict: Verdict
    text: str
    at: datetime
    value: Decimal | None = None
    again: bool = False


class Item(NamedTuple):
    promise_id: int
    day: date


@dataclass(frozen=True)
class CheckIn:
    day: date
    items: tuple[Item, ...]
    put_at: datetime
    by_job: bool
    open: bool = True
    id: int = 0
    first_asked: int | None = None  # how many of the items are new tonight; they come first
    is_digest: bool = False  # the short weekly message to an owner who is away
    was_lost: bool = False  # Hermes could not deliver it
    asked_again: tuple[Item, ...] = ()  # an answer did not settle these, and the reply asked what was meant

    @property
    def tonight(self) -> int:
        if self.first_asked is None:
            return sum(item.day == self.day for item in self.items)
        return self.first_asked


@dataclass(frozen=True)
class Action:
    """A write that waits for a yes. `args` is plain JSON, because it is stored."""

    name: str
    args: dict[str, Any]
    quote: str
    question: str
    is_about_money: bool = False


@dataclass(frozen=True)
class Confirmation:
    action: Action
    put_at: datetime
    session: str
    armed: bool = False
    others: tuple[Action, ...] = ()  # asked in the same question
    later: tuple[Action, ...] = ()  # to be asked once this is answered

    @property
    def actions(self) -> tuple[Action, ...]:
        return (self.action, *self.others)


class State(StrEnum):
    OWED = "owed"
    RUNNING = "running"
    UNKNOWN = "unknown"
    DONE = "done"
    SAID_PAID = "said_paid"
    WAIVED = "waived"
    VOID = "void"


UNSETTLED = (State.OWED, State.RUNNING, State.UNKNOWN)


class Wait(StrEnum):
    """Why a debt waits for a yes."""

    NOT_LOCKED = "not_locked"
    BEFORE_LOCK = "before_lock"
    TRIED = "tried"
    RESTORED = "restored"  # its period began before a restore
    LAPSED_WHILE_AWAY = "away"
    DOUBLED_WHILE_AWAY = "doubled_while_away"
    OWNER_AWAY = "owner_away"
    SHORT_DAY = "short_day"  # a move to another time zone shortened it
    WRONG_CALL = "wrong_call"
    WRONG_RECEIPT = "wrong_receipt"  # of an earlier debt
    CAP_LACKS_CURRENCY = "cap_lacks_currency"
    OVER_CAP = "over_cap"


@dataclass(frozen=True)
class Debt:
    promise_id: int
    period: str  # "2026-06-03", "week of 2026-06-01" or "once"
    day: date  # the day on which it fell due
    terms: Terms
    state: State
    at: datetime
    locked: bool = False
    consent_until: datetime | None = None
    attempt: str | None = None  # names the one call that may settle it
    attempt_at: datetime | None = None
    tool: str | None = None
    result: str | None = None
    id: int = 0
    hold: Wait | None = None  # why it waits for a yes although it arose under a lock
    told_at: datetime | None = None  # when its statement went out
    misnamed: str | None = None  # the sum or the recipient that its receipt named in place of its own
    is_only_sent: bool = False  # done, as far as the wallet knew
    tokens: tuple[str, ...] = ()  # digests of the tokens in the wallet's previews and failures
    open_tokens: tuple[str, ...] = ()  # the tokens with which one call may still confirm the payment
    is_confirming: bool = False  # the running call confirms a preview
    is_corrected: bool = False  # its miss was taken back after the money had gone


class Streak(NamedTuple):
    """A run counted in both units, so that a change of cadence does not wipe it."""

    days: int = 0
    sevenths: int = 0  # of a week
    best_days: int = 0
    best_sevenths: int = 0
    strength: float | None = None  # from 0 to 1; None until it has been worked out
    last_slip: date | None = None  # of a promise to go without


class Tally(NamedTuple):
    """The streak at the end of `through`. A cache: it can always be derived from the entries."""

    through: date
    streak: Streak


class Presence(NamedTuple):
    """All that an ordinary message needs from the store."""

    accounts: frozenset[str]
    last_seen: datetime | None
    question_waits: bool
