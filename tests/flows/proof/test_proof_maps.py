"""A map's life: tried, read back, followed, broken and mended."""

import json

import pytest

from support.world import WALLET, mcp

TOOL = "mcp__strava__get_runs"
MAP = {"records": "runs", "date": "start", "fields": {"km": {"from": "distance", "unit": "m"}}}
NEW_MAP = {"records": "data", "date": "began", "fields": {"km": "km"}}
RUN = {"what": "Run", "cadence": "daily", "proof_tool": TOOL, "rule": "km >= 5"}
WORDS = "I'll run 5 km daily"


class Tracker:
    """Shows `metres`, by day in March, in the layout of `MAP` or, once updated, of `NEW_MAP`."""

    def __init__(self, world, metres, allow=True):
        self.metres, self.is_updated, self.calls = metres, False, []
        world.connect(TOOL, self, allow)

    def __call__(self, args):
        self.calls.append(args)
        runs = {f"2026-03-{day:02}T20:05:00+01:00": n for day, n in self.metres.items()}
        runs = {start: n for start, n in runs.items() if start.startswith(args.get("day", ""))}
        if self.is_updated:
            return mcp({"data": [{"began": start, "km": n / 1000} for start, n in runs.items()]})
        return mcp({"runs": [{"start": start, "distance": n} for start, n in runs.items()]})


def add(turn, **terms):
    return turn.tool("promise_add", user_quote=WORDS, **{**RUN, **terms})


def saved_map(world):
    return world.app.ledger().promises()[0].latest.proof_map


def is_asleep(world, when):
    return "wakeAgent" in world.job("errands", when)


def test_a_map_is_read_back_before_the_yes_and_followed_at_night(world):
    tracker = Tracker(world, {2: 3000, 3: 5600})
    turn = world.at("03-04 09:00").say(WORDS)
    assert "5.6 km" in add(turn, proof_map=MAP)["ask"]
    assert turn.reply("") == (
        "How I read strava:\n"
        "• Mon, Mar 2 at 20:05: 3 km. Does not count\n"
        "• Tue, Mar 3 at 20:05: 5.6 km. Counts\n"
        "• Wed, Mar 4: nothing\n\n"
        "Save this promise: Run (daily); counts when strava shows 5 km or more? (yes/no)"
    )
    assert len(tracker.calls) == 1
    world.say("yes").reply()
    tracker.metres[4] = 7000
    assert "✓ Run: 7 km in strava" in world.checkin("03-04")


def test_a_call_that_names_its_day_is_made_for_each_day_shown(world):
    tracker = Tracker(world, {3: 5600})
    turn = world.at("03-04 09:00").say(WORDS)
    add(turn, proof_map=MAP, proof_args={"day": "{date}"})
    assert "Try it?" in turn.reply() and not tracker.calls
    asked = world.say("yes").reply()
    assert [each["day"] for each in tracker.calls] == ["2026-03-04", "2026-03-03", "2026-03-02"]
    assert "Mar 2: nothing\n• Tue, Mar 3 at 20:05: 5.6 km. Counts" in asked


def test_a_tool_that_is_not_allowed_is_tried_on_what_the_agent_saw(world):
    tracker = Tracker(world, {2: 5600}, allow=False)
    turn = world.at("03-20 09:00").say(WORDS)
    assert f"First call {TOOL}" in add(turn, proof_map=MAP)["error"] and not tracker.calls
    turn.outside(TOOL, {"day": "2026-03"}, tracker({}))
    assert "Mon, Mar 2 at 20:05: 5.6 km. Counts" in add(turn, proof_map=MAP)["ask"]
    assert "⚠" not in turn.reply()
    assert f"/promises allow {TOOL}" in world.say("yes").reply()


def test_a_weekly_amount_is_read_back_by_the_week(world):
    Tracker(world, {2: 9000, 5: 12000, 9: 4000})
    weekly = {"cadence": "weekly", "target": 20, "unit": "km", "rule": "sum(km)"}
    asked = add(world.at("03-10 09:00").say(WORDS), proof_map=MAP, **weekly)["ask"]
    assert "• Mar 2 to Mar 8: 21 km. Counts\n• Mar 9 to Mar 15: 4 km. Not yet" in asked


def test_a_value_to_reach_is_read_from_a_scale(world):
    kilos = {"2026-03-02T07:00:00+01:00": 84, "2026-03-09T07:00:00+01:00": 82.5}
    world.connect(TOOL, lambda _: mcp([{"at": at, "kg": kg} for at, kg in kilos.items()]))
    goal = {"cadence": "once", "due": "2026-03-24", "start_value": 84, "reach": 80, "unit": "kg"}
    proof_map = {"date": "at", "fields": {"kg": {"from": "kg", "kind": "latest"}}}
    world.promise(**RUN | goal | {"rule": "kg"}, proof_map=proof_map)
    message = world.checkin("03-10")
    assert "82.5 kg in strava" in message and "?" not in message
    assert "nothing is recorded" in world.checkin("03-17")
    kilos["2026-03-23T07:00:00+01:00"] = 79.9
    assert "✓ Run: 79.9 kg" in world.checkin("03-24")


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({"list": "runs"}, "no key 'list'"),
        ({"fields": {"metres": "distance"}}, "what the rule's km is"),
        ({"records": "activities"}, "Its paths are runs.start, runs.distance"),
        ({"date": "date"}, "A record's paths are start, distance"),
        ({"fields": {"km": "distance"}}, "Give the field km its unit"),
    ],
)
def test_an_error_says_what_is_wrong_and_teaches_the_form(world, change, told):
    Tracker(world, {2: 5600})
    error = add(world.say(WORDS), proof_map=MAP | change)["error"]
    assert told in error and "proof_map is an object" in error
    assert world.rows() == {}


