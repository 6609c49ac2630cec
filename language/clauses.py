"""A message as words, clauses and quantities."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from ..values import amounts, currencies
from .vocabulary import Phrases, Vocabulary

# A longer message is not judged, but confirmed. This also bounds the time that any check takes.
LONGEST = 2000

# Scripts that are written without spaces have a word boundary after every character.
_UNSPACED = r"\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
_TOKEN = re.compile(
    rf"\d{{4}}-\d\d-\d\d|\d+(?:[.,]\d+)*|(?<!\S)\.\d+|[^\W\d_{_UNSPACED}]+|(?<=\s)-(?=\s)|[^\s-]|\n"
)
# Accents, apostrophes, joiners, and the style and skin tone of an emoji.
_UNSAID = re.compile(
    r"['`\u0300-\u036f\u02bc\u2018-\u2019\u200b-\u200d\u20e3\ufe0e-\ufe0f\U0001f3fb-\U0001f3ff]"
)
_SUFFIX = re.compile(r"(?<=...)(?:ing|ed|ion|(?<!s)s)$")
_SENTENCE = re.compile(r"(?:[^.!?\n]|\.(?=\d))+[.!?]*")


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(_UNSAID.sub("", unicodedata.normalize("NFKD", text).casefold()))


def grouped(words: Sequence[str], phrases: Phrases) -> Iterator[tuple[str, ...]]:
    """The longest known phrase at each place, or else the word itself."""
    at = 0
    while at < len(words):
        sizes = range(min(5, len(words) - at), 1, -1)
        size = next((n for n in sizes if tuple(words[at : at + n]) in phrases), 1)
        yield tuple(words[at : at + size])
        at += size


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
    vocabulary: Vocabulary
    words: tuple[str, ...]
    joiner: str = ""
    asked: bool = False

    @property
    def text(self) -> str:
        return " ".join(self.words)

    def has(self, *kinds: str) -> bool:
        return any(not self.vocabulary[kind].isdisjoint(self.words) for kind in kinds)


def split(text: str, vocabulary: Vocabulary) -> list[Clause]:
    """With one spelling for each word, numbers in digits, and punctuation left out."""
    found = []
    for sentence in _SENTENCE.findall(text):
        phrases = grouped(tokens(sentence), vocabulary.spellings)
        spelled = [word for phrase in phrases for word in vocabulary.spellings.get(phrase, phrase)]
        words: list[str] = []
        joiner = ""
        for word in [*_in_digits(spelled, vocabulary), ","]:
            # People end a clause with an emoji as they would with a comma.
            is_emoji = unicodedata.category(word[0]) == "So" and word not in vocabulary.kinds
            if is_emoji or word in vocabulary["joiner"]:
                found += [Clause(vocabulary, tuple(words), joiner, "?" in sentence)] if words else []
                words, joiner = [], word
            elif word[-1].isalnum() or word in vocabulary.kinds:
                words.append(word)
    return found


def plain_words(text: str, vocabulary: Vocabulary) -> tuple[str, ...]:
    return tuple(word for clause in split(text, vocabulary) for word in clause.words)


def _in_digits(words: Sequence[str], vocabulary: Vocabulary) -> list[str]:
    result: list[str] = []
    for word in words:
        if word == "k" and result and (thousands := amounts.parse(result[-1])):
            result[-1] = amounts.plain(thousands * 1000)
        else:
            result.append(str(vocabulary.numbers.get(word, word)))
    return result


class Quantity(NamedTuple):
    value: Decimal
    unit: str  # the stem of the word that goes with it

    @property
    def is_money(self) -> bool:
        return currencies.is_fiat(self.unit.upper())


def quantity(value: Decimal, unit: str | None, vocabulary: Vocabulary) -> Quantity:
    """Hours become minutes, so that "an hour" and "60 minutes" are equal."""
    name = stem(next(iter(tokens(unit or "")), ""), vocabulary)
    if name == "hour":
        return Quantity(value * 60, stem("minute", vocabulary))
    return Quantity(value, name)


def quantities(words: Sequence[str], vocabulary: Vocabulary) -> list[Quantity]:
    padded = ["", *words, ""]
    return [
        quantity(value, before if currencies.is_sign(before) else after, vocabulary)
        for before, word, after in zip(padded, words, padded[2:], strict=False)
        if (value := amounts.parse(word)) is not None
    ]


def contains(message: str, quote: str) -> bool:
    """Whether the quote is there in whole words, whatever its case, spacing and punctuation."""
    said, quoted = tokens(message), tokens(quote)
    if any(token.isalnum() for token in quoted):
        said, quoted = ([t for t in each if t[-1].isalnum()] for each in (said, quoted))
    return bool(quoted) and f" {' '.join(quoted)} " in f" {' '.join(said)} "


def is_so_far(message: str, amount: Decimal | None, vocabulary: Vocabulary) -> bool:
    """Whether the message gives this amount as a running total, as in "12 calls so far"."""
    running = [each for each in split(message[:LONGEST], vocabulary) if each.has("sofar")]
    return amount is not None and any(
        amounts.parse(word) == amount for clause in running for word in clause.words
    )


def has(message: str, kind: str, vocabulary: Vocabulary) -> bool:
    return any(clause.has(kind) for clause in split(message[:LONGEST], vocabulary))
