"""What the planner keeps. All kinds share one run of ids, so a number names one thing."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime
from typing import Literal, get_args

Horizon = Literal["life", "year", "quarter", "week"]
HORIZONS: tuple[Horizon, ...] = get_args(Horizon)
GoalStatus = Literal["open", "paused", "done", "dropped"]
Stakes = Literal["low", "money", "public", "irreversible"]


@dataclass(frozen=True, kw_only=True)
class Item:
    text: str
    goal: int | None  # the goal that it serves; of a goal, its parent
    at: datetime
    quote: str = ""
    status: str = "open"
    id: int = 0


@dataclass(frozen=True, kw_only=True)
class Goal(Item):
    horizon: Horizon
    moved_at: datetime
    nudged_at: datetime | None = None
    promises: tuple[int, ...] = ()
    # The name of a one-off that is to be attached once the owner has confirmed it.
    awaits: str | None = None


@dataclass(frozen=True, kw_only=True)
class Timed(Item):
    """Brought up once, when it is due."""

    due: datetime
    sent_at: datetime | None = None


@dataclass(frozen=True, kw_only=True)
class FollowUp(Timed):
    pass


@dataclass(frozen=True, kw_only=True)
class Commitment(Timed):
    """Owed to the owner. What the owner owes is a one-off promise in the ledger."""

    who: str


@dataclass(frozen=True, kw_only=True)
class Decision(Timed):
    reason: str


@dataclass(frozen=True)
class Effect:
    """All that a yes to a card can do. `target` is the follow-up or the goal."""

    kind: Literal["move_followup", "add_followup", "set_goal_status"]
    target: int | None = None
    due: datetime | None = None
    text: str = ""


@dataclass(frozen=True, kw_only=True)
class Card(Item):
    number: int  # the lowest that no other open card has
    recommended: bool
    stakes: Stakes
    effect: Effect | None = None
    asks: int = 0
    asked_at: datetime | None = None


@dataclass(frozen=True)
class Event:
    """A message that the planner sent by itself."""

    at: datetime
    text: str
    cause: str
    goal: int | None
    id: int = 0
