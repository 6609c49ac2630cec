"""Requests of the plugin's own to the model that the owner chose, and to no other."""

from __future__ import annotations

import base64
import contextvars
import queue
import threading
import time
from functools import cached_property

from ..core.settings import Settings
from ..display import doctor_text
from ..errors import NoAnswer
from . import config, providers
from .host import NAME


class Model:
    """All its requests share one deadline. They block, so they are not for the gateway's event loop."""

    def __init__(self, settings: Settings) -> None:
        self._chosen, self._seconds = settings.reader_model, settings.reader_seconds
        self._deadline = time.monotonic() + self._seconds

    @property
    def name(self) -> str:
        return "/".join(filter(None, self._route[:2])) or doctor_text.MAIN_MODEL

    def answer(self, instructions: str, text: str, jpeg: bytes | None = None) -> str:
        content: object = text
        if jpeg is not None:
            url = f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"
            content = [{"type": "text", "text": text}, {"type": "image_url", "image_url": {"url": url}}]
        messages: list[dict[str, object]] = [
            {"role": "system", "content": instructions},
            {"role": "user", "content": content},
        ]
        route = self._route
        if (seconds := self._deadline - time.monotonic()) <= 0:
            raise self._too_slow()
        answers: queue.SimpleQueue[str | Exception] = queue.SimpleQueue()

        def request() -> None:
            try:
                answers.put(providers.send(route, messages, self._seconds))
            except Exception as error:  # each provider's client has errors of its own
                answers.put(error)

        # Hermes's timeout is for each of several attempts, so the deadline needs a thread that can be left
        # behind. The context holds the profile.
        threading.Thread(target=contextvars.copy_context().run, args=(request,), daemon=True).start()
        try:
            answer = answers.get(timeout=seconds)
        except queue.Empty:
            raise self._too_slow() from None
        if isinstance(answer, Exception):
            raise NoAnswer(str(answer) or type(answer).__name__) from answer
        return answer

    @cached_property
    def _route(self) -> providers.Route:
        if self._chosen and not _may_choose(self._chosen):
            raise NoAnswer(doctor_text.model_not_allowed(self._chosen, f"plugins.entries.{NAME}.llm"))
        return providers.route(self._chosen)

    def _too_slow(self) -> NoAnswer:
        return NoAnswer(doctor_text.too_slow(self._seconds))


def _may_choose(model: str) -> bool:
    """What `ctx.llm` would check."""
    leave = config.section("plugins", "entries", NAME, "llm")
    listed = leave.get("allowed_models")
    allowed = {str(each).strip().lower() for each in listed} if isinstance(listed, list) else {"*"}
    return bool(leave.get("allow_model_override")) and not allowed.isdisjoint({"*", model.lower()})
