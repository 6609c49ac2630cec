"""One request to the reader, and the acts in its answer."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from typing import Protocol, TypeVar

from pydantic import TypeAdapter

from ...core.reader_output import Act
from ...core.settings import Settings
from ...display import doctor_text
from ...errors import NoAnswer
from . import prompts

T = TypeVar("T")


class Model(Protocol):
    """Both raise `NoAnswer`."""

    @property
    def name(self) -> str: ...

    def answer(self, instructions: str, text: str, jpeg: bytes | None = None) -> str: ...


Connect = Callable[[Settings], Model]


def ask(model: Model, request: str) -> tuple[Act, ...]:
    return taken_from(model.answer(prompts.INSTRUCTIONS, request), "acts", tuple[Act, ...])


def taken_from(answer: str, key: str, kind: type[T]) -> T:
    """The JSON may stand among other text, as some providers refuse a request for JSON alone."""
    answer = answer.rpartition("</think>")[2]
    starts = [found.start() for found in re.finditer(rf'\{{\s*"{key}"\s*:', answer)]
    # What a model writes while it is still thinking is a draft, and so may be either of two answers.
    if "<think>" in answer or len(starts) != 1:
        raise NoAnswer(doctor_text.out_of_shape())
    try:
        found, _ = json.JSONDecoder().raw_decode(answer, starts[0])
        return TypeAdapter(kind).validate_python(found[key])
    except (ValueError, RecursionError) as error:
        raise NoAnswer(doctor_text.out_of_shape()) from error
