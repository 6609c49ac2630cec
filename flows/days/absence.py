"""An owner who has gone quiet gets one short message a week, and an easy way back."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from ... import state
from ...core import notices, questions
from ...core.notices import Notice, Revision
from ...core.score import History
from ...records import CheckIn, Item
from ...terms import Pause, Promise
from ...values.periods import DAY, WEEK, Span
from .. import histories, proposals
from ..context import Context
from ..money import debts
from ..promises import locks
from ..proposals import Outcome, Plan, Proposal

SILENT_CHECKINS = 5


@dataclass(frozen=True)
class TakeDaysOff(Proposal):
    """Only the days with no answer become days off: a pause changes no other."""

    name = "days_off"
    first: date
    last: date

    def plan(self, context: Context) -> Plan | None:
        free = self._free(context)
        return Plan(questions.TakeDaysOff(tuple(free), Span(self.first, self.last))) if free else None

    def apply(self, context: Context, quote: str) -> list[Notice]:
        told: list[Notice] = []
        for promise in self._free(context):
            pause = Pause(self.first, self.last, True, quote, context.now)
            context.ledger.add_pause(promise.id, pause)
            told.append(notices.PromiseChanged(Revision(promise, pause=pause)))
            told += debts.review(context, histories.find(context, promise.id), Span(self.first, self.last))
        return told

    def _free(self, context: Context) -> list[Promise]:
        gap = Span(self.first, self.last)
        return [
            history.promise
            for history in _with_gaps(context, gap)
            if not (locks.is_locked(context, history.promise) or history.promise.latest.is_once)
            and not _is_filled_in(history, gap)
        ]


def is_away(context: Context, earlier: Sequence[CheckIn]) -> bool:
    last_seen = context.ledger.presence().last_seen
    unheard = [each for each in earlier if each.items and (last_seen is None or each.put_at > last_seen)]
    if len(unheard) < SILENT_CHECKINS and not any(each.is_digest for each in unheard):
        # The owner came back by a tap or a click, which gets no welcome.
        if state.AWAY_SINCE.get(context.ledger) is not None:
            state.AWAY_SINCE.clear(context.ledger)
        return False
    if state.AWAY_SINCE.get(context.ledger) is None:
        state.AWAY_SINCE.set(context.ledger, unheard[0].day)
    return True


def digest(loaded: Mapping[int, History], earlier: Sequence[CheckIn], day: date) -> list[Item]:
    """The week's unanswered days, once a week has passed since the last message."""
    if any(each.items and each.day > day - WEEK for each in earlier):
        return []
    week = Span(day - WEEK, day - DAY)
    return [Item(id, on) for id, history in loaded.items() for on in week.days() if history.awaits(on)]


def welcome_back(context: Context) -> Outcome:
    """For the owner's first message after an absence."""
    if not context.is_own_chat or (since := state.AWAY_SINCE.get(context.ledger)) is None:
        return Outcome()
    state.AWAY_SINCE.clear(context.ledger)
    gap = Span(since, context.today - DAY)
    if not _with_gaps(context, gap):
        return Outcome()
    return Outcome([notices.WelcomeBack(gap)], proposals.ask(context, TakeDaysOff(*gap), "yes").to_confirm)


def _with_gaps(context: Context, gap: Span) -> list[History]:
    loaded = (histories.since(context, promise, gap.first) for promise in histories.undropped(context))
    return [history for history in loaded if any(map(history.awaits, gap.days()))]


def _is_filled_in(history: History, gap: Span) -> bool:
    """A week's report need not name each day. Days off would shrink its target to those that it names."""
    return any(history.promise.terms_on(day).is_pooled and history.log(day).is_report for day in gap.days())
