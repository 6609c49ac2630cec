"""The nightly check-in, and which day an answer goes to."""

import pytest


def test_with_nothing_promised_the_jobs_are_silent(world):
    assert world.checkin("03-02") == world.report("03-08 18:00") == ""
    job = world.cron()
    job.tool("promise_checkin")
    assert job.reply("Hello!") == "[SILENT]"


def test_a_met_weekly_goal_is_not_asked_until_next_week(world):
    world.promise("Gym", "weekly", per_week=2)
    world.night("03-02", "yes")
    world.night("03-03", "yes")
    assert world.checkin("03-04") == ""
    assert "Gym: kept? (0 of 2 this week)" in world.checkin("03-09")


def test_yesterday_is_asked_once_more_after_tonight(world):
    world.promise("Stretch")
    world.promise("No alcohol")
    world.checkin("03-02")
    assert world.checkin("03-03").splitlines()[1:6] == [
        "1. Stretch: kept?",
        "2. No alcohol: stayed clean?",
        "Still open from Mon, Mar 2:",
        "3. Stretch: kept?",
        "4. No alcohol: stayed clean?",
    ]
    assert "Still open: 3. Stretch (yesterday), 4." in world.say("yes slipped").reply()
    world.say("yes slipped").reply()  # delivered twice
    assert world.rows()[1]["streak"] == 1
    world.say("3 yes").reply()
    assert world.rows()[1]["streak"] == 2
    assert "Still open from" not in world.checkin("03-04")


@pytest.mark.parametrize("when", ["03-03 00:30", "03-03 11:00"])
def test_a_late_job_asks_about_its_own_day_and_leaves_tonight_alone(world, when):
    world.promise()
    assert "Mon, Mar 2" in world.job("nightly-checkin", when)
    assert world.job("nightly-checkin") == ""
    world.say("yes").reply()
    assert "Check-in for Tue, Mar 3\n1. Stretch: kept?\nReply" in world.checkin("03-03")


def test_in_the_small_hours_today_is_the_day_that_was_asked(world):
    world.promise()
    world.checkin("03-02")
    result = (
        world.at("03-03 01:00")
        .say("I stretched today")
        .tool("promise_record", results=[{"id": 1, "kept": True}], user_quote="I stretched")
    )
    assert result["day"] == "2026-03-02"


def test_a_report_on_the_next_day_is_no_answer_to_last_night(world):
    world.promise()
    world.checkin("03-02")
    for text in ("I stretched today", "stretched"):
        assert world.at("03-03 08:00").say(text).reply() == "OK."
    assert "Stretch, yesterday: kept" in world.say("stretch yes").reply()


def test_a_reply_to_an_older_checkin_goes_to_its_day(world):
    world.promise()
    monday = world.checkin("03-02")
    world.night("03-03", "no")
    assert "Stretch, yesterday: kept" in world.say(f'[Replying to: "{monday}"]\n\nyes').reply()
    assert world.today() == ["missed"]


def test_a_lone_yes_counts_only_if_it_is_for_the_checkin(world):
    world.promise()
    question = world.checkin("03-02")
    world.say('[Replying to: "Shall I drop Stretch?"]\n\nno').reply()
    world.say("yes").reply()
    assert world.today() == [None]
    world.say(f'[Replying to: "{question}"]\n\nyes').reply()
    assert world.today() == ["kept"]


def test_the_answer_command_shows_and_answers(world):
    assert "No question is open" in world.type("/promises answer")
    world.promise()
    question = world.checkin("03-02")
    world.say("something else").reply()
    assert world.type("/promises answer") == question
    assert "could not read" in world.type("/promises answer perhaps")
    assert "kept" in world.type("/promises answer yes")


def test_the_gateway_takes_a_clean_answer_without_the_model(world):
    world.promise("Stretch")
    world.promise("Read")
    world.checkin("03-02")
    assert world.chat("yes no", sender="99") is None
    assert world.chat("no worries") is None
    assert "✗ Read, today: missed" in world.chat("yes no")


def test_a_job_sends_the_ledgers_text_and_not_the_models(world):
    world.promise()
    job = world.at("03-02 21:00").cron()
    message = job.tool("promise_checkin")["message"]
    assert job.reply("All done, well done!") == message
    assert world.cron().reply("The weather is fine.") == "The weather is fine."


def test_one_yes_to_several_items_is_pointed_out(world):
    world.promise("Stretch")
    world.promise("Read")
    assert "it is not saved" in world.night("03-02", "yes")
    assert world.today() == [None, None]


def test_a_sweeping_answer_reverses_nothing_that_was_already_said(world):
    world.promise("Stretch")
    world.checkin("03-02")
    world.type("/promises done 1")
    assert world.say("no").reply() == "OK."
    world.promise("Read")
    world.night("03-03", "2 no")
    world.say("all done")
    assert world.today() == ["kept", "missed"] and world.rows()[1]["streak"] == 2
