"""Proof at the check-in."""

import asyncio
import json
import threading

import pytest

from support.world import mcp


def tracked(world, minutes, allow=True, make=None, **terms):
    """A promise read from a tool that shows `minutes`, which maps days in March to minutes."""
    world.connect(
        "get_workouts",
        lambda _: mcp([{"date": f"2026-03-{day:02}", "minutes": n} for day, n in minutes.items()]),
        allow,
    )
    return (make or world.promise)(
        "Train", **{"proof_tool": "get_workouts", "rule": "minutes >= 30", **terms}
    )


def test_met_short_and_no_data_are_shown(world):
    tracked(world, {2: 42, 3: 18})
    assert world.checkin("03-02") == "Check-in for Mon, Mar 2\n✓ Train: 42 minutes in get workouts"
    assert "Train: kept? (get workouts shows 18 minutes; it takes 30 minutes or more)" in world.checkin(
        "03-03"
    )
    world.say("yes")
    assert "(no data from get workouts: nothing is recorded for that time)" in world.checkin("03-04")
    assert "you did 2 (1 with receipts)" in world.report("03-08 18:00")


def test_late_data_corrects_yesterday(world):
    minutes = {}
    tracked(world, minutes)
    world.night("03-02", "no")
    minutes |= {2: 35, 3: 35}
    assert "✓ Train, yesterday: 35 minutes" in world.checkin("03-03")
    assert world.rows()[1]["streak"] == 2


def test_one_failing_tool_spoils_nothing_else(world):
    world.connect("get_broken", lambda _: 1 / 0)
    world.promise("Swim", proof_tool="get_broken", rule="count >= 1")
    tracked(world, {2: 42})
    message = world.checkin("03-02")
    assert "✓ Train" in message and "1. Swim: kept? (no data from get broken" in message


def test_placeholders_describe_the_period(world):
    calls = []
    world.connect("get_runs", lambda args: calls.append(args) or mcp([]))
    args = {"day": "{date}", "range": ["{start}", "{end}"], "after": "{start_epoch}"}
    world.promise("Run", "weekly", target=20, unit="km", proof_tool="get_runs", proof_args=args, rule="km")
    calls.clear()
    world.checkin("03-25")
    assert calls == [
        {
            "day": "2026-03-23",
            "range": ["2026-03-23T00:00:00+01:00", "2026-03-30T00:00:00+02:00"],
            "after": "1774220400",
        }
    ]


def test_a_cap_is_won_only_at_the_checkin(world):
    tracked(world, {2: 10}, rule="minutes <= 60")
    assert world.say("how is it?").tool("promise_prove", id=1)["verdict"] == "met"
    assert world.today() == [None]
    world.checkin("03-02")
    assert world.today() == ["kept"]


def test_a_weekly_limit_is_read_from_a_tool(world):
    minutes = {2: 50}
    tracked(
        world,
        minutes,
        make=world.stake,
        cadence="weekly",
        limit=120,
        unit="min",
        rule="sum(minutes)",
        data_decides=True,
        starts="2026-03-02",
    )
    assert "• Train: 50 of 120 min this week" in world.checkin("03-02")
    minutes[4] = 80
    assert "✗ Train: 130 min, limit 120 this week" in world.checkin("03-04")
    assert world.owed() == []
    world.checkin("03-05")
    assert world.owed() == ["owed"]


def limited(world, minutes, **terms):
    limit = {"cadence": "weekly", "limit": 120, "unit": "min", "rule": "sum(minutes)", "data_decides": True}
    return tracked(world, minutes, make=world.stake, starts="2026-03-02", until=None, **limit | terms)


@pytest.mark.parametrize("cadence", ["weekly", "monthly"])
@pytest.mark.parametrize("time_off", ["pause 1 2026-03-03 2026-03-04", "skip 1 2026-03-03"])
def test_a_day_off_breaks_no_limit(world, cadence, time_off):
    limited(world, {2: 10, 3: 200, 5: 15}, cadence=cadence)
    world.type(f"/promises {time_off}")
    assert "25 of 120 min" in world.checkin("03-05")
    world.checkin("03-06")
    assert world.owed() == []


