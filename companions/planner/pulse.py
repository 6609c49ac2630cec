"""Sends what is due, each thing once, and never in quiet hours."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from ... import settings, wording
from ...records import Kind
from . import cards, plans, times
from .items import Card, Commitment, Decision, Event, FollowUp, Goal, Item, Timed
from .plans import Desk
from .store import NAMES

_PATIENCE = {"week": 1, "quarter": 4}  # times `stale_after`


def beat(desk: Desk) -> str:
    call = desk.call
    is_quiet = times.is_quiet(call.now.astimezone(call.calendar.zone).time(), call.settings.quiet_hours)
    if (is_quiet and not call.typed) or not due(desk):
        return ""
    # Looked up again under the lock, so that two pulses at once send nothing twice.
    with desk.store.transaction():
        return "\n\n".join(announce(desk, item) for item in due(desk)[: call.settings.max_items])


def due(desk: Desk) -> list[Item]:
    """What has waited longest comes first."""
    return [item for _, item in sorted(_due(desk), key=lambda pair: pair[0])]


def announce(desk: Desk, item: Item) -> str:
    item = desk.store.get(Item, item.id)  # a card that was just applied may have changed it
    text, cause = _send(desk, item)
    goal = item.id if isinstance(item, Goal) else item.goal
    event = desk.store.log(Event(desk.call.now, text, cause, goal))
    return f"{text}\n{desk.serves(goal)} · /planner why {event}"


def _due(desk: Desk) -> Iterator[tuple[datetime, Item]]:
    call = desk.call
    for item in desk.store.open(Item):
        if isinstance(item, Timed) and item.sent_at is None and item.due <= call.now:
            yield item.due, item
        elif isinstance(item, Card) and (item.asks < 2 or item.stakes == "low"):
            # Each wait starts at the last asking, so downtime never applies a card unreminded.
            if item.asked_at is None or times.awake_since(call, item.asked_at) >= call.settings.card_timeout:
                yield item.asked_at or item.at, item
        elif isinstance(item, Goal) and item.status == "open" and item.horizon in _PATIENCE:
            moved = plans.last_moved(desk, item)
            stale = moved + call.settings.stale_after * _PATIENCE[item.horizon]
            if stale <= call.now and (item.nudged_at is None or item.nudged_at < moved):
                yield stale, item


def _send(desk: Desk, item: Item) -> tuple[str, str]:
    """Marks it as sent. Returns its text, and its cause for `why`."""
    call, text = desk.call, wording.safe(item.text)
    if isinstance(item, Card):
        return _send_card(desk, item)
    if isinstance(item, Goal):
        desk.store.save(replace(item, nudged_at=call.now))
        moved = times.show(call, plans.last_moved(desk, item))
        nudge = (
            f"No movement on '{text}' since {moved}. What is the next step? If it is finished: /planner "
            f"done {item.id}"
        )
        return (
            nudge,
            f"This {item.horizon} goal had not moved since {moved}. It gets one nudge until it does.",
        )
    assert isinstance(item, Timed)
    desk.store.save(
        replace(item, sent_at=call.now, status="sent" if isinstance(item, FollowUp) else item.status)
    )
    cause = (
        f"The {NAMES[type(item)]} {item.id} was due {times.show(call, item.due)}. It was made "
        f'{times.show(call, item.at)}, from: "{wording.safe(item.quote, 200)}"'
    )
    if isinstance(item, Commitment):
        return f"{wording.safe(item.who)} owes you: {text}. If it has come: /planner done {item.id}", cause
    if isinstance(item, Decision):
        review = f"Time to review: {text}, because {wording.safe(item.reason)}."
        return f"{review} /planner decision {item.id} keep, or revise", cause
    return f"⏰ {text}", cause


def _send_card(desk: Desk, card: Card) -> tuple[str, str]:
    timeout = settings.spell("card_timeout", desk.call.settings.card_timeout)
    if card.asks == 0:
        return cards.ask(desk, card), f"The agent made this card {times.show(desk.call, card.at)}."
    if card.asks == 1:
        return f"Still open. {cards.ask(desk, card)}", f"The card had no answer for {timeout}."
    outcome = cards.settle(desk, card, Kind.KEPT if card.recommended else Kind.MISSED)
    cause = f"This low-stakes card was asked twice, and had no answer for {timeout} after each."
    return f"No answer, so I went with my recommendation. {outcome}", cause
