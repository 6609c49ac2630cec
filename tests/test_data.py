"""History in, history out, and the chart."""

import csv
import io
import random
import re
import zipfile
from datetime import date
from pathlib import Path

import pytest
from PIL import Image

from accountability_partner import chart, grids
from support import files
from support.world import WALLET, mcp

PLAIN = "date,promise,result\n2026-02-27,Café run,no\n2026-02-28,Café run,yes\n2026-03-01,Café run,yes\n"
LOOP_HEADER = (
    "Position,Name,Type,FrequencyNumerator,FrequencyDenominator,Unit,Target Type,Target Value,Archived?\n"
)


def load(world, content, options=""):
    path = content if isinstance(content, Path) else world.home / "in.dat"
    if path is not content:
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return world.type(f"/promises import {path} {options}")


def exported(world, kind):
    assert "Written to" in world.type(f"/promises export {kind}")
    return world.app.host.outbox() / f"promises.{kind}"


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
    assert "#1 Café run (daily): 2 kept, 1 missed, 2026-02-27 to 2026-03-01" in load(world, content)
    assert "added nothing" in load(world, content)
    assert world.rows()[1]["streak"] == 2


def test_day_and_month_are_never_guessed(world):
    content = "date,promise,result\n01/02/2026,Run,yes"
    assert "cannot tell day from month" in load(world, content)
    assert "2026-02-01" in load(world, content, "day-first")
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
    assert "#1 Run (daily): 1 kept" in text and "#2 Pushups (30 a day): 2 kept, 2026-02-01" in text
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
    assert text.count("Run (daily): 1 kept, 2026-03-01") == 2 and "Not used: 1 row" in text
    assert "added nothing" in load(world, path)


def test_other_files_are_refused_with_the_cause(world):
    assert "I can import" in load(world, files.database(world.home / "other.db", Habits=[{"id": 1}]))
    for content in ('{"habits": []}', "a,b\n1,2", files.archive(world.home / "other.zip", {"a.txt": "a"})):
        assert "I can import" in load(world, content)
    assert "UTF-8" in load(world, PLAIN.encode("cp1252"))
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


