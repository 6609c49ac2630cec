import pytest

from support.planner import brief, pulse


def owe(world, when):
    world.type("/planner pause 2")  # so that it gets no nudge
    return world.agree("I owe Sam the deck", "planner_commit", what="Send the deck", owed_by="me", when=when)


def test_what_the_owner_owes_is_a_one_off_under_its_goal(world):
    world.agree("se lo debo", "planner_commit", what="Send the chapter", owed_by="me", when="Friday", goal=2)
    assert world.rows()[1]["promise"] == "Send the chapter (by Fri, Mar 6)"
    assert "Finish the draft (week)\n    • #1 Send the chapter: open" in world.type("/planner")


def test_its_hour_is_kept_warned_of_and_reminded_of(world):
    owe(world, "Friday 3pm")
    assert "#1 Send the deck (by Fri, Mar 6 15:00)" in world.type("/planner")
    assert "Send the deck (by today 15:00)" in brief(world, "03-06")
    assert pulse(world, "03-06 13:55") == ""
    assert "Due today 15:00: Send the deck" in pulse(world, "03-06 14:01")
    assert "⏰ Send the deck" in world.job("reminders", "03-06 15:01")


@pytest.mark.parametrize("verb", ["done", "drop"])
def test_no_warning_comes_once_it_is_closed(world, verb):
    owe(world, "Friday 3pm")
    world.at("03-06 10:00").type(f"/promises {verb} 1")
    assert pulse(world, "03-06 14:01") == ""
    assert "Owed by you" not in world.type("/planner")


@pytest.mark.parametrize("moved_at", ["03-03 10:00", "03-06 14:30"])
def test_its_hour_and_warning_move_with_it_to_another_day(world, moved_at):
    owe(world, "Friday 3pm")
    pulse(world, moved_at)
    world.agree("move the deck", "promise_change", id=1, due="2026-03-30")  # the clocks have changed by then
    assert "Send the deck (by Mon, Mar 30 15:00)" in world.type("/planner")
    assert pulse(world, "03-30 13:55") == ""
    assert "Due today 15:00: Send the deck" in pulse(world, "03-30 14:01")


def test_an_hour_that_was_changed_is_not_warned_of(world):
    owe(world, "Friday 3pm")
    world.agree("make it 5pm", "promise_change", id=1, remind_at=["17:00"])
    assert "15:00" not in world.type("/planner") + pulse(world, "03-06 14:01")
