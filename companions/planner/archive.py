"""The planner's section of the JSON export, and its import."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from datetime import datetime
from functools import partial
from typing import get_args

from ...core import codec
from ...core.planner.items import (
    HORIZONS,
    Card,
    Commitment,
    Decision,
    Effect,
    Event,
    FollowUp,
    Goal,
    GoalStatus,
    Item,
)
from ...display import wording
from ...display.planner import archive_text, refusals
from ...display.planner.archive_text import Fault
from ...flows.context import Context
from ...terms import MAX_OPEN, MAX_TEXT
from ...transfer.sections import Arrival
from ...values.periods import YEARS
from . import cards
from .store import deadline_as_follow_up, store_of


@dataclass(frozen=True)
class Archive:
    goals: tuple[Goal, ...] = ()
    follow_ups: tuple[FollowUp, ...] = ()
    commitments: tuple[Commitment, ...] = ()
    decisions: tuple[Decision, ...] = ()
    cards: tuple[Card, ...] = ()
    messages: tuple[Event, ...] = ()

    def items(self) -> list[Item]:
        """Each comes after all that it names. A goal may be under a later one, but only a longer one."""
        rest = (*self.follow_ups, *self.commitments, *self.decisions, *self.cards)
        goals = sorted(self.goals, key=lambda goal: (HORIZONS.index(goal.horizon), goal.id))
        return [*goals, *sorted(rest, key=lambda item: item.id)]


def export_section(context: Context) -> Archive | None:
    store = store_of(context)
    if not (items := store.all()):
        return None
    return Archive(
        tuple(each for each in items if isinstance(each, Goal)),
        tuple(each for each in items if isinstance(each, FollowUp)),
        tuple(each for each in items if isinstance(each, Commitment)),
        tuple(each for each in items if isinstance(each, Decision)),
        tuple(each for each in items if isinstance(each, Card)),
        tuple(store.events()),
    )


def import_section(context: Context, text: str) -> Arrival | None:
    archive = codec.load(Archive, _without_deadlines(text))
    _check(archive)
    here = {_identity(item) for item in store_of(context).all()}
    new = [item for item in archive.items() if _identity(item) not in here]
    if not new:
        return None
    return Arrival(
        archive_text.arrivals(Counter(item.kind for item in new)), partial(_save, context, archive)
    )


def _without_deadlines(text: str) -> str:
    section = json.loads(text)
    if not isinstance(section, dict) or not section.get("deadlines"):
        return text
    try:
        follow_ups = [*section.get("follow_ups", ()), *map(deadline_as_follow_up, section["deadlines"])]
    except (KeyError, TypeError, ValueError):
        raise archive_text.damaged(0, Fault.UNREADABLE_DEADLINE) from None
    return json.dumps({**section, "follow_ups": follow_ups})


def _save(context: Context, archive: Archive) -> None:
    """In an empty planner each item keeps its id. Beside others, it gets the next one."""
    store = store_of(context)
    with store.transaction():
        here = {_identity(item): item.id for item in store.all()}
        ids: dict[int | None, int] = {}
        for item in archive.items():
            ids[item.id] = (
                here.get(_identity(item)) or store.save(_rehomed(context, item, ids, is_first=not here)).id
            )
        known = {(event.at, event.cause) for event in store.events()}
        for event in archive.messages:
            if (event.at, event.cause) not in known:
                # A file may have been edited, and `why` shows these as they are.
                text, cause = (
                    "\n".join(map(wording.defused, each.split("\n"))) for each in (event.text, event.cause)
                )
                store.log(Event(event.at, text, cause, ids.get(event.goal)))


def _rehomed(context: Context, item: Item, ids: Mapping[int | None, int], *, is_first: bool) -> Item:
    item = replace(item, id=item.id if is_first else 0, goal=ids.get(item.goal))
    if not isinstance(item, Card):
        return item
    if item.effect:
        item = replace(item, effect=replace(item.effect, target=ids.get(item.effect.target)))
    if item.is_closed:
        return item
    # It may have been answered since the export, so it is asked afresh and silence decides nothing.
    number = cards.free_number(store_of(context).open(Card))
    return replace(item, number=number, asks=0, asked_at=None, is_held=True)


def _identity(item: Item) -> tuple[object, ...]:
    """What no edit changes."""
    return item.kind, item.at, item.quote


def _check(archive: Archive) -> None:
    earlier: dict[int | None, Item] = {}
    for item in archive.items():
        if fault := next(_faults(item, earlier), None):
            raise archive_text.damaged(item.id, fault)
        earlier[item.id] = item
    for event in archive.messages:
        if not _is_real(event.at):
            raise archive_text.damaged(event.id, Fault.MESSAGE_TIME)
    counts = Counter(item.kind for item in earlier.values() if item.status == "open" and item.text)
    if max(counts.values(), default=0) > MAX_OPEN:
        raise refusals.too_many()


def _faults(item: Item, earlier: Mapping[int | None, Item]) -> Iterator[Fault]:
    values: Sequence[object] = [getattr(item, each.name) for each in fields(item)]
    parent = earlier.get(item.goal)
    if item.id in earlier or not 0 < item.id < 2**53:
        yield Fault.ID
    if item.goal is not None and not isinstance(parent, Goal):
        yield Fault.NO_GOAL
    if isinstance(item, Goal) and isinstance(parent, Goal) and not parent.can_hold(item.horizon):
        yield Fault.SHORT_PARENT
    if any(isinstance(each, str) and len(each) > MAX_TEXT for each in values):
        yield Fault.LONG_TEXT
    if any(isinstance(each, datetime) and not _is_real(each) for each in values):
        yield Fault.TIME
    if isinstance(item, Card) and item.effect and not _can_be_done(item.effect, earlier):
        yield Fault.EFFECT


def _can_be_done(effect: Effect, earlier: Mapping[int | None, Item]) -> bool:
    target = earlier.get(effect.target)
    if effect.kind == "set_goal_status":
        return isinstance(target, Goal) and effect.text in get_args(GoalStatus) and effect.due is None
    has_target = isinstance(target, FollowUp) if effect.kind == "move_followup" else effect.target is None
    return has_target and effect.due is not None and _is_real(effect.due)


def _is_real(moment: datetime) -> bool:
    return moment.tzinfo is not None and moment.year in YEARS
