"""Each recipe of docs/proof.md, at the check-in of Monday 2026-03-02 in Paris."""

import json

import pytest

from support.recipes import RECIPES
from support.world import mcp


def github(login):
    commit = {"author": {"date": "2026-03-01T23:30:00Z"}, "message": "Fix the import"}
    return [{"sha": "a1", "commit": commit, "author": {"login": login}}]


def strava(metres):
    run = {"id": 1, "sport_type": "Run", "distance": metres, "start_date_local": "2026-03-02T19:40:00Z"}
    return [run, run | {"id": 2, "sport_type": "Ride", "distance": 30000.0}]


def whoop(end):
    workout = {"id": "w1", "start": "2026-03-02T17:00:00.000Z", "end": f"2026-03-02T{end}:00.000Z"}
    return {"records": [workout, workout | {"id": "w2"}], "next_token": None}


def oura(seconds):
    night = {"id": "s1", "day": "2026-03-02", "bedtime_start": "2026-03-01T22:30:00+01:00"}
    return {"data": [night | {"total_sleep_duration": seconds, "time_in_bed": 31000}], "next_token": None}


def calendar(end):
    holiday = {"summary": "Holiday", "start": {"date": "2026-03-02"}, "end": {"date": "2026-03-03"}}
    times = {
        "start": {"dateTime": "2026-03-02T09:00:00+01:00"},
        "end": {"dateTime": f"2026-03-02T{end}:00+01:00"},
    }
    return {"events": [holiday, {"summary": "Writing block", **times}]}


def todoist(count):
    tasks = [
        {"id": str(n), "dueDate": "2026-02-27", "completedAt": "2026-03-02T10:00:00Z"} for n in range(count)
    ]
    return {"result": f"Completed tasks: {count}.", "structuredContent": {"tasks": tasks, "hasMore": False}}


def toggl(seconds):
    entry = {"id": 1, "description": "Deep work", "start": "2026-03-02T08:00:00+00:00", "duration": seconds}
    return [entry, {"id": 2, "description": "Mail", "start": "2026-03-02T19:00:00+00:00", "duration": -1}]


def ynab(amount):
    meal = {"id": "t1", "date": "2026-03-02", "amount": amount, "category_name": "Dining", "deleted": False}
    return {"data": {"transactions": [meal, meal | {"id": "t2", "amount": -900000, "deleted": True}]}}


def home_assistant(state):
    return {
        "result": {
            "entity_id": "sensor.phone_steps",
            "state": state,
            "last_updated": "2026-03-02T19:00:00+00:00",
        }
    }


MAIL = "ID: 18e1\nSubject: Your invoice\nFrom: billing@example.com\nDate: Fri, 27 Feb 2026 09:12:00 +0100\n"
# A result that meets the rule and one that falls short, each with what is seen in it.
RESULTS = {
    "GitHub": [(github("you"), "1 commit"), (github("someone"), "0 commits")],
    "Strava": [(strava(5210.4), "sport Run, 5.21 km"), (strava(3900.0), "sport Run, 3.9 km")],
    "WHOOP": [(whoop("17:45"), "45 minutes"), (whoop("17:20"), "20 minutes")],
    "Oura": [(oura(27000), "7.5 hours"), (oura(21600), "6 hours")],
    "Google Calendar": [
        (calendar("10:30"), "title Writing block, 90 minutes"),
        (calendar("09:20"), "title Writing block, 20 minutes"),
    ],
    "Gmail": [("", "0 records"), (MAIL, "1 record")],
    "Todoist": [(todoist(3), "3 tasks"), (todoist(2), "2 tasks")],
    "Toggl": [(toggl(9000), "2.5 hours"), (toggl(3600), "1 hour")],
    "YNAB": [(ynab(-42500), "42.5 USD"), (ynab(-130000), "130 USD")],
    "Home Assistant": [(home_assistant("9034"), "9034 steps"), (home_assistant("512"), "512 steps")],
}


def test_each_recipe_names_its_basis_truly():
    # The git server's is run in tests/hermes/test_git_server.py.
    expected = {"Git": "Run", "Terminal": "Run"} | dict.fromkeys(RESULTS, "Documented shape")
    assert {service: recipe.basis for service, recipe in RECIPES.items()} == expected


@pytest.mark.parametrize("service", RESULTS)
@pytest.mark.parametrize("verdict", ["met", "short"])
def test_a_recipe_reads_its_services_shape(world, service, verdict):
    terms, (result, seen) = RECIPES[service].terms, RESULTS[service][verdict == "short"]
    is_wrapped = isinstance(result, dict) and "result" in result
    world.connect("tracker", lambda _: json.dumps(result) if is_wrapped else mcp(result))
    id = world.at("03-02 20:50").promise(**terms | {"proof_tool": "tracker"})
    proven = world.cron().tool("promise_prove", id=id)
    assert (proven["verdict"], proven["evidence"]) == (verdict, seen)


def test_the_terminal_recipe_counts_real_words(world, tmp_path):
    import tools.terminal_tool  # noqa: F401
    from tools.registry import registry

    (tmp_path / "journal").mkdir()
    (tmp_path / "journal" / "2026-03-02.md").write_text("word " * 742)
    terms = RECIPES["Terminal"].terms
    args = {"command": terms["proof_args"]["command"].replace("{date}", "2026-03-02")}
    result = registry.dispatch("terminal", args | {"workdir": str(tmp_path)})

    turn = world.say("500 words a day")
    turn.outside("terminal", args, result)
    asked = turn.tool("promise_add", what="Write", cadence="daily", user_quote="500 words a day", **terms)
    assert "Mon, Mar 2: 742 words. Counts" in asked["ask"]
    turn.reply()
    assert world.say("yes").tool("promise_prove", id=1)["verdict"] == "met"
