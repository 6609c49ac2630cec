"""Answers to a promise that is measured in time."""

from decimal import Decimal

import pytest

from accountability_partner.errors import Refused
from accountability_partner.language import answers, vocabulary
from accountability_partner.language.slots import Slot

VOCABULARY = vocabulary.load()
PIANO = Slot("Piano", "minutes", Decimal(60))
WALK = Slot("Walk", "min", Decimal(30))
STUDY = Slot("Study", "hours", Decimal(2))
PLANK = Slot("Plank", "seconds", Decimal(60))
READ = Slot("Read", "pages", Decimal(20))
SWIM = Slot("Swim", "m", Decimal(500))
FLOSS = Slot("Floss")


def read(reply, *slots, tonight=0):
    answer = answers.parse(reply, slots, VOCABULARY, tonight)
    return answer and [answer.values.get(at) for at in range(len(slots))]


@pytest.mark.parametrize(
    "reply",
    ["1:30", "01:30", "1:30:00", "1:30h", "1h30", "1H30", "1h 30", "1h 30m", "1hr30min", "1.5h", "1,5 hours",
     "1 hour and 30 minutes", "90 min", "90m", "yes 1:30", "Yes, 1h30!", "did 90 mins", "1:30 done",
     "1: 1:30", "piano 1:30", "1:30."],
)  # fmt: skip
def test_an_hour_and_a_half(reply):
    assert read(reply, PIANO) == read(reply, Slot("Piano", "minutes")) == [90]
    assert read(reply, Slot("Piano", "hours", Decimal(1))) == [Decimal("1.5")]


@pytest.mark.parametrize(
    ("reply", "slots", "expected"),
    [
        ("1: 30", [PIANO], [30]),
        ("1:30", [Slot("Move", "active minutes")], [90]),
        ("0:45", [PIANO], [45]),
        ("1:30", [PLANK], [90]),
        ("20 min 30 sec", [WALK], [Decimal("20.5")]),
        ("2: 1:30", [FLOSS, PIANO], [None, 90]),
        ("yes 1:30", [FLOSS, PIANO], ["kept", 90]),
        ("1:30, no", [PIANO, FLOSS], [90, "missed"]),
        ("1:30 2:yes", [PIANO, FLOSS], [30, "kept"]),
        ("1:25, 2:1:15", [READ, PIANO], [25, 75]),
        ("2h, 30 min", [PIANO, STUDY], [120, Decimal("0.5")]),
        ("400m 1h", [SWIM, PIANO], [400, 60]),
        ("1:30", [READ, FLOSS], [30, None]),
        ("30 min, 20", [READ, PIANO], None),
        ("1-2h", [PIANO], None),
        ("-1h", [PIANO], None),
        ("no 1:30", [PIANO], None),
        ("at 1:30", [PIANO], None),
        ("1:30pm", [PIANO], None),
    ],
)
def test_a_time_goes_to_the_item_that_takes_one(reply, slots, expected):
    assert read(reply, *slots) == expected


@pytest.mark.parametrize(
    ("reply", "slots", "cause"),
    [
        ("1:30", [PIANO, FLOSS], "which item"),
        ("1:30", [READ, PIANO], "which item"),
        ("1:30 2:15", [PIANO, STUDY], "which item"),
        ("1h 30", [PIANO, READ], "which item"),
        ("1:30", [Slot("Läsa", "minuter")], "one number"),
        ("20:30", [WALK], "hours or minutes"),
        ("20:30", [Slot("Sleep", "hours", Decimal(8))], "hours or minutes"),
        ("1:30", [Slot("Plank", "minutes", Decimal(2))], "hours or minutes"),
        ("1:30 min", [PIANO], "hours or minutes"),
    ],
)
def test_a_time_that_reads_two_ways_is_asked_about(reply, slots, cause):
    with pytest.raises(Refused, match=cause):
        read(reply, *slots)


def test_thirds_of_an_hour_are_rounded_in_the_owners_favour():
    (towards_target,) = read("20 min", Slot("Study", "hours", Decimal(1)))
    (towards_limit,) = read("20 min", Slot("TV", "hours", Decimal(1), is_limit=True))
    assert 3 * towards_limit <= 1 <= 3 * towards_target
