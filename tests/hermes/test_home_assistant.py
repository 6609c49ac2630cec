"""Hermes's own ha_call_service as a consequence, against a stand-in for Home Assistant on loopback."""

import json
import os
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

TOOL = "ha_call_service"
TV_OFF = {"domain": "switch", "service": "turn_off", "entity_id": "switch.tv"}
LIGHT_ON = {"domain": "light", "service": "turn_on", "entity_id": "light.kitchen"}


class HomeAssistant(BaseHTTPRequestHandler):
    def do_POST(self):
        entity = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["entity_id"]
        self.server.calls.append(entity)
        self.send_response(self.server.status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps([{"entity_id": entity, "state": self.path.rpartition("_")[2]}]).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def house(world):
    pytest.importorskip("tools.homeassistant_tool", reason="this Hermes does not ship the tool")
    pytest.importorskip("aiohttp", reason="the tool needs Hermes's homeassistant extra")
    with HTTPServer(("127.0.0.1", 0), HomeAssistant) as server:
        server.calls, server.status = [], 200
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        # The world puts the environment back when it closes.
        os.environ.update(HASS_URL=f"http://127.0.0.1:{server.server_port}", HASS_TOKEN="test")
        world.promise(consequence="no TV", enforcer_tool=TOOL, enforcer_args=TV_OFF, starts="2026-03-04")
        yield server
        server.shutdown()


def use(turn, args):
    """Whether the real tool ran."""
    from tools.registry import registry

    directive, end = turn.start(TOOL, args)
    end(*(('{"error": "blocked"}', "blocked") if directive else (registry.dispatch(TOOL, args),)))
    return not directive


def test_a_locked_miss_turns_the_tv_off_once(world, house):
    world.agree("lock it in", "promise_lock", id=1, until="2026-04-01")
    world.checkin("03-04")
    turn = world.say("no")
    assert [use(turn, each) for each in (LIGHT_ON, TV_OFF, LIGHT_ON)] == [False, True, True]
    assert "no TV, done ✓" in turn.reply()
    assert not use(world.cron(), TV_OFF) and house.calls == ["switch.tv", "light.kitchen"]


def test_a_refusal_by_the_house_is_no_success_and_leaves_the_lights_free(world, house):
    world.night("03-04", "no")
    world.type("/promises approve 1")
    house.status = 401
    assert use(world.cron(), TV_OFF) and world.owed() == ["unknown"]
    assert use(world.cron(), LIGHT_ON) and house.calls == ["switch.tv", "light.kitchen"]


def test_a_debt_that_waits_for_a_yes_leaves_the_lights_free(world, house):
    world.night("03-04", "no")
    assert use(world.at("03-05 07:00").cron(), LIGHT_ON) and not use(world.cron(), TV_OFF)


def test_the_owner_can_still_turn_the_tv_off(world, house):
    turn = world.say("telly off please")
    assert not use(turn, TV_OFF) and "Let it run once" in turn.reply()
    assert use(world.say("yes"), TV_OFF)
