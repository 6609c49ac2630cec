"""Jobs and settings, inside Hermes's real plugin manager."""

import json

from accountability_partner import blueprints, tools
from accountability_partner.hermes import cron_jobs, scheduler
from accountability_partner.hermes.cron_jobs import Fault


def schedules():
    return {
        job["name"]: (job["schedule_display"], job["deliver"], bool(job.get("no_agent")))
        for job in scheduler.jobs()
    }


def test_setup_is_idempotent_and_repairs(world):
    from cron import jobs

    assert "Found" not in world.chat("/promises setup") + world.chat("/promises setup")
    whole = {
        "Nightly check-in": ("0 21 * * *", "telegram:77", True),
        "Weekly receipt": ("0 18 * * 0", "telegram:77", True),
        "Proofs and stakes": ("*/15 * * * *", "telegram:77", False),
        "Reminders and warnings": ("*/5 * * * *", "telegram:77", True),
    }
    assert schedules() == whole
    nightly, weekly, *_ = scheduler.jobs()
    jobs.pause_job(nightly["id"])
    jobs.remove_job(weekly["id"])
    next((world.home / "scripts").glob("*errands*")).unlink()
    text = world.chat("/promises setup")
    assert all(found in text for found in ("was paused", "was missing", "script was missing"))
    assert schedules() == whole and len(scheduler.jobs()) == 4


def test_restore_brings_back_what_was_removed_or_paused(world):
    from cron import jobs

    host = world.app.host

    def restore():
        return {each.job.key: each.fault for each in cron_jobs.restore(host, host.settings())}

    assert restore() == {} and scheduler.jobs() == []
    world.chat("/promises setup")
    whole = schedules()
    nightly, weekly, errands, _ = scheduler.jobs()
    jobs.pause_job(nightly["id"])
    jobs.remove_job(weekly["id"])
    (world.home / "scripts" / errands["script"]).unlink()
    assert restore() == {
        "nightly-checkin": Fault.PAUSED,
        "weekly-receipt": Fault.MISSING,
        "errands": Fault.BAD_SCRIPT,
    }
    assert restore() == {} and all(job["enabled"] for job in scheduler.jobs())
    for job in scheduler.jobs():
        jobs.remove_job(job["id"])
    assert list(restore().values()) == [Fault.MISSING] * 4 and schedules() == whole
    world.chat("/promises uninstall")
    assert restore() == {} and scheduler.jobs() == []


def test_a_setting_moves_the_jobs(world):
    world.chat("/promises setup")
    for setting in ("checkin_at 22:15", "week_starts sunday", "day_ends_at 04:00", "receipt_at 01:00"):
        assert "The jobs follow it" in world.chat(f"/promises set {setting}")
    assert [schedules()[name][0] for name in ("Nightly check-in", "Weekly receipt")] == [
        "15 22 * * *",
        "0 1 * * 0",
    ]


def test_uninstall_leaves_the_data_and_other_jobs(world):
    from cron import jobs

    world.promise()
    jobs.create_job("Water the plants", "0 9 * * *", name="Plants")
    world.chat("/promises setup")
    assert "Removed 4 jobs" in world.chat("/promises uninstall")
    assert list(schedules()) == ["Plants"] and not list((world.home / "scripts").iterdir())
    assert list(world.rows()) == [1]


def test_settings_as_hermes_and_yaml_store_them(make_world):
    world = make_world(checkin_at=1290, proof_tools='["a_get", "b_get"]', monthly_cap="lots")
    text = world.type("/promises set")
    assert "`checkin_at` 21:30" in text and "a_get, b_get" in text
    assert "monthly_cap cannot be 'lots'" in text and "`monthly_cap` 0" in text


def test_the_schemas_are_small():
    schemas = [each.schema() for each in tools.TOOLS]
    assert len(json.dumps(schemas, separators=(",", ":"))) + len(blueprints.GUIDE) < 10_200


def test_the_agents_job_outlives_a_change_of_the_default_model(world):
    from cron import jobs

    def noted():
        return [job.get(key) for job in scheduler.jobs() for key in ("provider_snapshot", "model_snapshot")]

    model = {"provider": "custom", "default": "first", "base_url": "http://127.0.0.1:9/v1", "api_key": "none"}
    (world.home / "config.yaml").write_text(json.dumps({"model": model}))
    world.chat("/promises setup")
    assert not any(noted())
    jobs.update_job(scheduler.jobs()[2]["id"], {"model_snapshot": "first"})  # as an earlier setup left it
    world.job("reminders")
    assert not any(noted())


def test_the_early_run_after_the_clocks_go_forward_sends_nothing(world):
    world.promise()
    world.chat("/promises setup")
    world.night("03-28", "yes")
    assert world.report("03-29 17:00") == "" and "Stretch" in world.report("03-29 18:00")
    assert world.job("nightly-checkin", "03-29 20:00") == "" and "Stretch" in world.checkin("03-29")
    assert "Stretch" in world.report("04-12 17:00")


def test_the_jobs_follow_a_time_that_was_changed_in_the_config(make_world):
    world = make_world(planner=True)
    world.chat("/promises setup")
    for brief_at, brief in [("none", None), ("07:15", "15 7 * * *")]:
        world.configure(planner=True, checkin_at="22:15", brief_at=brief_at)
        world.job("reminders")
        assert schedules()["Nightly check-in"] == ("15 22 * * *", "telegram:77", True)
        assert schedules().get("Morning brief", [None])[0] == brief


def test_a_lock_holds_against_a_setting_that_was_changed_in_the_config(world):
    world.stake()
    world.at("03-05 09:00").configure(week_starts="thursday", receipt_at="19:00")
    text = world.type("/promises set")
    assert "`week_starts` monday" in text and "`receipt_at` 19:00" in text
    assert "`week_starts` was changed in Hermes's config, but stays monday" in text
    text = world.at("05-01 09:00").type("/promises set")
    assert "`week_starts` thursday" in text and "stays" not in text


def test_a_typo_in_the_config_regroups_no_week(world):
    world.promise("Gym", "weekly", per_week=3)
    for day in ("sunday", "sundy"):
        world.configure(week_starts=day)
        assert "`week_starts` sunday" in world.type("/promises set")
