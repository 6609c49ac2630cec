"""Exactly when a stake is owed. Stakes here start on Wednesday 03-04, after the cool-off."""

import pytest

from support.world import mcp


def command(world, text):
    """With a yes, if it is asked about."""
    reply = world.type(f"/promises {text}")
    return world.say("yes").reply() if reply.endswith("(yes/no)") else reply


def test_a_short_amount_can_be_made_up_until_the_next_checkin(world):
    world.stake("Write", target=500, unit="words")
    assert "200 of 500 words, 300 to go" in world.night("03-04", "200")
    assert world.today() == [None] and world.owed() == []
    world.at("03-05 09:00")
    assert world.owed() == []
    world.type("/promises total 1 550 yesterday")
    world.night("03-05", "200")
    assert world.owed() == []
    assert "Debt 1 (Write, Mar 5)" in world.checkin("03-06")


def test_a_no_to_an_amount_is_owed_at_once(world):
    world.stake("Write", target=500, unit="words")
    assert world.night("03-04", "no") and world.owed() == ["owed"]


def test_a_short_week_is_owed_at_the_checkin_after_it(world):
    world.stake("Run", cadence="weekly", target=14, unit="km")
    for day in range(4, 9):
        world.night(f"03-0{day}", "1")
    assert world.at("03-09 12:00").owed() == []
    assert "Debt 1 (Run, week of Mar 2)" in world.checkin("03-09")


def test_spending_from_before_the_promise_does_not_count(world):
    rows = [{"id": 1, "date": "2026-03-02", "amount": 90}, {"id": 2, "date": "2026-03-04", "amount": 15}]
    world.connect("get_spending", lambda _: mcp({"transactions": rows}))
    proof = {"proof_tool": "get_spending", "rule": "sum(amount)", "data_decides": True}
    world.stake("Taxis", cadence="weekly", limit=50, unit="USD", **proof)
    for day in range(4, 9):
        text = world.checkin(f"03-0{day}")
    assert "$15 of $50" in text and world.owed() == []


def test_an_undated_total_says_nothing_of_a_part_week(world):
    world.connect("get_spending", lambda _: mcp({"amount": 105}))
    proof = {"proof_tool": "get_spending", "rule": "sum(amount)", "data_decides": True}
    world.stake("Taxis", cadence="weekly", limit=50, unit="USD", **proof)
    assert "no data" in world.checkin("03-04")


def test_nights_with_no_checkin_are_asked_later_and_then_lapse(world):
    world.stake("Gym", cadence="weekly", per_week=7)
    world.night("03-04", "yes")
    for day in ("03-07", "03-08"):
        text = world.checkin(day)
        assert "Thu, Mar 5" in text and "Fri, Mar 6" in text
        world.say("1 yes").reply()
    assert "Debt 1 (Gym, week of Mar 2)" in world.checkin("03-09")


@pytest.mark.parametrize(("day", "owed"), [("03-11", ["owed"]), ("03-12", [])])
def test_an_old_correction_makes_no_debt_then_or_later(world, day, owed):
    world.stake(until=None)
    world.night("03-04", "yes")
    assert "missed" in world.at(f"{day} 09:00").type("/promises miss 1 2026-03-04")
    world.checkin(day)
    assert world.owed() == owed


def test_an_old_correction_still_cancels_an_unpaid_debt(world):
    world.stake(until=None)
    world.night("03-04", "no")
    assert "cancelled by a correction" in world.at("04-20 09:00").type("/promises done 1 2026-03-04")


def test_an_early_day_of_the_running_month_is_no_old_correction(world):
    world.stake("Taxis", cadence="monthly", limit=100, unit="USD")
    assert "Debt 1 (Taxis, March)" in world.at("03-25 09:00").type("/promises total 1 120 2026-03-05")


def test_two_weeks_are_named_by_their_days(world):
    world.stake("Clean", cadence="weekly", every=2, per_week=7)
    for day in range(4, 16):
        text = world.at(f"03-{day:02} 20:00").type("/promises miss 1")
    assert "Debt 1 (Clean, Mar 2 to Mar 15)" in text


