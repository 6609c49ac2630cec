"""What is said after a miss, and how a long effort is shown."""

import pytest


def nights(world, first, answers):
    return [world.night(f"03-{day:02}", answer) for day, answer in enumerate(answers.split(), first)]


def test_a_miss_is_told_with_what_stands_and_the_comeback_is_named(world):
    world.promise("Floss")
    *_, miss, back, after = nights(world, 2, "yes yes skip yes no yes yes")
    assert miss.endswith("missed (you have kept 3 of the last 4 days)")
    assert back.endswith("kept (back on track: 4 of the last 5 days)")
    assert after.endswith("kept (2-day streak, best 3 days)")


def test_three_misses_bring_one_question_and_its_answer_is_a_note(world):
    world.promise("Floss")
    assert ["in the way" in each for each in nights(world, 2, "no no no")] == [False, False, True]
    assert "note on Floss" in world.say("I keep running out of it").reply()
    assert world.say("and I am tired").reply() == "OK."
    assert "running out" in world.type("/promises month") and world.today() == ["missed"]
    assert not any("in the way" in each for each in nights(world, 5, "no " * 22))


@pytest.mark.parametrize(
    ("when", "message"),
    [("03-04 21:15", "what's the weather?"), ("03-04 21:15", "ok"), ("03-05 09:00", "book a table")],
)
def test_another_message_is_no_answer_to_it(world, when, message):
    world.promise("Floss")
    nights(world, 2, "no no no")
    assert world.at(when).say(message).reply() == "OK."


@pytest.mark.parametrize("is_staked", [False, True])
def test_a_week_that_is_out_of_reach_is_asked_about_only_for_a_stake(world, is_staked):
    if is_staked:
        world.stake("Gym", cadence="weekly", per_week=6, starts=None, until=None)
    else:
        world.promise("Gym", "weekly", per_week=6)
    nights(world, 2, "no no")
    assert ("1. Gym" in world.checkin("03-04")) == is_staked
    assert "1. Gym" in world.checkin("03-09")


def test_days_since_a_slip_outlive_silence_and_months(world):
    world.promise("Smoking", clean_since="2026-02-20")
    assert "10 days since the last slip" in world.type("/promises")
    world.night("03-04", "slipped")
    assert "a fresh start" in world.type("/promises")
    for _ in range(2):  # the second time from its tally
        assert "88 days since the last slip" in world.at("06-01 09:00").type("/promises")
    assert world.rows()[1]["streak"] == 0


def test_a_challenge_counts_its_days_and_closes_once(world):
    world.promise("Cold shower", ends="2026-03-05")
    assert "(day 1 of 4)" in world.checkin("03-02")
    world.say("yes").reply()
    replies = nights(world, 3, "no yes yes")
    assert ["🏁" in each for each in replies] == [False, False, True]
    assert replies[-1].endswith("Cold shower is over: you kept 3 of 4 days.")


@pytest.mark.parametrize(
    ("done", "pace"), [(2, "3 behind an even pace"), (5, "on pace"), (9, "4 ahead of an even pace")]
)
def test_a_long_total_is_held_against_an_even_pace(world, done, pace):
    world.promise("Books", "once", due="2026-12-31", target=24, unit="books")
    assert world.at("05-04 12:00").type(f"/promises total 1 {done}").endswith(pace)


def test_a_message_that_leads_to_a_tool_is_no_answer_to_it(world):
    world.promise("Floss")
    nights(world, 2, "no no no")
    turn = world.say("mail my lawyer the account number")
    turn.outside("send_mail", {})
    assert turn.reply() == "OK." and "lawyer" not in world.type("/promises log")


def test_a_slip_from_before_the_days_were_counted_still_counts(world):
    world.promise("No smoking")
    world.night("03-05", "slipped")
    world.at("03-09 09:00").agree("clean since March", "promise_change", id=1, clean_since="2026-03-01")
    assert "3 days since the last slip" in world.type("/promises")
