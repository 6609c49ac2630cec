"""Which check-in a reply answers, and saving what it says."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from ...core import notices
from ...core.messages import CHECKIN, LastQuestion
from ...core.notices import Notice, OpenItem
from ...display import answer_text, catalogue, checkin_text, example_text
from ...language import answers, remarks, spelling, vocabulary
from ...language.remarks import Remarked
from ...language.slots import Slot
from ...records import CheckIn, Item, Mark
from ...terms import Promise
from ...values import languages
from ...values.periods import DAY, Span
from .. import histories
from ..context import Context
from ..days import answering, recording
from ..days.answering import Meant, Said
from ..outbox import last_question
from ..outbox.last_question import Reply
from ..proposals import Outcome


@dataclass(frozen=True)
class CheckInAnswer:
    checkin: CheckIn
    items: Sequence[Item]  # those that the answer's positions stand for
    reply: Remarked


def recent(context: Context) -> list[CheckIn]:
    answerable = Span(context.today - histories.CORRECTABLE, context.today + DAY)
    return [
        each
        for each in context.ledger.checkins(answerable.first)
        if each.items and answerable.holds(each.day)
    ]


def still_open(context: Context) -> CheckIn | None:
    return next((each for each in reversed(recent(context)) if each.open), None)


def find(context: Context, reply: Reply, holder: LastQuestion) -> CheckInAnswer | None:
    if len(reply.text) > answers.LONGEST:
        return None
    known = {promise.id: promise for promise in context.ledger.promises()}
    checkin = still_open(context) if reply.quoted is None else _quoted(context, reply.quoted, known)
    if checkin is None or (found := _read(checkin, reply.text, known)) is None:
        return None
    if found.reply.remark and not _may_go_on(context, found):
        return None
    if not (reply.quoted is not None or reply.is_explicit or _is_meant(context, found, holder)):
        return None
    _check_overwrite(context, found, known)
    return found


def meaning(context: Context, found: CheckInAnswer) -> Meant:
    live = {promise.id: promise for promise in histories.undropped(context)}
    given = [each for each in _said(context, found) if _can_be_marked(context, live, each.item)]
    # "No alcohol" is as unclear the second time as it was the first.
    asked_again = () if found.reply.answer.is_by_name else found.checkin.asked_again
    return answering.read(context, given, asked_again=asked_again)


def save(context: Context, checkin: CheckIn, meant: Meant, quote: str) -> Outcome:
    """Closes the check-in if that was its last answer. Otherwise the reply asks for the rest."""
    if meant == Meant():
        return Outcome([notices.AnswerOutdated()])
    with context.ledger.transaction():
        latest = still_open(context)
        if latest is not None and latest.id != checkin.id:  # a typed answer would go to the latest
            return answering.save(context, meant.with_no_follow_up(), quote)
        saved = answering.save(context, meant, quote)
        again, left = tuple(each.item for each in meant.asked_again), unanswered(context, checkin)
        context.ledger.save_checkin(replace(checkin, open=bool(left or again), asked_again=again))
        if again:
            last_question.take(context, CHECKIN)
    told = list(saved.notices)
    for question in meant.asked_again:
        number = checkin.items.index(question.item) + 1 if len(again) > 1 else None
        told.append(replace(question, number=number))
    if not saved.to_confirm and (rest := tuple(each for each in left if each.item not in again)):
        told.append(notices.StillOpen(rest))
    return Outcome(told, saved.to_confirm)


def close_if_answered(context: Context) -> None:
    checkin = still_open(context)
    if checkin is not None and not unanswered(context, checkin):
        context.ledger.save_checkin(replace(checkin, open=False))


def unanswered(context: Context, checkin: CheckIn) -> list[OpenItem]:
    live = {promise.id: promise for promise in histories.undropped(context)}
    items = [
        OpenItem(number, histories.since(context, live[id], day), day)
        for number, (id, day) in enumerate(checkin.items, 1)
        if id in live
    ]
    return [each for each in items if each.history.awaits(each.day)]


def undo(context: Context) -> list[Notice]:
    """After an undo, the last check-in can be answered afresh."""
    with context.ledger.transaction():
        told = recording.undo(context)
        for checkin in recent(context)[-1:]:
            if unanswered(context, checkin):
                context.ledger.save_checkin(replace(checkin, open=True, asked_again=()))
                last_question.take(context, CHECKIN)
        return told


def _read(checkin: CheckIn, text: str, known: dict[int, Promise]) -> CheckInAnswer | None:
    """A lone word or number answers the one item that the last reply asked about again."""
    words = vocabulary.load()
    slots = [_slot(known, item) for item in checkin.items]
    tonight = sum(item.day == checkin.day for item in checkin.items)
    if len(checkin.asked_again) == 1:
        if spelling.may_be_grouped(text):  # refuses a "2 500" that may be 500 for item 2
            answers.parse(text, slots, words, tonight)
        read = remarks.parse(text, [_slot(known, checkin.asked_again[0])], words)
        if read and read.answer.is_lone:
            return CheckInAnswer(checkin, checkin.asked_again, read)
    read = remarks.parse(text, slots, words, tonight)
    return CheckInAnswer(checkin, checkin.items, read) if read else None


def _check_overwrite(context: Context, found: CheckInAnswer, known: dict[int, Promise]) -> None:
    """A list without item numbers may be meant for what is still open, and must then change nothing else."""
    checkin, answer = found.checkin, found.reply.answer
    if answer.is_sweeping or not (left := unanswered(context, checkin)):
        return
    awaited = {*(each.item for each in left), *checkin.asked_again}
    if all(found.items[at] in awaited for at in answer.values):
        return
    is_earlier_open = any(item.day != checkin.day for item in awaited)
    skips_the_open = answer.is_by_position and is_earlier_open and len(answer.values) < len(checkin.items)
    if skips_the_open or answers.is_a_list(
        found.reply.text, [_slot(known, each.item) for each in left], vocabulary.load()
    ):
        raise answer_text.which_items(
            example_text.numbered_answer(left[0].number, left[0].history, left[0].day)
        )


def _may_go_on(context: Context, found: CheckInAnswer) -> bool:
    """Only a whole answer may go on with a remark, because "2 no, and the first one too" is no remark."""
    checkin, answer = found.checkin, found.reply.answer
    values = {found.items[at]: value for at, value in answer.values.items()}
    left = [each.item for each in unanswered(context, checkin) if each.number <= checkin.tonight]
    if any(item in found.items and item not in values for item in left):
        return False
    # Too many sentences begin with "no," for one of them to make a debt.
    staked = {promise.id for promise in histories.undropped(context) if promise.terms_on(checkin.day).stake}
    missed = {item.promise_id for item, value in values.items() if value is Mark.MISSED}
    return not (answer.is_lone and missed & staked)


def _quoted(context: Context, quoted: str, known: dict[int, Promise]) -> CheckIn | None:
    """A reply to an older check-in goes to that one's day. A long one arrives in parts with no heading."""
    quoted, checkins, render = _plain(quoted), recent(context)[::-1], context.render()
    if headed := next((each for each in checkins if _has_heading(quoted, each.day)), None):
        return headed

    def has_a_line(checkin: CheckIn) -> bool:
        return any(
            _holds(quoted, checkin_text.item(number, render.name(known[item.promise_id])))
            for number, item in enumerate(checkin.items, 1)
            if item.promise_id in known
        )

    if not (candidates := [each for each in checkins if has_a_line(each)]):
        return None
    # The language may have changed since, and an item's line is the same in all of them.
    last_year = Span(context.today - 366 * DAY, context.today + DAY)
    for code in languages.NAMES:
        with catalogue.speaking(code):
            if days := [day for day in last_year.days() if _has_heading(quoted, day)]:
                return next((each for each in candidates if each.day in days), None)
    return latest if (latest := still_open(context)) in candidates else None


