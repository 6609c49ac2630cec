"""What real servers return, and what the owner has to have seen before a tool's word counts."""

import json

import pytest

from support.phones import Phones
from support.world import mcp

KM = {"date": "day", "date_is": "day", "fields": {"km": {"from": "km", "unit": "km"}}}
ROW = {"day": "2026-03-02", "km": 6.0, "note": None}
QUERY = {
    "what": "Run",
    "cadence": "daily",
    "proof_tool": "mcp__db__query",
    "rule": "km >= 5",
    "proof_args": {"sql": "SELECT 1"},
}


def verdict(world, result, rule, **terms):
    world.connect("tracker", lambda _: mcp(result))
    world.at("03-02 20:50").promise("Train", proof_tool="tracker", rule=rule, **terms)
    return world.cron().tool("promise_prove", id=1)["verdict"]


@pytest.mark.parametrize("terms", [{}, {"proof_map": KM}])
@pytest.mark.parametrize(
    ("result", "wanted"),
    [
        (str([ROW]), "met"),
        (json.dumps([ROW]) + "\nRuns: 1 (limit 50).", "met"),
        (json.dumps([ROW | {"km": 2}]) + "\nMore results available.", "no_data"),
        (json.dumps([ROW]) + '\n{"day": "2026-03-02", "km', "no_data"),
        (str([ROW])[:-5], "no_data"),
        ("[{'km': __import__('os').getpid()}]", "no_data"),
    ],
)
def test_python_rows_and_a_remark_after_json_are_read_and_nothing_cut_off_is(world, result, wanted, terms):
    assert verdict(world, result, "km >= 5", **terms) == wanted


@pytest.mark.parametrize(
    "terms", [{}, {"proof_map": {"date": "start", "end": "end", "fields": {"summary": "summary"}}}]
)
@pytest.mark.parametrize(
    ("start", "end", "wanted"),
    [
        ("02-23T17:00", "02-23T17:45", "no_data"),
        ("03-01T23:00", "03-02T23:00", "no_data"),
        ("03-02T17:00", "03-02T17:10", "short"),
    ],
    ids=["repeating", "all day", "brief"],
)
def test_a_calendars_odd_dates_decide_nothing(world, start, end, wanted, terms):
    events = [{"uid": "a", "summary": "Piano", "start": f"2026-{start}:00Z", "end": f"2026-{end}:00Z"}]
    rule = "summary contains piano and minutes >= 30"
    assert verdict(world, events, rule, proof_args={"start": "{start}"}, **terms) == wanted


@pytest.mark.parametrize(
    ("name", "values", "wanted"),
    [
        ("steps_today", (3000, 6000), "no_data"),
        ("steps", (2000, 3000, 4000), "no_data"),
        ("steps", (3000, 6000), "met"),
        ("steps", (4000, 1000, 4000), "met"),
    ],
)
def test_what_may_be_a_running_total_is_not_summed(world, name, values, wanted):
    rows = [{"time": f"2026-03-02T1{at}:00:00+01:00", name: value} for at, value in enumerate(values)]
    assert verdict(world, rows, f"sum({name}) >= 8000") == wanted


@pytest.mark.parametrize(
    "result", [{"steps": 9000}, {"steps": 9000, "updated_at": "2026-03-02T08:00:00+01:00"}]
)
def test_a_loose_date_is_shown_and_asked_about_whatever_the_reader_finds(world, result):
    world.connect("tracker", lambda _: mcp(result))
    terms = {"what": "Walk", "cadence": "daily", "rule": "steps >= 8000"}
    world.provider.answer = {"acts": [{"do": "add", "terms": terms}]}
    turn = world.say("walk daily, 8000 steps on my tracker")
    asked = turn.tool("promise_add", user_quote="walk daily", proof_tool="tracker", **terms)["ask"]
    assert "It does not say on which day that was done" in asked
    turn.reply()
    assert world.say("yes").tool("promise_prove", id=1)["verdict"] == "met"


def test_one_that_nobody_has_agreed_to_is_no_data_and_the_agent_is_asked_for_a_map(world):
    world.connect("tracker", lambda _: mcp({"steps": 9000}), allow=False)
    world.promise("Walk", proof_tool="tracker", rule="steps >= 8000")
    world.type("/promises allow tracker")
    assert "does not say of which day it is" in world.checkin("03-02")
    assert world.cron().tool("promise_list")["map_anew"][0]["id"] == 1


@pytest.fixture
def calls(world):
    made = []
    world.connect("mcp__db__query", lambda args: made.append(args) or mcp([ROW]))
    return made


@pytest.mark.parametrize("answer", ["yes", "no"])
def test_a_call_is_shown_before_it_is_made_and_its_reading_after(world, calls, answer):
    turn = world.say("run daily")
    turn.tool("promise_add", user_quote="run daily", **QUERY)
    assert "db query (sql: SELECT 1). Try it?" in turn.reply() and calls == []
    assert ("6 km. Counts" in world.say(answer).reply()) == (answer == "yes") == bool(calls)
    assert world.rows() == {}
    assert ("Saved #1" in world.say("yes").reply()) == (answer == "yes")


def test_both_questions_take_a_tap(world, calls):
    phones = Phones(world)
    phones.turn("run daily", ("promise_add", QUERY)).tap("Yes")
    assert "6 km. Counts" in phones.last().text
    phones.last().tap("Yes")
    assert list(world.rows()) == [1]


def test_after_the_agents_own_call_one_question_shows_both(world, calls):
    turn = world.say("run daily")
    turn.outside("mcp__db__query", QUERY["proof_args"], mcp([ROW]))
    asked = turn.tool("promise_add", user_quote="run daily", **QUERY)["ask"]
    assert "6 km. Counts" in asked and "db query (sql: SELECT 1)" in asked and calls == []


def test_new_arguments_of_a_change_are_shown_too_and_allow_shows_those_that_are_there(world, calls):
    world.promise(**QUERY)
    turn = world.say("use the other table")
    turn.tool("promise_change", id=1, proof_args={"sql": "DELETE FROM runs"}, user_quote="other table")
    assert "DELETE FROM runs" in turn.reply() and {"sql": "DELETE FROM runs"} not in calls
    assert world.type("/promises allow mcp__db__query").endswith("- db query (sql: SELECT 1)")


def test_allow_shows_the_calls_of_earlier_terms_and_asks_with_them(world):
    world.connect("mcp__db__query", lambda _: mcp([ROW]), allow=False)
    world.promise(**QUERY | {"proof_args": {"sql": "DELETE FROM runs"}})
    world.at("03-03 09:00").agree("other table", "promise_change", id=1, proof_args={"sql": "SELECT 1"})
    asked = world.say("allow it").tool(
        "promise_command", command="allow mcp__db__query", user_quote="allow it"
    )
    for shown in (asked["ask"], world.type("/promises allow mcp__db__query")):
        assert "DELETE FROM runs" in shown and "SELECT 1" in shown


def test_a_first_map_does_not_come_to_sum_a_running_total(world):
    rows = [{"time": "2026-03-02T08:00:00+01:00", "steps_today": 3000}]
    world.connect("tracker", lambda _: mcp(rows))
    world.at("03-02 09:00").promise("Walk", proof_tool="tracker", rule="sum(steps_today) >= 8000")
    rows += [{"time": f"2026-03-02T1{at}:00:00+01:00", "steps_today": 3500 + at} for at in (2, 5)]
    assert "may be a running total" in world.checkin("03-02")
