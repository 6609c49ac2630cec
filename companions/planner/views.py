"""What the planner shows when asked: everything tracked, the day's facts, and why it spoke."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import timedelta

from ... import histories, overview, owner, stakes, wording
from ...errors import Refused
from . import cards, plans, times
from .items import Card, Commitment, Decision, FollowUp, Goal, Timed
from .plans import Desk
from .store import NAMES

NOTHING = "Nothing is tracked yet. Start with a goal: `/planner goal week Finish the draft`"


def tree(desk: Desk) -> list[str]:
    goals = desk.store.open(Goal)
    scores = (
        {each.promise.id: each for each in overview.standings(desk.call)}
        if any(g.promises for g in goals)
        else {}
    )

    def branch(goal: Goal, depth: int) -> Iterator[str]:
        kept = (scores[id] for id in goal.promises if id in scores)
        progress = "".join(f" · {wording.safe(each.promise.what)}: {each.this_week}" for each in kept)
        yield f"{'  ' * depth}[{goal.id}] {plans.describe(desk.call, goal)}{progress}"
        for child in (each for each in goals if each.goal == goal.id):
            yield from branch(child, depth + 1)

    ids = {goal.id for goal in goals}
    return [line for goal in goals if goal.goal not in ids for line in branch(goal, 0)]


def status(desk: Desk) -> list[str]:
    call = desk.call
    owner.require_reader(call)
    one_offs = [each for each in histories.current(call) if each.latest.cadence == "once"]
    sections = {
        "Goals": tree(desk),
        "Follow-ups": _lines(desk, FollowUp),
        "Owed to you": _lines(desk, Commitment),
        "Owed by you": [f"#{each.id} {wording.label(each.latest, call.today)}" for each in one_offs],
        "Decisions": _lines(desk, Decision),
        "Cards": [cards.text(desk, card) for card in desk.store.open(Card)],
    }
    return [line for title, lines in sections.items() if lines for line in ("", title, *lines)][1:]


def due_now(desk: Desk) -> list[str]:
    late = [each for each in desk.store.open(Timed) if each.due <= desk.call.now]
    lines = [f"{NAMES[type(each)]} {each.id}: {plans.describe(desk.call, each)}" for each in late]
    lines += [
        f"card {each.number} awaits an answer: {wording.safe(each.text)}" for each in desk.store.open(Card)
    ]
    sent = desk.store.just_sent(desk.call.now - timedelta(hours=1))  # the owner may want to snooze one
    lines += [f"follow-up {each.id} was just sent: {wording.safe(each.text)}" for each in sent]
    return lines[: desk.call.settings.max_items]


def brief(desk: Desk) -> list[str]:
    """The facts of the day. Empty if there is nothing to say."""
    call = desk.call
    today = [each for each in desk.store.open(Timed) if call.calendar.day_of(each.due) <= call.today]
    promised = [
        f"Promised: {wording.label(each.promise.terms_on(call.today), call.today)}, {each.this_week}"
        for each in overview.standings(call)
        if each.history.awaits(call.today) or each.this_week.startswith("overdue")
    ]
    return [
        *promised,
        *(stakes.line(call, debt) for debt in stakes.debts(call)),
        *(
            f"{NAMES[type(each)].capitalize()}: {plans.describe(call, each)}. {desk.serves(each.goal)}"
            for each in today
        ),
        *(
            f"{cards.text(desk, card)} {desk.serves(card.goal)}"
            for card in desk.store.open(Card)
            if card.asks < 2
        ),
        *(
            f"This week's goal: {wording.safe(goal.text)}, last moved "
            f"{times.show(call, plans.last_moved(desk, goal))}"
            for goal in desk.store.open(Goal)
            if goal.horizon == "week" and goal.status == "open"
        ),
    ]


def why(desk: Desk, id: int | None) -> str:
    if (event := desk.store.event(id)) is None:
        raise Refused(f"There is no message {id}." if id else "The planner has not sent anything yet.")
    goals = [plans.describe(desk.call, goal) for goal in desk.lineage(event.goal)]
    serves = f"It serves: {' → '.join(goals)}" if goals else "It is attached to no goal."
    return (
        f"Message {event.id}, {times.show(desk.call, event.at)}: {event.text}\nWhy: {event.cause}\n{serves}"
    )


def _lines(desk: Desk, kind: type[Timed]) -> list[str]:
    items = sorted(desk.store.open(kind), key=lambda each: each.due)
    return [f"[{each.id}] {plans.describe(desk.call, each)}" for each in items]
