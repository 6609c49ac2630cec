"""What the planner shows: everything tracked, the day's facts, and why it spoke."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

from ...terms import Promise
from ..notices import DebtStands
from ..views import Standing
from .items import Card, Commitment, Decision, Event, FollowUp, Goal, Timed
from .notices import Shown


@dataclass(frozen=True)
class Branch:
    """An open or paused goal, with all that is under it."""

    goal: Goal
    promises: tuple[Standing, ...]
    children: tuple[Branch, ...]
    done: int  # of the goals right under it, those that are finished
    week: int | None  # of a week goal: 1, and more once it has rolled over
    due: date | None  # of a week goal: the last day of its present week


@dataclass(frozen=True)
class Tracked:
    tree: Sequence[Branch]
    follow_ups: Sequence[FollowUp]
    owed_to_owner: Sequence[Commitment]
    owed_by_owner: Sequence[Promise]
    decisions: Sequence[Decision]
    cards: Sequence[Shown]


@dataclass(frozen=True)
class Agenda:
    """What a day holds for one goal, or for none."""

    branch: Branch | None
    promises: Sequence[Standing]
    items: Sequence[Timed]
    still_since: datetime | None = None  # of a quarter goal that has stalled


@dataclass(frozen=True)
class Brief:
    agendas: Sequence[Agenda]
    debts: Sequence[DebtStands]
    cards: Sequence[Shown]


@dataclass(frozen=True)
class Pressing:
    """What the owner's next message may be about."""

    late: Sequence[Timed]
    just_sent: Sequence[FollowUp]
    cards: Sequence[Card]
    owed: Sequence[Promise]


@dataclass(frozen=True)
class Why:
    event: Event
    lineage: Sequence[Goal]
