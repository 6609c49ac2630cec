"""Calendar heatmaps as PNG pages, sized to be read at the width of a phone."""

from __future__ import annotations

import io
import unicodedata
from collections.abc import Sequence
from contextlib import suppress

from PIL import Image, ImageDraw, ImageFont

from . import grids
from .grids import Cell, Panel
from .periods import DAY

Font = ImageFont.FreeTypeFont | ImageFont.ImageFont

WIDTH, MARGIN, GAP = 1080, 30, 24
PER_PAGE = 12  # a chat shrinks a taller picture until it cannot be read

INK, FAINT, PAPER = "#1f2328", "#59636e", "#ffffff"
# Each kind has a mark of its own too, so that none depends on colour.
FILLS = {
    Cell.KEPT: "#2da44e", Cell.PROVEN: "#0a4f9e", Cell.MISSED: "#ffd8d3", Cell.OFF: "#e3e6ea",
    Cell.UNANSWERED: "#fff3c4", Cell.BLANK: "#f6f8fa",
}  # fmt: skip
# Pillow looks these up among the system's fonts. Its own font has no accents.
FONTS = ("DejaVuSans.ttf", "NotoSans-Regular.ttf", "Arial Unicode.ttf", "arial.ttf", "Arial.ttf",
         "LiberationSans-Regular.ttf", "NotoSansCJK-Regular.ttc", "msyh.ttc")  # fmt: skip


def draw(panels: Sequence[Panel]) -> list[bytes]:
    columns = 1 if len(panels) <= 3 else 2 if len(panels) <= 8 else 3
    return [_Page(columns).render(panels[at : at + PER_PAGE]) for at in range(0, len(panels), PER_PAGE)]


class _Page:
    def __init__(self, columns: int) -> None:
        self._columns = columns
        self._width = (WIDTH - 2 * MARGIN - (columns - 1) * GAP) // columns
        self._weeks = {1: grids.WEEKS, 2: 11, 3: 7}[columns]
        self._size = {1: 42, 2: 34, 3: 29}[columns]
        self._step = (self._width - self._size) // self._weeks
        self._titles = _fonts(self._size)
        self._small = _fonts(self._size * 4 // 5)[0]
        self._line = self._size * 6 // 5
        # Narrow panels give the name and the facts two lines each.
        self._rows = 1 if columns == 1 else 2

    def render(self, panels: Sequence[Panel]) -> bytes:
        height = (2 * self._rows + 1) * self._line + 7 * self._step + 2 * GAP
        rows = -(-len(panels) // self._columns)
        image = Image.new("RGB", (WIDTH, 2 * MARGIN + 70 + rows * height - GAP), PAPER)
        pen = ImageDraw.Draw(image)
        self._legend(pen)
        for at, panel in enumerate(panels):
            row, column = divmod(at, self._columns)
            self._panel(pen, panel, MARGIN + column * (self._width + GAP), MARGIN + 70 + row * height)
        out = io.BytesIO()
        image.save(out, "PNG")
        return out.getvalue()

    def _legend(self, pen: ImageDraw.ImageDraw) -> None:
        x, font = float(MARGIN), _fonts(30)[0]
        for cell, name in grids.legend():
            _cell(pen, cell, x, MARGIN, 38, font)
            pen.text((x + 48, MARGIN + 19), name, FAINT, font, "lm")
            x += 48 + font.getlength(name) + 40

    def _panel(self, pen: ImageDraw.ImageDraw, panel: Panel, x: int, y: int) -> None:
        font = min(self._titles, key=lambda each: sum(not _has(each, char) for char in set(panel.title)))
        title = _wrap(_drawable(panel.title, font), font, self._width, self._rows)
        y += (self._rows - len(title)) * self._line
        for text in title:
            pen.text((x, y), text, INK, font, stroke_width=0.4)
            y += self._line
        for text in panel.facts if self._rows == 2 else ["   ".join(panel.facts)]:
            pen.text((x, y + 2), _wrap(text, self._small, self._width, 1)[0], FAINT, self._small)
            y += self._line
        weeks, left = panel.weeks(self._weeks), x + self._size
        for column, first in enumerate(weeks):
            if first.day <= 7 and column < len(weeks) - 1:
                pen.text((left + column * self._step, y), f"{first:%b}", FAINT, self._small)
        y += self._line
        for row in range(7):
            top = y + row * self._step
            pen.text((x, top + self._step / 2 - 2), f"{weeks[0] + row * DAY:%a}"[0], FAINT, self._small, "lm")
            for column, first in enumerate(weeks):
                if cell := panel.cells.get(first + row * DAY):
                    _cell(pen, cell, left + column * self._step, top, self._step - 5, self._small)


def _cell(pen: ImageDraw.ImageDraw, cell: Cell, x: float, y: float, side: int, font: Font) -> None:
    def at(*points: tuple[float, float]) -> list[tuple[float, float]]:
        return [(x + across * side, y + down * side) for across, down in points]

    pen.rounded_rectangle((x, y, x + side, y + side), side // 6, FILLS[cell])
    stroke = max(3, side // 9)
    if cell is Cell.KEPT:
        pen.line(at((0.25, 0.52), (0.43, 0.7), (0.76, 0.32)), PAPER, stroke, "curve")
    elif cell is Cell.PROVEN:
        pen.polygon(at((0.5, 0.18), (0.82, 0.5), (0.5, 0.82), (0.18, 0.5)), PAPER)
    elif cell is Cell.MISSED:
        pen.line(at((0.28, 0.28), (0.72, 0.72)), "#b3261e", stroke)
        pen.line(at((0.28, 0.72), (0.72, 0.28)), "#b3261e", stroke)
    elif cell is Cell.OFF:
        pen.line(at((0.28, 0.5), (0.72, 0.5)), FAINT, stroke)
    elif cell is Cell.UNANSWERED:
        pen.text(at((0.5, 0.5))[0], "?", "#7a5c00", font, "mm", stroke_width=0.5)


def _fonts(size: int) -> list[Font]:
    found: list[Font] = []
    for name in FONTS:
        with suppress(OSError):
            found.append(ImageFont.truetype(name, size))
    return [*found, ImageFont.load_default(size)]


def _has(font: Font, char: str) -> bool:
    return char == " " or bytes(font.getmask(char)) != bytes(font.getmask("\U0010fffd"))


def _drawable(text: str, font: Font) -> str:
    """A letter that the font lacks loses its accent, and anything else is left out."""
    parts = (char if _has(font, char) else unicodedata.normalize("NFKD", char) for char in text[:120])
    return " ".join("".join(char for part in parts for char in part if _has(font, char)).split())


def _wrap(text: str, font: Font, width: int, most: int) -> list[str]:
    if font.getlength(text) <= width:
        return [text]
    fits = max(size for size in range(len(text)) if font.getlength(text[:size] + "...") <= width)
    if most == 1:
        return [text[:fits].rstrip() + "..."]
    cut = text.rfind(" ", fits // 2, fits + 3)
    cut = cut if cut > 0 and font.getlength(text[:cut]) <= width else fits
    return [text[:cut], *_wrap(text[cut:].lstrip(), font, width, most - 1)]
