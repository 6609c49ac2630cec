"""`promise_command`: what only reads runs at once. Anything else is put into words, and waits for a yes."""

from __future__ import annotations

from dataclasses import replace

from ...core import messages, notices, settings
from ...core.messages import Message
from ...display import command_text, import_text, refusals
from ...errors import Misused
from ...flows import histories, proposals
from ...flows.answers.agreed_commands import RunCommand
from ...flows.context import Context
from ...flows.days import import_undo, recording
from ...flows.money import settling
from ...flows.outbox import held
from ...flows.promises import proof_terms
from ...flows.proposals import Outcome
from ...hermes.chats import Sender
from ...records import Action
from .. import job_repair
from ..app import App
from . import admin, days, parsing, promises, views
from .parsing import Command
from .table import SUBCOMMANDS

_ONLY_TYPED = ("answer", "link", "job")
_READS = (*views.COMMANDS, "help", "doctor")
_READS_ALONE = ("set", "people")  # with nothing after the name
# Each has a proposal of its own, whose question says the most.
_PROPOSES = (
    "done",
    "miss",
    "skip",
    "total",
    "pause",
    "resume",
    "drop",
    "forget",
    "lock",
    "unlock",
    "pay",
    "approve",
)


def propose(app: App, context: Context, line: str, quote: str) -> Message | Outcome:
    chat = context.speaker.group or job_repair.private_chat(app, context)
    name, command = _read(app, context, line, chat)
    if name in _ONLY_TYPED:
        raise Misused(f"Only the user can type /promises {name}.")
    if name not in SUBCOMMANDS:
        raise Misused(f"There is no command '{name[:40]}'. The command help lists them.")
    if name in _READS or (name in _READS_ALONE and not command.rest):
        return messages.joined([SUBCOMMANDS[name](command)])
    if name in _PROPOSES and not parsing.is_all(command):
        proposed: list[Action] = []
        reply = messages.joined([SUBCOMMANDS[name](replace(command, proposed=proposed))])
        return Outcome(to_confirm=proposed) if proposed else reply
    words = _in_words(name, command)
    return proposals.ask(context, RunCommand(f"{name} {command.rest}", words, chat), quote)


def run_agreed(app: App, context: Context, agreed: notices.CommandAgreed) -> str:
    name, command = _read(app, context, agreed.line, agreed.chat)
    # An import compares the words with its own preview, and asks again if they differ.
    if name != "import" and _in_words(name, command) != agreed.words:  # as after midnight, or another tap
        raise refusals.terms_changed()
    reply = messages.joined([SUBCOMMANDS[name](replace(command, agreed=agreed.words))])
    if reply.asks:
        held.put(context, reply)
        return ""
    return reply.text


def _read(app: App, context: Context, line: str, chat: str | None) -> tuple[str, Command]:
    text = line.removeprefix("/promises").strip()
    name, _, rest = text.partition(" ")
    return name.lower(), Command(
        app, context, Sender(context.speaker, chat), rest.strip(), f"/promises {text}"
    )


def _in_words(name: str, command: Command) -> str:
    """What can be checked now is, so that the owner is not asked about what would be refused."""
    context = command.context
    match name:
        case "set":
            setting, value = admin.setting_and_value(command)
            old, new = (
                settings.spell(setting.name, each) for each in (context.settings.value(setting.name), value)
            )
            is_unset = context.settings.value(setting.name) is None
            return command_text.change_setting(setting.name, None if is_unset else old, new)
        case "skip":
            return command_text.skip_all(parsing.after_all(command, days.SKIP), context.render())
        case "pause":
            return command_text.pause_all(*parsing.after_all(command, promises.PAUSE), context.render())
        case "export":
            command.choice("export [csv|json]", "json", "csv")
        case "allow":
            tool = admin.tool_name(command, name)
            return command_text.allow(tool, proof_terms.calls_of(context, tool))
        case "disallow" | "invite" | "import":
            command.words(f"{name} <name>", 1, 40)
        case "paid" | "settled" | "waive":
            debt = settling.unsettled(context, command.one_id(f"{name} <debt>"))
            return command_text.close_debt(debt, is_waived=name == "waive")
        case "undo" if imported := import_undo.pending(context):
            return import_text.undo_question(imported)
        case "undo":
            if not (last := recording.last_answer(context)):
                raise refusals.nothing_to_undo()
            return command_text.undo(
                [(histories.find(context, each.promise_id), each) for each in last], context.render()
            )
    return command_text.plain(name, command.rest)
