"""Loop Habit Tracker's loose files, and its frequencies. Today is 2026-03-02."""

import pytest

from support import files
from support.transfer import load, marks, saved_in_other_ways

INDEX = "Position,Name,Type,FrequencyNumerator,FrequencyDenominator,Unit,Target Type,Target Value,Archived?\n"
COMBINED = "Date,Yoga,Water,\n2026-02-28,{},{},\n2026-02-27,{},{},\n2026-02-26,{},{},\n2026-02-25,{},{},\n"
NUMBERS = (2, 2500, 1, -1, 0, 0, 3, 1000)
WORDS = ("YES_MANUAL", 2500, "YES_AUTO", "UNKNOWN", "NO", "NO", "SKIP", 1000)
ENTRIES = [f"Entry(timestamp=2026-02-28, value={value})" for value in NUMBERS]


def write(folder, members):
    for name, text in members.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def zipped(world, settings, *days, value=2):
    members = {"Habits.csv": f"{INDEX}001,Oil,{settings},false"}
    members["001 Oil/Checkmarks.csv"] = "".join(f"{day},{value}\n" for day in days)
    return files.archive(world.home / "loop.zip", members)


@saved_in_other_ways(*(COMBINED.format(*values) for values in (NUMBERS, WORDS, ENTRIES)))
def test_combined_checkmarks_in_each_dialect(world, content):
    assert "Not used" not in load(world, write(world.home, {"Checkmarks.csv": content}) / "Checkmarks.csv")
    assert marks(world) == {"yoga": "OM.K", "water": "KM.K"}
    assert [float(entry.amount) for entry in world.app.ledger().entries(2)] == [1, 0, 2.5]


@saved_in_other_ways(
    "2026-02-28,2\n2026-02-27,1\n2026-02-26,0\n",
    "Date,Value,Notes\n2026-02-28,YES_MANUAL,\n2026-02-27,YES_AUTO,\n2026-02-26,NO,ill\n",
)
def test_one_habits_checkmarks_take_the_name_of_their_folder(world, content):
    load(world, write(world.home / "007 Yoga", {"Checkmarks.csv": content}) / "Checkmarks.csv")
    assert marks(world) == {"yoga": "M.K"}


def test_checkmarks_with_no_folder_ask_for_a_name(world):
    path = (
        write(world.home / "saved as is", {"Checkmarks.csv": "2026-02-28,2\n2026-02-27,0"}) / "Checkmarks.csv"
    )
    assert "does not name its habit" in load(world, path)
    assert "#1 Tai chi (daily): 1 kept, 1 missed" in load(world, path, "as Tai chi")


def test_a_stray_cell_does_not_turn_loops_codes_into_amounts(world):
    content = "Date,Yoga,Remarks\n2026-02-28,2,fine\n2026-02-27,1,fine\n2026-02-26,0,ok\n2026-02-25,-1,ok"
    text = load(world, write(world.home, {"Checkmarks.csv": content}) / "Checkmarks.csv")
    assert marks(world) == {"yoga": "M.K"} and "Left out: Remarks." in text


def test_a_comma_in_a_name_shifts_no_history_to_another_habit(world):
    assert "whole zip" in load(world, "Date,Eat,slowly,Yoga,\n2026-02-28,YES_MANUAL,NO,") and not marks(world)
    load(world, "Date,Eat, slowly,Yoga,\n2026-02-28,YES_MANUAL,NO,")
    assert marks(world) == {"eat, slowly": "K", "yoga": "M"}


def test_as_names_the_one_habit_of_a_file_and_is_refused_for_several(world):
    assert 'without "as"' in load(world, COMBINED.format(*WORDS), "as Tai chi")
    load(world, "Date,Yoga,\n2026-02-28,YES_MANUAL,", "as Tai chi")
    assert marks(world) == {"tai chi": "K"}


def test_a_backups_reminder_comes_along(world):
    habit = {"id": 1, "name": "Run", "freq_num": 1, "freq_den": 1, "reminder_hour": 7, "reminder_min": 30}
    done = {"id": 1, "habit": 1, "timestamp": 1772323200000}
    assert "reminded at 07:30" in load(
        world, files.database(world.home / "a.db", Habits=[habit], Repetitions=[done])
    )
    assert "Run" in world.job("reminders", "03-03 07:31")


def test_an_unzipped_export_with_positions_in_other_digits(world):
    members = {
        "Habits.csv": "Position;Name;NumRepetitions;Interval\n٠٠٢;مشي;٣;٧",
        "002/Checkmarks.csv": "2026-02-28,2",
        "Scores.csv": "Date,مشي,\n2026-02-28,0.0519,",
    }
    folder = write(world.home / "Loop Habits CSV", members)
    assert "Import its folder" in load(world, folder / "Habits.csv")
    assert "Loop's scores" in load(world, folder / "Scores.csv")
    assert "no export of Loop's" in load(world, folder.parent)
    assert "#1 مشي (3x a week): 1 kept" in load(world, folder)


@pytest.mark.parametrize(
    ("settings", "schedule"),
    [
        ("YES_NO,1,7,,,", "1x a week"),
        ("YES_NO,1,10,,,", "1x in 2 weeks"),
        ("YES_NO,3,14,,,", "3x in 2 weeks"),
        ("YES_NO,10,14,,,", "5x a week"),
        ("YES_NO,4,31,,,", "4x a month"),
        ("YES_NO,1,365,,,", "1x in 52 weeks"),
        ("NUMERICAL,1,14,km,AT_LEAST,20", "20 km in 2 weeks"),
        ("NUMERICAL,1,30,km,AT_MOST,100", "at most 100 km a month"),
        ("NUMERICAL,1,2,km,AT_LEAST,4", "14 km a week"),
    ],
)
def test_each_frequency_gets_its_own_schedule_or_the_nearest(world, settings, schedule):
    assert f"Oil ({schedule})" in load(world, zipped(world, settings, "2026-02-28"))


@pytest.mark.parametrize(
    ("every", "days"),
    [(14, ("2026-01-25", "2026-02-08", "2026-02-22")), (30, ("2025-12-29", "2026-01-28", "2026-02-27"))],
)
def test_a_rare_habit_that_was_kept_has_its_streak(world, every, days):
    load(world, zipped(world, f"YES_NO,1,{every},,,", *days))
    assert world.rows()[1]["streak"] == 3


def test_the_folder_of_one_habit(world):
    (folder := world.home / "002 Row").mkdir()
    (folder / "Checkmarks.csv").write_text("2026-02-28,2\n2026-02-27,0\n")
    load(world, folder)
    assert marks(world) == {"row": "MK"}


def test_a_row_of_totals_does_not_turn_loops_codes_into_amounts(world):
    content = COMBINED.format(*NUMBERS) + "Total,6,3499,"
    load(world, write(world.home, {"Checkmarks.csv": content}) / "Checkmarks.csv")
    assert marks(world) == {"yoga": "OM.K", "water": "KM.K"}
