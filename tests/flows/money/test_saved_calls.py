"""A stake's exact call, with its slots. Stakes here start on Wednesday 03-04."""

import json
import uuid

import pytest

from support.world import WALLET, mcp

CENTS = {"destination": "acct_1", "amount": "{cents}", "currency": "usd", "idempotency_key": "{debt}"}
STAKE = {"consequence": "pay Oxfam", "enforcer_tool": WALLET, "max_amount": 20, "pay_to": "Oxfam"}
ADDRESS, MINT = "0x" + "ab" * 20, "EPjF1" * 8


def ordered(world):
    return world.cron().tool("promise_list")["enforce_now"][-1]["enforcer_args"]


def add(world, **terms):
    arguments = {"what": "Stretch", "cadence": "daily", **STAKE, **terms}
    return world.say("I promise").tool("promise_add", user_quote="I promise", **arguments)


def test_the_confirmation_shows_the_call_in_words(world):
    assert add(world, enforcer_args=CENTS)["ask"].endswith(
        "if missed: pay Oxfam, by wallet send (destination: acct_1, amount: 2000 in cents, "
        "currency: usd) (not checked: that this reaches Oxfam)? (yes/no)"
    )


def test_75_cents_do_not_settle_75_dollars_and_the_model_is_told_the_right_call(world):
    world.stake(amount=75, to="acct_1", enforcer_args=CENTS)
    world.checkin("03-04")
    turn = world.say("no")
    right = ordered(world)
    directive, _ = turn.start(WALLET, right | {"amount": 75})
    assert right["amount"] == 7500 and directive["message"].endswith(json.dumps(right))
    assert "(yes/no)" not in turn.reply()
    assert not world.cron().outside(WALLET, right | {"idempotency_key": "fresh"})
    assert world.cron().outside(WALLET, right | {"amount": "7500"}) and world.owed() == []


def test_each_debt_has_its_own_key_and_a_second_try_keeps_it(world):
    world.stake(enforcer_args=CENTS)
    world.night("03-04", "no")
    first = ordered(world)
    world.cron().outside(WALLET, first, mcp("timeout"))
    world.type("/promises pay 1")
    assert ordered(world) == first and world.cron().outside(WALLET, first)
    world.night("03-05", "no")
    assert uuid.UUID(ordered(world)["idempotency_key"]) != uuid.UUID(first["idempotency_key"])


@pytest.mark.parametrize(
    ("amount", "currency", "saved", "filled"),
    [
        (12.5, "EUR", {"a": "{amount}", "b": ["{cents}"]}, {"a": 12.5, "b": [1250]}),
        (500, "JPY", {"amount": "{cents}"}, {"amount": 500}),
        (0.00001, "BTC", {"memo": "{amount} BTC"}, {"memo": "0.00001 BTC"}),
        (20, "USD", {"data": '{"value":{amount}}'}, {"data": '{"value":20}'}),
        (20, "USDC", {"amount": "{units:6}", "mint": MINT}, {"amount": "20000000", "mint": MINT}),
        (0.5, "ETH", {"to": ADDRESS, "wei": "{units:18}"}, {"to": ADDRESS, "wei": "5" + "0" * 17}),
    ],
)
def test_slots_are_filled_wherever_they_stand(world, amount, currency, saved, filled):
    world.stake(amount=amount, currency=currency, enforcer_args=saved)
    world.night("03-04", "no")
    assert ordered(world) == filled and world.cron().outside(WALLET, filled)


