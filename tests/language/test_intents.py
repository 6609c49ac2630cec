"""Whether a message asks to add, drop or lock a promise."""

from decimal import Decimal

import pytest

from accountability_partner.language import intents
from support.language import adds, assert_rates, cases, request


def test_labelled_intents():
    def judge(case):
        if case["action"] != "add":
            return getattr(intents, f"{case['action']}s")(
                request(case["promise"], case["message"], case["quote"])
            )
        terms = {
            name: Decimal(str(value)) if name == "max_amount" else value
            for name, value in case["args"].items()
        }
        tool = "tracker" if "rule" in terms else None
        return adds(case["promise"], case["message"], case["quote"], proof_tool=tool, **terms)

    assert_rates([(case, judge(case)) for case in cases("intents")], 0.35)


@pytest.mark.parametrize(
    ("what", "message", "terms", "wrong"),
    [
        ("Swim", "I'll swim twice a week", {"cadence": "weekly", "per_week": 2}, {"per_week": 3}),
        (
            "Run",
            "I'll run 20 km a week",
            {"cadence": "weekly", "target": Decimal(20), "unit": "km"},
            {"unit": "miles"},
        ),
        (
            "Gym",
            "gym 3x a week or send twenty bucks to Oxfam",
            {
                "cadence": "weekly",
                "per_week": 3,
                "consequence": "send twenty bucks to Oxfam",
                "max_amount": Decimal(20),
                "pay_to": "Oxfam",
            },
            {"max_amount": Decimal(3)},
        ),
    ],
)
def test_an_add_needs_every_term(what, message, terms, wrong):
    assert adds(what, message, **terms)
    assert not adds(what, message, **terms | wrong)


@pytest.mark.parametrize(
    "message",
    ["I'll run every day for 2 weeks", "I'll run every day in July", "I'll run every day or $20 to Oxfam",
     "I'll run the backup script every day", "I'll run every day, don't add it yet"],
)  # fmt: skip
def test_an_add_that_leaves_something_out_is_unsure(message):
    assert not adds("Run", message)


@pytest.mark.parametrize(
    "message", ["gonna drop by the gym", "drop gym down to 2", "drop gym, just for this week"]
)
def test_an_everyday_drop_drops_nothing(message):
    assert intents.drops(request("Gym", "drop the gym one"))
    assert not intents.drops(request("Gym", message))


@pytest.mark.parametrize(
    ("message", "is_asked_for"),
    [
        ("no sugar evry day, miss = $5 to oxfam doubling up to 40. lock it in til april 10", True),
        ("I want to lock it in b4 i change my mind", True),
        ("lock it in until tomorrow", True),
        ("lock in the no sugar promise for 30 days", True),
        ("lock it in later", False),
        ("lock it in if I slip again", False),
        ("lock it in is such a funny phrase", False),
        ("don't lock it in", False),
    ],
)
def test_a_lock_is_asked_about_however_its_clause_goes_on(message, is_asked_for):
    assert intents.locks(request("No sugar", message)) == is_asked_for
