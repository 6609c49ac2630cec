"""The promise that a command is about: by its id, its name, or a part of the name that fits only one."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from ..core.errors import Refused
from ..core.terms import Promise
from ..display import name_text, refusals
from ..flows import histories
from ..language import names
from .command_line import Typed

T = TypeVar("T")

_ID = re.compile("#?[0-9]+")
_MOST_WORDS = 100


@dataclass(frozen=True)
class Usage(Generic[T]):
    """What follows the promise in a command."""

    text: str
    read: Callable[[Typed, Sequence[str]], T]  # raises `Refused` for words that it cannot read
    least: int = 0
    most: int = 0


def is_all(typed: Typed) -> bool:
    return typed.rest.lower().split()[:1] == ["all"]


def after_all(typed: Typed, usage: Usage[T]) -> T:
    return usage.read(typed, typed.words(usage.text, usage.least + 1, usage.most + 1)[1:])


def only(typed: Typed, usage: str) -> int:
    return find(typed, " ".join(typed.words(usage, 1, _MOST_WORDS)))


def with_rest(typed: Typed, usage: Usage[T]) -> tuple[int, T]:
    """A name may have any number of words, so each place to end it is tried."""
    faults = []
    for name, rest in _cuts(typed.words(usage.text, usage.least + 1, _MOST_WORDS), usage):
        try:
            read = usage.read(typed, rest)
        except Refused as error:
            if _ID.fullmatch(name) or _fitting(typed, name):
                faults.append((0, error))
            continue
        try:
            return find(typed, name), read
        except Refused as error:
            faults.append((1, error))
    if not faults:
        raise refusals.usage(typed.command, usage.text)
    # A known promise with a bad argument says the most, and after that the shortest name.
    raise min(reversed(faults), key=lambda fault: fault[0])[1]


def find(typed: Typed, name: str) -> int:
    if _ID.fullmatch(name):
        return typed.id(name)
    fitting = _fitting(typed, name)
    first, _, rest = name.partition(" ")
    if not fitting and _ID.fullmatch(first):
        raise name_text.more_than_an_id(rest, typed.command)
    if not fitting:
        raise name_text.none_fits(name, typed.command)
    if len(fitting) > 1:
        raise name_text.several_fit(name, fitting)
    return fitting[0].id


def _cuts(words: Sequence[str], usage: Usage[T]) -> Iterator[tuple[str, Sequence[str]]]:
    """The longest name first, unless an id can stand there."""
    ends = range(len(words) - usage.least, max(0, len(words) - usage.most - 1), -1)
    for end in reversed(ends) if _ID.fullmatch(words[0]) else ends:
        yield " ".join(words[:end]), words[end:]


def _fitting(typed: Typed, name: str) -> list[Promise]:
    """One that has ended counts only if no listed one fits."""
    for promises in (histories.current(typed.call), typed.call.ledger.promises()):
        if places := names.fitting(name, [each.what for each in promises]):
            return [promises[at] for at in places]
    return []
