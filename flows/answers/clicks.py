"""A click is the owner's word, like a command. But it is easier to slip, so one that costs asks first."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from ...core.notices import Notice
from ...core.score import History
from ...display import question_text, tab_text
from ...errors import Refused
from ...records import Entry, Item, State
from .. import histories
from ..context import Context
from ..days import forecast, recording
from ..days.recording import Marking
from ..money import pricing
from . import routing


@dataclass(frozen=True)
class Clicked:
    notices: Sequence[Notice] = ()
    question: str | None = None  # if there is one, nothing was saved


def takes_totals(history: History, day: date) -> bool:
    """Whether an amount is the day's whole. Towards a one-off it adds, unless it corrects an earlier day."""
    return not history.promise.terms_on(day).is_once or history.is_progress(day)


def mark(context: Context, marking: Marking, agreed: str | None) -> Clicked:
    """A yes holds for the very question that was shown."""
    routing.hear_command(context)
    with context.ledger.transaction():
        new = recording.entries_for(context, [marking], tab_text.CLICKED)
        plan = recording.Record((marking,)).plan(context)
        doubt = question_text.word(plan.question, context.render()) if plan and not plan.claims else None
        question = " ".join(filter(None, [_cost(context, new), doubt]))
        if question and question != agreed:
            return Clicked(question=question)
        return Clicked(recording.write(context, [marking], tab_text.CLICKED))


def undo(context: Context, item: Item, agreed: str | None) -> Clicked:
    """Takes back the last record, unless the owner has made another since, in the chat."""
    routing.hear_command(context)
    with context.ledger.transaction():
        last = recording.last_answer(context)
        if any(Item(each.promise_id, each.day) != item or each.quote != tab_text.CLICKED for each in last):
            raise Refused(tab_text.NOT_THE_LAST)
        question = _cost(context, recording.undoing(context, last))
        if question and question != agreed:
            return Clicked(question=question)
        return Clicked(recording.undo(context))


def _cost(context: Context, new: Sequence[Entry]) -> str | None:
    """Of entries for one day of one promise."""
    if not new:
        return None
    if owed := [each for each in forecast.debts_after(context, new) if each.debt.state is State.OWED]:
        return tab_text.makes_debts(owed)
    promise, day = histories.find_open(context, new[0].promise_id), new[0].day
    period = forecast.lost_stake(context, promise, day, new)
    if period is None or forecast.lost_stake(context, promise, day) is not None:
        return None
    return tab_text.will_make_a_debt(period, pricing.risen(context, promise, period.last_day))
