"""The proposal at the end of the weekly report. Weeks end on 03-08, 03-15, 03-22 and 03-29."""

from datetime import date, timedelta

import pytest

from support.phones import Phones


def live(world, weeks, days_a_week, first=date(2026, 3, 2), command="done 1"):
    """Returns the last report."""
    for week in range(weeks):
        monday = first + timedelta(weeks=week)
        for day in range(days_a_week):
            world.at(f"{monday + timedelta(day)} 12:00").type(f"/promises {command}")
        report = world.report(f"{monday + timedelta(6)} 18:00")
    return report


def test_three_weeks_under_half_bring_a_smaller_target_and_a_yes_applies_it(world):
    world.promise("Gym", "weekly", per_week=5)
    assert "(yes/no)" not in live(world, 2, 2)
    assert live(world, 1, 2, date(2026, 3, 16)).endswith(
        "Gym, the last 3 weeks: 2 of 5, 2 of 5, 2 of 5 days. A smaller step may be easier to keep.\n"
        "Change #1 Gym: from Mon, Mar 23, Gym (3x a week)? (yes/no)"
    )
    assert "Changed #1" in world.say("yes").reply()


def test_four_whole_weeks_bring_a_larger_one_with_a_true_name(world):
    world.promise("Read 20 pages", target=20, unit="pages")
    assert "Read 24 pages (24 pages a day)?" in live(world, 4, 7, command="total 1 20")


def test_one_that_was_refused_rests_for_four_weeks(world):
    world.promise("Gym", "weekly", per_week=4)
    assert "Gym (2x a week)?" in live(world, 3, 1)
    world.say("no").reply()
    later = [live(world, 1, 1, date(2026, 3, 23) + timedelta(weeks=week)) for week in range(5)]
    assert ["(yes/no)" in each for each in later] == [False, False, False, False, True]


@pytest.mark.parametrize("case", ["locked", "off", "silent", "staked and whole", "daily"])
def test_none_is_made(make_world, case):
    world = make_world(coach=case != "off")
    if case in ("locked", "staked and whole"):
        world.stake(
            "Gym", cadence="weekly", per_week=3, starts=None, until="2026-04-30" if case == "locked" else None
        )
    elif case == "daily":
        world.promise("Insulin")
    else:
        world.promise("Gym", "weekly", per_week=3)
    days = {"silent": 0, "staked and whole": 3}.get(case, 1)
    assert all(
        "(yes/no)" not in live(world, 1, days, date(2026, 3, 2) + timedelta(weeks=week)) for week in range(4)
    )


def test_its_button_still_works_after_the_nights_checkin(world):
    world.promise("Gym", "weekly", per_week=5)
    world.promise("Floss")
    live(world, 2, 2)
    world.at("03-17 12:00").type("/promises done 1")
    phones = Phones(world)
    (report,) = phones.job("weekly-receipt", "03-22 18:00")
    phones.checkin("03-22").tap("✓ All kept")
    report.tap("Yes")
    assert "Gym (2x a week)." in report.text
