"""A day as a command or a tool's argument gives it. Like commands, its words are English."""

from __future__ import annotations

from contextlib import suppress
from datetime import date

from ..display import refusals
from ..values.periods import DAY, DAY_NAMES, YEARS, week_of


def parse(text: str, today: date, *, ahead: bool = False) -> date:
    """A weekday's name is the last such day, or with `ahead` the next."""
    word = text.strip().lower()
    if (offset := {"yesterday": -1, "today": 0, "tomorrow": 1}.get(word)) is not None:
        return today + offset * DAY
    for weekday, name in enumerate(DAY_NAMES):
        if word in (name, name[:3]):
            return week_of(today + 6 * DAY if ahead else today, weekday).first
    with suppress(ValueError):
        if (day := date.fromisoformat(word)).year in YEARS:
            return day
    raise refusals.not_a_day(text, today)
