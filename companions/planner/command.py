"""`/planner`. What is typed is the owner's word, so nothing is asked."""

from __future__ import annotations

import re
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Literal

from ...core.messages import Message
from ...core.planner.items import HORIZONS, Card, Commitment, Decision, FollowUp, Goal, GoalStatus, Item
from ...display import command_refusals, wording
from ...display.planner import refusals, view_text, why_text
from ...flows import owner, proposals
from ...flows.answers import routing
from ...flows.proposals import Proposal
from ...handlers.commands.parsing import Command, Handler
from ...terms import MAX_TEXT
from . import card_answers, cards, jobs, plans, pulse, time_words, views
from .store import store_of

_QUOTED = r"""["“]([^"“”]*)["”]|(?<!\w)['\u2018]((?:(?! ['\u2018]).)*?)['\u2019](?=$| [-\u2013\u2014])"""
_DASHES = r"--|[\u2013\u2014]"  # phones turn two hyphens into a dash
# A quotation is matched only to pass over any dashes in it.
_OPTION = re.compile(
    rf"{_QUOTED}|(?:^| )(?:{_DASHES})(?P<name>why|follow[- ]?up|parent)(?![a-z-])[ =]?", re.IGNORECASE
)
_BECAUSE = re.compile(rf",? (?:because|(?:{_DASHES})why) ", re.IGNORECASE)
_ID = re.compile(r"[#\[]?([1-9][0-9]{0,14})\]?")


def run(command: Command) -> Message | str:
    name, _, rest = " ".join(command.rest.split()).partition(" ")
    if name.lower() == "help":
        return view_text.help()
    if name.lower() not in _COMMANDS:
        raise refusals.no_such_command(name)
    owner.require_reader(command.context)
    routing.hear_command(command.context)
    return _COMMANDS[name.lower()](replace(command, rest=rest))


def _list(command: Command) -> str:
    return wording.fit(
        view_text.tracked(views.tracked(command.context), command.context.render()), view_text.more()
    )


def _goal(command: Command) -> Message | str:
    head, options = _split_options(command.rest)
    first, *title = replace(command, rest=head).words(view_text.GOAL, 2, MAX_TEXT)
    if (horizon := next((each for each in HORIZONS if each == first.lower()), None)) is None:
        raise refusals.not_a_horizon(first)
    goal = plans.AddGoal(
        _text(" ".join(title)),
        horizon,
        parent=_id(options["parent"]) if "parent" in options else None,
        reason=_text(options["why"]) if "why" in options else "",
        follow_up=_when(command, options["followup"]) if "followup" in options else None,
    )
    return _carry_out(command, goal)


def _split_options(line: str) -> tuple[str, dict[str, str]]:
    """What stands before the first option, and each option's value."""
    found = [each for each in _OPTION.finditer(line) if each["name"]]
    starts = [*(each.start() for each in found), len(line)]
    options = {}
    for option, end in zip(found, starts[1:], strict=True):
        name = option["name"].lower().replace("-", "").replace(" ", "")
        options[name] = line[option.end() : end]
    return line[: starts[0]], options


def _followup(command: Command) -> Message | str:
    words, goal = command.words(view_text.FOLLOWUP, 2, MAX_TEXT), None
    if _ID.fullmatch(words[0]):
        first, *words = command.words(view_text.FOLLOWUP, 3, MAX_TEXT)
        goal = _id(first)
    when, text = time_words.split(command.context, words)
    due = _when(command, when)
    return _carry_out(command, plans.Schedule("follow-up", _text(" ".join(text)), due, goal))


def _attach(command: Command) -> Message | str:
    goal, promise = command.words(view_text.ATTACH, 2, 2)
    if goal.startswith("#"):  # the wrong way round, which could attach another promise to another goal
        raise command_refusals.usage(command.name, view_text.ATTACH)
    return _carry_out(command, plans.ChangeGoal(_id(goal), promise=_id(promise)))


def _close(verb: str, status: Literal["done", "dropped"], command: Command) -> Message | str:
    item = _item(command, verb, command.words(f"{verb} <id>", 1, 1)[0])
    if isinstance(item, Goal):
        return _carry_out(command, plans.ChangeGoal(item.id, status=status))
    if isinstance(item, Decision) and status == "done":
        raise refusals.has_its_own_command(item)
    return _carry_out(command, plans.ChangeTimed(item.id, status=status))