def test_an_undated_total_says_nothing_of_a_week_with_a_day_off(world):
    world.connect("get_total", lambda _: mcp({"minutes": 300}))
    limited(world, {}, proof_tool="get_total", proof_args={"since": "{date}"})
    world.type("/promises skip 1 2026-03-03")
    assert "no data from get total" in world.checkin("03-04")


def test_what_follows_the_last_day_breaks_no_limit(world):
    minutes = {2: 10}
    limited(world, minutes, ends="2026-03-04")
    assert "✓ Train: 10 of 120 min" in world.checkin("03-04")
    minutes[5] = 300
    assert world.checkin("03-05") == world.checkin("03-06") == ""
    assert world.owed() == []


def test_late_data_that_breaks_a_week_is_told_once(world):
    minutes = {2: 10}
    limited(world, minutes)
    for day in ("03-06", "03-07", "03-08"):
        world.checkin(day)
    minutes |= {8: 300, 9: 1}
    told = world.checkin("03-09")
    assert "✗ Train, yesterday: 310 min, limit 120" in told and told.count("Train") == 2
    assert "Debt 1 (Train, week of Mar 2)" in world.checkin("03-10")


def test_the_agent_looks_up_the_day_that_the_checkin_asks_about(world):
    terms = {"ask_next_day": True, "proof_args": {"day": "{date}"}}
    tracked(world, {}, allow=False, **terms)
    assert "Promises to prove: [1]" in world.job("errands", "03-03 20:45")
    job = world.cron()
    assert 'exactly {"day": "2026-03-02"}, then' in job.tool("promise_prove", id=1)["error"]
    job.outside("get_workouts", {"day": "2026-03-02"}, mcp([{"date": "2026-03-02", "minutes": 40}]))
    assert job.tool("promise_prove", id=1)["kept"] == "Train"
    assert "kept?" not in world.checkin("03-03")


@pytest.mark.parametrize(("line", "wanted"), [("proof 1", "no records"), ("lock 1 2026-04-30", "(yes/no)")])
def test_a_command_calls_no_tool_on_the_gateways_event_loop(world, line, wanted):
    tracked(world, {}, make=world.stake, until=None, data_decides=True)
    threads = set()
    world.connect("get_workouts", lambda _: threads.add(threading.current_thread()) or mcp([]))

    async def gateway():
        return await world.chat(f"/promises {line}"), world.type("/promises")

    reply, with_no_sender = asyncio.run(gateway())
    assert wanted in reply and "Train" not in with_no_sender
    assert threads and threading.current_thread() not in threads


def test_a_data_decided_miss_is_due_once_a_second_reading_agrees(world):
    tracked(world, {4: 5, 5: 50}, make=world.stake, data_decides=True)
    world.at("03-04 12:00").type("/promises done 1")
    assert "✗ Train: 5 minutes" in world.checkin("03-04")
    assert world.owed() == []
    world.type("/promises miss 1")
    world.type("/promises undo")
    for command in ("done 1", "skip 1"):
        assert "cannot overrule" in world.type(f"/promises {command}")
    assert "Debt 1" in world.checkin("03-05")


def test_the_gate_wakes_the_agent_once_just_before_the_checkin(world):
    tracked(world, {}, allow=False, proof_args={"day": "{date}"})
    assert json.loads(world.job("errands", "03-02 20:30")) == {"wakeAgent": False}
    assert "Promises to prove: [1]" in world.job("errands", "03-02 20:45")
    assert "wakeAgent" in world.job("errands")

    job = world.cron()
    job.outside("get_workouts", {"day": "2026-03-01"}, mcp({"minutes": 90}))
    assert 'with exactly {"day": "2026-03-02"}' in job.tool("promise_prove", id=1)["error"]
    job.outside("get_workouts", {"day": "2026-03-02"}, mcp({"minutes": 12}))
    assert job.tool("promise_prove", id=1)["verdict"] == "short"
    assert "shows 12 minutes" in world.checkin("03-02")


