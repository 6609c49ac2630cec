"""What a wallet answers: another sum, a preview with a second step, or only that it has sent."""

import json
from dataclasses import replace

import pytest

from support.world import WALLET, mcp

CONFIRM, TOKEN = "mcp__wallet__confirm_transfer", {"confirmToken": "c0ffee-4711"}
PREVIEW = mcp({"preview": {"to": "Oxfam", "amount": "20"}, **TOKEN, "message": "Call confirm_transfer"})
KEY = "0x" + "5f" * 32


@pytest.fixture
def owing(world):
    world.stake()
    world.night("03-04", "no")
    return world.say("go on")


@pytest.mark.parametrize(
    ("receipt", "is_done"),
    [
        ({"amount": 20, "fee": 0.3, "balance": 80}, True),
        ({"amount": 2000, "currency": "usd"}, True),
        ({"amount": "20.00", "to": "Oxfam GB"}, True),
        ({"amount": 20, "from": {"address": "me"}, "recipient_id": "rcp_81"}, True),
        ({"fees": {"value": "0.25", "currency": "USD"}}, True),
        ({"sourceValue": 19.62, "sourceCurrency": "USD", "targetCurrency": "INR"}, True),
        ({"amount": "-20.00", "charity": {"address": "7 High St"}}, True),
        ({"amount": 20, "currency": "EUR"}, False),
        ({"amount": "20", "symbol": "ETH"}, False),
        ({"value": "2000.00", "currency": "USD"}, False),
        ({"amount": 200}, False),
        ({"amount_usd": 2000}, False),
        ({"amount_cents": 20}, False),
        ({"amount": 20, "to": "Landlord"}, False),
    ],
)
def test_a_receipt_is_done_only_if_it_names_nothing_else(world, owing, receipt, is_done):
    assert owing.pay(result=mcp({"status": "completed", **receipt}))
    reply = owing.reply()
    assert ("done ✓" in reply, "which is not this stake" in reply) == (is_done, not is_done)
    world.type("/promises paid 1")
    world.night("03-06", "no")
    assert world.cron().pay() == is_done


def test_a_receipt_in_words_is_checked_too(owing):
    assert owing.pay(result=mcp("Sent $2,000 to Oxfam")) and "names 2,000" in owing.reply()


def test_a_hash_with_no_status_is_sent_and_not_done(world, owing):
    assert owing.pay(result=mcp({"success": True, "txHash": "0x" + "1f" * 32, "amount": "20"}))
    reply = owing.reply()
    assert "sent (wallet does not say whether it arrived)" in reply and "✓" not in reply
    assert world.owed() == []


def test_the_second_step_runs_once_and_settles_the_debt(world, owing):
    assert owing.pay(result=PREVIEW) and world.owed() == ["unknown"]
    assert not owing.outside(CONFIRM, TOKEN | {"amount": 200})
    assert owing.outside("mcp__wallet__get_transfer", TOKEN, mcp({"status": "waiting"}))
    assert owing.outside(CONFIRM, TOKEN) and world.owed() == []
    assert not owing.outside(CONFIRM, TOKEN) and "done ✓" in owing.reply()
    assert owing.outside(CONFIRM, {"confirmToken": "another-0815"})
    assert "no open debt" in world.type("/promises pay 1").lower()


def test_a_second_step_that_comes_late_or_was_denied_pays_nothing(world, owing):
    owing.pay(result=PREVIEW)
    _, end = owing.start(CONFIRM, TOKEN)
    end("{}", "blocked")
    assert world.owed() == ["unknown"] and not owing.outside(CONFIRM, TOKEN)
    world.type("/promises pay 1")
    assert world.cron().pay(result=PREVIEW)
    assert not world.at("03-04 23:00").cron().outside(CONFIRM, TOKEN)


