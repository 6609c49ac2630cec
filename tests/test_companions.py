"""Follow-through, the edit log and mood. The files in cases/ are model-written and model-labelled."""

import json
import re
from pathlib import Path
from types import SimpleNamespace

import pytest

from accountability_partner.companions import edit_log
from accountability_partner.companions.follow_through import Detector


@pytest.mark.parametrize(
    "file",
    sorted(Path(__file__).parent.glob("cases/*/follow_through.jsonl")),
    ids=lambda file: file.parent.name,
)
def test_labelled_replies(file):
    detector, cases = Detector(), [json.loads(line) for line in file.read_text().splitlines()]
    caught, interrupted = (
        [bool(detector.claims(each["reply"])) for each in cases if each["empty"] == empty]
        for empty in (True, False)
    )
    assert sum(caught) / len(caught) >= 0.9 and sum(interrupted) / len(interrupted) <= 0.02


def is_nudged(world, text, turn=None, earlier=(), tools=("follow_through",)):
    choice = SimpleNamespace(finish_reason="stop", message=SimpleNamespace(content=text, tool_calls=None))
    request = {
        "messages": [{"role": "user"}, *earlier],
        "tools": [{"function": {"name": name}} for name in tools],
    }
    (middleware,) = world.manager._middleware["llm_execution"]
    middleware(
        request=request, next_call=lambda _: SimpleNamespace(choices=[choice]), **(turn.ids if turn else {})
    )
    return choice.finish_reason == "tool_calls"


def test_a_claim_that_is_backed_up_is_left_alone(make_world):
    world = make_world(follow_through=True)
    call = {
        "role": "assistant",
        "tool_calls": [{"id": "1", "function": {"name": "cronjob", "arguments": "{}"}}],
    }
    for result, nudged in [('{"success": true}', False), ('{"success": false}', True)]:
        earlier = [call, {"role": "tool", "tool_call_id": "1", "content": result}]
        assert is_nudged(world, "I'll remind you at five.", earlier=earlier) == nudged
    world.promise()
    world.checkin("03-02")
    assert not is_nudged(world, "I've marked it as done. I'll check in tonight.", world.say("yes"))
    assert is_nudged(world, "I've marked it as done.", world.say("thanks"))


def test_follow_through_fails_open(make_world, monkeypatch):
    world = make_world(follow_through=True)
    (middleware,) = world.manager._middleware["llm_execution"]
    assert middleware(request={}, next_call=lambda _: "an unknown shape") == "an unknown shape"
    assert not is_nudged(world, "I'll send it shortly.", tools=())
    monkeypatch.setenv("FOLLOW_THROUGH_OFF", "1")
    assert not is_nudged(world, "I'll send it shortly.")


def edit(world, *paths, model="small", session="chat"):
    assert (
        world.hook("pre_verify", session_id=session, platform="cli", model=model, changed_paths=paths) == []
    )


def test_the_edit_log_keeps_one_record_a_turn(make_world):
    world = make_world(edit_log=True)
    world.say("one", session="old")
    edit(world, "a.md", model="large", session="old")
    for paths in (["a.py"], ["a.py", "b.py", "c.md"]):
        world.at(f"03-04 09:0{len(paths)}").say("two", platform="cli")
        edit(world, paths[0])
        edit(world, *paths)
    assert world.type("/edit-log").splitlines()[1:] == [
        "model  turns  files  median  top type  last",
        "small  2      4      2       .py       Mar 4 09:03",
    ]
    sizes = {
        view: len(world.type(f"/edit-log {view}").splitlines()) - 2
        for view in ("7d", "session", "all days", "types", "all recent 2")
    }
    assert sizes == {"7d": 2, "session": 1, "all days": 2, "types": 2, "all recent 2": 2}
    assert "I do not know '101'" in world.type("/edit-log recent 101")
    assert world.type("/edit-log clear") == "Deleted 3 records."


def test_the_edit_log_keeps_only_the_newest(make_world, monkeypatch):
    monkeypatch.setattr(edit_log, "KEPT", 3)
    world = make_world(edit_log=True)
    for number in range(5):
        edit(world, "a.py", model=f"m{number}")
    assert re.findall(r"m\d", world.type("/edit-log")) == ["m4", "m3", "m2"]


def test_the_edit_log_proves_a_promise(make_world):
    world = make_world(edit_log=True)
    world.type("/promises allow get_edit_log")
    world.promise("Change code", "weekdays", proof_tool="get_edit_log", rule="files >= 1")
    edit(world, "a.py", "b.py")
    assert "✓ Change code: 2 files" in world.checkin("03-02")
    assert "shows 0 files" in world.checkin("03-03")


def mood(world):
    return {name: float(value) for name, value in re.findall(r"(\w+) ([+-]?\d\.\d\d)", world.type("/mood"))}


def test_mood_moves_within_bounds_and_fades(make_world):
    world = make_world(mood=True)
    line = world.say("haha thanks, great job").context
    first = mood(world)
    assert "cheerful" in line and len(line.split()) < 25
    assert first["valence"] ** 2 + first["energy"] ** 2 == pytest.approx(0.35**2, abs=0.01)
    assert (first["warmth"], first["playfulness"]) == (0.52, 0.52)
    assert mood(world.at("03-02 15:00"))["valence"] == pytest.approx(first["valence"] / 2, abs=0.01)
    assert "back after 6 hours" in world.at("03-02 15:01").say("hello").context
    for _ in range(30):
        world.say("too long")
    assert mood(world)["directness"] == 0.9


def test_a_miss_makes_it_steadier_and_warmer(make_world):
    world = make_world(mood=True)
    world.promise()
    world.checkin("03-02")
    world.say("lol")
    before = mood(world)
    world.type("/promises answer no")
    after = mood(world)
    assert after["energy"] < before["energy"] and after["warmth"] > before["warmth"]
    assert after["valence"] == before["valence"]


def test_only_the_owners_own_words_move_it_and_it_can_be_turned_off(make_world):
    world = make_world(mood=True)
    world.promise()
    assert world.say("great job", sender="99").context == ""
    world.say('[Replying to: "great job"]\n\nno thanks')
    assert mood(world)["valence"] == 0
    world.say("thanks")
    world.type("/mood off")
    assert world.say("thanks").context == ""
    world.type("/mood on")
    world.type("/mood reset")
    assert mood(world)["warmth"] == 0.5


@pytest.mark.parametrize(
    ("reply", "is_empty"),
    [
        ("You're almost there!", False),
        ("Recorded in 1969, it was their last.", False),
        ("I'm getting a 404 from that URL.", False),
        ("I'll send the report shortly, let me know if you need anything else.", True),
        ("Does that help? I'll send the report shortly.", True),
        ("Let me check that for you:", True),
        ("Non preoccuparti, te lo mando a breve.", True),
        ("I saved your promise, and I'll check in tonight.", True),
    ],
)
def test_replies(reply, is_empty):
    assert bool(Detector().claims(reply)) == is_empty
    assert not Detector().claims("I'll track it and remind you each night.", is_tracked=True)
