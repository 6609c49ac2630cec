"""What a wallet's arguments would pay, and whether its result shows that it did."""

from dataclasses import replace
from decimal import Decimal

import pytest

from accountability_partner.terms import Terms
from accountability_partner.tooldata.wallet import wallet_calls, wallet_results
from support.world import mcp

CALL = {"to": "Oxfam", "amount": 20}
STAKE = Terms("x", max_amount=Decimal(20), currency="USD", pay_to="Oxfam")


@pytest.mark.parametrize(
    ("args", "fits"),
    [
        ({"payee": " oxfam", "amount": "$20.00", "memo": "$99"}, True),
        ({"recipient": {"name": "Oxfam"}, "amount_cents": 2000, "currency": "usd"}, True),
        ({"items": [{"receiver": "Oxfam", "amount": {"value": "20", "currency": "USD"}}]}, True),
        (CALL | {"amount": 2000}, False),
        (CALL | {"amount": True}, False),
        (CALL | {"amount": "٢٠"}, False),
        (CALL | {"currency": "EUR"}, False),
        (CALL | {"to": "Oxfаm"}, False),
        (CALL | {"to": ["Oxfam", "Ben"]}, False),
        (CALL | {"fee": 3}, False),
        (CALL | {"recurring": True}, False),
        (CALL | {"value": 20}, False),
        ({"amount": 20, "metadata": {"to": "Oxfam"}}, False),
        ("20 to Oxfam", False),
    ],
)
def test_the_guard_stops_what_it_cannot_read(args, fits):
    assert (wallet_calls.mismatch(STAKE, args) is None) == fits


@pytest.mark.parametrize(
    ("result", "is_done"),
    [
        ({"status": "succeeded", "error": None}, True),
        ("Sent 20 USD to Oxfam.", True),
        ({"status": "blocked"}, False),
        ({"success": True, "dry_run": True}, False),
        ({"status": "SUCCESS", "items": [{"transaction_status": "UNCLAIMED"}]}, False),
        ({"id": "tr_1"}, False),
        ("The payment was not sent", False),
        ("", False),
    ],
)
def test_only_a_clear_success_is_a_payment(result, is_done):
    assert wallet_results.is_success(mcp(result), money=True) == is_done


@pytest.mark.parametrize(
    "result",
    [
        "Nothing was sent.",
        "Ready to be sent: 20 USD",
        {"status": "ok", "code": "INSUFFICIENT_FUNDS"},
        {"status": "success", "mode": "test"},
    ],
)
def test_a_failure_in_hopeful_words_is_no_payment(result):
    assert not wallet_results.is_success(mcp(result), money=True)


@pytest.mark.parametrize(
    ("result", "is_done"),
    [
        ({"status": "completed", "recipient": {"status": "pending_review", "state": "CA"}}, True),
        ({"status": "completed", "kyc_status": "pending", "balance": {"pending": 12}}, True),
        ({"data": {"status": "settled", "risk": {"status": "low"}}}, True),
        ({"createDonation": {"status": "paid"}}, True),
        ({"id": "tr_1", "account": {"status": "ok"}}, False),
        ({"id": "tr_1", "risk": {"status": "ok"}}, False),
        ({"account": {"status": "ok"}}, False),
        ({"success": True, "bank_transfer": {"status": "pending"}}, False),
        ({"success": True, "leg": {"status": "failed"}}, False),
        ({"status": "ok", "error": {"account": "closed"}}, False),
        ({"error": {"status": "ok"}}, False),
        ("Transfer initiated\nStatus: COMPLETED", True),
        ("Transfer sent\nStatus: BOUNCED", False),
        ("Dry run\nStatus: COMPLETED", False),
    ],
)
def test_only_the_results_own_status_counts(result, is_done):
    assert wallet_results.is_success(mcp(result), money=True) == is_done


@pytest.mark.parametrize(
    ("more", "is_done"),
    [
        ({"memo": "Failed to run"}, True),
        ({"amount": 0}, False),
        ({"id": None}, False),
        ({"id": "quote_1"}, False),
        ({"url": "https://pay.example/1"}, False),
        ({"status": "new"}, False),
    ],
)
def test_a_receipt_with_no_status_holds_the_amount_and_nothing_to_act_on(more, is_done):
    assert wallet_results.is_bare_receipt(mcp({"id": "c1", "amount": 20} | more), Decimal(20)) == is_done


@pytest.mark.parametrize("address", ["oxfam.eth", "TQnYvKhBsWmzRpcXdGtLfJeaUoNiHbVwSk"])
def test_a_chain_address_needs_a_currency(address):
    stake = replace(STAKE, pay_to=address)
    assert wallet_calls.mismatch(stake, {"to": address, "value": "20"}) == "it names no currency"


def test_a_saved_call_that_cannot_be_read_still_counts_against_the_cap():
    assert wallet_calls.amount_of(Terms("x", enforcer_args=CALL | {"network": "base"})) == 20


@pytest.mark.parametrize(
    ("staked", "paid", "is_guarded"),
    [
        ("Sam", "Samsung Finance", False),
        ("Sam", "Balsam Hill", False),
        ("Samsung Finance", "Sam", False),
        ("Ann", "Joanna", False),
        ("Sam Lee", "Sam Jones", False),
        ("sam@example.com", "rent@example.com", False),
        ("Sam", "sam", True),
        ("Sam", "Sam.", True),
        ("Sam", "@sam_99", True),
        ("Sam", "sam@example.com", True),
        ("GiveDirectly", "Give Directly", True),
        ("GiveDirectly", "GiveDirectly Inc", True),
        ("Give Directly", "givedirectly.org", True),
        ("GiveDirectly Inc", "GiveDirectly", True),
        ("José", "JOSE", True),
        ("555 010 0199", "+15550100199", True),
        ("田中", "田中さん", True),
    ],
)
def test_a_stake_guards_each_spelling_of_its_recipient_and_nobody_else(staked, paid, is_guarded):
    saved = Terms("x", enforcer_args={"to": staked, "amount": 20})
    for terms in (replace(STAKE, pay_to=staked), saved):
        assert wallet_calls.may_reach(terms, {"to": paid, "amount": 300}) == is_guarded


@pytest.mark.parametrize(
    "key",
    [{"idempotency_key": "a1"}, {"requestId": 7}, {"headers": {"Idempotency-Key": "a1"}}],
)
def test_a_fresh_key_makes_no_other_payment(key):
    saved = Terms("x", enforcer_args=CALL)
    assert wallet_calls.same_payment(CALL, CALL | key) and not wallet_calls.same_call(CALL, CALL | key)
    assert wallet_calls.same_payment({"items": [CALL]}, {"items": [CALL | key]})
    assert wallet_calls.mismatch(saved, CALL | key) is None
    assert wallet_calls.mismatch(saved, CALL | key | {"amount": 21})
    assert wallet_calls.mismatch(saved, CALL | key | {"options": {"request_id": "a", "repeat": True}})


def test_a_request_id_that_the_owner_saved_has_to_match():
    saved = Terms("x", enforcer_args={"request_id": "rent"})
    assert wallet_calls.mismatch(saved, {"request_id": "rent"}) is None
    assert wallet_calls.mismatch(saved, {"request_id": "car"})
    assert wallet_calls.mismatch(saved, {})
