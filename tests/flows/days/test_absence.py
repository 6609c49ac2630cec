"""An owner who goes quiet, and comes back."""


def days_with_a_message(world, days):
    return [day for day in days if world.checkin(f"03-{day:02}")]


def test_after_five_silent_checkins_one_message_a_week_is_sent(world):
    world.promise()
    assert days_with_a_message(world, range(2, 22)) == [2, 3, 4, 5, 6, 13, 20]


def test_any_message_brings_the_checkins_back(world):
    world.promise()
    days_with_a_message(world, range(2, 10))
    world.at("03-10 12:00").say("what is the weather like").reply()
    assert "1. Stretch: kept?" in world.checkin("03-10")


def back_after_three_weeks(world):
    world.promise()
    world.night("03-02", "yes")
    days_with_a_message(world, range(3, 25))
    return world.at("03-25 12:00")


def test_the_first_message_is_welcomed_and_a_yes_makes_the_gap_days_off(world):
    reply = back_after_three_weeks(world).say("hello again").reply()
    assert (
        "Welcome back. I had no answers from Mar 3 to Mar 24" in reply
        and "as days off for Stretch? (yes/no)" in reply
    )
    assert "Welcome" not in world.say("yes").reply()
    world.type("/promises done 1")
    assert world.rows()[1]["streak"] == 2


def test_an_owner_who_fills_the_gap_in_is_not_offered_days_off(world):
    words = "back! stretched every day since march 3"
    days = {"day": "2026-03-03", "until": "2026-03-24"}
    turn = back_after_three_weeks(world).say(words)
    world.provider.answer = {"acts": [{"do": "report", "ids": [1], "result": "kept", **days}]}
    assert turn.tool("promise_record", results=[{"id": 1, "kept": True}], user_quote=words, **days)["ok"]
    assert "days off" not in turn.reply()
    assert world.rows()[1]["streak"] == 23


def test_a_locked_promise_gets_no_days_off(world):
    world.stake()
    days_with_a_message(world, range(4, 14))
    reply = world.at("03-14 12:00").say("hello again").reply()
    assert "Welcome back" in reply and "days off" not in reply


def test_a_command_is_a_first_message_too(world):
    assert "Welcome back" in back_after_three_weeks(world).type("/promises")
    assert "paused from" in world.say("yes").reply()
    assert "Welcome" not in world.type("/promises")


def test_a_week_that_was_just_filled_in_is_not_offered_as_days_off(world):
    world.promise("Study", "weekly", target=12, unit="hours")
    world.promise("Floss")
    for day in range(2, 9):
        world.checkin(f"03-0{day}")
    world.provider.answer = {"acts": [{"do": "report", "ids": [1], "day": "2026-03-04", "amount": 5}]}
    turn = world.at("03-09 09:00").say("back! all I did was 5 hours on Wednesday")
    turn.tool("promise_record", results=[{"id": 1, "amount": 5}], day="2026-03-04", user_quote="5 hours")
    assert turn.reply().endswith("as days off for Floss? (yes/no)")
    world.say("yes").reply()
    assert "5 of 12 hours" in world.type("/promises week last")
