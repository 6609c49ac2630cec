"""What some entries would cost, worked out before they are written."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date

from ...core.notices import DebtStands
from ...core.score import History, Period
from ...records import Debt, Entry, Kind, Mark
from ...terms import Promise
from ...values.periods import DAY
from .. import histories
from ..context import Context
from ..money import debts, losses, permission


def debts_after(context: Context, new: Sequence[Entry]) -> list[DebtStands]:
    """Those that would fall due at once."""
    due: list[Debt] = []
    for promise in histories.undropped(context):
        # A kept day can lose nothing.
        if own := [each for each in new if each.promise_id == promise.id and each.kind is not Kind.KEPT]:
            history = History(promise, [*histories.recent(context, promise).entries, *own], context.today)
            due += debts.fallen_due(context, history)
    return [permission.standing(context, debt) for debt in due]


def lost_stake(context: Context, promise: Promise, day: date, new: Sequence[Entry] = ()) -> Period | None:
    """The day's period, if it has a stake and is lost once today is over, when a short amount is a miss."""
    entries = histories.since(context, promise, min(day, context.today)).entries
    history = History(promise, [*entries, *new], context.today + DAY)
    period = history.period(day)
    can_fall_due = period.last_day >= max(promise.stakes_from, context.today - histories.RECENT)
    if not (period.terms.stake and period.outcome is Mark.MISSED and can_fall_due):
        return None
    return period if losses.is_firmly_missed(context, history, period) else None
