"""Rules, and what they make of a tool's result. FUZZ_EXAMPLES makes the fuzzing longer, and unseeded."""

import json
import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from accountability_partner import rules
from accountability_partner.core import conditions
from accountability_partner.display import rule_text
from accountability_partner.errors import Refused
from accountability_partner.language import vocabulary
from accountability_partner.records import Verdict
from support.maps import WINDOW, judge
from support.world import mcp

VOCABULARY = vocabulary.load()
FUZZ_EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 0))
FUZZ = settings(max_examples=FUZZ_EXAMPLES or 200, derandomize=not FUZZ_EXAMPLES)


def today(**fields):
    return {"date": "2026-03-20", **fields}


LOG = (
    "Commit history:\nCommit: a1\nAuthor: A\nDate: 2026-03-20 09:00:00-05:00\nMessage: Fix it\n\n"
    "Note: x\nNote: y\n\nCommit: b2\nAuthor: B\nDate: 2026-03-20 01:00:00+00:00\nMessage: Old"
)
TABLE = "| Date | Amount |\n|---|---|\n| 2026-03-20 | -$1,200.00 |\n| 2026-03-19 | -$5.00 |"
RUN = {
    "start": "2026-03-20T12:00:00Z",
    "end": "2026-03-20T12:40:00Z",
    "sport_name": "Running",
    "score": {"distance_meter": 5100},
}


@pytest.mark.parametrize(
    ("rule", "result", "verdict", "text"),
    [
        ("commits >= 1", LOG, "met", "1 commit"),
        ("commits >= 2", LOG, "short", "1 commit"),
        ("message contains old", LOG, "short", "message Fix it"),
        (
            "commits >= 1",
            [{"sha": "a", "commit": {"author": {"date": "2026-03-21T02:00:00Z"}}}],
            "met",
            "1 commit",
        ),
        ("sport = running and minutes >= 30", {"records": [RUN]}, "met", "sport Running, 40 minutes"),
        ("miles >= 4 or km >= 5", {"records": [RUN]}, "met", "5.1 km"),
        (
            "sport_type = Run and distance >= 5000",
            [{"start_date_local": "2026-03-20T01:00:00Z", "sport_type": "Run", "distance": 5200}],
            "met",
            "sport type Run, distance 5200",
        ),
        (
            "summary contains gym",
            {"events": [{"summary": "Gym", "start": {"dateTime": "2026-03-20T07:00:00-05:00"}}]},
            "met",
            "summary Gym",
        ),
        ("sum(amount) >= -100", TABLE, "short", "amount -1200"),
        (
            "category = food and sum(amount) <= 40",
            [today(category="food", amount=30), today(category="rent", amount=900)],
            "met",
            "amount 30",
        ),
        ("sum(minutes) >= 30", [today(id=1, minutes=20), today(id=1, minutes=20)], "short", "20 minutes"),
        ("steps >= 9000", {"goals": {"steps": 9000}, "summary": {"steps": "4,100"}}, "short", "4100 steps"),
        ("steps >= 9000", {"2026-03-19": {"steps": 12000}, "2026-03-20": {"steps": 10}}, "short", "10 steps"),
        ("steps >= 9000", "day,steps\n2026-03-20,9001", "met", "9001 steps"),
        ("minutes >= 65", "Ride - 24 km in 1h 5m on 3/20/2026", "met", "65 minutes"),
        ("minutes >= 30", {"body": json.dumps(today(duration="PT45M"))}, "met", "45 minutes"),
        ("count = 0", {"items": []}, "met", "0 records"),
    ],
)
def test_readings(rule, result, verdict, text):
    finding = judge(rule, result)
    assert (finding.verdict, finding.text) == (verdict, text)


@pytest.mark.parametrize(
    ("rule", "result", "reason"),
    [
        ("count = 0", {"error": "401"}, "401"),
        ("count = 0", "Error fetching data: 429", "429"),
        ("count = 0", '[{"date": "2026-', "garbled"),
        ("count = 0", "[" * 100 + "]" * 100, "64 levels"),
        pytest.param("count = 0", "x" * 5_000_001, "5 MB", id="large"),
        ("minutes >= 30", [today(minutes=None)], "incomplete"),
        ("minutes >= 30", [{"date": "2026-03-19", "minutes": 50}], "nothing is recorded"),
        ("km >= 5", [today(distance=5200)], "the fields are date, distance"),
        ("count >= 2", {"items": [today()], "next_cursor": "abc"}, "incomplete"),
        ("count <= 10", [today(id=n) for n in range(10)], "incomplete"),
        ("sport = running", {"sport": "running"}, "incomplete"),
        ("amount <= 40", [today(amount=5), today(amount=90)], "use sum"),
        ("sum(amount) <= 40", [today(amount=-90)], "negative"),
        ("hours >= 2", {"start_date": "2026-03-19", "end_date": "2026-03-20", "hours": 3}, "incomplete"),
        ("calories <= 2000", [today(name="lunch")], "no record has calories"),
    ],
)
def test_doubt_is_no_data(rule, result, reason):
    finding = judge(rule, result)
    assert finding.verdict == "no_data" and reason in finding.text


