"""A leave that is given for one thing, and for a while. Only a digest of the thing is stored."""

from __future__ import annotations

import hashlib
from datetime import datetime, timedelta
from enum import Enum

from .call import Call


class Grant(Enum):
    LINK = "link"  # a code that adds a chat account
    PASS = "pass"  # a call to a stake's tool that is no stake
    ORDER = "order"  # a message whose order to pay has been used

    def give(self, call: Call, subject: str, lasts: timedelta) -> None:
        call.ledger.set_value(self.value, f"{digest(subject)} {(call.now + lasts).isoformat()}")

    def holds(self, call: Call, subject: str) -> bool:
        given, _, until = (call.ledger.value(self.value) or "").partition(" ")
        return given == digest(subject) and bool(until) and call.now < datetime.fromisoformat(until)

    def use(self, call: Call, subject: str) -> bool:
        if not self.holds(call, subject):
            return False
        call.ledger.set_value(self.value, None)
        return True


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
