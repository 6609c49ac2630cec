"""A request of the plugin's own to the user's model, with a deadline."""

from __future__ import annotations

import contextvars
import logging
import queue
import threading
from typing import Any

log = logging.getLogger(__name__)

DEADLINE = 10  # seconds


def ask(ctx: Any, instructions: str, text: str, model: str | None) -> object:
    """The model's answer as parsed JSON, or None. It blocks, so it is not for the gateway's event loop."""
    answers: queue.SimpleQueue[object] = queue.SimpleQueue()

    def request() -> None:
        try:
            result = ctx.llm.complete_structured(
                instructions=instructions,
                input=[{"type": "text", "text": text}],
                json_mode=True,
                model=model,
                timeout=DEADLINE,
                purpose="reader",
            )
            answers.put(result.parsed)
        except Exception as error:  # each provider's client has errors of its own
            log.warning("The reader failed: %s: %.200s", type(error).__name__, error)
            answers.put(None)

    # Hermes's timeout is for each of several attempts, so the deadline needs a thread that can be left
    # behind. The context holds the profile, and with it the provider.
    threading.Thread(target=contextvars.copy_context().run, args=(request,), daemon=True).start()
    try:
        return answers.get(timeout=DEADLINE)
    except queue.Empty:
        log.warning("The reader gave no answer in %s seconds", DEADLINE)
        return None
