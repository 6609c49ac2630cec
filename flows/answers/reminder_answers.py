"""A reminder is a question, and "done", "skip" or an amount answers the latest one."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal

from ...core.messages import LastQuestion
from ...core.notices import Reminder
from ...display import notice_text
from ...language import answers, remarks, vocabulary
from ...language.remarks import Remarked
from ...language.slots import Slot
from ...records import Item, Mark
from ...values.periods import DAY
from .. import histories
from ..checkin import checkin_answers
from ..context import Context
from ..days import answering, reminders
from ..days.answering import Meant, Said
from ..outbox import last_question
from ..outbox.last_question import Reply
from ..proposals import Outcome


@dataclass(frozen=True)
class ReminderAnswer:
    items: tuple[Item, ...]
    reply: Remarked


def still_open(context: Context, holder: LastQuestion) -> list[Reminder]:
    """What the latest reminder named, as far as that is still undone."""
    live = {promise.id: promise for promise in histories.undropped(context)} if holder.reminded else {}
    named = [
        Reminder(histories.since(context, live[id], day), day)
        for id, day in holder.reminded
        if id in live and day >= context.today - DAY
    ]
    return [each for each in named if reminders.is_undone(each.history, each.day)]


def find(context: Context, reply: Reply, holder: LastQuestion) -> ReminderAnswer | None:
    asked = still_open(context, holder)
    if not asked or not _follows(context, reply, holder, asked):
        return None
    slots = [Slot.of(each.history.promise.what, each.history.promise.terms_on(each.day)) for each in asked]
    read = remarks.parse(reply.text, slots, vocabulary.load())
    if read is None or not _is_meant(context, read, asked):
        return None
    return ReminderAnswer(tuple(each.item for each in asked), read)


def meaning(context: Context, found: ReminderAnswer) -> Meant:
    note = found.reply.remark.note if found.reply.remark else None
    values = found.reply.answer.values
    return answering.read(context, [Said(found.items[at], value, note=note) for at, value in values.items()])


def save(context: Context, found: ReminderAnswer) -> Outcome:
    meant = meaning(context, found)
    answered = {found.items[at] for at in found.reply.answer.values} - {
        each.item for each in meant.asked_again
    }
    with context.ledger.transaction():
        saved = answering.save(context, meant, found.reply.text)
        checkin_answers.close_if_answered(context)
        last_question.note_reminder(context, [item for item in found.items if item not in answered])
    return Outcome([*saved.notices, *meant.asked_again], saved.to_confirm)


def _is_meant(context: Context, read: Remarked, asked: list[Reminder]) -> bool:
    def has(*roles: str) -> bool:
        return answers.has_role(read.text, vocabulary.load(), *roles)

    for at, value in read.answer.values.items():
        # "No" may mean "not yet", and 2 after 6 glasses may mean two more.
        logged = asked[at].history.log(asked[at].day).amount
        if value is Mark.MISSED or (isinstance(value, Decimal) and value < logged):
            return False
    if has("yes", "polite_yes") and not has("did", "tick"):  # "yes, I will"
        return False
    # "1 done" and "all good" are how a check-in is answered.
    is_about_one = (read.answer.is_lone or read.answer.is_by_name) and not has("all")
    checkin = checkin_answers.still_open(context)
    return is_about_one or checkin is None or not checkin_answers.unanswered(context, checkin)


def _follows(context: Context, reply: Reply, holder: LastQuestion, asked: list[Reminder]) -> bool:
    if reply.quoted is not None:
        return all(notice_text.reminder_heading(each, context.render()) in reply.quoted for each in asked)
    if reply.sent is not None and holder.reminded_at is not None and reply.sent.at < holder.reminded_at:
        return False
    return reply.is_explicit or reply.is_in_jobs_chat or not reply.may_be_for_the_agent
