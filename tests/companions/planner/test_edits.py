import pytest

from support.planner import card, propose, pulse


@pytest.mark.parametrize("verb", ["done", "drop"])
def test_a_follow_up_ends_with_its_goal(world, verb):
    world.type("/planner followup 2 in 1h Call")
    assert "Its 1 follow-up will not be sent" in world.type(f"/planner {verb} 2")
    assert pulse(world, "03-02 12:00") == ""
    assert "Goal 2 is" in world.type("/planner followup 2 in 1h Call")


def test_a_paused_goal_holds_its_follow_up_until_it_is_resumed(world):
    world.type("/planner followup 2 in 1h Call")
    world.type("/planner pause 2")
    assert pulse(world, "03-02 12:00") == ""
    world.type("/planner resume 2")
    assert "⏰ Call" in pulse(world, "03-02 12:05")


def test_the_owners_own_change_withdraws_a_card(world):
    card(world, goal=2, on_yes="set_goal_status", status="paused")
    pulse(world, "03-02 10:00")
    _, reply = propose(world, "finished the draft!", "planner_goal", id=2, status="done")
    assert "Card 1 needs no answer now" in reply and "waits" not in reply
    assert pulse(world, "03-02 12:00") == pulse(world, "03-02 14:00") == ""
