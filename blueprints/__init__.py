"""What Hermes is told: the guide for its model, and the two recurring jobs, each defined once."""

from __future__ import annotations

import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..core.settings import Settings

GUIDE = (
    "accountability-partner: when the user makes, reports on, changes or drops a promise or habit, "
    "call a promise_* tool (use Tool Search if they are not listed), quoting their current message.\n"
    "It does the scoring, and adds its own lines and questions to your reply, so do not repeat them "
    "or work out numbers yourself.\n"
    "For a stake that a tool carries out, read that tool's schema and pass its whole call as enforcer_args.\n"
    "For a rule, first call its tool, and check the days that are read back.\n"
    "Turn a vague wish ('drink more water') into a promise with one question: how much, and how often."
)


class Blueprint(NamedTuple):
    key: str
    title: str
    description: str
    time_setting: str
    weekly: bool
    prompt: str


def timed(settings: Settings) -> Iterator[tuple[Blueprint, str, str]]:
    """Each blueprint with its time of day, and the weekday field of its cron schedule."""
    for file in sorted(Path(__file__).parent.glob("*.toml")):
        blueprint = Blueprint(file.stem, **tomllib.loads(file.read_text(encoding="utf-8")))
        clock = getattr(settings, blueprint.time_setting)
        # Cron counts from Sunday, so the week's last day has the number that its first has for us.
        last_day = (settings.week_starts + (clock < settings.day_ends_at)) % 7
        yield blueprint, f"{clock:%H:%M}", str(last_day) if blueprint.weekly else "*"
