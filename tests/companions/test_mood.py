import re
import shutil
from pathlib import Path

import pytest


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
    ("words", "tone"),
    [
        ("great", "cheerful"),
        ("Nice!", "cheerful"),
        ("wrong", "gentle"),
        ("it's broken", "gentle"),
        ("ughhh", "gentle"),
        ("useless", "gentle"),
        ("great, broken again", "gentle"),
        ("no, wrong file", "gentle"),
        ("just tell me", "brief"),
        ("so tired", "calm"),
        ("bit stressed today", "calm"),
    ],
)
def test_everyday_words_move_it(make_world, words, tone):
    assert tone in make_world(mood=True).say(words).context


@pytest.mark.parametrize(
    "words",
    [
        "not that tired",
        "nothing wrong with it",
        "what's wrong with this query?",
        "don't get me wrong",
        "it would be nice to have a chart",
        "the capital of Great Britain",
        'translate "this is useless"',
        "explain `broken pipe`",
    ],
)
def test_the_same_words_in_another_sense_do_not(make_world, words):
    assert "be even, steady;" in make_world(mood=True).say(words).context


@pytest.mark.parametrize(
    ("words", "note"), [("ugh, wrong and useless", "unhappy"), ("rough day, thanks anyway", "hard time")]
)
def test_a_setback_shows_in_the_next_line_however_cheerful_it_was(make_world, words, note):
    world = make_world(mood=True)
    for _ in range(10):
        before = world.say("haha great, thanks").context
    assert "cheerful, lively" in before and "playful" in before
    for _ in range(8):
        line = world.say(words).context
        assert "be gentle" in line and note in line and not re.search("lively|playful", line)
    assert note not in world.say("and the other file?").context
    assert "be even" in world.at("03-03 09:00").say("morning").context


def test_a_kept_day_does_not_hide_a_rough_one(make_world):
    world = make_world(mood=True)
    world.promise()
    world.checkin("03-02")
    assert "be gentle" in world.say("yes, but I'm exhausted").context


def test_a_mood_of_format_1_opens_whole(make_world):
    world = make_world(start="03-12 09:00", mood=True)
    shutil.copytree(Path(__file__).parents[1] / "fixtures" / "companions-1", world.data)
    assert mood(world).items() >= {"valence": 0.15, "rapport": 0.32, "warmth": 0.52}.items()


def test_a_trait_needs_several_signals_and_drifts_back(make_world):
    world = make_world(mood=True)
    assert "brief" in world.say("too long").context and "brief" not in world.say("and now?").context
    for _ in range(3):
        world.say("too long")
    assert "brief" in world.say("and now?").context
    assert "brief" not in world.at("03-09 09:00").say("and now?").context
