"""Changing a setting, as far as the locks allow it."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date

from .. import state
from ..core import notices, questions, settings
from ..core.notices import Notice
from ..core.settings import Settings
from ..display import command_refusals, refusals
from ..errors import Misused, Refused, Unavailable
from ..state import Trip
from ..values.periods import Span
from . import calendars
from .context import Context
from .promises import changes, locks, proof_terms
from .proposals import Plan, Proposal

Save = Callable[[str, object], None]

# What a lock bars and does not keep itself. It keeps its cap, and `calendars` keeps its days.
_WATCHED = ("checkin_at", "week_starts", "proof_tools", "pay_after", "reader")


def change(context: Context, name: str, value: object, save: Save) -> None:
    with context.ledger.transaction():
        if name in settings.CORE:
            locks.check_setting(context, name, value)
        if name == "week_starts" and isinstance(value, int):
            changes.follow_week_start(context, value)
        if name == "timezone":
            calendars.end_trips(context.ledger, context.calendar, context.now)
        if name in _WATCHED:
            state.CHECKED_SETTINGS.set(context.ledger, _spelled(context.settings.with_value(name, value)))
        save(name, _stored(name, value))  # last, so that its failure undoes the rest


def checked(context: Context) -> Context:
    """Hermes's Settings page and an editor write past `change`. So what they wrote goes through it here."""
    spelled = _spelled(context.settings)
    try:
        if (before := state.CHECKED_SETTINGS.get(context.ledger)) == spelled:
            return context
        # A setting that has never been checked stands as it is found.
        known = json.loads(spelled) | json.loads(before or "{}")
        if json.dumps(known) != before:
            state.CHECKED_SETTINGS.set(context.ledger, json.dumps(known))
    except Unavailable:  # whatever needs the ledger says so itself
        return context
    written, old = context.settings, settings.read(known, settings.CORE.values())
    context = replace(context, settings=replace(written, **{name: old.value(name) for name in _WATCHED}))
    for name in _WATCHED:
        if (value := written.value(name)) == old.value(name) or written.is_unreadable(name):
            continue
        try:
            change(context, name, value, lambda *_: None)
            in_force = context.settings.with_value(name, value)
        except Refused as error:
            problem = settings.Held(name, settings.spell(name, old.value(name)), str(error))
            in_force = replace(context.settings, problems=(*context.settings.problems, problem))
        context = replace(context, settings=in_force)
    return context


def allow(context: Context, tool: str, save: Save, *, only_reads: bool | None) -> None:
    """`only_reads` is the tool's own hint, if it gives one."""
    if only_reads is False:
        raise command_refusals.tool_can_act(tool)
    if refusal := proof_terms.why_never_allowed(context, tool):
        raise refusal
    change(context, "proof_tools", tuple(sorted({*context.settings.proof_tools, tool})), save)


def disallow(context: Context, tool: str, save: Save) -> None:
    if tool not in context.settings.proof_tools:
        raise command_refusals.tool_not_allowed(tool)
    change(context, "proof_tools", tuple(each for each in context.settings.proof_tools if each != tool), save)


def _spelled(chosen: Settings) -> str:
    return json.dumps({name: _stored(name, chosen.value(name)) for name in _WATCHED})


def _stored(name: str, value: object) -> object:
    if name == "proof_tools" and isinstance(value, tuple):
        return list(value)
    return value if isinstance(value, bool) else settings.spell(name, value)


@dataclass(frozen=True)
class ChangeZone(Proposal):
    """Without days it is for good. The handler then saves the setting, as that lives in Hermes's config."""

    name = "zone"
    zone: str
    since: date | None = None
    until: date | None = None

    def plan(self, context: Context) -> Plan | None:
        try:
            zone = settings.zone(self.zone)
        except ValueError:
            raise Misused("zone has to be a zone such as Europe/Berlin.") from None
        days, planned = self._days(context), calendars.trips(context.ledger, context.today)
        if str(zone) == str(context.calendar.zone) and not planned:
            return None
        ended = [trip.zone for trip in planned if days is None or days.overlaps(Span(trip.first, trip.last))]
        return Plan(questions.ChangeZone(str(zone), context.now.astimezone(zone).time(), days, tuple(ended)))

    def apply(self, context: Context, quote: str) -> list[Notice]:
        zone, days = str(settings.zone(self.zone)), self._days(context)
        if days is not None:
            calendars.add_trip(context.ledger, context.calendar, context.now, Trip(zone, *days))
            return [notices.TripPlanned(zone, days)]
        is_held = locks.any_binds(context) or bool(calendars.trips(context.ledger, context.today))
        calendars.end_trips(context.ledger, context.calendar, context.now)
        return [notices.ZoneChosen(zone, is_held)]

    def _days(self, context: Context) -> Span | None:
        first = max(self.since or context.today, context.today)
        if self.until is None and first > context.today:
            raise Misused("A trip needs until. For a move, the user has to say so once they are there.")
        if self.until is not None and self.until < first:
            raise refusals.ends_before_it_starts(first, self.until)
        return None if self.until is None else Span(first, self.until)
