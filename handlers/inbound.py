"""What happens to a person's message before the model sees it."""

from __future__ import annotations

from dataclasses import replace

from ..core import notices
from ..display import admin_text, notice_text, proof_text, question_text, refusals
from ..errors import Refused, Unavailable
from ..flows import owner
from ..flows.answers import confirmations, routing
from ..flows.context import Context
from ..flows.days import absence
from ..flows.outbox.last_question import Reply
from ..flows.proof import by_photo
from ..hermes import cron_jobs, envelope
from ..hermes.chats import Inbound
from ..language import answers, vocabulary
from ..records import Presence
from ..values.proofs import PHOTO
from . import job_repair
from .app import App, log
from .tool_calls import instructions, runner
from .turns import Turn

ANSWER_COMMAND = "/promises answer "

_MOST_ITEMS = 30
_REST = "It tells the user so. Respond to the rest of the message."
_UNREAD_CONFIRMATION = (
    "accountability-partner had asked: {} This message is no plain answer, so nothing was saved. If it "
    "agrees or amends, call the tool again with what the user wants now, quoting this message."
)
_UNREAD_CHECKIN = (
    "accountability-partner's check-in asked whether these were kept: {} Nothing was saved from this "
    "message. If it answers any of them, call promise_record for that day."
)
_ABOUT_PICTURES = (
    "The user has sent a picture, and accountability-partner waits for one for these promises: {} If it may "
    "be meant as proof, call promise_prove with that id. The plugin then looks at it."
)
_AFTER_REMINDER = (
    "accountability-partner's latest message was a reminder of these: {} Nothing was saved from this "
    "message. If it says that any of them is done, call promise_record."
)


def hear(app: App, turn: Turn, history: object) -> list[str]:
    """Saves a clean answer. Returns what the model should know of it."""
    turn.memo.began = turn.began
    try:
        return _hear(app, turn, history)
    except Refused as error:
        reason, was_an_answer = str(error), not isinstance(error, Unavailable)
    except Exception:
        log.exception("A message could not be heard")
        reason, was_an_answer = admin_text.broken(), False
    # With the ledger out of reach, only the message itself tells whether something was lost.
    if not (was_an_answer or answers.looks_like_one(turn.words or "", vocabulary.load())):
        return []
    turn.is_answer = True
    turn.failures["answer"] = admin_text.answer_not_saved(reason)
    return [f"accountability-partner could not save this answer, and tells the user why: {reason}"]


def needs_no_model(app: App, inbound: Inbound) -> bool:
    speaker = inbound.sender.speaker
    if inbound.text.startswith("/") or inbound.sender.attachments or len(inbound.text) > answers.LONGEST:
        return False
    presence = app.ledger().presence()
    if not (owner.is_owner(speaker, presence) and _is_asked(app, presence)):
        return False
    # What the agent last said shows only in a turn.
    is_in_jobs_chat = cron_jobs.may_deliver_to(speaker.group or inbound.sender.chat or "")
    reply = Reply(
        inbound.text,
        inbound.quoted,
        sent=inbound.sent,
        may_be_for_the_agent=True,
        is_in_jobs_chat=is_in_jobs_chat,
    )
    return routing.needs_no_model(app.context(speaker), reply, app.askers)


def _hear(app: App, turn: Turn, history: object) -> list[str]:
    presence = app.ledger().presence()
    turn.is_owner = owner.is_owner(turn.speaker, presence)
    if not turn.is_owner:
        is_answer = presence.question_waits and answers.looks_like_one(turn.words or "", vocabulary.load())
        if is_answer and owner.has_no_chat(presence):  # the check-in may have come to this very account
            turn.failures["answer"] = admin_text.answer_not_saved(refusals.not_the_owner())
        turn.words = None
        return []
    turn.pictures, are_new = app.host.chats.pictures(turn.speaker, turn.began)
    if not (turn.pictures and (note := _offer_pictures(app, turn, are_new))):
        return _hear_words(app, turn, history, presence)
    # A caption such as "done" is about the picture. One that answers several items is an answer too.
    caption, known = turn.words or "", vocabulary.load()
    is_several = answers.looks_like_one(caption, known) and len([*answers.roles(caption, known)]) > 1
    if is_several or not are_new:
        return [*_hear_words(app, turn, history, presence), note]
    routing.hear_command(app.context_in(turn))
    return [note]


