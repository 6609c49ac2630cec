"""What a reply to a check-in says."""

from decimal import Decimal

import pytest

from accountability_partner.errors import Refused
from accountability_partner.language import answers
from accountability_partner.language.slots import Slot
from accountability_partner.records import Mark
from support.language import VOCABULARY, cases


def test_labelled_replies():
    for case in cases("replies"):
        answer = answers.parse(case["reply"], [Slot(name) for name in case["asked"]], VOCABULARY)
        assert (answer and [answer.values.get(at) for at in range(len(case["asked"]))]) == case["expect"], (
            case
        )


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("42 yes", [42, "kept"]),
        ("5,5 no", [Decimal("5.5"), "missed"]),
        ("8,200 km, skip", [8200, "off"]),
        ("1: 2, 2: no", [2, "missed"]),
        ("2, no", [2, "missed"]),
        ("2: no", [None, "missed"]),
        ("run 12", [12, None]),
        ("yes yes", ["kept", "kept"]),
        ("yes 12", None),
        ("12 miles, yes", [Decimal("19.3122"), "kept"]),
        ("12 pages, yes", None),
        ("-3 yes", None),
    ],
)
def test_answers_with_amounts(reply, expected):
    answer = answers.parse(reply, [Slot("Run", "km"), Slot("Floss")], VOCABULARY)
    assert (answer and [answer.values.get(at) for at in range(2)]) == expected


@pytest.mark.parametrize(("reply", "cause"), [("2 no", "item numbers"), ("8.200 yes", "8.200")])
def test_an_ambiguous_answer_is_asked_about(reply, cause):
    with pytest.raises(Refused, match=cause):
        answers.parse(reply, [Slot("Run", "km"), Slot("Floss")], VOCABULARY)


@pytest.mark.parametrize(
    ("reply", "expected"),
    [("run 3, floss no", {0: 3, 1: "missed"}), ("run 3 floss yes", {0: 3, 1: "kept"}),
     ("yes floss, run 3", None), ("2 3, 4 no", dict.fromkeys((1, 2, 3), "missed"))],
)  # fmt: skip
def test_an_amount_is_not_taken_for_one_more_item(reply, expected):
    slots = [Slot("Run", "km"), Slot("Floss"), Slot("Gym"), Slot("Swim")]
    answer = answers.parse(reply, slots, VOCABULARY)
    assert (answer and answer.values) == expected


def test_a_number_that_may_be_an_amount_or_an_item_is_asked_about():
    with pytest.raises(Refused, match="item numbers"):
        answers.parse("1 3, 2 no", [Slot("Run", "km"), Slot("Floss"), Slot("Gym")], VOCABULARY)


def test_a_bare_word_beside_an_abstention_keeps_nothing():
    slots = [Slot("No alcohol"), Slot("Gym")]
    assert answers.parse("alcohol yes, gym yes", slots, VOCABULARY).bare == {0: answers.Bare.NO}
    assert answers.parse("no alcohol yes", slots, VOCABULARY).values == {0: Mark.KEPT}


@pytest.mark.parametrize(
    "reply",
    [
        "yeah I forgot",
        "didn't miss",
        "2/2 done",
        "only did 2",
        "just a second",
        "didn't do everything",
        "no thanks",
    ],
)
def test_a_phrase_is_not_split_into_answers(reply):
    assert answers.parse(reply, [Slot("Gym"), Slot("Read")], VOCABULARY) is None


@pytest.mark.parametrize(
    ("reply", "kinds"), [("yes I did", ["kept"]), ("nooo, forgot", ["missed"]), ("1-3 yes", ["kept"] * 3)]
)
def test_folded_answers_and_ranges(reply, kinds):
    assert (
        list(answers.parse(reply, [Slot("A"), Slot("B"), Slot("C")], VOCABULARY, 1).values.values()) == kinds
    )
