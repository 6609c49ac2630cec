"""Who may read and write, and when the owner was last heard from."""

from __future__ import annotations

import secrets
from datetime import date, datetime, timedelta

from .. import state
from ..core.speakers import Role, Speaker
from ..display import refusals
from ..records import Presence
from . import grants
from .context import Context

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


def may_read(context: Context) -> bool:
    return context.speaker.role is Role.JOB or is_owner(context.speaker, context.ledger.presence())


def require_reader(context: Context) -> None:
    if context.speaker.role is Role.OTHER:
        raise refusals.not_a_reader()
    if not may_read(context):
        raise refusals.not_the_owner()


def bind(context: Context) -> None:
    """The first chat account to write becomes the owner's."""
    if context.speaker.account and not context.ledger.presence().accounts:
        context.ledger.bind(context.speaker.account)
    require_reader(context)


def bind_terminal(context: Context) -> None:
    """Whoever makes a promise in a terminal stays the owner. A chat account then needs a code to join."""
    if (
        context.speaker.role is Role.PERSON
        and not context.ledger.presence().accounts
        and context.ledger.promises()
    ):
        context.ledger.bind(_TERMINAL)


def has_no_chat(presence: Presence) -> bool:
    return presence.accounts == {_TERMINAL}


def is_seen_lately(presence: Presence, now: datetime) -> bool:
    return presence.last_seen is not None and abs(now - presence.last_seen) < _SEEN_EVERY


def note_word(context: Context) -> None:
    last_seen = context.ledger.presence().last_seen
    if last_seen and context.now - last_seen >= ABSENCE:
        state.BACK_ON.set(context.ledger, context.today)
    context.ledger.set_last_seen(context.now)


def is_away(context: Context) -> bool:
    last_seen = context.ledger.presence().last_seen
    return last_seen is None or abs(context.now - last_seen) >= ABSENCE


def came_back_after(context: Context, day: date) -> bool:
    back_on = state.BACK_ON.get(context.ledger) or date.min
    return day < back_on <= context.today  # a future `back_on` came from a wrong clock


def new_code() -> str:
    """One that is easy to read out and to type."""
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(8))


def offer_link(context: Context) -> str:
    code = new_code()
    with context.ledger.transaction():
        bind(context)
        grants.LINK.give(context, code, LINK_LASTS)
    return code


def accept_link(context: Context, code: str) -> None:
    if context.speaker.role is not Role.PERSON or context.speaker.account is None:
        raise refusals.link_needs_a_chat()
    with context.ledger.transaction():
        if not grants.LINK.use(context, code.upper()):
            raise refusals.wrong_link()
        context.ledger.bind(context.speaker.account)
