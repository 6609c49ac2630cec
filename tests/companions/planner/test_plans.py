"""A planner write passes the same checks as a promise: a plain form, the reader, or a yes."""

import pytest

from support.planner import is_draft_open, propose


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ("Don't drop my draft goal", "dropped"),
        ("should I drop the draft?", "dropped"),
        ("I haven't finished the draft", "done"),
        ("I will finish the draft tomorrow", "done"),
    ],
)
def test_a_goal_is_not_closed_against_the_owners_words(world, words, status):
    result, _ = propose(world, words, "planner_goal", id=2, status=status)
    assert "ask" in result
    world.say("no").reply()
    assert is_draft_open(world)


def test_a_plain_form_needs_no_question(world):
    _, reply = propose(world, "finished the draft!", "planner_goal", id=2, status="done")
    assert "Goal 2 is done" in reply and world.provider.requests == []


@pytest.mark.parametrize(("day", "is_saved"), [("2026-03-06", True), ("2026-03-05", False)])
def test_the_reader_has_to_find_the_same_day(world, day, is_saved):
    world.provider.answer = {"acts": [{"do": "other", "verb": "add", "what": "llamar a Bo", "day": day}]}
    words = "remind me on Friday: llamar a Bo"
    result, _ = propose(world, words, "planner_followup", text="Llamar a Bo", when="Friday")
    assert result["ok"] == is_saved == ("Llamar a Bo" in world.type("/planner"))


def test_a_question_outlives_a_restart(world):
    propose(world, "quiero un agente", "planner_goal", title="Find an agent", horizon="year")
    world.restart()
    assert "Saved goal 3" in world.say("yes").reply()


def test_the_same_thing_twice_is_one_thing(world):
    for _ in range(2):
        world.type("/planner goal week finish the draft --parent 1")
        world.type("/planner followup 2 Friday Call")
    listed = world.type("/planner").lower()
    assert (listed.count("finish the draft"), listed.count("call")) == (1, 1)
