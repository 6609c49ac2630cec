"""Summer time, flights and a new first day of the week."""

import pytest


@pytest.mark.parametrize(
    "days",
    [
        ["2026-03-28", "2026-03-29", "2026-03-30"],
        ["2026-10-24", "2026-10-25", "2026-10-26"],
        ["2026-12-30", "2026-12-31", "2027-01-01"],
    ],
)
def test_summer_time_and_new_year_lose_no_day(make_world, days):
    world = make_world(start=f"{days[0]} 09:00", day_ends_at="02:30")
    world.promise()
    for day in days:
        world.night(day, "yes")
    assert world.rows()[1]["streak"] == 3


def test_flying_west_repeats_no_day_and_lifts_no_miss(world):
    world.promise()
    world.night("03-02", "yes")
    world.at("03-03 05:00").type("/promises miss 1")
    world.fly_to("America/Los_Angeles")
    assert world.checkin("03-02") == ""
    assert world.rows()[1]["streak"] == 0


def test_flying_east_asks_about_the_night_that_was_skipped(world):
    world.promise()
    world.night("03-02", "yes")
    world.fly_to("Asia/Tokyo")
    assert "Still open from Tue, Mar 3" in world.checkin("03-04")


def test_a_new_week_start_regroups_no_past_week(world):
    world.promise("Gym", "weekly", per_week=2)
    for day in ("03-02", "03-08", "03-09", "03-15"):
        world.at(f"{day} 12:00").type("/promises done 1")
    world.type("/promises set week_starts sunday")
    assert world.at("03-16 09:00").rows()[1]["streak"] == 2
    for day in ("03-22", "03-28"):
        world.at(f"{day} 12:00").type("/promises done 1")
    assert world.rows()[1]["this_week"] == "2 of 2 this week"
