"""The subcommands that keep it running: jobs, settings and accounts."""

from __future__ import annotations

import re

from ..core import settings
from ..display import refusals, upkeep_text
from ..display.refusals import Barred
from ..flows import owner, preferences
from ..flows.call import Call
from ..flows.promising import locks
from ..hermes import cron_jobs, scheduler
from . import doctor
from .app import App
from .command_line import Handler, Typed


def install(app: App, call: Call, chat: str | None, *, is_this_chat: bool) -> str:
    host, jobs = app.host, app.jobs(call.settings)
    deliver = chat or cron_jobs.target() or "origin"
    found, zone = cron_jobs.set_up(host, jobs, deliver), call.settings.timezone or host.named_zone()
    return upkeep_text.setup(
        upkeep_text.Setup(
            deliver=None if deliver == "origin" else deliver,
            is_this_chat=is_this_chat,
            zone=str(zone) if zone else None,
            times={job.title: job.when for job in jobs},
            faults=[(each.job.title, each.fault.name) for each in found],
            is_ticking=scheduler.is_ticking(host),
            runs_hooks=host.runs_hooks(),
            has_no_chat=owner.has_no_chat(call.ledger.presence()),
            doubles=[str(job.get("name")) for job in cron_jobs.from_gallery()],
            problems=call.settings.problems,
        )
    )


def accept_link(typed: Typed) -> str:
    owner.accept_link(typed.call, typed.rest)
    return upkeep_text.LINKED


def _setup(typed: Typed) -> str:
    typed.words("setup", 0, 0)
    with typed.call.ledger.transaction():
        owner.bind(typed.call)
    return install(typed.app, typed.call, typed.sender.chat, is_this_chat=typed.sender.chat is not None)


def _uninstall(typed: Typed) -> str:
    typed.words("uninstall", 0, 0)
    locks.forbid_for_all(typed.call, Barred.UNINSTALL)
    return upkeep_text.uninstalled(cron_jobs.uninstall(typed.app.host))


def _show_settings(typed: Typed) -> str:
    chosen = typed.call.settings
    values = {
        each.name: settings.spell(each.name, chosen.value(each.name))
        for each in typed.app.host.known_settings.values()
        if each.shown_with is None or chosen.value(each.shown_with)
    }
    return upkeep_text.settings(values, chosen.problems)


def _set(typed: Typed) -> str:
    if not typed.rest:
        return _show_settings(typed)
    call, host = typed.call, typed.app.host
    name, *words = typed.words("set <name> <value>", 2, 40)
    name = name.lower()
    if name == "proof_tools":
        raise refusals.tools_have_their_own_commands()
    if (setting := host.known_settings.get(name)) is None:
        raise refusals.no_such_setting(name)
    value = setting.parse(" ".join(words))
    preferences.change(call, name, value, host.save_setting)
    moved = setting.moves_jobs and typed.app.move_jobs(call.settings.with_value(name, value))
    return upkeep_text.setting_saved(
        name, settings.spell(name, value), moved_jobs=moved, needs_restart=setting.needs_restart
    )


def _allow(typed: Typed) -> str:
    tool, host = _tool_name(typed, "allow"), typed.app.host
    preferences.allow(typed.call, tool, host.save_setting)
    return upkeep_text.allowed(tool, exists=host.has_tool(tool))


def _disallow(typed: Typed) -> str:
    tool = _tool_name(typed, "disallow")
    preferences.disallow(typed.call, tool, typed.app.host.save_setting)
    return upkeep_text.disallowed(tool)


def _tool_name(typed: Typed, command: str) -> str:
    name = typed.words(f"{command} <tool>", 1, 1)[0].strip("`")
    if not re.fullmatch(r"[\w.:-]{1,200}", name):
        raise refusals.not_a_tool(name)
    return name


COMMANDS: dict[str, Handler] = {
    "setup": _setup,
    "uninstall": _uninstall,
    "doctor": lambda typed: doctor.report(typed.app, typed.call),
    "set": _set,
    "allow": _allow,
    "disallow": _disallow,
    "link": lambda typed: upkeep_text.link_code(owner.offer_link(typed.call)),
}
