"""Keeps the jobs as setup left them: after an update, a new time, or a removal under a lock."""

from __future__ import annotations

from contextlib import suppress

from ..core.notices import JobsRestored
from ..errors import Unavailable
from ..flows.context import Context
from ..flows.outbox import held, queue
from ..flows.promises import locks
from ..hermes import cron_jobs
from .app import App, log


def refresh(app: App, context: Context) -> None:
    try:
        cron_jobs.refresh(app.host, app.jobs(context.settings))
    except (Unavailable, OSError):
        log.exception("The jobs were not refreshed")


def note_lost_sends(context: Context) -> None:
    with suppress(Unavailable):  # without a ledger no stake is paid either
        for failed_at in cron_jobs.failed_deliveries():
            queue.take_back(context, failed_at)


def restore_under_lock(app: App, context: Context) -> None:
    """The owner is told in the next reply, or with the next job's message."""
    try:
        if not locks.any_binds(context):
            return
        refresh(app, context)  # a job that an update has brought was not removed
        if restored := cron_jobs.restore(app.host, context.settings):
            titles = tuple(dict.fromkeys(finding.job.title for finding in restored))
            held.put(context, app.message(context, [JobsRestored(titles)]))
    except (Unavailable, OSError):
        log.exception("The jobs were not checked")
