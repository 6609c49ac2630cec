"""What only Hermes 0.22 has, on the real package. `scripts/test --0.22` runs these."""

import json

import pytest

from accountability_partner.hermes import scheduler
from support.package import ROOT
from support.rig import IS_022, wait_for
from support.world import OWNER, PLUGIN, World

pytestmark = pytest.mark.skipif(not IS_022, reason="needs Hermes 0.22")
slow = pytest.mark.hermes


def test_a_commands_sender_comes_from_the_session(world):
    from gateway.session_context import clear_session_vars, set_session_vars

    world.promise()
    for user, wanted in [("99", "someone else"), ("", "cannot tell who"), (OWNER, "Set up for this chat")]:
        tokens = set_session_vars(platform="telegram", chat_id="5", thread_id="6", user_id=user)
        try:
            assert wanted in world.type("/promises setup")
        finally:
            clear_session_vars(tokens)
    assert {job["deliver"] for job in scheduler.jobs()} == {"telegram:5:6"}


def test_a_managed_config_is_not_written(world, monkeypatch):
    monkeypatch.setenv("HERMES_MANAGED", "true")
    assert "cannot be written" in world.type("/promises set receipt_at 7pm")
    monkeypatch.delenv("HERMES_MANAGED")
    assert "`receipt_at` 18:00" in world.type("/promises set")


def test_a_second_profile_keeps_its_own_zone(tmp_path):
    home = tmp_path / "profiles" / "work"
    home.mkdir(parents=True)
    (home / "config.yaml").write_text("timezone: Asia/Tokyo\n")
    with World(home, zone="Europe/Paris") as world:  # the variable that the gateway exports
        assert "in the time zone Asia/Tokyo" in world.type("/promises setup")


def test_the_settings_page_saves_what_the_plugin_reads(world):
    from hermes_cli.plugins_settings import plugin_settings_fields, save_plugin_settings

    assert len(plugin_settings_fields(PLUGIN, ROOT)) == len(world.app.host.known_settings)
    save_plugin_settings(PLUGIN, ROOT, {"checkin_at": "22:15", "reader_seconds": 45, "reader": False})
    text = world.type("/promises set")
    assert all(each in text for each in ("`checkin_at` 22:15", "`reader_seconds` 45", "`reader` off"))


@slow
def test_hermes_finds_the_plugin_sound(rig):
    rig.install()
    folder = rig.home / "plugins" / PLUGIN
    assert "Validation passed" in rig.hermes("plugins", "validate", folder)
    assert "registration passed" in rig.hermes("plugins", "doctor", "--ci", folder)


@slow
def test_the_guide_a_blueprint_and_a_reaction(rig):
    rig.install(planner=True, checkin_at="20:30")
    card = {"question": "Rest today?", "recommended": "no", "stakes": "low"}
    with rig.gateway() as chat:
        rig.talk("/promises setup", until="Set up")
        rig.talk("How are things?", ("planner_card", card), "One question.", until="Card 1:")
        system, *_, message = rig.model.turns()[0]["messages"]
        assert "promise_* tool" in system["content"] and "promise_* tool" not in message["content"]
        chat.react("👍")
        wait_for(lambda: "Rest today?" not in rig.talk("/planner", until=""), "the card to close")

        rig.talk(f"/blueprint {PLUGIN}:nightly-checkin time=20:45", until="Nightly check-in")
    jobs = json.loads((rig.home / "cron" / "jobs.json").read_text())["jobs"]
    (job,) = [each for each in jobs if "promise_checkin" in (each["prompt"] or "")]
    assert job["schedule_display"] == "45 20 * * *"


@slow
def test_under_host_isolation_it_refuses_and_names_the_setting(rig):
    rig.install()
    rig.hermes("promises", "setup", "--deliver", f"telegram:{OWNER}")
    rig.config["plugins"]["isolation"] = "host"
    rig.save_config()
    with rig.gateway() as chat:
        rig.talk("/promises", until="plugins.isolation: host")
        rig.make_due("Nightly check-in")
        chat.expect("plugins.isolation: host")
