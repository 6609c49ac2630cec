"""Messages that reach the agent but do not count, and telling the owner so.

Hermes hands an edited message on as a new one, which would count twice, and a forwarded one as the
sender's own. And it hands a plugin's command to the model as text, if it is typed while the agent is busy.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Set
from typing import Any

from ..display import admin_text
from ..hermes import envelope
from ..language import answers, vocabulary
from .app import App, log
from .turns import Turn

# In a shared chat Hermes puts the speaker's name first, and Telegram may add the bot's.
_COMMAND = re.compile(r"(?:\[[^\]]{1,80}\] )?(?P<whole>/(?P<name>[\w-]+)(?:@\w+)?(?: .*)?)")

_MOST_LINES = 10

_ABOUT_EDIT = "accountability-partner saves nothing from an edited message. It has to be sent as a new one."
_ABOUT_COMMAND = "That command did not run, and accountability-partner tells the user so. Do not act on it."


def mark(app: App, event: Any = None, **_: object) -> dict[str, str] | None:
    try:
        message = app.host.chats.inbound(event)
    except Exception:
        log.debug("A message was not read before dispatch", exc_info=True)
        return None
    is_anothers_command = message.text.startswith("/") and not _ours(message.text.splitlines(), app.commands)
    if message.mark is None or is_anothers_command:
        return None
    return {"action": "rewrite", "text": message.mark + message.text}


def at_turn_start(app: App, turn: Turn, message: envelope.Incoming) -> list[str]:
    """Returns what the model should know."""
    if turn.speaker.account is None or turn.is_answer:
        return []
    commands = app.commands
    if message.edit is not None:
        if _ours(message.edit.splitlines(), commands) or _may_be_an_answer(app, turn, message.edit):
            turn.failures["edit"] = admin_text.edit_ignored()
        return [_ABOUT_EDIT]
    if message.mixed is not None and turn.is_owner:
        turn.is_mixed, lines = True, message.mixed.splitlines()[:_MOST_LINES]
        may_answer = app.ledger().presence().question_waits
        if _ours(lines, commands) or (
            may_answer and any(_may_be_an_answer(app, turn, each) for each in lines)
        ):
            turn.failures["mixed"] = admin_text.words_mixed()
        return []
    lines = (message.words or "").splitlines()
    if not _ours(lines[:1], commands):
        return []
    _tell(turn, _ours(lines, commands))
    # With no words to quote, the model cannot do what the owner is about to send again.
    turn.words = None
    return [_ABOUT_COMMAND]


def during_turn(
    app: App,
    session_id: object = "",
    task_id: object = "",
    conversation_history: object = None,
    user_message: object = "",
    **_: object,
) -> None:
    """A message may join the running turn, and then only the next request to the model shows it."""
    turn = app.turn(session_id, task_id)
    if turn is not None and turn.speaker.account is not None:
        _tell(turn, _ours(envelope.joined_lines(conversation_history, user_message), app.commands))


def _ours(lines: Iterable[str], commands: Set[str]) -> list[str]:
    found = (_COMMAND.fullmatch(line.strip()) for line in lines)
    # Telegram's menu spells a hyphen as an underscore.
    return [each["whole"] for each in found if each and each["name"].lower().replace("_", "-") in commands]


def _may_be_an_answer(app: App, turn: Turn, text: str) -> bool:
    return turn.is_owner and answers.looks_like_one(text, vocabulary.load())


def _tell(turn: Turn, lost: Iterable[str]) -> None:
    for command in lost:
        turn.failures[command] = admin_text.did_not_run(command)
