"""What a cell says about a day: yes, no, a day off, or an amount."""

from __future__ import annotations

import re
from collections.abc import Iterable

from ..display import import_faults, import_refusals
from ..language import vocabulary
from ..records import Kind
from . import csv_cells
from .parsed import Check

_WORDS = vocabulary.read("sheets")["cells"]
_TICKS = dict.fromkeys(_WORDS["ticks"].split(), Kind.KEPT)
_VERDICTS = _TICKS | {
    word: kind for kind in (Kind.KEPT, Kind.MISSED, Kind.OFF) for word in _WORDS[kind].split(", ")
}
_WITH_UNIT = re.compile(r"([^a-zA-Z]*\d(?:[eE][-+]?\d+)?) ?([^\W\d_]{1,20})")
_DECIMAL_COMMA = re.compile(r"\d+,\d{1,2}")


class Answers:
    """Reads the cells of one column, since what one of them means can depend on the others."""

    def __init__(self, texts: Iterable[str], *, x_is_a_cross: bool = False) -> None:
        words = {_word(text) for text in set(texts)}
        if {"x", "o"} <= words:
            raise import_refusals.x_and_o()
        # An x is a tick, unless its column has another yes, or the file has real ticks.
        has_another_yes = any(_VERDICTS.get(word) is Kind.KEPT for word in words - {"x"})
        self.x_is = None
        if "x" in words:
            self.x_is = Kind.MISSED if x_is_a_cross or has_another_yes else Kind.KEPT
        self.has_ticks = not words.isdisjoint(_TICKS)
        self._has_decimal_comma = any(map(_DECIMAL_COMMA.fullmatch, words))

    def read(self, text: str) -> Check:
        word = _word(text)
        if word == "x" and self.x_is:
            return Check(self.x_is)
        if word in _VERDICTS:
            return Check(_VERDICTS[word])
        if not any(map(str.isdigit, word)):
            raise ValueError(import_faults.not_an_answer(text))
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
