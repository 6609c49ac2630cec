"""The one proposal with which the weekly report may end."""

from __future__ import annotations

from contextlib import suppress

from ... import state
from ...core import coaching
from ...core.coaching import Advice
from ...display import log_text
from ...errors import Misused
from ...records import Action
from ...terms import Promise
from ...values.periods import WEEK, Span
from .. import histories, proposals
from ..context import Context
from ..promises import changes, locks, model_texts

RESTS = 4 * WEEK


def propose(context: Context, week: Span) -> tuple[Advice, Action] | None:
    """What is too hard comes first. Whatever the answer, that promise then gets none for a while."""
    if not context.settings.coach or not context.is_own_chat:
        return None
    since = week.first - coaching.EASY_WEEKS * WEEK
    loaded = (
        histories.since(context, each, since)
        for each in histories.current(context)
        if _may_get_one(context, each)
    )
    found = [advice for history in loaded if (advice := coaching.advice(history, week))]
    for advice in sorted(found, key=lambda each: not each.is_smaller):
        promise = advice.promise
        with suppress(Misused):  # the new terms do not go with the promise's others
            change = changes.Change(promise.id, model_texts.check(advice.terms, promise.latest).terms)
            (action,) = proposals.ask(context, change, log_text.PROPOSED).to_confirm
            state.PROPOSED_ON.of(promise=promise.id).set(context.ledger, context.today)
            return advice, action
    return None


def _may_get_one(context: Context, promise: Promise) -> bool:
    last = state.PROPOSED_ON.of(promise=promise.id).get(context.ledger)
    is_resting = last is not None and context.today - last <= RESTS
    return not (is_resting or locks.is_locked(context, promise) or promise.time_off(context.today))
