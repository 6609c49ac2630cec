import pytest

from support.phones import Phones
from support.planner import brief, card, is_draft_open, pulse


def test_a_low_card_is_asked_again_and_then_applied_with_its_timer_held_overnight(world):
    card(world)
    assert "Card 1: Is the draft finished?" in pulse(world, "03-02 21:30")
    assert pulse(world, "03-03 07:25") == ""
    assert "Still open" in pulse(world, "03-03 07:31")
    assert "went with my recommendation" in pulse(world, "03-03 08:32")
    assert not is_draft_open(world)


def test_downtime_never_applies_a_card_unreminded(world):
    card(world)
    pulse(world, "03-02 10:00")
    assert "Still open" in pulse(world, "03-04 10:00")
    assert pulse(world, "03-04 10:05") == ""


@pytest.mark.parametrize(
    ("question", "stakes"),
    [("Go ahead?", "public"), ("Pay the editor?", "low"), ("Delete chapter 2?", "low")],
)
def test_a_grave_card_gets_one_reminder_and_waits_in_the_brief(world, question, stakes):
    card(world, question, stakes)
    assert [hour for hour in (10, 12, 14, 16) if question in pulse(world, f"03-02 {hour}:00")] == [10, 12]
    assert question in brief(world, "03-03") and question in brief(world, "03-20")
    assert "Card 1, yes" in world.type("/planner answer yes")


@pytest.fixture
def moving(world):
    """A card that offers to move a follow-up to 11:00 has been asked."""
    world.type("/planner followup 15:00 Call Bo")
    card(world, "Call sooner?", on_yes="move_followup", followup=3, when="11:00")
    pulse(world, "03-02 10:00")
    return world


def test_a_yes_in_time_moves_the_follow_up(moving):
    moving.say("yes").reply()
    assert "⏰ Call Bo" in pulse(moving, "03-02 11:01")


def test_a_yes_after_the_moment_changes_nothing(moving):
    assert "has passed, so nothing was changed" in moving.at("03-02 11:30").say("yes").reply()
    assert "Call Bo, today 15:00" in moving.type("/planner")


def test_silence_after_the_moment_changes_nothing(moving):
    assert "has passed, so nothing was changed" in pulse(moving, "03-02 11:05")
    assert "Call Bo, today 15:00" in (listed := moving.type("/planner")) and "Cards" not in listed


def test_each_card_has_a_row_of_buttons_that_one_tap_spends(world):
    phones = Phones(world)
    card(world)
    card(world, "Pay the editor?", "money", goal=1)
    (message,) = phones.job("pulse", "03-02 10:00")
    assert message.labels[0] == ["Card 1: yes", "Card 1: no", "Card 1: skip"]
    late = message.data("Card 1: no")
    message.tap("Card 1: yes")
    assert not is_draft_open(world) and "Card 1, yes" in message.text
    assert message.labels == [["Card 2: yes", "Card 2: no", "Card 2: skip"]]
    assert "no longer open" in message.send(late)


def test_an_old_button_does_not_answer_a_new_card_of_the_same_number(world):
    phones = Phones(world)
    card(world)
    (message,) = phones.job("pulse", "03-02 10:00")
    world.chat("/planner answer no")
    card(world, "Pay the editor?", "money", goal=1)
    assert "no longer open" in message.tap("Card 1: yes")
    assert "Card 1: Pay the editor?" in world.chat("/planner")


def test_the_list_of_open_cards_has_their_buttons(world):
    phones = Phones(world)
    card(world)
    phones.beat()
    world.chat("/planner answer")
    phones.deliver()
    phones.last().tap("Card 1: skip")
    assert "Card 1, skipped" in phones.last().text
