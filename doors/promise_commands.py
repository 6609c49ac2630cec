"""The subcommands that change a promise or settle a debt."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date

from ..core import periods
from ..display import name_text
from ..flows import histories, proposals
from ..flows.money import settling
from ..flows.promising import changes, locks, promises
from ..flows.promising.changes import Change
from ..flows.proof import proof_trials
from . import named
from .command_line import Handler, Typed
from .named import Usage


def _pause(typed: Typed) -> str:
    usage = Usage("pause <name|all> [[from] until]", _from_and_until, most=2)
    if named.is_all(typed):
        told = changes.pause_all(typed.call, *named.after_all(typed, usage), typed.whole)
        return typed.tell(told) or name_text.NOTHING_TO_PAUSE
    id, (first, last) = named.with_rest(typed, usage)
    return typed.carry_out(Change(id, pause_from=first, pause_until=last))


def _resume(typed: Typed) -> str:
    if typed.rest.lower() == "all":
        return typed.tell(changes.resume_all(typed.call, typed.whole)) or name_text.NOTHING_PAUSED
    return typed.carry_out(Change(named.only(typed, "resume <name|all>"), resume=True))


def _drop(typed: Typed) -> str:
    return typed.carry_out(promises.Drop(named.only(typed, "drop <name>")))


def _forget(typed: Typed) -> str:
    return typed.tell(proposals.ask(typed.call, promises.Forget(named.only(typed, "forget <name>"))))


def _lock(typed: Typed) -> str:
    id, (until,) = named.with_rest(typed, Usage("lock <name> <until>", _days_ahead, least=1, most=1))
    read_back = proof_trials.for_lock(typed.call, typed.app.host.fetch, histories.find_open(typed.call, id))
    return typed.tell(proposals.ask(typed.call, locks.LockIn(id, until, read_back), typed.whole))


def _unlock(typed: Typed) -> str:
    return typed.carry_out(Change(named.only(typed, "unlock <name>"), unlock=True))


def _days_ahead(typed: Typed, words: Sequence[str]) -> list[date]:
    return [periods.parse_day(word, typed.call.today, ahead=True) for word in words]


def _from_and_until(typed: Typed, words: Sequence[str]) -> tuple[date, date | None]:
    days = _days_ahead(typed, words)
    return days[0] if len(days) == 2 else typed.call.today, days[-1] if days else None


def _approve(typed: Typed) -> str:
    return typed.carry_out(settling.Approve(typed.one_id("pay <debt>")))


def _say_done(typed: Typed) -> str:
    return typed.tell(settling.say_done(typed.call, typed.one_id("paid <debt>")))


def _waive(typed: Typed) -> str:
    return typed.tell(settling.waive(typed.call, typed.one_id("waive <debt>")))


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
