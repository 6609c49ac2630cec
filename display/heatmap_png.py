"""Calendar heatmaps as PNG pages, sized to be read at the width of a phone."""

from __future__ import annotations

import io
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from decimal import Decimal
from itertools import groupby

from PIL import Image, ImageDraw, ImageFont

from ..core.summaries import Graph
from ..values.languages import ENGLISH
from ..values.periods import DAY
from . import catalogue, heatmap, wording
from .heatmap import Cell, Panel

Font = ImageFont.FreeTypeFont | ImageFont.ImageFont

WIDTH, MARGIN, GAP = 1080, 30, 24
LEGEND = 120  # its height
LEGEND_SIZE = 30  # of its font
PER_PAGE = 12  # a chat shrinks a taller picture until it cannot be read

INK, FAINT, PAPER, AIM = "#1f2328", "#59636e", "#ffffff", "#d4870a"
# Each kind has a mark of its own too, so that none depends on colour.
FILLS = {
    Cell.KEPT: "#2da44e", Cell.PROVEN: "#0a4f9e", Cell.MISSED: "#ffd8d3", Cell.OFF: "#e3e6ea",
    Cell.LOST: "#d1453b", Cell.REST: "#f6f8fa", Cell.UNANSWERED: "#fff3c4",
    Cell.BLANK: "#f6f8fa",
}  # fmt: skip
# Pillow looks these up among the system's fonts. Its own font has no accents.
FONTS = ("DejaVuSans.ttf", "NotoSans-Regular.ttf", "Arial Unicode.ttf", "arial.ttf", "Arial.ttf",
         "LiberationSans-Regular.ttf", "NotoSansCJK-Regular.ttc", "msyh.ttc")  # fmt: skip


def draw(panels: Sequence[Panel]) -> list[bytes]:
    columns = 1 if len(panels) <= 3 else 2 if len(panels) <= 8 else 3
    fonts, letters = _fonts(LEGEND_SIZE), _letters_of_labels(panels)
    font = next((each for each in fonts if all(_has(each, char) for char in letters)), None)
    with catalogue.speaking(catalogue.language() if font else ENGLISH):
        page = _Page(columns, font or fonts[0])
        return [page.render(panels[at : at + PER_PAGE]) for at in range(0, len(panels), PER_PAGE)]


def _letters_of_labels(panels: Sequence[Panel]) -> set[str]:
    """Without the facts of a graph, which hold the owner's own unit."""
    labels = [
        *(name for _kind, name in heatmap.legend()),
        *heatmap.initials(),
        *(wording.date_of(date(2000, month, 1)) for month in range(1, 13)),
        *(fact for panel in panels if panel.graph is None for fact in heatmap.facts(panel)),
        wording.number(Decimal("1234.5")),
    ]
    return set("".join(labels))


def undrawable(panels: Sequence[Panel]) -> list[str]:
    """The titles that hold a letter which no font of this machine has."""
    fonts = _fonts(30)
    titles = dict.fromkeys(panel.title for panel in panels)
    return [title for title in titles if any(char.isalnum() and not _font_for(char, fonts) for char in title)]


