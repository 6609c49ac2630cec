"""The plugin's cron jobs, and the scripts that they run."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, time, timedelta
from enum import Enum, auto
from pathlib import Path
from typing import Any

from .. import blueprints
from ..core.settings import Settings
from ..display import job_text
from ..storage.database import new_file
from . import idle_notes, scheduler
from .host import NAME, NOT_RUNNING, Host

STAY_ASLEEP = '{"wakeAgent": false}'
GATE_PROMPT = (
    "Do the accountability errands in the script output, each once, exactly as they are given "
    "(use Tool Search if a tool is not listed). Do nothing else, and reply with one short line."
)

# Those of `core_jobs`, for what has no use for a title and so should load no catalogue.
CORE_KEYS = ("nightly-checkin", "weekly-receipt", "errands", "reminders")

_AT_A_TIME = re.compile(r"(\d+) (\d+) \* \* (\*|\d)")

# It goes through Hermes's own loader, so that it survives an update, a move, and a supplied store.
_SCRIPT = '''\
"""Written by /promises setup, and removed by /promises uninstall."""

import os
import sys
import time

NOT_RUNNING = "{not_running}"

{idle_check}
if is_idle(os.path.join(os.path.dirname(os.path.dirname(os.path.abspath(__file__))), {note!r})):
    sys.stdout.write({idle_output!r})
    sys.exit()

import contextlib
import pathlib

with contextlib.redirect_stdout(sys.stderr):
    from hermes_cli import plugins

    plugins.discover_plugins()
    if command := plugins.get_plugin_command_handler("promises"):
        text = plugins.resolve_plugin_command_result(command("job {key}")) or ""
    else:
        text = NOT_RUNNING + ", so this job did nothing. See `hermes plugins list` and Hermes's log."

if text.startswith(NOT_RUNNING):
    # Hermes sends a failure to the chat. Some jobs run every few minutes, so it is told once a day.
    told = pathlib.Path(__file__).with_suffix(".failed")
    if told.exists() and 0 <= time.time() - told.stat().st_mtime < 20 * 3600:
        sys.exit()
    told.touch()
    sys.exit(text)
sys.stdout.buffer.write(text.encode())
'''


@dataclass(frozen=True)
class Job:
    """With no prompt, what the script prints is sent, and no model is called."""

    key: str
    title: str
    schedule: str
    when: str
    prompt: str = ""
    deliver: str | None = None

    @property
    def script(self) -> str:
        return _script_name(self.key)

    @property
    def source(self) -> str:
        return _SCRIPT.format(
            key=self.key,
            not_running=NOT_RUNNING,
            idle_check=idle_notes.SCRIPT_PART,
            note=idle_notes.place(self.key).as_posix(),
            idle_output=STAY_ASLEEP if self.prompt else "",
        )


class Fault(Enum):
    MISSING = auto()
    PAUSED = auto()
    DOUBLED = auto()
    BAD_SCRIPT = auto()  # missing or outdated
    LAST_RUN_FAILED = auto()  # the only one that is not put right


@dataclass(frozen=True)
class Finding:
    job: Job
    fault: Fault


def daily(clock: time, weekday: str = "*") -> str:
    return f"{clock.minute} {clock.hour} * * {weekday}"


def core_jobs(settings: Settings) -> Iterator[Job]:
    for blueprint, clock, weekday in blueprints.timed(settings):
        when = job_text.daily(clock) if weekday == "*" else job_text.weekly(int(weekday), clock)
        schedule = daily(getattr(settings, blueprint.time_setting), weekday)
        yield Job(blueprint.key, job_text.title(blueprint.key), schedule, when)
    yield Job("errands", job_text.title("errands"), "*/15 * * * *", job_text.when_needed(), GATE_PROMPT)
    yield Job("reminders", job_text.title("reminders"), "*/5 * * * *", job_text.at_set_times())


def in_hermes_zone(host: Host, job: Job, settings: Settings) -> Job:
    """Cron goes by Hermes's zone. The two may change their clocks on other days, so this is redone."""
    found = _AT_A_TIME.fullmatch(job.schedule)
    if settings.timezone is None or found is None:
        return job
    # From a little while ago, so that a job which is due just now stays as it is.
    since = datetime.now(settings.timezone) - timedelta(hours=1)
    runs = (since.replace(hour=int(found[2]), minute=int(found[1])) + timedelta(days=n) for n in range(8))
    run = next(each for each in runs if each >= since and found[3] in ("*", f"{each:%w}"))
    there = run.astimezone(host.zone())
    return replace(job, schedule=daily(there.time(), "*" if found[3] == "*" else f"{there:%w}"))