def _set_status(verb: str, status: GoalStatus, command: Command) -> Message | str:
    item = _item(command, verb, command.words(f"{verb} <goal>", 1, 1)[0])
    return _carry_out(command, plans.ChangeGoal(item.id, status=status))


def _move(command: Command) -> Message | str:
    first, *when = command.words("move <id> <when>", 2, time_words.LONGEST + 2)
    if len(when) == 2 and when[0].lower() == "under":
        return _carry_out(command, plans.ChangeGoal(_id(first), parent=_id(when[1])))
    if isinstance(item := _item(command, "move", first), Goal):
        raise refusals.no_such_item(FollowUp, item.id, item)
    due = time_words.parse(command.context, _unquoted(" ".join(when).removeprefix("to ")))
    return _carry_out(command, plans.ChangeTimed(item.id, due=due.moment, has_clock=due.has_clock))


def _decision(command: Command) -> Message | str:
    first, outcome, *words = command.words(view_text.DECISION, 2, MAX_TEXT)
    if outcome.lower() == "keep" and not words:
        return _carry_out(command, plans.Review(_id(first), "keep"))
    if outcome.lower().rstrip(":") != "revise":
        raise command_refusals.usage(command.name, view_text.DECISION)
    if not words:
        return _carry_out(command, plans.Review(_id(first), "revise"))
    choice, *reason = _BECAUSE.split(" ".join(words).removeprefix("to "), maxsplit=1)
    review = plans.Review(_id(first), "revise", _text(choice), _text(reason[0]) if reason else "")
    return _carry_out(command, review)


def _answer(command: Command) -> Message | str:
    context = command.context
    if told := card_answers.take_typed(context, command.rest):
        return command.tell(told)
    if not (waiting := views.open_cards(context)):
        return view_text.no_card()
    shown = view_text.cards(waiting, context.render())
    text = wording.fit([view_text.not_read(), "", *shown] if command.rest else shown, view_text.more())
    return Message(text, rows=cards.rows([each.card for each in waiting]))


def _why(command: Command) -> str:
    words = command.words("why [message]", 0, 1)
    id = _id(words[0]) if words else None
    return why_text.why(views.why(command.context, id), command.context.render())


def _brief(command: Command) -> str:
    return (
        wording.fit(view_text.brief(views.brief(command.context), command.context.render()))
        or view_text.nothing_today()
    )


def _carry_out(command: Command, proposal: Proposal) -> Message | str:
    told = proposals.carry_out(command.context, proposal, command.whole)
    if jobs.schedules_something(told):
        told += jobs.set_up(command.app, command.context, command.sender.chat)
    return command.tell(told)


def _item(command: Command, verb: str, word: str) -> Item:
    id = _id(word)
    item = store_of(command.context).find(id)
    # The planner's list also shows promises, under their own numbers.
    promise, rest = views.listed_promise(command.context, id), command.rest.partition(" ")[2]
    if word.startswith("#") or (promise and item is None):
        raise refusals.is_a_promise(id, verb, rest)
    if promise and item and not word.startswith("[") and verb in ("done", "drop", "move"):
        raise refusals.names_two_things(item, promise, verb, rest)
    if isinstance(item, Card):
        raise refusals.has_its_own_command(item)
    if not isinstance(item, Goal | FollowUp | Commitment | Decision):
        raise refusals.no_such_item(Item, id, None)
    return item


def _id(word: str) -> int:
    if not (found := _ID.fullmatch(word.strip())):
        raise refusals.not_an_id(word)
    return int(found[1])


def _when(command: Command, said: str) -> datetime:
    return time_words.parse(command.context, _unquoted(said)).moment


def _text(said: str) -> str:
    if not 0 < len(text := _unquoted(wording.one_line(said))) <= MAX_TEXT:
        raise refusals.bad_length()
    return text


def _unquoted(said: str) -> str:
    found = re.fullmatch(_QUOTED, said.strip())
    return (found[1] or found[2] or "").strip() if found else said


_COMMANDS: dict[str, Handler] = {
    "": _list,
    "list": _list,
    "goal": _goal,
    "followup": _followup,
    "follow-up": _followup,
    "attach": _attach,
    "done": partial(_close, "done", "done"),
    "drop": partial(_close, "drop", "dropped"),
    "pause": partial(_set_status, "pause", "paused"),
    "resume": partial(_set_status, "resume", "open"),
    "move": _move,
    "decision": _decision,
    "answer": _answer,
    "why": _why,
    "brief": _brief,
    "pulse": lambda command: pulse.beat(command.context) or view_text.nothing_now(),
}
