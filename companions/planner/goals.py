"""What follows from the goal tree: lineage, movement, weeks, and the tree itself as data."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import datetime

from ...core.planner.items import FollowUp, Goal
from ...core.planner.views import Branch
from ...core.reports import Heading
from ...display.planner import refusals
from ...flows import histories, owner
from ...flows.context import Context
from ...flows.views import overview
from ...records import Mark
from ...values import periods
from ...values.periods import DAY, WEEK, Span
from .store import store_of


def tree(context: Context) -> list[Branch]:
    """A goal whose parent is closed stands as a root."""
    owner.require_reader(context)
    goals = store_of(context).goals()
    live = {goal.id: goal for goal in goals if not goal.is_closed}
    standings = overview.standings(context) if any(goal.promises for goal in live.values()) else []

    def grow(goal: Goal) -> Branch:
        below = [each for each in goals if each.goal == goal.id]
        is_weekly = goal.horizon == "week"
        return Branch(
            goal,
            tuple(each for each in standings if each.promise.id in goal.promises),
            tuple(grow(each) for each in below if each.id in live),
            done=sum(each.status == "done" for each in below),
            week=week_number(context, goal) if is_weekly else None,
            due=max(first_week(context, goal).last, histories.this_week(context).last) if is_weekly else None,
        )

    return [grow(goal) for goal in live.values() if goal.goal not in live]


def headings(context: Context) -> list[Heading]:
    """A promise stands under the nearest of its goals. One that was finished lately still counts."""
    since = context.now - WEEK
    goals = [
        goal
        for goal in store_of(context).goals()
        if goal.promises and (not goal.is_closed or (goal.status == "done" and goal.moved_at > since))
    ]
    goals.sort(key=lambda goal: -len(list(lineage(context, goal.id))))
    return [Heading(goal.text, goal.promises) for goal in goals]


def lineage(context: Context, id: int | None) -> Iterator[Goal]:
    """The goal, and those above it up to the root."""
    while id is not None:
        goal = store_of(context).get(Goal, id)
        yield goal
        id = goal.goal


def find(context: Context, id: int | None) -> Goal | None:
    return next(lineage(context, id), None)


def find_open(context: Context, id: int | None) -> Goal | None:
    if (goal := find(context, id)) and goal.is_closed:
        raise refusals.goal_is_closed(goal)
    return goal


def follow_ups(context: Context) -> list[FollowUp]:
    """Those still to be sent. A goal that is not open holds its own back."""
    store = store_of(context)
    resting = {goal.id for goal in store.goals() if goal.status != "open"}
    return [each for each in store.open(FollowUp) if each.goal not in resting]


def last_moved(context: Context, goal: Goal) -> datetime:
    """Keeping an attached promise moves a goal, and so does any movement below it."""
    moments = [goal.moved_at]
    for promise in (each for each in context.ledger.promises() if each.id in goal.promises):
        history = histories.since(context, promise, context.calendar.day_of(goal.moved_at))
        moments += [
            entry.at
            for entry in history.entries
            if history.mark(entry.day) is Mark.KEPT or (entry.amount and promise.latest.target)
        ]
    if goal.horizon != "week":
        moments += [last_moved(context, each) for each in store_of(context).goals() if each.goal == goal.id]
    return max(moments)


def first_week(context: Context, goal: Goal) -> Span:
    """A goal that is set on a week's last day is meant for the coming one."""
    return periods.week_of(context.calendar.day_of(goal.at) + DAY, context.settings.week_starts)


def week_number(context: Context, goal: Goal) -> int:
    return max((context.today - first_week(context, goal).first) // WEEK, 0) + 1
