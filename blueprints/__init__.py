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
    "For a rule, first call its tool, then pass a proof_map and check the days that are read back. Example: "
    '{"records": "data.runs", "date": "start", "end": "stop", "date_is": "local", "fields": {"sport": '
    '"type", "km": {"from": "distance", "unit": "m"}}}. Leave records out for the whole result. date_is: '
    "instant (an epoch or a true offset), local (the user's clock, despite any Z), utc, day (a calendar "
    "day, even as midnight UTC), now (no date: a backlog such as an inbox, or the call picks the day). Date "
    "a sensor by its last update, so that a stale one does not count. Every name in the rule but count goes "
    'in fields, or in "counts" if it is the number of records. Tables are read by column. For other text '
    'add "lines", a template of one record: "{name} - {km} km on {date}" or "ID: {id}\\nDate: {date}". For '
    'rows of values add "header": the path to their names, or true if the first row or line is a heading. '
    'With end, minutes needs no field; sleep also takes "counts_on": "end". A field may take "times": -0.01, '
    'and a running total "kind": "latest". Errors, empty results and further pages are recognised unaided.'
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
