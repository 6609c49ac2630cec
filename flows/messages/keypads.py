"""The buttons that are out, so that a tap can be checked against what was really offered."""

from __future__ import annotations

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import NamedTuple

from ...core import buttons, codec
from ...core.buttons import Key, Row
from ...ledger import KEYPADS
from ..call import Call

MOST = 200

_OFFER_LASTS = timedelta(hours=1)


@dataclass(frozen=True)
class Keypad:
    id: str
    rows: tuple[Row, ...]
    at: datetime
    text: str = ""  # of its message; empty while it is only an offer
    person: str | None = None  # the account that may tap it, if not the owner
    promise_id: int | None = None
    spent: tuple[int, ...] = ()
    results: tuple[str, ...] = ()

    def keys(self, at: int) -> list[Key]:
        labels = [button.label for button in self.rows[at].buttons]
        return [Key(label, f"{buttons.PREFIX}{self.id}:{at}:{n}") for n, label in enumerate(labels)]


class Press(NamedTuple):
    keypad: Keypad
    at: int  # which row
    choice: str


@dataclass(frozen=True)
class _Keypads:
    keypads: tuple[Keypad, ...]


def new_id() -> str:
    return secrets.token_hex(8)


def offer(call: Call, rows: Sequence[Row]) -> None:
    """For text that a command or a job returns. Its door asks for them, if the chat has buttons."""
    if rows:
        save(call, Keypad(new_id(), tuple(rows), call.now))


def offered(call: Call) -> list[Row]:
    """By this very call."""
    return [row for each in _load(call) if not each.text and each.at == call.now for row in each.rows]


def get(call: Call, id: str) -> Keypad | None:
    return next((each for each in _load(call) if each.id == id), None)


def find(call: Call, data: str) -> Press | None:
    """A client can send any data, so only that of a key which was made here counts."""
    for keypad in _load(call):
        for at, row in enumerate(keypad.rows if keypad.id in data else ()):
            for key, button in zip(keypad.keys(at), row.buttons, strict=True):
                if key.data == data:
                    return Press(keypad, at, button.choice)
    return None


def save(call: Call, keypad: Keypad) -> None:
    with call.ledger.transaction():
        others = [each for each in _load(call) if each.id != keypad.id and _is_kept(call, each)]
        _store(call, [*others, keypad][-MOST:])


def restart(call: Call, id: str) -> None:
    """Its rows last from when the message arrived."""
    if (keypad := get(call, id)) is not None:
        save(call, replace(keypad, at=call.now))


def discard(call: Call, is_unwanted: Callable[[Keypad], bool]) -> None:
    with call.ledger.transaction():
        _store(call, [each for each in _load(call) if not is_unwanted(each)])


def _is_kept(call: Call, keypad: Keypad) -> bool:
    return abs(call.now - keypad.at) < (buttons.LONGEST if keypad.text else _OFFER_LASTS)


def _load(call: Call) -> tuple[Keypad, ...]:
    text = call.ledger.value(KEYPADS)
    return codec.load(_Keypads, text).keypads if text else ()


def _store(call: Call, keypads: Sequence[Keypad]) -> None:
    call.ledger.set_value(KEYPADS, codec.dump(_Keypads(tuple(keypads))) if keypads else None)
