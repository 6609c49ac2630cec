"""The plugin's cron jobs, and the scripts that they run."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import time
from typing import Any

from . import blueprints
from .database import new_file
from .host import NAME, Host
from .settings import Settings

GATE_PROMPT = (
    "Do the accountability errands in the script output, each once, exactly as they are given "
    "(use Tool Search if a tool is not listed). Do nothing else, and reply with one short line."
)

# It goes through Hermes's own loader, so that it survives an update, a move, and a supplied store.
_SCRIPT = '''\
"""Written by /promises setup, and removed by /promises uninstall."""

import contextlib
import sys

with contextlib.redirect_stdout(sys.stderr):
    from hermes_cli import plugins

    plugins.discover_plugins()
    command = plugins.get_plugin_command_handler("promises")
    text = plugins.resolve_plugin_command_result(command("job {key}")) if command else ""
sys.stdout.buffer.write((text or "").encode())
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
        return f"{NAME}-{self.key}.py"


def daily(clock: time, weekday: str = "*") -> str:
    return f"{clock.minute} {clock.hour} * * {weekday}"


def core_jobs(settings: Settings) -> Iterator[Job]:
    days = ("Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday")
    for blueprint, clock, weekday in blueprints.timed(settings):
        when = f"every {'day' if weekday == '*' else days[int(weekday)]} at {clock}"
        yield Job(
            blueprint.key, blueprint.title, daily(getattr(settings, blueprint.time_setting), weekday), when
        )
    yield Job(
        "errands", "Proofs and stakes", "*/15 * * * *", "wakes the agent only when one needs it", GATE_PROMPT
    )


def installed(host: Host) -> list[dict[str, Any]]:
    return [job for job in host.jobs() if str(job.get("script") or "").startswith(f"{NAME}-")]


def from_gallery(host: Host) -> list[dict[str, Any]]:
    tools = ("promise_checkin", "promise_report")
    return [
        job
        for job in host.jobs()
        if not job.get("script") and any(tool in str(job.get("prompt")) for tool in tools)
    ]


def target(host: Host) -> str | None:
    """Where the core's jobs deliver now."""
    core = {job.script for job in core_jobs(Settings())}
    return next((str(job["deliver"]) for job in installed(host) if job["script"] in core), None)


def install(host: Host, jobs: Sequence[Job], deliver: str, *, unpause: bool) -> list[str]:
    """Makes these the plugin's only jobs. Returns what was found wrong and put right."""
    existing, found = installed(host), []
    was_set_up = bool(existing)
    for job in jobs:
        if _write_script(host, job) and any(each["script"] == job.script for each in existing):
            found.append(f"{job.title}: its script was missing or outdated.")
        mine = [each for each in existing if each["script"] == job.script]
        right = [
            each
            for each in mine
            if _matches(each, job, deliver) and (each.get("enabled", True) or not unpause)
        ]
        if right:
            existing.remove(right[0])
        else:
            host.create_job(
                name=job.title,
                schedule=job.schedule,
                script=job.script,
                prompt=job.prompt,
                deliver=job.deliver or deliver,
            )
        if was_set_up and (len(mine) != 1 or not mine[0].get("enabled", True)):
            found.append(
                f"{job.title}: it was {'missing' if not mine else 'doubled' if len(mine) > 1 else 'paused'}."
            )
        found += [
            f"{job.title}: its last run failed."
            for each in mine
            if each.get("last_error") or each.get("last_delivery_error")
        ]
    for stale in existing:
        host.remove_job(stale["id"])
    return found


def uninstall(host: Host) -> int:
    jobs = installed(host)
    for job in jobs:
        host.remove_job(job["id"])
    for script in (host.home() / "scripts").glob(f"{NAME}-*.py"):
        script.unlink()
    return len(jobs)


def _matches(stored: dict[str, Any], job: Job, deliver: str) -> bool:
    return (
        stored.get("schedule_display") == job.schedule
        and stored.get("deliver") == (job.deliver or deliver)
        and (stored.get("prompt") or "") == job.prompt
    )


def _write_script(host: Host, job: Job) -> bool:
    path, text = host.home() / "scripts" / job.script, _SCRIPT.format(key=job.key).encode()
    if path.is_file() and path.read_bytes() == text:
        return False
    with new_file(path) as scratch:
        scratch.write_bytes(text)
    return True
