"""Vocabulary, as data. Words are written folded: lower case, with no accents or apostrophes."""

from __future__ import annotations

import re
import tomllib
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

LANGUAGES = ("en", "es", "de", "fr", "it", "pt")

Phrases = Mapping[tuple[str, ...], tuple[str, ...]]


@dataclass(frozen=True)
class Vocabulary:
    sets: Mapping[str, frozenset[str]]
    patterns: Mapping[str, re.Pattern[str]]
    idioms: Phrases  # a phrase, and the plainer words that it stands for
    answers: Phrases  # a phrase of a check-in answer, and its role
    numbers: Mapping[str, int]
    past: Mapping[str, str]  # an irregular past form, and its verb
    same: Mapping[str, str]  # a word, and the word that stands for its synonyms
    kinds: Mapping[str, frozenset[str]]  # alcohol: beer, wine
    same_vice: Mapping[str, frozenset[str]]  # alcohol: drink
    signs: Mapping[str, frozenset[str]]  # gym: weights
    stand_ins: Mapping[str, frozenset[str]]  # go: went, hit

    def __getitem__(self, name: str) -> frozenset[str]:
        return self.sets[name]


def read(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))


def load() -> Vocabulary:
    files = [read(language) for language in LANGUAGES]
    english = files[0]
    sets: dict[str, frozenset[str]] = defaultdict(frozenset)
    for file in files:
        for name, text in file["sets"].items():
            sets[name] |= frozenset(text.split())
    return Vocabulary(
        sets=dict(sets),
        patterns={name: re.compile(text) for name, text in english["patterns"].items()},
        idioms=_phrases(english["idioms"]),
        answers={key: role for file in files for key, role in _phrases(file["answers"]).items()},
        numbers=english["numbers"],
        past=_members(english["past"]),
        same=_members(english["same"]),
        kinds=_groups(english["kinds"]),
        same_vice=_groups(english["same_vice"]),
        signs=_groups(english["signs"]),
        stand_ins=_groups(english["stand_ins"]),
    )


def _phrases(table: Mapping[str, str]) -> Phrases:
    return {
        tuple(phrase.split()): tuple(meaning.split())
        for meaning, phrases in table.items()
        for phrase in phrases.split(",")
    }


def _groups(table: Mapping[str, str]) -> dict[str, frozenset[str]]:
    return {name: frozenset(text.split()) for name, text in table.items()}


def _members(table: Mapping[str, str]) -> dict[str, str]:
    return {word: name for name, text in table.items() for word in text.split()}
