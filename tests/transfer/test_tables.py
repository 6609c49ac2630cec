"""Finding the header and the dates in a sheet that was laid out for people."""

import pytest

from support.transfer import load, marks

ACROSS = "Habit,2026-02-25,2026-02-26,2026-02-27\n"
DAYS = "2026-02-26,1,0,1\n2026-02-27,0,1,1\n"


@pytest.mark.parametrize(
    "top",
    [
        "Name:,Sam,Date:,February\n\nDate,Gym,Read,Floss",
        "Started,2026-01-01\n\nWhen,Gym,Read,Floss",
        "Date,Morning,,Evening\n,Gym,Read,Floss",
        ",Morning,,Evening\nDate,Gym,Read,Floss",
        "Date,Gym,Read,Floss\n,at six,in bed,",
    ],
)
def test_the_habits_are_named_by_the_real_header(world, top):
    load(world, f"{top}\n{DAYS}")
    assert marks(world) == {"gym": "KM", "read": "MK", "floss": "KK"}


@pytest.mark.parametrize(
    "content",
    [
        "Steps,When,Gym\n45000,2026-02-26,1\n41000,2026-02-27,0",
        "Created,When,Gym\n2026-02-27 9:00,2026-02-26,1\n2026-02-28 9:00,2026-02-27,0",
        "Date,Gym\n26/02/2026 (Thu),1\n2026-02-27 Friday,0",
    ],
)
def test_the_days_are_those_that_the_rows_are_about(world, content):
    assert "Gym (daily): 1 kept, 1 missed, Feb 26, 2026 to Feb 27, 2026" in load(world, content)


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        ("Date,Gym,Read\n2026-01-26,1,0\nDate,Yoga,Swim\n2026-02-26,1,0", "Line 3 begins a table"),
        ("Jan,Gym,Read\n2026-01-26,1,0\nFeb,Read,Gym\n2026-02-26,1,0", "Line 3 begins a table"),
        ("Date,Gym,Date,Gym\n2026-01-26,1,2026-02-26,0", "side by side"),
        (f"{ACROSS}Gym,x,,x\n{ACROSS.replace('-02-', '-01-')}Gym,x,x,x", "Line 3 begins another table"),
    ],
)
def test_other_layouts_are_refused_with_what_to_do(world, content, advice):
    assert advice in load(world, content)
    assert marks(world) == {}


def test_months_under_the_same_titles_are_one_table(world):
    load(world, "Feb,Gym\n2026-02-28,1\nMarch,GYM\n2026-03-01,0")
    assert marks(world) == {"gym": "KM"}


def test_a_column_with_no_title_is_named_by_its_place(world):
    assert "Left out: column 3." in load(world, f"Date,Gym,,Floss,\n{DAYS}")
