"""What a rule is judged on: a period's records, as one column for each of its conditions."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from enum import StrEnum
from typing import Protocol

from ..core.conditions import Condition
from ..values.periods import Calendar, Span

# Tools cut a list at such a length without saying so.
_PAGE_SIZES = (10, 20, 25, 30, 50, 100)


class Kind(StrEnum):
    ADDS_UP = "adds_up"
    LATEST = "latest"  # a running total of the day, or a level
    LIFETIME = "lifetime"  # a total that never resets


class Overlaps(StrEnum):
    """How records that share their time count."""

    ONCE = "once"
    EACH = "each"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Window:
    span: Span
    calendar: Calendar
    # Whether a record with no date may be taken to be of this period.
    takes_undated: bool
    is_asked_for: bool = False  # the call named the period
    today: date = date.max
    left_out: frozenset[date] = frozenset()  # days of the span whose records do not count
    until: float | None = None  # a deadline that has passed, in Unix seconds; later records do not count
    asks_from_start: bool = False  # the call named the period's start

    def may_be_cut(self, days: Sequence[date]) -> bool:
        """Whether a list of these days could be a full page, with more of the period on the next."""
        if len(days) not in _PAGE_SIZES or not all(map(self.span.holds, days)):
            return False
        so_far = Span(self.span.first, min(self.span.last, self.today))
        return not len(days) == len(set(days)) == so_far.length  # one record for each day is whole


@dataclass(frozen=True)
class Selection:
    conditions: Sequence[Condition]  # with each name for the number of records made a count
    days: Sequence[date]  # earlier ones too, if a lifetime total needs them
    starts: Sequence[float | None]  # in Unix seconds
    ends: Sequence[float | None]
    numbers: Mapping[Condition, Sequence[Decimal | None]]
    texts: Mapping[Condition, Sequence[Sequence[str]]]
    is_whole: bool  # whether these are surely all of the period's records
    overlaps: Overlaps = Overlaps.UNKNOWN
    kinds: Mapping[Condition, Kind] = field(default_factory=dict)
    labels: Mapping[Condition, str] = field(default_factory=dict)  # units to show in place of names
    has_earlier: bool = False  # a record was over before the period began


class Source(Protocol):
    """A result that has been read, by a map or by guessing."""

    @property
    def is_dated(self) -> bool:
        """False if it shows only the present."""

    @property
    def is_loosely_dated(self) -> bool:
        """Whether its records have no dates, or only those on which they were last changed."""

    def select(self, conditions: Sequence[Condition], window: Window) -> Selection:
        """Raises `Unreadable` if it cannot tell."""

    def newest_day(self, until: date) -> date | None:
        """The last day with a record. Records with no date are of `until`."""
