"""Has a model say what the owner's message means. It never sees what the agent proposes."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from datetime import timedelta

from ...core.acts import Act
from ...core.errors import NoAnswer
from ...core.records import By, Kind
from ...core.terms import Promise
from ...display import reader_text
from .. import histories
from ..call import Call
from ..days import checkin_answers
from ..messages import mailbox
from . import confirmations, reader_answers, reader_trial
from .reader_answers import Connect, Model
from .reader_trial import FAILURES

log = logging.getLogger(__name__)

LONGEST = 6000  # characters; a longer message is asked about
FOLLOW_UP_WITHIN = timedelta(hours=24)
TOLD_AFTER = 3  # failures in a row


def read(call: Call, connect: Connect) -> Sequence[Act]:
    """Empty if the reader is off, untrusted, down or slow. Never call it inside a transaction."""
    if not call.settings.reader or not call.words or len(call.words) > LONGEST:
        return ()
    with call.memo.lock:  # Hermes may run a turn's tools side by side
        if call.memo.acts is None:
            call.memo.acts = _read(call, connect(call.settings))
        return call.memo.acts


def request(call: Call) -> str:
    promises = histories.current(call)
    last = _last_question(call) or _last_saved(call, promises)
    if (checkin := checkin_answers.still_open(call)) and (left := checkin_answers.unanswered(call, checkin)):
        last.append(reader_text.checkin(left))
    if call.memo.reminded:
        last.append(reader_text.reminder(call.memo.reminded))
    return reader_text.request(histories.owners_today(call), promises, last, call.words or "")


def _read(call: Call, model: Model) -> tuple[Act, ...]:
    try:
        acts = reader_answers.ask(model, request(call)) if reader_trial.passes(call, model) else ()
    except NoAnswer as error:
        log.warning("The reader failed: %.200s", error)
        failures = int(call.ledger.value(FAILURES) or 0) + 1
        call.ledger.set_value(FAILURES, str(failures))
        if failures == TOLD_AFTER:
            mailbox.put(call, mailbox.Letter(reader_text.keeps_failing(error)))
        return ()
    if call.ledger.value(FAILURES):
        call.ledger.set_value(FAILURES, None)
    return acts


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
