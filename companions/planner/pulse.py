"""Sends what is due, each thing once."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ...core.messages import Message
from ...core.notices import Notice
from ...core.planner import notices
from ...core.planner.items import HORIZONS, Card, Event, FollowUp, Goal, Item, Timed
from ...display.planner import card_text, notice_text, why_text
from ...flows import histories
from ...flows.context import Context
from ...flows.outbox import held
from . import cards, goals, timetable
from .store import store_of


def beat(context: Context) -> Message:
    if not timetable.due(context):
        return Message()
    # Looked up again under the lock, so that two pulses at once send nothing twice.
    with context.ledger.transaction(), store_of(context).transaction():
        news, to_ask = _take(context)
        messages = [Message("\n\n".join(news), interrupts=True)] if news else []
        if to_ask:
            asked = [cards.ask(context, card, stands_alone=len(to_ask) == 1 and not news) for card in to_ask]
            texts = (_announce(context, notice, notice.shown.card) for notice in asked)
            messages.append(cards.message("\n\n".join(texts), to_ask))
        return held.take(context, *messages) if messages else Message()


def ask_in_reply(context: Context, card: Card, earlier: Message | None) -> Message:
    """For a card that the agent makes in a turn. `earlier` holds those that the turn has made so far."""
    store = store_of(context)
    with store.transaction():
        others = cards.named_by(earlier.asks if earlier else None, store.open(Card))
        new = cards.ask(context, card, stands_alone=not others)
        _log(context, new, card)
        together = [store.save(replace(each, stands_alone=False)) for each in others]
    # The hint names each card, since the turn may yet end on a question that takes the bare yes.
    shown = [*(cards.show(context, each) for each in together), new.shown]
    text = "\n\n".join(card_text.card(each, context.render()) for each in shown)
    return cards.message(text, [*others, card])


def under_a_reminder(context: Context, promise: int) -> str:
    """The line that names the promise's goal, if it has one."""
    own = [goal for goal in store_of(context).open(Goal) if promise in goal.promises]
    if (goal := max(own, key=lambda each: HORIZONS.index(each.horizon), default=None)) is None:
        return ""
    event = Event(context.now, why_text.reminder(promise), why_text.reminder_cause(), goal.id)
    return why_text.footer(goal, store_of(context).log(event))


def _take(context: Context) -> tuple[Sequence[str], Sequence[Card]]:
    """The messages that need no answer, now marked as sent, and the cards that are to be asked."""
    store, news, to_ask = store_of(context), list[str](), list[Card]()
    for item in timetable.due(context):
        if len(news) + len(to_ask) == context.settings.added["max_items"]:
            break
        if store.find(item.id) != item:  # a card that was just applied has changed it
            continue
        if isinstance(item, Card) and item.asks < 2 and not cards.is_moot(context, item):
            to_ask.append(item)
        elif notice := _bring_up(context, item):
            news.append(_announce(context, notice, item))
    return news, [card for card in to_ask if store.find(card.id) == card]


def _bring_up(context: Context, item: Item) -> Notice | None:
    if isinstance(item, Card):
        return _close(context, item)
    if isinstance(item, Goal):
        return _nudge(context, item)
    assert isinstance(item, Timed)
    sent = replace(item, sent_at=context.now)
    store_of(context).save(replace(sent, status="sent") if isinstance(item, FollowUp) else sent)
    return notices.FellDue(item)


def _close(context: Context, card: Card) -> Notice | None:
    shown = cards.show(context, card)
    target = shown.target
    was_sent_since = isinstance(target, FollowUp) and target.sent_at and target.sent_at > card.at
    if was_sent_since or cards.is_moot(context, card):
        lapsed = cards.lapse(context, card)
        return lapsed if card.asks else None
    cards.settle(context, card.id, card.default)
    return notices.CardDecided(shown, context.settings.added["card_timeout"])


def _nudge(context: Context, goal: Goal) -> Notice:
    nudged, rolls_over_at = replace(goal, nudged_at=context.now), timetable.rolls_over_at(context, goal)
    if rolls_over_at and rolls_over_at <= context.now:
        store_of(context).save(replace(nudged, carried_to=histories.this_week(context).first))
        return notices.GoalRolledOver(goal, goals.week_number(context, goal))
    store_of(context).save(nudged)
    return notices.GoalIsStill(goal, goals.last_moved(context, goal))


def _announce(context: Context, notice: Notice, item: Item) -> str:
    # A card names its goal itself.
    goal = None if isinstance(notice, notices.CardAsked) else goals.find(context, item.goal)
    footer = why_text.footer(goal, _log(context, notice, item))
    return f"{notice_text.say(notice, context.render())}\n{footer}"


def _log(context: Context, notice: Notice, item: Item) -> int:
    render, goal = context.render(), item.id if isinstance(item, Goal) else item.goal
    event = Event(context.now, notice_text.say(notice, render), why_text.cause(notice, render), goal)
    return store_of(context).log(event)
