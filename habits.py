"""History from another tracker, read and not yet written."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal

from . import wording
from .records import Kind
from .terms import Terms

LARGEST = 50_000_000  # bytes, unpacked
TOO_LARGE = "That file holds more than 50 MB, which is the most that an import takes."
SUPPORTED = (
    "I can import Loop Habit Tracker's CSV zip or .db backup, HabitBull's CSV, a CSV with the "
    "columns date, promise and result or amount, and this plugin's own exports."
)


@dataclass(frozen=True)
class Check:
    """One day: a verdict, an amount, or both. `is_partial` marks an amount that settles nothing."""

    verdict: Kind | None = None
    amount: Decimal | None = None
    is_partial: bool = False
    note: str = field(default="", compare=False)
    terms: Terms | None = field(default=None, compare=False)


@dataclass
class Habit:
    terms: Terms
    how: str = ""  # what had to be assumed about its schedule
    checks: dict[date, Check] = field(default_factory=dict)
    archived: bool = False
    has_terms: bool = True  # false if the file says nothing of schedule or goal

    def assume_target(self) -> None:
        """For amounts that come with no goal: the one under which every logged day was kept."""
        logged = [check.amount for check in self.checks.values() if check.amount]
        if logged and self.terms.goal is None:
            self.terms = replace(self.terms, target=min(logged))
            guess = f"it names no goal, so the target is its smallest amount, {wording.number(min(logged))}"
            self.how = "; ".join(filter(None, (self.how, guess)))


@dataclass
class Found:
    source: str
    habits: list[Habit] = field(default_factory=list)
    unusable: list[str] = field(default_factory=list)  # "line 3: why"
    notes: list[str] = field(default_factory=list)

    def put(self, habit: Habit, day: date, check: Check, place: str) -> None:
        if habit.checks.setdefault(day, check) != check:
            self.unusable.append(f"{place}: an earlier row says something else for {day}")
