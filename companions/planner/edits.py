"""Saving a change to an item, with all that follows from it."""

from __future__ import annotations

from dataclasses import replace

from ...core.planner.items import Card, FollowUp, Goal, Item
from ...flows.context import Context
from . import goals
from .store import store_of


def save(context: Context, before: Item, after: Item) -> int:
    """Returns how many follow-ups this called off, or brought back."""
    store = store_of(context)
    with store.transaction():
        store.save(replace(after, moved_at=context.now) if isinstance(after, Goal) else after)
        if not isinstance(after, Goal) or after.status != before.status:
            _withdraw_cards(context, after)
        if isinstance(after, Goal) and before.is_closed and not after.is_closed:
            return _bring_back(context, after)
        if before.is_closed or not after.is_closed:
            return 0
        if (parent := goals.find(context, after.goal)) is not None:
            store.save(replace(parent, moved_at=context.now))
        unsent = [each for each in store.open(FollowUp) if each.goal == after.id]
        for each in unsent:
            store.save(replace(each, status="withdrawn"))
        return len(unsent)


def _bring_back(context: Context, goal: Goal) -> int:
    store = store_of(context)
    own = (each for each in store.all() if isinstance(each, FollowUp) and each.goal == goal.id)
    ahead = [each for each in own if each.status == "withdrawn" and each.due > context.now]
    for each in ahead:
        store.save(replace(each, status="open"))
    return len(ahead)


def _withdraw_cards(context: Context, changed: Item) -> None:
    """A card that would change the same thing is moot, and so is one about a goal that has ended."""
    store = store_of(context)
    for card in store.open(Card):
        if (card.effect and card.effect.target == changed.id) or (
            changed.is_closed and card.goal == changed.id
        ):
            store.save(replace(card, status="withdrawn"))
