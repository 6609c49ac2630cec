"""How much one import takes. A file is counted before it is parsed, so that a refusal is quick."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from datetime import date

from ..errors import Refused
from ..terms import MAX_OPEN

MEGABYTES, ENTRIES, YEARS = 50, 365_000, 30
CELLS = 40 * ENTRIES  # our own CSV has the widest rows


def check_bytes(size: int) -> None:
    if size > MEGABYTES * 10**6:
        raise Refused(f"That file holds more than {MEGABYTES} MB, which is the most that an import takes.")


def check_entries(count: int, most: int = ENTRIES) -> None:
    if count > most:
        raise Refused(
            f"That file is too long. An import takes {ENTRIES:,} entries, one for each habit and day."
        )


def check_years(today: date, firsts: Iterable[date]) -> None:
    if today.year - (first := min(firsts, default=today)).year > YEARS:
        raise Refused(f"That file has the date {first}, and an import goes back {YEARS} years at most.")


def check_habits(today: date, firsts: Sequence[date]) -> None:
    """Each day since a habit's first is scored, whether it has an entry or not."""
    if len(firsts) > 10 * MAX_OPEN:
        raise Refused(f"That file names {len(firsts):,} promises, and at most {MAX_OPEN} can be open.")
    if (days := sum(max((today - first).days, 0) for first in firsts)) > ENTRIES:
        raise Refused(f"That file's habits cover {days:,} days together, and an import takes {ENTRIES:,}.")
