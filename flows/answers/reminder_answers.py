"""A reminder is a question, and "done", "skip", "snooze" or an amount answers the latest one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal

from ...core.messages import LastQuestion
from ...core.notices import Notice, Reminder
from ...display import notice_text
from ...language import answers, remarks, snoozes, spelling, vocabulary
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
    asked: tuple[Reminder, ...]
    reply: Remarked


def still_open(context: Context, holder: LastQuestion) -> list[Reminder]:
    """What the latest reminder named, as far as that is still undone."""
    live = {promise.id: promise for promise in histories.undropped(context)} if holder.reminded else {}
    sent_at = holder.reminded_at or context.now
    named = (
        reminders.as_of(context, histories.since(context, live[id], day), day, sent_at)
        for id, day in holder.reminded
        if id in live and day >= context.today - DAY
    )
    return [each for each in named if each and not reminders.is_outdated(context, each)]


def snoozed(context: Context, reply: Reply, holder: LastQuestion) -> tuple[list[Item], timedelta] | None:
    """What the reply puts off, and for how long."""
    if not holder.reminded or (length := snoozes.parse(reply.text, reminders.SNOOZE)) is None:
        return None
    asked = still_open(context, holder)
    return (
        ([each.item for each in asked], length) if asked and _follows(context, reply, holder, asked) else None
    )


def snooze(context: Context, items: Sequence[Item], length: timedelta) -> list[Notice]:
    """The reminder stays open, so that "done" still answers it meanwhile."""
    with context.ledger.transaction():
        last_question.note_reminder(context, items)
        return reminders.snooze(context, items, length)


def find(context: Context, reply: Reply, holder: LastQuestion) -> ReminderAnswer | None:
    asked = still_open(context, holder)
    if not asked or not _follows(context, reply, holder, asked):
        return None
    slots = [Slot.of(each.history.promise.what, each.history.promise.terms_on(each.day)) for each in asked]
    read = remarks.parse(reply.text, slots, vocabulary.load())
    if read is None or not _is_meant(context, read, asked):
        return None
    return ReminderAnswer(tuple(asked), read)


def meaning(context: Context, found: ReminderAnswer) -> Meant:
    note = found.reply.remark.note if found.reply.remark else None
    said = [
        Said(found.asked[at].item, value, note=note, dose=found.asked[at].dose)
        for at, value in found.reply.answer.values.items()
    ]
    return answering.read(context, said)


def save(context: Context, found: ReminderAnswer) -> Outcome:
    meant = meaning(context, found)
    answered = {found.asked[at].item for at in found.reply.answer.values}
    answered -= {each.item for each in meant.asked_again}
    with context.ledger.transaction():
        saved = answering.save(context, meant, found.reply.text)
        checkin_answers.close_if_answered(context)
        last_question.note_reminder(context, [each.item for each in found.asked if each.item not in answered])
    return Outcome([*saved.notices, *meant.asked_again], saved.to_confirm)


def _is_meant(context: Context, read: Remarked, asked: list[Reminder]) -> bool:
    def has(*roles: str) -> bool:
        return answers.has_role(read.text, vocabulary.load(), *roles)

    for at, value in read.answer.values.items():
        # 2 after 6 glasses may mean two more.
        if isinstance(value, Decimal) and value < asked[at].history.log(asked[at].day).amount:
            return False
        # Before its hour "no" may mean "not yet". And too many sentences begin with "no," to rest a miss on.
        if value is Mark.MISSED and (read.remark or not asked[at].is_deadline):
            return False
    is_a_question = all(asked[at].is_deadline for at in read.answer.values)
    if has("yes", "polite_yes") and not (is_a_question or has("did", "tick")):  # "yes, I will"
        return False
    # "1 done", "all good" and "2 500" are how a check-in is answered.
    is_lone = read.answer.is_lone and not spelling.may_be_grouped(read.text)
    is_about_one = (is_lone or read.answer.is_by_name) and not has("all")
    checkin = checkin_answers.still_open(context)
    return is_about_one or checkin is None or not checkin_answers.unanswered(context, checkin)


def _follows(context: Context, reply: Reply, holder: LastQuestion, asked: list[Reminder]) -> bool:
    if reply.quoted is not None:
        return all(_is_quoted(context, each, reply.quoted) for each in asked)
    if reply.sent is not None and holder.reminded_at is not None and reply.sent.at < holder.reminded_at:
        return False
    return reply.is_explicit or reply.is_in_jobs_chat or not reply.may_be_for_the_agent


def _is_quoted(context: Context, reminder: Reminder, quoted: str) -> bool:
    """The heading of "跑步" or "Run" also begins that of "跑步机" or "Run club"."""
    render = context.render()
    heading, name = notice_text.reminder_heading(reminder, render), render.name(reminder.history.promise)
    others = {render.name(each) for each in context.ledger.promises()} - {name}
    longer = [heading + each.removeprefix(name) for each in others if each.startswith(name)]
    places = (at for at in range(len(quoted)) if quoted.startswith(heading, at))
    return any(not quoted.startswith(tuple(longer), at) for at in places)
