"""Hermes's cron. Its tool is unknown to commands on 0.19, and these calls work on both versions."""

from __future__ import annotations

import importlib
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..display import host_text
from ..errors import Refused
from .host import NAME, Host


def jobs() -> list[dict[str, Any]]:
    try:
        return list(_cron().list_jobs(include_disabled=True))
    except Refused:  # setup says so, and all else goes on without jobs
        return []


def create(*, name: str, schedule: str, script: str, prompt: str, deliver: str) -> None:
    follow_model(
        _cron().create_job(prompt, schedule, name=name, deliver=deliver, script=script, no_agent=not prompt)
    )


def follow_model(job: Mapping[str, Any]) -> None:
    """0.19 notes the default model in a job, and never runs the job again once that has changed."""
    if noted := [key for key in ("provider_snapshot", "model_snapshot") if job.get(key)]:
        _cron().update_job(job["id"], dict.fromkeys(noted))


def rename(job: Mapping[str, Any], name: str) -> None:
    if job.get("name") != name:
        _cron().update_job(job["id"], {"name": name})


def resume(id: str) -> None:
    _cron().resume_job(id)


def remove(id: str) -> None:
    _cron().remove_job(id)


def is_ticking(host: Host) -> bool:
    age = getattr(_cron(), "get_ticker_heartbeat_age", lambda: 0)()
    return host.chats.is_gateway or (age is not None and age < 300)


def script_target(key: str) -> str | None:
    """Where Hermes will send what this process prints, if it is that job's script and wakes no agent."""
    script = f"{NAME}-{key}.py"
    if Path(sys.argv[0]).name != script:
        return None
    own = (job for job in jobs() if job.get("script") == script and job.get("no_agent"))
    return next(map(target_of, own), None)


def agent_target(host: Host, session_id: str) -> str | None:
    """Where Hermes will send the reply of a job's agent. Up to 0.22 it names the session after the job."""
    running = host.running_job()
    own = (job for job in jobs() if job["id"] == running or session_id.startswith(f"cron_{job['id']}_"))
    return next(map(target_of, own), None)


def target_of(job: Mapping[str, Any]) -> str:
    if job["deliver"] != "origin" or not isinstance(origin := job.get("origin"), dict):
        return str(job["deliver"])
    return ":".join(str(origin[key]) for key in ("platform", "chat_id", "thread_id") if origin.get(key))


def _cron() -> Any:
    try:
        return importlib.import_module("cron.jobs")
    except ImportError as error:
        raise host_text.no_scheduler() from error