def test_a_long_import_reports_progress_to_a_terminal(world, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    load(world, files.plain_csv(world.home / "long.csv", 10, 2001))
    assert "Read 20,000 of 20,010 rows" in capsys.readouterr().out


@pytest.mark.parametrize("kind", ["json", "csv"])
@pytest.mark.parametrize("seed", range(4))
def test_export_then_import_gives_the_same_scores(make_world, kind, seed):
    rng, world = random.Random(seed), make_world()
    world.promise("=SUM(A1)")
    world.promise('Swim, "fast"', "weekdays", days=["mon", "thu"])
    world.promise("Gym", "weekly", per_week=2)
    world.promise("Walk", target="1,125", unit="m")
    world.promise("Coffee", "weekly", limit=9.125, unit="cups")
    world.promise("Taxes", "once", due="2026-03-10")
    for day in range(2, 26):
        world.at(f"03-{day:02} 20:00")
        for id in range(1, 7):
            world.type(
                f"/promises {rng.choices(['done', 'miss', 'skip', 'log', 'undo'], [20, 2, 2, 2, 1])[0]} {id}"
            )
        world.agree(
            "that much",
            "promise_record",
            results=[{"id": rng.choice([4, 5]), "amount": rng.choice([1.5, 2.125])}],
        )
        if day == 11:
            world.agree("more", "promise_change", id=3, per_week=rng.randint(3, 5))

    def scores(world):
        rows = [{**row, "said": ""} for row in world.rows().values()]
        return rows, world.type("/promises week last"), world.type("/promises chart")

    before, path = scores(world), exported(world, kind)
    fresh = make_world(start="03-25 20:30")
    assert "Not used" not in load(fresh, path)
    assert scores(fresh) == before
    assert "added nothing" in load(fresh, path)


def test_a_formula_stays_text_in_a_spreadsheet(world):
    world.promise("=SUM(A1)")
    _, row = csv.reader(io.StringIO(exported(world, "csv").read_text("utf-8-sig")))
    assert row[:3] == ["2026-03-02", "'=SUM(A1)", "unanswered"]


def test_a_restore_pays_nothing_and_locks_nothing(make_world):
    world = make_world()
    world.stake()
    world.night("03-04", "no")
    path, fresh = exported(world, "json"), make_world(start="03-05 09:00")
    assert "/promises lock 1 2026-04-30" in load(fresh, path)
    assert fresh.owed() == ["unknown"] and "locked_until" not in fresh.rows()[1]
    assert not fresh.say("hi").pay()
    other = make_world()
    other.promise("Read")
    assert "empty ledger" in load(other, path)
    assert "damaged" in load(make_world(), path.read_text().replace('"promise_id":1', '"promise_id":2'))


def test_a_predecessors_ledger_opens_in_place_after_a_backup(make_world):
    world, made = make_world(start="03-04 21:05"), {"quote": "I will", "created": "2026-02-23T09:00:00"}
    stake = {"consequence": "send $20 to Oxfam", "enforcer": WALLET, "max_amount": 20.0, "pay_to": "Oxfam"}
    days = [("02-25", 0), ("03-02", 0), ("03-03", 0)]
    files.database(
        world.ledger_file,
        promises=[
            {
                "id": 4,
                "what": "Run",
                "cadence": "daily",
                **made,
                **stake,
                "locked_until": "2026-04-01",
                "locked_at": made["created"],
            },
            {"id": 7, "what": "Read", "cadence": "weekly_limit", **made, "from_a_later_version": 1},
        ],
        reports=[
            {
                "id": n,
                "promise_id": 4,
                "day": f"2026-{day}",
                "kept": kept,
                "quote": "nope",
                "at": f"2026-{day}T21:05:00",
            }
            for n, (day, kept) in enumerate(days, 1)
        ],
        enforcements=[
            {
                "promise_id": 4,
                "period": "2026-03-02",
                "source": WALLET,
                "evidence": "tr_1",
                "at": "2026-03-02T22:00:00",
            }
        ],
        state=[{"key": "pending", "value": "2026-03-04|2026-03-04T21:00:00|7,4"}],
    )
    assert not world.cron().pay(result=mcp("sent"))
    assert world.owed() == ["unknown"]  # March 3; the miss of February is not revived
    assert world.rows()[4]["locked_until"] == "2026-04-01"
    world.say("no yes")
    assert world.today() == ["kept", "missed"]
    assert 'missed, "nope"' in world.type("/promises log all") and "done ✓" in world.type("/promises week")
    assert b"from_a_later_version" in (world.data / "backups" / "ledger-format-0.db").read_bytes()


def test_a_predecessors_oldest_columns_are_enough(world):
    files.predecessor(world.ledger_file, 1, 300)
    assert world.rows()[1]["streak"] == 300


def test_a_terminal_gets_a_grid_and_a_chat_a_picture(make_world):
    world = make_world(report_chart=True)
    world.promise("Leer más")
    for day, answer in [("03-02", "yes"), ("03-03", "no"), ("03-04", "skip")]:
        world.night(day, answer)
    title, _, *rows = world.at("03-06 09:00").type("/promises chart").splitlines()
    assert title == "#1 Leer más: streak 0 days, best 1, 30 days: 33%"
    assert [row[-1] for row in rows[:5]] == ["■", "x", "-", "?", "·"]
    assert world.report("03-08 18:00").splitlines()[-1].startswith("MEDIA:")
    assert Image.open(world.chat("/promises chart 1").removeprefix("MEDIA:")).width == 1080


def test_cells_differ_by_more_than_colour():
    def shape(cell):
        day = date(2026, 3, 2)
        (png,) = chart.draw([grids.Panel("a", ("", ""), grids.Span(day, day), {day: cell})])
        image = Image.open(io.BytesIO(png)).crop((80, 258, 112, 290)).convert("L")
        return tuple(abs(pixel - image.getpixel((0, 0))) > 40 for pixel in image.tobytes())

    assert len({shape(cell) for cell in grids.Cell}) == len(grids.Cell)


def test_a_file_with_no_terms_takes_those_of_the_promise_that_it_joins(world):
    world.promise("Smoke", limit=2, unit="cigarettes")
    content = "date,promise,amount\n2026-02-28,Smoke,0\n2026-03-01,Smoke,{}"
    assert "1 kept, 1 missed" in load(world, content.format(20))
    assert "already says something else" in load(world, content.format(1))


def test_a_year_that_comes_first_is_not_read_as_a_day(world):
    assert "cannot tell the year" in load(
        world, "date,promise,result\n" + "".join(f"26/02/0{n},Run,yes\n" for n in (1, 2, 3))
    )


def test_our_csv_keeps_its_dates_and_weeks_through_a_spreadsheet(make_world):
    world = make_world(week_starts="sunday")
    world.promise("Gym", "weekly", per_week=2, ends="2026-04-20")
    world.promise("Journal", starts="2026-03-14")
    before, text = world.type("/promises"), exported(world, "csv").read_text()
    fresh = make_world()
    load(fresh, re.sub(r"(\d{4})-(\d\d)-(\d\d)", r"\3/\2/\1", text), "day-first")
    assert fresh.type("/promises") == before
    assert fresh.app.ledger().promises()[0].latest.week_starts == 6
