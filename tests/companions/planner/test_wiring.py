import argparse

import pytest

from support.planner import pulse


def hermes_planner(world, *words):
    command, parser = world.manager._cli_commands["planner"], argparse.ArgumentParser()
    command["setup_fn"](parser)
    command["handler_fn"](parser.parse_args(words))


def test_the_tree_reaches_the_model_once_and_due_lines_only_when_due(world):
    assert "  [2] Finish the draft (week)" in world.say("hi", is_first_turn=True).context
    assert world.say("hi").context == ""
    world.type("/planner followup 2 in 1h Call")
    assert "follow-up 3: Call" in world.at("03-02 10:01").say("hi").context


@pytest.mark.parametrize("words", ["", "list", "why", "why 1", "brief"])
def test_hermes_planner_shows_what_the_chat_shows(world, capsys, words):
    world.type("/planner followup 2 in 1h Call")
    pulse(world, "03-02 10:05")
    capsys.readouterr()
    hermes_planner(world, *words.split())
    assert capsys.readouterr().out.strip() == world.type(f"/planner {words}")


def test_hermes_planner_fails_aloud(world):
    with pytest.raises(SystemExit, match="There is no message 7"):
        hermes_planner(world, "why", "7")


def test_a_damaged_planner_costs_the_promises_nothing(world):
    world.promise()
    for file in world.data.glob("planner.db*"):
        file.unlink()
    (world.data / "planner.db").write_bytes(b"not a database" * 100)
    world.restart()
    assert "⚠" in world.type("/planner") and pulse(world, "03-02 10:00") == ""
    assert "✓ Stretch" in world.night("03-02", "yes")
    assert "Stretch: 1 of" in world.report("03-08 18:00")
