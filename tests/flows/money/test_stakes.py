"""Debts, payments and locks. Stakes here start on Wednesday 03-04, after the cool-off."""

from dataclasses import replace
from decimal import Decimal

import pytest

from support.world import PAID, WALLET, mcp

CALL = {"to": "Oxfam", "amount": 20}


def missed(world, day="03-04"):
    world.checkin(day)
    return world.say("no")


def test_a_locked_miss_is_paid_once_and_the_agent_is_told(world):
    world.stake()
    turn = missed(world)
    assert '"enforcer_tool": "mcp__wallet__send", "amount": 20' in turn.context
    assert [turn.pay(21), turn.pay(to="Ben"), turn.pay(), turn.pay()] == [False, False, True, False]
    assert turn.reply().endswith("Debt 1 (Stretch, Mar 4): send $20 to Oxfam, done ✓ (wallet).")
    assert turn.tool("promise_enforced", id=1, source_tool=WALLET, evidence="tr_100001")["ok"]


def test_with_nothing_owed_the_wallet_is_free_but_for_the_stake_itself(world):
    world.stake()
    assert world.cron().pay(500, "Landlord")
    assert not world.cron().pay()
    assert not world.say("remember, if I miss, send $20 to Oxfam").pay()
    assert world.say("send $20 to Oxfam").pay()


def test_an_answer_that_makes_a_stake_due_goes_to_the_model(world):
    world.stake()
    world.checkin("03-04")
    assert world.chat("no") is None
    assert world.today() == [None]
    assert "kept" in world.chat("yes")


def test_an_unlocked_debt_needs_a_yes_that_lasts_a_day(world):
    world.stake(until=None)
    turn = missed(world)
    assert not turn.pay()
    assert turn.reply().endswith(
        "Carry out debt 1 (Stretch, Mar 4): send $20 to Oxfam through wallet? (yes/no)"
    )
    world.say("yes").reply()
    assert not world.at("03-05 21:30").cron().pay()
    world.type("/promises pay 1")
    assert world.cron().pay()


def test_hermes_approval_gets_a_new_key_and_a_denial_frees_the_debt(world, monkeypatch):
    monkeypatch.setattr(world.app.host.chats, "will_ask", lambda *_: True)
    world.stake(until=None)
    turn, keys = missed(world), set()
    for _ in range(2):
        directive, end = turn.start(WALLET, CALL)
        assert directive["action"] == "approve" and world.owed() == ["running"]
        end('{"error": "denied"}', "blocked")
        keys.add(directive["rule_key"])
    assert len(keys) == 2 and world.owed() == ["owed"]


def test_blocking_a_twin_without_ids_does_not_free_the_debt(world):
    world.stake()
    turn = missed(world)
    (first, end_first), (second, end_second) = (turn.start(WALLET, CALL, call_id="") for _ in range(2))
    assert (first, second["action"]) == ({}, "block")
    end_second('{"error": "blocked"}', "blocked")
    assert not turn.pay()
    end_first(PAID)
    assert world.owed() == []


def test_an_unclear_result_is_shown_and_retried_only_when_asked(world):
    world.stake()
    turn = missed(world)
    assert turn.pay(result=mcp("insufficient funds"))
    assert "The tool said: insufficient funds" in turn.reply()
    assert not world.at("03-09 12:00").cron().pay()
    world.type("/promises pay 1")
    assert world.cron().pay()


def test_a_pending_transfer_is_settled_by_a_later_look(world):
    world.stake()
    turn = missed(world)
    turn.pay(result=mcp({"id": "tr_555001", "status": "pending"}))
    for id, is_settled in [("tr_999001", False), ("tr_555001", True)]:
        turn.outside("get_transfer", {}, mcp({"id": id, "status": "completed"}))
        assert (
            turn.tool("promise_enforced", id=1, source_tool="get_transfer", evidence=id)["ok"] == is_settled
        )


def test_a_correction_voids_the_debt_and_a_second_miss_is_the_same_debt(world):
    world.stake()
    missed(world)
    assert "cancelled by a correction" in world.type("/promises done 1")
    assert not world.cron().pay()
    assert "Debt 1 " in world.type("/promises miss 1")
    assert world.cron().pay()
    world.type("/promises done 1")
    world.type("/promises miss 1")
    assert world.owed() == []


