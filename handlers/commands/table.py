"""Every subcommand, by its name."""

from __future__ import annotations

from ...display import help_text
from . import admin, days, files, people, promises, views
from .parsing import Handler

SUBCOMMANDS: dict[str, Handler] = {
    "help": lambda _: help_text.page(),
    **views.COMMANDS,
    **days.COMMANDS,
    **promises.COMMANDS,
    **people.COMMANDS,
    **admin.COMMANDS,
    **files.COMMANDS,
}
