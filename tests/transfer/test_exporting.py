"""History out, and back in."""

import csv
import io
import random
import re

import pytest

from support.transfer import exported, load


@pytest.mark.parametrize("kind", ["json", "csv"])
@pytest.mark.parametrize("seed", range(4))
def test_export_then_import_gives_the_same_scores(make_world, kind, seed):
    rng, world = random.Random(seed), make_world()
    world.promise("=SUM(A1)")
    world.promise('Swim, "fast"', "weekdays", days=["mon", "thu"])
    world.promise("Gym", "weekly", per_week=2)
    world.promise("Walk", target="1,125", unit="m")
    world.promise("Coffee", "weekly", limit=9.25, unit="cups")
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
            results=[{"id": rng.choice([4, 5]), "amount": rng.choice([1.5, 1.75, 2.125])}],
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


def test_our_csv_keeps_its_dates_and_weeks_through_a_spreadsheet(make_world):
    world = make_world(week_starts="sunday")
    world.promise("Gym", "weekly", per_week=2, ends="2026-04-20")
    world.promise("Journal", starts="2026-03-14")
    before, text = world.type("/promises"), exported(world, "csv").read_text()
    fresh = make_world()
    load(fresh, re.sub(r"(\d{4})-(\d\d)-(\d\d)", r"\3/\2/\1", text), "day-first")
    assert fresh.type("/promises") == before
    assert fresh.app.ledger().promises()[0].latest.week_starts == 6