def _has_heading(quoted: str, day: date) -> bool:
    return _holds(quoted, f"{checkin_text.heading(day)}\n")


def _holds(quoted: str, text: str) -> bool:
    """Not as the end of a longer number: "1月2日" is no part of "11月2日", nor "1. Gym" of "11. Gym"."""
    text = _plain(text)
    if text not in quoted or not text[0].isdigit():
        return text in quoted
    return re.search(rf"(?<!\d){re.escape(text)}", quoted) is not None


def _plain(text: str) -> str:
    """A chat may turn a no-break space into an ordinary one."""
    return unicodedata.normalize("NFKC", text)


def _is_meant(context: Context, found: CheckInAnswer, holder: LastQuestion) -> bool:
    checkin, answer = found.checkin, found.reply.answer
    if answer.is_of_today and checkin.day != histories.owners_today(context):
        return False
    left = unanswered(context, checkin)
    if not (left or checkin.asked_again):
        return False
    if not answer.is_lone:
        return True
    # A bare word may be meant for a reminder that has come since, or for a warning.
    is_for_all = answers.has_role(found.reply.text, vocabulary.load(), "all")
    is_for_another = not is_for_all and any(item not in checkin.items for item in holder.reminded)
    may_cost = holder.is_reminded and any(item.promise.terms_on(item.day).stake for item in left)
    return holder.holder == CHECKIN and not (is_for_another or may_cost)


def _said(context: Context, found: CheckInAnswer) -> list[Said]:
    answer, remark = found.reply.answer, found.reply.remark
    places = sorted(answer.values)
    if answer.is_sweeping:
        left = {*(each.item for each in unanswered(context, found.checkin)), *found.checkin.asked_again}
        places = [at for at in places if found.items[at] in left or not left]
    # A remark explains what was not kept, if anything was not.
    noted = [at for at in places if answer.values[at] in (Mark.MISSED, Mark.OFF)] or places
    return [
        Said(
            found.items[at],
            answer.values[at],
            answer.bare.get(at),
            note=remark.note if remark and at in noted else None,
            is_one_of_several=len(places) > 1 and not answer.is_sweeping,
        )
        for at in places
    ]


def _can_be_marked(context: Context, live: dict[int, Promise], item: Item) -> bool:
    promise, day = live.get(item.promise_id), item.day
    is_recent = day >= context.today - histories.CORRECTABLE
    return promise is not None and is_recent and promise.is_due(day) and not promise.is_paused(day)


def _slot(known: dict[int, Promise], item: Item) -> Slot:
    promise = known.get(item.promise_id)
    if promise is None:  # forgotten since; it keeps its number
        return Slot("")
    return Slot.of(promise.what, promise.terms_on(item.day))
