"""History from another tracker, read and not yet written."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from datetime import date, time
from decimal import Decimal

import charset_normalizer

from ..core.imports import Piece, Source
from ..display import import_assumptions, import_faults, import_refusals, wording
from ..records import Kind
from ..terms import MAX_TEXT, Terms
from ..values.periods import Calendar
from . import csv_cells

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # those that Excel saves


@dataclass(frozen=True)
class Request:
    """What a reader knows besides the file."""

    today: date
    calendar: Calendar
    date_order: str | None = None
    name: str | None = None  # of the habit, for a file that names none

    def habit_name(self) -> str:
        if not self.name:
            raise import_refusals.no_habit_name()
        return self.name


@dataclass(frozen=True, slots=True)
class Check:
    """One day: a verdict, an amount, or both. `is_partial` marks an amount that settles nothing."""

    verdict: Kind | None = None
    amount: Decimal | None = None
    is_partial: bool = False
    doses: tuple[tuple[time, Kind], ...] = ()  # in place of a verdict on the whole day
    unit: str = field(default="", compare=False)
    quote: str = field(default="", compare=False)
    note: str = field(default="", compare=False)

    def is_news_on(self, day: date, today: date) -> bool:
        """A checkbox whose day is not over is saved as a no."""
        return day < today or bool(self.amount) or self.verdict in (Kind.KEPT, Kind.OFF)


@dataclass
class Habit:
    terms: Terms  # its latest
    assumed: list[str] = field(default_factory=list)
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

    def rename(self, what: str) -> None:
        self.terms = replace(self.terms, what=wording.one_line(what)[:MAX_TEXT])
        self.changes = {day: replace(terms, what=self.terms.what) for day, terms in self.changes.items()}

    def assume_target(self) -> None:
        """For amounts that come with no goal: the one under which every logged day was kept."""
        logged = [check.amount for check in self.checks.values() if check.amount]
        if logged and self.terms.amount is None:
            self.terms = replace(self.terms, target=min(logged), unit=self.unit or None)
            self.assumed.append(import_assumptions.smallest_amount_is_the_goal())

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
    source: Source
    habits: list[Habit] = field(default_factory=list)
    unusable: list[str] = field(default_factory=list)  # "line 3: why"
    notes: list[str] = field(default_factory=list)  # what was assumed or left out, which needs a yes
    piece: Piece = Piece.ROW

    def put(self, habit: Habit, day: date, check: Check) -> None:
        """It raises `ValueError` for a check that is at odds with earlier ones."""
        habit.unit = habit.unit or check.unit
        if check.unit and wording.singular(check.unit.lower()) != wording.singular(habit.unit.lower()):
            raise ValueError(import_faults.unit_unlike_earlier_rows(check.unit, habit.unit))
        if day not in habit.checks:
            habit.checks[day] = check
        elif habit.checks[day] != check:
            raise ValueError(import_faults.contradicts_a_row(day))
        elif check.amount not in (None, 0, 1):  # it may have been a second session
            self.note_once(import_assumptions.repeats_count_once())

    def reject(self, place: str, reason: str | Exception) -> None:
        self.unusable.append(import_faults.at(place, reason))

    def note_bare_amounts(self) -> None:
        """Where only some cells have a unit, the others may have been meant in another."""
        mixed = [
            f"{habit.terms.what} ({habit.unit})"
            for habit in self.habits
            if {bool(check.unit) for check in habit.checks.values() if check.amount} == {True, False}
        ]
        self.note_names(import_assumptions.bare_amounts, mixed)

    def note_once(self, note: str) -> None:
        if note not in self.notes:
            self.notes.append(note)

    def note_names(self, note: Callable[[list[str]], str], names: list[str]) -> None:
        if names:
            self.notes.append(note(names))

    def day_reader(self, texts: Iterable[str], request: Request) -> Callable[[str], date]:
        """For the cells of a column of dates. It raises `ValueError` for one that it cannot read."""
        order = csv_cells.date_order(texts, request.date_order)

        def read(text: str) -> date:
            day = csv_cells.day(text, order)
            if (moment := csv_cells.in_utc(text, day)) and (own := request.calendar.day_of(moment)) != day:
                self.note_once(import_assumptions.times_in_utc(request.calendar.zone))
                return own
            return day

        return read


def decode(content: bytes, notes: list[str]) -> str:
    """It adds to `notes` if the encoding is a guess."""
    best = charset_normalizer.from_bytes(content, cp_isolation=_ENCODINGS, threshold=10).best()
    if best is None:
        raise import_refusals.unknown_encoding()
    is_a_guess = best.encoding == "cp1252" and not content.isascii()
    if is_a_guess and (note := import_assumptions.windows_encoding()) not in notes:
        notes.append(note)
    return str(best)


def name(text: str) -> str:
    if not 0 < len(line := wording.one_line(text)) <= MAX_TEXT:
        raise ValueError(import_faults.name_too_long(MAX_TEXT) if line else import_faults.no_name())
    return line


def key(name: str) -> str:
    """Names are the same whatever their letter case, and however their letters are encoded."""
    return unicodedata.normalize("NFKC", name).casefold()


def remark(text: str) -> str:
    return wording.one_line(text[:MAX_TEXT])
