"""Cards: small questions with a recommended answer. Making, asking and settling them."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import cast

from ...core.buttons import Button, Row
from ...core.messages import Message
from ...core.notices import Notice
from ...core.planner import notices
from ...core.planner.items import MOST_CARDS, Answer, Card, Effect, FollowUp, Goal, GoalStatus, Stakes, Status
from ...core.planner.notices import Shown
from ...display.planner import card_text, refusals
from ...flows.context import Context
from ...language import clauses, vocabulary
from ...values import periods
from ...values.periods import DAY, WEEK
from . import edits, goals
from .store import NAME, store_of

ANSWERS: tuple[Answer, ...] = ("yes", "no", "skip")
OUTCOMES: dict[Answer, Status] = {"yes": "yes", "no": "no", "skip": "skipped"}

_GRAVE: tuple[Stakes, ...] = ("money", "public", "irreversible")


def create(
    context: Context,
    question: str,
    goal: int | None,
    recommended: bool,
    stakes: Stakes,
    effect: Effect | None,
) -> Card:
    """It needs no quote, because it only asks."""
    store = store_of(context)
    with store.transaction():
        about = goals.find(context, goal)
        if about and about.is_closed and not (effect and effect.kind == "set_goal_status"):
            raise refusals.goal_is_closed(about)
        others = store.open(Card)
        if twin := next((each for each in others if each.text == question), None):
            return twin
        if len(others) >= MOST_CARDS:
            raise refusals.too_many_cards()
        card = Card(
            text=question,
            goal=goal,
            at=context.now,
            number=free_number(others),
            recommended=recommended,
            stakes=stakes,
            effect=effect,
        )
        if (target := show(context, card).target) and isinstance(target, FollowUp) and target.is_closed:
            raise refusals.is_closed(target)
        return store.save(replace(card, stakes=_stakes(show(context, card))))


def free_number(others: Sequence[Card]) -> int:
    taken = {each.number for each in others}
    return next(number for number in itertools.count(1) if number not in taken)


def show(context: Context, card: Card) -> Shown:
    target = None
    if card.effect and card.effect.target is not None:
        kind = Goal if card.effect.kind == "set_goal_status" else FollowUp
        target = store_of(context).get(kind, card.effect.target)
    decided_at = card.asked_at or context.now
    for _ in range(2 if card.asks < 2 else 1):
        decided_at = max(
            after_awake(context, decided_at, context.settings.added["card_timeout"]), context.now
        )
    return Shown(card, target, goals.find(context, card.goal), None if card.waits else decided_at)


def after_awake(context: Context, moment: datetime, length: timedelta) -> datetime:
    """When this much time has passed outside quiet hours. Of a moment over a week away, a lower bound."""
    zone, hours = context.calendar.zone, context.settings.quiet_hours
    if hours is None:
        return moment + length
    begin, _ = hours
    while moment < context.now + WEEK:
        moment = periods.first_free(moment, zone, hours).astimezone(UTC)
        local = moment.astimezone(zone)
        day = local.date() + DAY if local.time() >= begin else local.date()
        next_quiet = datetime.combine(day, begin, zone).astimezone(UTC)
        if moment + length <= next_quiet:
            return moment + length
        moment, length = next_quiet, length - (next_quiet - moment)
    return moment


def ask(context: Context, card: Card, *, stands_alone: bool) -> notices.CardAsked:
    asked = replace(card, asks=card.asks + 1, asked_at=context.now, stands_alone=stands_alone)
    return notices.CardAsked(show(context, store_of(context).save(asked)))


def message(text: str, asked: Sequence[Card]) -> Message:
    """A bare answer goes to these cards once the message has arrived."""
    return Message(text, " ".join(map(_holder, asked)), rows(asked))


def rows(asked: Sequence[Card]) -> tuple[Row, ...]:
    return tuple(
        Row(NAME, str(card.id), tuple(Button(card_text.button(card, each), each) for each in ANSWERS))
        for card in asked
    )


def named_by(holder: str | None, among: Sequence[Card]) -> list[Card]:
    """The cards that the last question, or a message, asks."""
    return [card for card in among if _holder(card) in (holder or "").split()]


def hold(context: Context, card: Card) -> None:
    store = store_of(context)
    with store.transaction():
        store.save(replace(store.get(Card, card.id), is_held=True))


def lapses_at(card: Card) -> datetime | None:
    return card.effect.due if card.effect else None


def is_moot(context: Context, card: Card) -> bool:
    """Whether the time that it offers has passed, or what it would move is no more."""
    if (moment := lapses_at(card)) is None:
        return False
    target = show(context, card).target
    goal = goals.find(context, (target or card).goal)
    return moment <= context.now or any(each.is_closed for each in (target, goal) if each)


def lapse(context: Context, card: Card) -> Notice:
    store_of(context).save(replace(card, status="lapsed"))
    return notices.CardLapsed(show(context, card))


def settle(context: Context, id: int, answer: Answer) -> Notice:
    store = store_of(context)
    with store.transaction():
        if (card := store.get(Card, id)).is_closed:
            raise refusals.is_closed(card)
        if answer == "yes" and is_moot(context, card):
            return lapse(context, card)
        shown = show(context, card)
        store.save(replace(card, status=OUTCOMES[answer]))
        if answer == "yes" and card.effect:
            _carry_out(context, shown, card.effect)
        return notices.CardAnswered(shown, answer)


def _carry_out(context: Context, shown: Shown, effect: Effect) -> None:
    card, target = shown.card, shown.target
    if isinstance(target, Goal):
        edits.save(context, target, replace(target, status=cast(GoalStatus, effect.text)))
        return
    assert effect.due is not None
    if isinstance(target, FollowUp):
        edits.save(context, target, replace(target, due=effect.due, sent_at=None, status="open"))
    else:
        store_of(context).save(
            FollowUp(text=effect.text, goal=card.goal, at=context.now, quote=card.text, due=effect.due)
        )


def _stakes(shown: Shown) -> Stakes:
    """The model's "low" is only a proposal."""
    card, known = shown.card, vocabulary.load()
    if card.stakes != "low":
        return card.stakes
    texts = [card.text, card.effect.text if card.effect else "", shown.target.text if shown.target else ""]
    said = clauses.stems(clauses.tokens(" ".join(texts)), known)
    return next((kind for kind in _GRAVE if said & clauses.stems(known[kind], known)), "low")


def _holder(card: Card) -> str:
    return f"card:{card.id}"
