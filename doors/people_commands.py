"""The subcommands that invite, list and remove people."""

from __future__ import annotations

from ..display import people_text, refusals, wording
from ..flows import histories
from ..flows.friends import invitations, people
from ..hermes import chats, cron_jobs, heartbeat
from .command_line import Handler, Typed


def _invite(typed: Typed) -> str:
    call, host = typed.call, typed.app.host
    words = typed.words("invite <name> [target]", 1, 10)
    if len(words) > 1 and any(sign in words[-1] for sign in ":@"):
        platform, _, address = words[-1].partition(":")
        if not chats.has_platform(platform := platform.lower()):
            raise people_text.not_a_target(words[-1])
        person, _ = invitations.one_way(call, _name(words[:-1]), typed.sender.name, f"{platform}:{address}")
        text = people_text.code_sent(person)
    elif (bot := heartbeat.bot(host)) is not None:
        person, code = invitations.by_link(call, _name(words), typed.sender.name)
        text = people_text.link(person, bot, code)
    else:
        raise people_text.no_telegram()
    typed.app.move_jobs(call.settings)  # whoever is reached one-way has a job
    return text if cron_jobs.target() else f"{text}\n{people_text.NEEDS_SETUP}"


def _people(typed: Typed) -> str:
    call, usage = typed.call, "people [remove <name> | accept <code>]"
    if not (words := typed.words(usage, 0, 10)):
        return people_text.listing(people.everyone(call), histories.undropped(call), call.scene())
    if words[0].lower() == "accept" and len(words) == 2:
        return typed.tell(invitations.accept_code(call, words[1]))
    if words[0].lower() == "remove" and len(words) > 1:
        told = invitations.remove(call, _name(words[1:]))
        typed.app.move_jobs(call.settings)
        return typed.tell(told)
    raise refusals.usage(typed.command, usage)


def _name(words: list[str]) -> str:
    return wording.one_line(" ".join(words)).strip("\"'“”<>")


COMMANDS: dict[str, Handler] = {"invite": _invite, "people": _people}
