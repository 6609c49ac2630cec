"""The planner's tools. A function's name and docstring are the tool's."""

from __future__ import annotations

from datetime import datetime
from typing import Any, Literal, TypeVar

from ...core.errors import Unsure
from ...doors.tool_arguments import Arguments, Id, Nothing, Quote, Text, about
from ...doors.tool_runner import Context, tool
from ...flows import proposals
from ...flows.call import Call
from . import card_answers, cards, jobs, notices, owing, plans, pulse, refusals, time_words, view_text, views
from .items import (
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
    reason: Text | None = None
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
def planner_goal(args: GoalArguments, context: Context) -> Result:
    """Save a goal of the user's; or with id, note progress, set its status or attach a promise."""
    call, reason = context.call, args.why or ""
    follow_up = _moment(call, args.follow_up)
    if args.id is None:
        title, horizon = _needed(args.title, "title"), _needed(args.horizon, "horizon")
        add = plans.AddGoal(
            title, horizon, args.parent, reason, follow_up, args.promise, args.status or "open"
        )
        told = context.propose(add, args.user_quote)
        context.tell(told)
        return {"id": goal.id if (goal := add.existing(call)) else None}
    old = _existing(call, Goal, args.id)
    if args.horizon not in (None, old.horizon) or args.parent not in (None, old.goal):
        raise refusals.fixed_place()
    change = plans.ChangeGoal(old.id, args.title or "", reason, args.status, follow_up, args.promise)
    if change.plan(call) is None and not old.is_closed:  # progress, which only puts a nudge off
        proposals.require_quote(call, args.user_quote)
        context.tell(proposals.carry_out(call, change, args.user_quote))
    else:
        context.tell(context.propose(change, args.user_quote))
    return {"id": old.id}


@tool(FollowUpArguments, writes=True)
def planner_followup(args: FollowUpArguments, context: Context) -> Result:
    """Have something said to the user later; or with id, move or close it."""
    if args.id is not None:
        return _change(
            context, _existing(context.call, FollowUp, args.id), args, args.text, is_done=args.done
        )
    text = _needed(args.text, "text")
    return _schedule(context, plans.Schedule("follow-up", text, _due(context.call, args), args.goal), args)


@tool(CommitArguments, writes=True)
def planner_commit(args: CommitArguments, context: Context) -> Result:
    """Track what someone owes the user. What the user owes becomes a one-off promise, which the promise_*
    tools then close or move."""
    call = context.call
    if args.id is not None:
        return _change(context, _existing(call, Commitment, args.id), args, args.what, is_done=args.done)
    what, who = _needed(args.what, "what"), _needed(args.owed_by, "owed_by")
    if who.lower() not in _OWNER:
        return _schedule(
            context, plans.Schedule("commitment", what, _due(call, args), args.goal, who=who), args
        )
    when = time_words.parse(call, _needed(args.when, "when"))
    owe = owing.Owe(what, when.moment, when.has_clock, args.goal)
    context.tell(context.propose(owe, args.user_quote))
    return {"promise": promise.id if (promise := owe.existing(call)) else None}


@tool(DecideArguments, writes=True)
def planner_decide(args: DecideArguments, context: Context) -> Result:
    """Keep a choice, its reason and when to review it; or with id, its outcome. A revision takes the new
    choice."""
    call = context.call
    if args.id is None:
        choice, reason = _needed(args.choice, "choice"), _needed(args.reason, "reason")
        return _schedule(
            context, plans.Schedule("decision", choice, _due(call, args), args.goal, reason=reason), args
        )
    old = _existing(call, Decision, args.id)
    outcome = args.outcome or ("revise" if args.choice not in (None, old.text) else None)
    if outcome is None:
        return _change(context, old, args, None, is_done=False)
    review = plans.Review(old.id, outcome, args.choice or "", args.reason or "", _moment(call, args.when))
    context.tell(context.propose(review, args.user_quote))
    return {"id": old.id}


@tool(CardArguments, writes=True)
def planner_card(args: CardArguments, context: Context) -> Result:
    """Ask the user a small yes-or-no question, with recommended and stakes. The plugin sends it. Or with
    id, record their answer."""
    call, turn = context.call, context.turn
    if args.id is not None or args.answer is not None:
        return _answer_card(args, context)
    question, stakes = _needed(args.question, "question"), _needed(args.stakes, "stakes")
    is_recommended = _needed(args.recommended, "recommended") == "yes"
    card = cards.create(call, question, args.goal, is_recommended, stakes, _effect(call, args))
    if turn and call.words is not None and not card.asks:
        if not turn.unsure:  # that question came first, so the card is left to the pulse
            turn.letters[NAME] = pulse.ask_in_reply(call, card, turn.letters.get(NAME))
        context.tell(jobs.set_up(context.app, call, context.app.host.chats.turn_chat()))
    return {"id": card.id, "stakes": card.stakes}


@tool(Nothing)
def planner_status(_: Nothing, context: Context) -> Result:
    """The user's goals, follow-ups, commitments, decisions and cards, with their ids."""
    view = views.tracked(context.call)
    return {
        "status": "\n".join(view_text.tracked(view, context.call.scene())),
        "card_ids": {each.card.number: each.card.id for each in view.cards} or None,
    }


TOOLS = (planner_goal, planner_followup, planner_card, planner_commit, planner_decide, planner_status)


def _answer_card(args: CardArguments, context: Context) -> Result:
    call = context.call
    card = _existing(call, Card, _needed(args.id, "id"))
    answer, quote = _needed(args.answer, "answer"), _needed(args.user_quote, "user_quote")
    try:
        context.tell(card_answers.propose(call, card, answer, quote))
    except Unsure:
        if context.turn:  # the question takes the place of the hint on how to answer
            context.turn.lines.pop(notices.AboutCard(cards.show(call, card)).subject, None)
        raise
    return {"id": card.id}


def _needed(value: T | None, name: str) -> T:
    if value is None:
        raise refusals.missing(name)
    return value


def _existing(call: Call, kind: type[Kind], id: int) -> Kind:
    """Each tool reaches only its own kind, so a mistaken id changes nothing."""
    store = store_of(call)
    if not isinstance(item := store.find(id), kind):
        raise refusals.wrong_id(kind, id, [each.id for each in store.open(kind)])
    return item


def _moment(call: Call, said: str | None) -> datetime | None:
    return time_words.parse(call, said).moment if said else None


def _due(call: Call, args: _Timed | CardArguments) -> datetime:
    return _needed(_moment(call, args.when), "when")


def _schedule(context: Context, proposal: plans.Schedule, args: _Timed) -> Result:
    context.tell(context.propose(proposal, args.user_quote))
    return {"id": item.id if (item := proposal.existing(context.call)) else None}


def _change(context: Context, item: Item, args: _Timed, text: str | None, *, is_done: bool) -> Result:
    if is_done:
        change = plans.ChangeTimed(item.id, text or "", status="done")
    else:
        due = _moment(context.call, args.when) if text else _due(context.call, args)
        change = plans.ChangeTimed(item.id, text or "", due)
    context.tell(context.propose(change, args.user_quote))
    return {"id": item.id}


def _effect(call: Call, args: CardArguments) -> Effect | None:
    if args.on_yes is None:
        return None
    if args.on_yes == "set_goal_status":
        return Effect(args.on_yes, _needed(args.goal, "goal"), text=_needed(args.status, "status"))
    if args.on_yes == "move_followup":
        return Effect(args.on_yes, _needed(args.followup, "followup"), _due(call, args))
    return Effect(args.on_yes, due=_due(call, args), text=_needed(args.text, "text"))
