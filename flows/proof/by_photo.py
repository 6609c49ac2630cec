"""Proof by a picture that is new, not forwarded, and of this day. What the reader cannot settle is asked."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple, Protocol

from ... import state
from ...core import meanings, notices
from ...core.notices import Notice
from ...core.pictures import Opened, Picture, Sight
from ...display import log_text, photo_text, refusals, wording
from ...errors import Misused, NoAnswer, Refused
from ...language import clauses, vocabulary
from ...records import By, Entry, Kind, Mark
from ...terms import Promise
from ...values.proofs import PHOTO
from .. import histories, owner, proposals
from ..context import Context
from ..days import entries, hours, recording
from ..days.recording import Marking, Record
from ..proposals import Outcome

MOST_PICTURES = 3  # of one message

_LONGEST_DESCRIPTION = 150

Open = Callable[[str], Opened]


class Eyes(Protocol):
    def look(self, context: Context, jpeg: bytes, wanted: Mapping[int, str]) -> Sight:
        """Raises `NoAnswer`."""


class Wanted(NamedTuple):
    """A day that the pictures of this message could prove."""

    promise: Promise
    day: date

    @property
    def shows(self) -> str:
        return self.promise.terms_on(self.day).proof_photo or ""


def day_for(context: Context, promise: Promise) -> date:
    """Where the word "done" would have gone at the moment when the pictures came."""
    then = replace(context, now=context.pictures[0].at) if context.pictures else context
    day = recording.unnamed_day(then, promise, is_amount=True)
    early = hours.early(then, promise, day)
    if early and not early.is_sure:
        return day
    return recording.placed(then, promise, Marking(promise.id, day, Mark.KEPT, at=then.now)).day


def waiting(context: Context) -> list[Wanted]:
    found = []
    for promise in histories.current(context):
        if not any(version.terms.proof_photo for version in promise.versions):
            continue
        history, wanted = histories.recent(context, promise), Wanted(promise, day_for(context, promise))
        if wanted.shows and history.mark(wanted.day) is not None and not history.is_proven(wanted.day):
            found.append(wanted)
    return found


def prove(context: Context, eyes: Eyes, open: Open, promise: Promise) -> Outcome:
    """Writes to every promise that the picture proves, as it cannot be used again."""
    owner.require_reader(context)
    own, wanted = Wanted(promise, day_for(context, promise)), waiting(context)
    if histories.recent(context, promise).is_proven(own.day):
        return Outcome()
    if own not in wanted:
        raise refusals.not_due(promise, own.day)
    if not context.pictures:
        raise Misused("No picture came with the user's last messages. Ask them to send it, by itself.")
    if own.day >= context.today and clauses.has(context.words or "", "yesterday", vocabulary.load()):
        return Outcome([notices.PhotoFailed(photo_text.said_to_be_earlier())])
    failures: list[Notice] = []
    for picture in context.pictures[:MOST_PICTURES]:
        try:
            opened = _checked(context, open, picture, own)
            sight = eyes.look(context, opened.jpeg, {each.promise.id: each.shows for each in wanted})
        except NoAnswer as error:
            _note_unseen(context, own, picture, opened)
            return Outcome([notices.PhotoUnseen(str(error))], ask_for_their_word(context, promise).to_confirm)
        except Refused as error:
            failures.append(notices.PhotoFailed(str(error)))
            continue
        shows = wording.one_line(sight.shows)[:_LONGEST_DESCRIPTION]
        if proven := [each for each in wanted if each.promise.id in sight.ids and shows]:
            return _keep(context, proven, picture, opened, shows)
        failures.append(notices.PhotoFailed(photo_text.shows_another_thing(shows, own.shows)))
    return Outcome(failures, ask_for_their_word(context, promise).to_confirm)


def ask_for_their_word(context: Context, promise: Promise) -> Outcome:
    day = day_for(context, promise)
    if not meanings.takes_a_word(histories.recent(context, promise), day):
        return Outcome()
    marking = recording.pinned(context, promise, Marking(promise.id, day, Mark.KEPT))
    return proposals.ask(context, Record((marking,)), context.words or log_text.SENT_A_PHOTO)


def _checked(context: Context, open: Open, picture: Picture, wanted: Wanted) -> Opened:
    if picture.is_forwarded:
        raise photo_text.forwarded()
    opened = open(picture.path)
    sent_on = picture.at.astimezone(context.calendar.zone).date()
    if opened.taken_on is not None and opened.taken_on not in (wanted.day, sent_on):
        raise photo_text.taken_on(opened.taken_on)
    # For the same day it may come again, as after an undo, or once the model is back.
    is_for_this_day = _use(opened, wanted) in state.PHOTOS.of(promise=wanted.promise.id).get(context.ledger)
    used = (state.PHOTOS.of(promise=each.id).get(context.ledger) for each in context.ledger.promises())
    if not is_for_this_day and any(opened.digest in each for each in used):
        raise photo_text.used_before()
    return opened


def _is_late(context: Context, wanted: Wanted, picture: Picture) -> bool:
    """A picture that comes after a deadline does not show that the deed was in time."""
    deadline = hours.deadline(context, *wanted)
    return deadline is not None and picture.at.replace(second=0, microsecond=0) > deadline


def _keep(
    context: Context, proven: Sequence[Wanted], picture: Picture, opened: Opened, shows: str
) -> Outcome:
    late = [each for each in proven if _is_late(context, each, picture)]
    in_time = [each for each in proven if each not in late]
    with context.ledger.transaction():
        # A call that ran beside this one may have been first.
        new = [each for each in in_time if not histories.recent(context, each.promise).is_proven(each.day)]
        about_debts = entries.append(
            context, [_spend(context, each, opened, Kind.KEPT, shows) for each in new]
        )
        recording.note_nothing_to_undo(context, False)
    told: list[Notice] = [notices.DayProven(histories.recent(context, promise), day) for promise, day in new]
    told += [notices.PhotoFailed(photo_text.late(each.promise)) for each in late]
    asked = [action for each in late for action in ask_for_their_word(context, each.promise).to_confirm]
    return Outcome([*told, *about_debts], asked)


def _note_unseen(context: Context, wanted: Wanted, picture: Picture, opened: Opened) -> None:
    """That a picture came lets the owner's word keep the day, however much later it is given."""
    if not _is_late(context, wanted, picture):
        with context.ledger.transaction():
            context.ledger.append([_spend(context, wanted, opened, Kind.NOTE, log_text.UNSEEN)])


def _spend(context: Context, wanted: Wanted, opened: Opened, kind: Kind, shows: str) -> Entry:
    """Notes the picture as used, and gives its entry."""
    used = state.PHOTOS.of(promise=wanted.promise.id)
    used.set(context.ledger, f"{used.get(context.ledger)} {_use(opened, wanted)}".strip())
    return Entry(wanted.promise.id, wanted.day, kind, By.DATA, shows, context.now, tool=PHOTO)


def _use(opened: Opened, wanted: Wanted) -> str:
    return f"{opened.digest}@{wanted.day}"