def test_no_tool_is_called_without_the_owners_words(world):
    tracker = Tracker(world, {2: 5600})
    assert not add(world.cron(), proof_map=MAP)["ok"] and not tracker.calls


def test_a_second_try_replaces_the_first_in_the_question(world):
    Tracker(world, {2: 5600})
    turn = world.say(WORDS)
    assert (
        "5600 km" in add(turn, proof_map=MAP | {"fields": {"km": {"from": "distance", "unit": "km"}}})["ask"]
    )
    add(turn, proof_map=MAP)
    assert "5600" not in turn.reply()
    world.say("yes").reply()
    assert len(world.rows()) == 1 and saved_map(world) == MAP


def test_a_model_that_passed_no_map_or_no_saved_call_is_told_before_the_owner_is_asked(world):
    Tracker(world, {2: 5600})
    stake = {"consequence": "send $5 to Oxfam", "enforcer_tool": WALLET, "max_amount": 5, "pay_to": "Oxfam"}
    turn = world.say(WORDS)
    first = add(turn, **stake)
    assert "proof_map is an object" in first["about_proof"] and "enforcer_args" in first["about_stake"]
    second = add(turn, **stake, proof_map=MAP, enforcer_args={"to": "Oxfam", "amount": "{amount}"})
    assert second.keys() == {"ok", "ask", "next"}
    turn.reply()
    assert "/promises setup" in world.say("yes").reply()
    assert saved_map(world) == MAP and len(world.rows()) == 1


def test_a_guess_becomes_the_map_only_on_real_records(make_world):
    rows = [{"startTimeGMT": "2026-03-02 06:00:00", "type": "run", "stats": {"distanceMeters": 5600}}]
    found = []
    for result in ({"data": {"items": rows}}, {"data": {"items": []}}, {"error": "401"}):
        world = make_world()
        world.connect(TOOL, lambda _, result=result: mcp(result))
        world.promise(**RUN | {"rule": "type = run and km >= 5"})
        found.append(saved_map(world))
    fields = {"type": "type", "km": {"from": "stats.distanceMeters", "unit": "meters"}}
    assert found == [
        {"records": "data.items", "date": "startTimeGMT", "date_is": "utc", "fields": fields},
        None,
        None,
    ]


@pytest.mark.parametrize(
    ("rule", "result"),
    [
        ("count = 0", [{"date": "2026-03-02", "subject": "Hello"}]),
        ("steps >= 5", {"steps": 9}),
        ("hours >= 1", [{"sleep_start": "2026-03-02T01:00:00Z", "sleep_end": "2026-03-02T06:00:00Z"}]),
    ],
)
def test_what_only_a_model_can_tell_is_not_settled_by_a_guess(world, rule, result):
    world.connect(TOOL, lambda _: mcp(result))
    world.promise(**RUN | {"rule": rule})
    assert saved_map(world) is None
    assert "proof_map is an object" in add(world.say(WORDS), rule=rule)["about_proof"]


def test_a_changed_map_needs_a_yes(world):
    Tracker(world, {2: 5600})
    world.promise(**RUN, proof_map=MAP)
    local = MAP | {"date_is": "local"}
    for tool, args in [("promise_change", {"id": 1}), ("promise_add", RUN)]:
        turn = world.say("the times are local")
        assert "ask" in turn.tool(tool, user_quote="the times are local", proof_map=local, **args)
        assert "5.6 km. Counts" in turn.reply() and saved_map(world) == MAP
    assert "From now on I read strava that way" in world.say("yes").reply()
    assert saved_map(world) == local and len(world.rows()) == 1


def test_a_changed_rule_is_read_back_and_keeps_its_map_while_that_covers_it(world):
    Tracker(world, {2: 5600})
    world.promise(**RUN, proof_map=MAP)
    turn = world.say("make it 6")
    assert (
        "5.6 km. Not yet" in turn.tool("promise_change", id=1, rule="km >= 6", user_quote="make it 6")["ask"]
    )
    turn.reply()
    world.say("yes").reply()
    assert saved_map(world) == MAP
    world.agree("go by metres", "promise_change", id=1, rule="distance >= 6000")
    assert saved_map(world)["fields"] == {"distance": "distance"}
    world.agree("forget the map", "promise_change", id=1, remove=["proof_map"])
    assert saved_map(world) is None


