"""The model is told when its text says more than the terms, and the owner sees only what will happen."""


def test_a_stake_that_cannot_rise_is_not_read_back_as_rising(world):
    turn = world.say(words := "gym daily or $10 to Tom, doubling each time")
    stake = {"consequence": "$10 to Tom, doubling each time", "max_amount": 10, "pay_to": "Tom"}
    result = turn.tool("promise_add", what="Gym", cadence="daily", user_quote=words, **stake)
    assert "rise_to" in result["warning"]
    assert "Gym (daily); if missed: send 10 USD to Tom?" in turn.reply()
    assert "doubling" not in world.say("yes").reply() + world.type("/promises")


def test_a_change_takes_the_old_schedule_out_of_the_name(world):
    world.promise("Gym 3x a week", "weekly", per_week=3)
    turn = world.say(words := "twice is enough")
    assert "3x a week" in turn.tool("promise_change", id=1, per_week=2, user_quote=words)["warning"]
    turn.reply()
    world.say("yes").reply()
    assert world.rows()[1]["promise"] == "Gym (2x a week)"
