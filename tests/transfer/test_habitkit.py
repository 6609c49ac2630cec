"""HabitKit's JSON. Its dates are the phone's midnight, written in UTC."""

import json
import re

import pytest

from support.transfer import load, marks


def tick(habit, date, amount=1, offset=540, **more):
    return {
        "habitId": habit,
        "date": date,
        "timezoneOffsetInMinutes": offset,
        "amountOfCompletions": amount,
    } | more


def goal(habit, start, kind, times=1, per_day=1):
    counts = {"requiredNumberOfCompletions": times, "requiredNumberOfCompletionsPerDay": per_day}
    return {"habitId": habit, "startDate": start, "endDate": None, "type": kind, **counts}


def export(habits, completions, intervals=()):
    return json.dumps({"habits": habits, "completions": completions, "intervals": intervals}, indent=1)


EXPORT = export(
    [{"id": "a", "name": "Kanji", "archived": False}],
    [
        tick("a", "2026-02-23T15:00:00.000Z", note="on the train"),
        tick("a", "2026-02-24T15:00:00.000Z", 0),
        tick("a", "2026-02-26T08:00:00.000Z", offset=-480),
    ],
    [goal("a", "2026-02-22T15:00:00.000Z", "week", 2)],
)


@pytest.mark.parametrize(
    "content",
    [
        EXPORT,
        "\ufeff" + EXPORT.replace("\n", "\r\n\r\n"),
        f"My habits\n```json\n{EXPORT}\n```\n",
        EXPORT.upper().replace("FALSE", "false").replace("NULL", "null"),
        EXPORT.replace("T15:00:00.000Z", " 16:00+01:00"),
        EXPORT.replace("2026-02-23T15:00:00.000Z", "24.02.2026"),
        re.sub(r": (-?\d+)", r': "\1"', EXPORT),
    ],
    ids=["clean", "windows", "title", "capitals", "zone", "bare day", "numbers as text"],
)
def test_it_reads_the_same_however_it_was_saved(world, content):
    assert "(2x a week): 2 kept, Feb 24, 2026 to Feb 26, 2026" in load(world, content)
    assert world.app.ledger().entries(1)[0].note.lower() == "on the train"


def test_a_goal_holds_from_its_own_day(world):
    ticks = [tick("a", f"2026-02-{day}T15:00:00Z", 2) for day in (23, 24, 25)]
    goals = [
        goal("a", "2026-02-25T15:00:00Z", "day", per_day=3),
        goal("a", "2026-01-01T15:00:00Z", "day", per_day=2),
    ]
    load(world, export([{"id": "a", "name": "Water"}], ticks, goals))
    assert marks(world) == {"water": "KKM"}


def test_what_is_left_out_is_named(world):
    habits = [{"id": "a", "name": "Old", "archived": True}, {"id": "b", "name": "Smoking", "isInverse": True}]
    day = "2026-02-23T15:00:00Z"
    ticks = [
        tick("a", day),
        tick("b", day),
        tick("z", day),
        tick("a", "soon"),
        tick("a", "2026/02/25 15:00"),
        {"x": 1},
    ]
    text = load(world, export(habits, ticks, [goal("a", day, "month", 2)]))
    assert "#1 Old (2x a month): 1 kept, Feb 24, 2026; archived" in text and world.rows() == {}
    for cause in (
        "Smoking is one to quit",
        "3: it has no habit",
        "4: 'soon'",
        "5: '2026/02/25",
        "6: habitid",
    ):
        assert cause in text


def test_a_file_that_was_cut_short_says_so(world):
    assert "That JSON is damaged" in load(world, EXPORT[:200])
