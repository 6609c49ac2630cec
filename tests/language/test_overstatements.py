"""Text that says more than the terms do."""

from decimal import Decimal

import pytest

from accountability_partner.language import overstatements
from accountability_partner.terms import Terms
from support.language import VOCABULARY

THRICE = {"cadence": "weekly", "per_week": 3}
STAKE = {
    "max_amount": Decimal(10),
    "currency": "USD",
    "pay_to": "Barnes and Noble",
    "enforcer_tool": "wallet",
}


@pytest.mark.parametrize(
    ("what", "terms", "true"),
    [
        ("Gym 3x a week", THRICE, None),
        ("Gym five days a week", {"cadence": "weekdays"}, None),
        ("Run every other day", {"every": 2}, None),
        ("Daily standup", {"cadence": "weekdays"}, None),
        ("Run 5 km", {"cadence": "weekly", "target": Decimal(15), "unit": "km"}, None),
        ("Twice a month", THRICE, None),
        ("Gym (4 times a week)", THRICE, "Gym"),
        ("Call mum twice a month", THRICE, "Call mum"),
        ("Water plants every 3 days", {}, "Water plants"),
        ("Stretch daily", THRICE, "Stretch"),
        ("Pills, remind me at 8", {}, "Pills"),
        ("Read 20 pages", {"target": Decimal(30), "unit": "page"}, "Read 30 pages"),
    ],
)
def test_a_name_keeps_only_what_its_terms_do(what, terms, true):
    name = overstatements.in_name(Terms(what, **terms), VOCABULARY)
    assert (name.true, bool(name.untrue)) == (true or what, true is not None)


@pytest.mark.parametrize(
    ("words", "terms", "kinds"),
    [
        ("send $10 to Barnes and Noble", {}, []),
        ("ten bucks per missed day", {}, []),
        ("$10, and then double, up to $40", {"rise_to": Decimal(40)}, []),
        ("send $20", {}, ["sum"]),
        ("send 10 euros", {}, ["sum"]),
        ("send $10, doubling each time", {}, ["rise"]),
        ("10 Dollar, jedes Mal verdoppelt", {}, ["rise"]),
        ("$10 per missed session", THRICE, ["rate"]),
        ("$10 for every minute late", {}, ["rate"]),
        ("send $10 and block Instagram", {}, ["second_deed"]),
    ],
)
def test_the_words_for_a_payment(words, terms, kinds):
    assert overstatements.in_stake(Terms("Gym", consequence=words, **STAKE, **terms), VOCABULARY) == kinds
