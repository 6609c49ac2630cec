"""Faulty, huge and hostile maps and results. Each ends in a reason, and none in long work."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from accountability_partner.records import Verdict
from support.maps import judge

DAY = "2026-03-20"
PLAIN = {"date": "day", "fields": {"n": "n"}}


@pytest.mark.parametrize(
    ("proof_map", "reason"),
    [
        ({"measures": {}}, "no key 'measures'"),
        ({"fields": {"n": "n"}}, "needs date"),
        (PLAIN | {"date_is": "epoch"}, "one of instant, local"),
        (PLAIN | {"records": 3}, "records must be text"),
        (PLAIN | {"records": "a[b"}, "is no path"),
        (PLAIN | {"records": "a." * 11 + "b"}, "at most 10 steps"),
        (PLAIN | {"date": "a|b|c|d"}, "more than 3 paths"),
        (PLAIN | {"lines": "{a}{b}"}, "some text between"),
        (PLAIN | {"lines": "{a} " * 25}, "1 to 24 holes"),
        (PLAIN | {"lines": "x {a}\n" * 9}, "at most 8 lines"),
        (PLAIN | {"empty": "x" * 5000}, "longer than 2,000"),
        (PLAIN | {"fields": {f"n{n}": "n" for n in range(13)}}, "at most 12"),
        (PLAIN | {"fields": {"n": {"times": 1e300}}}, "times must be"),
        (PLAIN | {"fields": {"km": {"unit": "s"}}}, "cannot be converted"),
    ],
)
def test_a_faulty_map_is_no_data(proof_map, reason):
    finding = judge("n >= 1", [{"day": DAY, "n": 5}], proof_map)
    assert finding.verdict == "no_data" and reason in finding.text


def rows(count, **more):
    return [{"day": DAY, "n": 1, **more}] * count


TWELVE = {"date": "day", "fields": {f"n{n}": f"n.a{n}|n.b{n}|n.a" for n in range(12)}}
ALL_TWELVE = " and ".join(f"n{n} >= 1" for n in range(12))
HUGE = {
    "bytes": ("n >= 1", lambda: "x" * 5_000_001, PLAIN, "5 MB"),
    "depth": ("n >= 1", lambda: "[" * 100_000 + "]" * 100_000, PLAIN, "64 levels"),
    "records": ("n >= 1", lambda: rows(20_001), PLAIN, "20,000 records"),
    "lines": ("n >= 1", lambda: "a\n" * 100_001, PLAIN | {"lines": "{day} {n}"}, "100,000 lines"),
    "records in text": ("n >= 1", lambda: "a b\n" * 20_001, PLAIN | {"lines": "{day} {n}"}, "20,000 records"),
    "conditions": (" or ".join(["n > 1"] * 100), lambda: rows(20_000), PLAIN, "100,000 comparisons"),
    "a long list in a record": ("n = a", lambda: rows(1, n=[1] * 200_000), PLAIN, "100,000 comparisons"),
    "many paths": (ALL_TWELVE, lambda: rows(1, n=[{"a": 1}] * 200_000), TWELVE, "1,000,000 values"),
    "json in a string": (
        ALL_TWELVE,
        lambda: rows(1, n=json.dumps({"a": 1, "b": [1] * 300_000})),
        TWELVE,
        "1,000,000 values",
    ),
    "a shared list": (
        "n = a",
        lambda: {"rows": rows(20_000)},
        {"records": "rows", "date": "day", "fields": {"n": "../rows.n"}},
        "500 characters",
    ),
    "a template": (
        "n >= 1",
        lambda: "a " * 2_000_000,
        PLAIN | {"lines": "{day} a {x} a {y} a {n}!"},
        "no line of it fits",
    ),
}


@pytest.mark.parametrize("name", HUGE)
def test_past_a_limit_it_is_no_data(name):
    rule, make, proof_map, reason = HUGE[name]
    finding = judge(rule, make(), proof_map)
    assert finding.verdict == "no_data" and reason in finding.text


KEYS = st.sampled_from(["a", "b", "day", "end", "minutes", "id", "0", DAY])
SCALARS = st.sampled_from(
    [None, True, 0, -1, 7, 1.5, 1e300, 10**40, 1774055100, "", "x", "No Data", DAY, f"{DAY}T10:00:00Z",
     "9999-12-31T23:59:59-23:00", "3/4/2026", "1h 5m", "7:23", "99999999999999 days", "-$3", '{"a": 1}', "[[",
     f"a,day\n1,{DAY}", f"x[1]{{a,day}}:\n1,{DAY}", f"{DAY} 5\nb 6", "\u00b2"]
)  # fmt: skip
ROW = st.fixed_dictionaries({"day": st.sampled_from([DAY, f"{DAY}T10:00:00Z"]), "a": SCALARS, "b": SCALARS})
RESULTS = st.recursive(
    SCALARS | st.lists(ROW, max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=8,
)
PATHS = KEYS | st.sampled_from(
    ["*", "a.*", "a.b", "../a", "$key", "$value", "a[b=7]", "a|b", "{a} h {b} min", "."]
)
FIELDS = PATHS | st.fixed_dictionaries(
    {"from": PATHS},
    optional={
        "unit": st.sampled_from(["s", "m", "h", "USD"]),
        "times": st.sampled_from([-1, 1e12]),
        "kind": st.sampled_from(["latest", "lifetime"]),
    },
)
MAPS = st.fixed_dictionaries(
    {
        "date": st.just("day") | PATHS,
        "fields": st.fixed_dictionaries({"n": FIELDS}, optional={"minutes": FIELDS}),
    },
    optional={
        **dict.fromkeys(["records", "end", "id", "more"], PATHS),
        "header": PATHS | st.booleans(),
        "lines": st.sampled_from(["{day} {a}", "{a}", "a {a}\nb {b}"]),
        "date_is": st.sampled_from(["local", "utc", "day", "now"]),
        "counts_on": st.just("end"),
        "overlaps": st.sampled_from(["once", "each"]),
        "skip": st.dictionaries(PATHS, SCALARS, max_size=1),
    },
)
RULES = st.sampled_from(
    [
        "count = 0",
        "n >= 1",
        "n = x",
        "sum(n) <= 5",
        "n contains 7 and count >= 1",
        "sum(minutes) > 1 or n < 0",
    ]
)


@settings(max_examples=300)
@given(RULES, RESULTS, MAPS)
def test_any_map_and_any_result_give_a_verdict(rule, result, proof_map):
    assert judge(rule, result, proof_map).verdict in Verdict
