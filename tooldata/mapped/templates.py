"""Templates such as `{name} - {km} km on {date}`. Matching never backtracks, so none can be slow."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

MOST_LINES = 8
MOST_HOLES = 24

_HOLE = re.compile(r"\{([^{}]{1,100})\}")
_BULLET = re.compile(r"\W{0,8}")


@dataclass(frozen=True)
class Line:
    """Fixed pieces of text, with a hole between each two."""

    pieces: tuple[str, ...]
    holes: tuple[str, ...]

    def match(self, line: str) -> dict[str, str] | None:
        """Each hole ends where the next piece first appears. Text after the last piece is left out."""
        at = line.find(self.pieces[0], 0, len(self.pieces[0]) + 8)
        if at < 0 or not _BULLET.fullmatch(line, 0, at):
            return None
        at += len(self.pieces[0])
        found = {}
        for hole, piece in zip(self.holes, self.pieces[1:], strict=True):
            if (end := line.find(piece, at) if piece else len(line)) < 0:
                return None
            found[hole], at = line[at:end].strip(), end + len(piece)
        return found

    def resembles(self, line: str) -> bool:
        marks = [piece for piece in self.pieces if piece.strip()]
        return len(marks) > 1 and 2 * sum(mark in line for mark in marks) > len(marks)

    def filled(self, values: Sequence[object]) -> str:
        return "".join(f"{piece}{value}" for piece, value in zip(self.pieces, (*values, ""), strict=True))


class Matches(NamedTuple):
    records: list[dict[str, str]]
    stray: str | None  # a line that looks like a record, and does not fit


def line(text: str) -> Line:
    """Raises `ValueError` with the reason."""
    parts = _HOLE.split(" ".join(text.split()))
    if "" in parts[2:-1:2]:
        raise ValueError("two holes need some text between them")
    return Line(tuple(parts[::2]), tuple(parts[1::2]))


def parse(text: str) -> tuple[Line, ...]:
    lines = tuple(line(each) for each in text.splitlines() if each.strip())
    if not 0 < sum(len(each.holes) for each in lines) <= MOST_HOLES or len(lines) > MOST_LINES:
        raise ValueError(
            f"a template has 1 to {MOST_HOLES} holes such as {{name}}, on at most {MOST_LINES} lines"
        )
    return lines


def read(template: Sequence[Line], lines: Sequence[str]) -> Matches:
    """A record begins at each line that fits the template's first, and its other lines follow."""
    records: list[dict[str, str]] = []
    awaited: list[Line] = []
    stray = None
    for text in lines:
        text = " ".join(text.split())
        if (found := template[0].match(text)) is not None:
            records.append(found)
            awaited = list(template[1:])
            continue
        for each in awaited:
            if (found := each.match(text)) is not None:
                records[-1] |= found
                awaited.remove(each)
                break
        else:
            if stray is None and template[0].resembles(text):
                stray = text
    return Matches(records, stray)
