"""How a day can be shown to be kept, without the owner's word."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class ByRule:
    """Code judges a tool's result. Two that are equal can share a map."""

    tool: str
    args: dict[str, Any] | None
    rule: str


@dataclass(frozen=True)
class ByQuote:
    """The agent looks it up, and quotes what a tool returned."""

    what_counts: str | None = None
    tool: str | None = None  # with none, any tool whose output the model does not write


@dataclass(frozen=True)
class ByPhoto:
    """The owner sends a picture, and the reader says what it shows."""

    shows: str


PHOTO = "photo"  # in an entry, in place of a tool's name

Proof = ByRule | ByQuote | ByPhoto
