"""Making and closing goals, follow-ups, commitments and decisions."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from typing import TypeVar

from ... import histories, owner, promises, wording
from ...call import Call
from ...errors import Refused, Unsure
from ...score import Mark
from ...terms import MAX_OPEN, Promise, Terms
from . import times
from .items import HORIZONS, Card, Commitment, Decision, FollowUp, Goal, GoalStatus, Horizon, Item, Timed
from .store import NAMES, Store

T = TypeVar("T", bound=Item)


@dataclass(frozen=True)
class Desk:
    """A call, with the planner's store at hand."""

    call: Call
    store: Store

    def lineage(self, id: int | None) -> Iterator[Goal]:
        """The goal, and those above it up to the root."""
        while id is not None:
            goal = self.store.get(Goal, id)
            yield goal
            id = goal.goal

    def serves(self, id: int | None) -> str:
        return f"Goal: {wording.safe(self.store.get(Goal, id).text, 80)}" if id else "No goal attached"


def describe(call: Call, item: Item) -> str:
    text = wording.safe(item.text)
    match item:
        case Goal():
            return f"{text} ({item.horizon}{'' if item.status == 'open' else f', {item.status}'})"
        case Commitment():
            return f"{wording.safe(item.who)} owes you: {text}, by {times.show(call, item.due)}"
        case Decision():
            return f"{text}, because {wording.safe(item.reason)}; review {times.show(call, item.due)}"
        case FollowUp():
            return f"{text}, {times.show(call, item.due)}"
    return text


def add(desk: Desk, item: T) -> T:
    """The same item twice is one item."""
    owner.require_quote(desk.call, item.quote)
    with desk.call.ledger.transaction():
        owner.bind(desk.call)
    with desk.store.transaction():
        parent = next(desk.lineage(item.goal), None)
        if (
            isinstance(item, Goal)
            and parent
            and HORIZONS.index(parent.horizon) >= HORIZONS.index(item.horizon)
        ):
            raise Refused(
                f"A {item.horizon} goal cannot sit under a {parent.horizon} goal. Choose a longer one."
            )
        same = desk.store.open(type(item))
        for each in same:
            if each.goal == item.goal and describe(desk.call, each) == describe(desk.call, item):
                return each
        if len(same) >= MAX_OPEN:
            raise Refused(f"There are already {MAX_OPEN} open. Close one with /planner done <id>.")
        item = desk.store.save(item)
    desk.call.say(f"Saved {NAMES[type(item)]} {item.id}: {describe(desk.call, item)}.")
    return item


def add_goal(desk: Desk, horizon: Horizon, title: str, parent: int | None, quote: str) -> Goal:
    now = desk.call.now
    return add(desk, Goal(text=title, goal=parent, at=now, quote=quote, horizon=horizon, moved_at=now))


def update_goal(desk: Desk, id: int, status: GoalStatus | None, promise_id: int | None, quote: str) -> Goal:
    """Any update is movement, and so is one that changes nothing else."""
    owner.require_quote(desk.call, quote)
    with desk.store.transaction():
        goal, attached = desk.store.get(Goal, id), ""
        if promise_id is not None:
            attached = f", with the promise {wording.safe(histories.find_open(desk.call, promise_id).what)}"
            goal = replace(goal, promises=tuple(sorted({*goal.promises, promise_id})))
        goal = replace(goal, status=status or goal.status, moved_at=desk.call.now)
        goal = _save_changed(desk, goal) if status else desk.store.save(goal)
    desk.call.say(f"Updated goal {id}: {describe(desk.call, goal)}{attached}.")
    return goal


def _save_changed(desk: Desk, item: T) -> T:
    """The owner's own change withdraws any card that would change the same thing."""
    for card in desk.store.open(Card):
        if card.effect and card.effect.target == item.id:
            desk.store.save(replace(card, status="withdrawn"))
    return desk.store.save(item)


def reword(desk: Desk, id: int, text: str, quote: str) -> None:
    owner.require_quote(desk.call, quote)
    with desk.store.transaction():
        item = desk.store.save(replace(desk.store.get(Item, id), text=text))
    desk.call.say(f"Updated {NAMES[type(item)]} {id}: {describe(desk.call, item)}.")


def move(desk: Desk, id: int, due: datetime, quote: str) -> Timed:
    owner.require_quote(desk.call, quote)
    with desk.store.transaction():
        item = _save_changed(desk, replace(desk.store.get(Timed, id), due=due, sent_at=None, status="open"))
    desk.call.say(f"Moved {NAMES[type(item)]} {id}: {describe(desk.call, item)}.")
    return item


def close(desk: Desk, id: int, status: str, quote: str, kind: type[Item] = Item) -> Item:
    owner.require_quote(desk.call, quote)
    with desk.store.transaction():
        item = desk.store.get(kind, id)
        if isinstance(item, Card) or (isinstance(item, Decision) and status == "done"):
            how = "answer yes|no|skip" if isinstance(item, Card) else f"decision {id} keep|revise"
            raise Refused(f"{id} is a {NAMES[type(item)]}. Use /planner {how}")
        item = _save_changed(desk, replace(item, status=status))
        if (goal := next(desk.lineage(item.goal), None)) is not None:
            desk.store.save(replace(goal, moved_at=desk.call.now))
    desk.call.say(f"{NAMES[type(item)].capitalize()} {id} is {status}: {wording.safe(item.text)}.")
    return item


def promise(desk: Desk, what: str, due: datetime, goal_id: int | None, quote: str) -> Promise:
    """What the owner owes is the ledger's one-off, under the ledger's own checks."""
    goal = next(desk.lineage(goal_id), None)
    terms = Terms(what, "once", due=due.astimezone(desk.call.calendar.zone).date())
    try:
        made = promises.add(desk.call, terms, quote)
    except Unsure:
        if goal is not None:
            desk.store.save(replace(goal, awaits=what))
        raise
    if goal is not None:
        update_goal(desk, goal.id, None, made.id, quote)
    return made


def attach_confirmed(desk: Desk) -> None:
    for goal in (each for each in desk.store.open(Goal) if each.awaits):
        for made in histories.undropped(desk.call):
            if made.what == goal.awaits and made.versions[0].at == desk.call.now:
                desk.store.save(replace(goal, promises=(*goal.promises, made.id), awaits=None))


def attached(desk: Desk, goal: Goal) -> list[Promise]:
    return [each for each in desk.call.ledger.promises() if each.id in goal.promises]


def last_moved(desk: Desk, goal: Goal) -> datetime:
    """Keeping an attached promise moves a goal, and so does any movement below it."""
    moments = [goal.moved_at]
    for each in attached(desk, goal):
        history = histories.since(desk.call, each, desk.call.calendar.day_of(goal.moved_at))
        moments += [
            entry.at
            for entry in history.entries
            if history.mark(entry.day) is Mark.KEPT or (entry.amount and each.latest.target)
        ]
    return max(moments + [last_moved(desk, child) for child in desk.store.goals() if child.goal == goal.id])
