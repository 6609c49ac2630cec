"""What the owner owes: a one-off in the ledger, under the ledger's own checks."""

from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import UTC, datetime, time, timedelta

from ...core import claims
from ...core.notices import Notice
from ...flows import histories
from ...flows.context import Context
from ...flows.promises import promises
from ...flows.proposals import Plan, Proposal
from ...records import Mark
from ...terms import Promise, Terms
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

    def plan(self, context: Context) -> Plan | None:
        add = self._add(context)
        if promise := add.existing(context):
            return ChangeGoal(self.goal, promise=promise.id).plan(context) if self.goal else None
        plan = add.plan(context)
        if plan and plan.claims:  # the owner named an hour, and need not have asked for a reminder
            return replace(plan, claims=[claims.Promised(replace(add.terms, remind_at=None))])
        return plan

    def apply(self, context: Context, quote: str) -> list[Notice]:
        told = self._add(context).apply(context, quote)
        promise, store = self.existing(context), store_of(context)
        assert promise is not None
        with store.transaction():
            if told and self.has_clock:
                told.append(self._set_deadline(context, promise))
            if self.goal:
                told += ChangeGoal(self.goal, promise=promise.id).apply(context, quote)
        return told

    def existing(self, context: Context) -> Promise | None:
        return self._add(context).existing(context)

    def _add(self, context: Context) -> promises.Add:
        goals.find_open(context, self.goal)
        remind_at = (_clock(context, self.due),) if self.has_clock else None
        if self.has_clock:
            time_words.require_ahead(context, self.due)
        return promises.Add(
            Terms(self.what, "once", due=context.calendar.day_of(self.due), remind_at=remind_at)
        )

    def _set_deadline(self, context: Context, promise: Promise) -> Notice:
        warning = self.due - WARNING if self.due - WARNING > context.now else None
        deadline = Deadline(text="", goal=self.goal, at=context.now, due=self.due, promise=promise.id)
        store_of(context).save(deadline if warning else replace(deadline, sent_at=context.now))
        return notices.DeadlineSet(self.due, warning)


def promise_of(context: Context, deadline: Deadline) -> Promise | None:
    """None once it is done, dropped or erased, or no longer has a reminder at that hour."""
    for promise in histories.undropped(context):
        terms = promise.latest
        if promise.id == deadline.promise and terms.due == context.calendar.day_of(deadline.due):
            is_done = histories.whole(context, promise).period(context.today).outcome in (Mark.KEPT, Mark.OFF)
            has_hour = _clock(context, deadline.due) in (terms.remind_at or ())
            return promise if has_hour and not is_done else None
    return None


def move_deadlines(context: Context) -> None:
    """A one-off that is moved to another day takes its hour along, and is warned of again."""
    store = store_of(context)
    days = {promise.id: promise.latest.due for promise in histories.undropped(context)}
    with store.transaction():
        for deadline in store.open(Deadline):
            old_day, new_day = context.calendar.day_of(deadline.due), days.get(deadline.promise)
            if new_day and new_day != old_day:
                due = deadline.due.astimezone(context.calendar.zone) + (new_day - old_day)
                store.save(replace(deadline, due=due.astimezone(UTC), sent_at=None))


def _clock(context: Context, moment: datetime) -> time:
    return moment.astimezone(context.calendar.zone).time().replace(second=0, microsecond=0)
