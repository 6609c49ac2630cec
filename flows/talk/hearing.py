"""What the owner's next message does to the plugin's open questions."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Protocol

from ...core.errors import Refused, Unavailable
from ...core.notices import AnsweredTooEarly, Notice, OpenItem
from ...core.records import Action, Confirmation
from ...language import answers, vocabulary
from .. import owner, proposals
from ..call import Call
from ..days import checkin_answers
from ..days.checkin_answers import Answered
from ..days.recording import Record
from ..messages import post
from ..money import settling
from . import confirmations, floor
from .floor import Floor
from .replies import Reply


@dataclass(frozen=True)
class Unread:
    """The question that a message followed and did not settle: a confirmation, or a check-in's items."""

    seems_an_answer: bool
    confirmation: Confirmation | None = None
    items: Sequence[OpenItem] = ()


@dataclass(frozen=True)
class Heard:
    is_answer: bool = False
    notices: Sequence[Notice] = ()
    to_ask: Sequence[Action] = ()  # the questions that waited for this answer
    goes_on: bool = False  # the answer is followed by a remark
    unread: Unread | None = None


class Asker(Protocol):
    """A companion with questions of its own. It takes the floor when it shows one."""

    def claims(self, call: Call, reply: Reply, holder: Floor) -> bool: ...

    def take(self, call: Call, reply: Reply, holder: Floor) -> list[Notice]: ...


class _Rehearsal(Exception):
    """Rolls a trial write back."""


def hear(call: Call, reply: Reply, askers: Sequence[Asker] = ()) -> Heard:
    holder = floor.current(call)
    if not _may_answer(call, reply, holder):
        owner.note_word(call)
        is_lost = _is_early(reply, holder) and answers.looks_like_one(reply.text, vocabulary.load())
        return Heard(notices=[AnsweredTooEarly()] if is_lost and call.is_own_chat else [])
    holder, waiting = _spend_turn(call, holder)
    if waiting and confirmations.is_addressed(call, waiting, reply, holder):
        if consent := confirmations.consent(waiting, reply):
            agreed = [action for at, action in enumerate(waiting.actions) if at in consent.chosen]
            told = confirmations.settle(call, agreed, consent.note)
            return Heard(True, told, waiting.later, goes_on=consent.goes_on)
    else:
        waiting = None
    for asker in askers:
        if asker.claims(call, reply, holder):
            return Heard(True, asker.take(call, reply, holder))
    try:
        if found := checkin_answers.find(call, reply, holder):
            if call.speaker.is_doubtful and (asked := _confirm_misses(call, found)):
                return asked
            return Heard(True, checkin_answers.save(call, found), goes_on=found.remark is not None)
    except Refused:  # the owner is asked to answer again, and a lone answer must then count
        with suppress(Unavailable):
            floor.take(call, holder.holder)
        raise
    return Heard(False, settling.raise_declined(call), unread=_unread(call, reply, holder, waiting))


def hear_command(call: Call) -> None:
    """A command is a word from the owner, and ends a confirmation like any other message."""
    if call.ledger.confirmation() is not None:
        call.ledger.set_confirmation(None)
    presence = call.ledger.presence()
    if presence.question_waits or not owner.is_seen_lately(presence, call.now):
        with suppress(Unavailable):  # a command that only reads should still work
            owner.note_word(call)


def needs_no_model(call: Call, reply: Reply, askers: Sequence[Asker]) -> bool:
    """Whether this is a clean answer to the open check-in, and leaves the agent nothing to carry out."""
    holder = floor.current(call)
    found = checkin_answers.find(call, reply, holder) if _may_answer(call, reply, holder) else None
    if found is None or found.remark or not found.checkin.open or call.ledger.confirmation():
        return False
    if any(asker.claims(call, reply, holder) for asker in askers):
        return False
    before, after = settling.to_enforce(call, asking=True), []
    with suppress(_Rehearsal), call.ledger.transaction():
        checkin_answers.save(call, found)
        after = settling.to_enforce(call, asking=True)
        raise _Rehearsal
    return all(debt in before for debt in after)


def _may_answer(call: Call, reply: Reply, holder: Floor) -> bool:
    """Otherwise the message is meant for someone else, and leaves the open question as it is."""
    if reply.is_explicit:
        return True
    is_here = floor.is_here(call, holder)
    if not (call.is_own_chat or is_here):  # and our reply would be a leak
        return False
    if reply.quoted is not None:
        return True
    is_in_the_post = any(each.due == holder.at and each.message_id is None for each in post.waiting(call))
    if is_in_the_post or _is_early(reply, holder):
        return False
    is_for_jobs_chat = holder.chat is None or holder.holder != floor.CONFIRMATION
    return is_here or (is_for_jobs_chat and reply.is_in_jobs_chat) or not reply.may_be_for_the_agent


def _is_early(reply: Reply, holder: Floor) -> bool:
    return reply.sent is not None and floor.came_after(holder, reply.sent)


def _confirm_misses(call: Call, found: Answered) -> Heard | None:
    """Where an agent may have typed it, an answer that costs a stake takes the plugin's own question."""
    record = Record(tuple(checkin_answers.markings(call, found)))
    if (plan := record.plan(call)) is None or not plan.is_about_money:
        return None
    return Heard(True, to_ask=[proposals.action(call, record, plan, found.text)])


def _spend_turn(call: Call, holder: Floor) -> tuple[Floor, Confirmation | None]:
    """First and by itself, so that a later failure cannot leave a question open for another yes."""
    if holder.holder == floor.NOBODY and call.ledger.confirmation() is None:
        owner.note_word(call)
        return holder, None
    with call.ledger.transaction():
        holder, waiting = floor.current(call), call.ledger.confirmation()
        call.ledger.set_confirmation(None)
        floor.take(call, floor.NOBODY)
        owner.note_word(call)
    return holder, waiting


def _unread(call: Call, reply: Reply, holder: Floor, waiting: Confirmation | None) -> Unread | None:
    seems_one = answers.begins_like_one(reply.text, vocabulary.load())
    if waiting:
        return Unread(seems_one, confirmation=waiting)
    is_next = holder.holder == floor.CHECKIN
    if not (is_next or seems_one or reply.quoted is not None):
        return None
    checkin = checkin_answers.still_open(call)
    if checkin is None or not (left := checkin_answers.unanswered(call, checkin)):
        return None
    return Unread(seems_one and is_next and reply.quoted is None, items=left)
