"""Who may read and write, and when the owner was last heard from."""

from __future__ import annotations

import secrets
from datetime import date, datetime, timedelta

from ..core.records import Presence
from ..core.speakers import Role, Speaker
from ..display import refusals
from .call import Call
from .grants import Grant

ABSENCE = timedelta(days=7)
LINK_LASTS = timedelta(minutes=10)

# How stale the time of the owner's last word may get. Writing it on every message would be slow.
_SEEN_EVERY = timedelta(hours=1)
_TERMINAL = "terminal"  # among the accounts, each of which has a colon
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTVWXYZ23456789"


def is_owner(speaker: Speaker, presence: Presence) -> bool:
    """Until someone is bound, any account that Hermes lets in may become the owner."""
    return speaker.role in (Role.PERSON, Role.NOTICE) and (
        speaker.account is None or not presence.accounts or speaker.account in presence.accounts
    )


def may_read(call: Call) -> bool:
    return call.speaker.role is Role.JOB or is_owner(call.speaker, call.ledger.presence())


def require_reader(call: Call) -> None:
    if call.speaker.role is Role.OTHER:
        raise refusals.not_a_reader()
    if not may_read(call):
        raise refusals.not_the_owner()


def bind(call: Call) -> None:
    """The first chat account to write becomes the owner's."""
    if call.speaker.account and not call.ledger.presence().accounts:
        call.ledger.bind(call.speaker.account)
    require_reader(call)


def bind_terminal(call: Call) -> None:
    """Whoever makes a promise in a terminal stays the owner. A chat account then needs a code to join."""
    if call.speaker.role is Role.PERSON and not call.ledger.presence().accounts and call.ledger.promises():
        call.ledger.bind(_TERMINAL)


def has_no_chat(presence: Presence) -> bool:
    return presence.accounts == {_TERMINAL}


def is_seen_lately(presence: Presence, now: datetime) -> bool:
    return presence.last_seen is not None and abs(now - presence.last_seen) < _SEEN_EVERY


def note_word(call: Call) -> None:
    last_seen = call.ledger.presence().last_seen
    if last_seen and call.now - last_seen >= ABSENCE:
        call.ledger.set_value("back_on", str(call.today))
    call.ledger.set_last_seen(call.now)


def is_away(call: Call) -> bool:
    last_seen = call.ledger.presence().last_seen
    return last_seen is None or abs(call.now - last_seen) >= ABSENCE


def came_back_after(call: Call, day: date) -> bool:
    back_on = date.fromisoformat(call.ledger.value("back_on") or str(date.min))
    return day < back_on <= call.today  # a later one was written under a wrong clock


def new_code() -> str:
    """One that is easy to read out and to type."""
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(8))


def offer_link(call: Call) -> str:
    code = new_code()
    with call.ledger.transaction():
        bind(call)
        Grant.LINK.give(call, code, LINK_LASTS)
    return code


def accept_link(call: Call, code: str) -> None:
    if call.speaker.role is not Role.PERSON or call.speaker.account is None:
        raise refusals.link_needs_a_chat()
    with call.ledger.transaction():
        if not Grant.LINK.use(call, code.upper()):
            raise refusals.wrong_link()
        call.ledger.bind(call.speaker.account)
