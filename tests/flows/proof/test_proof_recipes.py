"""Each recipe of docs/proof.md, at the check-in of Monday 2026-03-02 in Paris."""

import json

import pytest

from support.recipes import RECIPES
from support.world import mcp


def github(day):
    commit = {"committer": {"date": f"2026-{day}T23:30:00Z"}, "message": "Fix the import"}
    return [{"sha": "a1", "commit": commit, "author": {"login": "you"}}]


def strava(km):
    heading = "**Found 1 activities**\n\n📊 Statistics:\n- Total fetched: 1\n\n**Activities:**"
    return f"{heading}\n🏃 Lunch Run (ID: 7) - Run - {km} km in 28m 10s on 3/2/2026\n   URL: https://example.com/7"


def whoop(end):
    workout = {"id": "w1", "start_utc": "2026-03-02T17:00:00.000Z", "end_utc": f"2026-03-02T{end}:00.000Z"}
    return {"records": [workout, workout | {"id": "w2"}]}


def calendar(end):
    holiday = {"summary": "Holiday", "start": {"date": "2026-03-02"}, "end": {"date": "2026-03-03"}}
    times = {
        "start": {"dateTime": "2026-03-02T09:00:00+01:00"},
        "end": {"dateTime": f"2026-03-02T{end}:00+01:00"},
    }
    return {"events": [holiday, {"summary": "Writing block", **times}]}


def todoist(count):
    events = [
        {"id": str(n), "eventType": "completed", "eventDate": "2026-03-02T10:00:00Z"} for n in range(count)
    ]
    listed = json.dumps({"events": events, "totalCount": count, "hasMore": False})
    return f"{listed}\nActivity: completed tasks: {count} (limit 100)."


def ynab(part):
    meal = {"id": "t1", "date": "2026-03-02", "amount": -10.0, "type": "transaction"}
    return [meal, meal | {"id": "s1", "amount": part, "type": "subtransaction"}]


MAIL = "ID: 18e1\nSubject: Your invoice\nFrom: billing@example.com\nDate: Fri, 27 Feb 2026 09:12:00 +0100\n"
# A result that meets the rule and one that falls short, each with what is seen in it.
RESULTS = {
    "GitHub": [(github("03-01"), "1 commit"), (github("02-28"), "0 commits")],
    "Strava": [(strava("5.21"), "5.21 km"), (strava("3.90"), "3.9 km")],
    "WHOOP": [(whoop("17:45"), "45 minutes"), (whoop("17:20"), "20 minutes")],
    "Google Calendar": [
        (calendar("10:30"), "title Writing block, 90 minutes"),
        (calendar("09:20"), "title Writing block, 20 minutes"),
    ],
    "Gmail": [("", "0 records"), (MAIL, "1 record")],
    "Todoist": [(todoist(3), "3 tasks"), (todoist(2), "2 tasks")],
    "YNAB": [(ynab(-32.5), "42.5 USD"), (ynab(-150.0), "160 USD")],
}


def test_each_recipe_names_its_basis_truly():
    # Those of a server are run in tests/hermes.
    expected = dict.fromkeys(("Git", "Terminal", "CalDAV", "Daily note"), "Run") | dict.fromkeys(
        RESULTS, "Read"
    )
    assert {service: recipe.basis for service, recipe in RECIPES.items()} == expected


@pytest.mark.parametrize("service", RESULTS)
@pytest.mark.parametrize("verdict", ["met", "short"])
def test_a_recipe_reads_its_services_shape(world, service, verdict):
    terms, (result, seen) = RECIPES[service].terms, RESULTS[service][verdict == "short"]
    world.connect("tracker", lambda _: mcp(result))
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
