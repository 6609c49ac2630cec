"""The reader through the real gateway, with a provider that reads, babbles, fails or hangs."""

import threading
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from support.model_apis import ModelAndReader
from support.rig import FRIEND, wait_for
from support.world import World

pytestmark = pytest.mark.hermes

QUESTION = "Gym kept? (yes/no)"


def hang_up():
    raise ConnectionResetError("the provider is down")


def record(words):
    return "promise_record", {"results": [{"id": 1, "kept": True}], "user_quote": words}


def test_a_bad_reader_leads_to_the_question_and_stalls_no_other_chat(rig):
    model = rig.model = ModelAndReader()
    rig.install(reader_trial=False)
    with World(rig.home, rig.zone, start=datetime.now(ZoneInfo(rig.zone))) as world:
        world.promise("Gym")
    is_over = threading.Event()

    def never():
        is_over.wait()
        return ""

    with rig.gateway() as chat:
        for words, model.reads in [("iron was lifted", lambda: "Sure thing!"), ("weights moved", hang_up)]:
            rig.talk(words, record(words), "Noted.", until=QUESTION)
            assert words in str(model.read_requests[-1])

        words, model.reads = "the barbell went up", never
        model.steps.extend([record(words), "Hello to you too.", "Noted."])
        try:
            chat.send(words)
            wait_for(lambda: words in str(model.read_requests[-1]), "the reader's request")
            chat.send("hello", FRIEND)
            # The model's steps are taken in order, so this one is the friend's only if they got in first.
            chat.expect("Hello to you too.", FRIEND)
            chat.expect(QUESTION)
        finally:
            is_over.set()
        rig.talk("no", until="nothing was changed")

        words = "today's iron session is in the books"
        model.reads = lambda: '{"acts": [{"do": "report", "ids": [1], "result": "kept"}]}'
        rig.talk(words, record(words), "Well done.", until="Gym, today: kept")

    assert not any("tools" in request or "Noted" in str(request) for request in model.read_requests)
