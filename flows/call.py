"""All that a flow needs to know, resolved once by the door that calls it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import cached_property
from typing import NamedTuple, Protocol

from ..core.acts import Memo
from ..core.periods import Calendar
from ..core.records import Item
from ..core.settings import Settings
from ..core.speakers import Speaker
from ..display.scene import Scene
from ..ledger import Ledger
from .annexes import Annex


class Seen(NamedTuple):
    """What a tool really returned."""

    tool: str
    args: object
    result: str
    at: datetime


class PaymentLog(Protocol):
    def lines(self) -> list[str]: ...

    def append(self, line: str) -> None: ...


@dataclass(frozen=True)
class Call:
    ledger: Ledger
    payment_log: PaymentLog
    settings: Settings
    calendar: Calendar
    now: datetime
    speaker: Speaker
    own_tools: frozenset[str] = frozenset()  # the plugin's; the model can make them say anything
    annexes: Mapping[str, Annex] = field(default_factory=dict)  # by companion
    is_own_chat: bool = True  # False in a group to which no job delivers: nothing is brought up there unasked

    # Of the turn, if there is one.
    session: str = ""
    words: str | None = None  # what the owner has just said
    seen: Sequence[Seen] = ()
    written: frozenset[Item] = frozenset()  # by this message, which must not write it twice
    memo: Memo = field(default_factory=Memo)

    @cached_property
    def today(self) -> date:
        return self.calendar.day_of(self.now)

    def scene(self) -> Scene:
        return Scene.of(self.today, self.ledger.promises(), self.calendar.zone)
