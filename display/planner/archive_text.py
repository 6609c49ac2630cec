"""What is said of the planner's stored data: its file, and its section of an export."""

from __future__ import annotations

from collections.abc import Mapping
from enum import Enum, auto

from ...core.planner.items import Card, Commitment, Decision, FollowUp, Goal
from ...errors import Refused
from .. import wording
from ..catalogue import _, ngettext


class Fault(Enum):
    UNREADABLE_DEADLINE = auto()
    MESSAGE_TIME = auto()
    ID = auto()
    NO_GOAL = auto()
    SHORT_PARENT = auto()
    LONG_TEXT = auto()
    TIME = auto()
    EFFECT = auto()


def damaged(id: int, fault: Fault) -> Refused:
    faults = {
        # Translators: each of these follows "That export is damaged at the planner's item 3:".
        Fault.UNREADABLE_DEADLINE: _("a deadline cannot be read"),
        Fault.MESSAGE_TIME: _("a message has no real time"),
        Fault.ID: _("its id is not its own"),
        Fault.NO_GOAL: _("its goal is missing"),
        Fault.SHORT_PARENT: _("it sits under a goal that is no longer than itself"),
        Fault.LONG_TEXT: _("a text is too long"),
        Fault.TIME: _("a time has no zone, or no real year"),
        Fault.EFFECT: _("its yes names nothing that can be done"),
    }
    return Refused(
        _("That export is damaged at the planner's item {id}: {fault}.", id=id, fault=faults[fault])
    )


def arrivals(counts: Mapping[str, int]) -> str:
    """`counts` goes by each item's `kind`."""
    return wording.joined([_counted(kind, count) for kind, count in counts.items()])


def unreadable_row() -> str:
    # Translators: follows "The file … is damaged:".
    return _("a row cannot be read")


def deadline_warning(promise: object) -> str:
    return _("If promise #{id} is not done yet: it is due in an hour", id=promise)


def _counted(kind: str, count: int) -> str:
    return {
        Goal.kind: ngettext("{count} goal", "{count} goals", count),
        FollowUp.kind: ngettext("{count} follow-up", "{count} follow-ups", count),
        # Translators: what other people owe the owner. Do not use the word for a promise.
        Commitment.kind: ngettext("{count} commitment", "{count} commitments", count),
        Decision.kind: ngettext("{count} decision", "{count} decisions", count),
        Card.kind: ngettext("{count} card", "{count} cards", count),
    }[kind]
