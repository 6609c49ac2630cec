"""A reason is worded in the owner's language, and nothing is decided by its words."""

from dataclasses import replace

import pytest

from support.marked import languages_in, mark_languages
from support.world import mcp


@pytest.mark.parametrize(
    ("result", "reason"),
    [
        ("", "the tool returned nothing"),
        ('{"error": "down"}', "the tool said: down"),
        (mcp([]), "nothing is recorded for that time"),
    ],
)
def test_why_there_is_no_data(world, monkeypatch, result, reason):
    world.connect("get_workouts", lambda _: result)
    world.promise("Train", proof_tool="get_workouts", rule="minutes >= 30")
    world.type("/promises set language es")
    mark_languages(monkeypatch)
    assert f"«es»{reason}" in world.checkin("03-02")
    assert languages_in(world.type("/promises proof 1")) == {"es"}


def test_a_reading_in_one_language_is_mended_in_another(world, monkeypatch):
    workouts = []
    world.connect("get_workouts", lambda _: mcp(workouts))
    world.promise("Train", proof_tool="get_workouts", rule="count >= 1")
    world.type("/promises set language es")
    mark_languages(monkeypatch)
    world.checkin("03-02")
    world.type("/promises set language de")
    workouts += [{"date": "2026-03-02"}, {"date": "2026-03-03"}]
    assert "«de»1 record" in world.checkin("03-03")
    assert world.rows()[1]["streak"] == 2


def test_a_stored_rule_that_cannot_be_read_shows_the_owner_no_hint_for_the_model(world):
    world.connect("get_workouts", lambda _: mcp([]))
    world.promise("Train", proof_tool="get_workouts", rule="count >= 1")
    with (ledger := world.app.ledger()).transaction():
        version = ledger.promises()[0].versions[-1]
        ledger.add_version(1, replace(version, terms=replace(version.terms, rule="max(km) ~ 3")))
    assert "no data from get workouts: I cannot read the rule)" in world.checkin("03-02")
    assert "I cannot read the rule of promise #1" in world.type("/promises proof 1")
