"""`/promises help`. The commands stand outside the messages, so that no translation can change one."""

from __future__ import annotations

from .catalogue import _, pgettext


def page() -> str:
    sections = (_opening(), _every_day(), _look_back(), _change(), _stakes(), _friends(), _upkeep())
    return "\n\n".join("\n".join(lines) for lines in sections)


def _opening() -> list[str]:
    return [
        _(
            "{command} shows your promises, scores and debts. Make a promise by saying it in the chat.",
            command="/promises",
        ),
        _(
            "{id} is a number, a name or a part of one. {skip}, {pause} and {resume} also take {all}.",
            id="`<id>`",
            skip="`skip`",
            pause="`pause`",
            resume="`resume`",
            all="`all`",
        ),
    ]


def _every_day() -> list[str]:
    return [
        pgettext("help, heading", "Every day"),
        _line("answer [reply]", pgettext("help", "show or answer the open question")),
        _line("done|miss|skip <id> [day]", pgettext("help", "mark a day")),
        _line("snooze [minutes]", pgettext("help", "put the last reminder off")),
        _line("total <id> <amount> [day]", pgettext("help", "set a day's amount")),
        _line("undo", pgettext("help", "take back your last answer")),
    ]


def _look_back() -> list[str]:
    return [
        pgettext("help, heading", "Look back"),
        "`week [last]`, " + _line("month [last]", pgettext("help", "how it went")),
        _line("log [id] [7d|30d|all]", pgettext("help", "each entry, with its quote or proof")),
        _line("chart [id]", pgettext("help", "a calendar picture")),
    ]


def _change() -> list[str]:
    return [
        pgettext("help, heading", "Change"),
        "`pause <id> [[from] until]`, `resume <id>`",
        # Translators: "it" is a promise.
        _line("drop <id>", pgettext("help", "end it and keep its history")),
        # Translators: "it" is a promise.
        _line("forget <id>", pgettext("help", "erase it for good")),
    ]


def _stakes() -> list[str]:
    return [
        pgettext("help, heading", "Stakes and proofs"),
        # Translators: both slots are commands. "It" is a debt.
        pgettext(
            "help",
            "{pay}; if it is no money, {approve}",
            pay="`pay|paid|waive <debt>`",
            approve="`approve|settled`",
        ),
        "`lock <id> <until>`, `unlock <id>`",
        _line("proof <id>", pgettext("help", "the last days, as I read them")),
        _line("allow|disallow <tool>", pgettext("help", "let me read a tool myself")),
    ]


def _friends() -> list[str]:
    return [
        pgettext("help, heading", "Friends"),
        _line("invite <name>", pgettext("help", "a supporter or a referee")),
        _line("people [remove <name>]", pgettext("help", "who is invited")),
        _line("people language <name> <language>", pgettext("help", "the language that they get")),
    ]


def _upkeep() -> list[str]:
    return [
        pgettext("help, heading", "Keep it running"),
        "`setup`, " + _line("uninstall", pgettext("help", "the nightly check-in and weekly report")),
        _line("set [name value]", pgettext("help", "settings")),
        _line("doctor", pgettext("help", "what works here")),
        _line("link [code]", pgettext("help", "add another chat account")),
        "`export [csv|json]`, `import <path> [preview]`",
    ]


def _line(usage: str, explanation: str) -> str:
    return f"`{usage}` {explanation}"
