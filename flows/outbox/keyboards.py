"""The buttons that are out, so that a tap can be checked against what was really offered."""

from __future__ import annotations

import secrets
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from ... import state
from ...core import buttons
from ...core.buttons import Offer
from ..context import Context

MOST = 200


class Press(NamedTuple):
    offer: Offer
    at: int  # which row
    choice: str


def new_id() -> str:
    return secrets.token_hex(8)


def get(context: Context, id: str) -> Offer | None:
    return next((each for each in state.BUTTONS.get(context.ledger) if each.id == id), None)


def find(context: Context, data: str) -> Press | None:
    """A client can send any data, so only that of a key which was made here counts."""
    for offer in state.BUTTONS.get(context.ledger):
        for at, row in enumerate(offer.rows if offer.id in data else ()):
            for key, button in zip(offer.keys(at), row.buttons, strict=True):
                if key.data == data:
                    return Press(offer, at, button.choice)
    return None


def save(context: Context, offer: Offer) -> None:
    with context.ledger.transaction():
        others = [
            each
            for each in state.BUTTONS.get(context.ledger)
            if each.id != offer.id and abs(context.now - each.at) < buttons.LONGEST
        ]
        state.BUTTONS.set(context.ledger, [*others, offer][-MOST:])


def restart(context: Context, id: str) -> None:
    """Its rows last from when the message arrived."""
    if (offer := get(context, id)) is not None:
        save(context, replace(offer, at=context.now))


def discard(context: Context, is_unwanted: Callable[[Offer], bool]) -> None:
    with context.ledger.transaction():
        state.BUTTONS.set(
            context.ledger, [each for each in state.BUTTONS.get(context.ledger) if not is_unwanted(each)]
        )
