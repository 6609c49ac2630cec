"""Cards, check-ins, reminders and confirmations share one queue of questions."""

import pytest

from support.planner import CLOSES_THE_DRAFT, card, is_draft_open, propose, pulse

ASK = {"question": "Is the draft finished?", "recommended": "yes", "stakes": "low", **CLOSES_THE_DRAFT}
GOAL = {"title": "Find an agent", "horizon": "year", "user_quote": "help"}


def test_plain_replies_answer_cards_before_the_model_runs(world):
    card(world)
    card(world, "Ask again next week?", on_yes="add_followup", when="in 7d", text="Ask again")
    pulse(world, "03-02 10:00")
    assert world.at("03-02 10:05").say("yes", sender="99", platform="webhook").reply() == "OK."
    assert "Card 1, skipped" in world.say("1 skip").reply()
    assert "add the follow-up 'Ask again'" in world.say("2 yes").reply()
    assert "Ask again, Mon, Mar 9" in world.type("/planner")


def test_a_yes_to_a_reminder_approves_no_older_card(world):
    card(world, "Pay for the renewal?", "money", goal=1)
    pulse(world, "03-02 10:00")
    world.type("/planner followup 10:20 Is the PR open?")
    pulse(world, "03-02 10:21")
    assert "Card 1 is still open" in world.say("yes").reply()
    assert "Card 1, yes" in world.say("card 1 yes").reply()


@pytest.fixture
def both(world):
    """A card and then the check-in have been asked."""
    world.promise()
    card(world)
    world.asked = pulse(world, "03-02 20:58")
    world.checkin("03-02")
    return world


def test_a_number_that_fits_a_card_and_the_checkin_saves_nothing(both):
    assert "could be for a card or for the check-in" in both.say("1 no").reply()
    assert "Card 1, no" in both.say("card 1 no").reply()
    assert both.today() == [None]


def test_a_bare_yes_goes_to_the_last_question(both):
    both.say("yes").reply()
    assert both.today() == ["kept"] and is_draft_open(both)


def test_a_reply_goes_to_the_message_that_it_quotes(both):
    assert "Card 1, no" in both.say(f'[Replying to: "{both.asked}"]\n\nno').reply()
    assert both.today() == [None]


@pytest.mark.parametrize("is_answered", [True, False])
def test_a_card_lets_a_fresh_checkin_be_answered_first(world, is_answered):
    world.promise()
    world.checkin("03-02")
    card(world)
    world.type("/promises set card_timeout 30m")
    assert pulse(world, "03-02 21:05") == ""
    if is_answered:
        world.say("yes").reply()
    assert ("Card 1" in pulse(world, "03-02 21:10")) == is_answered
    assert "Card 1" in pulse(world, "03-02 21:45")


def test_a_card_made_in_a_turn_is_asked_in_its_reply(world):
    turn = world.say("help")
    turn.tool("planner_card", **ASK)
    assert "Card 1: Is the draft finished?" in turn.reply()
    assert "Card 1, yes" in world.say("yes").reply()


def test_a_card_made_after_a_question_waits_for_its_answer(world):
    turn = world.say("help")
    turn.tool("planner_goal", **GOAL)
    turn.tool("planner_card", **ASK)
    assert "Card 1" not in turn.reply() + pulse(world, "03-02 09:05")
    assert "Saved goal" in world.say("yes").reply()
    assert "Card 1" in pulse(world, "03-02 09:10")


def test_a_card_made_before_a_question_leaves_it_the_bare_yes(world):
    turn = world.say("help")
    turn.tool("planner_card", **ASK)
    turn.tool("planner_goal", **GOAL)
    assert "Reply `card 1 yes`" in turn.reply()
    assert "Saved goal" in world.say("yes").reply() and is_draft_open(world)


def test_a_bare_no_that_was_not_taken_is_pointed_out(world):
    card(world)
    pulse(world, "03-02 10:00")
    world.at("03-02 10:01").say("hello").reply()
    assert "`card 1 no`" in world.say("no").reply()


def test_the_model_may_repeat_an_answer_that_is_already_saved(world):
    card(world)
    pulse(world, "03-02 10:00")
    result, reply = propose(world, "yep, thanks", "planner_card", id=3, answer="yes")
    assert result["ok"] and "Card 1, yes" in reply and "⚠" not in reply
