"""Jobs and settings on real Hermes 0.19, and a context shaped like 0.22's."""

import json
import sys
import types

import pytest
from hermes_cli.plugins import PluginContext

from accountability_partner import tools
from support.package import ROOT
from support.world import OWNER, mcp


class Context22(PluginContext):
    """Adds the methods that Hermes 0.22 is documented to have."""

    def __init__(self, *args):
        super().__init__(*args)
        self.settings, self.blueprints, self.sections = {"checkin_at": "20:30", "planner": True}, {}, {}

    def get_config(self, key, default):
        return self.settings.get(key, default)

    def set_config(self, key, value):
        if self.settings.get("managed"):
            raise PermissionError("managed")
        self.settings[key] = value

    def register_system_prompt_section(self, id, content):
        self.sections[id] = content

    def register_automation_blueprint(
        self,
        key,
        *,
        title,
        description,
        schedule_template,
        prompt_template,
        category="general",
        slots=(),
        deliver_default="origin",
        skills=(),
        tags=(),
    ):
        self.blueprints[key] = (
            schedule_template,
            prompt_template,
            {slot["name"]: slot["default"] for slot in slots},
        )


@pytest.fixture
def modern(make_world):
    return make_world(context=Context22)


def schedules(world):
    return {
        job["name"]: (job["schedule_display"], job["deliver"], bool(job.get("no_agent")))
        for job in world.app.host.jobs()
    }


def test_on_022_it_registers_blueprints_and_a_prompt_section(modern):
    nightly, weekly = (modern.ctx.blueprints[key] for key in ("nightly-checkin", "weekly-receipt"))
    assert (nightly[0], nightly[2]) == ("{minute} {hour} * * *", {"time": "20:30", "deliver": "origin"})
    assert weekly[0] == "{minute} {hour} * * 0" and "promise_report" in weekly[1]
    assert "Tool Search" in modern.ctx.sections["accountability-partner"]
    assert "promise_*" not in modern.say("hi", is_first_turn=True).context


def test_on_022_it_uses_the_settings_api(modern):
    modern.type("/promises set receipt_at 7pm")
    modern.type("/promises allow get_runs")
    assert (modern.ctx.settings["receipt_at"], modern.ctx.settings["proof_tools"]) == ("19:00", ["get_runs"])
    modern.ctx.settings["managed"] = True
    assert "cannot be written" in modern.type("/promises set receipt_at 20:00")


def test_on_022_a_commands_sender_comes_from_the_session(modern):
    from gateway.session_context import clear_session_vars, set_session_vars

    modern.promise()
    for user, wanted in [("99", "someone else"), ("", "cannot tell who"), (OWNER, "Set up for this chat")]:
        tokens = set_session_vars(platform="telegram", chat_id="5", thread_id="6", user_id=user)
        try:
            assert wanted in modern.type("/promises setup")
        finally:
            clear_session_vars(tokens)
    assert schedules(modern)["Nightly check-in"] == ("30 20 * * *", "telegram:5:6", True)


def test_on_022_mcp_tools_are_discovered_from_their_new_module(modern, monkeypatch):
    def discover():
        modern.connect("mcp__late__get_runs", lambda _: mcp({"km": 6}), allow=False)

    monkeypatch.setitem(
        sys.modules, "tools.mcp_tool_discovery", types.SimpleNamespace(discover_mcp_tools=discover)
    )
    modern.type("/promises allow mcp__late__get_runs")
    modern.promise("Run", proof_tool="mcp__late__get_runs", rule="km >= 5")
    assert "✓ Run: 6 km in late" in modern.checkin("03-02")


def test_on_022_a_thumb_answers_the_only_recent_card_in_the_owners_chat(modern):
    modern.promise()
    modern.say("hi").tool("planner_card", question="Rest today?", recommended="no", stakes="low")
    for chat, is_open in [("-100", True), (OWNER, False)]:
        payload = {"emojis": ["👍🏽"], "chat_id": chat, "message_id": "1"}
        modern.hook("gateway_platform_event", platform="telegram", event_type="reaction", payload=payload)
        assert ("Rest today?" in modern.type("/planner")) == is_open


def test_setup_is_idempotent_and_repairs(world):
    from cron import jobs

    assert "Found" not in world.chat("/promises setup") + world.chat("/promises setup")
    whole = {
        "Nightly check-in": ("0 21 * * *", "telegram:77", True),
        "Weekly receipt": ("0 18 * * 0", "telegram:77", True),
        "Proofs and stakes": ("*/15 * * * *", "telegram:77", False),
    }
    assert schedules(world) == whole
    nightly, weekly, _ = world.app.host.jobs()
    jobs.pause_job(nightly["id"])
    jobs.remove_job(weekly["id"])
    next((world.home / "scripts").glob("*errands*")).unlink()
    text = world.chat("/promises setup")
    assert all(found in text for found in ("was paused", "was missing", "script was missing"))
    assert schedules(world) == whole and len(world.app.host.jobs()) == 3


def test_a_setting_moves_the_jobs(world):
    world.chat("/promises setup")
    for setting in ("checkin_at 22:15", "week_starts sunday", "day_ends_at 04:00", "receipt_at 01:00"):
        assert "The jobs follow it" in world.chat(f"/promises set {setting}")
    assert [schedules(world)[name][0] for name in ("Nightly check-in", "Weekly receipt")] == [
        "15 22 * * *",
        "0 1 * * 0",
    ]


def test_uninstall_leaves_the_data_and_other_jobs(world):
    from cron import jobs

    world.promise()
    jobs.create_job("Water the plants", "0 9 * * *", name="Plants")
    world.chat("/promises setup")
    assert "Removed 3 jobs" in world.chat("/promises uninstall")
    assert list(schedules(world)) == ["Plants"] and not list((world.home / "scripts").iterdir())
    assert list(world.rows()) == [1]


def test_settings_as_hermes_and_yaml_store_them(make_world):
    world = make_world(checkin_at=1290, proof_tools='["a_get", "b_get"]', monthly_cap="lots")
    text = world.type("/promises set")
    assert "`checkin_at` 21:30" in text and "a_get, b_get" in text
    assert "monthly_cap cannot be 'lots'" in text and "`monthly_cap` 0" in text


def test_the_shipped_schemas_are_those_of_the_models_and_small():
    schemas = [each.schema() for each in tools.TOOLS]
    assert json.loads((ROOT / "tools.json").read_text()) == schemas, "Run scripts/schemas"
    assert len(json.dumps(schemas, separators=(",", ":"))) < 8000
