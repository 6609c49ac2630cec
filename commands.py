"""`/promises`. It needs no model, and what is typed is the owner's word."""

from __future__ import annotations

from collections.abc import Awaitable
from functools import partial

from .core import messages
from .core.messages import Message
from .display import command_refusals, help_text
from .flows import owner
from .flows.answers import routing
from .handlers import job_repair, jobs
from .handlers.app import App
from .handlers.commands import admin, days, parsing
from .handlers.commands.parsing import Command
from .handlers.commands.table import SUBCOMMANDS

_SLOW = ("proof", "lock", "doctor")  # they call a tool or a model


def promises_command(app: App, text: str) -> str | Awaitable[str]:
    name, _, rest = " ".join(text.split(maxsplit=1)).partition(" ")
    if name.lower() == "job" and not app.host.chats.is_gateway:  # the way in for the jobs' scripts
        return jobs.run(app, rest.strip())
    respond = partial(parsing.respond, app, partial(_dispatch, name.lower()), "/promises", text, rest)
    return app.host.chats.off_loop(respond) if name.lower() in _SLOW else respond()


def _dispatch(name: str, command: Command) -> Message | str:
    if name == "help":
        return help_text.page()
    if name == "link" and command.rest:  # by an account that is not the owner's yet
        return admin.accept_link(command)
    if name not in SUBCOMMANDS:
        raise command_refusals.no_such_command(command.name, name)
    owner.require_reader(command.context)
    if not owner.is_seen_lately(command.context.ledger.presence(), command.context.now):
        job_repair.restore_under_lock(command.app, command.context)
    if name != "answer":
        routing.hear_command(command.context)
    reply = SUBCOMMANDS[name](command)
    return messages.joined([reply, days.welcome(command)])
