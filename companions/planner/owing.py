"""What the owner owes: a one-off in the ledger, under the ledger's own checks."""

from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import UTC, datetime, time, timedelta

from ...core import claims
from ...core.notices import Notice
from ...core.records import Mark
from ...core.terms import Promise, Terms
from ...flows import histories
from ...flows.call import Call
from ...flows.promising import promises
from ...flows.proposals import Plan, Proposal
from . import goals, notices, time_words
from .items import Deadline
from .plans import ChangeGoal
from .store import store_of

WARNING = timedelta(hours=1)


@dataclass(frozen=True)
class Owe(Proposal):
    """A promise is due on a day. Its hour becomes the promise's reminder, and a deadline to warn of."""

    name = "planner.owe"
    what: str
    due: datetime
    has_clock: bool = False
    goal: int | None = None

    def plan(self, call: Call) -> Plan | None:
        add = self._add(call)
        if promise := add.existing(call):
            return ChangeGoal(self.goal, promise=promise.id).plan(call) if self.goal else None
        plan = add.plan(call)
        if plan and plan.claims:  # the owner named an hour, and need not have asked for a reminder
            return replace(plan, claims=[claims.Promised(replace(add.terms, remind_at=None))])
        return plan

    def apply(self, call: Call, quote: str) -> list[Notice]:
        told = self._add(call).apply(call, quote)
        promise, store = self.existing(call), store_of(call)
        assert promise is not None
        with store.transaction():
            if told and self.has_clock:
                told.append(self._set_deadline(call, promise))
            if self.goal:
                told += ChangeGoal(self.goal, promise=promise.id).apply(call, quote)
        return told

    def existing(self, call: Call) -> Promise | None:
        return self._add(call).existing(call)

    def _add(self, call: Call) -> promises.Add:
        goals.find_open(call, self.goal)
        remind_at = (_clock(call, self.due),) if self.has_clock else None
        if self.has_clock:
            time_words.require_ahead(call, self.due)
        return promises.Add(Terms(self.what, "once", due=call.calendar.day_of(self.due), remind_at=remind_at))

    def _set_deadline(self, call: Call, promise: Promise) -> Notice:
        warning = self.due - WARNING if self.due - WARNING > call.now else None
        deadline = Deadline(text="", goal=self.goal, at=call.now, due=self.due, promise=promise.id)
        store_of(call).save(deadline if warning else replace(deadline, sent_at=call.now))
        return notices.DeadlineSet(self.due, warning)


def promise_of(call: Call, deadline: Deadline) -> Promise | None:
    """None once it is done, dropped or erased, or no longer has a reminder at that hour."""
    for promise in histories.undropped(call):
        terms = promise.latest
        if promise.id == deadline.promise and terms.due == call.calendar.day_of(deadline.due):
            is_done = histories.whole(call, promise).period(call.today).outcome in (Mark.KEPT, Mark.OFF)
            has_hour = _clock(call, deadline.due) in (terms.remind_at or ())
            return promise if has_hour and not is_done else None
    return None


def move_deadlines(call: Call) -> None:
    """A one-off that is moved to another day takes its hour along, and is warned of again."""
    store = store_of(call)
    days = {promise.id: promise.latest.due for promise in histories.undropped(call)}
    with store.transaction():
        for deadline in store.open(Deadline):
            old_day, new_day = call.calendar.day_of(deadline.due), days.get(deadline.promise)
            if new_day and new_day != old_day:
                due = deadline.due.astimezone(call.calendar.zone) + (new_day - old_day)
                store.save(replace(deadline, due=due.astimezone(UTC), sent_at=None))


def _clock(call: Call, moment: datetime) -> time:
    return moment.astimezone(call.calendar.zone).time().replace(second=0, microsecond=0)
