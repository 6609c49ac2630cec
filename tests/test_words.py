"""What a message supports. The files in cases/ are model-written and model-labelled."""

import json
import sys
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from accountability_partner import amounts, answers, drafts, intents, mentions, quotes, words
from accountability_partner.answers import Slot
from accountability_partner.errors import Refused
from accountability_partner.records import Kind
from accountability_partner.terms import Terms

VOCABULARY = words.load()
TODAY = date(2026, 6, 3)
OTHERS = ["practice guitar"]


def supports(what, message, kept=True, quote=None, yesterday=False, amount=None, **terms):
    claim = quotes.Claim(Terms(what, **terms), yesterday, "tuesday", None if amount else kept, amount)
    return quotes.supports(message, message if quote is None else quote, claim, OTHERS, VOCABULARY)


def request(what, message, quote=None):
    return mentions.request(message, quote or message, what, OTHERS, TODAY, VOCABULARY)


def adds(what, message, quote=None, **terms):
    return intents.adds(request(what, message, quote), drafts.completed(Terms(what, **terms)))


def cases(name):
    files = sorted(Path(__file__).parent.glob(f"cases/*/{name}.jsonl"))
    return [json.loads(line) for file in files for line in file.read_text().splitlines()]


def assert_rates(pairs, least_served):
    assert [case["id"] for case, got in pairs if got and case["expect"] == "refuse"] == []
    good = [got for case, got in pairs if case["expect"] == "accept" and case["lang"] == "en"]
    assert sum(good) / len(good) >= least_served


def test_labelled_claims():
    assert_rates(
        [
            (c, supports(c["promise"], c["message"], c["kept"], c["quote"], c["day"] == "yesterday"))
            for c in cases("claims")
        ],
        0.65,
    )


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

    assert_rates([(case, judge(case)) for case in cases("intents")], 0.70)


def test_labelled_replies():
    for case in cases("replies"):
        answer = answers.parse(case["reply"], [Slot(name) for name in case["asked"]], VOCABULARY)
        assert (answer and [answer.values.get(at) for at in range(len(case["asked"]))]) == case["expect"], (
            case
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
    assert supports("No alcohol", "didn't drink today")
    assert not supports("No alcohol", "didn't drink today", kept=False)
    assert not supports("No alcohol", "didn't drink water today")
    assert supports("No alcohol", "drank two beers", kept=False)


@pytest.mark.parametrize(
    ("message", "amount", "is_supported"),
    [("I walked 0.7 km today", "0.7", True), ("walked 5,5 km", "5.5", True), ("walked 7 km", "0.7", False),
     ("walked 3 miles", "3", False), ("walked 6 km in total", "6", False), ("will walk 3 km", "3", False)],
)  # fmt: skip
def test_an_amount_has_to_be_said_in_its_unit(message, amount, is_supported):
    assert supports("Walk", message, amount=Decimal(amount), target=Decimal(8), unit="km") == is_supported


@pytest.mark.parametrize(
    ("what", "message", "terms", "wrong"),
    [
        ("Swim", "I'll swim twice a week", {"cadence": "weekly", "per_week": 2}, {"per_week": 3}),
        (
            "Swim",
            "I'll swim Mon, Wed and Fri",
            {"cadence": "weekdays", "days": ("mon", "wed", "fri")},
            {"days": ("mon",)},
        ),
        (
            "Run",
            "I'll run 20 km a week",
            {"cadence": "weekly", "target": Decimal(20), "unit": "km"},
            {"unit": "miles"},
        ),
        (
            "Send the deck",
            "I'll send the deck by Friday",
            {"cadence": "once", "due": date(2026, 6, 5)},
            {"due": date(2026, 6, 12)},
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
        (
            "Yoga",
            "I'll do yoga daily, half an hour counts",
            {"proof_tool": "watch", "rule": "minutes >= 30"},
            {"data_decides": True},
        ),
    ],
)
def test_an_add_needs_every_term(what, message, terms, wrong):
    assert adds(what, message, **terms)
    assert not adds(what, message, **terms | wrong)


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
        ("12 miles, yes", None),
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


def test_a_bare_word_beside_an_abstention_is_no_answer():
    slots = [Slot("No alcohol"), Slot("Gym")]
    assert answers.parse("alcohol no, gym yes", slots, VOCABULARY) is None
    assert answers.parse("no alcohol yes", slots, VOCABULARY).values == {0: Kind.KEPT}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("5,5", "5.5"),
        ("8,200", "8200"),
        ("1.234,5", "1234.5"),
        ("0.125", "0.125"),
        ("8.200", None),
        ("1e3", None),
        ("1,2,3", None),
    ],
)
def test_numbers(text, value):
    assert amounts.parse(text) == (value and Decimal(value))


KNOWN = sorted(
    {word for each in VOCABULARY.sets.values() for word in each}
    | {"gym", ",", ".", "?", "\n", ":", "2", "5,5"}
)
TEXTS = st.one_of(st.text(), st.lists(st.sampled_from(KNOWN), max_size=12).map(" ".join))


@given(TEXTS, TEXTS)
def test_a_quote_that_is_absent_never_writes(before, after):
    message = f"{before} went to the gym, I'll go daily, drop the gym promise {after}"
    quote = "went to the gymnasium"
    assert not supports("Gym", message, quote=quote)
    assert not adds("Gym", message, quote)
    assert not intents.drops(request("Gym", message, quote))


@given(TEXTS, TEXTS)
def test_no_text_raises(message, what):
    assert {supports(what, message), supports(what, message, kept=False), adds(what, message)} <= {
        True,
        False,
    }
    assert {intents.drops(request(what, message)), intents.locks(request(what, message))} <= {True, False}
    try:
        answer = answers.parse(message, [Slot(what), Slot("Run", "km")], VOCABULARY)
    except Refused:
        answer = None
    assert answer is None or set(answer.values) <= {0, 1}


@pytest.mark.parametrize("unit", ["went to the gym, ", "a", "1,"])
def test_work_grows_linearly_up_to_a_megabyte(unit):
    """Counted in calls, which a busy machine cannot change. The benchmark has the seconds."""

    def calls(size):
        count, message = 0, unit * (size // len(unit))

        def profile(*_):
            nonlocal count
            count += 1

        sys.setprofile(profile)
        try:
            quotes.contains(message, "the gym")
            supports("Gym", message, quote="the gym")
            adds("Gym", message, "the gym")
            answers.parse(message, [Slot("Gym")], VOCABULARY)
        finally:
            sys.setprofile(None)
        return count

    assert calls(1_000_000) <= 10.5 * calls(100_000)


@pytest.mark.parametrize(
    ("what", "message", "kept"),
    [
        ("Floss", "did I floss today", True),
        ("Call mum", "called mum, no answer", True),
        ("Run", "ran 10 minutes late", True),
        ("Run", "ran with it", True),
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