@pytest.mark.parametrize(
    ("terms", "answer", "late"),
    [
        ({}, "no", "done 1"),
        ({"target": 10, "unit": "pages"}, "4", "total 1 6"),
        ({"start_value": 84, "reach": 79, "unit": "kg"}, "80", "total 1 78"),
    ],
)
@pytest.mark.parametrize("done_on", ["03-07 09:00", "03-07 22:00"])
def test_a_one_off_that_is_done_late_keeps_its_debt(world, terms, answer, late, done_on):
    world.stake(cadence="once", due="2026-03-06", **terms)
    world.night("03-06", answer)
    if done_on < "03-07 21:00":
        command(world.at(done_on), late)
    world.checkin("03-07")
    command(world.at("03-07 22:00"), late)
    assert world.today() == [] and world.owed() == ["owed"]
    correction = {"no": "done 1", "4": "total 1 10", "80": "total 1 79"}[answer]
    assert "cancelled by a correction" in command(world, f"{correction} 2026-03-06")


def test_a_one_off_that_is_moved_keeps_its_debt_and_makes_no_second(world):
    world.stake(cadence="once", due="2026-03-06", until=None, start_value=84, reach=79, unit="kg")
    world.night("03-06", "80")
    world.checkin("03-07")
    world.agree("move it", "promise_change", id=1, due="2026-03-10")
    world.night("03-10", "80")
    world.checkin("03-11")
    assert world.owed() == ["owed"]


@pytest.mark.parametrize("answer", ["80", "no"])
def test_a_value_is_owed_at_the_checkin_after_its_due_day(world, answer):
    world.stake("Weight", cadence="once", due="2026-03-06", start_value=84, reach=79, unit="kg")
    world.night("03-06", answer)
    assert world.owed() == [] and "Debt" not in world.at("03-07 09:00").type("/promises")
    assert "Debt 1 (Weight, Mar 6)" in world.checkin("03-07")


def test_a_value_that_was_reached_in_time_is_never_owed(world):
    world.stake("Weight", cadence="once", due="2026-03-06", start_value=84, reach=79, unit="kg")
    world.at("03-04 08:00").type("/promises total 1 79")
    world.at("03-06 08:00").type("/promises total 1 80")
    world.checkin("03-07")
    assert world.owed() == []


def test_a_short_amount_that_is_asked_the_next_day_has_until_the_checkin_after_that(world):
    world.stake("Sleep", target=7, unit="hours", ask_next_day=True)
    world.night("03-05", "5")
    world.say("show me the check-in").tool("promise_checkin")
    assert world.owed() == []
    assert "Debt 1 (Sleep, Mar 4)" in world.checkin("03-06")


def test_a_month_that_lapsed_in_an_absence_waits_for_a_yes_though_it_ends_after_the_return(world):
    world.stake("Gym", cadence="monthly", per_month=28)
    for day in range(4, 26):
        world.checkin(f"03-{day:02}")
    world.at("03-26 10:00").say("I'm back").reply()
    for day in range(26, 31):
        world.night(f"03-{day}", "1 yes")
    assert "as it lapsed while you were away" in world.checkin("03-31")
    assert not world.cron().pay()


def test_an_earlier_reading_does_not_answer_for_the_due_day(world):
    world.stake("Weight", cadence="once", due="2026-03-13", start_value=84, reach=79, unit="kg")
    world.at("03-10 08:00").type("/promises total 1 79.4")
    assert "what is it now?" in world.checkin("03-14") and world.owed() == []
    world.at("03-14 22:00").say("hello")
    world.checkin("03-15")
    assert "Debt 1 (Weight, Mar 13)" in world.checkin("03-16")


def test_a_true_total_for_a_day_keeps_the_late_data_of_earlier_days(world):
    laps = [{"id": 1, "date": "2026-03-09", "amount": 40}]
    world.connect("pool", lambda _: mcp(laps))
    proof = {"proof_tool": "pool", "rule": "sum(amount)", "data_decides": True}
    world.stake("Swim", cadence="weekly", target=70, unit="laps", starts="2026-03-09", **proof)
    for day in range(9, 15):
        world.checkin(f"03-{day:02}")
    laps += [{"id": 2, "date": "2026-03-14", "amount": 20}, {"id": 3, "date": "2026-03-15", "amount": 10}]
    world.checkin("03-15")
    assert "70 of 70" in world.type("/promises total 1 10")
    world.checkin("03-16")
    assert world.owed() == []
