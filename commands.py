"""`/promises`. It needs no model, and what is typed is the owner's word."""

from __future__ import annotations

from collections.abc import Awaitable
from functools import partial

from .display import refusals, upkeep_text
from .doors import (
    command_line,
    day_commands,
    file_commands,
    job_care,
    job_output,
    people_commands,
    promise_commands,
    upkeep_commands,
    view_commands,
)
from .doors.app import App
from .doors.command_line import Handler, Typed
from .flows import owner
from .flows.talk import hearing

SUBCOMMANDS: dict[str, Handler] = {
    **view_commands.COMMANDS,
    **day_commands.COMMANDS,
    **promise_commands.COMMANDS,
    **people_commands.COMMANDS,
    **upkeep_commands.COMMANDS,
    **file_commands.COMMANDS,
}
_SLOW = ("proof", "lock", "doctor")  # they call a tool or a model


def promises_command(app: App, text: str) -> str | Awaitable[str]:
    name, _, rest = " ".join(text.split(maxsplit=1)).partition(" ")
    if name.lower() == "job" and not app.host.chats.is_gateway:  # the way in for the jobs' scripts
        return job_output.run(app, rest.strip())
    respond = partial(command_line.respond, app, partial(_dispatch, name.lower()), "/promises", text, rest)
    return app.host.chats.off_loop(respond) if name.lower() in _SLOW else respond()


def _dispatch(name: str, typed: Typed) -> str:
    if name == "help":
        return upkeep_text.HELP
    if name == "link" and typed.rest:  # by an account that is not the owner's yet
        return upkeep_commands.accept_link(typed)
    if name not in SUBCOMMANDS:
        raise refusals.no_such_command(typed.command, name)
    owner.require_reader(typed.call)
    if not owner.is_seen_lately(typed.call.ledger.presence(), typed.call.now):
        job_care.restore_under_lock(typed.app, typed.call)
    if name != "answer":
        hearing.hear_command(typed.call)
    reply = SUBCOMMANDS[name](typed)
    return "\n\n".join(filter(None, [reply, day_commands.welcome(typed)]))
