"""What the script jobs print. None of it needs a model."""

from __future__ import annotations

from contextlib import suppress
from datetime import datetime
from functools import partial

from ..core import quiet_hours
from ..core.errors import Refused, Unavailable
from ..core.notices import Reminder
from ..core.parcels import Route
from ..core.periods import Span
from ..core.speakers import Role, Speaker
from ..core.views import CheckInView
from ..display import button_text, checkin_text, report_text, upkeep_text, wording
from ..flows import errands
from ..flows.call import Call
from ..flows.days import checkin, reminders
from ..flows.friends import refereeing, sharing
from ..flows.messages import mailbox, owner_buttons, post
from ..flows.messages.mailbox import Letter
from ..flows.money import statements
from ..flows.proof import last_readings
from ..flows.talk import floor
from ..flows.views import overview, report
from ..hermes import cron_jobs, idle_notes
from ..hermes.cron_jobs import STAY_ASLEEP as STAY_ASLEEP
from . import agent_orders, attachments, job_care, one_way_jobs, posting
from .app import App, log


def register(app: App) -> None:
    app.job_runners |= {
        "nightly-checkin": partial(_nightly_checkin, app),
        "weekly-receipt": partial(_weekly_receipt, app),
        "errands": partial(_errands, app),
        "reminders": partial(_reminders, app),
    }
    app.next_due |= {"errands": errands.next_due, "reminders": _next_reminder}
    app.job_makers.append(partial(one_way_jobs.jobs, app))


def run(app: App, key: str) -> str:
    if key.startswith(one_way_jobs.PREFIX):
        return one_way_jobs.run(app, key)
    if key not in app.job_runners:  # its companion has been turned off
        return ""
    try:
        call = app.call(Speaker(Role.JOB, group=cron_jobs.own_target(key)))
        if key not in app.next_due and _is_early(app, call, key):
            return ""
        job_care.note_lost_sends(call)
        if key == "reminders":  # it needs no model, so it still runs when the agent's job does not
            job_care.refresh(app, call)
        text = posting.for_job(app, call, key, app.job_runners[key](call))
        if key == "reminders":
            text = _with_overdue_post(call, text)
        if cron_jobs.target() != "local":
            statements.note_shown(call, text)
    except Refused as error:
        return upkeep_text.job_failed(key, error)
    # Hermes keeps a failed delivery only until the next run, which therefore has to be a full one.
    if key in app.next_due and app.has_own_ledger and text in ("", STAY_ASLEEP):
        with suppress(Refused, OSError):  # without the note, the next run is only slower
            idle_notes.write(app.host, key, call.now, lambda: app.next_due[key](app.call(call.speaker)))
    return text


def checkin_letter(call: Call, view: CheckInView) -> Letter:
    text = checkin_text.message(view, call.scene())
    return Letter(text, floor.CHECKIN, owner_buttons.checkin_rows(call, view)) if view.asked else Letter(text)


def report_letter(app: App, call: Call, week: Span, chat: str | None) -> Letter | None:
    """`chat` is None in a terminal."""
    if (built := report.build(call, week)) is None:
        return None
    text = report_text.message(built, call.scene(), app.headings(call))
    if chat is not None and call.settings.report_chart:
        try:
            text += "\n" + attachments.chart(app, overview.panels(call, None), None, chat, call.speaker)
        except Exception:  # the report matters more than its picture
            log.exception("The chart could not be drawn")
    return Letter(text.rstrip())


def _is_early(app: App, call: Call, key: str) -> bool:
    jobs = (job for job in app.jobs(call.settings) if job.key == key)
    return any(cron_jobs.is_early(app.host, job, call.now) for job in jobs)


def _nightly_checkin(app: App, call: Call) -> str:
    view = checkin.run(call, app.host.fetch, send_now=True).view
    job_care.restore_under_lock(app, call)
    if not app.host.runs_hooks() and call.ledger.enforcer_tools():  # the runtime may have changed since setup
        mailbox.put_once(call, Letter(f"⚠ {upkeep_text.NO_HOOKS}"))
    return mailbox.send(call, [checkin_letter(call, view)] if view else [])


def _weekly_receipt(app: App, call: Call) -> str:
    week = report.week_to_report(call, scheduled=True)
    letter = report_letter(app, call, week, cron_jobs.target() or "")
    sharing.send_week(call, week)
    return mailbox.send(call, [letter] if letter else [])


def _errands(app: App, call: Call) -> str:
    try:
        if lines := app.tell(call, last_readings.read(call, app.host.fetch)):
            mailbox.put(call, Letter(wording.fit(lines)))
        due = errands.take(call) if app.host.runs_hooks() else errands.Errands([], [], [])
    except Unavailable:  # the check-in says so once a day, which is enough
        return STAY_ASLEEP
    job_care.refresh(app, call)
    job_care.restore_under_lock(app, call)
    return agent_orders.for_script(due) or STAY_ASLEEP


def _reminders(app: App, call: Call) -> str:
    try:
        if reminders.is_quiet(call):
            return ""
        told = reminders.take(call)
        if _has_news_of_people(call):
            with call.ledger.transaction():
                sharing.send_debts(call)
                told = [*refereeing.take_news(call), *told]
        stated = {each.subject for each in told}
        lines = app.tell(
            call, [*told, *(each for each in statements.waiting(call) if each.subject not in stated)]
        )
        text = mailbox.send(
            call, [Letter(wording.fit(lines), rows=button_text.reminders(told))] if lines else []
        )
        if lines:
            floor.note_reminder(call, [each.item for each in told if isinstance(each, Reminder)])
    except Unavailable:  # the check-in says so once a day, which is enough
        return ""
    return text


def _next_reminder(call: Call) -> datetime:
    if any(parcel.route is Route.OWNER for parcel in post.waiting(call)):
        return call.now
    if mailbox.waiting(call) or statements.waiting(call) or _has_news_of_people(call):
        return quiet_hours.first_free(call.now, call.calendar.zone, call.settings.quiet_hours)
    return reminders.next_due(call)


def _has_news_of_people(call: Call) -> bool:
    return refereeing.has_news(call) or sharing.has_news(call)


def _with_overdue_post(call: Call, text: str) -> str:
    with suppress(Unavailable):
        return "\n\n".join(filter(None, [*posting.take_overdue(call), text]))
    return text