class _Page:
    def __init__(self, columns: int, labels: Font) -> None:
        self._columns = columns
        self._width = (WIDTH - 2 * MARGIN - (columns - 1) * GAP) // columns
        self._weeks = {1: heatmap.WEEKS, 2: 11, 3: 7}[columns]
        self._size = {1: 42, 2: 34, 3: 29}[columns]
        self._step = (self._width - self._size) // self._weeks
        self._titles = _fonts(self._size)
        self._labels = labels
        self._small = _sized(labels, self._size * 4 // 5)
        self._line = self._size * 6 // 5
        # Narrow panels give the name and the facts two lines each.
        self._rows = 1 if columns == 1 else 2

    def render(self, panels: Sequence[Panel]) -> bytes:
        height = (2 * self._rows + 1) * self._line + 7 * self._step + 2 * GAP
        rows = -(-len(panels) // self._columns)
        image = Image.new("RGB", (WIDTH, 2 * MARGIN + LEGEND + rows * height - GAP), PAPER)
        pen = ImageDraw.Draw(image)
        self._legend(pen)
        for at, panel in enumerate(panels):
            row, column = divmod(at, self._columns)
            self._panel(pen, panel, MARGIN + column * (self._width + GAP), MARGIN + LEGEND + row * height)
        out = io.BytesIO()
        image.save(out, "PNG")
        return out.getvalue()

    def _legend(self, pen: ImageDraw.ImageDraw) -> None:
        legend, step = heatmap.legend(), (WIDTH - 2 * MARGIN) // 4
        font = _shrunk(self._labels, [name for _kind, name in legend], step - 56)
        for at, (cell, name) in enumerate(legend):
            x, y = MARGIN + at % 4 * step, MARGIN + at // 4 * 50
            _cell(pen, cell, x, y, 38, font)
            pen.text((x + 48, y + 19), name, FAINT, font, "lm")

    def _panel(self, pen: ImageDraw.ImageDraw, panel: Panel, x: int, y: int) -> None:
        title = _wrap(_drawable(panel.title, self._titles), self._titles, self._width, self._rows)
        y += (self._rows - len(title)) * self._line
        for text in title:
            left = float(x)
            for font, run in _runs(text, self._titles):
                pen.text((left, y + self._size), run, INK, font, "ls", stroke_width=0.4)
                left += font.getlength(run)
            y += self._line
        facts = heatmap.facts(panel) if self._rows == 2 else [wording.listed(heatmap.facts(panel))]
        facts = [_drawable(text, [self._small]) for text in facts]
        font = _shrunk(self._small, facts, self._width)
        for row, text in enumerate(facts):
            pen.text((x, y + 2 + row * self._line), _wrap(text, [font], self._width, 1)[0], FAINT, font)
        y += self._rows * self._line
        if panel.graph is None:
            self._calendar(pen, panel, x, y)
        else:
            self._graph(pen, panel.graph, x, y)

    def _graph(self, pen: ImageDraw.ImageDraw, graph: Graph, x: int, y: int) -> None:
        days, values = [*graph.points, *graph.aim], [*graph.points.values(), *graph.aim.values()]
        low, high = Decimal(0) if graph.starts_at_zero else min(values), max(values)
        labels = {value: wording.number(round(value, 1)) for value in (low, high)}
        left = x + max(map(self._small.getlength, labels.values())) + 20
        right, top, bottom = x + self._width - 10, y + self._line // 2, y + 7 * self._step - 10

        def at(day: date, value: Decimal) -> tuple[float, float]:
            across = (day - min(days)).days / max((max(days) - min(days)).days, 1)
            return left + across * (right - left), bottom - float((value - low) / (high - low or 1)) * (
                bottom - top
            )

        for value, label in labels.items():
            height = at(min(days), value)[1]
            pen.line([(left, height), (right, height)], FILLS[Cell.OFF], 2)
            pen.text((x, height), label, FAINT, self._small, "lm")
        pen.text((left, bottom + 12), wording.date_of(min(days)), FAINT, self._small, "la")
        pen.text((right, bottom + 12), wording.date_of(max(days)), FAINT, self._small, "ra")
        aim = [at(*point) for point in graph.aim.items()]
        pen.line([(left, aim[0][1]), *aim, (right, aim[-1][1])], AIM, 4)
        points = [at(*point) for point in graph.points.items()]
        pen.line(points, FILLS[Cell.PROVEN], 4, "curve")
        for across, down in points:
            pen.ellipse((across - 6, down - 6, across + 6, down + 6), FILLS[Cell.PROVEN])

    def _calendar(self, pen: ImageDraw.ImageDraw, panel: Panel, x: int, y: int) -> None:
        weeks, left = panel.weeks(self._weeks), x + self._size
        for column, first in enumerate(weeks):
            if first.day <= 7 and column < len(weeks) - 1:
                pen.text((left + column * self._step, y), wording.short_month(first), FAINT, self._small)
        y += self._line
        for row in range(7):
            top = y + row * self._step
            initial = heatmap.initials()[(weeks[0] + row * DAY).weekday()]
            pen.text((x, top + self._step / 2 - 2), initial, FAINT, self._small, "lm")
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
    elif cell is Cell.LOST:
        pen.line(at((0.25, 0.75), (0.75, 0.25)), PAPER, stroke)
    elif cell is Cell.REST:
        pen.ellipse(at((0.34, 0.34), (0.66, 0.66)), outline=FAINT, width=2)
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


def _sized(font: Font, size: float) -> Font:
    return font.font_variant(size=size) if isinstance(font, ImageFont.FreeTypeFont) else font


def _shrunk(font: Font, texts: Sequence[str], width: int) -> Font:
    """Most languages run longer than English. Below seven tenths of its size a label could not be read."""
    longest = max(sum(map(font.getlength, text)) for text in texts)  # without kerning, as _wrap measures
    if longest <= width or not isinstance(font, ImageFont.FreeTypeFont):
        return font
    return _sized(font, int(font.size * max(0.98 * width / longest, 0.7)))


def _has(font: Font, char: str) -> bool:
    return char == " " or bytes(font.getmask(char)) != bytes(font.getmask("\U0010fffd"))


def _font_for(char: str, fonts: Sequence[Font]) -> Font | None:
    return next((font for font in fonts if _has(font, char)), None)


def _drawable(text: str, fonts: Sequence[Font]) -> str:
    """A letter that no font has loses its accent, and anything else is left out."""
    parts = (char if _font_for(char, fonts) else unicodedata.normalize("NFKD", char) for char in text[:120])
    return " ".join("".join(char for part in parts for char in part if _font_for(char, fonts)).split())


def _runs(text: str, fonts: Sequence[Font]) -> list[tuple[Font, str]]:
    """A name may mix scripts, so each stretch of it takes the first font that has its letters."""
    return [
        (font, "".join(run)) for font, run in groupby(text, lambda char: _font_for(char, fonts) or fonts[0])
    ]


def _wrap(text: str, fonts: Sequence[Font], width: int, most: int) -> list[str]:
    widths = [(_font_for(char, fonts) or fonts[0]).getlength(char) for char in text]
    if sum(widths) <= width:
        return [text]
    fits = max(size for size in range(len(text)) if sum(widths[:size]) + fonts[0].getlength("...") <= width)
    if most == 1:
        return [text[:fits].rstrip() + "..."]
    cut = text.rfind(" ", fits // 2, fits + 1)
    cut = cut if cut > 0 else fits
    return [text[:cut], *_wrap(text[cut:].lstrip(), fonts, width, most - 1)]
