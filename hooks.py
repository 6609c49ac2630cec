"""Hermes's hooks. All but the guard fail open; the guard fails closed."""

from __future__ import annotations

import json
from datetime import UTC, datetime
from typing import Any

from . import (
    blueprints,
    hearing,
    owner,
    payments,
    questions,
    schedule,
    toolnames,
    wording,
    wrapping,
)
from .app import BROKEN, App, log
from .call import Seen
from .errors import Refused, Unavailable, Unsure
from .speakers import Role
from .turns import Turn

Directive = dict[str, str] | None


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
    message, platform = wrapping.unwrap(user_message), str(platform or "")
    if message.is_review:  # it shares the session of a turn that may still be running
        return None
    speaker = app.host.speaker(platform, str(sender_id or ""), message, conversation_history)
    turn = Turn(str(session_id or ""), str(task_id or ""), platform, speaker, datetime.now(UTC))
    turn.is_gate = speaker.role is Role.JOB and schedule.GATE_PROMPT in str(user_message)
    turn.quoted = message.quoted and message.quoted[:5000]
    notes = [blueprints.GUIDE] if is_first_turn and not app.host.has_prompt_section else []
    if speaker.role is Role.PERSON:
        turn.words = message.words
        notes += hearing.hear(app, turn)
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
    if not _is_enforcer(app, str(tool_name)):
        return None
    turn = None
    try:
        turn = app.turn(session_id, task_id)
        return _guard(app, turn, payments.Attempt(str(tool_name), args, str(task_id), str(tool_call_id)))
    except Unavailable as error:
        reason = (
            f"I stopped {wording.code(str(tool_name))}, because I cannot check it against your "
            f"stakes. {error}"
        )
    except Exception:  # on Hermes 0.19, a hook that raises lets the tool run
        log.exception("The guard failed")
        reason = f"I stopped {wording.code(str(tool_name))}. {BROKEN}"
    if turn is not None:
        turn.failures["guard"] = reason
    return _block(reason)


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
    if toolnames.is_ours(name):
        return
    text = result if isinstance(result, str) else json.dumps(result, default=str)
    if turn is not None and status != "blocked":
        app.turns.saw(turn, Seen(name, args, text, datetime.now(UTC)))
    if not _is_enforcer(app, name):
        return
    try:
        with app.calling(turn) as call:
            attempt = payments.Attempt(name, args, str(task_id), str(tool_call_id))
            payments.settle(call, attempt, text, ran=status != "blocked")
            if not owner.may_read(call):
                call.lines.clear()
        if turn is not None and call.lines:
            turn.paid = True
    except Refused as error:
        if turn is not None and status != "blocked":
            turn.failures["guard"] = f"The outcome of {wording.code(name)} was not saved. {error}"


def transform_llm_output(
    app: App, response_text: object = "", session_id: object = "", **_: object
) -> str | None:
    if (turn := app.last_turn(session_id)) is None:
        return None
    draft, is_job = str(response_text or ""), turn.speaker.role is Role.JOB
    if turn.question and not _arm(app, turn, armed=True):
        turn.question = None
    messages = [text for text in turn.messages.values() if text]
    if is_job and messages:
        return "\n\n".join(messages)
    notes = [
        *(() if is_job and not turn.paid else turn.lines),
        *(f"⚠ {text}" for text in dict.fromkeys(turn.failures.values())),
    ]
    if is_job and (turn.messages or turn.is_gate):
        return "\n".join(notes) or wording.SILENT
    blocks = [*filter(None, ["\n".join(notes)]), *messages, *filter(None, [turn.question])]
    if not blocks:
        return None
    for block in blocks:  # a model that has repeated them would make them show twice
        draft = draft.replace(block, "")
    app.host.show_if_streamed(turn.platform, "\n\n".join(blocks))
    return "\n\n".join(filter(None, [draft.replace(wording.SILENT, "").strip(), *blocks]))


def post_llm_call(
    app: App, session_id: object = "", task_id: object = "", assistant_response: object = "", **_: object
) -> None:
    """Only one plugin gets to replace a reply. If it was another, the question was not shown."""
    turn = app.turn(session_id, task_id)
    if turn and turn.question and turn.question not in str(assistant_response) and not app.host.is_modern:
        _arm(app, turn, armed=False)


def pre_gateway_dispatch(app: App, event: Any = None, **_: object) -> Directive:
    try:
        inbound = app.host.inbound(event)
        is_answer = hearing.needs_no_model(app, inbound)
    except Exception:  # the message then takes the ordinary way, where a fault is told
        log.debug("A message was not read before dispatch", exc_info=True)
        return None
    return {"action": "rewrite", "text": hearing.ANSWER_COMMAND + inbound.text} if is_answer else None


def _is_enforcer(app: App, tool: str) -> bool:
    try:
        return tool in app.ledger().enforcer_tools()
    except Exception:  # with the ledger and its mirror both lost, only the name is left to go by
        return toolnames.may_pay(tool)


def _guard(app: App, turn: Turn | None, attempt: payments.Attempt) -> Directive:
    host_asks = turn is not None and turn.words is not None and app.host.will_ask(turn.platform)
    try:
        with app.calling(turn) as call:
            approval = payments.admit(call, attempt, host_asks=host_asks)
    except Unsure as unsure:
        assert turn is not None
        turn.question = questions.put(call, unsure.action)
        return _block(f"Stopped until the user says yes. End your turn now; the plugin asks: {turn.question}")
    except Unavailable:
        raise
    except Refused as error:
        return _block(
            f"Stopped: {error}. Explain this to the user, and leave it there."
            if owner.may_read(call)
            else "Stopped: this tool is reserved for a stake right now."
        )
    if approval is None:
        return None
    return {"action": "approve", "message": approval.message, "rule_key": approval.key}


def _arm(app: App, turn: Turn, *, armed: bool) -> bool:
    try:
        with app.calling(turn) as call:
            questions.arm(call, turn.question or "", armed=armed)
    except Refused as error:
        turn.failures["question"] = f"Not saved: {error}"
        return False
    return True


def _block(message: str) -> Directive:
    return {"action": "block", "message": message}
