"""When each item is next to be brought up. The pulse and its idle note both go by this alone."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import datetime, timedelta

from ...core.messages import CHECKIN, CONFIRMATION
from ...core.planner.items import Card, Commitment, Decision, Goal, Item, Timed
from ...flows.checkin import checkin_answers
from ...flows.context import Context
from ...flows.outbox import held, last_question
from ...values import periods
from ...values.periods import DAY, WEEK
from . import cards, goals
from .store import store_of
from .time_words import MORNING

_PATIENCE = {"week": 1, "quarter": 4}  # times `stale_after`


def due(context: Context) -> list[Item]:
    """What has waited longest comes first."""
    return [
        item for moment, item in sorted(_moments(context), key=lambda pair: pair[0]) if moment <= context.now
    ]


def next_due(context: Context) -> datetime:
    """If nothing is written until then."""
    first = min((moment for moment, _ in _moments(context)), default=context.now + DAY)
    return periods.first_free(max(first, context.now), context.calendar.zone, context.settings.quiet_hours)


def timed(context: Context) -> list[Timed]:
    """The follow-ups, commitments and decisions that are still to be dealt with, earliest first."""
    store = store_of(context)
    items: list[Timed] = [*goals.follow_ups(context), *store.open(Commitment), *store.open(Decision)]
    return sorted(items, key=lambda item: item.due)


def comes_at(context: Context, item: Timed) -> datetime:
    if isinstance(item, Commitment) and item.is_whole_day:
        return context.calendar.moment(context.calendar.day_of(item.due) + DAY, MORNING)
    return item.due


def stalls_at(context: Context, goal: Goal, moved: datetime) -> datetime:
    """Of a week or quarter goal that last moved then."""
    patience: timedelta = context.settings.added["stale_after"] * _PATIENCE[goal.horizon]
    return moved + patience


def comes_up(item: Item) -> bool:
    """Whether the pulse will have something to say about a new item."""
    return isinstance(item, Timed) or (isinstance(item, Goal) and item.horizon in _PATIENCE)


def rolls_over_at(context: Context, goal: Goal) -> datetime | None:
    if goal.horizon != "week":
        return None
    first = goal.carried_to or goals.first_week(context, goal).first
    return context.calendar.moment(first + WEEK, MORNING)


def _moments(context: Context) -> Iterator[tuple[datetime, Item]]:
    store = store_of(context)
    yield from ((comes_at(context, item), item) for item in timed(context) if item.sent_at is None)
    for goal in store.open(Goal):
        if moments := _goal_moments(context, goal):
            yield min(moments), goal
    for card in store.open(Card):
        if moments := _card_moments(context, card):
            yield min(moments), card


def _goal_moments(context: Context, goal: Goal) -> list[datetime]:
    if goal.status != "open" or goal.horizon not in _PATIENCE:
        return []
    moments = [rolls_over_at(context, goal)]
    moved = goals.last_moved(context, goal)
    if goal.nudged_at is None or goal.nudged_at < moved:
        moments.append(stalls_at(context, goal, moved))
    return [each for each in moments if each]


def _card_moments(context: Context, card: Card) -> list[datetime]:
    moments = [context.now if cards.is_moot(context, card) else cards.lapses_at(card)]
    is_unseen = any(cards.named_by(message.asks, [card]) for message in held.waiting(context))
    if not is_unseen and (card.asks < 2 or not card.waits):
        timeout = context.settings.added["card_timeout"]
        # Each wait starts at the last asking, so downtime never applies a card unreminded.
        turn = cards.after_awake(context, card.asked_at, timeout) if card.asked_at else card.at
        if put_at := _other_question_put_at(context):  # a bare yes still answers that earlier question
            turn = max(turn, put_at + timeout)
        moments.append(turn)
    return [each for each in moments if each]


def _other_question_put_at(context: Context) -> datetime | None:
    holder = last_question.current(context).holder
    if holder == CONFIRMATION and (confirmation := context.ledger.confirmation()):
        return confirmation.put_at
    if holder == CHECKIN and (checkin := checkin_answers.still_open(context)):
        return checkin.put_at
    return None
