"""What dates and numbers stand for: as a map says, and with no map never wrongly."""

from dataclasses import replace
from datetime import date

import pytest

from accountability_partner.values.periods import Span
from support.maps import TODAY, WINDOW, judge, read

EVENING = 1774055100  # 20:05 on the 20th in Chicago, and the 21st in UTC


@pytest.mark.parametrize(
    ("written", "date_is", "verdict"),
    [
        ("2026-03-21 01:05:00", "utc", "met"),
        ("2026-03-21 01:05:00", "local", "short"),
        ("2026-03-20T01:05:00Z", "local", "met"),
        ("2026-03-20T01:05:00Z", "instant", "short"),
        (str(EVENING), "instant", "met"),
        (EVENING * 1000, "instant", "met"),
        (str(EVENING - 86400), "instant", "short"),
        (1773964800, "day", "met"),  # midnight UTC
        ("20260320", "day", "met"),
        ("Fri, 20 Mar 2026 23:40:00 -0700", "instant", "short"),
        ("Friday, March 20, 2026 at 08:05 PM", "local", "met"),
    ],
)
def test_a_date_is_what_the_map_says(written, date_is, verdict):
    assert judge("count >= 1", [{"t": written}], {"date": "t", "date_is": date_is}).verdict == verdict


@pytest.mark.parametrize("key", ["startTimeGMT", "start_utc"])
def test_with_no_map_a_key_named_gmt_or_utc_is_not_local(key):
    assert judge("count >= 1", [{key: "2026-03-21 01:05:00"}]).verdict == "met"
    assert judge("count >= 1", [{key: "2026-03-20 01:05:00"}]).verdict == "short"


def test_with_no_map_an_epoch_in_a_string_is_a_date():
    assert judge("count >= 1", [{"timestamp": str(EVENING)}]).verdict == "met"
    assert judge("count >= 1", [{"timestamp": str(EVENING - 86400)}]).verdict == "short"


@pytest.mark.parametrize("when", [{"date": "last Friday"}, {"created_at": "19 mars"}, {"seen": "2 days ago"}])
def test_a_date_that_cannot_be_read_is_never_today(when):
    assert judge("steps >= 1", [{"steps": 9000, **when}]).verdict == "no_data"


def test_one_unreadable_date_leaves_a_cap_open_and_a_goal_met():
    rows, proof_map = [{"t": "2026-03-20"}, {"t": "soon"}], {"date": "t"}
    assert judge("count <= 1", rows, proof_map).verdict == "no_data"
    assert judge("count >= 1", rows, proof_map).verdict == "met"


NIGHTS = [
    {"sleep_start": "2026-03-19T23:00:00-05:00", "sleep_end": "2026-03-20T05:00:00-05:00", "min": 360},
    {"sleep_start": "2026-03-20T22:00:00-05:00", "sleep_end": "2026-03-21T07:00:00-05:00", "min": 540},
]


@pytest.mark.parametrize(
    "proof_map",
    [
        {"date": "sleep_start", "end": "sleep_end", "counts_on": "end"},
        {"date": "sleep_start", "counts_on": "end", "fields": {"hours": {"from": "min", "unit": "min"}}},
        None,
    ],
)
def test_sleep_belongs_to_the_day_on_which_it_ended(proof_map):
    assert read("hours >= 7", NIGHTS, proof_map) == "short: 6 hours"


def test_the_present_state_counts_old_records_and_says_nothing_of_yesterday():
    inbox, now = [{"date": "2026-03-02"}, {"date": "2026-03-09"}], {"date_is": "now"}
    yesterday = replace(WINDOW, span=Span(date(2026, 3, 19), date(2026, 3, 19)), takes_undated=False)
    assert read("count = 0", inbox, now) == "short: 2 records"
    assert read("count = 0", [], now) == "met: 0 records"
    assert judge("count = 0", [], now, yesterday).verdict == "no_data"
    assert judge("count = 0", inbox).verdict == "no_data"


def sensor(kind):
    return {"date": "t", "date_is": "local", "fields": {"steps": {"from": "state", "kind": kind}}}


