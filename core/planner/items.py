"""What the planner keeps. All kinds share one run of ids, so a number names one thing."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date, datetime
from typing import ClassVar, Literal, get_args

Horizon = Literal["life", "year", "quarter", "week"]
HORIZONS: tuple[Horizon, ...] = get_args(Horizon)
GoalStatus = Literal["open", "paused", "done", "dropped"]
Answer = Literal["yes", "no", "skip"]
Status = Literal[GoalStatus, "sent", "kept", "revised", "yes", "no", "skipped", "withdrawn", "lapsed"]
Stakes = Literal["low", "money", "public", "irreversible"]

MOST_CARDS = 20


@dataclass(frozen=True, kw_only=True)
class Item:
    kind: ClassVar[str] = "item"  # as it is stored

    text: str
    goal: int | None  # the goal that it serves; of a goal, its parent
    at: datetime
    quote: str = ""
    status: Status = "open"
    id: int = 0

    @property
    def is_closed(self) -> bool:
        return self.status not in ("open", "paused", "sent")


@dataclass(frozen=True, kw_only=True)
class Goal(Item):
    kind = "goal"
    horizon: Horizon
    moved_at: datetime
    nudged_at: datetime | None = None
    promises: tuple[int, ...] = ()
    reason: str = ""
    carried_to: date | None = None  # of a week goal: the first day of the last week that it rolled into

    def can_hold(self, horizon: Horizon) -> bool:
        return HORIZONS.index(self.horizon) < HORIZONS.index(horizon)


@dataclass(frozen=True, kw_only=True)
class Timed(Item):
    """Brought up once, when it is due."""

    due: datetime
    sent_at: datetime | None = None


@dataclass(frozen=True, kw_only=True)
class FollowUp(Timed):
    kind = "follow-up"


@dataclass(frozen=True, kw_only=True)
class Commitment(Timed):
    """Owed to the owner. What the owner owes is a one-off promise in the ledger."""

    kind = "commitment"
    who: str
    is_whole_day: bool = False  # no hour was named, so it is late only on the next day


@dataclass(frozen=True, kw_only=True)
class Decision(Timed):
    kind = "decision"
    reason: str = ""
    earlier: tuple[str, ...] = ()  # the choices that it has replaced, oldest first
    revised_at: datetime | None = None
    needs_choice: bool = False  # the owner wants it revised, and has not said to what


@dataclass(frozen=True)
class Effect:
    """All that a yes to a card can do. `target` is the follow-up or the goal."""

    kind: Literal["move_followup", "add_followup", "set_goal_status"]
    target: int | None = None
    due: datetime | None = None
    text: str = ""  # of the new follow-up, or the goal's new status


@dataclass(frozen=True, kw_only=True)
class Card(Item):
    kind = "card"
    number: int  # the lowest that no other open card has
    recommended: bool
    stakes: Stakes
    effect: Effect | None = None
    asks: int = 0
    asked_at: datetime | None = None
    stands_alone: bool = True  # its last message held nothing else that a bare yes could be meant for
    is_held: bool = False  # the owner may have objected, so silence no longer decides it

    @property
    def waits(self) -> bool:
        return self.stakes != "low" or self.is_held

    @property
    def acts_on_silence(self) -> bool:
        return self.recommended and self.effect is not None and not self.waits

    @property
    def default(self) -> Answer:
        return "yes" if self.recommended else "no"


@dataclass(frozen=True)
class Event:
    """A message that the planner sent by itself."""

    at: datetime
    text: str
    cause: str
    goal: int | None
    id: int = 0


KINDS: dict[str, type[Item]] = {each.kind: each for each in (Goal, FollowUp, Commitment, Decision, Card)}
