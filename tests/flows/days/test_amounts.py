"""Amounts, weekly goals and limits."""


def log_amount(world, amount, id=1):
    return world.agree(f"that was {amount}", "promise_record", results=[{"id": id, "amount": amount}])


def test_an_answer_is_the_days_total_and_settles_it(world):
    world.promise("Calls", target=40, unit="calls")
    assert "25 of 40 calls" in log_amount(world, 25)
    assert "Calls: how many calls? (25 of 40 so far)" in world.checkin("03-02")
    assert "• Calls, today: 38 of 40 calls, 2 to go" in world.say("38").reply()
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


def test_none_is_a_number(world):
    world.promise("Coffee", limit=2, unit="cups")
    assert "kept, 0 of 2 cups" in world.night("03-02", "none")


def test_more_of_something_reverses_no_answer(world):
    world.promise("Calls", target=40, unit="calls")
    world.promise("Coffee", limit=2, unit="cups")
    world.night("03-02", "yes no")
    world.say("no").reply()
    for id in (1, 2):
        log_amount(world, 1, id)
    assert world.today() == ["kept", "missed"]
