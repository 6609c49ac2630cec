"""Has a model say what the owner's message means. It never sees what the agent proposes."""

from __future__ import annotations

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta

from pydantic import TypeAdapter, ValidationError

from ...core.acts import Act
from ...core.records import By, Kind
from ...core.terms import Promise
from ...display import reader_text
from .. import histories
from ..call import Call
from ..days import checkin_answers
from . import confirmations

log = logging.getLogger(__name__)

# Takes the instructions, the request and the model's name. Gives parsed JSON, or None.
Ask = Callable[[str, str, str | None], object]

LONGEST = 6000  # characters; a longer message is asked about
FOLLOW_UP_WITHIN = timedelta(hours=24)


@dataclass(frozen=True)
class _Answer:
    acts: tuple[Act, ...]


def read(call: Call, ask: Ask) -> Sequence[Act]:
    """Empty if the reader is off, down, slow or makes no sense. Never call it inside a transaction."""
    if not call.settings.reader or not call.words or len(call.words) > LONGEST:
        return ()
    with call.memo.lock:  # Hermes may run a turn's tools side by side
        if call.memo.acts is None:
            answer = ask(reader_text.INSTRUCTIONS, request(call), call.settings.reader_model)
            call.memo.acts = _validated(answer)
        return call.memo.acts


def request(call: Call) -> str:
    promises = histories.current(call)
    last = _last_question(call) or _last_saved(call, promises)
    if (checkin := checkin_answers.still_open(call)) and (left := checkin_answers.unanswered(call, checkin)):
        last.append(reader_text.checkin(left))
    return reader_text.request(histories.owners_today(call), promises, last, call.words or "")


def _validated(answer: object) -> tuple[Act, ...]:
    if answer is None:
        return ()
    try:
        return TypeAdapter(_Answer).validate_python(answer).acts
    except ValidationError as error:
        log.warning("The reader's answer does not fit at %s", error.errors()[0]["loc"])
        return ()


def _last_question(call: Call) -> list[str]:
    asked = [reader_text.question(confirmations.claims_of(call, each)) for each in call.memo.passed_over]
    return [f"{number}. {text}" for number, text in enumerate(asked, 1)] if len(asked) > 1 else asked


def _last_saved(call: Call, promises: Sequence[Promise]) -> list[str]:
    """What an earlier message saved last. What this one has saved would be the agent's proposal."""
    since, began = call.now - FOLLOW_UP_WITHIN, call.memo.began or call.now
    saved = [
        (version.at, reader_text.terms_saved(promise))
        for promise in promises
        for version in promise.versions
        if version.quote and version.at < began
    ]
    saved += [
        (entry.at, reader_text.entry(entry))
        for promise in promises
        for entry in call.ledger.entries(promise.id, call.today - histories.CORRECTABLE)
        if entry.by is By.OWNER and entry.kind is not Kind.UNDO and entry.at < began
    ]
    latest = max((at for at, _ in saved), default=since)
    return list(dict.fromkeys(text for at, text in saved if at == latest > since))
