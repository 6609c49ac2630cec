"""The chart, as a grid and as a picture."""

import gettext
import io
from dataclasses import replace
from datetime import date

import pytest
from PIL import Image

from accountability_partner.display import catalogue, heatmap, heatmap_png
from accountability_partner.flows.views import overview
from support import made_up
from support.marked import translate_with


def test_a_terminal_gets_a_grid_and_a_chat_a_picture(make_world):
    world = make_world(report_chart=True)
    world.promise("Leer más")
    for day, answer in [("03-02", "yes"), ("03-03", "no"), ("03-04", "skip")]:
        world.night(day, answer)
    title, _, *rows = world.at("03-06 09:00").type("/promises chart").splitlines()
    assert title == "#1 Leer más: best streak 1 day, strength 5, 30 days: 33%"
    assert [row[-1] for row in rows[:5]] == ["■", "x", "-", "?", "·"]
    assert world.report("03-08 18:00").splitlines()[-1].startswith("MEDIA:")
    assert Image.open(world.chat("/promises chart 1").removeprefix("MEDIA:")).width == 1080


def a_panel(world):
    past = made_up.Past(world.app)
    (panel,) = overview.panels(past.call, past.promise("Yoga", 3))
    return panel


def test_cells_differ_by_more_than_colour(world):
    panel = a_panel(world)

    def shape(cell):
        day = date(2026, 3, 2)
        (png,) = heatmap_png.draw([replace(panel, span=heatmap.Span(day, day), cells={day: cell})])
        image = Image.open(io.BytesIO(png)).crop((80, 308, 112, 340)).convert("L")
        return tuple(abs(pixel - image.getpixel((0, 0))) > 40 for pixel in image.tobytes())

    assert len({shape(cell) for cell in heatmap.Cell}) == len(heatmap.Cell)


def last_column(world):
    return "".join(row[-1] for row in world.type("/promises chart").splitlines()[2:9])


def test_a_rest_day_is_no_miss_and_a_lost_week_looks_lost(world):
    world.promise("Gym", "weekly", per_week=3)
    world.night("03-02", "yes")
    for day in range(3, 7):
        world.night(f"03-0{day}", "no")
    assert last_column(world.at("03-08 09:00")) == "■oooo?·"
    world.type("/promises miss 1 sat")
    assert last_column(world) == "■//////"


def test_a_blown_limit_is_not_green_and_amounts_get_a_line(world):
    world.promise("Taxis", "weekly", limit=50, unit="USD")
    for day in ("03-02", "03-03"):
        world.night(day, "30")
    assert last_column(world.at("03-08 09:00")) == "/" * 7
    assert "Mar 8: 60" in world.type("/promises chart")


def test_a_name_that_cannot_be_drawn_is_said(world, monkeypatch):
    monkeypatch.setattr(heatmap_png, "FONTS", ())
    world.promise("ヨガ")
    world.promise("Yoga")
    assert "no font for some letters of: #1 ヨガ." in world.chat("/promises chart")


def test_the_report_sends_three_pictures_at_most(make_world):
    world = make_world(report_chart=True)
    for number in range(38):
        world.promise(f"Habit {number}")
    report = world.report("03-08 18:00")
    assert report.count("MEDIA:") == 3 and "2 more charts did not fit" in report


class Replacing(gettext.NullTranslations):
    def __init__(self, by_context):
        super().__init__()
        self.by_context = by_context

    def pgettext(self, context, message):
        return self.by_context.get(context, message)


def test_the_grid_stays_aligned_under_weekdays_of_any_width(world, monkeypatch):
    panel = a_panel(world)
    translate_with(monkeypatch, Replacing({"weekdays, short": "周一|Di|mié.|Thu|Fri|Sat|Sun"}))
    with catalogue.speaking("zh"):
        _, start, *rows = heatmap.as_text([panel]).splitlines()
    assert start.startswith("     from")
    assert [row.partition("·")[0] for row in rows[:3]] == ["周一 ", "Di   ", "mié. "]


@pytest.mark.parametrize(
    ("initials", "is_english"), [("L|M|X|J|V|S|D", False), ("一|二|三|四|五|六|日", True)]
)
def test_labels_that_no_font_can_draw_are_drawn_in_english(world, monkeypatch, initials, is_english):
    monkeypatch.setattr(heatmap_png, "FONTS", ())
    panel = a_panel(world)
    english = heatmap_png.draw([panel])
    translate_with(monkeypatch, Replacing({"weekdays, initials": initials}))
    with catalogue.speaking("zh"):
        assert (heatmap_png.draw([panel]) == english) is is_english
