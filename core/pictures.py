"""A picture that the owner has sent, and what the reader makes of it."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import date, datetime


@dataclass(frozen=True)
class Picture:
    """As it arrived. Its file is Hermes's, and is opened only if it is offered as proof."""

    path: str
    at: datetime
    is_forwarded: bool = False


@dataclass(frozen=True)
class Opened:
    jpeg: bytes = field(repr=False)  # made small, and without its place, time or camera
    digest: str  # of its pixels
    taken_on: date | None  # by its own clock, if it says


@dataclass(frozen=True)
class Sight:
    shows: str
    ids: tuple[int, ...] = ()  # of the promises that it proves
