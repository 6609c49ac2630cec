"""The subcommands that change a promise or settle a debt."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date

from ...core.messages import Message
from ...display import command_refusals
from ...flows import histories, proposals
from ...flows.money import settling
from ...flows.promises import changes, locks, promises
from ...flows.promises.changes import Change
from ...flows.proof import trials
from ...language import typed_days
from . import parsing
from .parsing import Command, Handler, Usage


def _pause(command: Command) -> Message | str:
    if parsing.is_all(command):
        told = changes.pause_all(command.context, *parsing.after_all(command, PAUSE), command.whole)
        return command.tell(told) or command_refusals.nothing_to_pause()
    id, (first, last) = parsing.with_rest(command, PAUSE)
    return command.carry_out(Change(id, pause_from=first, pause_until=last))


def _resume(command: Command) -> Message | str:
    if command.rest.lower() == "all":
        return (
            command.tell(changes.resume_all(command.context, command.whole))
            or command_refusals.nothing_paused()
        )
    return command.carry_out(Change(parsing.only(command, "resume <name|all>"), resume=True))


def _drop(command: Command) -> Message | str:
    return command.carry_out(promises.Drop(parsing.only(command, "drop <name>")))


def _forget(command: Command) -> Message | str:
    return command.reply(
        proposals.ask(command.context, promises.Forget(parsing.only(command, "forget <name>")))
    )


def _lock(command: Command) -> Message | str:
    id, (until,) = parsing.with_rest(command, Usage("lock <name> <until>", _days_ahead, least=1, most=1))
    read_back = trials.for_lock(
        command.context, command.app.host.fetch, histories.find_open(command.context, id)
    )
    return command.reply(proposals.ask(command.context, locks.LockIn(id, until, read_back), command.whole))


def _unlock(command: Command) -> Message | str:
    return command.carry_out(Change(parsing.only(command, "unlock <name>"), unlock=True))


def _days_ahead(command: Command, words: Sequence[str]) -> list[date]:
    return [typed_days.parse(word, command.context.today, ahead=True) for word in words]


def _from_and_until(command: Command, words: Sequence[str]) -> tuple[date, date | None]:
    days = _days_ahead(command, words)
    return days[0] if len(days) == 2 else command.context.today, days[-1] if days else None


def _approve(command: Command) -> Message | str:
    return command.carry_out(settling.Approve(command.one_id("pay <debt>")))


def _say_done(command: Command) -> Message | str:
    return command.tell(settling.say_done(command.context, command.one_id("paid <debt>")))


def _waive(command: Command) -> Message | str:
    return command.tell(settling.waive(command.context, command.one_id("waive <debt>")))


PAUSE = Usage("pause <name|all> [[from] until]", _from_and_until, most=2)
COMMANDS: dict[str, Handler] = {
    "pause": _pause,
    "resume": _resume,
    "drop": _drop,
    "forget": _forget,
    "lock": _lock,
    "unlock": _unlock,
    "pay": _approve,
    "approve": _approve,
    "paid": _say_done,
    "settled": _say_done,
    "waive": _waive,
}
