"""Why the planner does not do something, in words."""

from __future__ import annotations

from datetime import date, datetime

from ...core.planner.items import (
    HORIZONS,
    MOST_CARDS,
    Card,
    Commitment,
    Decision,
    FollowUp,
    Goal,
    Horizon,
    Item,
)
from ...errors import Refused
from ...terms import MAX_OPEN, MAX_TEXT, Promise
from ...values.periods import WEEK
from .. import typed, wording
from ..catalogue import _, ngettext
from ..wording import RenderContext
from . import item_text


def no_such_item(kind: type[Item], id: int, other: Item | None) -> Refused:
    missing: dict[type[Item], str] = {
        Goal: _("There is no goal {id}.", id=id),
        FollowUp: _("There is no follow-up {id}.", id=id),
        Decision: _("There is no decision {id}.", id=id),
        Card: _("There is no card {id}.", id=id),
    }
    text = missing.get(kind, _("There is no item {id}.", id=id))
    return Refused(wording.sentences(_what_it_is(other) if other else None, text, _where_to_look()))


def bad_parent(horizon: Horizon, parent: Goal) -> Refused:
    return Refused(
        # Translators: the horizons are life, year, quarter or week.
        _(
            "This goal ({horizon}) cannot sit under goal {id} ({its_horizon}). Choose a longer one.",
            horizon=item_text.horizon(horizon),
            id=parent.id,
            its_horizon=item_text.horizon(parent.horizon),
        )
    )


def goal_is_closed(goal: Goal) -> Refused:
    command = f"/planner resume {goal.id}"
    if goal.status == "dropped":
        return Refused(_("Goal {id} is dropped. To take it up again: {command}", id=goal.id, command=command))
    return Refused(_("Goal {id} is done. To take it up again: {command}", id=goal.id, command=command))


def is_closed(item: Card | FollowUp) -> Refused:
    if isinstance(item, Card):
        return Refused(_("That card is already closed: {text}", text=item_text.name(item)))
    return Refused(_("That follow-up is already closed: {text}", text=item_text.name(item)))


def too_many() -> Refused:
    return Refused(
        # Translators: of the planner's goals, follow-ups, items or decisions.
        ngettext(
            "There is already {count} open. Close one with {command}.",
            "There are already {count} open. Close one with {command}.",
            MAX_OPEN,
            command="`/planner done <id>`",
        )
    )


def too_many_cards() -> Refused:
    return Refused(
        ngettext(
            "{count} card is already waiting for an answer.",
            "{count} cards are already waiting for an answer.",
            MOST_CARDS,
        )
    )


def unreadable_time(text: str, today: date) -> Refused:
    return Refused(
        # Translators: the examples are English, as the planner reads times in no other language. Say so.
        _(
            "I cannot read the time {text}. Say it like: {examples}, or {example}.",
            text=wording.quoted(text, 40),
            examples="in 2h, tomorrow morning, Friday 3pm",
            example=f"{today + WEEK} 09:00",
        )
    )


def time_has_passed(moment: datetime, render: RenderContext) -> Refused:
    return Refused(
        _(
            "That time has passed ({when}). Name a later one, such as: {example}.",
            when=render.moment(moment),
            example="in 2h",
        )
    )


def bad_length() -> Refused:
    return Refused(_("The text has to be from 1 to {most} characters long.", most=MAX_TEXT))


def not_a_horizon(word: str) -> Refused:
    return Refused(
        _(
            "{text} is not a horizon. Use {choices}.",
            text=wording.quoted(word, 40),
            choices=wording.either(HORIZONS),
        )
    )


def not_an_id(word: str) -> Refused:
    return Refused(
        wording.sentences(_("{text} is not an id.", text=wording.quoted(word, 40)), _where_to_look())
    )


def is_a_promise(id: int, verb: str, rest: str) -> Refused:
    command = f"/planner {verb} [{id}] {wording.safe(rest)}".strip()
    return Refused(
        _(
            "Your #{id} is a promise: see /promises help. For the planner's [{id}]: {command}",
            id=id,
            command=command,
        )
    )


def names_two_things(item: Item, promise: Promise, verb: str, rest: str) -> Refused:
    name = wording.safe(promise.what, 60)
    if verb == "move":
        for_promise = _("For #{id} {name}: tell me its new day", id=promise.id, name=name)
    else:
        for_promise = _for(f"#{promise.id} {name}", f"/promises {verb} {promise.id}")
    lines = [
        _("{id} names two things, so I changed nothing.", id=item.id),
        for_promise,
        _for(f"[{item.id}] {wording.safe(item.text, 60)}", f"/planner {verb} [{item.id}] {rest}"),
    ]
    return Refused("\n".join(lines))


def has_its_own_command(item: Card | Decision) -> Refused:
    if isinstance(item, Card):
        command = f"/planner answer {item.number} {typed.yes()}"
    else:
        command = f"/planner decision {item.id} keep|revise"
    return Refused(wording.sentences(_what_it_is(item), _("Use {command}", command=command)))


def no_such_command(name: str) -> Refused:
    return Refused(
        _("There is no /planner {word}. /planner help lists the commands.", word=wording.safe(name, 40))
    )


def no_such_message(id: int | None) -> Refused:
    return Refused(
        _("There is no message {id}.", id=id) if id else _("The planner has not sent anything yet.")
    )


def _what_it_is(item: Item) -> str:
    match item:
        case Goal():
            return _("{id} is a goal.", id=item.id)
        case Decision():
            return _("{id} is a decision.", id=item.id)
        case Commitment():
            return _("{id} is a commitment.", id=item.id)
        case Card():
            return _("{id} is a card.", id=item.id)
    return _("{id} is a follow-up.", id=item.id)


def _where_to_look() -> str:
    return _("/planner shows the numbers.")


def _for(name: str, command: str) -> str:
    return _("For {name}: {command}", name=name, command=wording.code(command))
