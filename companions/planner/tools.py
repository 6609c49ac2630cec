"""The planner's tools. A function's name and docstring are the tool's."""

from __future__ import annotations

from datetime import datetime
from typing import Any, Literal, TypeVar

from ...core.planner import notices
from ...core.planner.items import (
    Answer,
    Card,
    Commitment,
    Decision,
    Effect,
    FollowUp,
    Goal,
    GoalStatus,
    Horizon,
    Item,
    Stakes,
)
from ...errors import Misused
from ...flows import proposals
from ...flows.context import Context
from ...handlers.tool_calls.arguments import Arguments, Id, Nothing, Quote, Text, about
from ...handlers.tool_calls.runner import ToolCall, tool
from . import card_answers, cards, jobs, model_notes, owing, plans, pulse, time_words, views
from .store import NAME, store_of

T = TypeVar("T")
Kind = TypeVar("Kind", bound=Item)
Result = dict[str, Any]

WHEN = "'in 2h', 'tomorrow morning', 'Friday 3pm' or an ISO time"

_OWNER = ("me", "i", "myself", "user", "the user", "owner")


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
    why: Text | None = about("The user's reason")
    follow_up: Text | None = about("When to ask how it is going")


class FollowUpArguments(_Timed):
    text: Text | None = None
    done: bool = False


class CommitArguments(_Timed):
    what: Text | None = None
    owed_by: Text | None = about("A name, or 'me' for the user")
    done: bool = False


class DecideArguments(_Timed):
    choice: Text | None = None
    reason: Text | None = about("Only if the user gave one")
    outcome: Literal["keep", "revise"] | None = None


class CardArguments(Arguments):
    question: Text | None = None
    recommended: Literal["yes", "no"] | None = None
    stakes: Stakes | None = about("Only a low one is applied without an answer")
    goal: Id | None = None
    on_yes: Literal["move_followup", "add_followup", "set_goal_status"] | None = None
    followup: Id | None = about("For move_followup")
    when: Text | None = about(WHEN)
    text: Text | None = about("For add_followup")
    status: GoalStatus | None = about("For set_goal_status")
    id: Id | None = about("To record the user's answer to a card")
    answer: Answer | None = None
    user_quote: Quote | None = about("With answer: the user's exact words")


@tool(GoalArguments, writes=True)
def planner_goal(args: GoalArguments, tool_call: ToolCall) -> Result:
    """Save a goal of the user's; or with id, note progress, set its status or attach a promise."""
    context, reason = tool_call.context, args.why or ""
    follow_up = _moment(context, args.follow_up)
    if args.id is None:
        title, horizon = _needed(args.title, "title"), _needed(args.horizon, "horizon")
        add = plans.AddGoal(
            title, horizon, args.parent, reason, follow_up, args.promise, args.status or "open"
        )
        outcome = tool_call.propose(add, args.user_quote)
        return tool_call.finish(outcome, {"id": goal.id if (goal := add.existing(context)) else None})
    old = _existing(context, Goal, args.id)
    if args.horizon not in (None, old.horizon):
        raise Misused("A goal's horizon cannot change. Drop it and add a new one.")
    change = plans.ChangeGoal(
        old.id, args.title or "", reason, args.status, follow_up, args.promise, args.parent
    )
    if change.plan(context) is None and not old.is_closed:  # progress, which only puts a nudge off
        proposals.require_quote(context, args.user_quote)
        tool_call.tell(proposals.carry_out(context, change, args.user_quote))
        return {"id": old.id}
    return tool_call.finish(tool_call.propose(change, args.user_quote), {"id": old.id})


@tool(FollowUpArguments, writes=True)
def planner_followup(args: FollowUpArguments, tool_call: ToolCall) -> Result:
    """Have something said to the user later; or with id, move or close it."""
    if args.id is not None:
        return _change(
            tool_call, _existing(tool_call.context, FollowUp, args.id), args, args.text, is_done=args.done
        )
    text = _needed(args.text, "text")
    return _schedule(
        tool_call, plans.Schedule("follow-up", text, _due(tool_call.context, args), args.goal), args
    )


@tool(CommitArguments, writes=True)
def planner_commit(args: CommitArguments, tool_call: ToolCall) -> Result:
    """Track what someone owes the user. What the user owes becomes a one-off promise, which the promise_*
    tools then close or move."""
    context = tool_call.context
    if args.id is not None:
        return _change(tool_call, _existing(context, Commitment, args.id), args, args.what, is_done=args.done)
    what, who = _needed(args.what, "what"), _needed(args.owed_by, "owed_by")
    when = time_words.parse(context, _needed(args.when, "when"))
    if who.lower() not in _OWNER:
        waiting = plans.Schedule("commitment", what, when.moment, args.goal, who, has_clock=when.has_clock)
        return _schedule(tool_call, waiting, args)
    owe = owing.Owe(what, when.moment, when.has_clock, args.goal)
    outcome = tool_call.propose(owe, args.user_quote)
    return tool_call.finish(outcome, {"promise": promise.id if (promise := owe.existing(context)) else None})