def test_only_the_latest_preview_of_a_standing_miss_is_confirmed(world, owing):
    owing.pay(result=PREVIEW)
    world.type("/promises pay 1")
    newer = {"confirmToken": "beef-0815"}
    assert owing.pay(result=mcp({"preview": True, **newer})) and not owing.outside(CONFIRM, TOKEN)
    world.type("/promises done 1")
    assert not owing.outside(CONFIRM, newer)


def test_a_retry_or_another_call_that_repeats_an_id_is_no_second_step(world, owing):
    call = {"to": "Oxfam", "amount": 20, "reference": "stake-20260304"}
    assert owing.outside(
        WALLET, call, mcp({"status": "pending", "id": "tr_12345", "wallet_id": "w_12345", **call})
    )
    assert not owing.outside(WALLET, call) and not owing.outside(WALLET, call | {"reference": "tr_12345"})
    assert owing.outside("mcp__wallet__fund_wallet", {"wallet_id": "w_12345"}) and world.owed() == ["unknown"]
    assert owing.outside("mcp__wallet__fund_transfer", {"id": "tr_12345"}) and world.owed() == []


def test_a_key_in_an_errors_words_is_hidden(owing):
    assert owing.pay(result=mcp(f"Error: invalid private key {KEY}")) and KEY not in owing.reply()


def test_a_preview_of_another_sum_is_not_confirmed(owing):
    owing.pay(result=mcp({"preview": {"amount": "200"}, **TOKEN}))
    assert not owing.outside(CONFIRM, TOKEN)


def test_a_key_in_a_call_or_a_result_is_neither_shown_nor_stored(world, owing):
    assert not world.cron().outside(WALLET, {"to": "Landlord", "amount": 55, "privateKey": KEY})
    turn = world.say("send 55 to Landlord")
    assert not turn.outside(WALLET, {"to": "Landlord", "amount": 55, "privateKey": KEY})
    assert turn.pay(result=mcp({"error": "no funds", "signer": KEY}))
    assert KEY not in turn.reply() and KEY.encode() not in world.ledger_file.read_bytes()


def test_a_wrong_call_that_an_earlier_version_saved_waits_for_a_yes(world):
    world.stake(enforcer_args={"to": "Oxfam", "amount": "{amount}"})
    ledger, wrong = world.app.ledger(), {"to": "Oxfam", "amount_usd": "{cents}"}
    (version,) = ledger.promises()[0].versions
    ledger.add_version(1, replace(version, terms=replace(version.terms, enforcer_args=wrong)))
    assert "seems to pay something else" in world.night("03-04", "no")
    assert not world.cron().outside(WALLET, {"to": "Oxfam", "amount_usd": 2000})


@pytest.mark.parametrize(
    ("pays", "is_refused"),
    [
        ({"amount": 20, "currency": "USD", "recipient": "oxfam"}, False),
        ({"amount": None, "currency": None, "recipient": None}, False),
        ({"amount": 0.2, "currency": "USD", "recipient": "Oxfam"}, True),
        ({"amount": 20, "currency": "EUR"}, True),
        ({"recipient": "Landlord"}, True),
    ],
)
def test_the_reader_gives_a_saved_call_a_second_reading(world, pays, is_refused):
    from tools.registry import registry

    properties = {"amount": {"description": "In cents"}, "privateKey": {"default": KEY}}
    registry.register("give", "outside", {"name": "give", "parameters": {"properties": properties}}, print)
    world.provider.answer = {"pays": pays}
    stake = {
        "consequence": "no cake, and twenty",
        "max_amount": 20,
        "pay_to": "Oxfam",
        "enforcer_tool": "give",
    }
    call = {"to": "Oxfam", "amount": "{amount}"}
    result = world.say("Run daily").tool(
        "promise_add", what="Run", cadence="daily", user_quote="Run", enforcer_args=call, **stake
    )
    assert ("which is not the stake" in result.get("error", "")) == is_refused
    sent = json.dumps(world.provider.requests[0])
    assert "In cents" in sent and KEY not in sent and "cake" not in sent
