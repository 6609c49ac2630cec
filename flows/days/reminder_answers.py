"""A reminder is a question, and "done", "skip" or an amount answers the latest one."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal

from ...core.notices import Reminder
from ...core.periods import DAY
from ...core.records import Item, Mark
from ...display import notice_text
from ...language import answers, remarks, vocabulary
from ...language.remarks import Remarked
from ...language.slots import Slot
from .. import histories
from ..call import Call
from ..talk import floor
from ..talk.replies import Reply
from . import answering, checkin_answers, reminders
from .answering import Said, Taken


@dataclass(frozen=True)
class Answered:
    items: tuple[Item, ...]
    reply: Remarked


def still_open(call: Call, holder: floor.Floor) -> list[Reminder]:
    """What the latest reminder named, as far as that is still undone."""
    live = {promise.id: promise for promise in histories.undropped(call)} if holder.reminded else {}
    named = [
        Reminder(histories.since(call, live[id], day), day)
        for id, day in holder.reminded
        if id in live and day >= call.today - DAY
    ]
    return [each for each in named if reminders.is_undone(each.history, each.day)]


def find(call: Call, reply: Reply, holder: floor.Floor) -> Answered | None:
    asked = still_open(call, holder)
    if not asked or not _follows(call, reply, holder, asked):
        return None
    slots = [Slot.of(each.history.promise.what, each.history.promise.terms_on(each.day)) for each in asked]
    read = remarks.parse(reply.text, slots, vocabulary.load())
    if read is None or not _is_meant(call, read, asked):
        return None
    return Answered(tuple(each.item for each in asked), read)


def save(call: Call, found: Answered) -> Taken:
    note = found.reply.remark.note if found.reply.remark else None
    given = [Said(found.items[at], value, note=note) for at, value in found.reply.answer.values.items()]
    with call.ledger.transaction():
        taken = answering.take(call, given, found.reply.text)
        checkin_answers.close_if_answered(call)
        saved = {each.item for each in given} - {each.item for each in taken.asked_again}
        floor.note_reminder(call, [item for item in found.items if item not in saved])
    return Taken([*taken.notices, *taken.asked_again], to_confirm=taken.to_confirm)


def _is_meant(call: Call, read: Remarked, asked: list[Reminder]) -> bool:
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
    checkin = checkin_answers.still_open(call)
    return is_about_one or checkin is None or not checkin_answers.unanswered(call, checkin)


def _follows(call: Call, reply: Reply, holder: floor.Floor, asked: list[Reminder]) -> bool:
    if reply.quoted is not None:
        return all(notice_text.reminder_heading(each, call.scene()) in reply.quoted for each in asked)
    if reply.sent is not None and holder.reminded_at is not None and reply.sent.at < holder.reminded_at:
        return False
    return reply.is_explicit or reply.is_in_jobs_chat or not reply.may_be_for_the_agent
