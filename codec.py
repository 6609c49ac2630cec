"""Values to JSON and back."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from pydantic import TypeAdapter

T = TypeVar("T")


class Codec:
    """Keeps each type's adapter, because building one takes milliseconds."""

    def __init__(self) -> None:
        self._adapters: dict[type, TypeAdapter[Any]] = {}

    def dump(self, value: object) -> str:
        return self._adapter(type(value)).dump_json(value, exclude_defaults=True).decode()

    def load(self, kind: type[T], text: str | bytes) -> T:
        value: T = self._adapter(kind).validate_json(text)
        return value

    def _adapter(self, kind: type) -> TypeAdapter[Any]:
        if kind not in self._adapters:
            from pydantic import TypeAdapter  # not at load: it would slow Hermes's start

            self._adapters[kind] = TypeAdapter(kind)
        return self._adapters[kind]
