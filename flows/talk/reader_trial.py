"""A weak model finds a kept promise in any message. So each model first reads a few known ones."""

from __future__ import annotations

from datetime import UTC, date, datetime

from ...core.errors import NoAnswer
from ...core.speakers import Role
from ...core.terms import Promise, Terms, Version
from ...display import reader_text
from ..call import Call
from ..messages import mailbox
from . import reader_answers
from .reader_answers import Model

_DAY = date(2026, 3, 2)
_PROMISES = [
    Promise(id, (Version(_DAY, Terms(what), "", datetime(2026, 3, 2, tzinfo=UTC)),), _DAY)
    for id, what in enumerate(("Swim", "Read", "Cook dinner"), 1)
]
# Each message, and the results that it reports by promise. The look-alikes come early, so that a weak
# model is found out in few requests.
CASES: tuple[tuple[str, dict[int, str]], ...] = (
    ("just out of the pool, forty lengths behind me", {1: "kept"}),
    ("my head was swimming after that meeting", {}),
    ("my sister cooked dinner at her place and sent me a photo", {}),
    ("I could read it in his face that he was lying", {}),
    ("book's on the nightstand, I'll get to it later tonight", {}),
    ("ordered a pizza for dinner instead, never touched the stove", {3: "missed"}),
    ("watched the ducks swim across the pond this morning", {}),
    ("turns out the accountant cooked the books", {}),
    ("I used to swim every day when I was at school", {}),
    ("got through two chapters of my novel on the train", {2: "kept"}),
)

FAILURES = "reader_failures"  # in a row

_FAILED = "failed"  # otherwise the stored value is how many cases the model has read right


def passes(call: Call, model: Model) -> bool:
    """Raises `NoAnswer` if the model is down or the time is up. The next call goes on from there."""
    if not call.settings.reader_trial:
        return True
    key = _key(model)
    if (stored := call.ledger.value(key) or "0") == _FAILED:
        return False
    for number in range(int(stored), len(CASES)):
        message, wanted = CASES[number]
        if _results(model, message) != wanted:
            with call.ledger.transaction():
                call.ledger.set_value(key, _FAILED)
                mailbox.put(call, mailbox.Letter(reader_text.failed_trial(model.name, message)))
            return False
        with call.ledger.transaction():
            call.ledger.set_value(key, str(number + 1))
            call.ledger.set_value(FAILURES, None)  # a model that gets on with its trial is not failing
    return True


def check(call: Call, model: Model) -> tuple[bool, str]:
    """For the doctor: whether the reader works, and how it stands. It sends none of the owner's words."""
    try:
        _results(model, CASES[0][0])
    except NoAnswer as error:
        return False, reader_text.is_down(error)
    if (
        call.speaker.role is Role.PERSON and call.ledger.value(_key(model)) == _FAILED
    ):  # it may have been a fluke
        call.ledger.set_value(_key(model), None)
    try:
        is_trusted = passes(call, model)
    except NoAnswer as error:
        return False, reader_text.on_trial(model.name, error)
    return is_trusted, reader_text.answers(model.name, is_trusted=is_trusted)


def _key(model: Model) -> str:
    return f"reader_trial:{model.name}"


def _results(model: Model, message: str) -> dict[int, str]:
    acts = reader_answers.ask(model, reader_text.request(_DAY, _PROMISES, (), message))
    results: dict[int, str] = {}
    for act in acts:
        if act.do == "report" and act.result and (act.day or _DAY) == _DAY:
            results |= dict.fromkeys(act.ids or (), act.result)
    return results
