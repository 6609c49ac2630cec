"""A reminder is a question."""

import pytest


@pytest.fixture
def reminded(world):
    """Last night's Floss is still open when the reminder to swim comes."""
    world.promise("Floss")
    world.promise("Swim", "weekdays", days=["tue"], remind_at=["07:00"])
    world.checkin("03-02")
    assert world.job("reminders", "03-03 07:01") == "⏰ Swim"
    return world.at("03-03 07:45")


@pytest.mark.parametrize("text", ["done", "Done!", "✅", "hecho", "swim done", "yes, done"])
def test_done_answers_it_with_no_model(reminded, text):
    assert reminded.chat(text) == "✓ Swim, today: kept (1-day streak)"
    assert "Floss" in reminded.chat("/promises answer")


@pytest.mark.parametrize("text", ["yes", "no", "👍", "ok", "not today"])
def test_a_yes_or_no_may_be_for_either_and_settles_neither(reminded, text):
    assert reminded.chat(text) is None
    turn = reminded.say(text)
    assert 'reminder of these: [{"id": 2, "what": "Swim"' in turn.context
    assert [row["streak"] for row in reminded.rows().values()] == [0, 0] and reminded.today() == [None, None]


@pytest.mark.parametrize("text", ["1 yes", "floss done", "all done", "all good"])
def test_the_check_in_can_still_be_answered(reminded, text):
    assert reminded.chat(text) == "✓ Floss, yesterday: kept (1-day streak)"


def test_after_other_talk_done_is_for_the_agent(reminded):
    reminded.say("please rename my notes").reply()
    assert reminded.chat("done") is None
    reminded.say("done").reply()
    assert reminded.today() == [None, None]


def test_the_reader_knows_of_it(reminded):
    reminded.provider.answer = {"acts": [{"do": "report", "ids": [2], "result": "kept"}]}
    turn = reminded.say("just got out of the water")
    assert turn.tool("promise_record", results=[{"id": 2, "kept": True}], user_quote="just got out")["ok"]
    assert "reminded them to do #2 on 2026-03-03" in str(reminded.provider.requests[-1])


def test_done_is_no_yes_to_an_earlier_question(world):
    world.promise("Swim", remind_at=["10:00"])
    turn = world.say("hmm")
    turn.tool("promise_drop", id=1, user_quote="hmm")
    assert "Drop #1" in turn.reply()
    world.job("reminders", "03-02 10:01")
    world.say("done, felt great").reply()
    assert world.today() == ["kept"] and "felt great" in world.type("/promises log")


def test_done_asks_for_the_number_that_decides(world):
    world.promise("Run", "weekly", target=20, unit="km", remind_at=["10:00"])
    world.job("reminders", "03-02 10:01")
    assert world.chat("done").startswith("Run: how many km?")
    assert "5 of 20 km this week" in world.chat("5 km")


def test_of_two_reminded_at_once_each_is_named(world):
    for name in ("Swim", "Pills"):
        world.promise(name, remind_at=["10:00"])
    world.job("reminders", "03-02 10:01")
    assert world.chat("done") is None
    world.chat("pills done")
    assert world.today() == [None, "kept"]
    assert world.chat("done").startswith("✓ Swim")


def test_a_reminder_that_is_moved_to_a_past_hour_waits_for_tomorrow(world):
    world.promise("Pills", remind_at=["20:00"])
    world.job("reminders", "03-02 20:01")
    world.at("03-03 15:00").agree("at 8 instead", "promise_change", id=1, remind_at=["08:00"])
    assert world.job("reminders", "03-03 15:05") == ""
    assert world.job("reminders", "03-04 08:01") == "⏰ Pills"


@pytest.mark.parametrize("text", ["2", "+2", "+8"])
def test_a_number_that_may_be_more_of_it_goes_to_the_agent(world, text):
    world.promise("Water", target=8, unit="glasses", remind_at=["10:00"])
    world.type("/promises total water 6")
    world.job("reminders", "03-02 10:01")
    assert world.chat(text) is None
