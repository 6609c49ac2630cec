"""Makes the files of other trackers."""

import sqlite3
import zipfile
from contextlib import closing
from datetime import date, timedelta


def database(path, **tables):
    """Each table is a list of dicts."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path)) as db, db:
        for name, rows in tables.items():
            columns = list(dict.fromkeys(column for row in rows for column in row))
            db.execute(f"CREATE TABLE {name} ({', '.join(columns)})")
            marks = ", ".join("?" * len(columns))
            db.executemany(
                f"INSERT INTO {name} VALUES ({marks})", ([row.get(each) for each in columns] for row in rows)
            )
    return path


def predecessor(path, promises, days, last=date(2026, 3, 1), **more):
    """Daily promises that were kept on each of `days` days."""
    history = [last - timedelta(n) for n in reversed(range(days))]
    made = {"cadence": "daily", "quote": "I will", "created": f"{history[0]}T08:00:00", **more}
    pairs = [(id, day) for day in history for id in range(1, promises + 1)]
    return database(
        path,
        promises=[{"id": id, "what": f"Habit {id}", **made} for id in range(1, promises + 1)],
        reports=[
            {"id": n, "promise_id": id, "day": str(day), "kept": 1, "quote": "yes", "at": f"{day}T21:05:00"}
            for n, (id, day) in enumerate(pairs, 1)
        ],
    )


def archive(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as out:
        for name, text in members.items():
            out.writestr(name, text)
    return path


def plain_csv(path, promises, days, last=date(2026, 3, 1)):
    rows = (f"{last - timedelta(n)},Habit {id},yes\n" for n in range(days) for id in range(promises))
    path.write_text("date,promise,result\n" + "".join(rows))
    return path
