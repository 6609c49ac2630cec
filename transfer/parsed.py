"""History from another tracker, read and not yet written."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, time
from decimal import Decimal
from typing import TypeVar

from pydantic import ValidationError

from ..display import wording
from ..errors import Refused
from ..records import Kind
from ..terms import MAX_TEXT, Terms
from . import csv_cells

T = TypeVar("T")

LARGEST = 50_000_000  # bytes, unpacked
TOO_LARGE = "That file holds more than 50 MB, which is the most that an import takes."
SUPPORTED = (
    "I can import a CSV with a date column and a column for each habit; a CSV with the columns date, "
    "habit, and result or amount; the exports of Loop Habit Tracker, HabitBull and HabitKit; and this "
    "plugin's own."
)
_PROGRESS_EVERY = 20_000
_MOST_NAMED = 12


@dataclass(frozen=True)
class Request:
    """What a reader knows besides the file."""

    today: date
    date_order: str | None = None
    name: str | None = None  # of the habit, for a file that names none
    progress: Callable[[str], None] = lambda _: None

    def each(self, rows: Sequence[T]) -> Iterator[T]:
        for count, row in enumerate(rows, 1):
            if count % _PROGRESS_EVERY == 0:
                self.progress(f"Read {count:,} of {len(rows):,} rows")
            yield row

    def habit_name(self) -> str:
        if not self.name:
            raise Refused(
                "That file does not name its habit. Send the command again with the name at its end, "
                'such as "as Read".'
            )
        return self.name


@dataclass(frozen=True)
class Check:
    """One day: a verdict, an amount, or both. `is_partial` marks an amount that settles nothing."""

    verdict: Kind | None = None
    amount: Decimal | None = None
    is_partial: bool = False
    doses: tuple[tuple[time, Kind], ...] = ()  # in place of a verdict on the whole day
    unit: str = field(default="", compare=False)
    quote: str = field(default="", compare=False)
    note: str = field(default="", compare=False)


@dataclass
class Habit:
    terms: Terms  # its latest
    how: str = ""  # what had to be assumed about it
    checks: dict[date, Check] = field(default_factory=dict)
    changes: dict[date, Terms] = field(default_factory=dict)  # from each day on, if the file has them
    archived: bool = False
    has_terms: bool = True  # false if the file says nothing of schedule or goal
    has_week: bool = False  # whether the file says on which day its weeks start
    unit: str = ""  # of its amounts
    had_only_ones: bool = False  # and zeros, which were taken as yes and no

    def unit_on(self, day: date) -> str:
        if self.unit or not self.has_terms:
            return self.unit
        return self.changes.get(day, self.terms).unit or ""

    def assume_target(self) -> None:
        """For amounts that come with no goal: the one under which every logged day was kept."""
        logged = [check.amount for check in self.checks.values() if check.amount]
        if logged and self.terms.amount is None:
            self.terms = replace(self.terms, target=min(logged), unit=self.unit or None)
            guess = "the file has no goal, so I took its smallest amount"
            self.how = "; ".join(filter(None, (self.how, guess)))

    def take_ones_as_yes(self) -> None:
        """Ones and zeros alone, with no unit, mean yes and no."""
        if not self.unit and all(check.amount in (0, 1, None) for check in self.checks.values()):
            self.had_only_ones = any(check.verdict is None for check in self.checks.values())
            self.checks = {
                day: Check(check.verdict or (Kind.KEPT if check.amount else Kind.MISSED), note=check.note)
                for day, check in self.checks.items()
            }


@dataclass
class Found:
    source: str
    habits: list[Habit] = field(default_factory=list)
    unusable: list[str] = field(default_factory=list)  # "line 3: why"
    notes: list[str] = field(default_factory=list)
    piece: str = "row"  # what `unusable` counts

    def put(self, habit: Habit, day: date, check: Check, place: str) -> None:
        habit.unit = habit.unit or check.unit
        if check.unit and wording.singular(check.unit.lower()) != wording.singular(habit.unit.lower()):
            self.unusable.append(f"{place}: it is in {check.unit}, and earlier rows are in {habit.unit}")
        elif day not in habit.checks:
            habit.checks[day] = check
        elif habit.checks[day] != check:
            self.unusable.append(f"{place}: an earlier row says something else for {day}")
        elif check.amount not in (None, 0, 1):  # it may have been a second session
            self.note_once("Rows that repeat a day's amount count once, and are not added up.")

    def note_bare_amounts(self) -> None:
        """Where only some cells have a unit, the others may have been meant in another."""
        mixed = [
            f"{habit.terms.what} ({habit.unit})"
            for habit in self.habits
            if {bool(check.unit) for check in habit.checks.values() if check.amount} == {True, False}
        ]
        self.note_names("Numbers with no unit were given that of the others", mixed)

    def note_once(self, note: str) -> None:
        if note not in self.notes:
            self.notes.append(note)

    def note_names(self, words: str, names: list[str]) -> None:
        shown = [wording.safe(name, 30) for name in names[:_MOST_NAMED]]
        if len(names) > len(shown):
            shown.append(f"{len(names) - len(shown):,} more")
        if shown:
            self.notes.append(f"{words}: {wording.joined(shown)}.")

    def date_order(self, dates: Iterable[str], request: Request) -> str | None:
        """Works it out, and notes it for the owner."""
        if order := csv_cells.date_order(dates, request.date_order):
            self.note_once(f"Dates were read {order}.")
        return order


def name(text: str) -> str:
    if not 0 < len(line := wording.one_line(text)) <= MAX_TEXT:
        raise ValueError(f"its name is longer than {MAX_TEXT} characters" if line else "it names no promise")
    return line


def key(name: str) -> str:
    """Names are the same whatever their letter case, and however their letters are encoded."""
    return unicodedata.normalize("NFKC", name).casefold()


def remark(text: str) -> str:
    return wording.one_line(text[:MAX_TEXT])


def fault(error: ValidationError, *within: str) -> tuple[str, str]:
    """Where the first one is, and its cause."""
    first = error.errors()[0]
    return ".".join(map(str, (*within, *first["loc"]))) or "the file", first["msg"].removeprefix(
        "Value error, "
    )


def damaged(error: ValidationError, *within: str) -> Refused:
    place, cause = fault(error, *within)
    return Refused(f"That export is damaged at {place}: {cause}.")
