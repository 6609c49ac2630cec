"""A target or a limit that moves by steps."""

import pytest

RUN = {"target": 10, "unit": "minutes", "ramp_by": 3, "ramp_to": 15}


def shown(world, day):
    return world.at(f"{day} 12:00").rows()[1]["promise"]


def test_a_daily_target_steps_every_seven_days_from_its_start(world):
    world.at("03-05 09:00").promise("Run 10 minutes", **RUN)
    assert [shown(world, day) for day in ("03-11", "03-12", "03-19")] == [
        "Run (10 minutes a day, 3 more each week up to 15)",
        "Run (13 minutes a day, 3 more each week up to 15)",
        "Run (15 minutes a day)",
    ]
    assert "kept" in world.type("/promises total 1 13 2026-03-18")


def test_a_monthly_limit_steps_down_with_each_month(world):
    world.at("02-27 09:00").promise("Taxi", "monthly", limit=4, unit="rides", ramp_by=-3, ramp_to=0)
    limits = [shown(world, day).split()[3] for day in ("03-31", "04-01", "05-01")]
    assert limits == ["4", "1", "0"]


def test_another_change_keeps_the_steps_and_a_new_target_starts_them_afresh(world):
    world.promise("Run", **RUN | {"ramp_to": 30})
    world.at("03-12 09:00").agree("remind me at 7", "promise_change", id=1, remind_at=["07:00"])
    assert "(16 minutes" in shown(world, "03-16")
    world.at("03-18 09:00").agree("back to 10", "promise_change", id=1, target=10)
    assert ["(10 minutes" in shown(world, "03-24"), "(13 minutes" in shown(world, "03-25")] == [True, True]
    world.agree("no more steps", "promise_change", id=1, remove=["ramp_by"])
    assert shown(world, "04-20") == "Run (13 minutes a day)"


@pytest.mark.parametrize("change", [{"remove": ["ramp_by"]}, {"ramp_to": 14}, {"target": 12}, {"ramp_by": 1}])
def test_a_lock_shows_the_steps_and_holds_them(world, change):
    world.stake("Run", until=None, **RUN)
    assert "Its steps: 13 from Mar 11, 15 from Mar 18" in world.type("/promises lock 1 2026-04-30")
    world.type("/promises answer yes")
    result = world.at("03-12 09:00").say("easier").tool("promise_change", id=1, user_quote="easier", **change)
    assert "locked" in result["error"]
    world.agree("remind me", "promise_change", id=1, remind_at=["07:00"])
    assert world.rows()[1]["locked_until"] == "2026-04-30"


@pytest.mark.parametrize(
    "terms",
    [{"ramp_to": None}, {"target": None, "unit": None}, {"ramp_to": 10}, {"ramp_to": 0}, {"ramp_to": 9000}],
)
def test_a_ramp_that_leads_nowhere_is_refused(world, terms):
    result = world.say("run").tool(
        "promise_add", what="Run", cadence="daily", user_quote="run", **RUN | terms
    )
    assert "Not saved yet" not in str(result) and result["error"]


def test_a_lock_takes_a_ramp_that_is_never_easier(world):
    world.stake("Run", **RUN)
    assert "up to 30" in world.at("03-12 09:00").agree("go on to 30", "promise_change", id=1, ramp_to=30)
    assert "(16 minutes" in shown(world, "03-18") and world.rows()[1]["locked_until"]


def test_a_ramp_waits_while_it_is_paused(world):
    world.promise("Run", **RUN)
    world.at("03-04 09:00").type("/promises pause 1 2026-03-29")
    assert ["(10 minutes" in shown(world, "03-30"), "(13 minutes" in shown(world, "04-06")] == [True, True]
