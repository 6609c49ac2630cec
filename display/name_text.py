"""Why a name in a command stands for no one promise."""

from __future__ import annotations

from collections.abc import Sequence

from ..core.errors import Refused
from ..core.terms import Promise
from . import wording

NOTHING_TO_PAUSE = "No promise can be paused."
NOTHING_PAUSED = "No promise is paused."
NOTHING_TO_SKIP = "Nothing is open on that day."

_MOST_NAMED = 5


def none_fits(name: str, command: str) -> Refused:
    return Refused(f"No promise is called '{name[:40]}'. {command} shows their names and numbers.")


def more_than_an_id(rest: str, command: str) -> Refused:
    return Refused(f"I cannot read '{rest[:40]}' after the number. {command} help lists the commands.")


def several_fit(name: str, promises: Sequence[Promise]) -> Refused:
    named = [f"#{each.id} {wording.safe(each.what, 40)}" for each in promises[:_MOST_NAMED]]
    more = ["others"] if len(promises) > _MOST_NAMED else []
    return Refused(f"'{name[:40]}' fits {wording.joined([*named, *more])}. Use the number.")
