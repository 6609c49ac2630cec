"""Changing a setting, as far as the locks allow it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from ..core import notices, questions, settings
from ..core.errors import Misused
from ..core.notices import Notice
from ..display import refusals
from .call import Call
from .promising import changes, locks
from .proof import proof_by_rule
from .proposals import Plan, Proposal

Save = Callable[[str, object], None]


def change(call: Call, name: str, value: object, save: Save) -> None:
    with call.ledger.transaction():
        if name in settings.CORE:
            locks.check_setting(call, name, value)
        if name == "week_starts" and isinstance(value, int):
            changes.follow_week_start(call, value)
        save(name, _stored(name, value))  # last, so that its failure undoes the rest


def allow(call: Call, tool: str, save: Save) -> None:
    if refusal := proof_by_rule.why_never_allowed(call, tool):
        raise refusal
    change(call, "proof_tools", tuple(sorted({*call.settings.proof_tools, tool})), save)


def disallow(call: Call, tool: str, save: Save) -> None:
    if tool not in call.settings.proof_tools:
        raise refusals.tool_not_allowed(tool)
    change(call, "proof_tools", tuple(each for each in call.settings.proof_tools if each != tool), save)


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
