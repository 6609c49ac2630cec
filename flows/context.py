"""All that a flow needs to know, resolved once by the handler that calls it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import cached_property
from typing import NamedTuple, Protocol

from ..core.pictures import Picture
from ..core.reader_output import Memo
from ..core.settings import Settings
from ..core.speakers import Speaker
from ..display.wording import RenderContext
from ..ledger import Ledger
from ..records import Item
from ..values.periods import Calendar


class Seen(NamedTuple):
    """What a tool really returned."""

    tool: str
    args: object
    result: str
    at: datetime


class PaymentLog(Protocol):
    def lines(self) -> list[str]: ...

    def append(self, line: str) -> None: ...


class CompanionStore(Protocol):
    """A file that a companion keeps beside the ledger. It is looked after also while the companion is off."""

    def open(self) -> object:
        """The companion's own store. This imports the companion, and with it its proposals."""

    def back_up(self, today: date) -> None: ...


@dataclass(frozen=True)
class Context:
    ledger: Ledger
    payment_log: PaymentLog
    settings: Settings
    calendar: Calendar
    now: datetime
    speaker: Speaker
    own_tools: frozenset[str] = frozenset()  # the plugin's; the model can make them say anything
    companion_stores: Mapping[str, CompanionStore] = field(default_factory=dict)  # by companion
    is_own_chat: bool = True  # False in a group to which no job delivers: nothing is brought up there unasked

    # Of the turn, if there is one.
    session: str = ""
    words: str | None = None  # what the owner has just said
    seen: Sequence[Seen] = ()
    pictures: Sequence[Picture] = ()  # that the owner has just sent
    written: frozenset[Item] = frozenset()  # the days that this message has marked, never twice
    memo: Memo = field(default_factory=Memo)

    @cached_property
    def today(self) -> date:
        return self.calendar.day_of(self.now)

    def render(self) -> RenderContext:
        return RenderContext.of(self.today, self.ledger.promises(), self.calendar.zone)
