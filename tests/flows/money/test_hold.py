"""A debt is told, and paid only when its hold has run from a statement that went out."""

import pytest

from accountability_partner.hermes import cron_jobs
from support.phones import Phones
from support.world import WALLET, mcp

ASLEEP = '{"wakeAgent": false}'


@pytest.fixture
def world(make_world):
    return make_world(pay_after=None, warn_at="none")


def pays(world, when):
    return world.at(when).cron().pay()


def fail_delivery(key):
    from cron import jobs

    jobs.mark_job_run(cron_jobs.copies_of(key)[0]["id"], True, delivery_error="the network is down")


def test_the_statement_says_how_the_debt_came_about_and_how_to_correct_it(world):
    world.stake("Walk", target=8000, unit="steps")
    world.night("03-04", "6000")
    assert world.checkin("03-05").endswith(
        "Debt 1 (Walk, Mar 4): send $20 to Oxfam, not enforced yet. It will be carried out tomorrow at "
        "09:00. To go ahead now: /promises pay 1\nWhy: 6,000 of 8,000 steps (you said so yesterday 21:10). "
        "If that is wrong: `/promises total 1 <amount> 2026-03-04`"
    )
    assert "Why:" not in world.type("/promises")
    assert world.job("errands", "03-06 08:55") == ASLEEP
    assert "Debts to carry out: [1]" in world.job("errands", "03-06 09:01")


def test_pay_goes_ahead_at_once_and_a_stake_that_is_no_payment_does_not_wait(world):
    world.stake()
    block = {"consequence": "block Reddit", "enforcer_tool": "block_app", "enforcer_args": {"app": "Reddit"}}
    world.agree("lock it in", "promise_lock", id=world.promise("Read", **block), until="2026-04-30")
    world.night("03-04", "no no")
    assert world.cron().outside("block_app", {"app": "Reddit"}) and not world.cron().pay()
    world.type("/promises pay 1")
    assert world.cron().pay()


def test_a_lock_keeps_the_hold_from_being_raised(world):
    world.stake()
    assert "cannot be raised" in world.at("03-04 09:00").type("/promises set pay_after 2d")
    world.configure(pay_after="3d")
    assert "`pay_after` 12h" in world.type("/promises set")
    assert "from 0m to 3d" in world.type("/promises set pay_after 4d")
    assert "is now 0m" in world.type("/promises set pay_after 0")


@pytest.mark.parametrize("teller", ["job", "turn"])
def test_a_debt_that_arose_unseen_is_told_by_the_next_job_or_reply(world, teller):
    world.stake()
    world.checkin("03-04")
    world.say("no")  # whose reply never comes
    assert not pays(world, "03-05 12:00")
    told = world.job("reminders") if teller == "job" else world.say("hello").reply()
    assert "tomorrow at 00:00" in told
    assert [pays(world, "03-05 23:59"), pays(world, "03-06 00:01")] == [False, True]


def test_a_statement_that_hermes_could_not_deliver_starts_no_hold(world):
    world.chat("/promises setup")
    world.stake()
    world.checkin("03-04")
    world.say("no")
    assert "Why:" in world.job("reminders", "03-04 21:05")
    fail_delivery("reminders")
    assert world.job("errands", "03-05 10:00") == ASLEEP and not world.cron().pay()
    assert "today at 22:00" in world.job("reminders")


def test_a_statement_in_the_post_starts_no_hold_until_it_is_out(world):
    world.stake()
    phones = Phones(world)
    world.checkin("03-04")
    world.say("no")
    assert phones.script("reminders", "03-04 21:05") == ""
    assert not pays(world, "03-05 10:00")
    phones.deliver()
    assert [pays(world, "03-05 21:59"), pays(world, "03-05 22:01")] == [False, True]


def test_checkins_that_never_arrived_lapse_no_day(world):
    world.chat("/promises setup")
    world.stake(silence_is_miss=True)
    for day in ("03-04", "03-05"):
        world.checkin(day)
        fail_delivery("nightly-checkin")
        world.say("what is the weather like?").reply()
    assert "Still open from Wed, Mar 4" in world.checkin("03-06") and world.owed() == []


def test_a_dispute_whose_notice_was_lost_is_told_again_and_waits_anew(make_world):
    world = make_world(warn_at="none")
    phones = Phones(world)
    phones.invite()
    world.stake(referee="Tom")
    world.at("03-08 12:00").chat("/promises done 1")
    phones.job("weekly-receipt", "03-08 18:00")
    phones.last("501").tap("Mar 8: not true")
    assert "Tom disputes" in world.job("reminders", "03-08 18:05")
    fail_delivery("reminders")
    assert world.job("errands", "03-09 19:00") == ASLEEP
    assert "Tom disputes" in world.job("reminders")
    assert [pays(world, "03-10 18:59"), pays(world, "03-10 19:01")] == [False, True]


def test_a_correction_after_the_payment_says_so_and_doubles_nothing(world):
    world.stake(amount=5, rise_to=40)
    world.night("03-04", "no")
    assert world.at("03-05 10:00").cron().pay(5)
    assert "the money has gone" in world.type("/promises done 1 yesterday")
    assert "send $5 to Oxfam" in world.night("03-05", "no")


def test_a_lock_says_when_it_pays_and_that_it_takes_in_a_lost_week(world):
    world.stake("Gym", cadence="weekly", per_week=5, starts="2026-03-02", until=None)
    for day in ("03-02", "03-03", "03-04"):
        world.night(day, "no")
    asked = world.type("/promises lock gym 2026-04-30")
    assert "without asking you again, 12 hours after I have told you" in asked
    assert "in the first 24 hours, I still ask" in asked
    assert "This week counts too: 0 of 5 so far. It is already lost, and will cost the stake" in asked


def test_a_held_debt_is_no_order_to_the_agent(world):
    world.stake()
    world.checkin("03-04")
    turn = world.say("no")
    assert WALLET not in turn.context and "enforce_now" not in turn.tool("promise_list")
    assert not turn.pay() and "(yes/no)" not in turn.reply()


def test_no_statement_promises_a_payment_that_the_cap_will_stop(make_world):
    world = make_world(pay_after=None, monthly_cap=30)
    world.stake()
    world.stake("Read")
    told = world.night("03-04", "no no")
    assert told.count("will be carried out") == 1 and "would pass your monthly cap" in told


def test_data_that_syncs_during_the_hold_cancels_the_debt(world):
    runs = [{"id": 1, "date": "2026-03-04", "km": 1}]
    world.connect("tracker", lambda _: mcp(runs))
    world.stake("Run", proof_tool="tracker", rule="km >= 5", data_decides=True, ends="2026-03-04")
    world.checkin("03-04")
    assert "I read it again first" in world.checkin("03-05")
    runs[0]["km"] = 6
    assert world.job("errands", "03-06 08:45") == ASLEEP and world.owed() == []
    assert "cancelled by a correction" in world.job("reminders")
