"""The reader through Hermes's real clients, against providers that refuse, stall or are down."""

import json
import threading
import time
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from support import model_apis
from support.model_apis import ModelAndReader
from support.rig import Model
from support.world import World

pytestmark = pytest.mark.hermes

WORDS = "today's iron session is in the books"
RECORD = ("promise_record", {"results": [{"id": 1, "kept": True}], "user_quote": WORDS})
KEPT = '{"acts": [{"do": "report", "ids": [1], "result": "kept"}]}'


def report(rig, reply="Well done.", **settings):
    rig.install(reader_trial=False, **settings)
    with World(rig.home, rig.zone, start=datetime.now(ZoneInfo(rig.zone))) as world:
        world.promise("Gym")
    return rig.ask(WORDS, RECORD, reply)


@pytest.mark.parametrize("provider", ["anthropic", "lmstudio", "deepseek", "auto"])
def test_the_reader_goes_to_the_owners_own_address_and_asks_for_no_json_mode(rig, provider):
    rig.model = ModelAndReader(lambda: f"<think>Iron {{means}} weights.</think>\n{KEPT}")
    with model_apis.serving(rig.model) as url:
        address = url.replace("/v1", "/anthropic") if provider == "anthropic" else url
        rig.config["model"] |= {"provider": provider, "base_url": address}
        key = {"anthropic": "ANTHROPIC", "deepseek": "DEEPSEEK"}.get(provider, "OPENROUTER")
        rig.env[f"{key}_API_KEY"] = "sk-made-up-key"
        assert "Gym, today: kept" in report(rig)
        assert "✓ Reader" in rig.hermes("promises", "doctor")


@pytest.mark.parametrize("fault", ["slow", "down"])
def test_no_request_reaches_a_provider_that_the_owner_did_not_choose(rig, fault):
    is_over, other = threading.Event(), Model()

    def fail():
        if fault == "slow":
            is_over.wait()
        raise ConnectionResetError

    def reply():
        # The request outlives its deadline, and Hermes looks for another provider after its last try.
        time.sleep(10)
        return "Well done."

    rig.model = ModelAndReader(fail)
    with model_apis.serving(other) as url:
        key = {"id": "1", "auth_type": "api_key", "source": "manual", "access_token": "none", "base_url": url}
        (rig.home / "auth.json").write_text(json.dumps({"credential_pool": {"openrouter": [key]}}))
        del rig.config["model"]["api_key"]  # a local model needs none
        try:
            assert "Gym kept? (yes/no)" in report(rig, reply, reader_seconds=1)
        finally:
            is_over.set()
    assert rig.model.read_requests and "habit tracker" not in json.dumps(other.requests)
