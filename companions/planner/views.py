"""Gathers what the planner shows: everything tracked, the day's facts, and why it spoke."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date, datetime, timedelta

from ...core.planner.items import Card, Commitment, Decision, FollowUp, Goal, Timed
from ...core.planner.notices import Shown
from ...core.planner.views import Agenda, Branch, Brief, Pressing, Tracked, Why
from ...core.views import Standing
from ...display.planner import refusals
from ...flows import histories, owner
from ...flows.context import Context
from ...flows.money import debts
from ...flows.views import overview
from ...records import Mark
from ...terms import Promise
from . import cards, goals, timetable
from .store import store_of

SNOOZABLE = timedelta(hours=3)


def tracked(context: Context) -> Tracked:
    owner.require_reader(context)
    store = store_of(context)
    ended = {goal.id for goal in store.goals() if goal.is_closed}
    return Tracked(
        goals.tree(context),
        sorted((each for each in store.open(FollowUp) if each.goal not in ended), key=_due),
        sorted(store.open(Commitment), key=_due),
        owed(context),
        sorted(store.open(Decision), key=_due),
        open_cards(context),
    )


def owed(context: Context, until: date = date.max) -> list[Promise]:
    """The one-offs that are due by this day, and not done."""
    found = []
    for promise in histories.undropped(context):
        terms = promise.latest
        if terms.is_once and terms.reach is None and (terms.due or date.max) <= until:
            is_done = histories.whole(context, promise).period(context.today).outcome is Mark.KEPT
            if not is_done and histories.is_current(context, promise):
                found.append(promise)
    return found


def listed_promise(context: Context, id: int) -> Promise | None:
    """If it is a one-off, or is under a goal."""
    promise = next((each for each in histories.current(context) if each.id == id), None)
    is_attached = any(id in goal.promises for goal in store_of(context).open(Goal))
    return promise if promise and (is_attached or promise.latest.is_once) else None


def open_cards(context: Context) -> list[Shown]:
    return [
        cards.show(context, card) for card in store_of(context).open(Card) if not cards.is_moot(context, card)
    ]


def brief(context: Context) -> Brief:
    """Each promise and item stands once, under the nearest goal that it serves."""
    today, timed = context.today, timetable.timed(context)
    items = [each for each in timed if context.calendar.day_of(each.due) <= today or _needs_choice(each)]
    promises = [each for each in overview.standings(context) if _is_on_for_today(each)]
    agendas = []
    for branch in _leaves_first(goals.tree(context)):
        goal = branch.goal
        own = [each for each in promises if each.promise.id in goal.promises]
        promises = [each for each in promises if each.promise.id not in goal.promises]
        since = _stalled_since(context, goal)
        agenda = Agenda(branch, own, [each for each in items if each.goal == goal.id], since)
        items = [each for each in items if each.goal != goal.id]
        if agenda.promises or agenda.items or since or (goal.horizon == "week" and goal.status == "open"):
            agendas.append(agenda)
    return Brief(
        [Agenda(None, promises, items), *agendas],
        debts.current(context),
        open_cards(context),
    )


def pressing(context: Context) -> Pressing:
    store, timed = store_of(context), timetable.timed(context)
    return Pressing(
        [each for each in timed if timetable.comes_at(context, each) <= context.now or _needs_choice(each)],
        [each for each in store.sent() if each.sent_at and context.now - each.sent_at < SNOOZABLE],
        store.open(Card),
        owed(context, context.today),
    )


def why(context: Context, id: int | None) -> Why:
    if (event := store_of(context).event(id)) is None:
        raise refusals.no_such_message(id)
    return Why(event, list(goals.lineage(context, event.goal)))


def _stalled_since(context: Context, goal: Goal) -> datetime | None:
    if goal.horizon != "quarter" or goal.status != "open":
        return None
    moved = goals.last_moved(context, goal)
    return moved if timetable.stalls_at(context, goal, moved) <= context.now else None


def _leaves_first(branches: Sequence[Branch]) -> list[Branch]:
    return [each for branch in branches for each in (*_leaves_first(branch.children), branch)]


def _is_on_for_today(standing: Standing) -> bool:
    history = standing.history
    return history.awaits(history.today) or history.period(history.today).span.last < history.today


def _needs_choice(item: Timed) -> bool:
    return isinstance(item, Decision) and item.needs_choice


def _due(item: Timed) -> datetime:
    return item.due
