import shutil
from pathlib import Path

import pytest

from support.planner import pulse

FORMAT_1 = Path(__file__).parents[2] / "fixtures" / "companions-1"


@pytest.mark.parametrize("is_on", [True, False])
def test_the_planner_is_backed_up_with_the_ledger(world, make_world, is_on):
    listed = world.type("/planner")
    world.configure(planner=is_on)
    world.restart()
    world.checkin("03-02")
    other = make_world(planner=True)
    other.data.mkdir(parents=True, exist_ok=True)
    shutil.copy(world.data / "backups" / "planner-2026-03-02.db", other.data / "planner.db")
    assert other.type("/planner") == listed


def test_a_file_of_format_1_goes_on_working(make_world):
    world = make_world(start="03-12 21:30", planner=True)
    shutil.copytree(FORMAT_1, world.data)
    assert "Card 1, yes" in world.type("/planner answer yes")
    assert "waiting on The editor: notes" in pulse(world, "03-13 09:05")
    assert "⏰ Print" in pulse(world, "03-14 10:05")
    assert "(was: First person)" in world.type("/planner decision 6 revise Third person")
    assert "Saved goal 8" in world.type("/planner goal week Edit")
