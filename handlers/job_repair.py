"""Sets the jobs up with the first promise, and keeps them so: after an update, or a removal under a lock."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from ..core.notices import JobsRestored, JobsSetUp, Notice, PromiseSaved, SetupNeeded
from ..errors import Unavailable
from ..flows import histories
from ..flows.context import Context
from ..flows.outbox import held, queue
from ..flows.promises import locks
from ..hermes import cron_jobs
from .app import App, log


def set_up_unasked(app: App, context: Context, told: Sequence[Notice]) -> list[Notice]:
    """A promise that no job asks about, or reminds of, would be no help."""
    if not any(isinstance(each, PromiseSaved) for each in told):
        return []
    if cron_jobs.installed() or cron_jobs.from_gallery():
        return []
    if (chat := private_chat(app, context)) is None or cron_jobs.was_uninstalled(app.host):
        return [SetupNeeded()] if len(histories.current(context)) == 1 else []
    cron_jobs.set_up(app.host, app.jobs(context.settings), chat)
    zone = context.settings.timezone or app.host.named_zone()
    return [JobsSetUp(context.settings.checkin_at, str(zone) if zone else None)]


def private_chat(app: App, context: Context) -> str | None:
    """A tap comes with no turn, but on Telegram a private chat has its user's id."""
    account = context.speaker.account
    if account is None or context.speaker.group:
        return None
    is_tap = not context.session and account.startswith("telegram:")
    return account if is_tap else app.host.chats.turn_chat()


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
