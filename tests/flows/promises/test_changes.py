"""New terms and time off."""


def test_a_pause_scales_a_weekly_goal_and_resume_takes_days_back(world):
    world.promise("Gym", "weekly", per_week=4)
    assert "paused from Thu, Mar 5 to Sun, Mar 8" in world.type("/promises pause 1 thu sun")
    assert world.rows()[1]["this_week"] == "0 of 2 this week"
    world.at("03-06 09:00").type("/promises resume 1")
    assert world.rows()[1]["this_week"] == "0 of 3 this week"


def test_a_one_off_can_be_moved_be_overdue_and_be_done(world):
    world.promise("Taxes", "once", due="2026-03-03")
    assert world.checkin("03-02") == ""
    assert "not due until Tue, Mar 3" in world.type("/promises miss 1")
    world.agree("move it", "promise_change", id=1, due="2026-03-05")
    assert world.checkin("03-03") == ""
    assert "1. Taxes: kept?" in world.checkin("03-05")
    assert "overdue" in world.at("03-06 09:00").type("/promises")
    world.type("/promises done 1")
    assert "You said 1, you did 1" in world.report("03-08 18:00")
    assert world.rows() == {}


def test_a_change_leaves_a_settled_day_alone(world):
    world.promise("Calls", target=40, unit="calls")
    world.night("03-02", "no")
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
