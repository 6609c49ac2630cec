from support.planner import brief, pulse


def test_a_still_goal_gets_one_nudge_until_a_kept_promise_moves_it(world):
    world.type("/promises set stale_after 2d")
    world.promise("Write")
    world.agree("attach it", "planner_goal", id=2, promise=1)
    assert ["No movement" in pulse(world, f"03-0{day} 12:00") for day in (3, 4, 5)] == [False, True, False]
    world.type("/promises done 1")
    assert ["No movement" in pulse(world, f"03-0{day} 13:00") for day in (6, 7)] == [False, True]


def test_a_week_goal_rolls_over_once_a_week(world):
    days = [day for day in range(3, 18) if "rolls over" in pulse(world, f"03-{day:02} 09:05")]
    assert days == [9, 16]
    assert "Finish the draft (week) · in its week 3" in world.type("/planner")


def test_a_goal_set_on_sunday_is_for_the_coming_week(world):
    world.at("03-08 19:00").type("/planner goal week Pitch")
    assert "'Pitch' rolls over" not in pulse(world, "03-09 09:05")
    assert "'Pitch' rolls over" in pulse(world, "03-16 09:05")


def test_the_report_and_the_brief_show_promises_under_their_goals(world):
    world.promise("Write")
    world.promise("Floss")
    world.type("/planner attach 2 1")
    world.night("03-02", "all yes")
    for text in (brief(world, "03-03"), world.report("03-08 18:00")):
        assert text.index("Floss") < text.index("🎯 Finish the draft") < text.index("Write")
        assert "No goal" not in text


def test_what_serves_no_goal_says_nothing_of_goals(world):
    world.type("/planner followup in 1h Call")
    assert pulse(world, "03-02 10:05") == "⏰ Call\n/planner why 1"
    assert "goal" not in world.type("/planner why").lower()
