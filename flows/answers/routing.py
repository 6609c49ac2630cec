"""What the owner's next message does to the plugin's open questions."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Protocol

from ...core.messages import CHECKIN, CONFIRMATION, NOBODY, LastQuestion
from ...core.notices import AnsweredTooEarly, Notice, OpenItem, Reminder
from ...errors import Refused, Unavailable
from ...language import answers, vocabulary
from ...language.remarks import Remarked
from ...records import Action, Confirmation, Item
from .. import owner
from ..checkin import checkin_answers
from ..context import Context
from ..days import forecast, obstacles, recording
from ..money import settling
from ..outbox import last_question, queue
from ..outbox.last_question import Reply
from ..proposals import Outcome
from . import confirmations, reminder_answers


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
    to_confirm: Sequence[Action] = ()  # the questions that waited for this answer
    goes_on: bool = False  # the answer is followed by a remark
    unread: Unread | None = None
    reminded: Sequence[Reminder] = ()  # the latest reminders, if this message did not answer them
    explains: Item | None = None  # the message may say what is in the way of this day's promise


class Asker(Protocol):
    """A companion with questions of its own. Its messages name it in `asks`."""

    def claims(self, context: Context, reply: Reply, holder: LastQuestion) -> bool: ...

    def take(self, context: Context, reply: Reply, holder: LastQuestion) -> list[Notice]: ...


def hear(context: Context, reply: Reply, askers: Sequence[Asker] = ()) -> Heard:
    holder = last_question.current(context)
    if not _may_answer(context, reply, holder):
        owner.note_word(context)
        is_lost = _is_early(reply, holder) and answers.looks_like_one(reply.text, vocabulary.load())
        return Heard(notices=[AnsweredTooEarly()] if is_lost and context.is_own_chat else [])
    holder, waiting = _spend_turn(context, holder)
    asked_why = obstacles.take_question(context)
    try:
        heard = _answer(context, reply, holder, waiting, askers)
    except Refused:  # the owner is asked to answer again, and a lone answer must then count
        with suppress(Unavailable):
            last_question.store(context, holder)
        raise
    if heard.is_answer or waiting or asked_why is None:
        return heard
    return (
        replace(heard, explains=asked_why.item)
        if obstacles.may_answer(context, asked_why, reply.text, holder)
        else heard
    )


def hear_command(context: Context) -> None:
    """A command is a word from the owner, and ends a confirmation like any other message."""
    if context.ledger.confirmation() is not None:
        context.ledger.set_confirmation(None)
    presence = context.ledger.presence()
    if presence.question_waits or not owner.is_seen_lately(presence, context.now):
        with suppress(Unavailable):  # a command that only reads should still work
            owner.note_word(context)


def needs_no_model(context: Context, reply: Reply, askers: Sequence[Asker]) -> bool:
    """Whether this is a clean answer to the check-in or a reminder, and leaves the agent nothing to do."""
    holder = last_question.current(context)
    if not _may_answer(context, reply, holder) or context.ledger.confirmation():
        return False
    if reminder_answers.snoozed(context, reply, holder):
        return True
    if reminded := reminder_answers.find(context, reply, holder):
        remark, meant = reminded.reply.remark, reminder_answers.meaning(context, reminded)
    elif (found := checkin_answers.find(context, reply, holder)) and found.checkin.open:
        remark, meant = found.reply.remark, checkin_answers.meaning(context, found)
    else:
        return False
    if remark or any(asker.claims(context, reply, holder) for asker in askers):
        return False
    new = forecast.debts_after(context, recording.entries_for(context, meant.clear, reply.text))
    return not any(each.debt.terms.enforcer_tool and each.pays_at is None for each in new)


def _answer(
    context: Context,
    reply: Reply,
    holder: LastQuestion,
    waiting: Confirmation | None,
    askers: Sequence[Asker],
) -> Heard:
    """The latest question goes first, and an open reminder is later than any other."""
    if snoozed := reminder_answers.snoozed(context, reply, holder):
        return Heard(True, reminder_answers.snooze(context, *snoozed))
    if reminded := reminder_answers.find(context, reply, holder):
        return _heard(reminder_answers.save(context, reminded), reminded.reply)
    if waiting and not confirmations.is_addressed(context, waiting, reply, holder):
        waiting = None
    if waiting and (consent := confirmations.consent(waiting, reply)):
        agreed = [action for at, action in enumerate(waiting.actions) if at in consent.chosen]
        told = confirmations.settle(context, agreed, consent.note)
        return Heard(True, told, waiting.later, goes_on=consent.goes_on)
    for asker in askers:
        if asker.claims(context, reply, holder):
            return Heard(True, asker.take(context, reply, holder))
    if found := checkin_answers.find(context, reply, holder):
        meant = checkin_answers.meaning(context, found)
        return _heard(checkin_answers.save(context, found.checkin, meant, found.reply.text), found.reply)
    return Heard(
        notices=settling.raise_declined(context),
        unread=_unread(context, reply, holder, waiting),
        reminded=reminder_answers.still_open(context, holder),
    )


def _heard(outcome: Outcome, reply: Remarked) -> Heard:
    return Heard(True, outcome.notices, outcome.to_confirm, goes_on=reply.remark is not None)


def _may_answer(context: Context, reply: Reply, holder: LastQuestion) -> bool:
    """Otherwise the message is meant for someone else, and leaves the open question as it is."""
    if reply.is_explicit:
        return True
    is_here = last_question.is_here(context, holder)
    if not (context.is_own_chat or is_here):  # and our reply would be a leak
        return False
    if reply.quoted is not None:
        return True
    if queue.holds_a_question(context, holder.at) or _is_early(reply, holder):
        return False
    is_for_jobs_chat = holder.chat is None or holder.holder != CONFIRMATION
    return is_here or (is_for_jobs_chat and reply.is_in_jobs_chat) or not reply.may_be_for_the_agent


def _is_early(reply: Reply, holder: LastQuestion) -> bool:
    return reply.sent is not None and last_question.came_after(holder, reply.sent)


def _spend_turn(context: Context, holder: LastQuestion) -> tuple[LastQuestion, Confirmation | None]:
    """First and by itself, so that a later failure cannot leave a question open for another yes."""
    if holder.holder == NOBODY and not holder.reminded and context.ledger.confirmation() is None:
        owner.note_word(context)
        return holder, None
    with context.ledger.transaction():
        holder, waiting = last_question.current(context), context.ledger.confirmation()
        context.ledger.set_confirmation(None)
        last_question.take(context, NOBODY)
        owner.note_word(context)
    return holder, waiting


def _unread(
    context: Context, reply: Reply, holder: LastQuestion, waiting: Confirmation | None
) -> Unread | None:
    seems_one = answers.begins_like_one(reply.text, vocabulary.load())
    if waiting:
        return Unread(seems_one, confirmation=waiting)
    is_next = holder.holder == CHECKIN
    if not (is_next or seems_one or reply.quoted is not None):
        return None
    checkin = checkin_answers.still_open(context)
    if checkin is None or not (left := checkin_answers.unanswered(context, checkin)):
        return None
    return Unread(seems_one and is_next and reply.quoted is None, items=left)
