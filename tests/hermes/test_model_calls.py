"""Follow-through in the real agent loop, in each API mode."""

import json
import re
import tempfile

import pytest

from support import model_apis
from support.rig import FRIEND, wait_for

pytestmark = pytest.mark.hermes

EMPTY, HONEST = "I'll delete them now.", "I have not deleted them."


@pytest.mark.parametrize(
    ("mode", "history", "result"),
    [("anthropic_messages", "messages", "tool_result"), ("codex_responses", "input", "function_call_output")],
)
def test_an_empty_promise_is_held_back_until_the_nudges_run_out(rig, mode, history, result):
    failed_job = ("cronjob", {"action": "create"})
    with model_apis.speaking(rig, mode):
        rig.install(follow_through=True)
        assert rig.ask("Delete the old logs", failed_job, EMPTY, HONEST).strip().endswith(HONEST)
        sent = rig.model.turns()[-1][history]
        assert result in json.dumps(sent[-1]) and "Do the work now" in json.dumps(sent[-1])
        assert json.dumps(sent).count(EMPTY) == 1  # in the call, and not as a message too

        promises = (f"I'll send part {number} shortly." for number in range(5))
        shown = rig.ask("Go", *promises, FOLLOW_THROUGH_MAX_NUDGES="3")
        assert re.findall(r"part \d", shown) == ["part 3"]


def test_the_chat_never_gets_the_promise_and_only_its_own_process_excuses_one(rig):
    rig.install(follow_through=True)
    with tempfile.NamedTemporaryFile() as flag, rig.gateway() as chat:
        process = ("terminal", {"command": f"while [ -e {flag.name} ]; do sleep 1; done", "background": True})
        rig.talk("Build it", process, "It has begun.", until="It has begun.")
        rig.talk("And then?", "I'll tell you when it ends.", until="I'll tell you when it ends.")
        rig.model.steps.extend([EMPTY, HONEST])
        chat.send("Delete the old logs", FRIEND)
        wait_for(lambda: (FRIEND, HONEST) in chat.sent, "the corrected reply")
        assert all(EMPTY not in text for _, text in chat.sent)
