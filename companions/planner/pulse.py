"""Sends what is due, each thing once."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ...core.notices import Notice
from ...flows import histories
from ...flows.call import Call
from ...flows.messages import mailbox
from ...flows.messages.mailbox import Letter
from ...flows.talk import floor
from . import cards, goals, item_text, notice_text, notices, owing, timetable
from .items import Card, Deadline, Event, FollowUp, Goal, Item, Timed
from .store import store_of


def beat(call: Call) -> str:
    if not timetable.due(call):
        return ""
    # Looked up again under the lock, so that two pulses at once send nothing twice.
    with call.ledger.transaction(), store_of(call).transaction():
        news, to_ask = _take(call)
        letters = [Letter("\n\n".join(news))] if news else []
        if to_ask:
            asked = [cards.ask(call, card, stands_alone=len(to_ask) == 1 and not news) for card in to_ask]
            texts = (_announce(call, notice, notice.shown.card) for notice in asked)
            letters.append(cards.letter("\n\n".join(texts), to_ask))
        text = mailbox.send(call, letters) if letters else ""
        if news:
            floor.note_reminder(call)
        return text


def ask_in_reply(call: Call, card: Card, earlier: Letter | None) -> Letter:
    """For a card that the agent makes in a turn. `earlier` holds those that the turn has made so far."""
    store = store_of(call)
    with store.transaction():
        others = cards.named_by(earlier.asks if earlier else None, store.open(Card))
        new = cards.ask(call, card, stands_alone=not others)
        _log(call, new, card)
        together = [store.save(replace(each, stands_alone=False)) for each in others]
    # The hint names each card, since the turn may yet end on a question that takes the bare yes.
    shown = [*(cards.show(call, each) for each in together), new.shown]
    text = "\n\n".join(item_text.card(each, call.scene()) for each in shown)
    return cards.letter(text, [*others, card])


def _take(call: Call) -> tuple[Sequence[str], Sequence[Card]]:
    """The messages that need no answer, now marked as sent, and the cards that are to be asked."""
    store, news, to_ask = store_of(call), list[str](), list[Card]()
    for item in timetable.due(call):
        if len(news) + len(to_ask) == call.settings.added["max_items"]:
            break
        if store.find(item.id) != item:  # a card that was just applied has changed it
            continue
        if isinstance(item, Card) and item.asks < 2 and not cards.is_moot(call, item):
            to_ask.append(item)
        elif notice := _bring_up(call, item):
            news.append(_announce(call, notice, item))
    return news, [card for card in to_ask if store.find(card.id) == card]


def _bring_up(call: Call, item: Item) -> Notice | None:
    if isinstance(item, Card):
        return _close(call, item)
    if isinstance(item, Goal):
        return _nudge(call, item)
    assert isinstance(item, Timed)
    sent = replace(item, sent_at=call.now)
    store_of(call).save(replace(sent, status="sent") if isinstance(item, FollowUp) else sent)
    if not isinstance(item, Deadline):
        return notices.FellDue(item)
    promise = owing.promise_of(call, item)
    # From the hour itself on, the promise's own reminder speaks.
    return notices.DeadlineNear(promise, item.due) if promise and call.now < item.due else None


def _close(call: Call, card: Card) -> Notice | None:
    shown = cards.show(call, card)
    target = shown.target
    was_sent_since = isinstance(target, FollowUp) and target.sent_at and target.sent_at > card.at
    if was_sent_since or cards.is_moot(call, card):
        lapsed = cards.lapse(call, card)
        return lapsed if card.asks else None
    cards.settle(call, card.id, card.default)
    return notices.CardDecided(shown, call.settings.added["card_timeout"])


def _nudge(call: Call, goal: Goal) -> Notice:
    nudged, rolls_over_at = replace(goal, nudged_at=call.now), timetable.rolls_over_at(call, goal)
    if rolls_over_at and rolls_over_at <= call.now:
        store_of(call).save(replace(nudged, carried_to=histories.this_week(call).first))
        return notices.GoalRolledOver(goal, goals.week_number(call, goal))
    store_of(call).save(nudged)
    return notices.GoalIsStill(goal, goals.last_moved(call, goal))


def _announce(call: Call, notice: Notice, item: Item) -> str:
    footer = notice_text.footer(goals.find(call, item.goal), _log(call, notice, item))
    return f"{notice_text.say(notice, call.scene())}\n{footer}"


def _log(call: Call, notice: Notice, item: Item) -> int:
    scene, goal = call.scene(), item.id if isinstance(item, Goal) else item.goal
    event = Event(call.now, notice_text.for_log(notice, scene), notice_text.cause(notice, scene), goal)
    return store_of(call).log(event)
