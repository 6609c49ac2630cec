"""After three misses in a row the owner is asked once what is in the way. The answer is kept as a note."""

from __future__ import annotations

from datetime import timedelta

from ... import state
from ...core import notices
from ...core.messages import LastQuestion
from ...core.notices import Notice
from ...language import answers, vocabulary
from ...records import By, Entry, Item, Kind
from ...state import AskedWhy
from ...terms import MAX_TEXT
from ...values.periods import DAY, WEEK
from .. import histories
from ..context import Context

MISSES = 3
RESTS = 4 * WEEK
ANSWERED_WITHIN = timedelta(hours=3)


def with_question(context: Context, told: list[Notice]) -> list[Notice]:
    """About one promise at most, so that an answer cannot be meant for another."""
    for notice in told:
        if context.is_own_chat and isinstance(notice, notices.DayMarked) and _is_stuck(context, notice):
            promise = notice.history.promise
            state.ASKED_WHY_ON.of(promise=promise.id).set(context.ledger, context.today)
            state.ASKED_WHY.set(context.ledger, AskedWhy(Item(promise.id, notice.day), context.now))
            return [*told, notices.WhatIsInTheWay(promise)]
    return told


def take_question(context: Context) -> AskedWhy | None:
    """Only the owner's very next message can answer it."""
    if (asked := state.ASKED_WHY.get(context.ledger)) is not None:
        state.ASKED_WHY.clear(context.ledger)
    return asked


def may_answer(context: Context, asked: AskedWhy, text: str, last: LastQuestion) -> bool:
    is_for_another = any(at and at > asked.at for at in (last.at, last.reminded_at))
    if is_for_another or abs(context.now - asked.at) > ANSWERED_WITHIN:
        return False
    return bool(text.strip()) and "?" not in text and not answers.looks_like_one(text, vocabulary.load())


def keep_answer(context: Context, item: Item, text: str) -> list[Notice]:
    id, day = item
    promise = next((each for each in histories.undropped(context) if each.id == id), None)
    if promise is None:
        return []
    note = text.strip()[:MAX_TEXT]
    context.ledger.append([Entry(id, day, Kind.NOTE, By.OWNER, note, context.now, note=note)])
    return [notices.NoteKept(promise)]


def _is_stuck(context: Context, marked: notices.DayMarked) -> bool:
    misses, history = marked.lately.misses if marked.lately else (), marked.history
    if len(misses) < MISSES or marked.day < context.today - 2 * DAY:
        return False
    if history.log(marked.day).last is None or marked.day in history.notes:
        return False
    asked_on = state.ASKED_WHY_ON.of(promise=marked.history.promise.id).get(context.ledger)
    # A day that was kept since shows that these are new misses, and not the same run.
    has_kept_since = marked.lately is not None and marked.lately.kept > 0
    return asked_on is None or (asked_on + RESTS < context.today and asked_on < misses[-1] and has_kept_since)
