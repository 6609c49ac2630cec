"""The subcommands that keep it running: jobs, settings and accounts."""

from __future__ import annotations

import re

from ...core import settings
from ...display import admin_text, catalogue, command_refusals, settings_text
from ...display.lock_refusals import Barred
from ...flows import owner, preferences
from ...flows.context import Context
from ...flows.promises import locks, proof_terms
from ...hermes import cron_jobs, scheduler
from ..app import App
from . import doctor
from .parsing import Command, Handler


def install(app: App, context: Context, chat: str | None, *, is_this_chat: bool) -> str:
    host, jobs = app.host, app.jobs(context.settings)
    deliver = chat or cron_jobs.target() or "origin"
    found, zone = cron_jobs.set_up(host, jobs, deliver), context.settings.timezone or host.named_zone()
    return admin_text.setup(
        admin_text.Setup(
            deliver=None if deliver == "origin" else deliver,
            is_this_chat=is_this_chat,
            zone=str(zone) if zone else None,
            times={job.title: job.when for job in jobs},
            faults=[(each.job.title, each.fault.name) for each in found],
            is_ticking=scheduler.is_ticking(host),
            runs_hooks=host.runs_hooks(),
            has_no_chat=owner.has_no_chat(context.ledger.presence()),
            doubles=[str(job.get("name")) for job in cron_jobs.from_gallery()],
            problems=settings_text.problems(context.settings),
        )
    )


def accept_link(command: Command) -> str:
    owner.accept_link(command.context, command.rest)
    return admin_text.linked()


def _setup(command: Command) -> str:
    command.words("setup", 0, 0)
    with command.context.ledger.transaction():
        owner.bind(command.context)
    return install(
        command.app, command.context, command.sender.chat, is_this_chat=command.sender.chat is not None
    )


def _uninstall(command: Command) -> str:
    command.words("uninstall", 0, 0)
    locks.forbid_for_all(command.context, Barred.UNINSTALL)
    return admin_text.uninstalled(cron_jobs.uninstall(command.app.host))


def _show_settings(command: Command) -> str:
    chosen = command.context.settings
    values = {
        each.name: settings.spell(each.name, chosen.value(each.name))
        for each in command.app.host.known_settings.values()
        if each.shown_with is None or chosen.value(each.shown_with)
    }
    return settings_text.page(values, chosen)


def setting_and_value(command: Command) -> tuple[settings.Setting, object]:
    name, *words = command.words("set <name> <value>", 2, 40)
    name = name.lower()
    if name == "proof_tools":
        raise command_refusals.tools_have_their_own_commands()
    if (setting := command.app.host.known_settings.get(name)) is None:
        raise command_refusals.no_such_setting(name)
    text = " ".join(words)
    try:
        return setting, setting.read(text)
    except settings.Unfit as error:
        raise settings_text.refused(settings.Unreadable(name, text, error.takes)) from None


def _set(command: Command) -> str:
    if not command.rest:
        return _show_settings(command)
    context, (setting, value) = command.context, setting_and_value(command)
    name = setting.name
    preferences.change(context, name, value, command.app.host.save_setting)
    if name == "language":  # before the jobs get their titles, and the reply its words
        catalogue.switch_to(command.app.host.language())
    moved = setting.moves_jobs and command.app.move_jobs(context.settings.with_value(name, value))
    return settings_text.saved(
        name, settings.spell(name, value), moved_jobs=moved, needs_restart=setting.needs_restart
    )


def _allow(command: Command) -> str:
    tool, host = tool_name(command, "allow"), command.app.host
    only_reads = host.only_reads(tool)
    preferences.allow(command.context, tool, host.save_setting, only_reads=only_reads)
    calls = proof_terms.calls_of(command.context, tool)
    return admin_text.allowed(tool, calls, exists=host.has_tool(tool), is_hinted=bool(only_reads))


def _disallow(command: Command) -> str:
    tool = tool_name(command, "disallow")
    preferences.disallow(command.context, tool, command.app.host.save_setting)
    return admin_text.disallowed(tool)


def tool_name(command: Command, verb: str) -> str:
    name = command.words(f"{verb} <tool>", 1, 1)[0].strip("`")
    if not re.fullmatch(r"[\w.:-]{1,200}", name):
        raise command_refusals.not_a_tool(name)
    return name


COMMANDS: dict[str, Handler] = {
    "setup": _setup,
    "uninstall": _uninstall,
    "doctor": lambda command: doctor.report(command.app, command.context),
    "set": _set,
    "allow": _allow,
    "disallow": _disallow,
    "link": lambda command: admin_text.link_code(owner.offer_link(command.context)),
}
