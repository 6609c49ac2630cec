"""History in."""

import zipfile

import pytest

from support import files
from support.transfer import load, marks, saved_in_other_ways, send, stored

PLAIN = "date,promise,result\n2026-02-27,Café run,no\n2026-02-28,Café run,yes\n2026-03-01,Café run,yes\n"


LOOP_HEADER = (
    "Position,Name,Type,FrequencyNumerator,FrequencyDenominator,Unit,Target Type,Target Value,Archived?\n"
)


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        "\ufeff" + PLAIN.replace("\n", "\r\n").replace(",", ";"),
        "My habits\n\n" + PLAIN.replace(",", "\t").upper().replace("CAFÉ RUN", "Café run") + "\t\t\n",
        "Result,Habit,Day\nFALSE,Café run,27.02.2026\nTRUE,Café run,28.02.2026\n1,Café run,01.03.2026",
        'date,name,done\n2/27/26,Café run,n\n"Feb 28, 2026",Café run,y\n3/1/2026 0:00,Café run,y',
    ],
)
def test_a_csv_reads_the_same_however_it_was_saved(world, content):
    assert "#1 Café run (daily): 2 kept, 1 missed, Feb 27, 2026 to Mar 1, 2026" in load(world, content)
    assert "added nothing" in load(world, content)
    assert world.rows()[1]["streak"] == 2


def test_day_and_month_are_never_guessed(world):
    content = "date,promise,result\n01/02/2026,Run,yes"
    assert "cannot tell day from month" in load(world, content)
    assert "Feb 1, 2026" in load(world, content, "day-first")
    assert "mix" in load(world, content + "\n13/02/2026,Run,yes\n02/13/2026,Run,yes")


def test_unusable_rows_are_named(world):
    rows = [
        "2026-02-30,Run,1",
        "2026-03-01,,1",
        "2026-03-01,Run,8.200",
        "2027-01-01,Run,1",
        "2026-03-01,Run,5,5",
        '2026-02-01,Run,"5,5"',
        "2026-02-01,Run,6",
    ]
    text = load(world, "\n".join(["date,promise,amount", *rows]))
    assert "Not used: 6 rows" in text
    for cause in (
        "line 2: '2026-02-30'",
        "line 3: it names no",
        "line 4: '8.200'",
        "future",
        "line 6: it has more cells",
        "line 8: an earlier",
    ):
        assert cause in text


def test_habitbull(world):
    rows = [
        "Run,,,2/13/2026,1,",
        "Run,,,2/13/2026,1,",
        "Run,,,2/14/2026,-2150000000,",
        "Pushups,,,2/1/2026,30,",
        "Pushups,,,2/2/2026,50,",
    ]
    text = load(
        world, "\n".join(["HabitName,HabitDescription,HabitCategory,CalendarDate,Value,CommentText", *rows])
    )
    assert "#1 Run (daily): 1 kept" in text and "#2 Pushups (30 a day): 2 kept, Feb 1, 2026" in text
    assert "Not used: 1 row" in text


def test_loops_zip_with_new_columns(world):
    members = {
        "Habits.csv": LOOP_HEADER + "001,Müsli,YES_NO,2,3,,,,false\n"
        "002,Coffee,NUMERICAL,1,1,cups,AT_MOST,2.0,false\n003,Old,YES_NO,1,1,,,,true",
        "001 Msli/Checkmarks.csv": 'Date,Value,Notes\n2026-03-01,YES_MANUAL,"a, b"\n'
        "2026-02-28,YES_AUTO,\n2026-02-27,SKIP,",
        "002 Coffee/Checkmarks.csv": "Date,Value,Notes\n2026-03-01,NO,\n"
        "2026-02-28,2500,\n2026-02-27,UNKNOWN,",
        "003 Old/Checkmarks.csv": "Date,Value,Notes\n2025-01-01,YES_MANUAL,",
    }
    text = load(world, files.archive(world.home / "loop.zip", members))
    assert "Müsli (4x a week): 1 kept, 1 off" in text and "it was 2 times in 3 days" in text
    assert "Coffee (at most 2 cups a day): 1 kept, 1 missed" in text
    assert list(world.rows()) == [1, 2]


def test_loops_zip_with_old_columns(world):
    members = {
        "Habits.csv": "Position,Name,NumRepetitions,Interval\n001,Run,1,1",
        "001 Run/Checkmarks.csv": "2026-03-01,2\n2026-02-28,0",
    }
    assert "Run (daily): 1 kept, 1 missed" in load(world, files.archive(world.home / "loop.zip", members))


def test_loops_backup_keeps_habits_of_one_name_apart(make_world):
    world, march = make_world(zone="America/Los_Angeles"), 1772323200000
    path = files.database(
        world.home / "loop.db",
        Habits=[
            {"Id": id, "name": "Run", "freq_num": 1, "freq_den": 1, "target_value": 100} for id in (0, 1)
        ],
        Repetitions=[{"id": n, "habit": habit, "timestamp": march} for n, habit in enumerate([0, 0, 1, 9])],
    )
    text = load(world, path)
    assert text.count("- Run (daily): 1 kept, Mar 1, 2026") == 2 and "Not used: 1 row" in text
    assert "added nothing" in load(world, path)


