import re

import pytest

from support.planner import is_draft_open, propose, pulse


def test_a_write_needs_a_quote_from_this_message(world):
    result = world.say("hi").tool("planner_goal", title="Get rich", horizon="life", user_quote="get rich")
    assert "not in the user's current message" in result["error"]


@pytest.mark.parametrize("tool", ["planner_commit", "planner_followup"])
def test_an_id_of_another_kind_closes_nothing(world, tool):
    result, _ = propose(world, "I sent Sam the deck", tool, id=2, done=True)
    assert "2 is no" in result["error"] and is_draft_open(world)
    assert set(re.findall(r"\b(?:promise|planner)_\w+", result["error"])) <= world.manager._plugin_tool_names


def test_a_number_that_a_commitment_and_a_one_off_share_is_asked_about(world):
    world.agree("Bo owes me notes", "planner_commit", what="Send the notes", owed_by="Bo", when="Friday")
    for what in ("Call Al", "Call Cy", "Send the deck"):
        world.agree("I owe it", "planner_commit", what=what, owed_by="me", when="Friday")
    result, _ = propose(world, "sent the notes", "planner_commit", id=3, done=True)
    assert result["ask"].startswith('Item 3, "Send the notes": mark it done?')


def test_a_goal_takes_its_reason_and_follow_up_with_one_yes(world):
    goal = {"title": "Find an agent", "horizon": "quarter", "why": "I need one", "follow_up": "next Friday"}
    reply = world.agree("I want an agent", "planner_goal", **goal)
    assert "because I need one" in reply and "Fri, Mar 13 09:00" in reply


def test_a_revision_carries_its_new_choice(world):
    world.agree("first person", "planner_decide", choice="First person", reason="it is close", when="Friday")
    world.agree("make it third person", "planner_decide", id=3, outcome="revise", choice="Third person")
    assert "[3] Third person (was: First person)" in world.cron().tool("planner_status")["status"]


def test_a_follow_up_that_was_just_sent_can_be_snoozed(world):
    world.type("/planner followup 2 in an hour Call")
    pulse(world, "03-02 10:05")
    assert "follow-up 3 was just sent" in world.say("snooze that").context
    world.agree("snooze that", "planner_followup", id=3, when="in 1h", text="Call again")
    assert "⏰ Call again" in pulse(world, "03-02 11:10")


def test_another_person_can_neither_read_nor_write(world):
    world.promise()
    turn = world.say("drop the draft goal", sender="99")
    assert "status" not in turn.tool("planner_status")
    assert "error" in turn.tool("planner_goal", id=2, status="dropped", user_quote="drop the draft goal")
    assert is_draft_open(world)
