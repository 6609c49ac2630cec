"""A list that may have been meant otherwise makes no miss."""

import pytest


@pytest.fixture
def three(world):
    world.promise("Walk", target=8000, unit="steps", consequence="pay Tom €5")
    world.promise("Run", "weekly", target=15, unit="km")
    world.promise("Floss")
    world.checkin("03-02")
    return world


def send(world, text):
    return world.chat(text) or world.say(text).reply()


@pytest.mark.parametrize("text", ["5 9000 yes", "8,5 3 yes", "0 9000 yes", "no 9000 yes"])
def test_an_amount_out_of_scale_is_confirmed_with_what_it_may_be_swapped_with(three, text):
    assert "Record for" in send(three, text)
    assert three.today() == [None, None, "kept"] and three.owed() == []
    send(three, "no")
    assert "9,000" in send(three, "9000 5 yes") and three.today()[0] == "kept"


def test_a_yes_saves_it(three):
    assert "Record for" in send(three, "1: 50")
    assert "50 of 8,000 steps" in send(three, "yes")


@pytest.mark.parametrize("text", ["0 0 yes", "500 0.1 yes", "40000 42 yes"])
def test_zero_and_an_unusual_day_need_no_yes(three, text):
    assert "Record for" not in send(three, text)


def test_a_second_list_does_not_overwrite_tonights_while_yesterdays_are_open(three):
    three.checkin("03-03")
    assert "Still open: 4." in send(three, "9000 5 yes")
    assert "number first, like `4: 8000`" in send(three, "3000 0 yes")
    assert three.today()[0] == "kept"
    assert "Walk, yesterday" in send(three, "4: 8000")
    assert "Floss, today: missed" in send(three, "3: no")


def test_what_fits_the_open_items_does_not_overwrite_another(three):
    send(three, "1: 9000")
    assert "number first" in send(three, "1 no")
    assert three.today()[0] == "kept"
    assert "Floss, today: missed" in send(three, "9000 5 no")
