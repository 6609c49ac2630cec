"""What the owner's next message does to the plugin's open questions."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from ...core.errors import Refused, Unavailable
from ...core.notices import AnsweredTooEarly, Notice, OpenItem, Reminder
from ...core.records import Action, Confirmation
from ...language import answers, vocabulary
from ...language.remarks import Remarked
from .. import owner
from ..call import Call
from ..days import checkin_answers, reminder_answers
from ..days.answering import Taken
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
    reminded: Sequence[Reminder] = ()  # just before this message, which did not answer them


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
    try:
        return _answer(call, reply, holder, waiting, askers)
    except Refused:  # the owner is asked to answer again, and a lone answer must then count
        with suppress(Unavailable):
            floor.take(call, holder.holder)
            if holder.reminded:
                floor.note_reminder(call, holder.reminded)
        raise


def hear_command(call: Call) -> None:
    """A command is a word from the owner, and ends a confirmation like any other message."""
    if call.ledger.confirmation() is not None:
        call.ledger.set_confirmation(None)
    presence = call.ledger.presence()
    if presence.question_waits or not owner.is_seen_lately(presence, call.now):
        with suppress(Unavailable):  # a command that only reads should still work
            owner.note_word(call)


def needs_no_model(call: Call, reply: Reply, askers: Sequence[Asker]) -> bool:
    """Whether this is a clean answer to the check-in or a reminder, and leaves the agent nothing to do."""
    holder = floor.current(call)
    if not _may_answer(call, reply, holder) or call.ledger.confirmation():
        return False
    if reminded := reminder_answers.find(call, reply, holder):
        remark, save = reminded.reply.remark, partial(reminder_answers.save, call, reminded)
    elif (found := checkin_answers.find(call, reply, holder)) and found.checkin.open:
        remark, save = found.reply.remark, partial(checkin_answers.save, call, found)
    else:
        return False
    if remark or any(asker.claims(call, reply, holder) for asker in askers):
        return False
    before, after = settling.to_enforce(call, asking=True), []
    with suppress(_Rehearsal), call.ledger.transaction():
        save()
        after = settling.to_enforce(call, asking=True)
        raise _Rehearsal
    return all(debt in before for debt in after)


def _answer(
    call: Call, reply: Reply, holder: Floor, waiting: Confirmation | None, askers: Sequence[Asker]
) -> Heard:
    """The latest question goes first, and a reminder is later than whatever holds the floor."""
    if reminded := reminder_answers.find(call, reply, holder):
        return _heard(reminder_answers.save(call, reminded), reminded.reply)
    if waiting and not confirmations.is_addressed(call, waiting, reply, holder):
        waiting = None
    if waiting and (consent := confirmations.consent(waiting, reply)):
        agreed = [action for at, action in enumerate(waiting.actions) if at in consent.chosen]
        told = confirmations.settle(call, agreed, consent.note)
        return Heard(True, told, waiting.later, goes_on=consent.goes_on)
    for asker in askers:
        if asker.claims(call, reply, holder):
            return Heard(True, asker.take(call, reply, holder))
    if found := checkin_answers.find(call, reply, holder):
        return _heard(checkin_answers.save(call, found), found.reply)
    return Heard(
        notices=settling.raise_declined(call),
        unread=_unread(call, reply, holder, waiting),
        reminded=reminder_answers.still_open(call, holder),
    )


def _heard(taken: Taken, reply: Remarked) -> Heard:
    return Heard(True, taken.notices, taken.to_confirm, goes_on=reply.remark is not None)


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


def _spend_turn(call: Call, holder: Floor) -> tuple[Floor, Confirmation | None]:
    """First and by itself, so that a later failure cannot leave a question open for another yes."""
    if holder.holder == floor.NOBODY and not holder.reminded and call.ledger.confirmation() is None:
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
