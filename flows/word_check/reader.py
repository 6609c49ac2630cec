"""Has a model say what the owner's message means. It never sees what the agent proposes."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from datetime import timedelta

from ... import state
from ...core.messages import Message
from ...core.reader_output import Act
from ...display import doctor_text
from ...errors import NoAnswer
from ...records import By, Kind
from ...terms import Promise
from .. import histories
from ..answers import confirmations
from ..checkin import checkin_answers
from ..context import Context
from ..outbox import held
from . import prompts, reader_requests, reader_trial
from .reader_requests import Connect, Model

log = logging.getLogger(__name__)

LONGEST = 6000  # characters; a longer message is asked about
FOLLOW_UP_WITHIN = timedelta(hours=24)
TOLD_AFTER = 3  # failures in a row


def read(context: Context, connect: Connect) -> Sequence[Act]:
    """Empty if the reader is off, untrusted, down or slow. Never call it inside a transaction."""
    if not context.settings.reader or not context.words or len(context.words) > LONGEST:
        return ()
    with context.memo.lock:  # Hermes may run a turn's tools side by side
        if context.memo.acts is None:
            context.memo.acts = _read(context, connect(context.settings))
        return context.memo.acts


def request(context: Context) -> str:
    promises = histories.current(context)
    last = _last_question(context) or _last_saved(context, promises)
    if (checkin := checkin_answers.still_open(context)) and (
        left := checkin_answers.unanswered(context, checkin)
    ):
        last.append(prompts.checkin(left))
    if context.memo.reminded:
        last.append(prompts.reminder(context.memo.reminded))
    return prompts.request(histories.owners_today(context), promises, last, context.words or "")


def _read(context: Context, model: Model) -> tuple[Act, ...]:
    try:
        acts = reader_requests.ask(model, request(context)) if reader_trial.passes(context, model) else ()
    except NoAnswer as error:
        log.warning("The reader failed: %.200s", error)
        failures = state.READER_FAILURES.get(context.ledger) + 1
        state.READER_FAILURES.set(context.ledger, failures)
        if failures == TOLD_AFTER:
            held.put(context, Message(doctor_text.reader_keeps_failing(error)))
        return ()
    if state.READER_FAILURES.get(context.ledger):
        state.READER_FAILURES.clear(context.ledger)
    return acts


def _last_question(context: Context) -> list[str]:
    asked = [prompts.question(confirmations.claims_of(context, each)) for each in context.memo.passed_over]
    return [f"{number}. {text}" for number, text in enumerate(asked, 1)] if len(asked) > 1 else asked


def _last_saved(context: Context, promises: Sequence[Promise]) -> list[str]:
    """What an earlier message saved last. What this one has saved would be the agent's proposal."""
    since, began = context.now - FOLLOW_UP_WITHIN, context.memo.began or context.now
    saved = [
        (version.at, prompts.terms_saved(promise))
        for promise in promises
        for version in promise.versions
        if version.quote and version.at < began
    ]
    saved += [
        (entry.at, prompts.entry(entry))
        for promise in promises
        for entry in context.ledger.entries(promise.id, context.today - histories.CORRECTABLE)
        if entry.by is By.OWNER and entry.kind is not Kind.UNDO and entry.at < began
    ]
    latest = max((at for at, _ in saved), default=since)
    return list(dict.fromkeys(text for at, text in saved if at == latest > since))
