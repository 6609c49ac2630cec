"""What the planner has to tell or ask, as data. `display/planner` puts each into words."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from datetime import datetime, timedelta

from ...terms import Promise
from ..notices import Notice, Write
from .items import Answer, Card, Goal, Item, Timed


@dataclass(frozen=True)
class Shown:
    """A card, with what its yes would change."""

    card: Card
    target: Item | None
    goal: Goal | None = None
    decided_at: datetime | None = None  # by silence, at the earliest


@dataclass(frozen=True)
class Edit:
    """A change, made or proposed."""

    before: Item
    after: Item
    attached: Promise | None = None
    follow_up: datetime | None = None
    under: Goal | None = None  # the goal that it is put under


# Questions


@dataclass(frozen=True)
class SaveItem(Notice):
    new: Edit


@dataclass(frozen=True)
class UnderGoal(Notice):
    goal: Goal
    question: Notice


@dataclass(frozen=True)
class EditItem(Notice):
    edit: Edit


@dataclass(frozen=True)
class SettleCard(Notice):
    shown: Shown
    answer: Answer


# What was written


@dataclass(frozen=True)
class Saved(Write):
    item: Item


@dataclass(frozen=True)
class Edited(Write):
    edit: Edit
    follow_ups: int = 0  # that were called off as their goal ended, or are back as it goes on


@dataclass(frozen=True)
class IsScored(Notice):
    """What the owner owes."""


@dataclass(frozen=True)
class JobsSetUp(Notice):
    has_chat: bool
    is_ticking: bool


# Cards


@dataclass(frozen=True)
class AboutCard(Notice):
    shown: Shown

    @property
    def subject(self) -> Hashable:
        return Card, self.shown.card.id


@dataclass(frozen=True)
class CardAsked(AboutCard):
    pass


@dataclass(frozen=True)
class CardAnswered(AboutCard, Write):
    answer: Answer


@dataclass(frozen=True)
class CardDecided(AboutCard):
    """By silence."""

    timeout: timedelta


@dataclass(frozen=True)
class CardLapsed(AboutCard):
    pass


@dataclass(frozen=True)
class CardWithdrawn(AboutCard):
    pass


@dataclass(frozen=True)
class CardHeld(AboutCard):
    pass


@dataclass(frozen=True)
class CardNotAnswered(AboutCard):
    answer: Answer  # what the owner may have meant


@dataclass(frozen=True)
class CardOrCheckIn(Notice):
    said: str


# What the pulse brings up


@dataclass(frozen=True)
class FellDue(Notice):
    item: Timed


@dataclass(frozen=True)
class GoalIsStill(Notice):
    goal: Goal
    since: datetime


@dataclass(frozen=True)
class GoalRolledOver(Notice):
    goal: Goal
    week: int  # 2 on its first rolling over
