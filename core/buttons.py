"""Buttons under a message: as a flow offers them, and as a chat shows them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

MOST_ROWS = 30  # Telegram takes 100 buttons under a message
LONGEST = timedelta(days=7)  # that a row can be tapped
PREFIX = "ap:"  # of each key's data, which tells our taps from Hermes's own

# The core's askers.
SNOOZE = "snooze"
CHECKIN, REMINDER, CONFIRMATION = "checkin", "reminder", "confirmation"
INVITATION, CLAIM, DISPUTE = "invitation", "claim", "dispute"

YES, NO, ALL = "yes", "no", "all"


class Button(NamedTuple):
    label: str
    choice: str


@dataclass(frozen=True)
class Row:
    """The buttons of one item. It shows while its item is open, and the first tap spends it."""

    asker: str  # who answers for it: one of the above, or a companion's name
    subject: str  # what the asker finds the item by, and never finds another by
    buttons: tuple[Button, ...]
    lasts: timedelta = LONGEST


class Key(NamedTuple):
    label: str
    data: str


Keyboard = Sequence[Sequence[Key]]


class TapResult(NamedTuple):
    """What the chat is to do about a tap."""

    toast: str
    is_alert: bool = False  # the toast stays until it is dismissed
    keyboard: Keyboard | None = None  # None leaves the message as it is
    text: str | None = None  # the whole message, with `news` at its end
    news: str = ""


@dataclass(frozen=True)
class Offer:
    """The buttons under one message, so that a tap can be checked against what was really offered."""

    id: str
    rows: tuple[Row, ...]
    at: datetime
    text: str = ""  # of its message
    person: str | None = None  # the account that may tap it, if not the owner
    promise_id: int | None = None
    spent: tuple[int, ...] = ()
    results: tuple[str, ...] = ()

    def keys(self, at: int) -> list[Key]:
        labels = [button.label for button in self.rows[at].buttons]
        return [Key(label, f"{PREFIX}{self.id}:{at}:{n}") for n, label in enumerate(labels)]