def is_early(host: Host, job: Job, now: datetime) -> bool:
    """The first run after the clocks go forward comes twice on 0.19: early by as much, and on time."""
    if (found := _AT_A_TIME.fullmatch(job.schedule)) is None:
        return False
    here = now.astimezone(host.zone())
    shift = (here.utcoffset() or timedelta()) - ((here - timedelta(days=8)).utcoffset() or timedelta())
    later = here + shift
    late_by = later - later.replace(hour=int(found[2]), minute=int(found[1]), second=0, microsecond=0)
    return shift > timedelta() and timedelta() <= late_by < timedelta(minutes=10)


def refresh(host: Host, jobs: Sequence[Job]) -> None:
    """After an update, a clock change or a changed setting. A job that was removed or paused is left so."""
    if (deliver := target()) is None:
        return
    existing = installed()
    for job in jobs:
        copies = [each for each in existing if each["script"] == job.script]
        is_new = not copies and not _script_file(host, job).is_file()
        moved = [each for each in copies if _is_on(each) and _has_moved(each, job)]
        _write(_script_file(host, job), job.source)
        for each in copies:
            scheduler.follow_model(each)
        if is_new or moved:
            _create(job, str(moved[0]["deliver"]) if moved else deliver)
            for each in moved:
                scheduler.remove(each["id"])
    _remove_others(host, jobs)


def installed() -> list[dict[str, Any]]:
    return [job for job in scheduler.jobs() if str(job.get("script") or "").startswith(f"{NAME}-")]


def _installed_core() -> list[dict[str, Any]]:
    core = {_script_name(key) for key in CORE_KEYS}
    return [job for job in installed() if job["script"] in core]


def copies_of(key: str) -> list[dict[str, Any]]:
    return [job for job in scheduler.jobs() if job.get("script") == _script_name(key)]


def last_error(copies: Sequence[dict[str, Any]]) -> str | None:
    errors = (each.get("last_delivery_error") or each.get("last_error") for each in copies)
    return next((str(error) for error in errors if error), None)


def failed_deliveries() -> list[datetime]:
    """When each job for the owner last ran, if Hermes could not deliver its text."""
    own = _installed_core() + from_gallery()
    failed = (job for job in own if job.get("last_delivery_error") and job.get("last_run_at"))
    return [datetime.fromisoformat(job["last_run_at"]).astimezone(UTC) for job in failed]


def from_gallery() -> list[dict[str, Any]]:
    tools = ("promise_checkin", "promise_report")
    return [
        job
        for job in scheduler.jobs()
        if not job.get("script") and any(tool in str(job.get("prompt")) for tool in tools)
    ]


def target() -> str | None:
    """Where the core's jobs deliver now."""
    return next((str(job["deliver"]) for job in _installed_core()), None)


def own_target(key: str) -> str | None:
    """Where a companion's job delivers, if that is not where the core's jobs do."""
    if key in CORE_KEYS:
        return None
    return next((str(job["deliver"]) for job in copies_of(key) if job["deliver"] != target()), None)


def deliver_to(group: str) -> bool:
    """Whether a check-in goes to this chat, or to a thread of it. Then the owner chose it as their own."""
    platform, _, chat = group.partition(":")
    is_home = chat in (os.getenv(f"{platform.upper()}_HOME_{each}") for each in ("CHANNEL", "ROOM"))
    targets = [scheduler.target_of(job) for job in copies_of("nightly-checkin") + from_gallery()]
    return any(
        f"{each}:".startswith(f"{group}:") or (is_home and each in ("origin", platform)) for each in targets
    )


def may_deliver_to(chat: str) -> bool:
    """With no setup, or with setup for Hermes's home channel, any chat may be the check-in's."""
    return ":" not in (target() or "") or deliver_to(chat)


def set_up(host: Host, jobs: Sequence[Job], deliver: str) -> list[Finding]:
    found = install(host, jobs, deliver, unpause=True)
    _write(_target_file(host), deliver)
    return found


