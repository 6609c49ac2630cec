"""Why a typed command was not carried out."""

from __future__ import annotations

from collections.abc import Sequence

from ..errors import Refused
from ..terms import Promise
from . import wording
from .catalogue import _, pgettext


def no_such_command(command: str, name: str) -> Refused:
    return Refused(
        _(
            "There is no {typed}. {command} lists the commands.",
            typed=f"{command} {name[:40]}",
            command=f"{command} help",
        )
    )


def usage(command: str, usage: str) -> Refused:
    return Refused(_("Use it like this: {command}", command=f"`{command} {usage}`"))


def unknown_word(word: str, command: str, usage: str) -> Refused:
    return Refused(
        _(
            "I do not know '{word}'. Use it like this: {command}",
            word=word[:40],
            command=f"`{command} {usage}`",
        )
    )


def not_an_id(word: str, command: str) -> Refused:
    return Refused(_("'{word}' is not an id. {command} shows the numbers.", word=word[:40], command=command))


def not_an_amount(word: str) -> Refused:
    return Refused(
        _("'{word}' is not an amount that I can read. Write it like 8200, 5.5 or 1h30.", word=word[:40])
    )


def no_such_setting(name: str) -> Refused:
    return Refused(_("There is no setting '{word}'. /promises set lists them.", word=name[:40]))


def tools_have_their_own_commands() -> Refused:
    return Refused(
        _(
            "Use {allow} and {disallow} for that.",
            allow="`/promises allow <tool>`",
            disallow="`/promises disallow <tool>`",
        )
    )


def not_a_tool(name: str) -> Refused:
    return Refused(_("'{word}' is not a tool's name.", word=name[:40]))


def tool_carries_out_a_stake(tool: str) -> Refused:
    return Refused(_("I will not call `{tool}` by myself, because it carries out a stake.", tool=tool))


def tool_can_act(tool: str) -> Refused:
    return Refused(_("I will not call `{tool}` by myself, because it can run or change things.", tool=tool))


def tool_not_allowed(tool: str) -> Refused:
    return Refused(_("`{tool}` is not allowed at present.", tool=tool))


def file_exists(path: str) -> Refused:
    return Refused(_("{path} already exists. Name a new file with --output.", path=path))


def file_not_written(error: OSError) -> Refused:
    return Refused(
        _(
            "I could not write the file: {error}. Free some space or fix that, and try again.",
            error=error.strerror,
        )
    )


_MOST_NAMED = 5


def nothing_to_pause() -> str:
    return _("No promise can be paused.")


def nothing_paused() -> str:
    return _("No promise is paused.")


def nothing_to_skip() -> str:
    return _("Nothing is open on that day.")


def none_fits(name: str, command: str) -> Refused:
    return Refused(
        _(
            "No promise is called '{word}'. {command} shows their names and numbers.",
            word=name[:40],
            command=command,
        )
    )


def more_than_an_id(rest: str, command: str) -> Refused:
    return Refused(
        _(
            "I cannot read '{text}' after the number. {command} lists the commands.",
            text=rest[:40],
            command=f"{command} help",
        )
    )


def several_fit(name: str, promises: Sequence[Promise]) -> Refused:
    named = [f"#{each.id} {wording.safe(each.what, 40)}" for each in promises[:_MOST_NAMED]]
    more = [pgettext("last in a list of promises", "others")] if len(promises) > _MOST_NAMED else []
    return Refused(
        _("'{word}' fits {names}. Use the number.", word=name[:40], names=wording.joined([*named, *more]))
    )
