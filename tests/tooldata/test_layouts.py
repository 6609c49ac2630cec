"""Where a map finds records, and how it reads their values."""

import json

import pytest

from support.maps import judge, read

STEPS = {"date": "day", "fields": {"steps": "steps"}}
ROWS = [["2026-03-19", 12000], ["2026-03-20", 4100]]
TOON = 'log[2]{day,steps}:\n  2026-03-19,12000\n  2026-03-20,"4100"\nhas_more: false'
LAYOUTS = {
    "header beside": ({"columns": ["day", "steps"], "rows": ROWS}, {"records": "rows", "header": "columns"}),
    "header first": ({"values": [["day", "steps"], *ROWS]}, {"records": "values", "header": True}),
    "named columns": (
        {"cols": [{"name": "day"}, {"name": "steps"}], "rows": ROWS},
        {"records": "rows", "header": "cols"},
    ),
    "no header": (ROWS, {"date": "0", "fields": {"steps": "1"}}),
    "toon": (TOON, {"records": "log"}),
    "toon with no path": (TOON, {}),
    "csv": ("day,steps\n2026-03-19,12000\n2026-03-20,4100", {}),
    "markdown": ("# Log\n| day | steps |\n|---|---|\n| 2026-03-20 | 4,100 |", {}),
    "printed lists": ("Read 2 rows:\nRow 1: ['day', 'steps']\nRow 2: ['2026-03-20', '4100']", {}),
    "prose": (
        "Your week:\n- You took 4,100 steps on March 20, 2026.",
        {"lines": "You took {steps} steps on {day}."},
    ),
    "blocks": (
        "Day: 2026-03-19\nSteps: 12000\n\nDay: 2026-03-20\nMood: ok\nSteps: 4100",
        {"lines": "Day: {day}\nSteps: {steps}"},
    ),
    "command output": (
        {"output": "DAY   STEPS\n2026-03-20   4100", "exit_code": 0},
        {"records": "output", "lines": "{day} {steps}", "header": True},
    ),
    "joined blocks": ('{"day": "2026-03-19", "steps": 1}\n{"day": "2026-03-20", "steps": 4100}', {}),
    "json in a string": ({"body": json.dumps([{"day": "2026-03-20", "steps": 4100}])}, {"records": "body"}),
    "path from the wrapping": ([{"day": "2026-03-20", "steps": 4100}], {"records": "result"}),
    "nested date": (
        [{"when": {"date": {"start": "2026-03-20"}}, "steps": 4100}],
        {"date": "when.date.start"},
    ),
    "date in parts": (
        [{"on": {"y": 2026, "m": 3, "d": 20}, "steps": 4100}],
        {"date": "{on.y}/{on.m}/{on.d}"},
    ),
    "either path": ([{"at": {"date": "2026-03-20"}, "steps": 4100}], {"date": "at.time|at.date"}),
    "date of the holder": (
        [{"day": "2026-03-20", "walks": [{"steps": 4000}, {"steps": 100}]}],
        {"records": "walks", "date": "../day"},
    ),
    "keyed by day": (
        {"days": {"2026-03-19": 9, "2026-03-20": 4100}},
        {"records": "days.*", "date": "$key", "fields": {"steps": "$value"}},
    ),
    "picked item": (
        [{"day": "2026-03-20", "m": [{"type": 1, "n": 80}, {"type": 2, "n": 4100}]}],
        {"fields": {"steps": "m[type=2].n"}},
    ),
    "day first": (
        [{"day": "20/3/2026", "steps": 4100}, {"day": "1/3/2026", "steps": 9}],
        {"day_first": True},
    ),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_layout_is_read(name):
    result, where = LAYOUTS[name]
    assert read("sum(steps) >= 8000", result, STEPS | where) == "short: 4100 steps"


@pytest.mark.parametrize(
    ("length", "unit"),
    [
        ("7 hours, 23 minutes", ""),
        ("7 hours and 23 minutes", ""),
        ("7h 23m 0s", ""),
        ("PT7H23M", ""),
        ("7:23:00", ""),
        ("7:23", "h"),
        (26_580_000, "ms"),
        ("26580", "s"),
    ],
)
def test_a_length_of_time_is_converted(length, unit):
    proof_map = {"date": "day", "fields": {"minutes": {"from": "slept", "unit": unit}}}
    assert read("minutes >= 420", [{"day": "2026-03-20", "slept": length}], proof_map) == "met: 443 minutes"


@pytest.mark.parametrize(
    ("output", "code", "found"),
    [
        ("9f3c2ab Fix error handling\n41be7d0 Add export", 0, "met: 2 commits"),
        ("", 0, "short: 0 commits"),
        ("fatal: not a git repository", 128, "no_data: the tool reported an error"),
    ],
)
def test_a_commands_lines_count_only_if_it_worked(output, code, found):
    proof_map = {"records": "output", "lines": "{hash} {subject}", "date_is": "now", "counts": "commits"}
    assert read("commits >= 1", {"output": output, "exit_code": code, "error": None}, proof_map) == found


@pytest.mark.parametrize(
    ("result", "where", "reason"),
    [
        ({"items": []}, {"records": "days"}, "it has no days"),
        ([{"date": "2026-03-20", "steps": 9000}], {}, "no record has day"),
        ([{"day": "2026-03-20", "step_count": 9000}], {}, "no record has steps"),
        ([{"day": "last Friday", "steps": 9000}], {}, "cannot read as a date"),
        ([{"day": "2026-03-20 10:00", "steps": 9000}], {}, "cannot read as a date"),
        ([{"day": "2026-03-20", "steps": {"total": 9000}}], {}, "cannot read as steps"),
        ("9000 steps, 2026-03-20", {"lines": "{day}: {steps} steps"}, "no line of it fits"),
    ],
)
def test_a_result_that_no_longer_fits_is_not_guessed_at(result, where, reason):
    finding = judge("steps >= 8000", result, STEPS | where)
    assert finding.verdict == "no_data" and reason in str(finding.misfit)


@pytest.mark.parametrize(
    "result",
    [
        {"error": "401"},
        "Error: token expired",
        "Down for maintenance",
        {"status": 429, "message": "Slow down"},
        {"log": None},
        {"log": [{"day": "2026-03-20", "steps": 1}], "next_cursor": "abc"},
        TOON.replace("false", "true"),
        TOON.replace("[2]", "[9]"),
    ],
)
def test_a_failure_or_a_missing_page_is_no_data_and_no_fault_of_the_map(result):
    finding = judge("sum(steps) <= 8000", result, STEPS | {"records": "log"})
    assert (finding.verdict, finding.misfit) == ("no_data", None)


def test_a_line_that_nearly_fits_keeps_a_cap_from_being_won():
    text = "Cafe - $4 on 2026-03-20 (card)\nShop - $90 pending 2026-03-20 (card)"
    proof_map = {
        "lines": "{payee} - {amount} on {day} ({how})",
        "date": "day",
        "fields": {"amount": "amount"},
    }
    assert judge("sum(amount) <= 40", text, proof_map).verdict == "no_data"


def test_the_tools_own_words_for_nothing_are_an_empty_list():
    proof_map = {"lines": "Run on {day}", "date": "day", "empty": "a quiet week"}
    assert read("count >= 1", "It was a quiet week.", proof_map) == "short: 0 records"
