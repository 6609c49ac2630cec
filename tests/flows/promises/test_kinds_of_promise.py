"""Monthly promises, every few days, values to reach, and what is asked the next day."""

import pytest

WEIGHT = {"due": "2026-04-13", "start_value": 84, "reach": 78, "unit": "kg"}


def test_a_month_is_won_and_asked_again_in_the_next(world):
    world.promise("Swim", "monthly", per_month=2)
    world.night("03-02", "yes")
    assert "(2 of 2 this month)" in world.night("03-03", "yes")
    assert world.checkin("03-04") == ""
    assert "Swim: kept? (0 of 2 this month)" in world.checkin("04-01")
    assert world.rows()[1]["streak"] == 1


def test_every_third_day_is_asked_and_no_other(world):
    world.promise("Water plants", every=3)
    asked = [day for day in range(2, 10) if "kept" in world.night(f"03-0{day}", "yes")]
    assert asked == [2, 5, 8]


def test_once_in_two_weeks_is_one_period(world):
    world.promise("Clean", "weekly", per_week=1, every=2)
    world.night("03-10", "yes")
    assert world.checkin("03-15") == ""
    assert "1. Clean: kept? (0 of 1" in world.checkin("03-16")


def test_a_value_is_asked_weekly_against_a_straight_line_and_kept_once_reached(world):
    world.promise("Weight", "once", **WEIGHT)
    assert world.checkin("03-08") == ""
    assert "83.5 kg, 0.5 behind the line, 5.5 to go" in world.night("03-09", "83.5")
    assert "81 kg, on track" in world.night("03-16", "81")
    assert "77.9 kg, reached" in world.night("03-23", "77.9")
    assert world.checkin("03-30") == ""


def test_bedtime_is_asked_the_next_day_and_breaks_no_streak_meanwhile(world):
    world.promise("In bed by 23:00", ask_next_day=True)
    assert world.checkin("03-02") == ""
    assert "About Mon, Mar 2:\n1. In bed by 23:00: kept?" in world.checkin("03-03")
    assert "yesterday: kept" in world.say("yes").reply()
    assert world.at("03-04 12:00").rows()[1]["streak"] == 1


def test_a_no_is_a_rest_until_it_loses_the_week(world):
    world.promise("Gym", "weekly", per_week=6)
    assert "• Gym, today: rest (0 of 6 this week)" in world.night("03-02", "no")
    assert "✗ Gym, today: missed (0 of 6 this week; too few days are left for 6)" in world.night(
        "03-03", "no"
    )


def test_a_missed_one_off_stays_in_sight(world):
    world.promise("File taxes", "once", due="2026-03-03")
    world.night("03-03", "no")
    world.at("05-02 12:00")
    assert "File taxes (by Tue, Mar 3): overdue" in world.type("/promises")
    assert "File taxes: overdue" in world.type("/promises month")


def test_thirty_kept_days_give_a_strength_of_80_and_days_off_change_nothing(world):
    world.promise()
    for day in range(2, 32):
        world.at(f"03-{day:02} 20:00").type("/promises done 1")
    assert world.rows()[1]["strength"] == 80
    world.at("04-01 20:00").type("/promises skip 1")
    assert world.at("04-02 09:00").rows()[1]["strength"] == 80
    world.type("/promises miss 1")
    assert world.rows()[1]["strength"] == 76


def test_no_target_needs_more_days_than_its_month_has(world):
    world.at("2027-02-01T09:00").promise("Walk", "monthly", per_month=30)
    assert world.rows()[1]["this_week"] == "0 of 28 this month"


@pytest.mark.parametrize(("is_done", "streak"), [(True, 1), (False, 0)])
def test_a_part_too_short_for_a_share_can_be_won_but_not_lost(world, is_done, streak):
    world.at("03-20 09:00").promise("Hike", "monthly", per_month=1, consequence="no Netflix")
    if is_done:
        assert "(1 of 1 this month)" in world.type("/promises done hike")
    for day in range(21, 32):
        world.night(f"03-{day}", "no")
    world.checkin("04-01")
    assert (world.rows()[1]["streak"], world.owed()) == (streak, [])


@pytest.mark.parametrize(
    ("change", "schedule"),
    [
        ({"per_week": 3}, "3x a week"),
        ({"days": ["mon"]}, "Mon"),
        ({"per_week": 3, "every": 3}, "3x in 3 weeks"),
    ],
)
def test_every_does_not_carry_over_to_another_cadence(world, change, schedule):
    world.promise("Run", every=3)
    world.agree("change it", "promise_change", id=1, **change)
    assert world.rows()[1]["promise"] == f"Run ({schedule})"


def test_every_monday_and_once_a_week_are_as_strong_and_a_lost_week_has_its_share(world):
    world.promise("Mondays", "weekdays", days=["mon"])
    world.promise("Once", "weekly", per_week=1)
    world.promise("Gym", "weekly", per_week=2)
    for day in ("03-02", "03-09", "03-16", "03-23"):
        for id in (1, 2, 3):
            world.at(f"{day} 12:00").type(f"/promises done {id}")
    # 1 - 0.5 ** (28 / 13) is 0.775.
    assert [row["strength"] for row in world.at("03-30 08:00").rows().values()] == [78, 78, 39]
