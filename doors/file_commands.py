"""The subcommands that take history out and bring it in. What they need is imported only then."""

from __future__ import annotations

import os
import re
import sys
from pathlib import Path

from ..display import refusals, upkeep_text
from ..hermes import chats
from . import attachments
from .command_line import Handler, Typed

_IMPORT_USAGE = "import <path> [as <name>] [day-first|month-first] [preview]"
_OPTION = re.compile(r"(?i)(?<!\S)(preview|day-first|month-first)$")
_NAMED = re.compile(r"(?is)(.*\s)?as\s+([^/\\]+)")
_QUOTES = "\"'`\u201c\u201d\u2018\u2019"  # a phone curls them


def _export(typed: Typed) -> str:
    from ..transfer import exporting

    kind = typed.choice("export [csv|json]", "json", "csv")
    content = exporting.build(typed.call, kind, typed.app.sections)
    path = attachments.save(typed.app, f"promises.{kind}", content)
    if typed.sender.chat and chats.takes_files(typed.sender.chat):
        return f"{upkeep_text.exported(kind, None)}\n{attachments.attachment(path)}"
    return upkeep_text.exported(kind, str(path))


def _import(typed: Typed) -> str:
    from ..transfer import importing, parsed

    rest, options = _without_options(typed.rest[:2000])
    name = None
    if not os.path.exists(os.path.expanduser(rest.strip(_QUOTES))) and (found := _NAMED.fullmatch(rest)):
        rest, earlier = _without_options(found[1] or "")
        name, options = found[2].strip(_QUOTES), options | earlier
    orders = options - {"preview"}
    path = rest.strip().strip(_QUOTES) or next(iter(typed.sender.attachments), "")
    if not path or len(orders) > 1:
        raise refusals.usage(typed.command, _IMPORT_USAGE)
    is_watched = typed.sender.chat is None and sys.stdout.isatty()
    request = parsed.Request(
        typed.call.today, min(orders, default=None), name, print if is_watched else lambda _: None
    )
    return importing.run(typed.call, Path(path), request, typed.app.sections, is_preview="preview" in options)


def _without_options(text: str) -> tuple[str, set[str]]:
    rest, options = text.rstrip(), set()
    while found := _OPTION.search(rest):
        rest = rest[: found.start()].rstrip()
        options.add(found[1].lower())
    return rest, options


COMMANDS: dict[str, Handler] = {"export": _export, "import": _import}
