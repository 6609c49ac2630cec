"""Cards: small questions with a recommended answer."""

from __future__ import annotations

import itertools
import re
from dataclasses import replace
from datetime import timedelta

from ... import answers, clauses, owner, questions, wording
from ...errors import Refused
from ...questions import Reply
from ...records import Kind
from . import times
from .items import Card, Effect, FollowUp, Goal, Stakes
from .plans import Desk

MOST_OPEN = 20
RECENT = timedelta(hours=24)

_WORDS = {Kind.KEPT: "yes", Kind.MISSED: "no", Kind.OFF: "skipped"}


def create(
    desk: Desk, question: str, goal: int | None, recommended: bool, stakes: Stakes, effect: Effect | None
) -> Card:
    """It needs no quote, because it only asks."""
    call = desk.call
    with desk.store.transaction():
        next(desk.lineage(goal), None)
        others = desk.store.open(Card)
        if twin := next((each for each in others if each.text == question), None):
            return twin
        if len(others) >= MOST_OPEN:
            raise Refused(f"{MOST_OPEN} cards are already waiting for an answer.")
        number = next(n for n in itertools.count(1) if n not in {each.number for each in others})
        card = Card(
            text=question,
            goal=goal,
            at=call.now,
            number=number,
            recommended=recommended,
            stakes=stakes,
            effect=effect,
        )
        # The model's "low" is only a proposal.
        said = set(clauses.tokens(f"{question} {_effect(desk, card)}"))
        graver: tuple[Stakes, ...] = ("money", "public", "irreversible")
        found = (
            kind
            for kind in graver
            if clauses.stems(list(said), call.vocabulary)
            & clauses.stems(call.vocabulary[kind], call.vocabulary)
        )
        return desk.store.save(replace(card, stakes=next(found, stakes) if stakes == "low" else stakes))


def ask(desk: Desk, card: Card) -> str:
    """Marks it as asked, and returns its text."""
    desk.store.save(replace(card, asks=card.asks + 1, asked_at=desk.call.now))
    return text(desk, card)


def text(desk: Desk, card: Card) -> str:
    effect = f" Yes will {does}." if (does := _effect(desk, card)) else ""
    silence = "With no answer I will go with that." if card.stakes == "low" else "It waits for you."
    return (
        f"Card {card.number}: {wording.safe(card.text)}{effect} I recommend "
        f"{'yes' if card.recommended else 'no'}. "
        f"{silence} Reply `{card.number} yes`, `{card.number} no` or `{card.number} skip`."
    )


def settle(desk: Desk, card: Card, answer: Kind) -> str:
    desk.store.save(replace(card, status=_WORDS[answer]))
    done = f"Card {card.number}, {_WORDS[answer]}: {wording.safe(card.text)}"
    if answer is not Kind.KEPT or (effect := card.effect) is None:
        return done
    now, store = desk.call.now, desk.store
    if effect.kind == "set_goal_status":
        store.save(replace(store.get(Goal, effect.target or 0), status=effect.text, moved_at=now))
    elif effect.kind == "move_followup":
        store.save(
            replace(
                store.get(FollowUp, effect.target or 0), due=effect.due or now, sent_at=None, status="open"
            )
        )
    else:
        store.save(FollowUp(text=effect.text, goal=card.goal, at=now, quote=card.text, due=effect.due or now))
    return f"{done} Done: {_effect(desk, card)}."


def find_answer(desk: Desk, reply: Reply) -> list[tuple[Card, Kind]]:
    asked = {card.number: card for card in desk.store.open(Card) if card.asked_at or reply.is_explicit}
    if not asked:
        return []
    meant = list(asked.values())
    if reply.quoted is not None:
        meant = [
            card for card in meant if f"Card {card.number}: {wording.safe(card.text)[:40]}" in reply.quoted
        ]
    elif not reply.is_explicit:
        meant = [card for card in meant if _is_unheard(desk, card)]
    vocabulary = desk.call.vocabulary
    # By position among those that are meant, or else by the cards' own numbers.
    if meant and not re.search(r"\d", reply.text):
        answer = answers.parse(reply.text, [answers.Slot("")] * len(meant), vocabulary)
        pairs = [(meant[at], value) for at, value in answer.values.items()] if answer else []
    elif meant or (reply.quoted is None and not _is_for_the_core(desk, reply)):
        answer = answers.parse(reply.text, [answers.Slot("")] * max(asked), vocabulary)
        is_numbered = answer and re.search(r"\d", reply.text) and all(at + 1 in asked for at in answer.values)
        pairs = (
            [(asked[at + 1], value) for at, value in answer.values.items()] if answer and is_numbered else []
        )
    else:
        pairs = []
    return [(card, value) for card, value in pairs if isinstance(value, Kind)]


def take(desk: Desk, reply: Reply) -> None:
    if reply.quoted is None and not reply.is_explicit and _is_for_the_core(desk, reply):
        said = wording.safe(reply.text, 60)
        desk.call.lines.append(
            "That could answer a card or a question about your promises, so I saved nothing. Reply to the "
            f"message itself, or type `/planner answer {said}` or `/promises answer {said}`."
        )
        return
    with desk.store.transaction():
        for card, answer in find_answer(desk, reply):
            desk.call.say(settle(desk, card, answer))


def hint(desk: Desk, text: str) -> str | None:
    """A bare "no" that was not taken must not pass in silence: the card might be applied as a yes."""
    call = desk.call
    waiting = [card for card in desk.store.open(Card) if card.asked_at and card.stakes == "low"]
    if not waiting or (yes := answers.yes_or_no(text, call.vocabulary)) is None:
        return None
    card = waiting[-1]
    return (
        f"If that was for card {card.number}, it is not saved. Reply `{card.number} "
        f"{'yes' if yes else 'no'}`."
    )


def react(desk: Desk, emoji: str) -> None:
    """A reaction names no message that we know, so it counts only while one card is recent."""
    call, presence = desk.call, desk.call.ledger.presence()
    answer = {"👍": Kind.KEPT, "👎": Kind.MISSED}.get("".join(clauses.tokens(emoji)))
    if answer is None or not presence.accounts or not owner.is_owner(call.speaker, presence):
        return
    with desk.store.transaction():
        recent = [
            card for card in desk.store.open(Card) if card.asked_at and call.now - card.asked_at < RECENT
        ]
        if len(recent) == 1:
            settle(desk, recent[0], answer)


def _is_unheard(desk: Desk, card: Card) -> bool:
    """Whether the owner has said nothing since it was asked."""
    last_seen = desk.call.ledger.presence().last_seen
    return card.asked_at is not None and (last_seen is None or last_seen < card.asked_at)


def _is_for_the_core(desk: Desk, reply: Reply) -> bool:
    call = desk.call
    if call.ledger.confirmation() and answers.yes_or_no(reply.text, call.vocabulary) is not None:
        return True
    return questions.find_answer(call, questions.recent_checkins(call), reply) is not None


def _effect(desk: Desk, card: Card) -> str:
    if (effect := card.effect) is None:
        return ""
    if effect.kind == "set_goal_status":
        return (
            f"mark the goal '{wording.safe(desk.store.get(Goal, effect.target or 0).text, 80)}' as "
            f"{effect.text}"
        )
    when = times.show(desk.call, effect.due or desk.call.now)
    if effect.kind == "move_followup":
        return f"move '{wording.safe(desk.store.get(FollowUp, effect.target or 0).text, 80)}' to {when}"
    return f"add the follow-up '{wording.safe(effect.text, 80)}' for {when}"
