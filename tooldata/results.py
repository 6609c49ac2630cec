"""A tool's raw result as plain data, with Hermes's and MCP's wrapping taken off."""

from __future__ import annotations

import ast
import json
import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import Any

from ..display import reading_text
from . import prose

LARGEST = 5_000_000
DEEPEST = 64

Path = tuple[str, ...]

_JSON_START = re.compile(r'\s*(?:\{\s*["\'}]|\[\s*[\[\]{"])')
_PYTHON_START = re.compile(r"\s*\[?\s*\{\s*'")
_LONGEST_REMARK = 1000  # characters of prose after JSON
_KEY_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+|\d+")
_SPACE = re.compile(r"\s*")
_HOLDERS = (dict, list)


class Unreadable(Exception):
    """The result is no data. The text is the reason, in the owner's language."""


class NothingRecorded(Unreadable):
    def __init__(self) -> None:
        super().__init__(reading_text.nothing_recorded())


class Misfit(Unreadable):
    """The result is no error, but it is not laid out as its map says. The hint is for the model."""

    def __init__(self, reason: str, hint: str = "") -> None:
        super().__init__(reason)
        self.hint = hint


def payload(result: str, *, prefers_text: bool = False) -> Any:
    """Like `unwrap`, but quick: JSON inside its strings stays closed, and whole numbers are ints."""
    _check_size(result)
    value = opened(result, strict=not prefers_text)
    while _is_wrapping(value):
        is_text = prefers_text and isinstance(value["result"], str) and not _JSON_START.match(value["result"])
        value = value["result"] if is_text else value.get("structuredContent") or value["result"]
        value = opened(value, strict=True)
    return value


def opened(value: Any, *, strict: bool = False) -> Any:
    """What a text holds, if that is JSON. Anything else stays as it is."""
    if type(value) is not str or not _JSON_START.match(value):
        return value
    parsed = _parse(value, int, strict)
    level = [parsed] if type(parsed) is not str else []
    for _ in range(DEEPEST):
        level = [
            each
            for holder in level
            for each in (holder.values() if type(holder) is dict else holder)
            if type(each) in _HOLDERS
        ]
        if not level:
            return parsed
    raise Unreadable(reading_text.too_deep(DEEPEST))


def unwrap(result: str) -> Any:
    """Text, or JSON with exact numbers and with any JSON inside its strings opened too."""
    _check_size(result)
    value = _open(result, 0, strict=True)
    while _is_wrapping(value):
        # The text and the structured copy say the same, so only one of them is read.
        value = value.get("structuredContent") or value["result"]
        if isinstance(value, str):
            value = _open(value, 0, strict=True)
    return value


def text_of(result: str) -> str:
    """Its keys and values in order, without the escapes of JSON inside JSON."""
    try:
        return _spelled(unwrap(result))
    except Unreadable:
        return result[:LARGEST]


def _spelled(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key}: {_spelled(each)}" for key, each in value.items())
    if isinstance(value, list):
        return "; ".join(map(_spelled, value))
    return json.dumps(value) if value is None or isinstance(value, bool) else str(value)


def key_words(key: str) -> tuple[str, ...]:
    """`totalSteps`, `total_steps` and `Total steps` are all ("total", "steps")."""
    return tuple(word.lower() for word in _KEY_WORD.findall(key[:100]))


def leaves(value: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """Every scalar, under the keys that lead to it."""
    if isinstance(value, dict):
        for key, each in value.items():
            yield from leaves(each, (*path, str(key)))
    elif isinstance(value, list):
        for each in value:
            yield from leaves(each, path)
    else:
        yield path, value


def _check_size(result: str) -> None:
    if len(result) > LARGEST:
        raise Unreadable(reading_text.too_large(LARGEST // 10**6))


def _is_wrapping(value: Any) -> bool:
    return (
        isinstance(value, dict)
        and "result" in value
        and value.keys() <= {"result", "structuredContent", "_meta"}
    )


def _open(value: Any, depth: int, strict: bool = False) -> Any:
    if depth > DEEPEST:
        raise Unreadable(reading_text.too_deep(DEEPEST))
    if isinstance(value, dict):
        return {key: _open(each, depth + 1) for key, each in value.items()}
    if isinstance(value, list):
        return [_open(each, depth + 1) for each in value]
    if not isinstance(value, str) or not _JSON_START.match(value):
        return value
    parsed = _parse(value, Decimal, strict)
    return value if parsed is value else _open(parsed, depth + 1)


def _parse(text: str, whole_number: Callable[[str], Any], strict: bool) -> Any:
    try:
        # Some servers return their rows as Python prints them.
        as_json = json.dumps(ast.literal_eval(text.strip())) if _PYTHON_START.match(text) else text
        blocks = list(_json_blocks(as_json, whole_number))
    except (RecursionError, MemoryError):
        raise Unreadable(reading_text.too_deep(DEEPEST)) from None
    except (ValueError, ArithmeticError, SyntaxError, TypeError):
        if strict:
            raise Unreadable(reading_text.garbled()) from None
        return text
    return blocks[0] if len(blocks) == 1 else blocks


def _json_blocks(text: str, whole_number: Callable[[str], Any]) -> Iterator[Any]:
    """Hermes joins the text blocks of one result with line breaks."""
    decoder = json.JSONDecoder(parse_float=Decimal, parse_int=whole_number, parse_constant=lambda _: None)
    at = len(text) - len(text.lstrip())
    while at < len(text):
        value, at = decoder.raw_decode(text, at)
        yield value
        end, at = at, space.end() if (space := _SPACE.match(text, at)) else at
        if "\n" in text[end:at] and len(text) - at <= _LONGEST_REMARK and _is_harmless_remark(text[at:]):
            return


def _is_harmless_remark(text: str) -> bool:
    is_prose = text[:1].isalpha() and {"{", "["}.isdisjoint(text)
    return is_prose and not prose.is_failure(text) and not prose.is_partial(text)
