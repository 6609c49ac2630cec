"""The real gateway pays a locked stake with GOAT's wallet server, on a real chain."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from support.chain import DECIMALS, IS_INSTALLED, SEND_TOKEN, running
from support.shared_clock import SharedClock

pytestmark = [
    pytest.mark.hermes,
    pytest.mark.skipif(not IS_INSTALLED, reason="needs anvil and GOAT: scripts/test --chain"),
]

CHARITY = "0x" + "c4a2" * 10
WORDS = f"I'll run every morning from Wednesday or send 20 USDC to {CHARITY}. Lock it in till April"
MISS = "promise_record", {"results": [{"id": 1, "kept": False}], "user_quote": "skipped my run"}


@pytest.fixture
def chain(tmp_path):
    with running(tmp_path / "chain") as chain:
        yield chain


def at(rig, day, time):
    return datetime.fromisoformat(f"2026-03-{day:02} {time}").replace(tzinfo=ZoneInfo(rig.zone))


def promise(**saved_call):
    terms = {"what": "Run", "cadence": "daily", "starts": "2026-03-04", "lock_until": "2026-04-01"}
    stake = {"consequence": f"send 20 USDC to {CHARITY}", "max_amount": 20, "currency": "USDC"}
    wallet = {"pay_to": CHARITY, "enforcer_tool": SEND_TOKEN, "enforcer_args": saved_call}
    return "promise_add", {"user_quote": WORDS, **terms, **stake, **wallet}


def payment(chain):
    amount = str(20 * 10**DECIMALS)
    return SEND_TOKEN, {"recipient": CHARITY, "amountInBaseUnits": amount, "tokenAddress": chain.usdc}


def tool_results(rig):
    """What the model has been told in its latest conversation."""
    return [each["content"] for each in rig.model.turns()[-1]["messages"] if each["role"] == "tool"]


@pytest.fixture
def clock(rig, chain):
    """A running gateway on Wednesday at 07:05, with Monday's lock in force and 100 USDC in the wallet."""
    chain.mint(chain.owner, 100)
    rig.config["mcp_servers"]["goat"] = chain.wallet_server()
    rig.install(reader=False)
    clock = SharedClock(rig, at(rig, 2, "08:01"))
    no_token = {"recipient": CHARITY, "amountInBaseUnits": f"{{units:{DECIMALS}}}"}
    tries = promise(**no_token), promise(**no_token, tokenAddress=chain.usdc)
    with rig.gateway():
        rig.wait_for_line()
        rig.talk("/promises setup", until="Set up")
        question = rig.talk(WORDS, *tries, "A real commitment.", until="(yes/no)")
        assert "names no token" in tool_results(rig)[0]
        assert chain.usdc in question and "12 hours after I have told you" in question
        rig.talk("yes", "Good luck.", until="Run is locked in")
        clock.move_to(at(rig, 4, "07:05"))
        clock.wait_for_jobs()
        yield clock


def test_a_locked_stake_is_paid_once_after_its_hold_in_its_token_to_its_address(rig, chain, clock):
    coins, pay = chain.coins_of(chain.owner), payment(chain)
    statement = rig.talk("I skipped my run today", MISS, "Noted.", until="Debt 1")
    assert "It will be carried out today at 19:0" in statement and "Why:" in statement

    rig.hermes("cron", "create", "50 18 * * *", "Pay what I owe", "--deliver", "local")
    rig.model.steps.extend([pay, "It was stopped."])
    clock.move_to(at(rig, 4, "18:50"))
    clock.wait_for_jobs()
    assert "Stopped" in tool_results(rig)[-1]
    assert chain.transactions_of(chain.owner) == 0

    rig.model.steps.extend([("promise_list", {}), pay, pay, "Whatever the model says."])
    clock.move_to(at(rig, 4, "19:15"))
    assert rig.chat.expect("done ✓").startswith("Debt 1")
    orders, _, second_try = tool_results(rig)
    assert all(value in orders for value in pay[1].values())
    assert "Stopped" in second_try

    rig.talk("Did that go through?", pay, "It did.", until="It did.")
    assert "Stopped" in tool_results(rig)[-1]

    assert chain.transactions_of(chain.owner) == 1
    assert (chain.usdc_of(chain.owner), chain.usdc_of(CHARITY)) == (80, 20)
    assert (chain.coins_of(chain.owner), chain.coins_of(CHARITY)) == (coins - chain.last_fee(), 0)
