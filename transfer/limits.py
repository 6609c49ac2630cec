"""How much one import takes. A file is counted before it is parsed, so that a refusal is quick."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from datetime import date

from ..display import import_refusals
from ..terms import MAX_OPEN

MEGABYTES, ENTRIES, YEARS = 50, 365_000, 30
CELLS = 40 * ENTRIES  # our own CSV has the widest rows


def check_bytes(size: int) -> None:
    if size > MEGABYTES * 10**6:
        raise import_refusals.too_large(MEGABYTES)


def check_entries(count: int, most: int = ENTRIES) -> None:
    if count > most:
        raise import_refusals.too_long(ENTRIES)


def check_years(today: date, firsts: Iterable[date]) -> None:
    if today.year - (first := min(firsts, default=today)).year > YEARS:
        raise import_refusals.too_old(first, YEARS)


def check_habits(today: date, firsts: Sequence[date]) -> None:
    """Each day since a habit's first is scored, whether it has an entry or not."""
    if len(firsts) > 10 * MAX_OPEN:
        raise import_refusals.too_many_habits(len(firsts), MAX_OPEN)
    if (days := sum(max((today - first).days, 0) for first in firsts)) > ENTRIES:
        raise import_refusals.too_many_days(days, ENTRIES)
