"""A time zone for some days. Home is Paris."""

from datetime import UTC, datetime, timedelta

import pytest

from accountability_partner.hermes import scheduler
from support.phones import Phones


def trip(world, zone="Asia/Tokyo", since="2026-03-05", until="2026-03-08"):
    return world.agree("travelling", "promise_timezone", zone=zone, since=since, until=until)


def today(world, when):
    return world.at(when).cron().tool("promise_list")["date"][5:]


def checkin_job():
    return next(job["schedule_display"] for job in scheduler.jobs() if job["name"] == "Nightly check-in")


@pytest.mark.parametrize("is_locked", [False, True])
def test_the_zone_and_the_jobs_change_and_change_back(world, is_locked):
    world.stake(until="2026-04-30" if is_locked else None)
    Phones(world)
    trip(world)
    seen = []
    for day in ("03-04", "03-05", "03-08", "03-09"):
        world.job("reminders", f"{day} 06:00")
        seen.append(checkin_job())
        world.checkin(day)
    assert seen == ["0 21 * * *", "0 13 * * *", "0 13 * * *", "0 21 * * *"]
    assert [today(world, f"{day} 20:00") for day in ("03-04", "03-06", "03-10")] == [
        "03-04",
        "03-07",
        "03-10",
    ]


@pytest.mark.parametrize("zone", ["Asia/Tokyo", "America/Los_Angeles"])
@pytest.mark.parametrize("since", ["2026-03-02", "2026-03-04"])
def test_no_day_is_skipped_or_comes_twice(world, zone, since):
    world.promise()
    trip(world, zone, since, "2026-03-05")
    start = datetime(2026, 3, 2, 9, tzinfo=UTC)
    days = [today(world, start + timedelta(hours=3 * n)) for n in range(50)]
    assert days == sorted(days) and len(set(days)) == 7


def test_a_deadline_follows_the_trip(world):
    world.promise("Get up", by="06:30")
    trip(world)
    world.job("reminders", "03-05 22:00")
    assert "done by 06:30?" in world.job("reminders", "03-05 22:31")


def test_coming_home_early_ends_it(world):
    world.promise()
    trip(world, until="2026-03-20")
    world.at("03-07 12:00").agree("I'm back", "promise_timezone", zone="Europe/Paris")
    assert today(world, "03-10 20:00") == "03-10"


def test_the_day_that_it_shortens_is_not_missed_by_silence(world):
    world.stake(silence_is_miss=True, starts="2026-03-05")
    trip(world, until="2026-03-20")
    for day in ("03-05", "03-06", "03-07"):
        world.job("nightly-checkin", f"{day} 13:00")
        world.say("hello").reply()
    assert "Mar 5: #1 Stretch day off: a change of time zone" in world.type("/promises log")
    assert world.owed() == []


def test_a_miss_of_that_day_is_not_paid_unasked_and_can_be_waived(world):
    world.stake()
    trip(world)
    assert "shortened that day" in world.at("03-05 12:00").type("/promises miss 1")
    assert not world.cron().pay() and "waived" in world.type("/promises waive 1")


def test_a_second_trip_leaves_the_running_one(world):
    world.promise()
    trip(world, "America/Los_Angeles", until="2026-03-12")
    trip(world.at("03-07 20:00"), "Asia/Tokyo", "2026-03-13", "2026-03-20")
    assert [today(world, when) for when in ("03-10 06:00", "03-16 20:00", "03-23 20:00")] == [
        "03-09",
        "03-17",
        "03-23",
    ]


def test_setting_the_zone_ends_a_trip(world):
    trip(world, until="2026-03-20")
    world.at("03-07 12:00").type("/promises set timezone Europe/Paris")
    assert today(world, "03-10 20:00") == "03-10"


@pytest.mark.parametrize(
    ("zone", "excused"), [("Europe/Moscow", [False, False]), ("Asia/Tokyo", [True, False])]
)
def test_trips_are_no_way_round_a_lock(world, zone, excused):
    world.stake()
    told = []
    for day in ("03-10", "03-14"):
        trip(world, zone, f"2026-{day}", f"2026-{day}")
        told.append(world.at(f"{day} 12:00").type("/promises miss 1"))
    assert ["shortened that day" in each for each in told] == excused


def test_a_deadline_of_the_zone_that_was_left_is_asked_and_not_missed(world):
    world.stake(by="18:00", silence_is_miss=True)
    assert "still go by" in trip(world.at("03-04 15:00"), "America/New_York", "2026-03-04")
    assert "done by 18:00?" in world.job("reminders", "03-04 18:01") and world.owed() == []
