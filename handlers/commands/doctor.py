"""`/promises doctor`: what works on this Hermes, and what does not."""

from __future__ import annotations

from collections.abc import Iterator

from ...display import doctor_text, settings_text
from ...display.doctor_text import Check
from ...errors import Unavailable
from ...flows.context import Context
from ...flows.word_check import reader_trial
from ...hermes import cron_jobs, heartbeat, llm, scheduler
from ..app import App


def report(app: App, context: Context) -> str:
    checks = [doctor_text.hermes(app.host.version()), doctor_text.language()]
    try:
        with context.ledger.transaction():  # which shows that it can be written too
            checks.append(doctor_text.ledger(len(context.ledger.promises())))
        checks += _jobs(app, context)
        checks += [_guard(app, context), _reader(context)]
    except Unavailable as error:
        checks.append(doctor_text.no_ledger(error))
    return doctor_text.page(checks, settings_text.problems(context.settings))


def _jobs(app: App, context: Context) -> Iterator[Check]:
    if (deliver := cron_jobs.target()) is None:
        yield doctor_text.no_jobs(from_gallery=len(cron_jobs.from_gallery()))
        return
    if not scheduler.is_ticking(app.host):
        yield doctor_text.not_ticking()
    for job in app.jobs(context.settings):
        copies = cron_jobs.copies_of(job.key)
        faults = [fault.name for fault in cron_jobs.faults(app.host, job, copies)]
        yield doctor_text.job(job.title, job.when, faults, cron_jobs.last_error(copies))
    yield doctor_text.messages(None if deliver == "origin" else deliver)
    yield doctor_text.buttons(deliver.startswith("telegram:"), heartbeat.serves(app.host, deliver))


def _guard(app: App, context: Context) -> Check:
    if not app.host.runs_hooks():
        return doctor_text.no_guard()
    return doctor_text.guard(sorted(context.ledger.enforcer_tools()))


def _reader(context: Context) -> Check:
    if not context.settings.reader:
        return doctor_text.reader_off()
    return reader_trial.check(context, llm.Model(context.settings))
