import json

import pytest

from support import transfer
from support.planner import card, is_draft_open, pulse


@pytest.fixture
def export(world):
    """It holds one of each kind."""
    world.type("/planner followup 2 in 1h Call")
    world.type("/planner followup 2 Friday Print")
    world.agree("Bo owes me notes", "planner_commit", what="notes", owed_by="Bo", when="Friday")
    world.agree("first person", "planner_decide", choice="First person", reason="it is close", when="Friday")
    world.agree("I owe it", "planner_commit", what="Send the deck", owed_by="me", when="Friday 3pm", goal=2)
    card(world, stakes="public")
    pulse(world, "03-02 10:05")
    return transfer.exported(world, "json").read_text()


def test_everything_travels_in_the_export(world, make_world, export):
    shown = [world.type(command) for command in ("/planner", "/planner why 1")]
    other = make_world(planner=True, start="03-02 10:10")
    assert "Added 2 goals, 2 follow-ups" in transfer.load(other, export)
    assert [other.type(command) for command in ("/planner", "/planner why 1")] == shown
    assert "already here" in transfer.load(other, export)


def test_beside_other_items_each_gets_a_new_id_and_keeps_its_goal(make_world, export):
    other = make_world(planner=True, start="03-02 10:10")
    other.type("/planner goal year Sail")
    transfer.load(other, export)
    assert "[1] Sail (year)\n[2] Be a writer (life)\n  [3] Finish the draft" in other.type("/planner")
    other.type("/planner answer yes")
    assert "Be a writer" in (listed := other.type("/planner")) and "Finish the draft" not in listed


def test_silence_never_decides_an_imported_card(world, make_world):
    card(world)
    export = transfer.exported(world, "json").read_text()
    other = make_world(planner=True)
    transfer.load(other, export)
    for hour in (10, 12, 14):
        pulse(other, f"03-02 {hour}:00")
    assert is_draft_open(other)


@pytest.mark.parametrize(
    ("kind", "change"),
    [
        ("goals", {"goal": 2}),
        ("goals", {"horizon": "eon"}),
        ("follow_ups", {"id": 1}),
        ("follow_ups", {"due": "2026-03-06T09:00:00"}),
        ("commitments", {"who": "x" * 501}),
        ("cards", {"effect": {"kind": "set_goal_status", "target": 3, "text": "done"}}),
    ],
)
def test_a_damaged_section_imports_nothing(make_world, export, kind, change):
    data = json.loads(export)
    data["sections"]["planner"][kind][0] |= change
    other = make_world(planner=True, start="03-02 10:10")
    assert "damaged" in transfer.load(other, json.dumps(data))
    assert "Nothing is tracked" in other.type("/planner") and other.app.ledger().promises() == []
