"""What the owner is asked and told around a payment. Stakes here start on Wednesday 03-04."""

import pytest

from accountability_partner.hermes import scheduler
from support.world import PAID, WALLET

CALL = {"to": "Oxfam", "amount": 20}
DENIED = ('{"error": "denied"}', "blocked")


@pytest.fixture
def approval(world, monkeypatch):
    """Hermes asks about a payment at 20:58. Gives the turn, and the function that ends the call."""
    monkeypatch.setattr(world.app.host.chats, "will_ask", lambda *_: True)
    world.stake(until=None)
    world.promise("Read")
    world.at("03-04 20:58").type("/promises miss 1")
    turn = world.say("go on")
    directive, end = turn.start(WALLET, CALL)
    assert directive["action"] == "approve"
    return turn, end


def test_a_checkin_waits_for_an_approval_and_comes_once_with_the_reply(world, approval):
    turn, end = approval
    assert world.checkin("03-04") == "" and world.job("reminders") == ""
    end(PAID)
    assert "Read: kept?" in turn.reply()
    assert world.job("reminders") == ""
    assert "Read, today: kept" in world.say("yes").reply()


def test_a_held_checkin_comes_with_the_next_job_if_the_turn_never_ends(world, approval):
    assert world.checkin("03-04") == ""
    assert "Read: kept?" in world.job("reminders", "03-04 21:15")
    assert world.job("reminders", "03-04 21:30") == ""


def test_a_checkin_waits_until_hermes_has_asked_about_every_debt(world, approval):
    _, end_first = approval
    world.stake("Swim", 7, "Shelter", until=None)
    world.type("/promises miss 3")
    _, end_second = world.say("and that one").start(WALLET, {"to": "Shelter", "amount": 7})
    end_first(PAID)
    assert world.checkin("03-04") == ""
    end_second(*DENIED)
    assert "Read: kept?" in world.job("reminders")


def test_a_denied_payment_is_raised_once_in_the_next_chat(world, approval):
    turn, end = approval
    end(*DENIED)
    turn.reply()
    assert "Debt 1 (Stretch, Mar 4)" in world.at("03-05 08:00").say("good morning").reply()
    assert world.say("what is the weather?").reply() == "OK."


def test_a_stopped_rent_payment_is_told_once_and_can_then_be_made(world):
    world.stake(until=None)
    world.night("03-04", "no")
    job = world.at("03-05 06:00").cron("Pay the rent.")
    assert not job.pay(1500, "Landlord") and not job.pay(1500, "Landlord")
    assert world.say("good morning").reply().count("to: Landlord, amount: 1500") == 1
    assert world.job("reminders") == ""
    turn = world.say("send 1500 to Landlord")
    assert not turn.pay(1500, "Landlord") and "Let it run once" in turn.reply()
    assert world.say("yes").pay(1500, "Landlord")


def test_a_yes_holds_for_the_same_call_with_a_fresh_key_and_only_once(world):
    world.stake(until=None)
    world.night("03-04", "no")
    rent, turn = {"to": "Landlord", "amount": 1500}, world.say("send 1500 to Landlord")
    assert not turn.outside(WALLET, rent | {"idempotency_key": "a"})
    turn.reply()
    turn = world.say("yes")
    assert [turn.outside(WALLET, rent | {"idempotency_key": key}) for key in "bc"] == [True, False]


def test_a_question_that_another_plugin_replaced_takes_no_yes(world):
    world.stake(until=None)
    world.checkin("03-04")
    turn = world.say("no")
    assert not turn.pay()
    world.hook("transform_llm_output", response_text="OK.", session_id="chat", platform="telegram")
    world.hook("post_llm_call", **turn.ids, assistant_response="Would you like a joke?")
    world.say("yes").reply()
    assert not world.cron().pay()


def test_a_script_prints_only_the_debts_id(world):
    world.stake(to="+15550100199")
    world.at("03-04 10:00").type("/promises miss 1")
    text = world.job("errands")
    assert "Debts to carry out: [1]" in text and "555" not in text


@pytest.mark.parametrize("is_locked", [True, False])
def test_a_removed_job_comes_back_only_under_a_lock_and_the_owner_is_told(world, is_locked):
    world.stake(until="2026-04-30" if is_locked else None)
    world.type("/promises setup")
    before = sorted(job["name"] for job in scheduler.jobs())
    for job in scheduler.jobs():
        scheduler.remove(job["id"])
    reply = world.at("03-04 09:00").say("hello").reply()
    assert before and sorted(job["name"] for job in scheduler.jobs()) == (before if is_locked else [])
    assert ("I put back" in reply) == is_locked
    assert world.at("03-04 12:00").say("hello").reply() == "OK."