STATES = [
    {"t": "2026-03-18 22:00", "state": "1000"},
    {"t": "2026-03-19 22:00", "state": "2000"},
    {"t": "2026-03-20 20:00", "state": "6000"},
    {"t": "2026-03-20 12:00", "state": "5000"},
]


def test_of_a_running_total_only_each_days_last_reading_counts():
    days = replace(WINDOW, span=Span(date(2026, 3, 19), TODAY))
    assert read("sum(steps) >= 9000", STATES, sensor("latest")) == "short: 6000 steps"
    assert read("steps <= 5500", STATES, sensor("latest")) == "short: 6000 steps"
    assert read("sum(steps) >= 9000", STATES, sensor("latest"), days) == "short: 8000 steps"


def test_of_a_total_that_never_resets_the_gain_counts():
    assert read("steps >= 5000", STATES, sensor("lifetime")) == "short: 4000 steps"
    assert judge("steps >= 5000", STATES[2:], sensor("lifetime")).verdict == "no_data"


def test_minutes_beside_hours_are_only_a_part():
    screen = [{"date": "2026-03-20", "hours": 3, "minutes": 10}]
    both = {"date": "date", "fields": {"minutes": "{hours} h {minutes} min"}}
    assert read("minutes <= 60", screen, both) == "short: 190 minutes"
    assert judge("minutes <= 60", screen).verdict == "no_data"
    assert judge("minutes <= 60", screen, {"date": "date", "fields": {"minutes": "minutes"}}).misfit


@pytest.mark.parametrize("proof_map", [{"date": "date", "fields": {"minutes": "minutes"}}, None])
def test_a_zero_beside_no_data_is_no_reading(proof_map):
    row = {"date": "2026-03-20", "minutes": 0}
    assert judge("minutes <= 60", [row], proof_map).verdict == "met"
    assert judge("minutes <= 60", [row | {"note": "No Data"}], proof_map).verdict == "no_data"


@pytest.mark.parametrize(
    ("overlaps", "rule", "found"),
    [
        ("once", "sum(minutes) >= 30", "short: 21 minutes"),
        ("once", "count >= 2", "short: 1 record"),
        ("each", "sum(minutes) >= 30", "met: 41 minutes"),
        (None, "sum(minutes) >= 30", "no_data: some records overlap in time, and may be one and the same"),
        (None, "sum(minutes) >= 15", "met: 21 minutes"),
    ],
)
def test_one_workout_from_two_devices(overlaps, rule, found):
    rows = [
        {"id": "watch", "start": "2026-03-20T18:00:00Z", "end": "2026-03-20T18:20:00Z"},
        {"id": "phone", "start": "2026-03-20T18:01:00Z", "end": "2026-03-20T18:22:00Z"},
    ]
    assert read(rule, rows, {"date": "start", "end": "end", "overlaps": overlaps}) == found


def test_repeated_skipped_and_deleted_records_do_not_count():
    rows = [
        {"id": 1, "day": "2026-03-20", "cents": -1250},
        {"id": 1, "day": "2026-03-20", "cents": -1250},
        {"id": 2, "day": "2026-03-20", "cents": -9000, "kind": "Transfer"},
        {"id": 3, "day": "2026-03-20", "cents": -9000, "deleted": True},
    ]
    fields = {"spent": {"from": "cents", "times": -0.01}}
    proof_map = {"date": "day", "fields": fields, "skip": {"kind": "transfer"}}
    assert read("sum(spent) <= 20", rows, proof_map) == "met: spent 12.5"


def test_a_total_over_other_days_too_is_no_data():
    total = {"from": "2026-03-19", "to": "2026-03-20", "hours": 3}
    proof_map = {"date": "from", "end": "to", "date_is": "day", "fields": {"hours": "hours"}}
    assert judge("hours >= 2", total, proof_map).verdict == "no_data"


def test_a_measure_may_be_missing_from_records_that_the_rule_is_not_about():
    fields = {"sport": "sport", "km": "km", "minutes": "minutes"}
    rule, proof_map = "sport = run and km >= 5", {"date": "day", "fields": fields}
    assert judge(rule, [{"day": "2026-03-20", "sport": "yoga"}], proof_map).verdict == "short"
    assert judge(rule, [{"day": "2026-03-20", "sport": "run"}], proof_map).misfit
