"""What the plugin adds to a turn's reply, and what follows once that has really been sent."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta

from ..core import messages
from ..core.messages import Message
from ..core.speakers import Role
from ..display import admin_text, button_text, wording
from ..errors import Refused
from ..flows.days import obstacles
from ..flows.money import statements
from ..flows.outbox import held, queue
from ..hermes import scheduler
from . import deliver
from .app import App, log
from .turns import Turn

# So that the reply arrives first.
_AFTER_REPLY = timedelta(seconds=2)


def compose(app: App, turn: Turn, draft: str) -> str | None:
    """None leaves the model's draft as it is."""
    is_job = turn.speaker.role is Role.JOB
    _keep_note(app, turn)
    _add_statements(app, turn)
    repeated = [each.text for each in turn.messages.values()]
    own = _messages(app, turn)
    parts = [each for each in (_notes(turn, own), *own, turn.question) if each]
    if is_job and (turn.messages or turn.is_gate):
        return _for_job(app, turn, parts) or wording.SILENT
    if not parts:
        return None
    for text in (*repeated, *(each.text for each in parts)):  # cut from the draft, not to show twice
        draft = draft.replace(text, "")
    chat = None if is_job else app.host.chats.turn_chat()
    turn.in_reply = [each for each in parts if not deliver.is_queued(app, turn.speaker, chat, each)]
    turn.after_reply = [(chat, each) for each in parts if chat and each not in turn.in_reply]
    added = messages.joined(turn.in_reply).text
    app.host.show_if_streamed(turn.platform, added)
    reply = messages.joined([draft.replace(wording.SILENT, "").strip(), added])
    return reply.text or button_text.question_follows()


def note_sent(app: App, turn: Turn, reply: str) -> None:
    """Only one plugin gets to replace a reply. If it was another, nothing of ours in it was shown."""
    if not (turn.in_reply or turn.after_reply):
        return
    is_job = turn.speaker.role is Role.JOB
    is_read = not is_job or scheduler.agent_target(app.host, turn.session) != deliver.NOWHERE
    shown = [each for each in turn.in_reply if each.text in reply]
    try:
        context = app.context_in(turn)
        with context.ledger.transaction():
            deliver.note_arrived(context, messages.joined(shown), is_read=is_read)
            for chat, message in turn.after_reply:
                queue.to_owner(context, chat, message, _AFTER_REPLY)
            held.remove(context, [*shown, *(each for _, each in turn.after_reply)])
    except Refused:  # the owner's answer will meet the same fault, and they are told then
        log.exception("A question was not noted as shown")


def _notes(turn: Turn, own: Sequence[Message]) -> Message:
    """A line for each write and each failure, unless a check-in or a report has it."""
    lines = list(turn.lines.values()) if turn.is_news or turn.speaker.role is not Role.JOB else []
    lines = [line for line in lines if not any(line in each.text for each in own)]
    notes = wording.fit(lines, admin_text.more_in_list(), most=wording.CHAT_LENGTH // 2)
    failures = [f"⚠ {text}" for text in dict.fromkeys(turn.failures.values())]
    debts = tuple(line for line in turn.debts.values() if line.text in notes)
    return Message("\n".join(filter(None, [notes, *failures])), debts=debts)


def _for_job(app: App, turn: Turn, parts: list[Message]) -> str:
    """What is left for Hermes to send, under its header and with no buttons."""
    whole = messages.joined(parts)
    chat = scheduler.agent_target(app.host, turn.session) if whole else None
    if not deliver.is_queued(app, turn.speaker, chat, whole):
        turn.in_reply = parts
        return whole.text
    with suppress(Refused):
        context = app.context_in(turn)
        held.remove(context, parts)
        return deliver.send(app, context, chat, whole)
    return whole.text


def _keep_note(app: App, turn: Turn) -> None:
    item, turn.explains = turn.explains, None
    if item is not None and turn.words:
        with suppress(Refused):
            context = app.context_in(turn)
            app.tell(context, obstacles.keep_answer(context, item, turn.words), turn)


def _add_statements(app: App, turn: Turn) -> None:
    """No job may be running that could send them."""
    with suppress(Refused):
        if turn.is_owner and app.ledger().debts():
            context = app.context_in(turn)
            app.tell(
                context,
                [each for each in statements.waiting(context) if each.subject not in turn.lines],
                turn,
            )


def _messages(app: App, turn: Turn) -> list[Message]:
    """The turn's check-in, report or cards, and what was held for this reply."""
    # A report may have been written before this turn paid one of its debts.
    latest = turn.debts.values() if turn.is_news else ()
    own = [each.with_latest(latest) for each in turn.messages.values() if each]
    if not (own or turn.is_owner):
        return []
    is_asking_about_money = any(action.is_about_money for action in turn.unsure)
    with suppress(Refused):
        return held.ready(app.context_in(turn), own, hold_questions=is_asking_about_money)
    return own
