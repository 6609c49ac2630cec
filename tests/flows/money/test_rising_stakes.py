"""A stake that doubles. It starts on Wednesday 03-04 at $5, and rises to $15."""

from support.phones import TOM, Phones
from support.world import WALLET


def rising(world, **terms):
    return world.stake(**{"amount": 5, "rise_to": 15, **terms})


def miss(world, day):
    return world.at(f"{day} 12:00").type("/promises miss 1")


def test_each_debt_doubles_up_to_the_ceiling_and_only_its_own_amount_runs(world):
    rising(world)
    for day, amount in [("03-04", 5), ("03-05", 10), ("03-06", 15), ("03-07", 15)]:
        assert f"send ${amount} to Oxfam, not enforced yet" in miss(world, day)
        job = world.cron()
        assert [each for each in (30, 15, 10, 5) if job.pay(each)] == [amount]
    assert "$45" in world.type("/promises month")


def test_it_falls_back_after_30_days_with_none(world):
    rising(world)
    assert "$5 " in miss(world, "03-04")
    assert "$10 " in miss(world, "04-03")
    assert "$5 " in miss(world, "05-04")


def test_months_in_a_row_double_however_long_they_are(world):
    rising(world, cadence="monthly", per_month=31, until=None, starts="2026-04-01")
    assert "April): send $5 " in miss(world, "04-30")
    assert "May): send $10 " in miss(world, "05-31")


def test_a_correction_brings_down_what_it_had_doubled(world):
    rising(world, enforcer_args={"to": "Oxfam", "amount": "{cents}"})
    for day in ("03-04", "03-05", "03-06"):
        miss(world, day)
    text = world.type("/promises done 1 wed")
    assert "Mar 5): send $5 " in text and "Mar 6): send $10 " in text
    assert "Mar 4): send $15 " in world.type("/promises miss 1 wed")
    orders = world.cron().tool("promise_list")["enforce_now"]
    assert [each["enforcer_args"]["amount"] for each in orders] == [1500, 500, 1000]


def test_a_waived_debt_and_one_of_another_stake_double_nothing(world):
    world.stake(amount=5, until=None)
    miss(world, "03-04")
    world.agree("make it double", "promise_change", id=1, rise_to=40)
    assert "$5 " in miss(world, "03-05") and "$10 " in miss(world, "03-06")
    assert "Mar 6): send $5 " in world.type("/promises waive 2")


def test_the_cap_counts_the_debts_own_amount(make_world):
    world = make_world(monthly_cap=14)
    rising(world)
    miss(world, "03-04")
    assert world.cron().pay(5)
    assert "monthly cap of $14" in miss(world, "03-05") and not world.cron().pay(10)


def test_a_lock_names_the_most_that_it_can_cost_and_holds_the_ceiling(make_world):
    world = make_world(monthly_cap=40)
    rising(world, until=None)
    question = world.type("/promises lock 1 2026-03-08")
    assert "doubling with each miss up to $15 (back to $5 after 30 days with none)" in question
    assert "would cost $60 in all" in question and "up to your monthly cap of $40" in question
    world.say("yes").reply()
    for change in ({"rise_to": 10}, {"rise_to": 99}, {"remove": ["rise_to"]}):
        turn = world.at("03-04 09:00").say("change it")
        assert "is locked in" in turn.tool("promise_change", id=1, user_quote="change it", **change)["error"]


def test_the_warning_and_the_list_name_what_the_next_miss_costs(world):
    rising(world, cadence="weekly", limit=10, unit="cups")
    world.at("03-04 12:00").type("/promises total 1 11")
    world.at("03-09 12:00").type("/promises total 1 9")
    assert "At stake: send $10 to Oxfam." in world.job("reminders", "03-10 09:05")
    assert "send $10" in world.rows()[1]["at_risk"] and "stake: send $10" in world.type("/promises")


def test_with_nothing_owed_no_step_of_it_runs(world):
    rising(world)
    assert [each for each in (5, 10, 15, 7) if world.cron().pay(each)] == [7]


def test_it_can_be_dropped_with_the_stake_and_needs_no_tool(world):
    world.promise(consequence="put $5 in the jar", max_amount=5, rise_to=20)
    miss(world, "03-02")
    assert "$10 this time (put $5 in the jar)" in miss(world, "03-03")
    world.agree("no more stake", "promise_change", id=1, remove=["consequence"])
    assert "Debt" not in miss(world, "03-04") and world.cron().outside(WALLET, {})


def test_a_debt_that_a_fresh_dispute_doubled_waits_with_it(world):
    phones = Phones(world)
    phones.invite()
    rising(world, referee="Tom")
    phones.checkin("03-04").tap("✓ Kept")
    phones.job("weekly-receipt", "03-08 18:00")
    phones.last(TOM).tap("Mar 4: not true")
    phones.job("reminders", "03-08 18:15")
    world.at("03-09 12:00")
    assert "today at 18:15, unless your referee" in phones.command("miss 1").text
    assert not world.cron().pay(10)
    assert world.at("03-09 18:30").cron().pay(10)


def test_a_debt_that_an_absence_doubled_waits_for_a_yes(world):
    rising(world, silence_is_miss=True)
    for day in range(4, 14):
        world.checkin(f"03-{day:02}")
    world.at("03-14 10:00").say("I'm back").reply()
    assert "as it lapsed while you were away" in world.checkin("03-14")
    assert "$15 to Oxfam, not enforced yet. It waits for your yes, as a debt from" in miss(world, "03-15")
    assert not any(world.cron().pay(each) for each in (5, 10, 15))


def test_a_saved_call_whose_sum_would_not_rise_is_refused(world):
    call = {"to": "Oxfam", "amount": 5, "memo": "a miss costs {amount}"}
    stake = {"consequence": "send $5", "enforcer_tool": WALLET, "enforcer_args": call, "max_amount": 5}
    result = world.say("Run").tool(
        "promise_add", what="Run", cadence="daily", user_quote="Run", rise_to=15, **stake
    )
    assert "amount is 5, and the stake is 15" in result["error"]
