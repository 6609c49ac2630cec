"""The `hermes` command: installing, chatting, scripts, and the companions in the real agent loop."""

import json
import os
import sys

import pytest

from accountability_partner.values import languages
from support.rig import DEV_PYTHON, IS_022, copy_of_plugin
from support.world import PLUGIN, World

pytestmark = pytest.mark.hermes

WORDS = "I'll stretch every day"
ADD = ("promise_add", {"what": "Stretch", "cadence": "daily", "user_quote": WORDS})


def run_the_main_job(rig, **env):
    assert "Saved #1: Stretch (daily)" in rig.ask(WORDS, ADD, "Good.", **env)
    assert "Nightly check-in" in rig.hermes("promises", "setup", **env)
    assert "1. Stretch: kept?" in rig.script("nightly-checkin", **env)
    assert "✓ Stretch, today: kept" in rig.ask("yes", "Nice.", **env)
    assert "You said 1, you did 1" in rig.hermes("promises", "week", **env)


@pytest.mark.skipif(IS_022, reason="there `plugins install` needs the network")
def test_it_runs_when_installed_from_git(rig):
    assert "accountability-partner is installed" in rig.install_from_git()
    run_the_main_job(rig)
    logs = "".join(log.read_text() for log in (rig.home / "logs").glob("*.log"))
    assert [line for line in logs.splitlines() if "WARNING" in line and "accountab" in line] == []


def test_it_runs_when_installed_from_a_wheel(rig):
    source, site = copy_of_plugin(rig.folder / "source"), rig.folder / "site"
    rig.run(DEV_PYTHON, "-m", "build", "--wheel", "--no-isolation", source)
    (wheel,) = (source / "dist").glob("*.whl")
    rig.run(DEV_PYTHON, "-m", "pip", "install", "--no-deps", "--no-index", "--target", site, wheel)
    rig.save_config(planner=True, mood=True, follow_through=True, edit_log=True)
    run_the_main_job(rig, PYTHONPATH=str(site))
    assert "planner_goal" in json.dumps(rig.model.turns()[0]["tools"])
    shipped = {path.name for path in (site / "accountability_partner/display/locales").iterdir()}
    assert shipped == {f"{code}.mo" for code in languages.NAMES if code != languages.ENGLISH}
    rig.save_config(language="de")
    assert "(täglich)" in rig.hermes("promises", PYTHONPATH=str(site))


def test_a_hermes_started_by_an_agent_cannot_write(rig):
    rig.install()
    rig.ask(WORDS, ADD, "Good.", HERMES_SESSION_ID="the-agents-own")
    assert "No promises yet" in rig.hermes("promises")


def test_a_job_whose_plugin_did_not_load_fails_aloud_once_a_day(rig):
    rig.install()
    rig.hermes("promises", "setup")
    (rig.home / "plugins" / PLUGIN / "wiring.py").write_text("raise RuntimeError")
    script = rig.home / "scripts" / f"{PLUGIN}-errands.py"
    first, second = (rig.attempt(sys.executable, script) for _ in range(2))
    assert first.returncode and f"{PLUGIN} is not running, so this job did nothing" in first.stderr
    assert (second.returncode, second.stdout) == (0, "")
    os.utime(script.with_suffix(".failed"), (0, 0))
    assert rig.attempt(sys.executable, script).returncode


def test_an_idle_gate_loads_no_agent_no_mcp_and_no_companion(rig):
    rig.add_wallet()
    rig.install()
    with World(rig.home, rig.zone) as world:
        world.stake()
    rig.hermes("promises", "setup")
    script = rig.home / "scripts" / f"{PLUGIN}-errands.py"
    code = f"import runpy, sys; runpy.run_path({str(script)!r}); print(); print(*sys.modules)"
    verdict, modules = rig.run(sys.executable, "-c", code).splitlines()
    assert json.loads(verdict) == {"wakeAgent": False}
    assert {"run_agent", "model_tools", "mcp", "openai"}.isdisjoint(modules.split())
    assert "accountability_partner.handlers.jobs" in modules
    assert "accountability_partner.companions" not in modules


@pytest.mark.parametrize("tool_search", ["off", "on"])
def test_follow_through_changes_the_final_reply(rig, tool_search):
    rig.config["tools"] = {"tool_search": {"enabled": tool_search}}
    rig.install()
    steps = ("I'll send the report shortly.", "I have not sent the report.")
    assert rig.ask("Send me the report", *steps).strip() == steps[0]

    rig.model.steps.clear()
    rig.save_config(follow_through=True)
    assert rig.ask("Send me the report", *steps).strip() == steps[1]
    *_, call, result = rig.model.turns()[-1]["messages"]
    assert call["tool_calls"][0]["function"]["name"] == (
        "tool_call" if tool_search == "on" else "follow_through"
    )
    assert "Do the work now" in result["content"]


def test_follow_through_gives_up_after_two_nudges(rig):
    rig.install(follow_through=True)
    assert (
        rig.ask("Go", *(f"I'll send part {n} shortly." for n in range(9))).strip()
        == "I'll send part 2 shortly."
    )


def test_a_turn_that_writes_two_files_shows_in_the_edit_log(rig):
    rig.install(edit_log=True)
    writes = [
        ("write_file", {"path": str(rig.folder / name), "content": "x = 1\n"})
        for name in ("secret.py", "b.py")
    ]
    rig.ask("Write two files", *writes, "Written.")
    with World(rig.home, rig.zone) as world:
        assert world.type("/edit-log all").splitlines()[-1].split()[:5] == ["scripted", "1", "2", "2", ".py"]
        assert b"secret" not in (world.data / "edit_log.db").read_bytes()


def test_the_mood_line_reaches_the_model_and_leaves_the_system_prompt_alone(rig):
    rig.install()
    rig.ask("hello")
    rig.save_config(mood=True)
    rig.ask("haha thanks, great job")
    (system, *_, plain), (same, *_, moody) = (turn["messages"] for turn in rig.model.turns())
    assert system == same
    assert "Tone only" not in plain["content"]
    assert "be cheerful" in moody["content"]
