"""Sheets with a row for each day and a column for each habit. Today is 2026-03-02."""

import pytest

from support.transfer import load, marks, saved_in_other_ways

SHEET = "Date,Stretch,Read\n2026-02-26,1,20\n2026-02-27,0,7.5\n2026-02-28,1,0\n"


@saved_in_other_ways(SHEET)
def test_a_sheet_reads_the_same_however_it_was_saved(world, content):
    assert "Not used" not in load(world, content)
    assert marks(world) == {"stretch": "KMK", "read": "KKM"}


def test_each_way_of_saying_yes_and_no(world):
    ways = [("1", "0"), ("Yes", "no"), ("TRUE", "FALSE"), ("✅", "❌"), ("☑️", "☐"), ("✓", "✗"), ("X", "")]
    ways += [("3.0E+01", "0"), ("３０", "０"), ("۳۰", "۰"), ("30 min", "0 min"), ("1.0", "0.0")]
    columns = [(f"h{n}", yes, no, yes) for n, (yes, no) in enumerate(ways)]
    rows = zip(("date", "2026-02-26", "2026-02-27", "2026-02-28"), *columns, strict=True)
    text = load(world, "\n".join(map(",".join, rows))).partition("Imported")[2]
    assert marks(world) == {name: "KMK" for name, *_ in columns}
    assert text.count("(30 a day)") == 3 and "h10 (30 min a day)" in text and "h11 (daily)" in text


def test_an_x_beside_ticks_is_a_miss_in_the_whole_sheet(world):
    text = load(world, "Date,Walk,Gym\n2026-02-26,✓,x\n2026-02-27,x,x\n2026-02-28,✓,x")
    assert marks(world) == {"walk": "KMK", "gym": "MMM"}
    assert "An x counts as missed: Walk and Gym." in text


def test_it_says_how_empty_cells_were_taken(world):
    rows = [
        "02-25,,,",
        "02-26,x,yes,5",
        "02-27,,,",
        "02-28,x,no,3",
        "03-01,,yes,",
        "03-02,,yes,",
        "03-03,,no,",
    ]
    text = load(world, "\n".join(["Day,Walk,Floss,Run (km)", *(f"2026-{row}" for row in rows)]))
    assert marks(world) == {"walk": "KMKM", "floss": "K.MKK", "run": "K.K"}
    assert "An empty cell after the first tick counts as missed: Walk." in text
    assert "Run (3 km a day)" in text and "Not used" not in text


def test_a_notion_table_names_the_columns_that_are_no_habits(world):
    text = load(
        world,
        "\ufeffName,Date,Day,Weight training,Weight,Savings,Spent,Status,Diary,Progress,#\n"
        'Saturday,"February 28, 2026 9:00 AM",Saturday,Yes,81.5,"2,010.00",$4,Done,no,100%,2\n'
        'Friday,"February 27, 2026",Friday,No,81.9,"2,050.75",$9,Done,"Rain, all day",0%,1\n',
    )
    assert marks(world) == {"weight training": "MK"}
    assert "Left out: Name, Day, Weight, Savings, Spent, Status, Diary, Progress and #." in text


@pytest.mark.parametrize("header", ["Päivä,Sauna", ",Sauna", "Habits, 2026\nDatum,Sauna"])
def test_the_dates_need_no_english_title(world, header):
    load(world, f"{header}\n2026-02-27,1\n2026-02-28,0")
    assert marks(world) == {"sauna": "KM"}


def test_what_cannot_be_read_is_named_and_the_rest_is_kept(world):
    rows = [
        "2026-02-25;2,5",
        "2026-02-26;maybe",
        "2026-02-27;1,125",
        "2026-02-28;4",
        "2026-03-01;3",
        "Total;9,5",
    ]
    text = load(world, "\n".join(["Date;Run", *rows]))
    assert marks(world) == {"run": "K..KK"}
    for cause in (
        "line 3, Run: 'maybe' is not",
        "line 4, Run: '1,125' could be",
        "Rows with no date, left out: Total.",
    ):
        assert cause in text


def test_small_amounts_are_not_taken_for_loops_codes(world):
    load(world, "Date,Tea,Floss\n2026-02-28,2,1\n2026-02-27,1,0\n2026-02-26,3,1")
    assert marks(world) == {"tea": "KKK", "floss": "KMK"}


