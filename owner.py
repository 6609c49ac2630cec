"""Who may read and write, and whether a write rests on the owner's own words."""

from __future__ import annotations

import hashlib
import secrets
from collections.abc import Callable
from datetime import datetime, timedelta

from . import histories, mentions, quotes
from .call import Call
from .errors import Misused, Refused, Unsure
from .records import Action, Presence
from .speakers import Role, Speaker

ABSENCE = timedelta(days=7)
LINK_LASTS = timedelta(minutes=10)

# How stale the time of the owner's last word may get. Writing it on every message would be slow.
_SEEN_EVERY = timedelta(hours=1)
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTVWXYZ23456789"
_NOT_OWNER = (
    "These promises belong to someone else. If they are yours, type /promises link where you "
    "made them, and enter its code here."
)


def is_owner(speaker: Speaker, presence: Presence) -> bool:
    """Until a chat account is bound, any that Hermes lets in may become the owner."""
    return speaker.role in (Role.PERSON, Role.NOTICE) and (
        speaker.account is None or not presence.accounts or speaker.account in presence.accounts
    )


def may_read(call: Call) -> bool:
    return call.speaker.role is Role.JOB or is_owner(call.speaker, call.ledger.presence())


def require_reader(call: Call) -> None:
    if call.speaker.role is Role.OTHER:
        raise Refused("Promises are open only to their owner's own conversations and scheduled jobs.")
    if not may_read(call):
        raise Refused(_NOT_OWNER)


def require_quote(call: Call, quote: str) -> None:
    """Refuses unless the owner has just said this."""
    require_reader(call)
    if call.typed or call.confirmed:
        return
    if call.words is None:
        raise Misused(
            "Only a message that the user has just sent can change this, and there is none in "
            "this turn. Ask them to say it."
        )
    if not quotes.contains(call.words, quote):
        raise Misused(
            "user_quote is not in the user's current message. Copy their words exactly; "
            "earlier and quoted messages do not count."
        )


def request(call: Call, quote: str, what: str, id: int = 0) -> mentions.Request:
    """The owner's message, read with respect to one promise among the others."""
    others = [each.what for each in histories.undropped(call) if each.id != id]
    return mentions.request(call.words or "", quote, what, others, call.today, call.vocabulary)


def require_support(call: Call, action: Action, supports: Callable[[str], bool]) -> None:
    if not (call.typed or call.confirmed or supports(call.words or "")):
        raise Unsure(action)


def require_yes(call: Call, action: Action) -> None:
    """For what is always confirmed. The yes holds only for the very text that was shown."""
    if call.confirmed is None:
        raise Unsure(action)
    if call.confirmed.question != action.question:
        raise Refused("The terms changed after I asked, so I did nothing. Please ask again.")


def bind(call: Call) -> None:
    """The first chat account to write becomes the owner's."""
    if call.speaker.account and not call.ledger.presence().accounts:
        call.ledger.bind(call.speaker.account)
    require_reader(call)


def is_seen_lately(presence: Presence, now: datetime) -> bool:
    return presence.last_seen is not None and abs(now - presence.last_seen) < _SEEN_EVERY


def note_word(call: Call) -> None:
    last_seen = call.ledger.presence().last_seen
    if last_seen and call.now - last_seen >= ABSENCE:
        call.ledger.set_value("back_on", str(call.today))
    call.ledger.set_last_seen(call.now)


def is_away(call: Call) -> bool:
    last_seen = call.ledger.presence().last_seen
    return last_seen is None or call.now - last_seen >= ABSENCE


def offer_link(call: Call) -> str:
    code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(8))
    with call.ledger.transaction():
        bind(call)
        call.ledger.set_value("link", f"{_digest(code)} {(call.now + LINK_LASTS).isoformat()}")
    return code


def accept_link(call: Call, code: str) -> None:
    if call.speaker.role is not Role.PERSON or call.speaker.account is None:
        raise Refused("Type the code in the chat account that you want to add.")
    with call.ledger.transaction():
        digest, _, until = (call.ledger.value("link") or "").partition(" ")
        if digest != _digest(code.upper()) or datetime.fromisoformat(until) < call.now:
            raise Refused("That code is wrong, used or too old. Get a new one with /promises link.")
        call.ledger.set_value("link", None)
        call.ledger.bind(call.speaker.account)


def _digest(code: str) -> str:
    return hashlib.sha256(code.encode(errors="replace")).hexdigest()
