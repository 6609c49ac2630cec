"""A file of each shape with a given number of rows, for the benchmark. The last day is 2026-03-01."""

import json
from datetime import date, timedelta

from support import files

HABITS = range(1, 51)


def _days(rows):
    return [date(2026, 3, 1) - timedelta(n) for n in range(rows // len(HABITS))]


def _text(path, header, lines):
    path.write_text("\n".join([header, *lines]))
    return path


def plain(path, rows):
    return files.plain_csv(path, len(HABITS), rows // len(HABITS))


def _by_column(path, rows, yes, no):
    """`rows` counts a habit's days here too."""
    lines = (
        ",".join([str(day), *(yes if day.day % (id + 1) else no for id in HABITS)]) for day in _days(rows)
    )
    return _text(path, ",".join(["Date", *(f"Habit {id}" for id in HABITS)]), lines)


def sheet(path, rows):
    return _by_column(path, rows, "x", "")


def loop_checkmarks(path, rows):
    return _by_column(path, rows, "YES_MANUAL", "NO")


def loop_zip(path, rows):
    index = "Position,Name,NumRepetitions,Interval\n" + "".join(f"{id:03},Habit {id},3,7\n" for id in HABITS)
    checkmarks = "".join(f"{day},2\n" for day in _days(rows))
    return files.archive(
        path, {"Habits.csv": index} | {f"{id:03}/Checkmarks.csv": checkmarks for id in HABITS}
    )


def habitkit(path, rows):
    completions = [
        {"habitId": id, "date": f"{day}T05:00:00.000Z", "timezoneOffsetInMinutes": -300}
        for id in HABITS
        for day in _days(rows)
    ]
    habits = [{"id": id, "name": f"Habit {id}"} for id in HABITS]
    return _text(path, json.dumps({"habits": habits, "completions": completions}), ())


def own_csv(path, rows):
    lines = (f"{day},Habit {id},kept,5.5,{id},daily,,5" for id in HABITS for day in _days(rows))
    return _text(path, "date,promise,result,amount,id,cadence,per_week,target", lines)


def own_json(path, rows):
    days, said = _days(rows), {"quote": "yes", "at": "2026-03-01T20:00:00Z"}
    first = str(days[-1])
    promises = [
        {
            "id": id,
            "stakes_from": first,
            "versions": [{"since": first, "terms": {"what": f"Habit {id}"}, **said}],
        }
        for id in HABITS
    ]
    entries = [
        {"id": number, "promise_id": id, "day": str(day), "kind": "kept", "by": "owner", **said}
        for number, (id, day) in enumerate(((id, day) for id in HABITS for day in days), 1)
    ]
    whole = {"format": "accountability-partner", "version": 2, "promises": promises, "entries": entries}
    return _text(path, json.dumps(whole | {"debts": []}), ())


WRITERS = {
    write.__name__: write for write in (plain, sheet, loop_checkmarks, loop_zip, habitkit, own_csv, own_json)
}
