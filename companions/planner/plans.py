"""Making and changing goals, follow-ups, commitments and decisions. Each write is a `Proposal`."""

from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Literal, TypeVar

from ...core import claims
from ...core.notices import Notice
from ...core.planner import notices
from ...core.planner.items import Card, Commitment, Decision, FollowUp, Goal, GoalStatus, Horizon, Item, Timed
from ...core.planner.notices import Edit
from ...display.planner import item_text, refusals
from ...flows import histories
from ...flows.context import Context
from ...flows.proposals import Plan, Proposal
from ...terms import MAX_OPEN
from ...values.periods import WEEK
from . import cards, edits, evidence, goals, time_words
from .store import store_of

T = TypeVar("T", bound=Item)

_VERBS: dict[str, claims.Verb] = {"done": "done", "kept": "done", "dropped": "drop"}
_SAME_TIME = timedelta(minutes=2)  # "in 2h", sent twice


@dataclass(frozen=True)
class AddGoal(Proposal):
    name = "planner.add_goal"
    title: str
    horizon: Horizon
    parent: int | None = None
    reason: str = ""
    follow_up: datetime | None = None
    promise: int | None = None
    status: GoalStatus = "open"

    def plan(self, context: Context) -> Plan | None:
        goal = self._draft(context, "")
        if twin := self.existing(context):
            return self._as_change(twin).plan(context)
        attached = None if self.promise is None else histories.find_open(context, self.promise)
        return _plan_new(context, Edit(goal, goal, attached, self.follow_up))

    def apply(self, context: Context, quote: str) -> list[Notice]:
        store = store_of(context)
        with store.transaction():
            goal = self._draft(context, quote)
            if twin := self.existing(context):
                return self._as_change(twin).apply(context, quote)
            goal = _add(context, goal)
            told: list[Notice] = [notices.Saved(goal)]
            if self.promise is not None:
                told += ChangeGoal(goal.id, promise=self.promise).apply(context, quote)
            return told + _check_on(context, goal, self.follow_up, quote)

    def existing(self, context: Context) -> Goal | None:
        """The same goal twice is one goal."""
        for goal in store_of(context).open(Goal):
            if (goal.text.casefold(), goal.horizon, goal.goal) == (
                self.title.casefold(),
                self.horizon,
                self.parent,
            ):
                return goal
        return None

    def _as_change(self, twin: Goal) -> ChangeGoal:
        return ChangeGoal(twin.id, reason=self.reason, follow_up=self.follow_up, promise=self.promise)

    def _draft(self, context: Context, quote: str) -> Goal:
        if (parent := goals.find_open(context, self.parent)) and not parent.can_hold(self.horizon):
            raise refusals.bad_parent(self.horizon, parent)
        if self.promise is not None:
            histories.find_open(context, self.promise)
        return Goal(
            text=self.title,
            goal=self.parent,
            at=context.now,
            quote=quote,
            status=self.status,
            horizon=self.horizon,
            moved_at=context.now,
            reason=self.reason,
        )


@dataclass(frozen=True)
class ChangeGoal(Proposal):
    """Any change is movement, and so is one that changes nothing else."""

    name = "planner.change_goal"
    id: int
    title: str = ""
    reason: str = ""
    status: GoalStatus | None = None
    follow_up: datetime | None = None
    promise: int | None = None
    parent: int | None = None

    def plan(self, context: Context) -> Plan | None:
        return _plan(context, self._edit(context))

    def apply(self, context: Context, quote: str) -> list[Notice]:
        with store_of(context).transaction():
            edit = self._edit(context)
            assert isinstance(edit.after, Goal)
            return [*_apply(context, edit), *_check_on(context, edit.after, self.follow_up, quote)]

    def _edit(self, context: Context) -> Edit:
        goal = store_of(context).get(Goal, self.id)
        after = replace(
            goal,
            text=self.title or goal.text,
            reason=self.reason or goal.reason,
            status=self.status or goal.status,
            goal=self.parent or goal.goal,
        )
        under = goals.find_open(context, self.parent) if after.goal != goal.goal else None
        if under and not under.can_hold(goal.horizon):
            raise refusals.bad_parent(goal.horizon, under)
        if after.is_closed and self.follow_up:
            raise refusals.goal_is_closed(after)
        if self.promise is None or self.promise in goal.promises:
            return Edit(goal, after, None, self.follow_up, under)
        after = replace(after, promises=(*goal.promises, self.promise))
        return Edit(goal, after, histories.find_open(context, self.promise), self.follow_up, under)


@dataclass(frozen=True)
class Schedule(Proposal):
    name = "planner.schedule"
    kind: Literal["follow-up", "commitment", "decision"]
    text: str
    due: datetime
    goal: int | None = None
    who: str = ""  # of a commitment
    reason: str = ""  # of a decision
    has_clock: bool = True

    def plan(self, context: Context) -> Plan | None:
        item = self._draft(context, "")
        if self.existing(context):
            return None
        return _plan_new(context, Edit(item, item), self.due)

    def apply(self, context: Context, quote: str) -> list[Notice]:
        with store_of(context).transaction():
            item = self._draft(context, quote)
            return [notices.Saved(self.existing(context) or _add(context, item))]

    def existing(self, context: Context) -> Timed | None:
        """The same item twice is one item."""
        draft = self._draft(context, "")
        for each in store_of(context).open(type(draft)):
            as_drafted = replace(each, id=0, at=draft.at, quote="", due=draft.due)
            if as_drafted == draft and abs(each.due - draft.due) < _SAME_TIME:
                return each
        return None

    def _draft(self, context: Context, quote: str) -> Timed:
        goals.find_open(context, self.goal)
        time_words.require_ahead(context, self.due)
        text, goal, at, due = self.text, self.goal, context.now, self.due
        if self.kind == "commitment":
            return Commitment(
                text=text,
                goal=goal,
                at=at,
                quote=quote,
                due=due,
                who=self.who,
                is_whole_day=not self.has_clock,
            )
        if self.kind == "decision":
            return Decision(text=text, goal=goal, at=at, quote=quote, due=due, reason=self.reason)
        return FollowUp(text=text, goal=goal, at=at, quote=quote, due=due)


