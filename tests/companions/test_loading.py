"""Companions are declared in manifests and load on first use, so that none can cost the guard."""

import json
import subprocess
import sys
import threading

import pytest

from accountability_partner.companions import planner
from support import schemas
from support.package import NAME, ROOT
from support.world import World

ALL_ON = {"planner": True, "follow_through": True, "edit_log": True, "mood": True}

REGISTER = """
import sys
from hermes_cli.plugins import PluginContext, PluginManager, PluginManifest
from tools.registry import registry
from support import package

context = PluginContext(PluginManifest(name="accountability-partner"), PluginManager())
before = set(sys.modules)
package.load().register(context)
assert registry.get_entry("planner_goal")
print(*set(sys.modules) - before)
"""


def test_registering_imports_no_companion_no_flow_and_no_pydantic(make_world):
    make_world(**ALL_ON)
    done = subprocess.run(
        [sys.executable, "-c", REGISTER], cwd=ROOT / "tests", capture_output=True, text=True
    )
    assert f"{NAME}.wiring" in done.stdout, done.stderr
    heavy = (f"{NAME}.companions", f"{NAME}.flows", "pydantic")
    assert [name for name in done.stdout.split() if name.startswith(heavy)] == []


def test_the_shipped_schemas_are_current():
    shipped = [ROOT / "tools.json", *ROOT.glob("companions/*.json")]
    assert {file: json.loads(file.read_text()) for file in shipped} == schemas.generated(), (
        "Run scripts/schemas"
    )


@pytest.fixture
def staked(make_world) -> World:
    world = make_world(planner=True)
    world.stake()
    world.restart()
    return world


def test_a_companion_that_fails_to_load_says_so_and_costs_nothing_else(staked, monkeypatch):
    monkeypatch.setattr(planner, "load", lambda app: 1 / 0)
    assert "planner did not load" in staked.type("/planner")
    assert "planner did not load" in staked.say("hi").tool("planner_status")["error"]
    assert not staked.cron().pay()
    assert "✓ Stretch" in staked.night("03-04", "yes")


def test_the_guard_does_not_wait_for_a_companion(staked, monkeypatch):
    began, may_end, ended = threading.Event(), threading.Event(), threading.Event()
    staked.night("03-04", "no")
    turn = staked.at("03-06 09:00").cron()
    turns = staked.app.turns
    staked.restart()
    staked.app.turns = turns

    def load_slowly(app):
        began.set()
        may_end.wait(30)
        ended.set()

    monkeypatch.setattr(planner, "load", load_slowly)
    loading = threading.Thread(target=staked.type, args=("/planner",))
    loading.start()
    began.wait()
    too_much, _ = turn.start("mcp__wallet__send", {"to": "Oxfam", "amount": 500})
    owed, _ = turn.start("mcp__wallet__send", {"to": "Oxfam", "amount": 20})
    assert (too_much["action"], owed, ended.is_set()) == ("block", {}, False)
    may_end.set()
    loading.join()


def test_a_companions_settings_are_listed_while_it_is_on(world):
    assert "`planner` off" in (listed := world.type("/promises set")) and "brief_at" not in listed
    assert "Restart Hermes" in world.type("/promises set planner on")
    assert "a whole number" in world.type("/promises set max_items lots")
    world.type("/promises set card_timeout 90 minutes")
    listed = world.type("/promises set")
    for line in (
        "`pulse_every` 5m",
        "`card_timeout` 90m",
        "`max_items` 5",
        "`brief_at` 08:00",
        "`deliver` none",
    ):
        assert line in listed
