"""A tap counts if it comes from the right person, is the row's first, and finds its item still open."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Protocol

from ...core import buttons
from ...core.buttons import Keyboard, Offer
from ...core.notices import Notice
from .. import owner
from ..context import Context
from ..outbox import keyboards
from ..outbox.keyboards import Press
from ..proposals import Outcome


class ButtonAsker(Protocol):
    """Who tapped, and whether the row was tapped before, is checked before either is called."""

    def is_open(self, context: Context, subject: str) -> bool: ...

    def press(self, context: Context, subject: str, choice: str) -> Outcome | list[Notice]: ...


Askers = Mapping[str, ButtonAsker]


def is_theirs(context: Context, offer: Offer) -> bool:
    if offer.person is not None:
        return context.speaker.account == offer.person
    return owner.is_owner(context.speaker, context.ledger.presence())


def is_open(context: Context, askers: Askers, offer: Offer, at: int) -> bool:
    row = offer.rows[at]
    if at in offer.spent or abs(context.now - offer.at) >= row.lasts:
        return False
    # A companion may have been turned off since.
    return row.asker in askers and askers[row.asker].is_open(context, row.subject)


def carry_out(context: Context, askers: Askers, press: Press) -> Outcome:
    offer, row = press.offer, press.offer.rows[press.at]
    with context.ledger.transaction():
        if offer.person is None:
            owner.bind(context)
            owner.note_word(context)
        keyboards.save(context, replace(offer, spent=(*offer.spent, press.at)))
        done = askers[row.asker].press(context, row.subject, press.choice)
    return done if isinstance(done, Outcome) else Outcome(done)


def note_results(context: Context, press: Press, lines: Sequence[str]) -> Offer:
    """The offer as its message should now show it."""
    offer = press.offer
    after = replace(offer, spent=(*offer.spent, press.at), results=(*offer.results, *lines))
    if keyboards.get(context, offer.id) is not None:  # the tap may have erased it, with a promise or a person
        keyboards.save(context, after)
    return after


def keyboard(context: Context, askers: Askers, offer: Offer) -> Keyboard:
    shown = [at for at in range(len(offer.rows)) if is_open(context, askers, offer, at)]
    return [offer.keys(at) for at in shown[: buttons.MOST_ROWS]]
