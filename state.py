"""The small stored values of the flows: each with its key, its type, and what `forget` does to it."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time
from enum import Flag, auto
from typing import Any, Generic, Protocol, TypeVar

from .core import codec
from .core.buttons import Offer
from .core.messages import LastQuestion, Message, Queued
from .core.people import Person
from .records import Item

T = TypeVar("T")


class Store(Protocol):
    def value(self, key: str) -> str | None: ...

    def set_value(self, key: str, value: str | None) -> None: ...


class Care(Flag):
    NONE = 0
    ERASED_BY_FORGET = auto()  # it belongs to one promise, or may name any
    LEFT_OUT_OF_BACKUPS = auto()  # whoever restores one cannot tell whether it still holds
    AWAITS_A_MESSAGE = auto()  # while it is set, the owner's next message has to be looked at


@dataclass(frozen=True)
class Stored(Generic[T]):
    key: str  # `of` fills in its braces
    default: T  # which is not stored
    read: Callable[[str], T]
    write: Callable[[T], str]
    care: Care = Care.NONE

    def of(self, **parts: object) -> Stored[T]:
        return replace(self, key=self.key.format(**parts))

    def get(self, store: Store) -> T:
        text = store.value(self.key)
        return self.read(text) if text else self.default

    def set(self, store: Store, value: T) -> None:
        store.set_value(self.key, None if value == self.default else self.write(value))

    def clear(self, store: Store) -> None:
        store.set_value(self.key, None)


def _text(key: str, care: Care = Care.NONE) -> Stored[str]:
    return Stored(key, "", str, str, care)


def _flag(key: str, care: Care = Care.NONE) -> Stored[bool]:
    return Stored(key, False, bool, lambda _: "yes", care)


def _number(key: str, care: Care = Care.NONE) -> Stored[int]:
    return Stored(key, 0, int, str, care)


def _day(key: str, care: Care = Care.NONE) -> Stored[date | None]:
    return Stored(key, None, date.fromisoformat, str, care)


def _moment(key: str) -> Stored[datetime | None]:
    return Stored(key, None, datetime.fromisoformat, str)


def _record(key: str, kind: type[T], care: Care = Care.NONE) -> Stored[T | None]:
    return Stored(key, None, lambda text: codec.load(kind, text), codec.dump, care)


def _records(key: str, kind: type[T], field: str, care: Care) -> Stored[Sequence[T]]:
    """Stored as an object with this one field."""
    wrapped: Any = dict[str, list[kind]]  # type: ignore[valid-type]

    def read(text: str) -> list[T]:
        return list(codec.load(wrapped, text)[field])

    return Stored(key, [], read, lambda items: codec.dump({field: list(items)}, wrapped), care)


@dataclass(frozen=True)
class StoredEra:
    first: date
    zone: str | int  # its name or, for the machine's own zone, its offset in seconds
    day_ends_at: time


@dataclass(frozen=True)
class Trip:
    zone: str
    first: date
    last: date


@dataclass(frozen=True)
class HeldCalendar:
    until: date
    eras: tuple[StoredEra, ...]
    trips: tuple[Trip, ...] = ()  # which the eras ahead are for


@dataclass(frozen=True)
class Snooze:
    item: Item
    at: datetime
    until: datetime


@dataclass(frozen=True)
class Imported:
    at: datetime  # of all that it wrote
    promise_ids: tuple[int, ...]


@dataclass(frozen=True)
class AskedWhy:
    item: Item  # the last of the misses
    at: datetime


@dataclass(frozen=True)
class Warned:
    on: date
    keys: tuple[str, ...]  # of the risks that were known then


@dataclass(frozen=True)
class DisputeNote:
    day: date
    referee: str
    told_at: datetime | None = None


@dataclass(frozen=True)
class Misfitting:
    proof_map: dict[str, Any]
    since: date
    reason: str
    was_asked: bool = False  # the agent was, for a new map


# Messages
HELD = _records("mailbox", Message, "letters", Care.ERASED_BY_FORGET)
QUEUE = _records("post", Queued, "parcels", Care.LEFT_OUT_OF_BACKUPS)  # `forget` sifts this and the next
BUTTONS = _records("keypads", Offer, "keypads", Care.LEFT_OUT_OF_BACKUPS)
LAST_QUESTION = _record("floor", LastQuestion)
REMINDER_WAITS = _flag("reminder_waits", Care.AWAITS_A_MESSAGE)
TOLD_ONCE = _flag("told:{digest}")
TOLD_OF_API_MODE = _flag("follow_through.told.{mode}")

# The owner and their days
BACK_ON = _day("back_on")  # after their last absence
AWAY_SINCE = _day("away_since")
OLDEST_CORRECTION = _day("oldest_correction")
LAST_ANSWER_WAS_A_REPEAT = _flag("last_answer_repeated")
REMINDED_UNTIL = _moment("reminded_until")
SNOOZES = _records("snoozes", Snooze, "snoozes", Care.NONE)
ASKED_WHY = _record("asked_why", AskedWhy, Care.AWAITS_A_MESSAGE)
ASKED_WHY_ON = _day("promise:{promise}:asked_why", Care.ERASED_BY_FORGET)
PROPOSED_ON = _day("promise:{promise}:proposed", Care.ERASED_BY_FORGET)  # another target, by the report
WARNED = _record("warned", Warned)
HELD_CALENDAR = _record("calendars", HeldCalendar)
CHECKED_SETTINGS = _text("checked_settings")
LINK_GRANT = _text("link")

# Money
LEDGER_ID = _text("ledger_id")
CAP_CURRENCY = _text("cap_currency")
RESTORED_ON = _text("restored_on")  # days; a backup is marked with the last of all days
DECLINED_DEBT = _number("declined", Care.AWAITS_A_MESSAGE)
APPROVAL_ASKED_AT = _moment("approval_asked_at")
PASS_GRANT = _text("pass")
ORDER_GRANT = _text("order")
WRONG_RECEIPT = _flag("promise:{promise}:wrong_receipt", Care.ERASED_BY_FORGET)

# Models
WOKEN: Stored[dict[str, list[str]]] = Stored("woken", {}, json.loads, json.dumps)  # the agent's tasks, by day
READER_FAILURES = _number("reader_failures")  # in a row
READER_TRIAL = _text("reader_trial:{model}")  # how many cases it has read right, or that it failed
IMPORTS = _records("imports", Imported, "imports", Care.NONE)  # the last few, oldest first
MODEL_SEES = _flag("sees:{model}")
PHOTOS = _text("promise:{promise}:photos", Care.ERASED_BY_FORGET)  # each used digest, with its day
MISFIT = _record("promise:{promise}:misfit", Misfitting, Care.ERASED_BY_FORGET)

# Other people
PEOPLE = _records("people", Person, "people", Care.LEFT_OUT_OF_BACKUPS)
DISPUTES = _records("promise:{promise}:disputes", DisputeNote, "notes", Care.ERASED_BY_FORGET)
LAST_REFEREED = _number("promise:{promise}:last_refereed", Care.ERASED_BY_FORGET)  # an entry's id
WEEK_SHARED = _text("promise:{promise}:week_shared", Care.ERASED_BY_FORGET)  # with whom, and which
DEBT_SHARED = _text("promise:{promise}:debt_shared:{debt}", Care.ERASED_BY_FORGET)  # with whom

_ALL: list[Stored[Any]] = [each for each in globals().values() if isinstance(each, Stored)]


def keys(care: Care) -> list[str]:
    return [stored.key for stored in _ALL if care in stored.care]


def keys_of_promise(id: int, debts: Iterable[object]) -> set[str]:
    """Those that `forget` erases."""
    return {key.format(promise=id, debt=debt) for debt in (0, *debts) for key in keys(Care.ERASED_BY_FORGET)}
