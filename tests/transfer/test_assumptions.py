"""An import that assumes anything waits for a yes, and any can be undone. Today is 2026-03-02."""

from datetime import date, timedelta

import pytest

from support import files
from support.phones import Phones
from support.transfer import exported, load, marks, saved_in_other_ways, send, stored

PLAIN = "date,habit,result\n2026-02-27,Café,no\n2026-02-28,Café,yes\n"


@pytest.mark.parametrize(
    ("content", "assumption"),
    [
        ("Date,Pages\n2026-02-27,20\n2026-02-28,35", "took its smallest amount"),
        ("Date,Walk,Diary\n2026-02-27,yes,rain\n2026-02-28,no,sun", "Left out: Diary"),
        ("Date,Walk\n2026-02-27,Y\n2026-02-28,X", "An x counts as missed"),
        ("Date,Habit,Done\n2026-02-27,Walk,x", "An x counts as kept"),
        ("Date,Habit,Failed\n2026-02-27,Walk,no", "I guessed what these hold: Failed"),
        ("date,habit\n2026-02-27T23:30:00Z,Run", "Times in UTC"),
        (PLAIN.encode("cp1252"), "Windows-1252"),
        (PLAIN + "2026-03-01,Café,perhaps", "Not used: 1 row"),
    ],
)
def test_nothing_is_saved_until_the_yes(world, content, assumption):
    asked = send(world, content)
    assert assumption in asked and asked.endswith("Import it like this? (yes/no)") and not stored(world)
    assert "Imported from" in world.say("yes").reply() and stored(world)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["Café", "Müsli für Jürgen", "Año – 5 €", "Plain"])
def test_each_encoding_that_excel_saves(world, encoding, name):
    said = load(world, PLAIN.replace("Café", name).encode(encoding))
    assert marks(world) == {name.lower(): "MK"}
    assert ("(yes/no)" in said) == (encoding == "cp1252" and not name.isascii())


def test_a_file_that_has_changed_since_the_question_is_asked_about_again(world):
    send(world, "Date,Pages\n2026-02-27,20")
    (world.home / "in.dat").write_text("Date,Steps\n2026-02-27,9000")
    assert "Steps (9,000 a day)" in world.say("yes").reply() and not stored(world)
    world.say("yes").reply()
    assert marks(world) == {"steps": "K"}


def test_asked_for_in_words_it_shows_its_assumptions_too(world):
    (path := world.home / "as is.csv").write_text("Date,Done\n01/02/2026,x")
    phones = Phones(world)
    phones.turn("import it", ("promise_command", {"command": f"import {path} as Row day-first"})).tap("Yes")
    assert "An x counts as kept" in phones.last().text and not stored(world)
    phones.last().tap("Yes")
    assert marks(world) == {"row": "K"}


@saved_in_other_ways(
    "Habit,Goal,2026-02-26,2026-02-27,2026-02-28\n,,Thu,Fri,Sat\nGym,9,TRUE,FALSE,TRUE\nTicked,,1,0,2\n",
    "#,Habit,2026-02-26,2026-02-27,2026-02-28,Total\n1,Gym,x,,x,2\n",
    "Day,Month,Year,Gym\n26,2,2026,yes\n27,February,2026,no\n28,02,26,yes\n",
    "Date,Exercise,Minutes\n2026-02-26,Gym,30\n2026-02-27,Gym,0\n2026-02-28,Gym,45\n",
    "Date,Gym,Diary\n2026-02-25,,\n2026-02-26,x,a\n2026-02-27,,b\n2026-02-28,x,c\n",
)
def test_other_layouts_of_the_same_three_days(world, content):
    assert "Feb 26, 2026 to Feb 28, 2026" in load(world, content)
    assert marks(world) == {"gym": "KMK"}


def test_a_months_grid_with_its_days_numbered(world):
    days = ",".join(map(str, range(1, 32)))
    load(world, f"February 2026\nHabit,{days}\nGym,{',' * 25}x,,x")
    assert marks(world) == {"gym": "KMK"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Date,Walk\n2026-02-27,X\n2026-02-28,O", "either may mean done"),
        ("Date,Walk\n02.01.2026,yes\n02.02.2026,no", "cannot tell day from month"),
    ],
)
def test_what_reads_both_ways_is_refused(world, content, cause):
    assert cause in load(world, content) and not stored(world)


@pytest.mark.parametrize(
    ("time", "day"),
    [
        ("T23:30:00Z", 28),
        (" 11:30 PM UTC", 28),
        ("T23:30:00-08:00", 27),
        ("T00:00:00.000Z", 27),
        (" 23:30", 27),
    ],
)
def test_only_a_time_in_utc_moves_to_the_owners_day(world, time, day):
    assert f"1 kept, Feb {day}, 2026" in load(world, f"date,habit\n2026-02-27{time},Run")


