"""Why the planner does not do something, in words."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date, datetime

from ...core.planner.items import MOST_CARDS, Card, Goal, Horizon, Item
from ...errors import Misused, Refused
from ...terms import MAX_OPEN, MAX_TEXT, Promise
from ...values.periods import WEEK
from .. import wording
from ..wording import RenderContext


def no_such_item(kind: type[Item], id: int, other: Item | None) -> Refused:
    if other is None:
        return Refused(f"There is no {kind.kind} {id}. /planner shows the numbers.")
    return Refused(f"{id} is a {other.kind}, not a {kind.kind}. /planner shows the numbers.")


def wrong_id(kind: type[Item], id: int, open_ids: Sequence[int]) -> Misused:
    known = ", ".join(map(str, open_ids[:20])) or "none"
    return Misused(
        f"{id} is no {kind.kind}'s id (open: {known}). planner_status lists each thing with its id. What "
        "the user owes is a promise with an id of its own: use promise_record or promise_change for it."
    )


def missing(name: str) -> Misused:
    return Misused(f"{name} is missing. Pass it and call again.")


def fixed_place() -> Misused:
    return Misused("A goal's horizon cannot change. Drop it and add a new one.")


def bad_parent(horizon: Horizon, parent: Goal) -> Refused:
    return Refused(f"A {horizon} goal cannot sit under a {parent.horizon} goal. Choose a longer one.")


def goal_is_closed(goal: Goal) -> Refused:
    return Refused(f"Goal {goal.id} is {goal.status}. To take it up again: /planner resume {goal.id}")


def is_closed(item: Item) -> Refused:
    return Refused(f"That {item.kind} is already closed: {wording.safe(item.text, 80)}")


def too_many() -> Refused:
    return Refused(f"There are already {MAX_OPEN} open. Close one with `/planner done <id>`.")


def too_many_cards() -> Refused:
    return Refused(f"{MOST_CARDS} cards are already waiting for an answer.")


def unreadable_time(text: str, today: date) -> Refused:
    return Refused(
        f"I cannot read the time {wording.quoted(text, 40)}. Say it like: in 2h, tomorrow morning, "
        f"Friday 3pm, or {today + WEEK} 09:00."
    )


def time_has_passed(moment: datetime, render: RenderContext) -> Refused:
    return Refused(f"That time has passed ({render.moment(moment)}). Name a later one, such as: in 2h.")


def bad_length() -> Refused:
    return Refused(f"The text has to be from 1 to {MAX_TEXT} characters long.")


def not_a_horizon(word: str) -> Refused:
    return Refused(f"{wording.quoted(word, 40)} is not a horizon. Use life, year, quarter or week.")


def not_an_id(word: str) -> Refused:
    return Refused(f"{wording.quoted(word, 40)} is not an id. /planner shows the numbers.")


def is_a_promise(id: int, verb: str, rest: str) -> Refused:
    return Refused(
        f"Your #{id} is a promise: see /promises help. For the planner's [{id}]: /planner {verb} [{id}] "
        f"{wording.safe(rest)}".strip()
    )


def names_two_things(item: Item, promise: Promise, verb: str, rest: str) -> Refused:
    for_item = wording.code(f"/planner {verb} [{item.id}] {rest}".strip())
    for_promise = f"`/promises {verb} {promise.id}`" if verb != "move" else "tell me its new day"
    return Refused(
        f"{item.id} names two things, so I changed nothing.\n"
        f"For #{promise.id} {wording.safe(promise.what, 60)}: {for_promise}\n"
        f"For [{item.id}] {wording.safe(item.text, 60)}: {for_item}"
    )


def has_its_own_command(item: Item) -> Refused:
    how = f"answer {item.number} yes" if isinstance(item, Card) else f"decision {item.id} keep|revise"
    return Refused(f"{item.id} is a {item.kind}. Use /planner {how}")


def no_such_command(name: str) -> Refused:
    return Refused(f"There is no /planner {wording.safe(name, 40)}. /planner help lists the commands.")


def no_such_message(id: int | None) -> Refused:
    return Refused(f"There is no message {id}." if id else "The planner has not sent anything yet.")


def damaged_section(id: int, fault: str) -> Refused:
    return Refused(f"That export is damaged at the planner's item {id}: {fault}.")
