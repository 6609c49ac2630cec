import pytest

from accountability_partner.hermes import scheduler
from support.planner import brief


def job(name):
    (found,) = [each for each in scheduler.jobs() if each["name"] == name]
    return found


def test_the_first_scheduled_item_sets_the_jobs_up(make_world):
    world = make_world(planner=True)
    world.chat("/planner goal year Publish")
    assert scheduler.jobs() == []
    assert "now come to this chat" in world.chat("/planner followup tonight Call")
    assert job("Planner pulse")["deliver"] == job("Morning brief")["deliver"] == "telegram:77"
    assert "now come" not in world.chat("/planner followup tomorrow Write")


@pytest.mark.parametrize("horizon", ["week", "quarter"])
def test_so_does_a_goal_that_will_be_nudged(make_world, horizon):
    assert "now come to this chat" in make_world(planner=True).chat(f"/planner goal {horizon} Publish")


@pytest.mark.parametrize("asks_first", [False, True])
def test_so_does_a_card(make_world, asks_first):
    world = make_world(planner=True)
    turn = world.say("help")
    if asks_first:
        turn.tool("planner_goal", title="Publish", horizon="year", user_quote="help")
    turn.tool("planner_card", question="Ask Bo?", recommended="yes", stakes="low")
    assert job("Planner pulse")["enabled"]


def test_changing_quiet_hours_moves_the_brief(world):
    for hours, cron in (("22:00-09:30", "30 9 * * *"), ("none", "0 8 * * *")):
        world.type(f"/promises set quiet_hours {hours}")
        assert job("Morning brief")["schedule"]["expr"] == cron


def test_the_brief_wakes_no_model_with_nothing_to_say(world):
    world.type("/planner done 2")
    assert "wakeAgent" in world.job("morning-brief")
    world.promise(consequence="no Netflix")
    world.night("03-02", "no")
    facts = brief(world, "03-03")
    assert "Promised: Stretch" in facts and "Debt 1" in facts


def test_a_conversation_restores_a_job_until_it_is_uninstalled(world):
    world.chat("/promises setup")
    world.chat("/promises set deliver discord:5")
    lost = job("Planner pulse")
    scheduler.remove(lost["id"])
    (script := world.home / "scripts" / lost["script"]).unlink()
    world.hook("on_session_start")
    assert script.exists() and job("Planner pulse")["deliver"] == "discord:5"
    world.chat("/promises uninstall")
    world.hook("on_session_start")
    assert scheduler.jobs() == []