def test_undo_erases_what_it_made_and_leaves_an_earlier_answer(world):
    world.promise("Floss")
    world.type("/promises done 1")
    before = stored(world)
    load(world.at("03-02 10:00"), PLAIN)
    assert world.type("/promises undo") == "I took back the import into Café." and stored(world) == before


def test_a_later_answer_is_undone_first(world):
    load(world, PLAIN)
    world.at("03-02 10:00").type("/promises done 1")
    assert "Undone" in world.type("/promises undo") and marks(world) == {"café": "MK"}
    world.type("/promises undo")
    assert not stored(world)


def test_a_promise_that_it_joined_scores_as_before_and_takes_the_file_again(world):
    world.promise("Café")
    world.type("/promises done 1")
    before = world.type("/promises week last"), world.rows()
    for content in (PLAIN, PLAIN + "2026-02-25,Café,yes"):
        load(world.at("03-02 10:00") if content == PLAIN else world, content)
        assert marks(world)["café"].endswith("MK.K")
        world.type("/promises undo")
        assert marks(world) == {"café": "K"} and (world.type("/promises week last"), world.rows()) == before


def test_a_lock_keeps_an_import_that_it_has_built_on(world):
    world.stake("Café", until=None)
    load(world, PLAIN)
    world.type("/promises lock 1 2026-04-01")
    world.say("yes").reply()
    assert "locked" in world.at("03-05 09:00").type("/promises undo") and marks(world) == {"café": "MK"}


def _sheet(habits, days, first=date(2026, 3, 1)):
    rows = (f"{first - timedelta(n)}{',x' * habits}" for n in range(days))
    return "\n".join(["Date," + ",".join(f"h{n}" for n in range(habits)), *rows])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: _sheet(100, 4000), "365,000 entries"),
        (lambda: "date,habit\n" + "2026-03-01,a\n" * 400_000, "365,000 entries"),
        (lambda: '{"habits": [' + "{}," * 500_000 + "{}]}", "365,000 entries"),
        (lambda: _sheet(2, 1, date(1970, 1, 1)), "30 years at most"),
        (lambda: _sheet(100, 1, date(2000, 1, 1)), "days together"),
    ],
)
def test_past_a_limit_nothing_is_saved(world, content, cause):
    assert cause in load(world, content()) and not stored(world)


def test_a_small_zip_of_many_lines_is_refused(world):
    members = {
        "Habits.csv": "Position,Name,Interval\n1,a,1",
        "001/Checkmarks.csv": "2026-03-01,2\n" * 500_000,
    }
    assert "365,000 entries" in load(world, files.archive(world.home / "loop.zip", members))


def test_a_damaged_planner_stops_no_export(make_world):
    world = make_world(planner=True)
    world.promise()
    (world.data / "planner.db").write_text("not a database " * 100)
    assert "lacks the data of the planner" in world.type("/promises export")
    assert "Stretch" in exported(world, "json").read_text()


def test_a_repeated_answer_is_later_too_and_each_import_is_undone_in_turn(world):
    world.promise("Floss")
    load(world.at("03-02 10:00"), PLAIN)
    load(world.at("03-02 10:30"), PLAIN.replace("Café", "Row"))
    world.at("03-02 11:00").type("/promises done 1")
    world.type("/promises done 1")
    said = [world.type("/promises undo") for _ in range(4)]
    assert ["import" in each for each in said] == [False, False, True, True] and list(world.rows()) == [1]


def test_a_first_week_that_grows_is_shown(world):
    world.at("03-05 09:00").promise("Café", "weekly", per_week=4)
    assert "its first week asks for 4 in place of 2" in send(world, PLAIN)


def test_a_box_that_is_not_ticked_yet_today_is_no_miss(world):
    load(world, "Date,Habit,Done\n2026-03-01,Run,TRUE\n2026-03-02,Run,FALSE")
    assert marks(world) == {"run": "K"}


@pytest.mark.parametrize(
    "content",
    [
        "Area,Routine,2026-02-26,2026-02-27,2026-02-28\nBody,Gym,1,0,1\n,Walk,1,1,1\n",
        "Fecha,Hábito,Hecho\n2026-02-26,Gym,sí\n2026-02-27,Gym,no\n2026-02-28,Gym,sí\n"
        "2026-02-26,Walk,sí\n2026-02-27,Walk,sí\n2026-02-28,Walk,sí\n",
        "Year,Month,Day,Gym,Walk\n2026,Feb,26,○,○\n,,27,\N{MULTIPLICATION SIGN},○\n,,28,○,○\n",
    ],
)
def test_merged_cells_and_other_languages(world, content):
    load(world, content)
    assert marks(world) == {"gym": "KMK", "walk": "KKK"}
