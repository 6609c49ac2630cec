"""What happens to a person's message before the model sees it."""

from __future__ import annotations

from . import answers, owner, questions, stakes, toolbox, tools
from .app import BROKEN, App, log
from .call import Call
from .errors import Refused, Unavailable
from .host import Inbound
from .questions import Reply
from .turns import Turn

ANSWER_COMMAND = "/promises answer "


class _Rehearsal(Exception):
    """Rolls a trial write back."""


def hear(app: App, turn: Turn) -> list[str]:
    """Saves a clean answer. Returns what the model should know of it."""
    try:
        return _hear(app, turn)
    except Refused as error:
        reason, was_an_answer = str(error), not isinstance(error, Unavailable)
    except Exception:
        log.exception("A message could not be heard")
        reason, was_an_answer = BROKEN, False
    # With the ledger out of reach, only the message itself tells whether something was lost.
    if not (was_an_answer or answers.looks_like_one(turn.words or "", app.vocabulary)):
        return []
    turn.is_answer = True
    turn.failures["answer"] = f"Your answer was not saved. {reason}"
    return [f"accountability-partner could not save this answer, and tells the user why: {reason}"]


def needs_no_model(app: App, inbound: Inbound) -> bool:
    """Whether this is the owner's clean answer to the open check-in, and makes nothing due."""
    speaker, reply = inbound.sender.speaker, Reply(inbound.text, inbound.quoted)
    if inbound.text.startswith("/") or inbound.sender.attachments or len(inbound.text) > answers.LONGEST:
        return False
    presence = app.ledger().presence()
    if not (presence.question_waits and owner.is_owner(speaker, presence)):
        return False
    call = app.call(speaker)
    found = questions.find_answer(call, questions.recent_checkins(call), reply)
    if found is None or not found[0].open or call.ledger.confirmation():
        return False
    if any(each.claims(call, reply) for each in app.claimants):
        return False
    before = stakes.to_enforce(call, asking=True)
    try:
        with call.ledger.transaction():
            questions.save_answer(call, *found, reply.text)
            raise _Rehearsal(all(order in before for order in stakes.to_enforce(call, asking=True)))
    except _Rehearsal as outcome:
        return bool(outcome.args[0])


def _hear(app: App, turn: Turn) -> list[str]:
    presence = app.ledger().presence()
    turn.is_owner = owner.is_owner(turn.speaker, presence)
    if not turn.is_owner:
        turn.words = None
        return []
    may_answer = presence.question_waits or turn.quoted is not None or app.claimants
    if not may_answer and owner.is_seen_lately(presence, turn.began):
        return []
    # A command that is typed while the agent is busy arrives as plain text.
    text = turn.words or ""
    reply = Reply(text.removeprefix(ANSWER_COMMAND), turn.quoted, text.startswith(ANSWER_COMMAND))
    with app.calling(turn) as call:
        turn.is_answer = _offer(app, call, reply)
    if not turn.is_answer:
        return []
    outcome = toolbox.to_json({"done": call.lines, **tools.enforcement(call)})
    return [f"accountability-partner has handled this message, and tells the user so: {outcome}"]


def _offer(app: App, call: Call, reply: Reply) -> bool:
    for claimant in () if reply.is_explicit else app.claimants:
        if claimant.claims(call, reply):
            claimant.take(call, reply)
            questions.hear(call, Reply(""))  # for the core's questions it was just another turn
            return True
    return questions.hear(call, reply)
