"""Which of the plugin's questions a bare yes would answer: the last one that the owner was shown."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from ...core import codec
from ...core.records import Item
from ...core.speakers import Role, Sent
from ...ledger import Ledger
from ..call import Call

NOBODY, CONFIRMATION, CHECKIN = "", "confirmation", "checkin"

_KEY = "floor"
_WAITS_AT_MOST = timedelta(hours=6)  # for a busy agent; any more is a wrong clock


@dataclass(frozen=True)
class Floor:
    holder: str  # one of the above, or a companion's name for its own question
    is_reminded: bool = False  # a reminder has come since, which a bare word may be meant for
    chat: str | None = None  # where it was shown, unless that is where the jobs deliver
    at: datetime | None = None  # when it was shown
    message_id: str | None = None
    reminded: tuple[Item, ...] = ()  # the days that the latest reminder named, if it was of promises
    reminded_at: datetime | None = None


def current(call: Call) -> Floor:
    text = call.ledger.value(_KEY)
    return codec.load(Floor, text) if text else _of_older_ledger(call)


def take(call: Call, holder: str) -> None:
    taken = Floor(holder, chat=_here(call), at=None if holder == NOBODY else call.now)
    if call.ledger.value(_KEY) != (text := codec.dump(taken)):
        call.ledger.set_value(_KEY, text)


def is_here(call: Call, holder: Floor) -> bool:
    """Whether it was shown in the speaker's chat, or in a thread of that."""
    return f"{holder.chat}:".startswith(f"{_here(call)}:")


def came_after(holder: Floor, sent: Sent) -> bool:
    """Whether it arrived only after this message was sent. Telegram numbers a chat's messages in order."""
    if holder.chat == sent.chat and (holder.message_id or "").isdigit() and (sent.message_id or "").isdigit():
        return int(holder.message_id or 0) > int(sent.message_id or 0)
    return holder.at is not None and timedelta(0) < holder.at - sent.at < _WAITS_AT_MOST


def note_arrived(call: Call, chat: str, message_id: str | None) -> None:
    call.ledger.set_value(
        _KEY, codec.dump(replace(current(call), chat=chat, at=call.now, message_id=message_id))
    )


def note_reminder(call: Call, items: Sequence[Item] = ()) -> None:
    """A warning or a statement names no items, and leaves those of an earlier reminder open."""
    holder = replace(current(call), is_reminded=True)
    if items:
        holder = replace(holder, reminded=tuple(items), reminded_at=call.now)
    call.ledger.set_value(_KEY, codec.dump(holder))


def awaits_reminded(ledger: Ledger) -> bool:
    """One read, since every message asks this."""
    text = ledger.value(_KEY)
    return text is not None and bool(codec.load(Floor, text).reminded)


def _here(call: Call) -> str | None:
    speaker = call.speaker
    return speaker.group or speaker.account or (None if speaker.role is Role.JOB else "terminal")


def _of_older_ledger(call: Call) -> Floor:
    checkins = [each for each in call.ledger.checkins(call.today) if each.open]
    waiting = call.ledger.confirmation()
    if waiting and waiting.armed and all(each.put_at <= waiting.put_at for each in checkins):
        return Floor(CONFIRMATION)
    return Floor(CHECKIN if any(not each.turn_since for each in checkins) else NOBODY)
