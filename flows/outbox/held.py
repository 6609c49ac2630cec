"""Messages that could not go out when they were written, and wait for the next reply."""

from __future__ import annotations

from collections.abc import Sequence

from ... import state
from ...core import messages
from ...core.messages import Message
from .. import grants
from ..context import Context
from ..money import payment_guard

MOST = 10


def put(context: Context, message: Message) -> None:
    with context.ledger.transaction():
        others = [each for each in waiting(context) if each != message]
        state.HELD.set(context.ledger, [*others, message][-MOST:])


def put_once(context: Context, message: Message) -> None:
    """For a standing fault, which would otherwise be told at each start."""
    told = state.TOLD_ONCE.of(digest=grants.digest(message.text)[:16])
    with context.ledger.transaction():
        if not told.get(context.ledger):
            told.set(context.ledger, True)
            put(context, message)


def waiting(context: Context) -> Sequence[Message]:
    return state.HELD.get(context.ledger)


def ready(context: Context, new: Sequence[Message], *, hold_questions: bool = False) -> list[Message]:
    """What may go out now. A question about money stands alone, so other questions wait here."""
    holds = hold_questions or payment_guard.awaits_approval(context)
    known = dict.fromkeys([*waiting(context), *new] if context.is_own_chat else new)
    for message in new:
        if holds and message.asks:
            put(context, message)
    return [message for message in known if message and not (holds and message.asks)]


def take(context: Context, *new: Message) -> Message:
    """For a command or a script, whose output nothing can replace."""
    going = ready(context, new)
    remove(context, going)
    return messages.joined(going)


def remove(context: Context, sent: Sequence[Message]) -> None:
    if any(each in sent for each in waiting(context)):
        with context.ledger.transaction():
            state.HELD.set(context.ledger, [each for each in waiting(context) if each not in sent])
