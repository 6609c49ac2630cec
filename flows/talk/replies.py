"""A message from the owner, as a possible answer."""

from __future__ import annotations

from dataclasses import dataclass

from ...core.speakers import Sent


@dataclass(frozen=True)
class Reply:
    text: str
    quoted: str | None = None  # the message that it is a reply to
    is_explicit: bool = False  # typed after `answer`, so it is surely meant for the open question
    sent: Sent | None = None
    may_be_for_the_agent: bool = False  # whose last reply here asked something
    is_in_jobs_chat: bool = True
