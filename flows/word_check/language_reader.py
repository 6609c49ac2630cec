"""Has a model say in which language the first promise was made."""

from __future__ import annotations

import logging

from ...core.settings import AUTO
from ...errors import NoAnswer
from ...language import clauses, vocabulary
from ...values import languages
from ..context import Context
from . import prompts, reader_requests
from .reader_requests import Connect

log = logging.getLogger(__name__)

_ENOUGH = 500  # characters


def of_first_promise(context: Context, connect: Connect) -> str | None:
    """None if the language is settled, cannot be told, or is not one that the plugin speaks."""
    settings, words = context.settings, (context.words or "")[:_ENOUGH]
    if settings.language != AUTO or not settings.reader or not words or context.ledger.promises():
        return None
    if clauses.has(words, "only_english", vocabulary.load()):
        return languages.ENGLISH
    try:
        answer = connect(settings).answer(prompts.LANGUAGE, f"MESSAGE\n{words}")
        return languages.named(reader_requests.taken_from(answer, "language", str))
    except NoAnswer as error:
        log.info("The first promise's language was not read: %.200s", error)
        return None
