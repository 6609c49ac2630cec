"""What the owner's words have to say for a proposed write to be saved unasked."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date, time
from decimal import Decimal
from typing import Literal

from ..records import Mark
from ..terms import Promise, Terms


@dataclass(frozen=True)
class Timing:
    """What a report's time of day makes of it."""

    dose: time | None = None  # which of the day's `times` it is for
    is_late: bool = False
    is_unknown: bool = False  # the deadline has passed, and the report does not say when it was done
    counts_for: date | None = None  # the due day, if that is not the day that was reported on


@dataclass(frozen=True)
class Reported:
    """Either a mark, or an amount."""

    promise: Promise
    day: date
    mark: Mark | None = None
    amount: Decimal | None = None
    is_total: bool = False  # the amount is the day's whole, and not more of it
    logged: Decimal = Decimal(0)  # the day's amount until now
    is_so_far: bool = False  # the owner has called the total a running one
    far_from: Decimal | None = None  # the last reading, if this one is a leap from it
    timing: Timing = Timing()


@dataclass(frozen=True)
class Promised:
    terms: Terms


@dataclass(frozen=True)
class NewTerms:
    promise: Promise
    terms: Terms
    changed: frozenset[str]  # the names of the terms that were given


@dataclass(frozen=True)
class Paused:
    promise: Promise
    first: date
    last: date | None


@dataclass(frozen=True)
class Resumed:
    promise: Promise


@dataclass(frozen=True)
class Dropped:
    promise: Promise


@dataclass(frozen=True)
class LockWanted:
    promise: Promise  # its id is 0 if the same yes would save it


Verb = Literal["add", "change", "done", "drop"]


@dataclass(frozen=True)
class Wanted:
    """Of something that is no promise, such as a companion's goal or reminder."""

    verb: Verb
    text: str  # the thing's name; for a change, the name that it has now
    others: tuple[str, ...] = ()  # the names of the things that it could be taken for
    day: date | None = None  # when it is to be due, if that is proposed


Claim = Reported | Promised | NewTerms | Paused | Resumed | Dropped | LockWanted | Wanted
