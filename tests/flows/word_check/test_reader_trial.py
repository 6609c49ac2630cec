"""A model's reading counts only after its trial, and the owner hears when it does not."""

import json
import threading

import pytest

from accountability_partner.flows.word_check import reader_trial

WORDS = "iron was lifted"
KEPT = json.dumps({"acts": [{"do": "report", "ids": [1], "result": "kept"}]})


def reads_well(messages):
    message = messages[-1]["content"].rpartition("\n")[2]
    results = dict(reader_trial.CASES).get(message, {1: "kept"})
    return {"acts": [{"do": "report", "ids": [id], "result": result} for id, result in results.items()]}


def report(world):
    """Whether it was saved, and the reply."""
    turn = world.say(WORDS)
    result = turn.tool("promise_record", results=[{"id": 1, "kept": True}], user_quote=WORDS)
    return result["ok"], turn.reply()


@pytest.fixture
def world(make_world):
    world = make_world(reader_trial=None)
    world.promise("Gym")
    return world


def test_a_good_model_is_tried_once(world):
    world.provider.answer = reads_well
    assert report(world)[0] and len(world.provider.requests) == len(reader_trial.CASES) + 1
    world.restart()
    assert report(world.at("03-03 09:00"))[0] and len(world.provider.requests) == len(reader_trial.CASES) + 2


@pytest.mark.parametrize("answer", [KEPT, '{"acts": []}'])
def test_a_model_that_fails_is_told_of_once_and_sent_no_message(world, answer):
    world.provider.answer = answer
    (is_saved, first), (_, second) = report(world), report(world)
    assert not is_saved and "it misread" in first and "misread" not in second
    assert first.endswith("(yes/no)") and second.endswith("(yes/no)")
    assert WORDS not in str(world.provider.requests)
    assert "failed its trial" in world.type("/promises doctor")
    world.provider.answer = reads_well
    assert "✓ Reader" in world.type("/promises doctor") and report(world)[0]


def test_another_model_has_a_trial_of_its_own(world):
    file = world.home / "config.yaml"
    for day, (name, answer, is_trusted) in enumerate(
        [("large", reads_well, True), ("small", KEPT, False), ("large", KEPT, True)], 3
    ):
        config = json.loads(file.read_text()) | {"model": {"provider": "custom", "default": name}}
        file.write_text(json.dumps(config))
        world.provider.answer = answer
        assert report(world.at(f"03-0{day} 09:00"))[0] == is_trusted


def test_a_trial_that_runs_out_of_time_goes_on_in_the_next_turn(world):
    world.type("/promises set reader_seconds 1")
    is_over = threading.Event()
    world.provider.answer = lambda sent: (
        is_over.wait() if len(world.provider.requests) == 4 else reads_well(sent)
    )
    assert not report(world)[0]
    is_over.set()
    world.type("/promises set reader_seconds 20")
    assert report(world)[0] and len(world.provider.requests) == len(reader_trial.CASES) + 2


def test_three_failures_in_a_row_are_told_once_with_their_cause(world):
    world.type("/promises set reader_trial off")
    told = []
    for world.provider.answer in [None, None, '{"acts": []}', None, None, None, None]:
        told.append("keeps failing: the provider is down" in report(world)[1])
    assert told == [False] * 5 + [True, False]


@pytest.mark.parametrize(
    ("answer", "is_read"),
    [
        (f"```json\n{KEPT}\n```", True),
        (f"Here {{it}} is: {KEPT} Anything else?", True),
        (f'<think>{{"acts": []}}? No.</think>\n{KEPT}', True),
        (f"Weights, so the gym.</think>{KEPT}", True),
        (f"<think>Perhaps {KEPT}", False),
        (f'{KEPT} or rather {{"acts": []}}', False),
        (KEPT[:-3], False),
        ("", False),
    ],
)
def test_the_json_is_taken_out_of_the_text(world, answer, is_read):
    world.type("/promises set reader_trial off")
    world.provider.answer = answer
    assert report(world)[0] == is_read


@pytest.mark.parametrize(
    ("leave", "is_asked"),
    [
        ({}, False),
        ({"allow_model_override": True}, True),
        ({"allow_model_override": True, "allowed_models": ["other"]}, False),
    ],
)
def test_another_model_needs_hermess_leave(world, leave, is_asked):
    entry = {"settings": {"reader_model": "small"}, "llm": leave}
    config = {"plugins": {"entries": {"accountability-partner": entry}}}
    (world.home / "config.yaml").write_text(json.dumps(config))
    assert ("does not allow small" not in world.type("/promises doctor")) == is_asked
    assert bool(world.provider.requests) == is_asked
