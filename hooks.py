"""Hermes's hooks. All but the guard fail open."""

from __future__ import annotations

import json
from datetime import UTC, datetime
from typing import Any

from . import blueprints
from .core.speakers import Role
from .flows.context import Seen
from .flows.money.payment_guard import Attempt
from .handlers import guard, ignored_input, inbound, turn_reply
from .handlers.app import App, log
from .handlers.guard import Directive
from .handlers.turns import Turn
from .hermes import cron_jobs


def pre_llm_call(
    app: App,
    session_id: object = "",
    task_id: object = "",
    user_message: object = "",
    conversation_history: object = None,
    is_first_turn: object = False,
    platform: object = "",
    sender_id: object = "",
    **_: object,
) -> Directive:
    platform = str(platform or "")
    message = app.host.chats.message(user_message, platform)
    if message.is_review:  # it shares the session of a turn that may still be running
        return None
    speaker = app.host.chats.speaker(platform, str(sender_id or ""), message, conversation_history)
    turn = Turn(str(session_id or ""), str(task_id or ""), platform, speaker, datetime.now(UTC))
    turn.is_gate = speaker.role is Role.JOB and cron_jobs.GATE_PROMPT in str(user_message)
    turn.quoted = message.quoted and message.quoted[:5000]
    notes = [blueprints.GUIDE] if is_first_turn and not app.host.has_prompt_section else []
    if speaker.role is Role.PERSON:
        turn.words = message.words
        notes += inbound.hear(app, turn, conversation_history)
    notes += ignored_input.at_turn_start(app, turn, message)
    app.turns.begin(turn)
    return {"context": "\n".join(notes)} if notes else None


def pre_tool_call(
    app: App,
    tool_name: object = "",
    args: object = None,
    session_id: object = "",
    task_id: object = "",
    tool_call_id: object = "",
    **_: object,
) -> Directive:
    if not guard.watches(app, str(tool_name)):
        return None
    return guard.before(app, session_id, Attempt(str(tool_name), args, str(task_id or ""), str(tool_call_id)))


def post_tool_call(
    app: App,
    tool_name: object = "",
    args: object = None,
    result: object = "",
    status: object = "",
    session_id: object = "",
    task_id: object = "",
    tool_call_id: object = "",
    **_: object,
) -> None:
    name, turn = str(tool_name), app.turn(session_id, task_id)
    if turn is not None:
        turn.explains = None
    if name in app.own_tools:
        return
    text = None
    if status != "blocked":
        text = result if isinstance(result, str) else json.dumps(result, default=str)
    if turn is not None and text is not None:
        app.turns.saw(turn, Seen(name, args, text, datetime.now(UTC)))
    if guard.watches(app, name):
        guard.after(app, turn, Attempt(name, args, str(task_id or ""), str(tool_call_id)), text)


def transform_llm_output(
    app: App, response_text: object = "", session_id: object = "", **_: object
) -> str | None:
    turn = app.last_turn(session_id)
    return None if turn is None else turn_reply.compose(app, turn, str(response_text or ""))


def post_llm_call(
    app: App, session_id: object = "", task_id: object = "", assistant_response: object = "", **_: object
) -> None:
    if (turn := app.turn(session_id, task_id)) is not None:
        turn_reply.note_sent(app, turn, str(assistant_response))


def pre_gateway_dispatch(app: App, event: Any = None, **_: object) -> Directive:
    try:
        message = app.host.chats.inbound(event)
        is_answer = inbound.needs_no_model(app, message)
    except Exception:  # the message then takes the ordinary way, where a fault is told
        log.debug("A message was not read before dispatch", exc_info=True)
        return None
    if is_answer:
        return {"action": "rewrite", "text": inbound.ANSWER_COMMAND + message.text}
    return {"action": "rewrite", "text": message.text} if message.is_misread else None
