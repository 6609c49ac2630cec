"""Photos through the real gateway, with a scripted provider."""

import time
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from support.model_apis import ModelWithEyes
from support.pictures import jpeg
from support.world import World

pytestmark = pytest.mark.hermes


def make_promises(rig, *names):
    rig.install()
    with World(rig.home, rig.zone, start=datetime.now(ZoneInfo(rig.zone))) as world:
        world.provider.answer = {"colours": ["yellow", "green"]}
        for what in names:
            world.promise(what, proof_photo=what.lower())


def offer(rig, id, until, *photo, **about):
    rig.model.steps.extend([("promise_prove", {"id": id}), "Let me see."])
    rig.chat.send_photo(*photo, **about)
    return rig.settled(rig.chat.expect(until))


def test_a_match_another_scene_a_repeat_and_a_forward(rig):
    rig.model = ModelWithEyes({"shows": "a squat rack", "ids": [1]})
    rig.config["model"]["supports_vision"] = True
    make_promises(rig, "Gym", "Cooking")
    with rig.gateway():
        offer(rig, 1, "Gym: your photo shows a squat rack", jpeg())
        offer(rig, 2, "you have used it before", jpeg(), "dinner")
        origin = {"type": "hidden_user", "date": int(time.time()), "sender_user_name": "Ann"}
        offer(rig, 2, "it was forwarded", jpeg("blue"), forward_origin=origin)
        offer(rig, 2, "it shows a squat rack, and not cooking", jpeg("green"), "dinner")
        rig.model.sight = {"shows": "a pan of rice", "ids": [2]}
        offer(rig, 2, "Cooking: your photo shows a pan of rice", jpeg("white"), "done")


def test_with_a_provider_that_refuses_pictures_the_owner_is_asked(rig):
    rig.model.takes_pictures = False
    make_promises(rig, "Gym")
    with rig.gateway() as chat:
        rig.wait_for_line()
        assert "image_url is only supported" in offer(rig, 1, "I could not look at your picture", jpeg())
        assert "waits for one for these promises" in str(rig.model.turns()[0])
        chat.expect("Gym kept? (yes/no)")
        rig.talk("yes", "Good.", until="Gym, today: kept")
