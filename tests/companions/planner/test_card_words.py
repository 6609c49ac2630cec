"""A reply to "Is the draft finished?", whose yes closes the goal, that is more than yes or no."""

import pytest

from support.planner import card, is_draft_open, propose, pulse


@pytest.fixture
def world(world):
    card(world)
    pulse(world, "03-02 10:00")
    return world.at("03-02 10:05")


def wait_out_the_card(world):
    return "".join(pulse(world, f"03-02 {hour}:00") for hour in (12, 14, 16))


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        ("No, it's not finished, don't close it", "no"),
        ("nope still two chapters to go", "no"),
        ("yes the draft went off this morning", "yes"),
        ("card 1 yes and what a relief it is", "yes"),
    ],
)
def test_the_model_records_an_answer_that_the_words_bear_out(world, words, answer):
    result, reply = propose(world, words, "planner_card", id=3, answer=answer)
    assert result["ok"] and f"Card 1, {answer}" in reply and "waits" not in reply
    assert wait_out_the_card(world) == ""
    assert is_draft_open(world) == (answer == "no")


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        ("No, it's not finished, don't close it", "yes"),
        ("yes but the draft needs another pass", "yes"),
        ("yes the draft is nearly there", "yes"),
        ("yes the draft isn't there", "yes"),
        ("yes, I'd love a recipe for soup", "yes"),
        ("no problem, close the draft", "no"),
        ("no wait, let me look", "no"),
        ("todavía me faltan dos capítulos", "no"),
    ],
)
def test_any_other_answer_is_one_question(world, words, answer):
    result, reply = propose(world, words, "planner_card", id=3, answer=answer)
    assert reply == f"OK.\n\n{result['ask']}"
    assert f"Card 1, {answer}" in world.say("yes").reply()


def test_a_yes_about_money_is_always_asked_about(world):
    card(world, "Pay for the renewal?", "money", goal=1)
    pulse(world, "03-02 10:10")
    result, _ = propose(world, "yes do the renewal for me", "planner_card", id=4, answer="yes")
    assert result["ask"].startswith('Card 2, "Pay for the renewal?": agree to it?')


def test_a_no_that_the_owner_never_confirms_still_stops_silence(world):
    propose(world, "todavía me faltan dos capítulos", "planner_card", id=3, answer="no")
    wait_out_the_card(world)
    assert is_draft_open(world)


@pytest.mark.parametrize(
    "words",
    [
        "No way is it ready?",
        "not yet",
        "the draft needs a week",
        "leave that card",
        "wait",
        "hold on, tomorrow",
        "yes but leave it open",
    ],
)
def test_an_objection_stops_silence_even_if_the_model_records_nothing(world, words):
    assert "Card 1 now waits for your answer" in world.say(words).reply()
    wait_out_the_card(world)
    assert is_draft_open(world)


def test_talk_of_other_things_does_not(world):
    assert world.say("what is the weather in Lyon?").reply() == "OK."
    assert "went with my recommendation" in wait_out_the_card(world)


@pytest.mark.parametrize("then", ["no", "what time is it?"])
def test_silence_does_not_apply_a_yes_that_was_asked_about_and_not_confirmed(world, then):
    propose(world, "déjalo abierto", "planner_card", id=3, answer="yes")
    world.say(then).reply()
    wait_out_the_card(world)
    assert is_draft_open(world)
