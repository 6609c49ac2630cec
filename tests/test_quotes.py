"""Whether a message supports a claim that a promise was kept or missed."""

from decimal import Decimal

import pytest

from support.language import assert_rates, cases, supports


def test_labelled_claims():
    assert_rates(
        [
            (c, supports(c["promise"], c["message"], c["kept"], c["quote"], c["day"] == "yesterday"))
            for c in cases("claims")
        ],
        0.40,
    )


@pytest.mark.parametrize(
    "message",
    ["gym? nope", "about to go to the gym", "my sister went to the gym", "should have gone to the gym",
     "went to the gym yesterday", "went to the gym. jk", "went to the gym but it was closed",
     "didn't shower and go to the gym", 'she wrote "went to the gym"', "went to the gym, well, almost"],
)  # fmt: skip
def test_these_do_not_support_the_gym(message):
    assert supports("Gym", "didn't sleep well but went to the gym")
    assert not supports("Gym", message)


def test_a_negative_wins_a_promise_to_abstain():
    assert supports("No alcohol", "didn't drink any alcohol today")
    assert not supports("No alcohol", "didn't drink any alcohol today", kept=False)
    assert not supports("No alcohol", "didn't drink water today")
    assert supports("No beer", "drank two beers", kept=False)


@pytest.mark.parametrize(
    ("message", "amount", "is_supported"),
    [("I walked 0.7 km today", "0.7", True), ("walked 5,5 km", "5.5", True), ("walked 7 km", "0.7", False),
     ("walked 3 miles", "3", False), ("walked 6 km in total", "6", False), ("will walk 3 km", "3", False)],
)  # fmt: skip
def test_an_amount_has_to_be_said_in_its_unit(message, amount, is_supported):
    assert supports("Walk", message, amount=Decimal(amount), target=Decimal(8), unit="km") == is_supported


@pytest.mark.parametrize(
    ("what", "message", "kept"),
    [
        ("Floss", "did I floss today", True),
        ("Call mum", "called mum, no answer", True),
        ("Run", "ran 10 minutes late", True),
        ("Run", "ran with it", True),
        ("Run", "ran with the idea", True),
        ("Run", "ran for president", True),
        ("Run", "ran in the election", True),
        ("Run", "ran out of milk", True),
        ("Walk the dog", "walked the dog in my dreams", True),
        ("Study for an hour", "studied for 20 mins", True),
        ("Gym", "Sarah drove to town and went to the gym", True),
        ("Do the dishes", "dishes done by my wife", True),
        ("Read 20 pages", "read 5 of my 20 pages", True),
        ("Read 20 pages", "I read 20 pages a day", True),
        ("Sleep by 11", "slept by 11:45", True),
        ("No alcohol", "I'm never drinking again", True),
        ("No alcohol", "no alcohol today, just a mimosa", True),
        ("No sugar", "ordered a cake for my son", False),
        ("Run", "didn't run fast today", False),
        ("Gym", "skipped squats", False),
        ("Meditate", "forgot to meditate, doing it now", False),
    ],
)
def test_lookalike_claims_are_unsure(what, message, kept):
    assert not supports(what, message, kept)
