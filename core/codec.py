"""Values to JSON and back."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from pydantic import TypeAdapter

T = TypeVar("T")


def dump(value: object, kind: type | None = None) -> str:
    """`kind` is for a container, whose own type does not tell what it holds."""
    wanted: type = kind or type(value)
    return _adapter(wanted).dump_json(value, exclude_defaults=True).decode()


def load(kind: type[T], text: str | bytes) -> T:
    wanted: type = kind
    value: T = _adapter(wanted).validate_json(text)
    return value


@cache  # building one takes milliseconds
def _adapter(kind: type) -> TypeAdapter[Any]:
    from pydantic import TypeAdapter  # not at load: it would slow Hermes's start

    return TypeAdapter(kind)