def install(host: Host, jobs: Sequence[Job], deliver: str, *, unpause: bool) -> list[Finding]:
    """Makes these the plugin's only jobs. Returns what was wrong with an earlier setup."""
    existing = installed()
    found, kept = [], set()
    for job in jobs:
        copies = [each for each in existing if each["script"] == job.script]
        if existing:
            found += [Finding(job, fault) for fault in faults(host, job, copies)]
        _write(_script_file(host, job), job.source)
        right = [each for each in copies if _matches(each, job, deliver)]
        if unpause:
            right = [each for each in right if _is_on(each)]
        if right:
            kept.add(right[0]["id"])
            scheduler.follow_model(right[0])
            scheduler.rename(right[0], job.title)  # the language may have changed
        else:
            _create(job, deliver)
    for each in existing:
        if each["id"] not in kept:
            scheduler.remove(each["id"])
    _remove_others(host, jobs)
    return found


def restore(host: Host, settings: Settings) -> list[Finding]:
    """Brings back each core job that was removed, paused or lost its script since the last setup."""
    file = _target_file(host)
    deliver = file.read_text(encoding="utf-8") if file.is_file() else target()
    if not deliver:  # never set up, or uninstalled
        return []
    _write(file, deliver)  # a setup by 1.0.0 kept no note of it
    existing, restored = installed(), []
    for job in (in_hermes_zone(host, each, settings) for each in core_jobs(settings)):
        copies = [each for each in existing if each["script"] == job.script]
        had_script = _script_file(host, job).is_file()
        _write(_script_file(host, job), job.source)
        if not copies:
            _create(job, deliver)
            restored.append(Finding(job, Fault.MISSING))
        elif not any(map(_is_on, copies)):
            scheduler.resume(copies[0]["id"])
            restored.append(Finding(job, Fault.PAUSED))
        elif not had_script:
            restored.append(Finding(job, Fault.BAD_SCRIPT))
    return restored


def uninstall(host: Host) -> int:
    jobs = installed()
    for job in jobs:
        scheduler.remove(job["id"])
    for file in (host.home() / "scripts").glob(f"{NAME}-*"):
        if file.suffix in (".py", ".failed"):
            file.unlink()
    _write(_target_file(host), "")
    return len(jobs)


def was_uninstalled(host: Host) -> bool:
    return _holds(_target_file(host), "")


def _remove_others(host: Host, jobs: Sequence[Job]) -> None:
    """With their scripts, so that a job which is wanted again counts as new."""
    wanted = {job.script for job in jobs}
    for each in installed():
        if each["script"] not in wanted:
            scheduler.remove(each["id"])
    for file in (host.home() / "scripts").glob(f"{NAME}-*.py"):
        if file.name not in wanted:
            file.unlink(missing_ok=True)


def _has_moved(stored: dict[str, Any], job: Job) -> bool:
    return stored.get("schedule_display") != job.schedule or job.deliver not in (None, stored.get("deliver"))


def _matches(stored: dict[str, Any], job: Job, deliver: str) -> bool:
    return (
        stored.get("schedule_display") == job.schedule
        and stored.get("deliver") == (job.deliver or deliver)
        and (stored.get("prompt") or "") == job.prompt
    )


def faults(host: Host, job: Job, copies: Sequence[dict[str, Any]]) -> Iterator[Fault]:
    if not copies:
        yield Fault.MISSING
        return
    if not _holds(_script_file(host, job), job.source):
        yield Fault.BAD_SCRIPT
    if len(copies) > 1:
        yield Fault.DOUBLED
    elif not _is_on(copies[0]):
        yield Fault.PAUSED
    if last_error(copies):
        yield Fault.LAST_RUN_FAILED


def _is_on(stored: dict[str, Any]) -> bool:
    return bool(stored.get("enabled", True))


def _create(job: Job, deliver: str) -> None:
    scheduler.create(
        name=job.title,
        schedule=job.schedule,
        script=job.script,
        prompt=job.prompt,
        deliver=job.deliver or deliver,
    )


def _script_name(key: str) -> str:
    return f"{NAME}-{key}.py"


def _script_file(host: Host, job: Job) -> Path:
    return host.home() / "scripts" / job.script


def _target_file(host: Host) -> Path:
    """Where setup delivers, and empty after an uninstall. The jobs say so too, but may all be removed."""
    return host.data_folder() / "deliver.txt"


def _holds(path: Path, text: str) -> bool:
    return path.is_file() and path.read_bytes() == text.encode()


def _write(path: Path, text: str) -> None:
    if not _holds(path, text):
        with new_file(path) as scratch:
            scratch.write_bytes(text.encode())
