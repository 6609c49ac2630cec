"""Has a model say what a picture shows. It sees neither the caption nor what the agent proposes."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from ... import state
from ...core.pictures import Sight
from ...display import photo_text
from ...errors import NoAnswer
from ..context import Context
from . import prompts, reader_requests
from .reader_requests import Connect, Model

_TRIAL = ("yellow", "green")


class PhotoReader:
    """Each method raises `NoAnswer`. `paint` makes a picture of two colours."""

    def __init__(self, connect: Connect, paint: Callable[[str, str], bytes]) -> None:
        self._connect, self._paint = connect, paint

    def look(self, context: Context, jpeg: bytes, wanted: Mapping[int, str]) -> Sight:
        model = self._model(context)
        if context.settings.reader_trial:
            self._try(context, model)
        try:
            answer = model.answer(prompts.PHOTO, prompts.photo_request(wanted), jpeg)
        except NoAnswer as error:
            raise photo_text.not_taken(model.name, error) from error
        return reader_requests.taken_from(answer, "sight", Sight)

    def check(self, context: Context) -> None:
        self._try(context, self._model(context))

    def _model(self, context: Context) -> Model:
        if not context.settings.reader:
            raise photo_text.reader_is_off()
        return self._connect(context.settings)

    def _try(self, context: Context, model: Model) -> None:
        """Some providers drop a picture in silence, and their model then makes up what it would show."""
        has_seen = state.MODEL_SEES.of(model=model.name)
        if has_seen.get(context.ledger):
            return
        try:
            answer = model.answer(prompts.COLOURS, "Which colours?", self._paint(*_TRIAL))
            colours = reader_requests.taken_from(answer, "colours", tuple[str, ...])
        except NoAnswer as error:
            raise photo_text.trial_failed(model.name, error) from error
        if tuple(map(str.lower, colours)) != _TRIAL:
            raise photo_text.cannot_see(model.name)
        has_seen.set(context.ledger, True)
