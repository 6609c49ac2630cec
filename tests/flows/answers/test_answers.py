"""Answers as people give them, to a check-in and to a confirmation."""

import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest

KEPT, MISSED, OFF = "kept", "missed", "off"
NOTHING = [None, None, None]


@pytest.fixture
def asked(world):
    for what in ("Floss", "Read", "Swim"):
        world.promise(what)
    world.checkin("03-02")
    return world.at("03-02 21:10")


def ask_to_add(world, *names, **terms):
    words = "a few new things, you know which"
    turn = world.say(words)
    for what in names:
        assert "ask" in turn.tool("promise_add", what=what, cadence="daily", user_quote=words, **terms)
    return turn.reply()


def names(world):
    return [promise.what for promise in world.app.ledger().promises()]


def notes(world):
    ledger = world.app.ledger()
    return [entry.note for promise in ledger.promises() for entry in ledger.entries(promise.id)]


@pytest.mark.parametrize(
    ("reply", "marks", "noted"),
    [
        ("all good", [KEPT] * 3, NOTHING),
        ("alles gut, danke", [KEPT] * 3, NOTHING),
        ("yes yes no, long day", [KEPT, KEPT, MISSED], [None, None, "long day"]),
        ("yes, yes, no, didn't have time", [KEPT, KEPT, MISSED], [None, None, "didn't have time"]),
        ("all but swim, pool was closed", [KEPT, KEPT, MISSED], [None, None, "pool was closed"]),
        ("y y skip, got a cold", [KEPT, KEPT, OFF], [None, None, "got a cold"]),
        ("sí sí no, mucho trabajo", [KEPT, KEPT, MISSED], [None, None, "mucho trabajo"]),
        ("yes yes yes - good day", [KEPT] * 3, ["good day"] * 3),
        ("all done and feeling great", [KEPT] * 3, ["feeling great"] * 3),
        ("all done and also add yoga 2x a week", [KEPT] * 3, NOTHING),
    ],
)
def test_a_whole_answer_may_go_on(asked, reply, marks, noted):
    asked.say(reply).reply()
    assert (asked.today(), notes(asked)) == (marks, noted)


@pytest.mark.parametrize(
    "reply",
    ["all done, but barely", "all done, wait", "all done, not really", "all done, well almost",
     "all done, swim fell through", "all done, the second one only just", "all done, 2 was short",
     "all done, yesterday I mean", "all done, will do them later", "no no no, did them after all",
     "all done, and can you mark one as off", "alles erledigt, aber knapp", "tout fait, enfin presque",
     "2 no, long day"],
)  # fmt: skip
def test_a_remark_that_may_change_the_answer_leaves_it_to_the_model(asked, reply):
    turn = asked.say(reply)
    assert '"id": 3, "what": "Swim", "day": "2026-03-02"' in turn.context
    assert "it is not saved" in turn.reply()
    assert asked.today() == NOTHING


def test_an_answer_with_a_remark_still_reaches_the_model(asked):
    assert asked.chat("yes yes no, long day") is None
    assert "Respond to the rest" in asked.say("yes yes no, long day").context


@pytest.mark.parametrize(
    ("reply", "is_told"),
    [("floss yes, swimming sort of", True), ("teeth yes", True), ("I have no idea", False)],
)
def test_an_answer_by_name_is_not_lost_in_silence(asked, reply, is_told):
    assert ("it is not saved" in asked.say(reply).reply()) == is_told
    assert asked.today() == NOTHING


def test_no_loss_is_told_once_the_model_has_taken_the_answer_up(asked):
    words = "yes to the first, the others fell through"
    asked.provider.answer = {"acts": [{"do": "report", "ids": [1], "result": "kept"}]}
    turn = asked.say(words)
    assert turn.tool("promise_record", results=[{"id": 1, "kept": True}], user_quote=words)["ok"]
    assert "not saved" not in turn.reply()
    assert "asked if kept, about 2026-03-02: 1. #1 2. #2 3. #3" in str(asked.provider.requests[-1])


def test_small_talk_is_not_pestered_about_the_checkin(asked):
    assert asked.say("what a day").reply() == "OK."
    assert asked.say("tell me a joke").context == ""


@pytest.mark.parametrize("what", ["No alcohol", "Kein Alkohol", "禁酒", "Не пить"])
def test_yes_means_kept_whatever_the_name_says(world, what):
    world.promise(what, abstain=not what.isascii())
    assert f"1. {what}: stayed clean?" in world.checkin("03-02")
    world.say("yes").reply()
    assert world.today() == [KEPT]


def test_a_sentence_that_begins_with_no_makes_no_debt(world):
    world.stake()
    assert "it is not saved" in world.night("03-04", "no, the blue one")
    assert world.owed() == []


def test_a_no_that_goes_on_to_deny_a_vice_is_no_miss(world):
    world.promise("No alcohol")
    world.night("03-02", "no, I didn't have any")
    assert world.today() == [None]


