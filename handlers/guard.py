"""Stands before and behind each call to a stake's tool. Whatever goes wrong, it fails closed."""

from __future__ import annotations

import json

from ..core.messages import Message
from ..core.notices import CallStopped
from ..display import admin_text
from ..errors import Refused, Unavailable
from ..flows import owner
from ..flows.context import Context
from ..flows.money import payment_guard
from ..flows.money.payment_guard import Attempt
from ..flows.outbox import held
from ..flows.proposals import Outcome
from ..tooldata import toolnames
from .app import App, log
from .turns import Turn

Directive = dict[str, str] | None


def watches(app: App, tool: str) -> bool:
    try:
        return any(
            tool == each or toolnames.may_confirm(tool, each) for each in app.ledger().enforcer_tools()
        )
    except Exception:  # with the ledger and its mirror both lost, only the name is left to go by
        return toolnames.may_pay(tool)


def before(app: App, session_id: object, attempt: Attempt) -> Directive:
    turn = None
    try:
        turn = app.turn(session_id, attempt.task_id)
        return _admit(app, turn, attempt)
    except Unavailable as error:
        reason = admin_text.tool_stopped(attempt.tool, error)
    except Exception:  # on Hermes 0.19, a hook that raises lets the tool run
        log.exception("The guard failed")
        reason = admin_text.tool_stopped(attempt.tool, admin_text.broken())
    if turn is not None:
        turn.failures["guard"] = reason
    return _block(reason)


def after(app: App, turn: Turn | None, attempt: Attempt, result: str | None) -> None:
    """`result` is None if the call did not run."""
    try:
        context = app.context_in(turn)
        told = (
            payment_guard.release(context, attempt)
            if result is None
            else payment_guard.settle(context, attempt, result)
        )
        if turn is not None and told and owner.may_read(context):
            app.tell(context, told, turn)
            turn.is_news = True
    except Refused as error:
        if turn is not None and result is not None:
            turn.failures["guard"] = admin_text.outcome_not_saved(attempt.tool, error)


def _admit(app: App, turn: Turn | None, attempt: Attempt) -> Directive:
    host_asks = (
        turn is not None and turn.words is not None and app.host.chats.will_ask(turn.platform, turn.speaker)
    )
    context = app.context_in(turn)
    try:
        approval = payment_guard.admit(context, attempt, host_asks=host_asks)
    except Unavailable:
        raise
    except Refused as error:
        if isinstance(error, payment_guard.NotAStake) and not (turn and (turn.is_owner or turn.is_gate)):
            _tell_of_stop(app, context, turn, attempt)
        if not owner.may_read(context):
            return _block("Stopped: this tool is reserved for a stake right now.")
        if isinstance(error, payment_guard.NotTheSavedCall):
            saved = json.dumps(error.saved, ensure_ascii=False)
            return _block(f"Stopped before it ran: {error}. Call again with exactly these arguments: {saved}")
        return _block(f"Stopped: {error}. Explain this to the user, and leave it there.")
    if approval is None:
        return None
    if isinstance(approval, Outcome):
        assert turn is not None  # only the owner's words lead to a question, and they come with a turn
        question = app.ask(context, approval.to_confirm, turn)
        return _block(f"Stopped until the user says yes. End your turn now; the plugin asks: {question}")
    return {"action": "approve", "message": approval.message, "rule_key": approval.key}


def _tell_of_stop(app: App, context: Context, turn: Turn | None, attempt: Attempt) -> None:
    """A job's reply may go nowhere that the owner reads, so their next reply says it too."""
    lines = app.tell(
        context, [CallStopped(attempt.tool, attempt.args)], turn if owner.may_read(context) else None
    )
    held.put(context, Message("\n".join(lines)))
    if turn is not None:
        turn.is_news = True


def _block(message: str) -> Directive:
    return {"action": "block", "message": message}
