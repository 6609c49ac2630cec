"""The real gateway's Matrix adapter, with a real Synapse."""

import html
import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from support import synapse
from support.model_apis import ModelWithEyes
from support.pictures import jpeg
from support.rig import IS_022
from support.shared_clock import SharedClock
from support.synapse import Room
from support.world import World

pytestmark = [
    pytest.mark.hermes,
    pytest.mark.skipif(IS_022, reason="Matrix is tested on Hermes 0.19"),
    pytest.mark.skipif(not synapse.IS_INSTALLED, reason="needs Synapse: scripts/test --synapse"),
]

WORDS = "I'll stretch every day"
PROMISE = {"what": "Stretch", "cadence": "daily", "user_quote": WORDS}


@pytest.fixture
def server(tmp_path):
    with synapse.running(tmp_path / "synapse") as server:
        yield server


def at(rig, day, time):
    """In the past, because the adapter drops what Synapse dates before the gateway's start."""
    return datetime.fromisoformat(f"2026-03-{day:02} {time}").replace(tzinfo=ZoneInfo(rig.zone))


def shown(content):
    """The text that a client draws."""
    if "formatted_body" not in content:
        return content["body"]
    return html.unescape(re.sub(r"<[^>]*>", "", content["formatted_body"]))


def garbled(room):
    """Messages in which Markdown made a heading of "#1", or took a <name> for a tag."""
    return [
        each
        for each in room.said()
        if re.search(r"<h\d", each.get("formatted_body", ""))
        or any(slot not in shown(each) for slot in re.findall(r"<\w+>", each["body"]))
    ]


def test_a_promise_is_made_reminded_asked_and_reported_and_a_second_person_is_refused(rig, server):
    bot, sam, kim = map(server.register, ("Hermes", "Sam", "Kim"))
    room, kims = Room(bot, sam), Room(bot, kim)
    rig.use_platform("matrix", server.hermes_env(bot, [sam, kim], home=kims))
    rig.install()
    clock = SharedClock(rig, at(rig, 7, "19:31"))  # a Saturday
    with rig.gateway():
        room.send("/promises setup")
        assert "every day at 21:00" in shown(rig.settled(room.expect("Set up")))
        rig.model.steps.extend([("promise_add", PROMISE | {"remind_at": ["20:00"]}), "Good plan."])
        room.send(f"{WORDS}. Remind me at 20:00")
        rig.settled(room.expect("reminder at 20:00? (yes/no)"))  # the scripted model is no reader
        room.send("yes")
        assert "Saved #1" in shown(rig.settled(room.expect("Saved")))

        clock.move_to(at(rig, 7, "20:00"))
        room.expect("⏰ Stretch")
        clock.move_to(at(rig, 7, "21:00"))
        room.expect("1. Stretch: kept?")

        kims.send("/promises")
        rig.settled(kims.expect("someone else"))
        miss = {"results": [{"id": 1, "kept": False}], "user_quote": "no"}
        rig.model.steps.extend([("promise_record", miss), "Done talking."])
        kims.send("no")
        kims.expect("Done talking.")
        assert "someone else" in rig.model.turns()[-1]["messages"][-1]["content"]
        turns = len(rig.model.turns())

        room.send("yes")
        rig.settled(room.expect("✓ Stretch, today: kept"))
        room.send("!promises")
        assert "#1 Stretch" in shown(rig.settled(room.expect("1-day streak")))
        room.send("/promises people")
        assert "/promises invite <name>" in shown(rig.settled(room.expect("Nobody is invited")))
        room.send("/promises help")
        assert "<id> is a number" in shown(room.expect("is a number"))

        clock.move_to(at(rig, 8, "18:00"))
        room.expect("you did 1")
        assert sam.download(room.expect("m.image", "msgtype")["url"]).startswith(b"\x89PNG")

    assert garbled(room) == []
    assert "Stretch" not in str(kims.said())
    assert len(rig.model.turns()) == turns


def test_in_a_room_of_three_the_checkin_is_in_no_thread_and_an_answer_may_mention_the_bot(rig, server):
    bot, sam, kim = map(server.register, ("Hermes", "Sam", "Kim"))
    room = Room(bot, sam, kim)
    rig.use_platform("matrix", server.hermes_env(bot, [sam, kim], home=Room(bot, kim)))
    rig.install()
    clock = SharedClock(rig, at(rig, 7, "20:31"))
    with rig.gateway():
        room.send("/promises setup")
        assert room.expect("Set up")["m.relates_to"]["rel_type"] == "m.thread"  # Hermes opens one
        rig.model.steps.extend([("promise_add", PROMISE), "Good plan."])
        room.mention(WORDS)
        assert "Saved #1" in shown(room.expect("Good plan."))

        clock.move_to(at(rig, 7, "21:00"))
        assert "m.relates_to" not in room.expect("1. Stretch: kept?")
        room.mention("1 yes")
        room.expect("✓ Stretch, today: kept")

    assert garbled(room) == []
    assert len(rig.model.turns()) == 2


def test_a_photo_proves_a_day(rig, server):
    bot, sam = map(server.register, ("Hermes", "Sam"))
    room = Room(bot, sam)
    rig.use_platform("matrix", server.hermes_env(bot, [sam], home=room))
    rig.model = ModelWithEyes({"shows": "a squat rack", "ids": [1]})
    rig.install()
    with World(rig.home, rig.zone, start=datetime.now(ZoneInfo(rig.zone))) as world:
        world.provider.answer = {"colours": ["yellow", "green"]}
        world.app.ledger().bind(f"matrix:{sam.id}")
        world.app.ledger().bind("telegram:77")
        world.promise("Gym", proof_photo="a gym")
    with rig.gateway():
        rig.model.steps.extend([("promise_prove", {"id": 1}), "Let me see."])
        room.send("IMG_1.jpg", msgtype="m.image", url=sam.upload(jpeg()), info={"mimetype": "image/jpeg"})
        room.expect("Gym: your photo shows a squat rack")
