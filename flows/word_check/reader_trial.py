"""A weak model finds a kept promise in any message. So each model first reads a few known ones."""

from __future__ import annotations

from datetime import UTC, date, datetime

from ... import state
from ...core.messages import Message
from ...core.speakers import Role
from ...display import doctor_text
from ...errors import NoAnswer
from ...terms import Promise, Terms, Version
from ..context import Context
from ..outbox import held
from . import prompts, reader_requests
from .reader_requests import Model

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


_FAILED = "failed"  # otherwise the stored value is how many cases the model has read right


def passes(context: Context, model: Model) -> bool:
    """Raises `NoAnswer` if the model is down or the time is up. The next call goes on from there."""
    if not context.settings.reader_trial:
        return True
    trial = state.READER_TRIAL.of(model=model.name)
    if (stored := trial.get(context.ledger) or "0") == _FAILED:
        return False
    for number in range(int(stored), len(CASES)):
        message, wanted = CASES[number]
        if _results(model, message) != wanted:
            with context.ledger.transaction():
                trial.set(context.ledger, _FAILED)
                held.put(context, Message(doctor_text.reader_failed_trial(model.name, message)))
            return False
        with context.ledger.transaction():
            trial.set(context.ledger, str(number + 1))
            state.READER_FAILURES.clear(context.ledger)  # a model that gets on with its trial is not failing
    return True


def check(context: Context, model: Model) -> doctor_text.Check:
    """For the doctor: whether the reader works, and how it stands. It sends none of the owner's words."""
    try:
        _results(model, CASES[0][0])
    except NoAnswer as error:
        return doctor_text.reader_is_down(error)
    trial = state.READER_TRIAL.of(model=model.name)
    if context.speaker.role is Role.PERSON and trial.get(context.ledger) == _FAILED:
        trial.clear(context.ledger)  # one wrong reading may be a fluke
    try:
        is_trusted = passes(context, model)
    except NoAnswer as error:
        return doctor_text.reader_is_on_trial(model.name, error)
    return doctor_text.reader_answers(model.name, is_trusted=is_trusted)


def _results(model: Model, message: str) -> dict[int, str]:
    acts = reader_requests.ask(model, prompts.request(_DAY, _PROMISES, (), message))
    results: dict[int, str] = {}
    for act in acts:
        if act.do == "report" and act.result and (act.day or _DAY) == _DAY:
            results |= dict.fromkeys(act.ids or (), act.result)
    return results
