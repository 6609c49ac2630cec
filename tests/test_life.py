"""Amounts, time off, changes, corrections, and clocks that move."""

import pytest


def log_amount(world, amount, id=1):
    return world.agree(f"that was {amount}", "promise_record", results=[{"id": id, "amount": amount}])


def test_an_answer_is_the_days_total_and_settles_it(world):
    world.promise("Calls", target=40, unit="calls")
    assert "25 of 40 calls" in log_amount(world, 25)
    assert (
        "Calls: how many calls? (send the day's total, 25 calls so far; or yes for 40 calls reached)"
        in world.checkin("03-02")
    )
    assert "✗ Calls, today: missed, 38 of 40 calls" in world.say("38").reply()
    assert "kept" in world.night("03-03", "yes")


def test_one_message_adds_an_amount_once(world):
    world.promise("Walk", target=5, unit="km")
    turn = world.say("I walked 3 km today")
    for _ in range(2):
        assert turn.tool("promise_record", results=[{"id": 1, "amount": 3}], user_quote="walked 3 km")["ok"]
    assert "today 3 of 5 km" in world.type("/promises")


def test_a_weekly_limit_shows_progress_and_is_won_on_the_last_day(world):
    world.promise("Eating out", "weekly", limit=120, unit="USD")
    assert "$85 of $120 this week" in world.night("03-02", "$85")
    for day in range(3, 8):
        world.night(f"03-0{day}", "0")
    assert world.rows()[1]["streak"] == 0
    assert "$119.50 of $120" in world.night("03-08", "34,5")
    assert world.rows()[1]["streak"] == 1


def test_a_weekly_goal_at_risk_says_so(world):
    world.promise("Gym", "weekly", per_week=3)
    world.night("03-02", "yes")
    for day in range(3, 6):
        world.night(f"03-0{day}", "no")
    assert "to go" not in world.checkin("03-06")
    world.say("no")
    assert "2 to go, 2 days left" in world.checkin("03-07")


def test_the_best_streak_stays_after_a_miss(world):
    world.promise()
    for day, answer in [("03-02", "yes"), ("03-03", "skip"), ("03-04", "yes")]:
        world.night(day, answer)
    assert world.night("03-05", "no").endswith("✗ Stretch, today: missed (streak 0, best 2 days)")
    assert "best 2 days" in world.type("/promises")


def test_a_pause_scales_a_weekly_goal_and_resume_takes_days_back(world):
    world.promise("Gym", "weekly", per_week=4)
    assert "paused from Thu, Mar 5 to Sun, Mar 8" in world.type("/promises pause 1 thu sun")
    assert world.rows()[1]["this_week"] == "0 of 2 this week"
    world.at("03-06 09:00").type("/promises resume 1")
    assert world.rows()[1]["this_week"] == "0 of 3 this week"


def test_a_one_off_can_be_moved_be_overdue_and_be_done(world):
    world.promise("Taxes", "once", due="2026-03-03")
    assert world.checkin("03-02") == ""
    assert "not due until 2026-03-03" in world.type("/promises miss 1")
    world.agree("move it", "promise_change", id=1, due="2026-03-05")
    assert world.checkin("03-03") == ""
    assert "1. Taxes?" in world.checkin("03-05")
    assert "overdue" in world.at("03-06 09:00").type("/promises")
    world.type("/promises done 1")
    assert "You said 1, you did 1" in world.report("03-08 18:00")
    assert world.rows() == {}


def test_a_change_leaves_a_settled_day_alone(world):
    world.promise("Calls", target=40, unit="calls")
    world.night("03-02", "20")
    assert "from Tue, Mar 3, Calls (10 calls a day)" in world.agree(
        "easier", "promise_change", id=1, target=10
    )
    assert world.today() == ["missed"]
    assert "kept" in world.night("03-03", "20")


def test_a_later_change_keeps_one_that_is_waiting(world):
    world.promise("Gym", "weekly", per_week=2)
    world.at("03-04 09:00").agree("make the gym 4x a week", "promise_change", id=1, per_week=4)
    world.agree("rename it", "promise_change", id=1, what="Lifting")
    assert "Lifting (2x a week): 0 of 2 this week · no streak yet · 4x a week from Mar 9" in world.type(
        "/promises"
    )
    assert world.at("03-09 09:00").rows()[1]["promise"] == "Lifting (4x a week)"


