"""Messages that could not go out when they were written, and wait for the next reply."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ...core import codec
from ...core.buttons import Row
from ...ledger import MAILBOX
from .. import grants
from ..call import Call
from ..money import payments
from ..talk import floor
from . import keypads

MOST = 10


@dataclass(frozen=True)
class Letter:
    text: str
    asks: str | None = None  # who takes the floor once it is shown
    rows: tuple[Row, ...] = ()  # of buttons, where the chat has them


@dataclass(frozen=True)
class _Letters:
    letters: tuple[Letter, ...]


def put(call: Call, letter: Letter) -> None:
    with call.ledger.transaction():
        others = [each for each in waiting(call) if each != letter]
        _save(call, [*others, letter][-MOST:])


def put_once(call: Call, letter: Letter) -> None:
    """For a standing fault, which would otherwise be told at each start."""
    key = f"told:{grants.digest(letter.text)[:16]}"
    with call.ledger.transaction():
        if call.ledger.value(key) is None:
            call.ledger.set_value(key, str(call.today))
            put(call, letter)


def waiting(call: Call) -> tuple[Letter, ...]:
    text = call.ledger.value(MAILBOX)
    return codec.load(_Letters, text).letters if text else ()


def sort(call: Call, new: Sequence[Letter], *, hold_questions: bool = False) -> list[Letter]:
    """What may go out now. A question about money stands alone, so other questions wait here."""
    holds = hold_questions or payments.awaits_approval(call)
    letters = list(dict.fromkeys([*waiting(call), *new] if call.is_own_chat else new))
    for letter in new:
        if holds and letter.asks:
            put(call, letter)
    return [letter for letter in letters if not (holds and letter.asks)]


def send(call: Call, new: Sequence[Letter]) -> str:
    """For a command or a script, whose output nothing can replace."""
    letters = sort(call, new)
    for letter in letters:
        note_shown(call, letter)
    keypads.offer(call, [row for letter in letters for row in letter.rows])
    return "\n\n".join(letter.text for letter in letters)


def note_shown(call: Call, shown: Letter) -> None:
    if shown.asks:
        floor.take(call, shown.asks)
    if shown not in waiting(call):
        return
    with call.ledger.transaction():
        _save(call, [each for each in waiting(call) if each != shown])


def _save(call: Call, letters: list[Letter]) -> None:
    call.ledger.set_value(MAILBOX, codec.dump(_Letters(tuple(letters))) if letters else None)
