"""When each item is next to be brought up. The pulse and its idle note both go by this alone."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from ...core import quiet_hours
from ...core.periods import DAY, WEEK
from ...flows.call import Call
from ...flows.days import checkin_answers
from ...flows.messages import mailbox
from ...flows.talk import floor
from . import cards, goals, owing
from .items import Card, Commitment, Deadline, Decision, Goal, Item, Timed
from .store import store_of
from .time_words import MORNING

_PATIENCE = {"week": 1, "quarter": 4}  # times `stale_after`


def due(call: Call) -> list[Item]:
    """What has waited longest comes first."""
    return [item for moment, item in sorted(_moments(call), key=lambda pair: pair[0]) if moment <= call.now]


def next_due(call: Call) -> datetime:
    """If nothing is written until then."""
    first = min((moment for moment, _ in _moments(call)), default=call.now + DAY)
    return quiet_hours.first_free(max(first, call.now), call.calendar.zone, call.settings.quiet_hours)


def timed(call: Call) -> list[Timed]:
    """The follow-ups, commitments and decisions that are still to be dealt with, earliest first."""
    store = store_of(call)
    items: list[Timed] = [*goals.follow_ups(call), *store.open(Commitment), *store.open(Decision)]
    return sorted(items, key=lambda item: item.due)


def comes_up(item: Item) -> bool:
    """Whether the pulse will have something to say about a new item."""
    return isinstance(item, Timed) or (isinstance(item, Goal) and item.horizon in _PATIENCE)


def rolls_over_at(call: Call, goal: Goal) -> datetime | None:
    if goal.horizon != "week":
        return None
    first = goal.carried_to or goals.first_week(call, goal).first
    return call.calendar.moment(first + WEEK, MORNING)


def _moments(call: Call) -> Iterator[tuple[datetime, Item]]:
    store = store_of(call)
    yield from ((item.due, item) for item in timed(call) if item.sent_at is None)
    yield from ((each.due - owing.WARNING, each) for each in store.open(Deadline) if each.sent_at is None)
    for goal in store.open(Goal):
        if moments := _goal_moments(call, goal):
            yield min(moments), goal
    for card in store.open(Card):
        if moments := _card_moments(call, card):
            yield min(moments), card


def _goal_moments(call: Call, goal: Goal) -> list[datetime]:
    if goal.status != "open" or goal.horizon not in _PATIENCE:
        return []
    moments = [rolls_over_at(call, goal)]
    moved = goals.last_moved(call, goal)
    if goal.nudged_at is None or goal.nudged_at < moved:
        moments.append(moved + call.settings.added["stale_after"] * _PATIENCE[goal.horizon])
    return [each for each in moments if each]


def _card_moments(call: Call, card: Card) -> list[datetime]:
    moments = [call.now if cards.is_moot(call, card) else cards.lapses_at(card)]
    is_unseen = any(cards.named_by(letter.asks, [card]) for letter in mailbox.waiting(call))
    if not is_unseen and (card.asks < 2 or not card.waits):
        timeout = call.settings.added["card_timeout"]
        # Each wait starts at the last asking, so downtime never applies a card unreminded.
        turn = _after_awake(call, card.asked_at, timeout) if card.asked_at else card.at
        if put_at := _other_question_put_at(call):  # it came first, and a bare yes is still its answer
            turn = max(turn, put_at + timeout)
        moments.append(turn)
    return [each for each in moments if each]


def _other_question_put_at(call: Call) -> datetime | None:
    holder = floor.current(call).holder
    if holder == floor.CONFIRMATION and (confirmation := call.ledger.confirmation()):
        return confirmation.put_at
    if holder == floor.CHECKIN and (checkin := checkin_answers.still_open(call)):
        return checkin.put_at
    return None


def _after_awake(call: Call, moment: datetime, length: timedelta) -> datetime:
    """When this much time has passed outside quiet hours. Of a moment over a week away, a lower bound."""
    zone, hours = call.calendar.zone, call.settings.quiet_hours
    if hours is None:
        return moment + length
    begin, _ = hours
    while moment < call.now + WEEK:
        moment = quiet_hours.first_free(moment, zone, hours).astimezone(UTC)
        local = moment.astimezone(zone)
        day = local.date() + DAY if local.time() >= begin else local.date()
        next_quiet = datetime.combine(day, begin, zone).astimezone(UTC)
        if moment + length <= next_quiet:
            return moment + length
        moment, length = next_quiet, length - (next_quiet - moment)
    return moment
