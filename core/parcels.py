"""A message that the plugin sends by itself."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum


class Route(StrEnum):
    OWNER = "owner"  # by the gateway or, if that fails, as a job's text
    PERSON = "person"  # by the gateway alone
    ONE_WAY = "one_way"  # by that person's own job


@dataclass(frozen=True)
class Parcel:
    id: str  # also of its keypad, if it has one
    chat: str  # a delivery target, such as "telegram:77"
    text: str
    route: Route
    due: datetime
    promise_id: int | None = None  # what a message to another person is about
    tries: int = 0
    tried_at: datetime | None = None
    may_have_arrived: bool = False  # a try began, and nobody saw how it ended
    was_refused: bool = False  # by the chat service, and the owner has been told
    message_id: str | None = None  # once the text is out, and only the buttons are left
