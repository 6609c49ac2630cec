"""Vocabulary, as data. Words are written folded: lower case, with no accents or apostrophes."""

from __future__ import annotations

import re
import tomllib
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from ...values import negations
from ...values.languages import ENGLISH, HAN, NAMES

Phrases = Mapping[tuple[str, ...], tuple[str, ...]]


@dataclass(frozen=True)
class Vocabulary:
    sets: Mapping[str, frozenset[str]]
    kinds: Mapping[str, tuple[str, ...]]  # a word, and the sets that hold it
    spellings: Phrases  # a phrase, and the one way in which it is written here
    answers: Phrases  # a phrase of a check-in answer, and its role
    own: Mapping[str, Phrases]  # by language, those that it uses otherwise than the others do
    denied: frozenset[tuple[str, str]]  # a "no" that is also "not", and a phrase of its language, unspaced
    numbers: Mapping[str, int]
    past: Mapping[str, str]  # an irregular past form, and its verb
    same: Mapping[str, str]  # a word, and the word that stands for its synonyms

    def __getitem__(self, name: str) -> frozenset[str]:
        return self.sets[name]


def read(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))


@cache
def load() -> Vocabulary:
    files = {language: read(language) for language in NAMES}
    english = files[ENGLISH]
    sets: dict[str, frozenset[str]] = defaultdict(frozenset, abstain=negations.WORDS)
    for file in files.values():
        for name, text in file["sets"].items():
            sets[name] |= frozenset(text.split())
    kinds: dict[str, tuple[str, ...]] = defaultdict(tuple)
    for name, words in sets.items():
        for word in words:
            kinds[word] += (name,)
    return Vocabulary(
        sets=dict(sets),
        kinds=dict(kinds),
        spellings=_phrases(english["spellings"]),
        answers={key: role for file in files.values() for key, role in _phrases(file["answers"]).items()},
        own={language: _phrases(file.get("own", {})) for language, file in files.items()},
        denied=frozenset(
            (word, "".join(phrase))
            for file in files.values()
            for word in file["sets"].get("also_not", "").split()
            for phrase in (*_phrases(file["answers"]), *_phrases(file.get("own", {})))
        ),
        numbers=english["numbers"],
        past=_members(english["past"]),
        same=_members(english["same"]),
    )


def _phrases(table: Mapping[str, str]) -> Phrases:
    return {
        tuple(re.sub(HAN, r" \g<0> ", phrase).split()): tuple(meaning.split())
        for meaning, phrases in table.items()
        for phrase in phrases.split(",")
    }


def _members(table: Mapping[str, str]) -> dict[str, str]:
    return {word: name for name, text in table.items() for word in text.split()}
