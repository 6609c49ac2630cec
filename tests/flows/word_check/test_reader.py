"""What the reader is sent, and what its reading is enough for. Its answers are scripted."""

import json

import pytest

from support.world import WALLET

MESSAGE = "words that no plain form takes"


def report(id=1, **more):
    return {"do": "report", "ids": [id], **more}


def call(world, acts, tool, words=MESSAGE, **args):
    world.provider.answer = {"acts": acts}
    turn = world.say(words)
    result = turn.tool(tool, user_quote=words, **args)
    turn.reply()
    world.provider.answer = None
    return result


def sent(world):
    return world.provider.requests[-1][-1]["content"]


@pytest.mark.parametrize(
    ("acts", "is_saved"),
    [
        ([report(result="kept")], True),
        ([report(result="kept", amount=3)], True),
        ([report(result="kept", day="2026-03-01", until="2026-03-02")], True),
        ([report(result="missed")], False),
        ([report(2, result="kept")], False),
        ([report(result="kept", day="2026-03-01")], False),
        ([report(result="kept"), report(result="missed")], False),
        ([report()], False),
        ([report(result="probably")], False),
    ],
)
def test_a_report_is_saved_only_if_the_reading_equals_it(world, acts, is_saved):
    world.promise("Gym")
    result = call(world, acts, "promise_record", results=[{"id": 1, "kept": True}])
    assert result["ok"] == is_saved != ("ask" in result)


def test_a_follow_up_adds_and_a_so_far_replaces(world):
    world.promise("Water", target=2000, unit="ml")
    world.at("03-02 10:00").type("/promises total 1 500")
    more = [{"id": 1, "amount": 250}]
    assert call(world.at("03-02 11:00"), [report(amount=250)], "promise_record", "another 250", results=more)[
        "ok"
    ]
    assert "LAST saved #1 2026-03-02 total 500" in sent(world)
    so_far = [report(amount=1500, total=True)]
    assert "ask" in call(world, so_far, "promise_record", "llevo 1500", results=[{"id": 1, "amount": 1500}])
    total = [{"id": 1, "amount": 1500, "total": True}]
    assert "1,500" in call(world, so_far, "promise_record", "1500 so far", results=total)["score"][0]


def test_a_follow_up_changes_what_was_just_saved(world):
    world.promise("Gym", "weekly", per_week=2)
    acts = [{"do": "change", "ids": [1], "terms": {"per_week": 3}}]
    assert "ask" in call(world.at("03-02 09:05"), acts, "promise_change", "make it 3 times", id=1, per_week=4)
    assert "LAST saved the terms of #1" in sent(world)
    assert call(world, acts, "promise_change", "make it 3 times", id=1, per_week=3)["ok"]


def test_an_amended_yes_is_read_beside_its_question(world):
    call(world, [], "promise_add", what="Gym", cadence="weekly", per_week=2)
    terms = {"what": "Gym", "cadence": "weekly", "per_week": 3}
    assert call(world, [{"do": "add", "terms": terms}], "promise_add", "yes but 3 times", **terms)["ok"]
    assert "LAST asked whether to add Gym (2x a week)" in sent(world)


@pytest.mark.parametrize(
    ("proposed", "is_saved"),
    [({}, True), ({"what": "No alcohol"}, True), ({"what": "Alcohol"}, False), ({"what": "No sugar"}, False),
     ({"cadence": "weekdays"}, False), ({"ends": "2026-04-01"}, False), ({"silence_is_miss": True}, False)],
)  # fmt: skip
def test_a_new_promise_needs_one_of_the_readers_names_and_its_terms(world, proposed, is_saved):
    terms = {"what": "No drinking", "cadence": "daily"}
    acts = [{"do": "add", "terms": terms, "aka": ["No alcohol"]}]
    assert call(world, acts, "promise_add", "i'm off the booze", **terms | proposed)["ok"] == is_saved


def test_pausing_everything_costs_one_request(world):
    world.promise("Gym"), world.promise("Floss")
    world.provider.requests.clear()
    world.provider.answer = {"acts": [{"do": "pause", "ids": [1, 2]}]}
    turn = world.say(words := "I have the flu, pause everything")
    for id in (1, 2):
        assert turn.tool("promise_change", id=id, pause_from="2026-03-02", user_quote=words)["ok"]
    assert len(world.provider.requests) == 1


def test_on_the_readers_word_no_debt_arises_and_no_stake_is_made_or_dropped(world):
    world.stake(until=None)
    world.at("03-05 12:00")
    terms = {"what": "Swim", "cadence": "daily"}
    stake = {"consequence": "send $5 to Oxfam", "max_amount": 5, "enforcer_tool": WALLET}
    assert "ask" in call(
        world, [report(result="missed")], "promise_record", results=[{"id": 1, "kept": False}]
    )
    assert "ask" in call(world, [{"do": "drop", "ids": [1]}], "promise_drop", id=1)
    assert "ask" in call(world, [{"do": "add", "terms": terms}], "promise_add", **terms, **stake)
    assert "ask" in call(world, [{"do": "add", "terms": terms, "stake": True}], "promise_add", **terms)
    assert "ask" in call(world, [{"do": "lock", "ids": [1]}], "promise_lock", id=1, until="2026-04-01")
    assert "error" in call(world, [], "promise_lock", id=1, until="2026-04-01")
    assert world.owed() == []


def test_with_the_reader_off_nothing_is_sent(make_world):
    world = make_world(reader=False)
    world.promise("Gym")
    assert "ask" in call(world, [report(result="kept")], "promise_record", results=[{"id": 1, "kept": True}])
    assert world.provider.requests == []


def test_a_request_for_fifteen_promises_is_under_4_kb_and_holds_no_stake_or_quote(world):
    for number in range(15):
        world.stake(
            f"Practise the piano, part {number}", until=None, target=45, unit="minutes", ends="2026-12-31"
        )
    world.checkin("03-04")
    world.checkin("03-05")
    words = "long day, got through about half of them on the train and the rest fell through, sorry " * 2
    call(world, [], "promise_record", words, results=[{"id": 1, "kept": True}])
    request = json.dumps(world.provider.requests[-1], ensure_ascii=False)
    assert "#15 Practise the piano, part 14 (45 minutes a day" in request and "LAST asked" in request
    assert "Oxfam" not in request and "I'll" not in request
    assert len(request.encode()) < 4300
