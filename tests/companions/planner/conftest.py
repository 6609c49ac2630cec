import pytest


@pytest.fixture
def world(make_world):
    """Monday at 09:00, with the goals [1] and [2]."""
    world = make_world(planner=True, quiet_hours="22:00-07:00")
    world.type("/promises setup")
    world.type("/planner goal life Be a writer")
    world.type("/planner goal week Finish the draft --parent 1")
    return world
