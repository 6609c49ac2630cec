"""A model that is shown what its proposal lacks tries again. The owner is asked only about its last try."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from ..core.errors import Unsure
from ..core.records import Action
from .turns import Turn


@contextmanager
def replacing_earlier(turn: Turn | None) -> Iterator[None]:
    try:
        yield
    except Unsure as unsure:
        if turn is not None and (subject := _subject(unsure.action)) is not None:
            turn.unsure = [each for each in turn.unsure if _subject(each) != subject]
        raise


def _subject(action: Action) -> tuple[object, ...] | None:
    args = action.args
    if action.name == "add":  # "Run" on weekdays and "Run" on Sundays are two promises
        return action.name, *(args["terms"].get(name) for name in ("what", "cadence", "days", "due"))
    return (action.name, args["id"]) if "read_back" in args else None
