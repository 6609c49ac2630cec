"""What a lock has to hold against, where the data or a referee decides."""

import pytest

from support.phones import TOM, Phones
from support.transfer import load
from support.world import mcp


def shows(world, **fields):
    days = [{"id": day, "date": f"2026-03-{day:02}", **fields} for day in range(1, 32)]
    world.connect("tracker", lambda _: mcp(days))


@pytest.mark.parametrize("then", ["done 1 yesterday", "undo"])
def test_a_day_off_that_is_taken_back_is_read_after_all(world, then):
    shows(world, km=1)
    world.stake("Run", proof_tool="tracker", rule="km >= 5", data_decides=True, ends="2026-03-04")
    world.at("03-04 12:00").type("/promises skip 1")
    world.checkin("03-04")
    world.at("03-05 08:00").type(f"/promises {then}")
    for day in ("03-05", "03-06", "03-07"):
        if "kept?" in world.checkin(day):
            world.say("yes").reply()
    assert world.owed() == ["owed"]


def test_a_typed_value_does_not_overrule_the_scale(world):
    shows(world, kg=83)
    goal = {"start_value": 84, "reach": 79, "unit": "kg", "due": "2026-03-12"}
    world.stake("Weight", cadence="once", proof_tool="tracker", rule="kg", data_decides=True, **goal)
    for day in range(4, 16):
        world.checkin(f"03-{day:02}")
        if day == 6:
            world.type("/promises total 1 78")
    assert world.owed() == ["owed"]


def test_a_claim_that_an_undo_brings_back_reaches_the_referee(world):
    phones = Phones(world)
    phones.invite()
    world.stake(referee="Tom")
    for line in ("done 1 2026-03-04", "done 1 2026-03-05", "skip 1 2026-03-04"):
        world.at("03-08 12:00").chat(f"/promises {line}")
    phones.job("weekly-receipt", "03-08 18:00")
    assert "Mar 4" not in phones.last(TOM).text
    world.chat("/promises undo")
    phones.job("weekly-receipt", "03-15 18:00")
    assert "Mar 4" in phones.last(TOM).text


def test_an_import_voids_no_month_before_a_lock_and_is_refused_in_its_cool_off(world):
    world.stake("Hike", cadence="monthly", per_month=4, starts="2026-03-02", until=None)
    misses = "date,habit,done\n" + "".join(f"2026-03-0{day},Hike,no\n" for day in range(2, 8))
    load(world.at("03-08 09:00"), misses)
    world.agree("lock it in", "promise_lock", id=1, until="2026-04-30")
    assert "unlock 1, import, and lock it again" in load(world, misses + "2026-03-08,Hike,yes\n")
    for day in range(8, 32):
        world.night(f"03-{day:02}", "no")
    assert world.owed() == ["owed"]


def test_a_value_reached_on_its_due_day_outlasts_a_dispute_of_an_earlier_one(world):
    phones = Phones(world)
    phones.invite()
    world.stake(
        "Weight", cadence="once", due="2026-03-10", start_value=84, reach=79, unit="kg", referee="Tom"
    )
    world.at("03-05 12:00").chat("/promises total 1 79")
    phones.job("weekly-receipt", "03-08 18:00")
    phones.last(TOM).tap("Mar 5: not true")
    world.checkin("03-10")
    world.checkin("03-11")
    world.chat("/promises total 1 79 2026-03-10")
    world.checkin("03-12")
    assert world.owed() == []
