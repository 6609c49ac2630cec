"""Which check-in a reply answers, and saving what it says."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

from ...core import amounts, notices
from ...core.notices import Notice, OpenItem
from ...core.periods import DAY, Span
from ...core.records import CheckIn, Item, Mark
from ...core.terms import Promise
from ...display import checkin_text
from ...language import answers, remarks, vocabulary
from ...language.answers import Answer
from ...language.remarks import Remark
from .. import histories
from ..call import Call
from ..talk import floor
from ..talk.replies import Reply
from . import recording
from .recording import Marking

_WORDS = {Mark.KEPT: "yes", Mark.MISSED: "no", Mark.OFF: "skip"}


@dataclass(frozen=True)
class Answered:
    checkin: CheckIn
    answer: Answer
    text: str
    remark: Remark | None = None


def recent(call: Call) -> list[CheckIn]:
    answerable = Span(call.today - histories.CORRECTABLE, call.today + DAY)
    return [
        each for each in call.ledger.checkins(answerable.first) if each.items and answerable.holds(each.day)
    ]


def still_open(call: Call) -> CheckIn | None:
    return next((each for each in reversed(recent(call)) if each.open), None)


def find(call: Call, reply: Reply, holder: floor.Floor) -> Answered | None:
    if len(reply.text) > answers.LONGEST or "?" in reply.text:
        return None
    known = {promise.id: promise for promise in call.ledger.promises()}
    checkin = still_open(call) if reply.quoted is None else _quoted(call, reply.quoted, known)
    if checkin is None:
        return None
    slots = [_slot(known.get(item.promise_id), item.day) for item in checkin.items]
    tonight = sum(item.day == checkin.day for item in checkin.items)
    if answer := answers.parse(reply.text, slots, vocabulary.load(), tonight):
        found = Answered(checkin, answer, reply.text)
    elif remarked := _with_remark(call, checkin, reply.text, slots, tonight):
        found = remarked
    else:
        return None
    return found if reply.quoted is not None or reply.is_explicit or _is_meant(call, found, holder) else None


def save(call: Call, found: Answered) -> list[Notice]:
    checkin = found.checkin
    with call.ledger.transaction():
        live = {promise.id: promise for promise in histories.undropped(call)}
        given = [each for each in markings(call, found) if _can_be_marked(call, live, each)]
        one_offs = [each for each in given if each.mark is Mark.OFF and live[each.promise_id].latest.is_once]
        told = recording.write(call, [each for each in given if each not in one_offs], found.text)
        told += [notices.CannotSkip(live[each.promise_id]) for each in one_offs]
        if not given:
            told.append(notices.AnswerOutdated())
        if (latest := still_open(call)) and latest.id == checkin.id:
            left = unanswered(call, checkin)
            call.ledger.save_checkin(replace(checkin, open=bool(left), turn_since=True))
            if left:
                told.append(notices.StillOpen(tuple(left)))
        return told


def unanswered(call: Call, checkin: CheckIn) -> list[OpenItem]:
    live = {promise.id: promise for promise in histories.undropped(call)}
    return [
        OpenItem(number, live[id], day)
        for number, (id, day) in enumerate(checkin.items, 1)
        if id in live and histories.since(call, live[id], day).awaits(day)
    ]


def undo(call: Call) -> list[Notice]:
    """After an undo, the last check-in can be answered afresh."""
    with call.ledger.transaction():
        told = recording.undo(call)
        for checkin in recent(call)[-1:]:
            if unanswered(call, checkin):
                call.ledger.save_checkin(replace(checkin, open=True))
                floor.take(call, floor.CHECKIN)
        return told


def _with_remark(
    call: Call, checkin: CheckIn, text: str, slots: Sequence[answers.Slot], tonight: int
) -> Answered | None:
    """Only a whole answer may go on, because "2 no, and the first one too" is no remark."""
    for head, remark in remarks.cuts(text, vocabulary.load()):
        if answer := answers.parse(head, slots, vocabulary.load(), tonight):
            left = {item.number - 1 for item in unanswered(call, checkin) if item.number <= checkin.tonight}
            is_whole = left <= answer.values.keys()
            if (
                not is_whole
                or remark.may_change(answer.values, slots)
                or _is_costly_no(call, checkin, answer)
            ):
                return None
            return Answered(checkin, answer, head, remark)
    return None


def _is_costly_no(call: Call, checkin: CheckIn, answer: Answer) -> bool:
    """Too many sentences begin with "no," for one of them to make a debt."""
    missed = [checkin.items[at] for at, value in answer.values.items() if value is Mark.MISSED]
    staked = {promise.id for promise in histories.undropped(call) if promise.terms_on(checkin.day).stake}
    return answer.is_lone and any(item.promise_id in staked for item in missed)


def _quoted(call: Call, quoted: str, known: dict[int, Promise]) -> CheckIn | None:
    """A reply to an older check-in goes to that one's day. A long one arrives in parts with no heading."""
    for checkin in reversed(recent(call)):
        if _has_heading(quoted, checkin.day):
            return checkin
    if (latest := still_open(call)) is None:
        return None
    scene = call.scene()
    lines = [
        checkin_text.item(number, scene.name(known[item.promise_id]))
        for number, item in enumerate(latest.items, 1)
        if item.promise_id in known
    ]
    last_year = Span(call.today - 366 * DAY, call.today)
    if any(line in quoted for line in lines) and not any(
        _has_heading(quoted, day) for day in last_year.days()
    ):
        return latest
    return None


