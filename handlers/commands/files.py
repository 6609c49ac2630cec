"""The subcommands that take history out and bring it in. What they need is imported only then."""

from __future__ import annotations

import os
import re
from pathlib import Path

from ...core.messages import Message
from ...display import admin_text, command_refusals
from ...flows import proposals
from ...flows.answers.agreed_commands import RunCommand
from ...hermes import chats
from .. import attachments
from .parsing import Command, Handler

_IMPORT_USAGE = "import <path> [as <name>] [day-first|month-first] [preview]"
_OPTION = re.compile(r"(?i)(?<!\S)(preview|day-first|month-first)$")
_NAMED = re.compile(r"(?is)(.*\s)?as\s+([^/\\]+)")
_QUOTES = "\"'`\u201c\u201d\u2018\u2019"  # a phone curls them


def _export(command: Command) -> str:
    from ...transfer import exporting

    kind = command.choice("export [csv|json]", "json", "csv")
    content, left_out = exporting.build(command.context, kind, command.app.sections)
    path = attachments.save(command.app, f"promises.{kind}", content)
    if command.sender.chat and chats.takes_files(command.sender.chat):
        return f"{admin_text.exported(kind, None, left_out)}\n{attachments.attachment(path)}"
    return admin_text.exported(kind, str(path), left_out)


def _import(command: Command) -> Message | str:
    from ...transfer import importing, parsed

    rest, options = _without_options(command.rest[:2000])
    name = None
    if not os.path.exists(os.path.expanduser(rest.strip(_QUOTES))) and (found := _NAMED.fullmatch(rest)):
        rest, earlier = _without_options(found[1] or "")
        name, options = found[2].strip(_QUOTES), options | earlier
    orders = options - {"preview"}
    path = rest.strip().strip(_QUOTES) or next(iter(command.sender.attachments), "")
    if not path or len(orders) > 1:
        raise command_refusals.usage(command.name, _IMPORT_USAGE)
    context, order = command.context, min(orders, default=None)
    request = parsed.Request(context.today, context.calendar, order, name)
    is_preview, sections = "preview" in options, command.app.sections
    try:
        return importing.run(context, Path(path), request, sections, command.agreed, is_preview)
    except importing.NeedsAYes as question:
        # The yes comes with no attachment, so the line names the file.
        line = f'import "{Path(path).expanduser().absolute()}" {f"as {name}" if name else ""} {order or ""}'
        return command.reply(proposals.ask(context, RunCommand(line, str(question), command.sender.chat)))


def _without_options(text: str) -> tuple[str, set[str]]:
    rest, options = text.rstrip(), set()
    while found := _OPTION.search(rest):
        rest = rest[: found.start()].rstrip()
        options.add(found[1].lower())
    return rest, options


COMMANDS: dict[str, Handler] = {"export": _export, "import": _import}