def broken(world, make=None, **terms):
    """A promise whose tool changed its layout before the check-in of March 4."""
    tracker = Tracker(world, {2: 5600})
    (make or world.promise)(**RUN, proof_map=MAP, **terms)
    tracker.metres[4], tracker.is_updated = 8000, True
    assert "no data from strava: its result no longer fits: it has no runs" in world.checkin("03-04")
    return tracker


def test_a_result_that_no_longer_fits_is_mapped_anew_once_and_with_a_yes(world):
    broken(world)
    assert is_asleep(world, "03-04 21:30")  # a yes would now be for the check-in
    assert "Promises to map anew: [1]" in world.job("errands", "03-05 12:00")
    assert is_asleep(world, "03-05 12:15")

    job = world.cron()
    (order,) = job.tool("promise_list")["map_anew"]
    assert (order["call"], order["old_map"]) == ({"tool": TOOL, "args": {}}, MAP)
    assert "ask" in job.tool("promise_prove", id=1, proof_map=NEW_MAP)
    assert "8 km. Counts" in job.reply() and saved_map(world) == MAP

    world.say("yes").reply()
    assert "✓ Run, yesterday: 8 km" in world.checkin("03-05")
    assert "map_anew" not in world.cron().tool("promise_list")


def test_the_agent_is_not_asked_again_while_it_stays_broken(world):
    tracker = broken(world)
    world.at("03-04 21:05").say("yes").reply()
    assert not is_asleep(world, "03-04 21:30")
    world.night("03-05", "yes")
    assert is_asleep(world, "03-06 12:00")
    assert "ask me in the chat to map it anew" in world.type("/promises proof 1")

    tracker.metres[6], tracker.is_updated = 6000, False
    world.checkin("03-06")
    tracker.is_updated = True
    world.night("03-07", "yes")
    assert not is_asleep(world, "03-07 21:30")


def test_a_failing_tool_wakes_nobody_and_a_job_may_not_offer_a_map(world):
    Tracker(world, {2: 5600})
    world.promise(**RUN, proof_map=MAP)
    world.connect(TOOL, lambda _: json.dumps({"error": "token expired"}))
    world.night("03-02", "yes")
    assert is_asleep(world, "03-03 12:00")
    assert "needs no new map" in world.cron().tool("promise_prove", id=1, proof_map=NEW_MAP)["error"]


def test_a_lock_under_which_the_data_decides_shows_the_reading_again(world):
    Tracker(world, {2: 5600})
    world.stake(**RUN, proof_map=MAP, data_decides=True, until=None)
    turn = world.say("lock it in")
    by_tool = turn.tool("promise_lock", id=1, until="2026-04-30", user_quote="lock it in")["ask"]
    for asked in (by_tool, world.type("/promises lock 1 2026-04-30")):
        assert "Mar 2 at 20:05: 5.6 km. Counts\n\n🔒 Run" in asked
    assert "is locked in until" in world.at("03-03 08:00").say("yes").reply()


def test_under_a_lock_only_a_broken_map_is_replaced_and_the_lock_stays(world):
    tracker = broken(world, world.stake, data_decides=True)
    world.agree("map it anew", "promise_change", id=1, proof_map=NEW_MAP)
    assert saved_map(world) == NEW_MAP and world.rows()[1]["locked_until"] == "2026-04-30"

    generous = NEW_MAP | {"fields": {"km": {"from": "km", "times": 10}}}
    tracker.is_updated = False
    world.night("03-05", "yes")  # one odd night opens no way round the lock
    tracker.is_updated = True
    for args in ({"proof_map": generous}, {"remove": ["proof_map"]}):
        assert (
            "is locked in"
            in world.say("remap").tool("promise_change", id=1, user_quote="remap", **args)["error"]
        )


def test_the_proof_command_shows_the_last_week(world):
    Tracker(world, {2: 5600, 6: 900})
    world.promise(**RUN, proof_map=MAP)
    world.promise("Stretch")
    assert world.at("03-08 10:00").type("/promises proof 1").splitlines()[:4] == [
        "Run counts when strava shows 5 km or more.",
        "How I read strava:",
        "• Mon, Mar 2 at 20:05: 5.6 km. Counts",
        "• Tue, Mar 3: nothing",
    ]
    assert "has no rule" in world.type("/promises proof 2")

    world.checkin("03-06")
    world.type(f"/promises disallow {TOOL}")
    page = world.type("/promises proof 1")
    assert "Fri, Mar 6: 0.9 km. Does not count" in page and f"/promises allow {TOOL}" in page


def test_a_map_survives_export_and_import(make_world):
    old, proof_map = (
        make_world(),
        MAP | {"fields": {"km": {"from": "distance", "unit": "km", "times": 0.001}}},
    )
    Tracker(old, {2: 5600})
    old.promise(**RUN, proof_map=proof_map)
    old.type("/promises export json")
    (file,) = old.home.rglob("promises*.json")
    new = make_world()
    Tracker(new, {2: 5600})
    new.type(f"/promises import {file}")
    assert saved_map(new) == proof_map
    assert "✓ Run: 5.6 km" in new.checkin("03-02")
