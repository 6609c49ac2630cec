"""One movable clock for every Python that the rig starts, cron's scripts included."""

import json
import time
from datetime import datetime

from support.waiting import wait_for

# Python imports `sitecustomize` as it starts. The file beside it says how far the clock is off.
_FOLLOWER = """
import pathlib, threading, time
import time_machine

def moved():
    real = time_machine.escape_hatch.time.time if time_machine.escape_hatch.is_travelling() else time.time
    return real() + float(pathlib.Path(__file__).with_name("offset").read_text())

def follow(clock):
    while True:
        time.sleep(0.05)
        if abs(moved() - time.time()) > 2:
            clock.move_to(moved())

threading.Thread(target=follow, args=[time_machine.travel(moved()).start()], daemon=True).start()
"""


class SharedClock:
    def __init__(self, rig, start):
        self._rig, self._folder = rig, rig.folder / "clock"
        self._folder.mkdir()
        (self._folder / "sitecustomize.py").write_text(_FOLLOWER)
        rig.env["PYTHONPATH"] = str(self._folder)
        self._moment, self._due = start, set()
        self.move_to(start)

    def move_to(self, moment):
        """It runs on from there."""
        # Hermes works out a job's next run when the last one ends, and so would skip this moment.
        self.wait_for_jobs()
        self._moment, self._due = moment, self._jobs("next_run_at", lambda at: at <= moment)
        (self._folder / "next").write_text(str(moment.timestamp() - time.time()))
        (self._folder / "next").replace(self._folder / "offset")

    def wait_for_jobs(self):
        """Until those that the last move made due have run and delivered."""
        wait_for(self._have_due_jobs_run, "the last jobs")

    def _have_due_jobs_run(self):
        still_there = self._due & self._jobs("next_run_at", lambda _: True)  # setup may replace one
        return still_there <= self._jobs("last_run_at", lambda at: at >= self._moment)

    def _jobs(self, field, fits):
        file = self._rig.home / "cron" / "jobs.json"
        jobs = json.loads(file.read_text())["jobs"] if file.exists() else []
        return {job["id"] for job in jobs if job.get(field) and fits(datetime.fromisoformat(job[field]))}
