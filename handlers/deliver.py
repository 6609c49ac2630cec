"""The one way out for a message to the owner: through the plugin's own queue, or as text for Hermes."""

from __future__ import annotations

from ..core.messages import Message, Queued, Route
from ..core.speakers import Role, Speaker
from ..display import button_text
from ..errors import Unavailable
from ..flows.context import Context
from ..flows.money import statements
from ..flows.outbox import last_question, queue
from ..hermes import heartbeat
from .app import App, log

NOWHERE = "local"  # the target of a job that delivers to no chat


def send(app: App, context: Context, chat: str | None, message: Message) -> str:
    """Returns what is left for Hermes to send."""
    try:
        if chat is not None and is_queued(app, context.speaker, chat, message):
            queue.to_owner(context, chat, message)
            return ""
        note_arrived(context, message, is_read=chat != NOWHERE)
    except Unavailable:  # the text still goes out, and its answer is then told of the fault
        log.exception("A message was not noted as sent")
    return message.text


def is_queued(app: App, speaker: Speaker, chat: str | None, message: Message) -> bool:
    """Only the queue can carry buttons. It also spares a job's text the header that Hermes would add."""
    gains = bool(message.rows or (message and speaker.role is Role.JOB))
    return gains and chat is not None and heartbeat.serves(app.host, chat)


def note_arrived(context: Context, message: Message, *, is_read: bool = True) -> None:
    """Until now its question took no answer, and the holds of its debts did not run."""
    if is_read:
        statements.note_shown(context, message)
    last_question.note_shown(context, message, None, None)


def note_arrived_from_queue(context: Context, queued: Queued, message_id: str | None) -> None:
    if queued.route is Route.OWNER:
        statements.note_shown(context, queued)
        last_question.note_shown(context, queued, queued.chat, message_id)


def text_of(queued: Queued) -> str:
    return f"{queued.text}\n\n{button_text.sent_again()}" if queued.may_have_arrived else queued.text


def take_overdue(context: Context) -> list[str]:
    """What the gateway could not send goes the way of any job's text."""
    overdue = queue.take_overdue(context)
    for queued in overdue:
        note_arrived_from_queue(context, queued, None)
    return [text_of(queued) for queued in overdue]