def test_a_new_rule_is_tried_on_a_result_at_hand(world):
    turn = world.say("I'll train daily, 5 km counts")
    turn.outside("get_runs", {}, mcp([{"date": "2026-03-02", "distance": 5100}]))
    turn.tool(
        "promise_add",
        what="Train",
        cadence="daily",
        proof_tool="get_runs",
        rule="km >= 5",
        user_quote="I'll train daily",
    )
    reply = turn.reply()
    assert "shows 5 km or more" in reply
    assert "the fields are date, distance" in reply


@pytest.mark.parametrize("tool", ["terminal", "execute_code", "write_file", "promise_list"])
def test_the_agents_own_tools_cannot_be_allowed(world, tool):
    assert "I will not call" in world.type(f"/promises allow {tool}")


def test_disallow_stops_the_fetching(world):
    tracked(world, {2: 42})
    world.type("/promises disallow get_workouts")
    assert "it was not looked up" in world.checkin("03-02")


@pytest.mark.parametrize(
    ("tool", "result", "evidence"),
    [
        ("read_file", "Morning run, 5 km", "Morning run"),
        ("strava", {"errors": ["Morning run is private"]}, "Morning run"),
        ("strava", "Sorry, no Morning run was found", "Morning run"),
        (
            "strava",
            [{"name": "Morning run", "date": "2026-03-01"}, {"name": "Walk", "date": "2026-03-02"}],
            "Morning run",
        ),
        ("strava", {"activities": 0}, "activities: 0"),
        ("strava", "Morning run, 5 km", "Morning run, 50 km"),
    ],
)
def test_false_evidence_proves_nothing(world, tool, result, evidence):
    world.promise("Run", proof="a Strava run")
    turn = world.say("check it")
    turn.outside(tool, {}, mcp(result))
    assert not turn.tool("promise_prove", id=1, source_tool=tool, evidence=evidence)["ok"]


def test_evidence_counts_once(world):
    world.promise("Run", proof="a Strava run")
    for day, is_proof in [("03-02", True), ("03-03", False)]:
        turn = world.at(f"{day} 12:00").say("check it")
        turn.outside("strava", {}, mcp({"name": "Morning run", "km": 5}))
        assert (
            turn.tool("promise_prove", id=1, source_tool="strava", evidence='"name":"Morning run"')["ok"]
            == is_proof
        )


def test_agreeing_with_the_data_first_does_not_open_a_way_round_it(world):
    tracked(world, {4: 5}, make=world.stake, data_decides=True)
    world.checkin("03-04")
    assert "Debt 1" in world.type("/promises miss 1")
    assert "cannot overrule" in world.type("/promises done 1")


def test_a_measure_is_read_in_the_targets_unit(world):
    tracked(world, {2: 30}, target=2, unit="hours", rule="sum(minutes)")
    assert "shows 0.5 hours" in world.checkin("03-02")


def test_an_undated_tool_says_that_it_cannot_be_read_again(world):
    world.connect("get_summary", lambda _: mcp({"steps": 100}))
    world.stake("Walk", proof_tool="get_summary", rule="steps >= 8000", data_decides=True)
    world.checkin("03-04")
    assert "so the miss makes no debt" in world.checkin("03-05")


@pytest.mark.parametrize(
    ("data_decides", "told"), [(False, "late data shows 90 minutes"), (True, "✗ Train, yesterday")]
)
def test_late_data_can_break_a_cap(world, data_decides, told):
    minutes = {4: 10, 5: 10, 6: 10}
    tracked(world, minutes, make=world.stake, rule="minutes <= 60", data_decides=data_decides)
    world.checkin("03-04")
    minutes[4] = 90
    assert told in world.checkin("03-05") and world.owed() == []
    world.checkin("03-06")
    assert len(world.owed()) == data_decides