def test_a_streak_survives_a_change_of_cadence(world):
    world.promise("Gym")
    for day in range(2, 9):
        world.night(f"03-0{day}", "yes")
    world.agree("less often", "promise_change", id=1, per_week=1)
    world.night("03-09", "yes")
    assert "2-week streak" in world.type("/promises")


def test_a_promise_ends(world):
    world.promise(ends="2026-03-03")
    world.night("03-02", "yes")
    world.night("03-03", "yes")
    assert world.checkin("03-04") == ""
    assert "You said 2, you did 2" in world.report("03-08 18:00")


def test_undo_goes_back_answer_by_answer_and_the_log_shows_it(world):
    world.promise()
    world.night("03-02", "no")
    world.type("/promises done 1")
    assert 'corrected to kept, "/promises done 1"' in world.type("/promises log 1")
    world.type("/promises undo")
    assert world.today() == ["missed"]
    world.type("/promises undo")
    assert "nothing to undo" in world.type("/promises undo")
    assert "kept" in world.say("yes").reply()
    assert world.type("/promises log").count("undone") == 2


@pytest.mark.parametrize(
    ("command", "named"),
    [("done 1 2026-02-30", "2026-02-30"), ("done 1 3/2", "3/2"), ("done 9", "#9"), ("done one", "'one'"),
     ("done 1 2026-03-02", "7 days"), ("miss 1 tomorrow", "not come yet"), ("pause 1 soon", "'soon'"),
     ("set checkin_at 25:00", "25:00"), ("set colour red", "colour"), ("log 1 week", "'week'")],
)  # fmt: skip
def test_a_bad_argument_is_named_and_nothing_falls_back_to_today(world, command, named):
    world.promise()
    assert named in world.at("03-12 09:00").type(f"/promises {command}")
    assert world.today() == [None]


def test_a_long_log_is_cut_and_says_so(world):
    for number in range(40):
        world.promise(f"Habit {number} {'x' * 90}")
    text = world.type("/promises log all")
    assert len(text) < 4000 and "cut to fit" in text


def test_forget_erases_every_trace_after_a_yes(world):
    world.promise("Zebra yoga")
    world.promise("Read")
    world.night("03-02", "yes yes")
    world.type("/promises export")
    assert world.type("/promises forget 1").endswith("(yes/no)")
    assert len(world.rows()) == 2
    world.type("/promises answer yes")
    assert list(world.rows()) == [2]
    assert list(world.data.glob("backups/*.db"))
    assert not [file for file in world.home.rglob("*") if file.is_file() and b"Zebra" in file.read_bytes()]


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


def test_none_is_a_number(world):
    world.promise("Coffee", limit=2, unit="cups")
    assert "kept, 0 of 2 cups" in world.night("03-02", "none")


def test_more_of_something_reverses_no_answer(world):
    world.promise("Calls", target=40, unit="calls")
    world.promise("Coffee", limit=2, unit="cups")
    world.night("03-02", "yes no")
    for id in (1, 2):
        log_amount(world, 1, id)
    assert world.today() == ["kept", "missed"]


def test_an_answer_that_was_asked_about_can_be_sent_again(world):
    world.promise("Steps", target=8000, unit="steps")
    assert "Send it as 8200" in world.night("03-02", "8.200")
    assert "kept, 8,200 of 8,000 steps" in world.say("8200").reply()


def test_an_amount_can_be_corrected(world):
    world.promise("Eating out", "weekly", limit=120, unit="USD")
    world.night("03-02", "850")
    assert "$85 of $120" in world.at("03-04 09:00").type("/promises total 1 $85 mon")
    fixed = [{"id": 1, "amount": 58, "total": True}]
    assert "$58 of $120" in world.agree("it was 58", "promise_record", results=fixed, day="2026-03-02")
    world.night("03-08", "0")
    assert "The week before ended at 1 of 1." in world.report("03-15 18:00")


def test_a_pause_can_be_shortened_and_resume_leaves_a_later_one(world):
    world.promise()
    world.type("/promises pause 1 2026-03-20 2026-03-25")
    world.type("/promises pause 1 2026-03-10")
    world.agree("only till Thursday", "promise_change", id=1, pause_until="2026-03-05")
    assert "paused until Mar 5" in world.type("/promises")
    world.type("/promises resume 1")
    assert "paused from Mar 20 until Mar 25" in world.type("/promises")


def test_skipping_a_one_off_costs_no_other_answer(world):
    world.promise()
    world.promise("Taxes", "once", due="2026-03-02")
    assert "cannot be skipped" in world.night("03-02", "yes skip")
    assert world.today() == ["kept", None]
