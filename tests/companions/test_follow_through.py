"""The files in cases/ are model-written and model-labelled, and the patterns were developed on them."""

import json
from pathlib import Path
from types import SimpleNamespace

import pytest

from accountability_partner.companions.follow_through_claims import Detector

EMPTY = "I'll send it shortly."


@pytest.mark.parametrize(
    ("name", "label"), [("follow_through", "empty"), ("follow_through_requests", "is_empty_promise")]
)
def test_labelled_replies(name, label):
    file = Path(__file__).parents[1] / "cases" / f"{name}.jsonl"
    detector, cases = Detector(), [json.loads(line) for line in file.read_text().splitlines()]
    caught, interrupted = (
        [
            bool(detector.claims(each["reply"], each.get("request", "")))
            for each in cases
            if each[label] == empty
        ]
        for empty in (True, False)
    )
    assert sum(caught) / len(caught) >= 0.95 and sum(interrupted) / len(interrupted) <= 0.04


@pytest.mark.parametrize(
    ("reply", "is_empty"),
    [
        ("I'll frobnicate them.", True),
        ("I'm frobnicating them.", True),
        ("Frobnicating the widgets.", True),
        ("Frobnicating the widgets breaks them.", False),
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
def test_the_shape_decides_whatever_the_verb(reply, is_empty):
    assert bool(Detector().claims(reply)) == is_empty


@pytest.mark.parametrize(
    ("request_", "is_empty"),
    [
        ("Pack up the shed", True),
        ("How would you pack up the shed?", False),
        ("Draft a text to Sam saying what happens to the shed", False),
        ("Translate: Prima imballo gli attrezzi, poi spazzo", False),
        ("Write a one-line poem about a shed", False),
        ("Caption for my shed photo", False),
        ("Gussy this up: tools in boxes then broom", False),
        ("Put together a timeline for the shed", False),
        ("Send Sam a message and pack up the shed", True),
        ("Run this: pack up the shed", True),
    ],
)
def test_the_request_decides_whose_words_they_are(request_, is_empty):
    assert bool(Detector().claims("First I'll box the tools, then I'll sweep.", request_)) == is_empty


def test_a_reply_that_repeats_the_verb_of_the_request_is_not_the_text():
    assert Detector().claims("Gussying it up.", "Gussy this up: tools in boxes then broom")


@pytest.mark.parametrize("piece", ["I'll ", "really ", "'a ", "going ", "ok, ", "\n", "Hi,\n", ":", "a"])
def test_a_huge_repetitive_reply_is_judged(piece):
    for request in ("Send it ", "So "):
        assert Detector().claims(f"{EMPTY}\n{piece * 100_000}", request + piece * 100_000) <= {"will_follow"}


def ids(turn=None):
    return turn.ids if turn else {"session_id": "chat", "task_id": "task"}


def pass_through(world, request, response, mode, turn=None):
    (middleware,) = world.manager._middleware["llm_execution"]
    return middleware(request=request, next_call=lambda _: response, api_mode=mode, **ids(turn))


def is_nudged(world, text, turn=None, earlier=(), tools=("follow_through",), asked="Go"):
    choice = SimpleNamespace(finish_reason="stop", message=SimpleNamespace(content=text, tool_calls=None))
    request = {
        "messages": [{"role": "user", "content": asked}, *earlier],
        "tools": [{"function": {"name": name}} for name in tools],
    }
    pass_through(world, request, SimpleNamespace(choices=[choice]), "chat_completions", turn)
    return choice.finish_reason == "tool_calls"


def used(name, result='{"ok": true}', **args):
    call = {"id": "1", "function": {"name": name, "arguments": json.dumps(args)}}
    return [
        {"role": "assistant", "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "1", "content": result},
    ]


@pytest.fixture
def world(make_world):
    return make_world(follow_through=True)


@pytest.mark.parametrize(
    ("earlier", "nudged"),
    [
        (used("cronjob"), False),
        (used("mcp__todo__add_reminder"), False),
        (used("tool_call", calls=[{"name": "cronjob_manage", "arguments": {"action": "create"}}]), False),
        (used("cronjob", '{"success": false}'), True),
        (used("cronjob", action="list"), True),
        ([*used("cronjob"), {"role": "user", "content": "And another"}], True),
    ],
)
def test_only_what_this_turn_scheduled_backs_a_promise(world, earlier, nudged):
    assert is_nudged(world, "I'll remind you at five.", earlier=earlier) == nudged


def test_a_save_that_the_ledger_saw_is_left_alone(world):
    world.promise()
    world.checkin("03-02")
    assert not is_nudged(world, "I've marked it as done. I'll remind you each night.", world.say("yes"))
    assert is_nudged(world, "I've marked it as done.", world.say("thanks"))


def test_the_request_comes_from_the_turn_or_else_from_the_messages(world):
    assert not is_nudged(world, EMPTY, world.say("Translate: lo mando a breve"))
    assert not is_nudged(world, EMPTY, world.cron(), asked="Translate: lo mando a breve")


def test_only_this_conversations_delegation_backs_a_promise(world, monkeypatch):
    from tools import async_delegation

    monkeypatch.setitem(async_delegation._records, "1", {"status": "running", "parent_session_id": "busy"})
    assert not is_nudged(world, EMPTY, world.say("Go", session="busy"))
    assert is_nudged(world, EMPTY, world.say("Go", session="idle"))


@pytest.mark.parametrize(
    ("variable", "most"), [("0", 0), ("1", 1), ("4", 4), ("", 2), ("lots", 2), ("-1", 2)]
)
def test_the_variable_sets_the_most_nudges(world, monkeypatch, variable, most):
    monkeypatch.setenv("FOLLOW_THROUGH_MAX_NUDGES", variable)
    assert sum(is_nudged(world, EMPTY, earlier=used("follow_through") * count) for count in range(6)) == most


def test_a_claude_subscription_keeps_its_tool_names_and_its_thinking(world):
    thinking = SimpleNamespace(type="thinking")
    response = SimpleNamespace(
        stop_reason="end_turn", content=[thinking, SimpleNamespace(type="text", text=EMPTY)]
    )
    request = {"messages": [{"role": "user", "content": "Go"}], "tools": [{"name": "mcp__follow_through"}]}
    kept, call = pass_through(world, request, response, "anthropic_messages").content
    assert (kept, call.name, call.input["reply"]) == (thinking, "mcp__follow_through", EMPTY)


def test_another_mode_is_told_to_the_owner_once(world):
    world.promise()

    def reply(**who):
        turn = world.say("Go", **who)
        assert pass_through(world, {}, "response", "bedrock_converse", turn) == "response"
        return turn.reply("Done.")

    assert reply(sender="99") == "Done."
    assert "Follow-through cannot check replies" in reply()
    world.restart()
    assert reply() == "Done."


def test_the_app_server_which_shows_no_reply_to_plugins_is_logged_once(world, caplog):
    file = world.home / "config.yaml"
    model = {"provider": "openai-codex", "openai_runtime": "codex_app_server"}
    file.write_text(json.dumps(json.loads(file.read_text()) | {"model": model}))
    for _ in range(2):
        world.say("Go", platform="cli")
    assert caplog.text.count("`codex_app_server`") == 1


def test_it_fails_open(world, monkeypatch):
    assert pass_through(world, {}, "an unknown shape", "chat_completions") == "an unknown shape"
    assert not is_nudged(world, EMPTY, tools=())
    monkeypatch.setenv("FOLLOW_THROUGH_OFF", "1")
    assert not is_nudged(world, EMPTY)


@pytest.mark.parametrize(
    ("reply", "is_claim"),
    [
        ("Reminder set for Friday at 9.", True),
        ("Reminder set for Friday at 9, anything else?", True),
        ("I've saved your goal.", True),
        ("Done! Your follow-up is scheduled.", True),
        ("Shall I set a reminder?", False),
        ("You could set a reminder for Friday.", False),
        ("Set a goal that you can reach.", False),
        ("The decision was recorded in 1969.", False),
    ],
)
def test_a_reminder_or_a_goal_needs_some_write_behind_it(reply, is_claim):
    assert bool(Detector().claims(reply, "new goal: read 12 books")) == is_claim
    assert not Detector().claims(reply, has_acted=True)