@pytest.mark.parametrize(
    ("reply", "saved"),
    [("vale", "ABC"), ("ja bitte", "ABC"), ("d'accord", "ABC"), ("all good", "ABC"), ("1 3", "AC"),
     ("1,2", "AB"), ("1 and 3", "AC"), ("2", "B"), ("yes no yes", "AC"), ("all but 2", "AC"),
     ("yep, lets go", "ABC"), ("no", ""), ("4", ""), ("2 no", "")],
)  # fmt: skip
def test_one_question_lists_the_turns_writes(world, reply, saved):
    assert "3. Save this promise: C (daily)?" in ask_to_add(world, "A", "B", "C")
    said = world.say(reply).reply()
    assert "".join(names(world)) == saved
    assert saved or "nothing was changed" in said


def test_a_yes_may_go_on_to_another_promise(world):
    ask_to_add(world, "Floss")
    turn = world.say("yes and also meditate daily")
    assert turn.tool("promise_add", what="Meditate", cadence="daily", user_quote="meditate daily")["ok"]
    assert names(world) == ["Floss", "Meditate"]


def test_the_remark_on_a_yes_is_the_entrys_note(world):
    world.promise("Gym")
    turn = world.say("iron was lifted")
    turn.tool("promise_record", results=[{"id": 1, "kept": True}], user_quote="iron was lifted")
    turn.reply()
    world.say("yes, felt strong").reply()
    assert notes(world) == ["felt strong"]


@pytest.mark.parametrize("reply", ["yes, 3 times a week", "yes but on weekdays", "yes and make it weekly"])
def test_an_amended_yes_reaches_the_model_with_the_question(world, reply):
    ask_to_add(world, "Floss")
    turn = world.say(reply)
    assert "Save this promise: Floss (daily)?" in turn.context
    assert "nothing was changed" in turn.reply() and names(world) == []


@pytest.mark.parametrize("reply", ["yes, great idea", "all good", "yes and also meditate daily"])
def test_a_question_about_money_takes_only_a_plain_yes(world, reply):
    ask_to_add(world, "Floss", consequence="send $5 to Oxfam", max_amount=5)
    assert "nothing was changed" in world.say(reply).reply()
    assert names(world) == []


def test_the_answer_command_asks_again_what_it_could_not_read(world):
    ask_to_add(world, "Floss")
    assert "Floss (daily)? (yes/no)" in world.type("/promises answer perhaps")
    world.say("yes").reply()
    assert names(world) == ["Floss"]


@pytest.mark.parametrize(("first", "saved"), [("yes", ["Gym", "Run", "Swim"]), ("no", ["Run", "Swim"])])
def test_money_is_asked_first_and_alone_and_the_rest_follows(world, first, saved):
    words = "the four we talked about"
    turn, stake = world.say(words), {"consequence": "send $5 to Oxfam", "max_amount": 5}
    for what, terms in [("Floss", {}), ("Gym", stake), ("Swim", {}), ("Run", stake)]:
        turn.tool("promise_add", what=what, cadence="daily", user_quote=words, **terms)
    question = turn.reply()
    assert "Gym" in question and not any(what in question for what in ("Floss", "Swim", "Run"))
    question = world.say(first).reply()
    assert "Run (daily); if missed" in question and "Floss" not in question
    assert "2. Save this promise: Swim" in world.say("yes").reply()
    world.say("2").reply()
    assert names(world) == saved
    assert {row["said"] for row in world.rows().values()} == {words}


@pytest.mark.parametrize(
    ("name", "args", "outcome"),
    [
        ("record", {"markings": [[1, "2026-03-02", "missed", None]]}, "today: missed"),
        ("record", {"markings": [[1, "2026-03-02", "total", "6.5"]]}, "6.5"),
        ("add", {"terms": '{"what":"Swim","cadence":"weekly","per_week":2}'}, "#2: Swim (2x a week)"),
        ("change", {"change": '{"id":1,"terms":{"target":"8"}}'}, "8 km a day"),
        ("change", {"change": '{"id":1,"pause_until":"2026-03-05"}'}, "paused"),
        ("drop", {"id": 1}, "Dropped"),
    ],
)
def test_a_question_that_format_1_left_open_takes_its_yes(world, name, args, outcome):
    world.promise("Walk", target=5, unit="km")
    action = {"name": name, "args": args, "quote": "as I said", "question": "Do it?"}
    stored = {"action": action, "put_at": datetime.now(UTC).isoformat(), "session": "chat", "armed": True}
    world.app.ledger().set_value("floor", None)
    world.app.ledger().set_value("confirmation", json.dumps(stored))
    world.app.ledger()._db.close()
    with closing(sqlite3.connect(world.ledger_file)) as file:
        file.execute("ALTER TABLE entries DROP COLUMN clock")
        file.execute("PRAGMA user_version = 2")
    world.restart()
    reply = world.say("yes").reply()
    assert outcome in reply and "⚠" not in reply


def test_undo_after_a_repeated_answer_leaves_the_first_one(world):
    world.promise()
    world.type("/promises done 1")
    world.type("/promises done 1")
    world.type("/promises undo")
    assert world.today() == [KEPT]
    world.type("/promises undo")
    assert world.today() == [None]
