"""A frequent script leaves early only while its note is certainly right."""

import os
import time

import pytest

from accountability_partner.hermes import idle_notes


@pytest.fixture
def is_idle(world):
    """Runs the very lines that stand in the script."""
    script = {"os": os, "time": time}
    exec(idle_notes.SCRIPT_PART, script)
    world.promise(remind_at=["11:00"])
    world.job("reminders", "03-02 10:00")
    return lambda key="reminders": script["is_idle"](world.home / idle_notes.place(key))


def test_it_is_idle_until_the_next_reminder(world, is_idle):
    assert [is_idle() for when in ("03-02 10:05", "03-02 10:55", "03-02 11:00") if world.at(when)] == [
        True,
        True,
        False,
    ]


CHANGES = {
    "a new promise": lambda world: world.promise("Read", remind_at=["10:10"]),
    "a setting": lambda world: world.configure(warn_at="10:10"),
    "another zone": lambda world: world.fly_to("Asia/Tokyo"),
    "a clock set back": lambda world: world.at("03-02 08:00"),
    "no note": lambda world: (world.home / idle_notes.place("reminders")).unlink(),
    "a damaged note": lambda world: (world.home / idle_notes.place("reminders")).write_bytes(b"\xff 1"),
}


@pytest.mark.parametrize("change", CHANGES)
def test_any_change_voids_the_note(world, is_idle, change):
    assert is_idle()
    CHANGES[change](world)
    assert not is_idle()


def test_a_debt_wakes_the_errands(world, is_idle):
    world.stake()
    world.job("errands", "03-04 12:00")
    assert is_idle("errands")
    world.type("/promises miss 2")
    assert not is_idle("errands")
