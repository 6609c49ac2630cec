"""Where nobody has chosen a language, the owner's first promise chooses it."""

from __future__ import annotations

from ...core import notices
from ...display import catalogue
from ...errors import Refused
from ...flows import proposals
from ...flows.word_check import language_reader
from ...hermes import llm
from ...values.languages import ENGLISH
from ..app import log
from .runner import ToolCall


def follow(tool_call: ToolCall, quote: str) -> None:
    """Before the promise is worded, so that its read-back or its question is in that language already."""
    app, context = tool_call.app, tool_call.context
    if catalogue.language() != ENGLISH or context.words is None:
        return
    code = language_reader.of_first_promise(context, llm.Model)
    if code is None or code == ENGLISH:
        return
    proposals.require_quote(context, quote)
    try:
        app.host.save_setting("language", code)
    except Refused as error:  # the promise matters more than its language
        log.warning("The language stays English: %s", error)
        return
    catalogue.switch_to(code)
    app.move_jobs(context.settings)  # for their titles
    tool_call.tell([notices.LanguageChosen()])
