"""A click is the owner's word, like a command. But it is easier to slip, so one that costs asks first."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from ...core import meanings
from ...core.notices import NoteKept, Notice
from ...core.score import History
from ...display import log_text, question_text, refusals, tab_text, wording
from ...errors import Refused
from ...records import By, Entry, Item, Kind, Mark, State
from .. import histories, owner
from ..context import Context
from ..days import entries, forecast, recording
from ..days.recording import Marking
from ..money import pricing
from ..promises import locks
from . import routing

OWN = (By.OWNER, By.IMPORT)  # whose answers the owner may clear. A proof and a dispute stay


@dataclass(frozen=True)
class Clicked:
    notices: Sequence[Notice] = ()
    question: str | None = None  # if there is one, nothing was saved
    can_undo: bool = False


def takes_totals(history: History, day: date) -> bool:
    """Whether an amount is the day's whole. Towards a one-off it adds, unless it corrects an earlier day."""
    return not history.promise.terms_on(day).is_once or history.is_progress(day)


def mark(context: Context, marking: Marking, agreed: str | None) -> Clicked:
    """A yes holds for the very question that was shown."""
    routing.hear_command(context)
    with context.ledger.transaction():
        promise = histories.find_open(context, marking.promise_id)
        item = Item(promise.id, recording.placed(context, promise, marking).day)
        if not (new := recording.entries_for(context, [marking], log_text.CLICKED)):
            return Clicked([recording.standing(context, promise, item.day)], can_undo=_is_last(context, item))
        plan = recording.Record((marking,)).plan(context)
        doubt = question_text.word(plan.question, context.render()) if plan and not plan.claims else None
        question = wording.sentences(_cost(context, new), doubt)
        if question and question != agreed:
            return Clicked(question=question)
        told = recording.write(context, [marking], log_text.CLICKED)
        return Clicked(told, can_undo=item.day == marking.day)


def note(context: Context, item: Item, text: str | None) -> Clicked:
    """In place of the day's note. It changes no answer, so no lock bars it."""
    routing.hear_command(context)
    with context.ledger.transaction():
        promise = histories.find_open(context, item.promise_id)
        if item.day > context.today:
            raise refusals.not_come_yet(item.day)
        if not promise.is_due(item.day):
            raise refusals.not_due(promise, item.day)
        if text != histories.since(context, promise, item.day).notes.get(item.day):
            owner.bind(context)
            context.ledger.append([_note(context, item, text)])
            recording.note_nothing_to_undo(context, False)
        return Clicked([NoteKept(promise, is_removed=text is None)])


def clear(context: Context, item: Item, agreed: str | None) -> Clicked:
    """Sets a day back to how it stood before the owner answered."""
    routing.hear_command(context)
    with context.ledger.transaction():
        promise = histories.find_open(context, item.promise_id)
        history = histories.since(context, promise, min(item.day, context.today))
        if not meanings.can_be_cleared(history, item.day):
            raise Refused(tab_text.not_cleared())
        own = (each for each in history.entries if each.day == item.day and each.by in OWN)
        new = recording.undoing(context, [each for each in own if each.kind is not Kind.NOTE])
        question = _cost(context, new)
        terms = promise.terms_on(item.day)
        if new and not question and terms.stake and (terms.silence_is_miss or terms.is_pooled):
            question = tab_text.silence_will_cost(terms)
        if question and question != agreed:
            return Clicked(question=question)
        owner.bind(context)
        if new and (note := history.notes.get(item.day)):  # it may have come with one of the answers
            new.append(_note(context, item, note))
        about_debts = entries.append(context, new)
        recording.note_nothing_to_undo(context, True)
        return Clicked([recording.standing(context, promise, item.day), *about_debts])


def undo(context: Context, item: Item, agreed: str | None) -> Clicked:
    """Takes back the last record, unless the owner has made another since, in the chat."""
    routing.hear_command(context)
    with context.ledger.transaction():
        last = recording.last_answer(context)
        if not _are_clicks_on(last, item):
            raise Refused(tab_text.not_the_last())
        question = _cost(context, recording.undoing(context, last))
        if question and question != agreed:
            return Clicked(question=question)
        return Clicked(recording.undo(context))


def _note(context: Context, item: Item, text: str | None) -> Entry:
    return Entry(*item, Kind.NOTE, By.OWNER, log_text.CLICKED, context.now, note=text)


def _is_last(context: Context, item: Item) -> bool:
    try:
        return _are_clicks_on(recording.last_answer(context), item)
    except Refused:  # there is nothing to undo
        return False


def _are_clicks_on(last: Sequence[Entry], item: Item) -> bool:
    return {(each.promise_id, each.day, each.quote) for each in last} == {(*item, log_text.CLICKED)}


def _cost(context: Context, new: Sequence[Entry]) -> str | None:
    """Of entries for one day of one promise."""
    if not new or new[0].kind is Kind.NOTE:
        return None
    if owed := [each for each in forecast.debts_after(context, new) if each.debt.state is State.OWED]:
        return tab_text.makes_debts(owed)
    promise, day = histories.find_open(context, new[0].promise_id), new[0].day
    period = forecast.lost_stake(context, promise, day, new)
    if period is not None and forecast.lost_stake(context, promise, day) is None:
        return tab_text.will_make_a_debt(period, pricing.risen(context, promise, period.last_day))
    if new[0].kind is Kind.OFF and (used := locks.sick_days_with(context, promise, day)):
        return tab_text.spends_a_sick_day(promise, locks.SICK_DAYS - used, locks.SICK_WINDOW)
    before = histories.since(context, promise, min(day, context.today))
    after = History(promise, [*before.entries, *new], context.today).period(day)
    if (
        after.terms.is_pooled
        and after.outcome is Mark.MISSED
        and before.period(day).outcome is not Mark.MISSED
    ):
        return tab_text.loses(after.terms)
    return None