@pytest.mark.parametrize(
    ("rule", "place"),
    [
        ("minutes >= thirty", 12),
        (">= 3", 1),
        ("a > 1 b", 7),
        ("max(a) > 1", 1),
        ("a = 1 and", 10),
        ("__import__('os')", 1),
    ],
)
def test_a_bad_rule_is_refused_with_the_place_and_an_example(rule, place):
    with pytest.raises(Refused, match=f"at character {place}:.*Example: "):
        conditions.parse(rule)


NAMES = [
    "count",
    "minutes",
    "km",
    "date",
    "start",
    "end",
    "id",
    "items",
    "commits",
    "amount",
    "duration",
    "a.b",
    "distance",
    "distanceUnit",
    "result",
    "next",
    "total_count",
    "status",
    "start_date_local",
    "2026-03-20",
]
SCRAPS = [
    "2026-03-20",
    "2026-03-20T10:00:00Z",
    "9999-12-31T23:59:59-23:00",
    "3/4/2026",
    "Mar 20, 2026",
    "Fri Mar 20 1:00:00 2026 +9999",
    "1h 5m",
    "PT",
    "5.2 km",
    "-$3",
    "1e999",
    "Date: ",
    "A b: 1, C: 2",
    "| a |",
    "a,b",
    '<a b="1">',
    "{",
    '"',
    "\n",
    " - ",
]
TEXT = st.lists(st.sampled_from(SCRAPS) | st.text(max_size=5), max_size=8).map("".join)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(SCRAPS) | TEXT,
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(st.sampled_from(NAMES) | st.text(max_size=3), inner, max_size=5)
    ),
)
CONDITIONS = st.builds(
    str.format,
    st.sampled_from(["{} {}", "sum({}) {}", "count({}) {}"]),
    st.sampled_from(NAMES[:-1]),
    st.sampled_from([">= 1", "<= 0", "= 3", "!= 2", "> -5", "= a", "contains 2", ""]),
)
RULES = st.builds(str.join, st.sampled_from([" and ", " or "]), st.lists(CONDITIONS, min_size=1, max_size=3))


@FUZZ
@given(
    st.one_of(RULES, st.text(), st.builds(str.__add__, RULES, TEXT)),
    st.one_of(VALUES.map(json.dumps), VALUES.map(mcp), TEXT),
)
def test_any_rule_and_any_result_give_a_refusal_or_a_verdict(rule, result):
    try:
        parsed = conditions.parse(rule)
    except Refused as error:
        assert conditions.EXAMPLE in str(error)
    else:
        assert rule_text.in_words(parsed)
        assert rules.judge(parsed, result, WINDOW, VOCABULARY).verdict in Verdict


YESTERDAY = "2026-03-19"
NIGHT = {"day": "2026-03-20", "bedtime_start": "2026-03-19T23:00", "bedtime_end": "2026-03-20T07:00"}


@pytest.mark.parametrize(
    ("rule", "result", "verdict"),
    [
        ("count >= 1", "Error retrieving activities for 2026-03-20: 401", "no_data"),
        ("count >= 1", "No activities found for 2026-03-20", "short"),
        ("amount <= 50", [today(amount=-120)], "no_data"),
        ("sum(amount) >= -50", [today(amount=-120), today(amount=2000)], "no_data"),
        (
            "kind = food and amount <= 20",
            [today(kind="food", amount=5), today(kind="food", amount=95)],
            "no_data",
        ),
        (
            "seconds >= 99",
            [{"seconds": 900, "range": {"date": YESTERDAY}}, {"seconds": 6, "range": today()}],
            "short",
        ),
        ("hours >= 7", NIGHT | {"total_sleep_duration": 21000}, "no_data"),
        ("hours >= 7", NIGHT | {"awake_minutes": 90}, "short"),
        (
            "hours >= 7",
            {"sleep": [{"dateOfSleep": YESTERDAY}], "summary": {"totalMinutesAsleep": 450}},
            "no_data",
        ),
        ("count >= 1", [{"created_at": YESTERDAY, "merged_at": "2026-03-20T18:00:00Z"}], "met"),
        ("km >= 5", "Zwift: Watopia - 5.2 km on 3/20/2026\nWalk - 1.2 km on 3/20/2026", "met"),
        ("count >= 2", '<Workout startDate="2026-03-20"><Stats startDate="2026-03-20"/></Workout>', "short"),
        ("message contains #12", LOG.replace("Note: x", "Fixes: #12\n| a | b |\n| 1 | 2 |"), "met"),
        ("count <= 2", {"items": [today()], "page": 1, "total_pages": 4}, "no_data"),
        ("count = 0", "Matching: 0/0\n| Date | Amount |\n|---|---|", "met"),
    ],
)
def test_traps(rule, result, verdict):
    assert judge(rule, result).verdict == verdict
