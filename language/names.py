"""Whether two names mean one thing, in any language: by the words that they share."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Decimal

from ..values import currencies, negations
from . import clauses, topics, vocabulary


def is_same(name: str, read: str, message: str) -> bool:
    """Whether the reader's name is this one, and this one adds nothing that the message lacks."""
    own, known = _words(name), f"{read} {message}"
    return (
        _shared(name, read) > 0
        and all(len(word) <= 3 or _is_among(word, _words(known)) for word in own)
        and numbers(name) <= numbers(known)
        and negations.begins_with_one(name) == negations.begins_with_one(read)
    )


def is_closest(name: str, others: Sequence[str], said: str) -> bool:
    return _shared(name, said) > max((_shared(other, said) for other in others), default=0)


def fitting(part: str, candidates: Sequence[str]) -> list[int]:
    """The places of the names that this is, or else of those that it is a part of."""
    typed, spelled = clauses.tokens(part), [clauses.tokens(name) for name in candidates]
    if whole := [at for at, words in enumerate(spelled) if words == typed]:
        return whole
    return [at for at, words in enumerate(spelled) if typed and all(_begins(each, words) for each in typed)]


def is_mentioned(name: str, message: str) -> bool:
    return _shared(name, message) == len(_words(name))


def numbers(text: str) -> set[Decimal]:
    known = vocabulary.load()
    return {each.value for each in clauses.quantities(clauses.plain_words(text, known), known)}


def unit(text: str) -> tuple[str, ...]:
    """Equal for "$" and "dollars", and for "page" and "Pages"."""
    return (code,) if (code := currencies.named_in(text)) else _stems(clauses.tokens(text))


def _begins(typed: str, words: Sequence[str]) -> bool:
    """One or two letters are more likely a slip than an abbreviation."""
    is_abbreviation = len(typed) > 2 and typed.isalpha() and any(word.startswith(typed) for word in words)
    return is_abbreviation or _stems([typed])[0] in _stems(words)


def _shared(name: str, other: str) -> int:
    return sum(_is_among(word, _words(other)) for word in _words(name))


def _is_among(word: str, words: Sequence[str]) -> bool:
    """Most languages inflect at the end: "correr" and "corro" are one word."""
    return any(word == each or _common(word, each) >= max(4, min(len(word), len(each)) - 2) for each in words)


def _common(one: str, other: str) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (left, right) in pairs if left != right), min(len(one), len(other)))


def _words(text: str) -> tuple[str, ...]:
    known = vocabulary.load()
    words = [word for word in clauses.tokens(text) if word.isalpha()]
    return _stems([word for word in words if topics.is_content(word, known)] or words)


def _stems(words: Sequence[str]) -> tuple[str, ...]:
    return tuple(clauses.stem(word, vocabulary.load()) for word in words)
