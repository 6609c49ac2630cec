"""What a cell says about a day: yes, no, a day off, or an amount."""

from __future__ import annotations

import re
from collections.abc import Iterable

from ..records import Kind
from . import csv_cells
from .parsed import Check

_TICKS = "✓ ✔ ✅ ☑ √ 🟩"
_VERDICTS = {
    word: kind
    for kind, words in {
        Kind.KEPT: f"kept yes y done true complete completed x [x] ☒ {_TICKS} "
        "ja si sí sim oui wahr vrai verdadero vero",
        Kind.MISSED: "missed no n miss false failed incomplete ✗ ✘ ✖ ❌ 🟥 ☐ nein non não falsch faux falso",
        Kind.OFF: "off skip skipped rest n/a",
    }.items()
    for word in words.split()
} | dict.fromkeys(("not done", "not started", "[ ]"), Kind.MISSED)
_WITH_UNIT = re.compile(r"([^a-zA-Z]*\d(?:[eE][-+]?\d+)?) ?([^\W\d_]{1,20})")
_DECIMAL_COMMA = re.compile(r"\d+,\d{1,2}")


class Answers:
    """Reads the cells of one column, since what one of them means can depend on the others."""

    def __init__(self, texts: Iterable[str], *, x_is_a_cross: bool = False) -> None:
        words = {_word(text) for text in set(texts)}
        # An x is a tick, unless it stands beside real ones, here or elsewhere in the file.
        self.x_is_a_miss = "x" in words and (x_is_a_cross or not words.isdisjoint(_TICKS.split()))
        self._has_decimal_comma = any(map(_DECIMAL_COMMA.fullmatch, words))

    def read(self, text: str) -> Check:
        word = _word(text)
        if word == "x" and self.x_is_a_miss:
            return Check(Kind.MISSED)
        if word in _VERDICTS:
            return Check(_VERDICTS[word])
        if not any(map(str.isdigit, word)):
            raise ValueError(f"'{text[:30]}' is not yes, no, skip or an amount")
        number, unit = found.groups() if (found := _WITH_UNIT.fullmatch(text[:80])) else (text, "")
        if self._has_decimal_comma:
            csv_cells.refuse_unclear_comma(number)
        return Check(amount=csv_cells.amount(number), unit=unit)

    def verdict(self, text: str) -> Kind | None:
        """Of a cell that should hold no amount, so that 1 and 0 are yes and no."""
        said = self.read(text)
        if said.amount in (0, 1) and not said.unit:
            return Kind.KEPT if said.amount else Kind.MISSED
        return said.verdict

    def readable(self, texts: Iterable[str]) -> dict[str, Check]:
        checks = {}
        for text in set(texts):
            try:
                checks[text] = self.read(text)
            except ValueError:
                continue
        return checks


def is_empty(text: str) -> bool:
    return text in ("", "-", "\u2013", "\u2014")


def _word(text: str) -> str:
    return text.lower().replace("\ufe0f", "")  # which only asks for an emoji's colours
