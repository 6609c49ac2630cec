"""A permission for one thing, such as one link code or one call, that runs out. Only its digest is stored."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass
from datetime import datetime, timedelta

from .. import state
from .context import Context


@dataclass(frozen=True)
class Grant:
    stored: state.Stored[str]

    def give(self, context: Context, subject: str, lasts: timedelta) -> None:
        self.stored.set(context.ledger, f"{digest(subject)} {(context.now + lasts).isoformat()}")

    def holds(self, context: Context, subject: str) -> bool:
        given, _, until = self.stored.get(context.ledger).partition(" ")
        return given == digest(subject) and bool(until) and context.now < datetime.fromisoformat(until)

    def use(self, context: Context, subject: str) -> bool:
        if not self.holds(context, subject):
            return False
        self.stored.clear(context.ledger)
        return True


LINK = Grant(state.LINK_GRANT)  # a code that adds a chat account
PASS = Grant(state.PASS_GRANT)  # a call to a stake's tool that is no stake
ORDER = Grant(state.ORDER_GRANT)  # a message whose order to pay has been used


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
