"""A tap counts if it comes from the right person, is the row's first, and finds its item still open."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ...core import buttons
from ...core.buttons import Keyboard
from ...core.notices import Notice
from .. import owner
from ..call import Call
from . import keypads
from .button_askers import ButtonAsker
from .keypads import Keypad, Press

Askers = Mapping[str, ButtonAsker]


def is_theirs(call: Call, keypad: Keypad) -> bool:
    if keypad.person is not None:
        return call.speaker.account == keypad.person
    return owner.is_owner(call.speaker, call.ledger.presence())


def is_open(call: Call, askers: Askers, keypad: Keypad, at: int) -> bool:
    row = keypad.rows[at]
    if at in keypad.spent or abs(call.now - keypad.at) >= row.lasts:
        return False
    # A companion may have been turned off since.
    return row.asker in askers and askers[row.asker].is_open(call, row.subject)


def carry_out(call: Call, askers: Askers, press: Press) -> list[Notice]:
    keypad, row = press.keypad, press.keypad.rows[press.at]
    with call.ledger.transaction():
        if keypad.person is None:
            owner.bind(call)
            owner.note_word(call)
        keypads.save(call, replace(keypad, spent=(*keypad.spent, press.at)))
        return askers[row.asker].press(call, row.subject, press.choice)


def note_results(call: Call, press: Press, lines: Sequence[str]) -> Keypad:
    """The keypad as its message should now show it."""
    keypad = press.keypad
    after = replace(keypad, spent=(*keypad.spent, press.at), results=(*keypad.results, *lines))
    if keypads.get(call, keypad.id) is not None:  # the tap may have erased it, with a promise or a person
        keypads.save(call, after)
    return after


def keyboard(call: Call, askers: Askers, keypad: Keypad) -> Keyboard:
    shown = [at for at in range(len(keypad.rows)) if is_open(call, askers, keypad, at)]
    return [keypad.keys(at) for at in shown[: buttons.MOST_ROWS]]
