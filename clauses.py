"""A message as words, clauses and quantities."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from . import amounts
from .words import Phrases, Vocabulary

# A longer message is not judged, but confirmed. This also bounds the time that any check takes.
LONGEST = 2000


def _ranges(*pairs: tuple[int, int]) -> str:
    return "".join(f"{chr(first)}-{chr(last)}" for first, last in pairs)


# Scripts that are written without spaces have a word boundary after every character.
_UNSPACED = _ranges((0x0E00, 0x0EFF), (0x3040, 0x30FF), (0x3400, 0x9FFF))
_TOKEN = re.compile(
    rf"\d{{4}}-\d\d-\d\d|\d+(?:[.,]\d+)*|(?<!\S)\.\d+|[^\W\d_{_UNSPACED}]+|(?<=\s)-(?=\s)|[^\s-]|\n"
)
# Accents, apostrophes, joiners, and the style and skin tone of an emoji.
_MARKS = _ranges(
    (0x0300, 0x036F), (0x02BC, 0x02BC), (0x2018, 0x2019), (0x200B, 0x200D), (0x20E3, 0x20E3),
    (0xFE0E, 0xFE0F), (0x1F3FB, 0x1F3FF),
)  # fmt: skip
_UNSAID = re.compile(f"['`{_MARKS}]")
_SUFFIX = re.compile(r"(?<=...)(?:ing|ed|ion|(?<!s)s)$")
_ENDS_SENTENCE = frozenset(".!?\n")
_ENDS_CLAUSE = frozenset(",;()-\u2013\u2014")
_MEANINGFUL = frozenset('$€£/<>"“”«»')


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(_UNSAID.sub("", unicodedata.normalize("NFKD", text).casefold()))


def rewrite(words: Sequence[str], phrases: Phrases) -> Iterator[tuple[bool, Sequence[str]]]:
    """The longest known phrase at each place, or else the word itself, and whether it was known."""
    at = 0
    while at < len(words):
        sizes = range(min(5, len(words) - at), 0, -1)
        size = next((n for n in sizes if tuple(words[at : at + n]) in phrases), 0)
        yield (True, phrases[tuple(words[at : at + size])]) if size else (False, words[at : at + 1])
        at += size or 1


def stem(word: str, vocabulary: Vocabulary) -> str:
    word = vocabulary.past.get(word, word)
    word = _SUFFIX.sub("", vocabulary.same.get(word, word))
    word = word.removesuffix("e") if len(word) > 3 else word
    word = word[:-1] if len(word) > 3 and word[-1] == word[-2] else word
    return word[:-1] + "i" if len(word) > 3 and word.endswith("y") else word


def stems(words: frozenset[str] | Sequence[str], vocabulary: Vocabulary) -> frozenset[str]:
    return frozenset(stem(word, vocabulary) for word in words)


def is_past(word: str, vocabulary: Vocabulary) -> bool:
    return word in vocabulary.past or (word.endswith("ed") and not word.endswith("eed") and len(word) > 3)


@dataclass(frozen=True)
class Clause:
    words: tuple[str, ...]
    joiner: str
    sentence: int
    asked: bool

    @property
    def text(self) -> str:
        return " ".join(self.words)

    def has(self, *sets: frozenset[str]) -> bool:
        return any(not each.isdisjoint(self.words) for each in sets)


def split(text: str, vocabulary: Vocabulary) -> list[Clause]:
    """With idioms made plain, numbers in digits, and decoration left out."""
    plain = [word for _, words in rewrite(tokens(text), vocabulary.idioms) for word in words]
    signs = _MEANINGFUL | vocabulary["done"] | vocabulary["not_done"] | vocabulary["retraction"]
    parts: list[tuple[list[str], str, int]] = [([], "", 0)]
    is_conceding = False
    ends, asked = _ENDS_SENTENCE | _ENDS_CLAUSE | vocabulary["joiner"], set()
    for word in _in_digits(plain, vocabulary):
        words, joiner, sentence = parts[-1]
        # "Gym done, what's my streak?" does not ask whether it happened.
        if word == "?" and not (len(parts) > 1 and vocabulary["wh"].intersection(words[:1])):
            asked.add(next((at for said, _, at in reversed(parts) if said), 0))
        # A concession takes nothing away from its clause: "no sugar, even with cake around".
        if word == "concede" or (is_conceding and word not in ends):
            is_conceding = bool(words)
            continue
        is_conceding = False
        if word == "\n" and words and words[-1] in vocabulary["article"]:
            continue
        is_emoji = unicodedata.category(word[0]) == "So"
        if (word[-1].isalnum() and word not in vocabulary["joiner"]) or word in signs:
            words.append(word)
        # People end a clause with an emoji as they would with a comma.
        if word in ends or (is_emoji and words != [word]):
            if not words:
                parts.pop()
            link = word if word in vocabulary["joiner"] else "" if words else joiner
            parts.append(([], link, sentence + (word in _ENDS_SENTENCE)))
    return [Clause(tuple(words), link, at, at in asked) for words, link, at in parts if words]


def plain_words(text: str, vocabulary: Vocabulary) -> tuple[str, ...]:
    return tuple(word for clause in split(text, vocabulary) for word in clause.words)


def _in_digits(words: Sequence[str], vocabulary: Vocabulary) -> list[str]:
    result: list[str] = []
    for word in words:
        before = amounts.parse(result[-1]) if result else None
        value = 1000 if word == "k" and before else vocabulary.numbers.get(word)
        if result and result[-1] in vocabulary["roughly"] and (value is not None or word[0].isdigit()):
            result.pop()
            before = None
        if value is None:
            result.append(word)
        elif before and value >= 100:
            result[-1] = amounts.plain(before * value)
        elif before and before >= 20 and before % 10 == 0 and value < 10:
            result[-1] = amounts.plain(before + value)
        else:
            result.append(str(value))
    return result


class Quantity(NamedTuple):
    value: Decimal
    unit: str  # the stem of the word that goes with it


def quantity(value: Decimal, unit: str, vocabulary: Vocabulary) -> Quantity:
    """Hours become minutes, so that "an hour" and "60 minutes" are equal."""
    name = stem(unit, vocabulary)
    if name == "hour":
        return Quantity(value * 60, stem("minute", vocabulary))
    return Quantity(value, name)


def quantities(words: Sequence[str], vocabulary: Vocabulary) -> list[Quantity]:
    padded = ["", *words, ""]
    return [
        quantity(value, before if before in ("$", "€", "£") else after, vocabulary)
        for before, word, after in zip(padded, words, padded[2:], strict=False)
        if (value := amounts.parse(word)) is not None
    ]


def holds(words: Sequence[str], phrase: Sequence[str]) -> bool:
    return bool(phrase) and f" {' '.join(phrase)} " in f" {' '.join(words)} "