def test_a_debt_outlives_edits_the_week_and_a_drop(world):
    world.stake(until=None)
    missed(world)
    world.agree("make it less", "promise_change", id=1, max_amount=1)
    world.type("/promises drop 1")
    assert "send $20 to Oxfam, not enforced yet" in world.report("03-29 18:00")


def test_a_consequence_with_no_tool_is_listed_and_blocks_nothing(world):
    world.promise(consequence="no Netflix on Sunday")
    assert "no Netflix on Sunday, still to do" in world.night("03-02", "no")
    assert world.cron().pay()
    world.type("/promises paid 1")
    report = world.report("03-08 18:00")
    assert "you said done" in report and "✓" not in report


def test_an_app_block_is_the_saved_call_and_no_other(world):
    world.promise(
        consequence="block Reddit",
        enforcer_tool="block_app",
        enforcer_args={"app": "Reddit"},
        starts="2026-03-04",
    )
    world.agree("lock it in", "promise_lock", id=1, until="2026-04-01")
    turn, blocked = missed(world), mcp({"status": "blocked"})
    assert [turn.outside("block_app", {"app": app}, blocked) for app in ("Mail", "Reddit")] == [False, True]
    assert world.owed() == []


def test_silence_is_a_miss_only_if_agreed_and_once_it_has_lapsed(world):
    world.stake("Stretch", silence_is_miss=True)
    world.stake("Read")
    for day, debts in [("03-04", 0), ("03-05", 0), ("03-06", 1)]:
        world.checkin(day)
        assert len(world.owed()) == debts
        world.say("hello").reply()


def test_what_lapsed_during_an_absence_is_not_paid_unasked(world):
    world.stake(silence_is_miss=True)
    for day in range(4, 14):
        world.checkin(f"03-{day:02}")
    assert world.owed() == []
    world.say("I'm back").reply()
    world.checkin("03-14")
    assert world.owed() and not world.cron().pay()


def test_nothing_is_paid_after_seven_days_without_a_word(world):
    world.stake()
    missed(world)
    assert not world.at("03-12 09:00").cron().pay()
    world.say("hello")
    assert world.cron().pay()


def test_the_monthly_cap_stops_unasked_payments(make_world):
    world = make_world(monthly_cap=30)
    world.stake()
    assert missed(world).pay()
    assert "monthly cap of $30" in missed(world, "03-05").reply()
    assert not world.cron().pay()
    world.at("04-01 09:00").say("hello")
    assert not world.cron().pay()  # it was said to wait for a yes
    assert missed(world, "04-01").pay()


def test_the_gate_wakes_the_agent_for_a_debt_three_times_a_day_at_most(world):
    world.stake()
    world.at("03-04 10:00").type("/promises miss 1")
    assert ["wakeAgent" in world.job("errands") for _ in range(4)] == [False, False, False, True]


def test_a_lock_can_be_undone_for_a_day_and_new_terms_undo_it(world):
    world.stake()
    assert "no longer locked" in world.type("/promises unlock 1")
    assert "without asking you again" in world.type("/promises lock 1 2026-04-01")
    world.say("yes").reply()
    assert "no longer locked" in world.agree("more", "promise_change", id=1, max_amount=900)


def test_a_yes_does_not_lock_terms_that_changed_after_the_question(world):
    world.stake(until=None)
    turn = world.say("lock it in")
    turn.tool("promise_lock", id=1, until="2026-04-01", user_quote="lock it in")
    (version,) = world.app.ledger().promises()[0].versions
    world.app.ledger().add_version(1, replace(version, terms=replace(version.terms, max_amount=Decimal(90))))
    turn.reply()
    assert "terms changed" in world.say("yes").reply()


@pytest.mark.parametrize(
    "command",
    [
        "drop 1",
        "forget 1",
        "pause 1",
        "unlock 1",
        "waive 1",
        "uninstall",
        "set monthly_cap 5",
        "set day_ends_at 05:00",
        "set week_starts sunday",
    ],
)
def test_no_command_gets_round_a_lock(world, command):
    world.stake()
    missed(world)
    assert "is locked in" in world.type(f"/promises {command}")
    assert world.cron().pay()


