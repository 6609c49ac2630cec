"""An owner who has gone quiet gets one short message a week, and an easy way back."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from ...core import notices, questions
from ...core.notices import Notice, Revision
from ...core.periods import DAY, WEEK, Span
from ...core.records import Action, CheckIn, Item
from ...core.score import History
from ...core.terms import Pause, Promise
from .. import histories, proposals
from ..call import Call
from ..money import debts
from ..promising import locks
from ..proposals import Plan, Proposal

SILENT_CHECKINS = 5

_SINCE = "away_since"


@dataclass(frozen=True)
class Welcome:
    notices: Sequence[Notice] = ()
    to_ask: Sequence[Action] = ()


@dataclass(frozen=True)
class TakeDaysOff(Proposal):
    """Only the days with no answer become days off: a pause changes no other."""

    name = "days_off"
    first: date
    last: date

    def plan(self, call: Call) -> Plan | None:
        free = self._free(call)
        return Plan(questions.TakeDaysOff(tuple(free), Span(self.first, self.last))) if free else None

    def apply(self, call: Call, quote: str) -> list[Notice]:
        told: list[Notice] = []
        for promise in self._free(call):
            pause = Pause(self.first, self.last, True, quote, call.now)
            call.ledger.add_pause(promise.id, pause)
            told.append(notices.PromiseChanged(Revision(promise, pause=pause)))
            told += debts.review(call, histories.find(call, promise.id), Span(self.first, self.last))
        return told

    def _free(self, call: Call) -> list[Promise]:
        gap = Span(self.first, self.last)
        return [
            history.promise
            for history in _with_gaps(call, gap)
            if not (locks.is_locked(call, history.promise) or history.promise.latest.is_once)
            and not _is_filled_in(history, gap)
        ]


def is_away(call: Call, earlier: Sequence[CheckIn]) -> bool:
    last_seen = call.ledger.presence().last_seen
    unheard = [each for each in earlier if each.items and (last_seen is None or each.put_at > last_seen)]
    if len(unheard) < SILENT_CHECKINS and not any(each.is_digest for each in unheard):
        if call.ledger.value(_SINCE) is not None:  # back by a tap or a click, where there is no welcome
            call.ledger.set_value(_SINCE, None)
        return False
    if call.ledger.value(_SINCE) is None:
        call.ledger.set_value(_SINCE, str(unheard[0].day))
    return True


def digest(loaded: Mapping[int, History], earlier: Sequence[CheckIn], day: date) -> list[Item]:
    """The week's unanswered days, once a week has passed since the last message."""
    if any(each.items and each.day > day - WEEK for each in earlier):
        return []
    week = Span(day - WEEK, day - DAY)
    return [Item(id, on) for id, history in loaded.items() for on in week.days() if history.awaits(on)]


def welcome_back(call: Call) -> Welcome:
    """For the owner's first message after an absence."""
    if not call.is_own_chat or (since := call.ledger.value(_SINCE)) is None:
        return Welcome()
    call.ledger.set_value(_SINCE, None)
    gap = Span(date.fromisoformat(since), call.today - DAY)
    if not _with_gaps(call, gap):
        return Welcome()
    proposal = TakeDaysOff(*gap)
    plan = proposal.plan(call)
    to_ask = [proposals.action(call, proposal, plan, "yes")] if plan else []
    return Welcome([notices.WelcomeBack(gap)], to_ask)


def _with_gaps(call: Call, gap: Span) -> list[History]:
    loaded = (histories.since(call, promise, gap.first) for promise in histories.undropped(call))
    return [history for history in loaded if any(map(history.awaits, gap.days()))]


def _is_filled_in(history: History, gap: Span) -> bool:
    """A week's report need not name each day. Days off would shrink its target to those that it names."""
    return any(history.promise.terms_on(day).is_pooled and history.log(day).is_report for day in gap.days())