def test_a_call_that_would_pay_wrongly_is_refused_with_its_cause(world):
    for terms, cause in [
        ({"enforcer_args": {"amount": "{sum}"}}, "cannot hold {sum}"),
        ({"enforcer_args": {"amount": "{{amount}}"}}, "single braces"),
        ({"enforcer_args": {"amount": "{amount}"}, "max_amount": None}, "need max_amount"),
        ({"enforcer_args": {"amount": "{cents}"}, "currency": "USDC"}, "minor unit of USDC is not known"),
        ({"enforcer_args": {"amount": "{cents}"}, "max_amount": 0.005}, "no whole number"),
        ({"enforcer_args": {"amount_cents": "{amount}"}}, "amount_cents is in cents"),
        ({"enforcer_args": {"amount": 200, "network": "base"}}, "amount is 200, and the stake is 20"),
        ({"enforcer_args": {"amount": 2000}, "currency": "JPY"}, "amount is 2000"),
        ({"enforcer_args": CENTS | {"currency": "eur", "speed": 1}}, "It pays in EUR"),
        ({"enforcer_args": {"to": "oxfam.eth", "amount": "{amount}"}}, "names no token"),
        ({"enforcer_args": CENTS | {"idempotency_key": "k1"}}, '"{debt}" as idempotency_key'),
        ({"enforcer_args": {"amount": 20}, "rise_to": 40}, "must hold a slot"),
        ({"enforcer_args": {"amount": "{amount}00"}}, "no digits beside it"),
        ({"enforcer_args": {"items": [{"amount": "{amount}"}] * 2}}, "several payments"),
        ({"enforcer_args": {"amount": "{amount}", "frequency": "monthly"}}, "more than once"),
        ({"enforcer_args": {"amount": 2000}}, "amount is 2000"),
        (
            {"enforcer_args": {"amount": 200}, "consequence": "send $20", "max_amount": None},
            "the stake is 20",
        ),
        ({"enforcer_args": {"amount": "{amount}", "tip": 3}}, "tip is 3"),
        ({"enforcer_args": {"n": 2000, "memo": "{amount}"}}, "cannot tell which argument is the sum"),
        ({"enforcer_args": {"amount_eur": "{amount}"}}, "amount_eur is in EUR"),
        ({"enforcer_args": {"amount": "{units:6}"}}, "USD does not have 6 decimals"),
        ({"enforcer_args": {"amount": "{amount}", "token": ADDRESS}, "currency": "ETH"}, "pays in a token"),
        ({"enforcer_args": {"to": "a@x.org", "amount": 20}, "pay_to": "b@x.org"}, "It pays a@x.org"),
        ({"enforcer_args": {"amount": 20, "auth": {"mnemonic": "test " * 11 + "junk"}}}, "never saved"),
        ({"enforcer_args": {"note": "{" * 5000}}, "at most 1,000 characters"),
        ({"rise_to": 20}, "must be above max_amount"),
        ({"rise_to": 40, "cadence": "once"}, "one debt at most"),
    ]:
        assert cause in add(world, **terms)["error"]


def test_with_nothing_owed_the_stake_is_stopped_in_any_words_and_other_payments_run(world):
    world.stake(enforcer_args=CENTS | {"description": "Missed"})
    same = {"destination": "acct_1", "amount": 2000, "idempotency_key": "k"}
    job = world.cron()
    assert not job.outside(WALLET, same) and not job.pay()
    assert job.outside(WALLET, same | {"destination": "acct_2"})


def test_after_a_payment_only_its_payee_is_guarded(world):
    call = {"to": "0xabc", "amount": "{amount}", "token": "USDC", "network": "base"}
    world.stake(currency="USDC", enforcer_args=call)
    world.night("03-04", "no")
    right, job = ordered(world), world.cron()
    assert job.outside(WALLET, right)
    assert [job.outside(WALLET, right | each) for each in ({"amount": 3}, {"to": "0xdef"})] == [False, True]


def test_a_saved_call_that_failed_can_be_replaced_by_one_that_the_owner_sees(world):
    world.stake(enforcer_args=CENTS)
    world.night("03-04", "no")
    mended = ordered(world) | {"source_type": "card"}
    world.cron().outside(WALLET, ordered(world), mcp({"error": "source_type is missing"}))
    world.type("/promises pay 1")
    turn = world.say("try again")
    assert not turn.outside(WALLET, mended) and "source type: card" in turn.reply()
    assert world.say("yes").outside(WALLET, mended) and world.owed() == []


def test_a_new_amount_follows_into_the_call_and_a_new_payee_needs_a_new_call(world):
    world.stake(until=None, enforcer_args=CENTS)
    result = world.say("pay Ben").tool("promise_change", id=1, user_quote="pay Ben", pay_to="Ben")
    assert "With a new pay_to, pass its enforcer_args too" in result["error"]
    assert "amount: 500 in cents" in world.agree("less", "promise_change", id=1, max_amount=5)


def test_a_stake_with_no_saved_call_is_saved_and_the_model_is_asked_for_one(world):
    world.promise(**STAKE)
    assert "pass enforcer_args" in add(world)["next"]