def _has_heading(quoted: str, day: date) -> bool:
    return f"{checkin_text.heading(day)}\n" in quoted


def _is_meant(call: Call, found: Answered, holder: floor.Floor) -> bool:
    checkin, answer = found.checkin, found.answer
    if answer.is_of_today and checkin.day != histories.owners_today(call):
        return False
    left = unanswered(call, checkin)
    if not answer.is_lone:
        return bool(left)
    # After a reminder, a bare word settles nothing that a stake hangs on.
    is_doubtful = holder.is_reminded and any(item.promise.terms_on(item.day).stake for item in left)
    return bool(left) and holder.holder == floor.CHECKIN and not is_doubtful


def markings(call: Call, found: Answered) -> Sequence[Marking]:
    answer, items = found.answer, found.checkin.items
    values = answer.values
    if answer.is_sweeping and (left := unanswered(call, found.checkin)):
        values = {item.number - 1: values[item.number - 1] for item in left if item.number - 1 in values}
    is_shared = len(values) > 1 and not answer.is_sweeping
    given = [_marking(items[at], values[at], is_shared) for at in sorted(values)]
    if found.remark is None:
        return given
    # A remark explains what was not kept, if anything was not.
    noted = [each for each in given if each.mark in (Mark.MISSED, Mark.OFF)] or given
    return [replace(each, note=found.remark.note) if each in noted else each for each in given]


def _marking(item: Item, value: Mark | Decimal, is_shared: bool) -> Marking:
    """Of an answer to several items, each row keeps its own part."""
    if isinstance(value, Decimal):
        return Marking(*item, amount=value, is_total=True, quote=amounts.plain(value) if is_shared else "")
    return Marking(*item, value, quote=_WORDS[value] if is_shared else "")


def _can_be_marked(call: Call, live: dict[int, Promise], marking: Marking) -> bool:
    promise, day = live.get(marking.promise_id), marking.day
    is_recent = day >= call.today - histories.CORRECTABLE
    return promise is not None and is_recent and promise.is_due(day) and not promise.is_paused(day)


def _slot(promise: Promise | None, day: date) -> answers.Slot:
    if promise is None:  # forgotten since; it keeps its number
        return answers.Slot("")
    terms = promise.terms_on(day)
    unit = None if terms.aim is None else terms.unit or ""
    return answers.Slot(promise.what, unit, terms.goal, is_limit=terms.limit is not None)
