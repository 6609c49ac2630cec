"""The subcommands that invite, list and remove people."""

from __future__ import annotations

from ...core.messages import Message
from ...display import people_text, refusals, wording
from ...flows import histories, people
from ...flows.invited import invitations
from ...hermes import chats, cron_jobs, heartbeat
from .parsing import Command, Handler


def _invite(command: Command) -> str:
    context, host = command.context, command.app.host
    words = command.words("invite <name> [target]", 1, 10)
    if len(words) > 1 and any(sign in words[-1] for sign in ":@"):
        platform, _, address = words[-1].partition(":")
        if not chats.has_platform(platform := platform.lower()):
            raise people_text.not_a_target(words[-1])
        person, _ = invitations.one_way(
            context, _name(words[:-1]), command.sender.name, f"{platform}:{address}"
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
    context, usage = command.context, "people [remove <name> | accept <code>]"
    if not (words := command.words(usage, 0, 10)):
        return people_text.listing(people.everyone(context), histories.undropped(context), context.render())
    if words[0].lower() == "accept" and len(words) == 2:
        return command.tell(invitations.accept_code(context, words[1]))
    if words[0].lower() == "remove" and len(words) > 1:
        told = invitations.remove(context, _name(words[1:]))
        command.app.move_jobs(context.settings)
        return command.tell(told)
    raise refusals.usage(command.name, usage)


def _name(words: list[str]) -> str:
    return wording.one_line(" ".join(words)).strip("\"'“”<>")


COMMANDS: dict[str, Handler] = {"invite": _invite, "people": _people}
