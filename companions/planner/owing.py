"""What the owner owes: a one-off in the ledger, under the ledger's own checks."""

from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta

from ...core import claims
from ...core.notices import Notice
from ...core.planner import notices
from ...flows.context import Context
from ...flows.promises import promises
from ...flows.proposals import Plan, Proposal
from ...terms import Promise, Terms
from . import evidence, goals, time_words
from .plans import ChangeGoal

WARNING = timedelta(hours=1)


@dataclass(frozen=True)
class Owe(Proposal):
    """A promise is due on a day. If an hour is named, that is its deadline, with a reminder before it."""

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
        if plan and (goal := goals.find(context, self.goal)):
            plan = replace(plan, question=notices.UnderGoal(goal, plan.question))
        when = time_words.When(self.due, self.has_clock)
        if plan and not evidence.holds_what_is_owed(context, self.what, when, self.goal):
            return replace(plan, claims=())
        if plan and plan.claims:  # the owner named an hour, and need not have asked for a reminder
            return replace(plan, claims=[claims.Promised(replace(add.terms, remind_at=None))])
        return plan

    def apply(self, context: Context, quote: str) -> list[Notice]:
        told = [*self._add(context).apply(context, quote), notices.IsScored()]
        promise = self.existing(context)
        assert promise is not None
        if self.goal:
            told += ChangeGoal(self.goal, promise=promise.id).apply(context, quote)
        return told

    def existing(self, context: Context) -> Promise | None:
        return self._add(context).existing(context)

    def _add(self, context: Context) -> promises.Add:
        goals.find_open(context, self.goal)
        terms = Terms(self.what, "once", due=context.calendar.day_of(self.due))
        if not self.has_clock:
            return promises.Add(terms)
        time_words.require_ahead(context, self.due)
        warning = self.due - WARNING
        remind_at = (_clock(context, warning),) if context.calendar.day_of(warning) == terms.due else None
        return promises.Add(replace(terms, by=_clock(context, self.due), remind_at=remind_at))


def _clock(context: Context, moment: datetime) -> time:
    return moment.astimezone(context.calendar.zone).time().replace(second=0, microsecond=0)
