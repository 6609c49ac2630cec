"""Every subcommand, by its name."""

from __future__ import annotations

from ...display import admin_text
from . import admin, days, files, people, promises, views
from .parsing import Handler

SUBCOMMANDS: dict[str, Handler] = {
    "help": lambda _: admin_text.help_page(),
    **views.COMMANDS,
    **days.COMMANDS,
    **promises.COMMANDS,
    **people.COMMANDS,
    **admin.COMMANDS,
    **files.COMMANDS,
}