def _hear_words(app: App, turn: Turn, history: object, presence: Presence) -> list[str]:
    is_seen_lately = owner.is_seen_lately(presence, turn.began)
    if is_seen_lately and not (turn.quoted is not None or app.askers or _is_asked(app, presence)):
        return []
    context = app.context_in(turn)
    heard = routing.hear(context, _reply(app, turn, history), app.askers)
    turn.is_answer, turn.explains = heard.is_answer, heard.explains
    welcome = absence.welcome_back(context)
    lines = app.tell(context, [*heard.notices, *welcome.notices], turn)
    if to_confirm := [*heard.to_confirm, *welcome.to_confirm]:
        app.ask(context, to_confirm, turn)
    if not is_seen_lately:
        job_repair.restore_under_lock(app, context)
    if heard.is_answer:
        outcome = runner.to_json({"done": lines, **instructions.enforcement(context)})
        if heard.goes_on:
            return [f"accountability-partner has saved the answer that begins this message: {outcome}", _REST]
        return [f"accountability-partner has handled this message, and tells the user so: {outcome}"]
    told = [f"accountability-partner tells the user: {' '.join(lines)}"] if lines else []
    if heard.unread:
        told.append(_hand_over(context, turn, heard.unread))
    if heard.reminded:
        turn.memo.reminded = tuple(each.item for each in heard.reminded)
        named = [
            {"id": each.history.promise.id, "what": each.history.promise.what[:80], "day": each.day}
            for each in heard.reminded[:_MOST_ITEMS]
        ]
        told.append(_AFTER_REMINDER.format(runner.to_json(named)))
    return told


def _offer_pictures(app: App, turn: Turn, are_new: bool) -> str | None:
    context = app.context_in(turn)
    if not (context.is_own_chat and (waiting := by_photo.waiting(context))):
        return None
    # Hermes 0.19 drops a hook's note if its model gets the picture itself. The next message then has it.
    if are_new and not turn.words:
        turn.lines[PHOTO] = proof_text.may_be_proof([each.promise for each in waiting])
    named = [
        {"id": each.promise.id, "what": each.promise.what[:80], "must_show": each.shows} for each in waiting
    ]
    return _ABOUT_PICTURES.format(runner.to_json(named[:_MOST_ITEMS]))


def _is_asked(app: App, presence: Presence) -> bool:
    """A supplied store knows of check-ins and confirmations, but not of all that awaits a message."""
    return presence.question_waits or not app.has_own_ledger


def _reply(app: App, turn: Turn, history: object) -> Reply:
    # A command that is typed while the agent is busy arrives as plain text.
    text, chats = turn.words or "", app.host.chats
    reply = Reply(
        text.removeprefix(ANSWER_COMMAND),
        turn.quoted,
        text.startswith(ANSWER_COMMAND),
        chats.sent(turn.speaker, text),
    )
    if not envelope.agent_has_asked(history):
        return reply
    chat = turn.speaker.group or chats.turn_chat() or turn.speaker.account
    return replace(
        reply, may_be_for_the_agent=True, is_in_jobs_chat=chat is not None and cron_jobs.may_deliver_to(chat)
    )


def _hand_over(context: Context, turn: Turn, unread: routing.Unread) -> str:
    """The question, for the model. Unless that then writes something, the owner is told of the loss."""
    if waiting := unread.confirmation:
        turn.memo.passed_over = waiting.actions
        loss = question_text.not_read()
        note = _UNREAD_CONFIRMATION.format(runner.to_json(confirmations.text(waiting)))
    else:
        items = [
            {"number": each.number, "id": each.promise.id, "what": each.promise.what[:80], "day": each.day}
            for each in unread.items[:_MOST_ITEMS]
        ]
        loss = notice_text.say(notices.AnswerUnclear(), context.render())
        note = _UNREAD_CHECKIN.format(runner.to_json(items))
    if unread.seems_an_answer:
        turn.failures[runner.UNREAD] = loss
    return note
