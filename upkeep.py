"""The subcommands of `/promises` that keep it running: jobs, settings, accounts and files."""

from __future__ import annotations

import re
import sys
from dataclasses import replace
from pathlib import Path

from . import changes, histories, locks, outbox, owner, proofs, schedule, settings, wording
from .app import App
from .call import Call
from .errors import Refused
from .typed import Typed

_MOVE_JOBS = ("checkin_at", "receipt_at", "week_starts", "day_ends_at", "pulse_every", "brief_at", "deliver")
_PLANNERS = ("pulse_every", "card_timeout", "stale_after", "max_items", "quiet_hours", "brief_at", "deliver")


def setup(typed: Typed) -> str:
    typed.words("setup", 0, 0)
    with typed.call.ledger.transaction():
        owner.bind(typed.call)
    return install(typed.app, typed.call, typed.sender.chat, "this chat")


def install(app: App, call: Call, chat: str | None, chat_name: str) -> str:
    host, jobs = app.host, app.jobs(call.settings)
    deliver = chat or schedule.target(host) or "origin"
    repaired = schedule.install(host, jobs, deliver, unpause=True)
    where = chat_name if chat else "Hermes's home channel" if deliver == "origin" else wording.code(deliver)
    zone = host.named_zone()
    lines = [
        f"Set up for {where}, in the time zone {zone or 'of this machine'}:",
        *(f"- {job.title}: {job.when}" for job in jobs),
    ]
    lines += [
        f"Found and put right: {text}" if "failed" not in text else f"⚠ {text} `hermes cron list` says why."
        for text in repaired
    ]
    warnings = [
        "No time zone is set. If this machine's is not yours: `hermes config set timezone Europe/Berlin`"
        * (zone is None),
        "Jobs only run while `hermes gateway` is running, and it does not seem to be."
        * (not host.is_cron_ticking()),
        "To get them in one chat, type /promises setup there." * (deliver == "origin"),
        *(
            f"The job '{wording.safe(str(job.get('name')))}' does the same with a model. You can remove it."
            for job in schedule.from_gallery(host)
        ),
        *call.settings.problems,
    ]
    return "\n".join([*lines, *(f"⚠ {text}" for text in warnings if text)])


def uninstall(typed: Typed) -> str:
    typed.words("uninstall", 0, 0)
    for promise in histories.undropped(typed.call):
        locks.forbid(typed.call, promise, "the check-ins cannot be removed")
    removed = wording.count(schedule.uninstall(typed.app.host), "job")
    return f"Removed {removed}. Your promises and history stay; /promises setup starts them again."


def set_setting(typed: Typed) -> str:
    call = typed.call
    if not typed.rest:
        hidden = (() if call.settings.planner else _PLANNERS) + (
            () if call.settings.follow_through else ("max_nudges",)
        )
        shown = (
            f"`{name}` {settings.spell(name, getattr(call.settings, name))}"
            for name in settings.NAMES
            if name not in hidden
        )
        return "\n".join(
            [*call.settings.problems, *shown, "Change one like this: `/promises set checkin_at 21:30`"]
        )
    name, *words = typed.words("set <name> <value>", 2, 4)
    name = name.lower()
    if name == "proof_tools":
        raise Refused("Use /promises allow <tool> and /promises disallow <tool> for that.")
    value = settings.parse(name, " ".join(words))
    spelled = settings.spell(name, value)
    _save(typed, name, value, value if isinstance(value, bool) else spelled)
    notes = [f"`{name}` is now {wording.safe(spelled)}."]
    if name in _MOVE_JOBS and (deliver := schedule.target(typed.app.host)):
        schedule.install(
            typed.app.host, typed.app.jobs(replace(call.settings, **{name: value})), deliver, unpause=False
        )
        notes.append("The jobs follow it.")
    if name == "week_starts":
        notes.append("A weekly promise finishes its running week first.")
    if name in settings.COMPANIONS:
        notes.append("Restart Hermes for it to take effect.")
    return " ".join(notes)


def allow(typed: Typed) -> str:
    call, tool = typed.call, _tool_name(typed, "allow")
    if reason := proofs.why_never_allowed(call, tool):
        raise Refused(f"I will not call `{tool}` by myself, because {reason}.")
    tools = tuple(sorted({*call.settings.proof_tools, tool}))
    _save(typed, "proof_tools", tools, list(tools))
    unknown = " Hermes has no tool of that name right now, so check its spelling." * (
        not typed.app.host.has_tool(tool)
    )
    return f"I may now call `{tool}` myself to check proof, without Hermes's approvals.{unknown}"


def disallow(typed: Typed) -> str:
    call, tool = typed.call, _tool_name(typed, "disallow")
    if tool not in call.settings.proof_tools:
        raise Refused(f"`{tool}` is not allowed at present.")
    tools = tuple(each for each in call.settings.proof_tools if each != tool)
    _save(typed, "proof_tools", tools, list(tools))
    return f"I will no longer call `{tool}` myself. The agent will look such proof up."


def offer_link(typed: Typed) -> str:
    code = owner.offer_link(typed.call)
    return f"Within 10 minutes, type this in the other account: `/promises link {code}`"


def accept_link(typed: Typed) -> str:
    owner.accept_link(typed.call, typed.rest)
    return "Linked. This account can now see and answer your promises."


def export(typed: Typed) -> str:
    from . import exports

    kind = typed.choice("export [csv|json]", "json", "csv")
    path = outbox.save(typed.app, f"promises.{kind}", exports.build(typed.call, kind))
    purpose = (
        "It restores into an empty ledger with /promises import."
        if kind == "json"
        else "It opens in a spreadsheet."
    )
    return (
        f"Here is your history. {purpose}\n{outbox.attachment(path)}"
        if typed.sender.chat
        else f"Written to {path}. {purpose}"
    )


def import_file(typed: Typed) -> str:
    from . import imports

    found = re.fullmatch(r"(.*?)\s*(day-first|month-first)?", typed.rest[:2000], re.DOTALL)
    name = (found[1].strip("\"'") if found else "") or next(iter(typed.sender.attachments), "")
    if not found or not name:
        raise Refused("Use it like this: `/promises import <path> [day-first|month-first]`")
    is_watched = typed.sender.chat is None and sys.stdout.isatty()
    return imports.run(typed.call, Path(name), found[2], print if is_watched else lambda _: None)


def _tool_name(typed: Typed, command: str) -> str:
    name = typed.words(f"{command} <tool>", 1, 1)[0].strip("`")
    if not re.fullmatch(r"[\w.:-]{1,200}", name):
        raise Refused(f"'{name[:40]}' is not a tool's name.")
    return name


def _save(typed: Typed, name: str, value: object, stored: object) -> None:
    with typed.call.ledger.transaction():
        locks.check_setting(typed.call, name, value)
        if name == "week_starts" and isinstance(value, int):
            changes.follow_week_start(typed.call, value)
        typed.app.host.save_setting(name, stored)  # last, so that its failure undoes the rest