def test_totals_and_goals_change_nothing_about_the_days(world):
    rows = ["Goal,3,7", "2026-02-26,x,1", "2026-02-27,,0", "Total,1,1", "2026-02-28,x,1", ",2,2", "%,67%,67%"]
    text = load(world, "\n".join(["Date,Gym,Read", *rows]))
    assert marks(world) == {"gym": "KMK", "read": "KMK"}
    assert "Rows with no date, left out: Goal, Total, line 7 and %." in text and "Not used" not in text


def test_columns_that_count_the_row_are_no_habits(world):
    titles = "Date,Day no.,Day of week,Daily walk,🏊,Habits done,Daily total,Total steps"
    load(world, f"{titles}\n2026-02-26,1,4,1,1,2,2,9000\n2026-02-27,2,5,0,1,1,1,7000")
    assert list(marks(world)) == ["daily walk", "🏊", "total steps"]


def test_a_box_that_is_not_ticked_yet_today_is_no_miss(world):
    load(world, "Date,Gym,Read\n2026-03-01,FALSE,TRUE\n2026-03-02,FALSE,TRUE")
    assert marks(world) == {"gym": "M", "read": "KK"}


def test_a_minus_one_does_not_make_a_sheet_loops(world):
    text = load(world, "Date,Gym,Tea\n2026-02-26,1,2\n2026-02-27,-1,1\n2026-02-28,1,2")
    assert marks(world) == {"gym": "K.K", "tea": "KKK"} and "'-1' is not an amount" in text


@pytest.mark.parametrize(
    ("content", "options", "expected"),
    [
        ("Date,Pushups,Floss,\n2026-02-28,20,1,\n2026-02-27,25,0,", "", "Pushups (20 a day): 2 kept"),
        ("Date,Tea,Floss,\n2026-02-28,2,1,\n2026-02-27,3,0,", "", "Floss (daily): 1 kept, 1 missed"),
        ("Date,Steps,\n2026-02-28,8432,\n2026-02-27,9000,", "", "Steps (8,432 a day): 2 kept"),
        ("Date,Pages,Mood\n2026-02-27,20,-1\n2026-02-28,25,2", "", "Pages (20 a day): 2 kept"),
        ("2026-02-28,20\n2026-02-27,25", "as Pushups", "I can import"),
    ],
)
def test_a_sheet_laid_out_like_loops_is_not_read_in_thousandths(world, content, options, expected):
    assert expected in load(world, content, options)


@pytest.mark.parametrize(
    "content",
    [
        "Name,Date,Activity,Floss,Walk,Status\nA,2026-02-27,run,Yes,Yes,Done\nB,2026-02-28,swim,No,Yes,Done",
        "Date,Task,Floss,Walk,Completed\n2026-02-27,taxes,1,1,2\n2026-02-28,email,0,1,1",
    ],
)
def test_a_column_that_describes_the_day_names_no_habits(world, content):
    load(world, content)
    assert marks(world) == {"floss": "KM", "walk": "KK"}


@pytest.mark.parametrize(
    "content",
    [
        "Date,Habit,Early,Success\n2026-02-27,Run,no,yes\n2026-02-28,Read,no,no",
        "Date,Activity,Minutes,Calories\n2026-02-27,Run,30,300\n2026-02-28,Swim,20,250",
    ],
)
def test_habits_named_in_rows_are_never_merged_under_a_columns_title(world, content):
    assert 'Title that one "result" or "amount"' in load(world, content)
    assert world.rows() == {}


@pytest.mark.parametrize(
    "content",
    [
        'Date,Walk,Notes\n2026-02-27,0,"todo\n[ ] milk"\n2026-02-28,1,',
        'Date,Walk,Notes\n2026-02-27,0,"see\n[[Diary]]"\n2026-02-28,1,',
        "Walk,Date\n[ ],2026-02-27\n[x],2026-02-28",
    ],
)
def test_brackets_in_a_cell_do_not_make_it_json(world, content):
    load(world, content)
    assert marks(world) == {"walk": "MK"}


@pytest.mark.parametrize("title", ["Run (km)", "Run [km]", "Run\uff08km\uff09"])
def test_a_title_may_give_the_unit(world, title):
    assert "#1 Run (5 km a day)" in load(world, f"Date,{title}\n2026-02-28,5")
