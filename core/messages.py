"""What the plugin sends, with all that follows once it has arrived."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from ..records import Item
from .buttons import Row

# Whose question a bare yes answers. A companion uses its own name.
NOBODY, CONFIRMATION, CHECKIN = "", "confirmation", "checkin"


class DebtLine(NamedTuple):
    debt: int
    text: str
    is_statement: bool  # it says how the debt came about, so its arrival starts the debt's hold


@dataclass(frozen=True)
class Message:
    text: str = ""
    asks: str | None = None  # whose question it ends on
    rows: tuple[Row, ...] = ()  # of buttons, where the chat has them
    put_at: datetime | None = None  # of the confirmation that it asks for
    debts: tuple[DebtLine, ...] = ()
    interrupts: bool = False  # it comes unasked, so a bare word may be for it, not for an earlier question
    reminded: tuple[Item, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.text)

    def with_latest(self, lines: Iterable[DebtLine]) -> Message:
        """With these in place of what it says of the same debts."""
        latest, text = {line.debt: line for line in lines}, self.text
        for old in self.debts:
            text = text.replace(old.text, latest.get(old.debt, old).text)
        return replace(self, text=text, debts=tuple(latest.get(old.debt, old) for old in self.debts))


def joined(parts: Iterable[Message | str]) -> Message:
    whole = Message()
    for part in (each if isinstance(each, Message) else Message(each) for each in parts if each):
        whole = Message(
            f"{whole.text}\n\n{part.text}" if whole else part.text,
            part.asks or whole.asks,
            whole.rows + part.rows,
            part.put_at or whole.put_at,
            whole.debts + part.debts,
            whole.interrupts or part.interrupts,
            whole.reminded + part.reminded,
        )
    return whole


class Route(StrEnum):
    OWNER = "owner"  # by the gateway or, if that fails, as a job's text
    PERSON = "person"  # by the gateway alone
    ONE_WAY = "one_way"  # by that person's own job


@dataclass(frozen=True, kw_only=True)
class Queued(Message):
    """A message that the plugin sends by itself, and how far that has got."""

    id: str  # also of its buttons, if it has any
    chat: str  # a delivery target, such as "telegram:77"
    route: Route
    due: datetime
    promise_id: int | None = None  # what a message to another person is about
    tries: int = 0
    tried_at: datetime | None = None
    may_have_arrived: bool = False  # a try began, and nobody saw how it ended
    was_refused: bool = False  # the chat service refused it, and the owner has been told
    message_id: str | None = None  # once the text is out, and only the buttons are left


@dataclass(frozen=True)
class LastQuestion:
    """The last one that the owner was shown, which a bare yes would answer."""

    holder: str = NOBODY
    is_reminded: bool = False  # a message that interrupts has come since
    chat: str | None = None  # where it was shown, unless that is where the jobs deliver
    at: datetime | None = None  # when it was shown
    message_id: str | None = None
    reminded: tuple[Item, ...] = ()  # the days that the latest reminder named, if it was of promises
    reminded_at: datetime | None = None
