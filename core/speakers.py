"""Who a message or a command comes from."""

from __future__ import annotations

from datetime import datetime
from enum import Enum, auto
from typing import NamedTuple


class Role(Enum):
    PERSON = auto()  # typed it
    NOTICE = auto()  # the host wrote it, in a person's conversation
    JOB = auto()
    OTHER = auto()  # a subagent, a webhook, a review fork, or a sender that is not known


class Speaker(NamedTuple):
    role: Role
    account: str | None = None  # None on a local surface
    group: str | None = None  # the chat, if other people can read and answer in it
    is_doubtful: bool = False  # Hermes does not say whether it is a person or an agent at the terminal


class Sent(NamedTuple):
    """When a message was typed, which may be well before it is read."""

    at: datetime
    chat: str | None = None
    message_id: str | None = None