@dataclass(frozen=True)
class ChangeTimed(Proposal):
    """A new time brings it up again, also if it was sent or closed."""

    name = "planner.change"
    id: int
    text: str = ""
    due: datetime | None = None
    status: Literal["done", "dropped"] | None = None
    has_clock: bool = True

    def plan(self, context: Context) -> Plan | None:
        plan = _plan(context, self._edit(context), self.due)
        if plan and self._may_be_a_promise(context):
            return replace(plan, claims=())
        return plan

    def apply(self, context: Context, quote: str) -> list[Notice]:
        with store_of(context).transaction():
            return _apply(context, self._edit(context))

    def _edit(self, context: Context) -> Edit:
        item = store_of(context).get(Timed, self.id)
        after = replace(item, text=self.text or item.text, status=self.status or item.status)
        if self.due and not self.status:
            time_words.require_ahead(context, self.due)
            if isinstance(item, FollowUp):
                goals.find_open(context, item.goal)
            after = replace(after, due=self.due, sent_at=None, status="open")
            if isinstance(after, Commitment):
                after = replace(after, is_whole_day=not self.has_clock)
        return Edit(item, after)

    def _may_be_a_promise(self, context: Context) -> bool:
        """The tool that makes commitments also makes one-offs, which are numbered apart."""
        is_commitment = isinstance(store_of(context).find(self.id), Commitment)
        return is_commitment and any(
            each.id == self.id and each.latest.is_once for each in histories.current(context)
        )


@dataclass(frozen=True)
class Review(Proposal):
    """A kept decision is closed, unless it gets another review. A revised one stays, with its new choice."""

    name = "planner.review"
    id: int
    outcome: Literal["keep", "revise"]
    choice: str = ""
    reason: str = ""
    due: datetime | None = None

    def plan(self, context: Context) -> Plan | None:
        return _plan(context, self._edit(context), self.due)

    def apply(self, context: Context, quote: str) -> list[Notice]:
        with store_of(context).transaction():
            return _apply(context, self._edit(context))

    def _edit(self, context: Context) -> Edit:
        old = store_of(context).get(Decision, self.id)
        after = replace(old, status="open", needs_choice=False, reason=self.reason or old.reason)
        if self.outcome == "revise" and self.choice not in ("", old.text):
            # The new choice gets as long a trial as the old one had.
            due = context.now + max(old.due - (old.revised_at or old.at), WEEK)
            after = replace(after, text=self.choice, reason=self.reason, earlier=(*old.earlier, old.text))
            after = replace(after, revised_at=context.now, due=due, sent_at=None)
        elif self.outcome == "revise":
            after = replace(after, needs_choice=True)
        elif self.due is None:
            after = replace(after, status="kept")
        if self.due is not None:
            time_words.require_ahead(context, self.due)
            after = replace(after, due=self.due, sent_at=None)
        return Edit(old, after)


def _add(context: Context, item: T) -> T:
    store = store_of(context)
    if len(store.open(type(item))) >= MAX_OPEN:
        raise refusals.too_many()
    return store.save(item)


def _check_on(context: Context, goal: Goal, due: datetime | None, quote: str) -> list[Notice]:
    if due is None:
        return []
    return Schedule("follow-up", item_text.check_on(goal), due, goal.id).apply(context, quote)


def _plan_new(context: Context, new: Edit, due: datetime | None = None) -> Plan:
    wanted = [_wanted(context, "add", new.after, due)] if evidence.holds(context, new, is_new=True) else []
    return Plan(notices.SaveItem(replace(new, under=goals.find(context, new.after.goal))), wanted)


def _plan(context: Context, edit: Edit, due: datetime | None = None) -> Plan | None:
    before, after = edit.before, edit.after
    if after == before and edit.follow_up is None:
        return None
    verb = _VERBS.get(after.status, "change") if after.status != before.status else "change"
    return Plan(
        notices.EditItem(edit), [_wanted(context, verb, before, due)] if evidence.holds(context, edit) else []
    )


def _apply(context: Context, edit: Edit) -> list[Notice]:
    store = store_of(context)
    asked = [card for card in store.open(Card) if card.asked_at]
    edited = notices.Edited(edit, follow_ups=edits.save(context, edit.before, edit.after))
    withdrawn = [card for card in asked if store.get(Card, card.id).is_closed]
    return [edited, *(notices.CardWithdrawn(cards.show(context, card)) for card in withdrawn)]


def _wanted(context: Context, verb: claims.Verb, item: Item, due: datetime | None = None) -> claims.Wanted:
    others = [each.text for each in store_of(context).open(Item) if each.id != item.id and each.text]
    others += [promise.what for promise in histories.current(context)]
    return claims.Wanted(verb, item.text, tuple(others), context.calendar.day_of(due) if due else None)