@tool(DecideArguments, writes=True)
def planner_decide(args: DecideArguments, tool_call: ToolCall) -> Result:
    """Keep a choice, its reason and when to review it; or with id, its outcome. A revision takes the new
    choice."""
    context = tool_call.context
    if args.id is None:
        choice, reason = _needed(args.choice, "choice"), args.reason or ""
        return _schedule(
            tool_call, plans.Schedule("decision", choice, _due(context, args), args.goal, reason=reason), args
        )
    old = _existing(context, Decision, args.id)
    outcome = args.outcome or ("revise" if args.choice not in (None, old.text) else None)
    if outcome is None:
        return _change(tool_call, old, args, None, is_done=False)
    review = plans.Review(old.id, outcome, args.choice or "", args.reason or "", _moment(context, args.when))
    return tool_call.finish(tool_call.propose(review, args.user_quote), {"id": old.id})


@tool(CardArguments, writes=True)
def planner_card(args: CardArguments, tool_call: ToolCall) -> Result:
    """Ask the user a small yes-or-no question, with recommended and stakes. The plugin sends it. Or with
    id, record their answer."""
    context, turn = tool_call.context, tool_call.turn
    if args.id is not None or args.answer is not None:
        return _answer_card(args, tool_call)
    question, stakes = _needed(args.question, "question"), _needed(args.stakes, "stakes")
    is_recommended = _needed(args.recommended, "recommended") == "yes"
    card = cards.create(context, question, args.goal, is_recommended, stakes, _effect(context, args))
    if turn and context.words is not None and not card.asks:
        if not turn.unsure:  # a reply asks one question; otherwise the planner's job sends the card
            turn.messages[NAME] = pulse.ask_in_reply(context, card, turn.messages.get(NAME))
        tool_call.tell(jobs.set_up(tool_call.app, context, tool_call.app.host.chats.turn_chat()))
    return {"id": card.id, "stakes": card.stakes}


@tool(Nothing)
def planner_status(_: Nothing, tool_call: ToolCall) -> Result:
    """The user's goals, follow-ups, commitments, decisions and cards, with their ids."""
    view = views.tracked(tool_call.context)
    return {
        "status": model_notes.status(view, tool_call.context.render()),
        "card_ids": {each.card.number: each.card.id for each in view.cards} or None,
    }


TOOLS = (planner_goal, planner_followup, planner_card, planner_commit, planner_decide, planner_status)


def _answer_card(args: CardArguments, tool_call: ToolCall) -> Result:
    context = tool_call.context
    card = _existing(context, Card, _needed(args.id, "id"))
    answer, quote = _needed(args.answer, "answer"), _needed(args.user_quote, "user_quote")
    outcome = card_answers.propose(context, card, answer, quote)
    if outcome.to_confirm and tool_call.turn:  # the question takes the place of the hint on how to answer
        tool_call.turn.lines.pop(notices.AboutCard(cards.show(context, card)).subject, None)
    return tool_call.finish(outcome, {"id": card.id})


def _needed(value: T | None, name: str) -> T:
    if value is None:
        raise Misused(f"{name} is missing. Pass it and call again.")
    return value


def _existing(context: Context, kind: type[Kind], id: int) -> Kind:
    """Each tool reaches only its own kind, so a mistaken id changes nothing."""
    store = store_of(context)
    if not isinstance(item := store.find(id), kind):
        known = ", ".join(str(each.id) for each in store.open(kind)[:20]) or "none"
        raise Misused(
            f"{id} is no {kind.kind}'s id (open: {known}). planner_status lists each thing with its id. What "
            "the user owes is a promise with an id of its own: use promise_record or promise_change for it."
        )
    return item


def _moment(context: Context, said: str | None) -> datetime | None:
    return time_words.parse(context, said).moment if said else None


def _due(context: Context, args: _Timed | CardArguments) -> datetime:
    return _needed(_moment(context, args.when), "when")


def _schedule(tool_call: ToolCall, proposal: plans.Schedule, args: _Timed) -> Result:
    outcome = tool_call.propose(proposal, args.user_quote)
    return tool_call.finish(
        outcome, {"id": item.id if (item := proposal.existing(tool_call.context)) else None}
    )


def _change(tool_call: ToolCall, item: Item, args: _Timed, text: str | None, *, is_done: bool) -> Result:
    if is_done:
        change = plans.ChangeTimed(item.id, text or "", status="done")
    elif text and not args.when:
        change = plans.ChangeTimed(item.id, text)
    else:
        when = time_words.parse(tool_call.context, _needed(args.when, "when"))
        change = plans.ChangeTimed(item.id, text or "", when.moment, has_clock=when.has_clock)
    outcome = tool_call.propose(change, args.user_quote)
    return tool_call.finish(outcome, {"id": item.id})


def _effect(context: Context, args: CardArguments) -> Effect | None:
    if args.on_yes is None:
        return None
    if args.on_yes == "set_goal_status":
        return Effect(args.on_yes, _needed(args.goal, "goal"), text=_needed(args.status, "status"))
    if args.on_yes == "move_followup":
        return Effect(args.on_yes, _needed(args.followup, "followup"), _due(context, args))
    return Effect(args.on_yes, due=_due(context, args), text=_needed(args.text, "text"))
