"""The weekly report, and the log."""


def test_a_week_with_one_miss(world):
    turn = world.say("I'll stretch every day")
    assert (
        turn.tool("promise_add", what="Stretch", cadence="daily", user_quote="I'll stretch every day")["id"]
        == 1
    )
    assert turn.reply("Good.") == (
        "Good.\n\nSaved #1: Stretch (daily).\nTo be asked each night, type /promises setup in this chat."
    )
    assert world.checkin("03-02") == "Check-in for Mon, Mar 2\n1. Stretch: kept?\nReply yes, no or skip."
    assert world.say("yes").reply() == "OK.\n\n✓ Stretch, today: kept (1-day streak)"
    for day in range(3, 9):
        world.night(f"03-0{day}", "no" if day == 5 else "yes")
    assert (
        world.report("03-08 22:00")
        == "Your week, Mar 2 to Mar 8\nYou said 7, you did 6.\n- Stretch: 6 of 7 days"
    )


def test_what_is_open_today_is_named_and_not_counted(world):
    world.promise("Stretch")
    world.promise("Gym", "weekly", per_week=3)
    for day in range(2, 8):
        world.night(f"03-0{day}", "yes yes" if day < 4 else "yes no")
    report = world.report("03-08 18:00")
    assert "You said 8, you did 8." in report
    assert "Today is still open, and left out, for: Stretch, Gym." in report


def test_a_late_report_covers_the_last_full_week(world):
    world.promise()
    world.night("03-02", "yes")
    assert "Mar 2 to Mar 8\nYou said 7, you did 1.\n- Stretch: 1 of 7 days, 6 with no answer" in world.report(
        "03-09 07:00"
    )
    assert "Mar 9 to Mar 15" in world.type("/promises week")
    assert "Mar 2 to Mar 8" in world.type("/promises week last")


def test_a_long_log_is_cut_and_says_so(world):
    for number in range(40):
        world.promise(f"Habit {number} {'x' * 90}")
    text = world.type("/promises log all")
    assert len(text) < 4000 and "cut to fit" in text


def test_a_week_with_nothing_to_count_has_no_score(world):
    world.promise()
    assert world.type("/promises week").splitlines()[1] == "Nothing to count yet."
    world.type("/promises pause all 2026-03-02 2026-03-08")
    assert world.report("03-09 07:00") == "Your week, Mar 2 to Mar 8\nNothing to count.\n- Stretch: 7 off"


def test_a_week_that_is_lost_with_a_day_to_go_counts_its_whole_target(world):
    world.promise("Gym", "weekly", per_week=3)
    for day in range(2, 8):
        world.at(f"03-0{day} 20:00").type("/promises miss 1")
    assert "You said 3, you did 0" in world.at("03-08 18:00").type("/promises week")