def test_other_files_are_refused_with_the_cause(world):
    assert "I can import" in load(world, files.database(world.home / "other.db", Habits=[{"id": 1}]))
    for content in ('{"habits": []}', "a,b\n1,2", files.archive(world.home / "other.zip", {"a.txt": "a"})):
        assert "I can import" in load(world, content)
    assert "no file" in load(world, world.home / "absent")
    assert world.rows() == {}


def test_a_file_past_the_limit_is_refused_unread(world, monkeypatch):
    bomb = files.archive(world.home / "big.zip", {"Habits.csv": "0" * 50_000_001})
    monkeypatch.setattr(zipfile.ZipFile, "read", None)
    assert "50 MB" in load(world, bomb)
    with open(large := world.home / "big.csv", "wb") as file:
        file.truncate(50_000_001)
    assert "50 MB" in load(world, large)


def test_an_import_joins_a_promise_of_the_same_name_and_makes_no_debt(world):
    world.stake("Café run", until=None, starts="2026-03-02")
    world.at("03-04 09:00")
    load(world, PLAIN + "2026-03-02,Café run,yes\n2026-03-03,Café run,no")
    world.checkin("03-04")
    assert (world.rows()[1]["best_streak"], world.owed()) == (3, [])


def test_an_import_is_all_or_nothing(world):
    world.stake("Café run")
    assert "is locked in" in load(
        world.at("03-05 09:00"), PLAIN.replace("result\n", "result\n2026-03-01,New,yes\n")
    )
    assert list(world.rows()) == [1]


def test_a_file_with_no_terms_takes_those_of_the_promise_that_it_joins(world):
    world.promise("Smoke", limit=2, unit="cigarettes")
    content = "date,promise,amount\n2026-02-28,Smoke,0\n2026-03-01,Smoke,{}"
    assert "1 kept, 1 missed" in load(world, content.format(20))
    assert "already says something else" in load(world, content.format(1))


def test_a_year_that_comes_first_is_not_read_as_a_day(world):
    assert "cannot tell the year" in load(
        world, "date,promise,result\n" + "".join(f"26/02/0{n},Run,yes\n" for n in (1, 2, 3))
    )


@saved_in_other_ways("Habit,Date,Value,Unit,Memo\nRow,2026-02-27,0,m,\nRow,2026-02-28,1.5E+03,m,windy\n")
def test_amounts_with_a_unit_and_a_note(world, content):
    assert "row (1,500 m a day): 1 kept, 1 missed" in load(world, content).lower()
    assert "windy" in world.type("/promises log all").lower()


def test_amounts_in_another_unit_are_not_mixed_in(world):
    text = load(
        world, "habit,date,value,unit\nRow,2026-02-26,1,mile\nRow,2026-02-27,2,Miles\nRow,2026-02-28,5,km"
    )
    assert marks(world) == {"row": "KK"} and "line 4: it is in km" in text


def test_an_accent_is_the_same_however_it_is_encoded(world):
    load(world, PLAIN.replace("é", "e\u0301", 1))
    assert list(marks(world).values()) == ["MKK"]


def test_a_sheet_of_one_habit_asks_for_its_name(world):
    content = "Date,Done,Notes\n2026-02-27,yes,\n2026-02-28,no,late"
    assert "does not name its habit" in load(world, content)
    load(world, content, "as “Early night”")
    assert marks(world) == {"early night": "KM"}


@pytest.mark.parametrize(
    "content",
    [
        "Name,Date,Status\nReport,2026-02-27,Active\nSlides,2026-02-28,Active",
        "Task Name,Task ID,Date,Value\nRun,a,2026-02-27 08:00:00,1.97\nRead,b,2026-02-27 08:00:00,0.95",
        "Date,Payee,Amount,Balance\n2026-02-27,Baker,4.50,310.20\n2026-02-28,Grocer,12.10,298.10",
    ],
)
def test_a_table_of_another_kind_is_told_which_shapes_are_known(world, content):
    text = load(world, content)
    assert text.startswith("I do not know the shape") and "a column for each habit" in text


def test_a_preview_says_what_the_import_would_and_writes_nothing(world):
    world.promise("Café run")
    content = PLAIN + "2026-03-01,Row,yes\n2026-03-01,Row,no"
    before = stored(world)
    preview = load(world, content, "Preview day-first")
    assert stored(world) == before and preview.endswith('again without "preview".')
    assert load(world, content).startswith(preview.rpartition("\n")[0])
    assert list(world.rows()) == [1, 2]


