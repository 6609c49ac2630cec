import json
import sqlite3
from contextlib import closing

import pytest

from support.planner import brief, pulse


def owe(world, when):
    world.type("/planner pause 2")  # so that it gets no nudge
    return world.agree("I owe Sam the deck", "planner_commit", what="Send the deck", owed_by="me", when=when)


def test_what_the_owner_owes_is_a_one_off_under_its_goal(world):
    world.agree("se lo debo", "planner_commit", what="Send the chapter", owed_by="me", when="Friday", goal=2)
    assert world.rows()[1]["promise"] == "Send the chapter (by Fri, Mar 6)"
    assert "Finish the draft (week)\n    • #1 Send the chapter: open" in world.type("/planner")


def test_its_hour_is_a_deadline_with_a_reminder_before_it(world):
    owe(world, "Friday 3pm")
    assert "#1 Send the deck (by Fri, Mar 6 15:00)" in world.type("/planner")
    assert "Send the deck (by Fri, Mar 6 15:00)" in brief(world, "03-06")
    assert "⏰" not in world.job("reminders", "03-06 13:55")
    assert world.job("reminders", "03-06 14:00") == "⏰ Send the deck: due at 15:00, in 1 h"
    assert "done by 15:00?" in world.job("reminders", "03-06 15:01")


@pytest.mark.parametrize("verb", ["done", "drop"])
def test_no_reminder_comes_once_it_is_closed(world, verb):
    owe(world, "Friday 3pm")
    world.at("03-06 10:00").type(f"/promises {verb} 1")
    assert world.job("reminders", "03-06 14:01") == ""
    assert "You owe" not in world.type("/planner")


def test_its_hour_and_reminder_move_with_it_to_another_day(world):
    owe(world, "Friday 3pm")
    world.agree("move the deck", "promise_change", id=1, due="2026-03-30")  # the clocks have changed by then
    assert "Send the deck (by Mon, Mar 30 15:00)" in world.type("/planner")
    assert "⏰" not in world.job("reminders", "03-30 13:55")
    assert "due at 15:00" in world.job("reminders", "03-30 14:01")


def test_a_deadline_of_format_2_still_gives_its_warning(world):
    world.type("/planner pause 2")
    deadline = {
        "text": "",
        "goal": None,
        "at": "2026-03-02T08:00:00Z",
        "due": "2026-03-06T14:00:00Z",
        "promise": 1,
    }
    with closing(sqlite3.connect(world.data / "planner.db")) as db, db:
        db.execute("INSERT INTO items VALUES (9, 'deadline', 'open', ?)", (json.dumps(deadline),))
        db.execute("PRAGMA user_version = 2")
    world.restart()
    assert pulse(world, "03-06 13:55") == ""
    assert "promise #1 is not done yet: it is due in an hour" in pulse(world, "03-06 14:01")
