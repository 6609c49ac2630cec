"""The subcommands that invite, list and remove people."""

from __future__ import annotations

from ...core.messages import Message
from ...display import command_refusals, people_text, wording
from ...flows import histories, people
from ...flows.invited import invitations
from ...hermes import chats, cron_jobs, heartbeat
from ...values import languages
from .parsing import Command, Handler


def _invite(command: Command) -> str:
    context, host = command.context, command.app.host
    words, language = _without_language(command.words("invite <name> [target [language]]", 1, 11))
    if _ends_in_a_target(words):
        platform, _, address = words[-1].partition(":")
        if not chats.has_platform(platform := platform.lower()):
            raise people_text.not_a_target(words[-1])
        person, _ = invitations.one_way(
            context, _name(words[:-1]), command.sender.name, f"{platform}:{address}", language
        )
        text = people_text.code_sent(person)
    elif (bot := heartbeat.bot(host)) is not None:
        person, code = invitations.by_link(context, _name(words), command.sender.name)
        text = people_text.link(person, bot, code)
    else:
        raise people_text.no_telegram()
    command.app.move_jobs(context.settings)  # whoever is reached one-way has a job
    return text if cron_jobs.target() else f"{text}\n{people_text.needs_setup()}"


def _people(command: Command) -> Message | str:
    context, usage = command.context, "people [remove <name> | accept <code> | language <name> <language>]"
    if not (words := command.words(usage, 0, 12)):
        return people_text.listing(people.everyone(context), histories.undropped(context), context.render())
    if words[0].lower() == "accept" and len(words) == 2:
        return command.tell(invitations.accept_code(context, words[1]))
    if words[0].lower() == "remove" and len(words) > 1:
        told = invitations.remove(context, _name(words[1:]))
        command.app.move_jobs(context.settings)
        return command.tell(told)
    if words[0].lower() == "language" and len(words) > 2:
        person = invitations.set_language(context, _name(words[1:-1]), _language(words[-1]))
        return people_text.language_set(person)
    raise command_refusals.usage(command.name, usage)


def _ends_in_a_target(words: list[str]) -> bool:
    return len(words) > 1 and any(sign in words[-1] for sign in ":@")


def _without_language(words: list[str]) -> tuple[list[str], str | None]:
    """A language comes only after a target. Anywhere else it could be the end of a name."""
    *before, last = words
    if _ends_in_a_target(words) or not _ends_in_a_target(before):
        return words, None
    if languages.named(last) or chats.has_platform(before[-1].partition(":")[0].lower()):
        return before, _language(last)
    return words, None


def _language(word: str) -> str:
    if (code := languages.named(word)) is None:
        raise people_text.not_a_language(word)
    return code


def _name(words: list[str]) -> str:
    return wording.one_line(" ".join(words)).strip("\"'“”<>")


COMMANDS: dict[str, Handler] = {"invite": _invite, "people": _people}