def test_earlier_days_join_a_promise_that_is_not_daily(world):
    world.promise("Water plants", every=3)
    text = load(world, "date,Water plants\n2026-02-24,1\n2026-02-25,0\n2026-02-26,1\n2026-02-27,1")
    assert marks(world) == {"water plants": "K..K"} and "Not used: 1 cell" in text


def test_a_long_summary_keeps_what_was_left_out(world):
    names = [f"Habit number {n}" for n in range(200)]
    text = send(world, f"date,{','.join(names)},Diary\n2026-02-28,{'1,' * 200}sunny")
    assert len(text) < 3600 and "cut to fit" in text and "Left out: Diary." in text


def test_a_list_of_what_was_done(world):
    load(world, "Date,Habit\n2026-02-26,Gym\n2026-02-26,Read\n2026-02-28,Gym")
    assert marks(world) == {"gym": "K.K", "read": "K"}


def test_a_title_may_be_the_unit_of_a_log(world):
    text = load(world, "Date,Activity,Minutes\n2026-02-26,Gym,30\n2026-02-27,Read,20\n2026-02-28,Gym,45")
    assert marks(world) == {"gym": "K.K", "read": "K"} and "Gym (30 minutes a day)" in text


def test_a_habit_may_be_called_activity(world):
    load(world, "Date,Activity,Pages\n2026-02-26,yes,30\n2026-02-27,no,20")
    assert marks(world) == {"activity": "KM", "pages": "KK"}


def test_a_log_is_scored_on_its_own_targets_and_names_what_it_left_out(world):
    rows = ["2026-02-26,Read,5,20,Emma", "2026-02-27,Read,25,20,Emma", "2026-02-28,Read,25,30,Emma"]
    text = load(world, "\n".join(["date,habit,value,target,book", *rows]))
    assert marks(world) == {"read": "MKM"}
    assert "Read (30 a day)" in text and "no goal" not in text and "Left out: book." in text


def test_an_amount_that_is_repeated_is_not_dropped_in_silence(world):
    assert "count once" in load(world, "date,habit,amount\n2026-02-26,Water,2\n2026-02-26,Water,2")


def test_notions_statuses(world):
    rows = ["Gym,2026-02-26,Complete", "Gym,2026-02-27,Not started", "Gym,2026-02-28,1h 30m"]
    text = load(world, "\n".join(["Habit,Date,Status", *rows]))
    assert marks(world) == {"gym": "KM"} and "'1h 30m' is not an amount" in text


@pytest.mark.parametrize("options", ["preview day-first as Row", "day-first as Row preview"])
def test_the_name_may_come_before_or_after_the_options(world, options):
    assert "- Row (daily): 1 kept, Feb 1, 2026" in load(world, "Date,Done\n01/02/2026,yes", options)
    assert marks(world) == {}


@pytest.mark.parametrize(
    ("unit", "content", "amount"),
    [
        ("min", "date,habit,amount,unit\n2026-02-28,Run,1.5,hours", 90),
        ("km", "Date,Run (miles)\n2026-02-28,4", 6.44),
        ("minutes", "Date,Run\n2026-02-28,40 min", 40),
        ("laps", "Date,Run\n2026-02-28,8 Lap", 8),
        ("laps", "Date,Run\n2026-02-28,8", 8),
    ],
)
def test_amounts_join_a_promise_in_its_own_unit(world, unit, content, amount):
    world.promise("Run", target=5, unit=unit)
    assert "1 kept" in load(world, content)
    assert [float(entry.amount) for entry in world.app.ledger().entries(1)] == [amount]
    assert load(world, content).endswith("added nothing.")


def test_loops_amounts_are_converted_too(world):
    world.promise("Run", target=30, unit="min")
    members = {
        "Habits.csv": LOOP_HEADER + "001,Run,NUMERICAL,1,1,hours,AT_LEAST,1,false",
        "001 Run/Checkmarks.csv": "2026-03-02,1000",
    }
    load(world, files.archive(world.home / "loop.zip", members))
    assert [entry.amount for entry in world.app.ledger().entries(1)] == [60]


def test_an_amount_that_cannot_be_converted_is_left_out(world):
    world.promise("Run", target=5, unit="km")
    assert "it is in min, and the promise is in km" in load(world, "Date,Run\n2026-02-28,40 min")
    assert world.app.ledger().entries(1) == []


def test_it_says_when_bare_numbers_took_the_unit_of_another_cell(world):
    text = load(world, "Date,Read\n2026-02-27,45\n2026-02-28,1h")
    assert "Numbers with no unit were given that of the others: Read (h)." in text


def test_ones_and_zeros_under_a_limit_are_asked_about(world):
    world.promise("Drinks", limit=2, unit="drinks")
    sheet = "Date,Drinks\n2026-02-26,{}\n2026-02-27,1\n2026-02-28,0"
    assert 'give one of them its unit: "0 drinks"' in load(world, sheet.format("0"))
    assert world.app.ledger().entries(1) == []
    load(world, sheet.format("0 drinks"))
    assert marks(world) == {"drinks": "KKK"}
