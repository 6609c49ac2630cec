"""Changing a setting, as far as the locks allow it."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import dataclass, replace

from ..core import notices, questions, settings
from ..core.errors import Misused, Refused, Unavailable
from ..core.notices import Notice
from ..core.settings import Settings
from ..display import refusals
from .call import Call
from .promising import changes, locks
from .proof import proof_by_rule
from .proposals import Plan, Proposal

Save = Callable[[str, object], None]

# What a lock bars and does not keep itself. It keeps its cap, and `calendars` keeps its days.
_WATCHED = ("checkin_at", "week_starts", "proof_tools", "pay_after")
_CHECKED = "checked_settings"


def change(call: Call, name: str, value: object, save: Save) -> None:
    with call.ledger.transaction():
        if name in settings.CORE:
            locks.check_setting(call, name, value)
        if name == "week_starts" and isinstance(value, int):
            changes.follow_week_start(call, value)
        if name in _WATCHED:
            call.ledger.set_value(_CHECKED, _spelled(call.settings.with_value(name, value)))
        save(name, _stored(name, value))  # last, so that its failure undoes the rest


def checked(call: Call) -> Call:
    """Hermes's Settings page and an editor write past `change`. So what they wrote goes through it here."""
    try:
        if (before := call.ledger.value(_CHECKED)) == _spelled(call.settings):
            return call
        if before is None:
            call.ledger.set_value(_CHECKED, _spelled(call.settings))
            return call
    except Unavailable:  # whatever needs the ledger says so itself
        return call
    written, old = call.settings, settings.read(json.loads(before), settings.CORE.values())
    call = replace(call, settings=replace(written, **{name: old.value(name) for name in _WATCHED}))
    for name in _WATCHED:
        if (value := written.value(name)) == old.value(name) or name in written.unreadable:
            continue
        try:
            change(call, name, value, lambda *_: None)
            in_force = call.settings.with_value(name, value)
        except Refused as error:
            problem = refusals.setting_is_held(name, settings.spell(name, old.value(name)), error)
            in_force = replace(call.settings, problems=(*call.settings.problems, problem))
        call = replace(call, settings=in_force)
    return call


def allow(call: Call, tool: str, save: Save) -> None:
    if refusal := proof_by_rule.why_never_allowed(call, tool):
        raise refusal
    change(call, "proof_tools", tuple(sorted({*call.settings.proof_tools, tool})), save)


def disallow(call: Call, tool: str, save: Save) -> None:
    if tool not in call.settings.proof_tools:
        raise refusals.tool_not_allowed(tool)
    change(call, "proof_tools", tuple(each for each in call.settings.proof_tools if each != tool), save)


def _spelled(chosen: Settings) -> str:
    return json.dumps({name: _stored(name, chosen.value(name)) for name in _WATCHED})


def _stored(name: str, value: object) -> object:
    if name == "proof_tools" and isinstance(value, tuple):
        return list(value)
    return value if isinstance(value, bool) else settings.spell(name, value)


@dataclass(frozen=True)
class ChangeZone(Proposal):
    """The door saves the setting when it is told of the choice, as it lives in Hermes's config."""

    name = "zone"
    zone: str

    def plan(self, call: Call) -> Plan | None:
        try:
            zone = settings.zone(self.zone)
        except ValueError as error:
            raise Misused(f"zone has to be {error}.") from None
        if str(zone) == str(call.calendar.zone):
            return None
        return Plan(questions.ChangeZone(str(zone), call.now.astimezone(zone).time()))

    def apply(self, call: Call, quote: str) -> list[Notice]:
        return [notices.ZoneChosen(str(settings.zone(self.zone)))]