@pytest.mark.parametrize(
    "change",
    [{"per_week": 6}, {"cadence": "weekdays"}, {"ends": "2026-03-10"}, {"what": "Nap"},
     {"pay_to": "Me"}, {"max_amount": 99}, {"remove": ["consequence"]}, {"pause_from": "2026-03-09"},
     {"unlock": True}],
)  # fmt: skip
def test_no_change_gets_round_a_lock(world, change):
    world.stake()
    assert (
        "is locked in"
        in world.at("03-05 09:00")
        .say("do it")
        .tool("promise_change", id=1, user_quote="do it", **change)["error"]
    )


def test_an_edited_config_does_not_lower_a_locks_cap(world):
    world.stake()
    world.configure(monthly_cap=1)
    assert missed(world).pay()


def test_locking_again_only_extends(world):
    world.stake()
    assert "only be extended" in world.at("03-10 09:00").type("/promises lock 1 2026-03-11")
    world.agree("lock it in", "promise_lock", id=1, until="2026-05-20")
    assert "locked in until May 20" in world.type("/promises drop 1")


def test_a_lock_allows_two_sick_days_in_any_thirty(world):
    world.stake()
    outcomes = [
        world.at(f"{day} 09:00").type("/promises skip 1") for day in ("03-04", "03-20", "04-02", "04-03")
    ]
    assert ["day off" in text for text in outcomes] == [True, True, False, True]


def test_mentioning_the_stake_is_no_order_and_an_order_is_for_one_call(world):
    world.stake()
    assert not any(
        world.say(text).pay() for text in ("did you send $20 to Oxfam?", "stop sending $20 to Oxfam")
    )
    assert not world.cron().outside(WALLET, CALL | {"speed": "fast"})
    turn = world.say("send $20 to Oxfam")
    assert [turn.pay(), turn.pay()] == [True, False]


def test_a_call_that_cannot_be_read_is_shown_and_then_settles_its_debt(world):
    world.stake()
    turn, call = missed(world), CALL | {"payment_method": "balance"}
    assert not turn.outside(WALLET, call)
    assert "payment method: balance" in turn.reply()
    assert world.say("yes").outside(WALLET, call)
    assert world.owed() == []


def test_a_look_at_the_balance_settles_nothing(world):
    world.stake()
    turn = missed(world)
    turn.pay(result=mcp({"error": "insufficient funds", "account": "acct_123456"}))
    turn.outside("get_balance", {}, mcp({"account": "acct_123456", "status": "ok"}))
    assert not turn.tool("promise_enforced", id=1, source_tool="get_balance", evidence="acct_123456")["ok"]


def test_the_yes_to_a_second_try_runs_out(world):
    world.stake()
    missed(world).pay(result=mcp("timeout"))
    world.type("/promises pay 1")
    world.at("03-06 12:00").say("hello")
    assert not world.cron().pay()


def test_a_new_stake_does_not_wait_for_a_new_cadence(world):
    world.stake(until=None, starts="2026-03-02")
    world.at("03-03 09:00").agree("easier", "promise_change", id=1, cadence="weekdays", max_amount=5)
    assert "send 5 USD to Oxfam" in missed(world, "03-05").reply()
    assert "1. Stretch: kept?" in world.checkin("03-07")


@pytest.mark.parametrize(
    ("terms", "point"),
    [
        ({}, "An unanswered day is no miss"),
        ({"cadence": "weekly", "per_week": 3}, "An unanswered day does not count towards it"),
        ({"cadence": "monthly", "limit": 100}, "An unanswered day is no miss"),
    ],
)
def test_a_lock_says_what_silence_costs(world, terms, point):
    world.promise(consequence="put $5 in the jar", max_amount=5, enforcer_tool=WALLET, pay_to="jar", **terms)
    assert point in world.type("/promises lock 1 2026-04-01")


def test_a_week_is_not_lost_on_a_running_total_that_had_not_synced(world):
    rides = [{"id": 1, "date": "2026-03-03", "km": 60}]
    world.connect("mcp__bike__list", lambda _: mcp(rides))
    proof = {"proof_tool": "mcp__bike__list", "rule": "sum(km)", "data_decides": True}
    world.stake("Cycle", cadence="weekly", target=70, unit="km", starts=None, **proof)
    world.checkin("03-07")
    world.at("03-09 08:00").type("/promises total 1 8 yesterday")
    rides += [{"id": 2, "date": "2026-03-07", "km": 5}, {"id": 3, "date": "2026-03-08", "km": 8}]
    world.checkin("03-09")
    assert world.owed() == [] and "73" in world.type("/promises log")
