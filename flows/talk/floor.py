"""Which of the plugin's questions a bare yes would answer: the last one that the owner was shown."""

from __future__ import annotations

from dataclasses import dataclass, replace

from ...core import codec
from ..call import Call

NOBODY, CONFIRMATION, CHECKIN = "", "confirmation", "checkin"

_KEY = "floor"


@dataclass(frozen=True)
class Floor:
    holder: str  # one of the above, or a companion's name for its own question
    is_reminded: bool = False  # a reminder has come since, which a bare word may be meant for
    chat: str | None = None  # where it was shown, if that may be a group


def current(call: Call) -> Floor:
    text = call.ledger.value(_KEY)
    return codec.load(Floor, text) if text else _of_older_ledger(call)


def take(call: Call, holder: str) -> None:
    if call.ledger.value(_KEY) != (text := codec.dump(Floor(holder, chat=call.speaker.group))):
        call.ledger.set_value(_KEY, text)


def note_reminder(call: Call) -> None:
    call.ledger.set_value(_KEY, codec.dump(replace(current(call), is_reminded=True)))


def _of_older_ledger(call: Call) -> Floor:
    checkins = [each for each in call.ledger.checkins(call.today) if each.open]
    waiting = call.ledger.confirmation()
    if waiting and waiting.armed and all(each.put_at <= waiting.put_at for each in checkins):
        return Floor(CONFIRMATION)
    return Floor(CHECKIN if any(not each.turn_since for each in checkins) else NOBODY)
