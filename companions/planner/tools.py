"""The planner's tools."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal, TypeVar

from pydantic import Field

from ...arguments import Arguments, Id, Nothing, Quote, Text, about
from ...call import Call
from ...errors import Misused
from ...toolbox import Context, Tool, tool
from . import cards, plans, pulse, times, views
from .items import Commitment, Decision, Effect, FollowUp, Goal, GoalStatus, Horizon, Stakes
from .plans import Desk

T = TypeVar("T")
Result = dict[str, Any]

WHEN = "'in 2h', 'Friday 9:00' or an ISO time"


class _Write(Arguments):
    user_quote: Quote
    id: Id | None = about("To change an existing one")


class _Timed(_Write):
    goal: Id | None = about("The goal that it serves")
    when: Text | None = about(WHEN)


class GoalArguments(_Write):
    title: Text | None = None
    horizon: Horizon | None = None
    parent: Id | None = None
    status: GoalStatus | None = None
    promise: Id | None = about("A promise to attach")


class FollowUpArguments(_Timed):
    text: Text | None = None
    done: bool = False


class CommitArguments(_Timed):
    what: Text | None = None
    owed_by: Text | None = about("A name, or 'me' for the user")
    done: bool = False


class DecideArguments(_Timed):
    choice: Text | None = None
    reason: Text | None = None
    outcome: Literal["keep", "revise"] | None = None


class CardArguments(Arguments):
    question: Text
    recommended: Literal["yes", "no"]
    stakes: Stakes = Field(description="Only a low one is applied without an answer")
    goal: Id | None = None
    on_yes: Literal["move_followup", "add_followup", "set_goal_status"] | None = None
    followup: Id | None = about("For move_followup")
    when: Text | None = about(WHEN)
    text: Text | None = about("For add_followup")
    status: GoalStatus | None = about("For set_goal_status")


def tools(desk_of: Callable[[Call], Desk]) -> list[Tool]:
    @tool(GoalArguments, writes=True)
    def planner_goal(args: GoalArguments, context: Context) -> Result:
        """Save a goal of the user's; or with id, note progress, set its status or attach a promise."""
        desk, id = desk_of(context.call), args.id
        with desk.store.transaction():
            if id is None:
                horizon, title = _needed(args.horizon, "horizon"), _needed(args.title, "title")
                id = plans.add_goal(desk, horizon, title, args.parent, args.user_quote).id
            else:
                old = desk.store.get(Goal, id)
                if args.horizon not in (None, old.horizon) or args.parent not in (None, old.goal):
                    raise Misused("A goal's horizon and parent cannot change. Drop it and add a new one.")
                if args.title:
                    plans.reword(desk, id, args.title, args.user_quote)
            if args.id or args.status or args.promise:
                plans.update_goal(desk, id, args.status, args.promise, args.user_quote)
        return {"id": id}

    @tool(FollowUpArguments, writes=True)
    def planner_followup(args: FollowUpArguments, context: Context) -> Result:
        """Have something said to the user later; or with id, move or close it."""
        desk = desk_of(context.call)
        if args.id is not None:
            return _update(desk, args, args.text, args.done)
        return {"id": plans.add(desk, FollowUp(text=_needed(args.text, "text"), **_common(desk, args))).id}

    @tool(CommitArguments, writes=True)
    def planner_commit(args: CommitArguments, context: Context) -> Result:
        """Track what someone owes the user, or what the user owes, which becomes a one-off promise."""
        desk = desk_of(context.call)
        if args.id is not None:
            return _update(desk, args, args.what, args.done)
        what, who, common = _needed(args.what, "what"), _needed(args.owed_by, "owed_by"), _common(desk, args)
        if who.lower() in ("me", "i", "user", "the user", "owner"):
            return {"promise": plans.promise(desk, what, common["due"], args.goal, args.user_quote).id}
        return {"id": plans.add(desk, Commitment(text=what, who=who, **common)).id}

    @tool(DecideArguments, writes=True)
    def planner_decide(args: DecideArguments, context: Context) -> Result:
        """Keep a choice, its reason and when to review it; or with id, its outcome."""
        desk = desk_of(context.call)
        if args.id is not None and args.outcome:
            status = "kept" if args.outcome == "keep" else "revised"
            return {"id": plans.close(desk, args.id, status, args.user_quote, Decision).id}
        if args.id is not None:
            return _update(desk, args, args.choice)
        choice, reason = _needed(args.choice, "choice"), _needed(args.reason, "reason")
        return {"id": plans.add(desk, Decision(text=choice, reason=reason, **_common(desk, args))).id}

    @tool(CardArguments, writes=True)
    def planner_card(args: CardArguments, context: Context) -> Result:
        """Ask the user a small yes-or-no question, with your recommendation. The plugin sends it."""
        desk = desk_of(context.call)
        with desk.store.transaction():
            card = cards.create(
                desk, args.question, args.goal, args.recommended == "yes", args.stakes, _effect(desk, args)
            )
            if desk.call.words is not None and not card.asks:  # otherwise the pulse sends it
                desk.call.say(pulse.announce(desk, card))
        return {"id": card.id, "stakes": card.stakes}

    @tool(Nothing)
    def planner_status(_: Nothing, context: Context) -> Result:
        """The user's goals, follow-ups, commitments, decisions and cards, with their ids."""
        return {"status": "\n".join(views.status(desk_of(context.call))) or views.NOTHING}

    return [planner_goal, planner_followup, planner_card, planner_commit, planner_decide, planner_status]


def _needed(value: T | None, name: str) -> T:
    if value is None:
        raise Misused(f"{name} is missing. Pass it and call again.")
    return value


def _common(desk: Desk, args: _Timed) -> dict[str, Any]:
    due = times.parse(desk.call, _needed(args.when, "when"))
    return {"goal": args.goal, "at": desk.call.now, "quote": args.user_quote, "due": due}


def _update(desk: Desk, args: _Timed, text: str | None, is_done: bool = False) -> Result:
    id = _needed(args.id, "id")
    with desk.store.transaction():
        if text:
            plans.reword(desk, id, text, args.user_quote)
        if is_done:
            plans.close(desk, id, "done", args.user_quote)
        elif args.when or not text:
            plans.move(desk, id, times.parse(desk.call, _needed(args.when, "when")), args.user_quote)
    return {"id": id}


def _effect(desk: Desk, args: CardArguments) -> Effect | None:
    if args.on_yes is None:
        return None
    if args.on_yes == "set_goal_status":
        return Effect(args.on_yes, _needed(args.goal, "goal"), text=_needed(args.status, "status"))
    due = times.parse(desk.call, _needed(args.when, "when"))
    if args.on_yes == "move_followup":
        return Effect(args.on_yes, _needed(args.followup, "followup"), due)
    return Effect(args.on_yes, due=due, text=_needed(args.text, "text"))
