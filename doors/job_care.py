"""Keeps the jobs as setup left them: after an update, a new time, or a removal under a lock."""

from __future__ import annotations

from contextlib import suppress

from ..core.errors import Unavailable
from ..core.notices import JobsRestored
from ..flows.call import Call
from ..flows.messages import lost_sends, mailbox
from ..flows.promising import locks
from ..hermes import cron_jobs
from .app import App, log


def refresh(app: App, call: Call) -> None:
    try:
        cron_jobs.refresh(app.host, app.jobs(call.settings))
    except (Unavailable, OSError):
        log.exception("The jobs were not refreshed")


def note_lost_sends(call: Call) -> None:
    with suppress(Unavailable):  # then nothing is paid either
        for failed_at in cron_jobs.failed_deliveries():
            lost_sends.take_back(call, failed_at)


def restore_under_lock(app: App, call: Call) -> None:
    """The owner is told in the next reply, or with the next job's message."""
    try:
        if not locks.any_binds(call):
            return
        refresh(app, call)  # a job that an update has brought was not removed
        if restored := cron_jobs.restore(app.host, call.settings):
            titles = tuple(dict.fromkeys(finding.job.title for finding in restored))
            mailbox.put(call, mailbox.Letter("\n".join(app.tell(call, [JobsRestored(titles)]))))
    except (Unavailable, OSError):
        log.exception("The jobs were not checked")
