"""Reminders and the morning's warning."""

import pytest


def said(world, *times):
    return [world.job("reminders", when) for when in times]


def test_a_reminder_comes_once_and_only_while_the_day_is_not_done(world):
    world.promise(remind_at=["07:00", "18:00"])
    assert said(world, "03-02 09:05", "03-02 17:55", "03-02 18:00", "03-02 18:05") == [
        "",
        "",
        "⏰ Stretch",
        "",
    ]
    assert said(world, "03-03 07:20") == ["⏰ Stretch"]
    world.type("/promises done 1")
    assert said(world, "03-03 18:00") == [""]


def test_a_day_that_is_not_due_or_is_off_gets_none(world):
    world.promise("Swim", "weekdays", days=["tue", "wed"], remind_at=["10:00"])
    world.type("/promises skip 1 2026-03-03")
    assert said(world, "03-02 10:00", "03-03 10:00", "03-04 10:00") == ["", "", "⏰ Swim"]


def test_quiet_hours_hold_a_reminder_and_a_warning_until_they_end(make_world):
    world = make_world(quiet_hours="22:00-10:00")
    world.promise("Send the deck", "once", due="2026-03-04")
    world.promise(remind_at=["07:00"])
    early, late = said(world, "03-03 09:00", "03-03 10:00")
    assert (early, late) == ("", "⏰ Stretch\n⚠ Send the deck: It is due tomorrow.")


def test_a_week_at_risk_is_told_once_with_its_stake(world):
    world.stake("Gym", 25, cadence="weekly", per_week=3, starts="2026-03-02", until=None)
    assert said(world, "03-05 09:00", "03-06 08:55", "03-06 09:00", "03-06 09:05", "03-07 09:00") == [
        "",
        "",
        "⚠ Gym: 0 of 3 with 3 days left, so one more miss loses the week. At stake: send $25 to Oxfam.",
        "",
        "",
    ]


@pytest.mark.parametrize(("spent", "warning"), [(79, ""), (80, "⚠ Eating out: $80 of $100 used this month.")])
def test_a_limit_is_at_risk_from_four_fifths(world, spent, warning):
    world.promise("Eating out", "monthly", limit=100, unit="USD")
    world.type(f"/promises total 1 {spent}")
    assert said(world, "03-03 09:00") == [warning]


def test_the_warning_can_be_turned_off(world):
    world.promise("Send the deck", "once", due="2026-03-04")
    world.type("/promises set warn_at none")
    assert said(world, "03-03 09:00") == [""]
    assert world.rows()[1]["at_risk"] == "It is due tomorrow."
