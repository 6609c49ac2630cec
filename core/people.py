"""The people whom the owner has invited, and what is said to and about them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from enum import StrEnum

from ..records import Mark
from ..terms import Promise, Terms
from .notices import Notice
from .score import History

TERMS = ("supporter", "referee")
INVITATION_LASTS = timedelta(days=7)
CLAIM_LASTS = timedelta(hours=48)
START = "ap_"  # how the payload of an invitation's link begins
STOP = "stop"  # by which a person leaves, whatever their language


class Stage(StrEnum):
    INVITED = "invited"
    ASKED = "asked"  # has opened the link
    AGREED = "agreed"


@dataclass(frozen=True)
class Person:
    id: str
    name: str  # as the owner calls them
    owners_name: str  # as they know the owner
    since: datetime  # of the invitation, and then of their agreement
    stage: Stage = Stage.INVITED
    chat: str | None = None  # a delivery target. A private Telegram chat's is also their account.
    is_one_way: bool = False
    code_digest: str | None = None  # until the code is used
    handle: str | None = None  # on Telegram, so that the owner can see who took the link
    language: str | None = None  # its code. With none they read the owner's, whichever that is at the time.

    def is_called(self, name: str | None) -> bool:
        return name is not None and name.casefold() == self.name.casefold()

    def parts_in(self, terms: Terms) -> list[str]:
        return [part for part in TERMS if self.is_called(getattr(terms, part))]


def is_paid_by_stake(name: str, terms: Terms) -> bool:
    """Whether the stake names them, by any part of their name."""
    if terms.stake is None:
        return False
    stake = f"{terms.consequence} {terms.pay_to or ''} {terms.enforcer_args or ''}"
    return not _words(name).isdisjoint(_words(stake))


def is_a_miss(history: History, day: date) -> bool:
    """Of a disputed day. With so many times a week or month, another day can take its place."""
    return history.outcome(day) is Mark.MISSED and not history.promise.terms_on(day).days_to_keep


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", text.casefold()))


# For the owner


@dataclass(frozen=True)
class Joined(Notice):
    person: Person
    promises: Sequence[Promise]  # that name them already


@dataclass(frozen=True)
class Left(Notice):
    person: Person
    promises: Sequence[Promise]  # that named them
    was_removed: bool = False


@dataclass(frozen=True)
class Disputed(Notice):
    history: History
    day: date
    referee: str
    is_binding: bool


@dataclass(frozen=True)
class DisputeWithdrawn(Notice):
    history: History
    day: date
    referee: str


# For the person who tapped


@dataclass(frozen=True)
class Answered(Notice):
    """To an invitation."""

    person: Person
    has_agreed: bool


@dataclass(frozen=True)
class Judged(Notice):
    referee: Person
    day: date
    is_true: bool
    is_taken_back: bool = False
    is_a_miss: bool = False  # otherwise an untrue day only stops counting
