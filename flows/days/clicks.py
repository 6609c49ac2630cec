"""A click is the owner's word, like a command. But it is easier to slip, so one that costs asks first."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date

from ...core.errors import Refused
from ...core.notices import DebtStands, Notice
from ...core.periods import DAY
from ...core.records import Entry, Item, Mark, State
from ...core.score import History, Period
from ...core.terms import Promise
from ...display import question_text, tab_text
from .. import histories
from ..call import Call
from ..money import debts, losses, pricing
from ..talk import hearing
from . import recording
from .recording import Marking


@dataclass(frozen=True)
class Outcome:
    notices: Sequence[Notice] = ()
    question: str | None = None  # if there is one, nothing was saved


class _NotAgreed(Exception):
    """Rolls the write back."""


def takes_totals(history: History, day: date) -> bool:
    """Whether an amount is the day's whole. Towards a one-off it adds, unless it corrects an earlier day."""
    return not history.promise.terms_on(day).is_once or history.is_progress(day)


def mark(call: Call, marking: Marking, agreed: str | None) -> Outcome:
    item = Item(marking.promise_id, marking.day)
    plan = None if marking.amount is None else recording.Record((marking,)).plan(call)
    leap = question_text.word(plan.question, call.scene()) if plan and not plan.claims else None
    return _write(call, item, agreed, lambda: recording.write(call, [marking], tab_text.CLICKED), leap)


def undo(call: Call, item: Item, agreed: str | None) -> Outcome:
    """Takes back the last record, unless the owner has made another since, in the chat."""

    def require_the_click(entry: Entry) -> None:
        if Item(entry.promise_id, entry.day) != item or entry.quote != tab_text.CLICKED:
            raise Refused(tab_text.NOT_THE_LAST)

    return _write(call, item, agreed, lambda: recording.undo(call, require_the_click))


def _write(
    call: Call, item: Item, agreed: str | None, write: Callable[[], list[Notice]], doubt: str | None = None
) -> Outcome:
    """Only the write itself can tell what it costs. A yes holds for the very question that was shown."""
    hearing.hear_command(call)
    question = None
    try:
        with call.ledger.transaction():
            promise = histories.find_open(call, item.promise_id)
            was_lost = _lost_stake(call, promise, item.day) is not None
            known = {debt.id for debt in debts.find(call)}  # a correction tells of those that it lowers
            told = write()
            new = [each for each in told if isinstance(each, DebtStands) and each.debt.id not in known]
            cost = _question(call, promise, item.day, new, was_lost=was_lost)
            question = " ".join(filter(None, [cost, doubt])) or None
            if question not in (None, agreed):
                raise _NotAgreed
    except _NotAgreed:
        return Outcome(question=question)
    return Outcome(told)


def _question(
    call: Call, promise: Promise, day: date, new: Sequence[DebtStands], *, was_lost: bool
) -> str | None:
    if owed := [each for each in new if each.debt.state is State.OWED]:
        return tab_text.makes_debts(owed)
    period = _lost_stake(call, promise, day)
    if period is None or was_lost:
        return None
    return tab_text.will_make_a_debt(period, pricing.risen(call, promise, period.last_day))


def _lost_stake(call: Call, promise: Promise, day: date) -> Period | None:
    """The day's period, if it has a stake and is lost once today is over, when a short amount is a miss."""
    entries = histories.since(call, promise, min(day, call.today)).entries
    history = History(promise, entries, call.today + DAY)
    period = history.period(day)
    can_fall_due = period.last_day >= max(promise.stakes_from, call.today - histories.RECENT)
    if not (period.terms.stake and period.outcome is Mark.MISSED and can_fall_due):
        return None
    return period if losses.is_firmly_missed(call, history, period) else None
