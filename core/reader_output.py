"""What the reader found in a message. A field that was not said is None."""

from __future__ import annotations

import threading
from dataclasses import dataclass, field
from datetime import date, datetime, time
from decimal import Decimal
from typing import Literal

from ..records import Action, Item
from ..terms import Cadence
from ..values.periods import Weekday
from .claims import Verb


@dataclass(frozen=True)
class SaidTerms:
    """Named as in `Terms`."""

    what: str | None = None
    cadence: Cadence | None = None
    days: tuple[Weekday, ...] | None = None
    per_week: int | None = None
    per_month: int | None = None
    on_day: int | None = None
    every: int | None = None
    due: date | None = None
    by: str | None = None  # HH:MM, or +N minutes from now
    times: tuple[time, ...] | None = None
    starts: date | None = None
    ends: date | None = None
    target: Decimal | None = None
    limit: Decimal | None = None
    unit: str | None = None
    ramp_by: Decimal | None = None
    ramp_to: Decimal | None = None
    clean_since: date | None = None
    start_value: Decimal | None = None
    reach: Decimal | None = None
    remind_at: tuple[time, ...] | None = None
    nag_every: int | None = None
    rule: str | None = None
    data_decides: bool | None = None
    silence_is_miss: bool | None = None


@dataclass(frozen=True)
class Act:
    do: Literal["report", "add", "change", "pause", "resume", "drop", "lock", "other"]
    ids: tuple[int, ...] | None = None
    day: date | None = None
    until: date | None = None
    result: Literal["kept", "missed", "off"] | None = None
    amount: Decimal | None = None
    total: bool | None = None
    at: str | None = None  # HH:MM, or "now"
    terms: SaidTerms | None = None
    aka: tuple[str, ...] | None = None  # other names for what is added, one of which may be the agent's
    remove: tuple[str, ...] | None = None
    stake: bool | None = None
    verb: Verb | None = None
    what: str | None = None


@dataclass
class Memo:
    """Lives as long as a turn, so that its message is read once however many tools are called."""

    began: datetime | None = None  # of a turn in which the owner spoke
    passed_over: tuple[Action, ...] = ()  # the question that was open, and that the message did not settle
    reminded: tuple[Item, ...] = ()  # the days named by a reminder just before the message
    acts: tuple[Act, ...] | None = None  # None until the reader has been asked
    lock: threading.Lock = field(default_factory=threading.Lock, compare=False, repr=False)
