"""Which of the plugin's questions a bare yes would answer: the last one that the owner was shown."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from ... import state
from ...core.messages import CONFIRMATION, NOBODY, LastQuestion, Message
from ...core.speakers import Role, Sent
from ...records import Item
from ..context import Context

_WAITS_AT_MOST = timedelta(hours=6)  # for a busy agent; any more is a wrong clock


def current(context: Context) -> LastQuestion:
    return state.LAST_QUESTION.get(context.ledger) or LastQuestion()


def take(context: Context, holder: str) -> None:
    store(context, LastQuestion(holder, chat=_here(context), at=None if holder == NOBODY else context.now))


def store(context: Context, last: LastQuestion) -> None:
    if last != current(context):
        with context.ledger.transaction():
            state.LAST_QUESTION.set(context.ledger, last)
            state.REMINDER_WAITS.set(context.ledger, bool(last.reminded))


def is_here(context: Context, holder: LastQuestion) -> bool:
    """Whether it was shown in the speaker's chat, or in a thread of that."""
    return f"{holder.chat}:".startswith(f"{_here(context)}:")


def came_after(holder: LastQuestion, sent: Sent) -> bool:
    """Whether it arrived only after this message was sent. Telegram numbers a chat's messages in order."""
    if holder.chat == sent.chat and (holder.message_id or "").isdigit() and (sent.message_id or "").isdigit():
        return int(holder.message_id or 0) > int(sent.message_id or 0)
    return holder.at is not None and timedelta(0) < holder.at - sent.at < _WAITS_AT_MOST


def note_shown(context: Context, message: Message, chat: str | None, message_id: str | None) -> None:
    """Only a question that the owner was really shown can be answered. `chat` is None for the speaker's."""
    waiting = context.ledger.confirmation() if message.put_at else None
    if waiting and waiting.put_at == message.put_at:
        # Compression may have renamed the session since the question was put.
        session = waiting.session and (context.session or waiting.session)
        context.ledger.set_confirmation(replace(waiting, armed=True, session=session))
    elif message.asks == CONFIRMATION:  # a yes to it must not reach the confirmation that has replaced it
        take(context, NOBODY)
        return
    if message.asks:
        asked = LastQuestion(message.asks, chat=chat or _here(context), at=context.now, message_id=message_id)
        store(context, asked)
    if message.interrupts:
        note_reminder(context, message.reminded)


def note_reminder(context: Context, items: Sequence[Item] = ()) -> None:
    """A warning or a statement names no items, and leaves those of an earlier reminder open."""
    holder = replace(current(context), is_reminded=True)
    if items:
        holder = replace(holder, reminded=tuple(items), reminded_at=context.now)
    store(context, holder)


def _here(context: Context) -> str | None:
    speaker = context.speaker
    return speaker.group or speaker.account or (None if speaker.role is Role.JOB else "terminal")


@dataclass(frozen=True)
class Reply:
    """A message from the owner, as a possible answer."""

    text: str
    quoted: str | None = None  # the message that it is a reply to
    is_explicit: bool = False  # typed after `answer`, so it is surely meant for the open question
    sent: Sent | None = None
    may_be_for_the_agent: bool = False  # whose last reply here asked something
    is_in_jobs_chat: bool = True
