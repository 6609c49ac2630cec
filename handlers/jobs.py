"""What the script jobs print. None of it needs a model."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial

from ..core import messages
from ..core.messages import CHECKIN, Message, Route
from ..core.notices import Reminder
from ..core.settings import Settings
from ..core.speakers import Role, Speaker
from ..core.views import CheckInView
from ..display import admin_text, button_text, checkin_text, debt_text, job_text, people_text, report_text
from ..errors import Refused, Unavailable
from ..flows import agent_tasks, people
from ..flows.answers import confirmations, owner_buttons
from ..flows.checkin import checkin
from ..flows.context import Context
from ..flows.days import reminders
from ..flows.invited import refereeing, sharing
from ..flows.money import statements
from ..flows.outbox import held, queue
from ..flows.proof import last_readings
from ..flows.views import coach, overview, report
from ..hermes import cron_jobs, idle_notes, scheduler
from ..hermes.cron_jobs import STAY_ASLEEP, Job
from ..terms import Promise
from ..values import periods
from ..values.periods import DAY, Span
from . import attachments, deliver, job_repair
from .app import App, log
from .tool_calls import instructions

_ONE_WAY = "news-for-"  # and a person's id


def register(app: App) -> None:
    app.job_runners |= {
        "nightly-checkin": partial(_nightly_checkin, app),
        "weekly-receipt": partial(_weekly_receipt, app),
        "errands": partial(_errands, app),
        "reminders": partial(_reminders, app),
    }
    app.next_due |= {"errands": agent_tasks.next_due, "reminders": _next_reminder}
    app.observers.append(partial(job_repair.set_up_unasked, app))
    app.job_makers.append(partial(_one_way_jobs, app))


def run(app: App, key: str) -> str:
    if key.startswith(_ONE_WAY):
        return _run_one_way(app, key)
    if key not in app.job_runners:  # its companion has been turned off
        return ""
    try:
        context = app.context(Speaker(Role.JOB, group=cron_jobs.own_target(key)))
        if key not in app.next_due and _is_early(app, context, key):
            return ""
        job_repair.note_lost_sends(context)
        if key == "reminders":  # it needs no model, so it still runs when the agent's job does not
            job_repair.refresh(app, context)
        message = messages.joined([app.job_runners[key](context)])
        chat = scheduler.script_target(key) if message else None
        if message.debts and cron_jobs.target() == deliver.NOWHERE:
            chat = deliver.NOWHERE
        # In the order in which they are shown, because a bare answer goes to the last.
        overdue = _take_overdue(context) if key == "reminders" else []
        text = "\n\n".join(filter(None, [*overdue, deliver.send(app, context, chat, message)]))
    except Refused as error:
        return admin_text.job_failed(key, error)
    # Hermes keeps a failed delivery only until the next run, which therefore has to be a full one.
    if key in app.next_due and app.has_own_ledger and text in ("", STAY_ASLEEP):
        with suppress(Refused, OSError):  # without the note, the next run is only slower
            idle_notes.write(
                app.host, key, context.now, lambda: app.next_due[key](app.context(context.speaker))
            )
    return text


def checkin_message(context: Context, view: CheckInView) -> Message:
    render = context.render()
    message = debt_text.message(checkin_text.message(view, render), view.notices, render)
    if not view.asked:
        return message
    return replace(message, asks=CHECKIN, rows=owner_buttons.checkin_rows(context, view))


def report_message(app: App, context: Context, week: Span, chat: str | None) -> Message | None:
    """`chat` is None in a terminal."""
    if (built := report.build(context, week)) is None:
        return None
    text = report_text.message(built, context.render(), app.headings(context))
    if chat is not None and context.settings.report_chart:
        try:
            text += "\n" + attachments.chart(app, overview.panels(context, None), None, chat, context.speaker)
        except Exception:  # the report matters more than its picture
            log.exception("The chart could not be drawn")
    message = debt_text.message(text.rstrip(), built.debts, context.render())
    return messages.joined([message, _proposal(context, week)])


def _proposal(context: Context, week: Span) -> Message:
    """Only in the report that comes by itself, and never in place of a question that waits."""
    waiting = context.ledger.confirmation()
    if context.speaker.role is not Role.JOB or (
        waiting and context.now - waiting.put_at < confirmations.LASTS
    ):
        return Message()
    if (found := coach.propose(context, week)) is None:
        return Message()
    advice, action = found
    question = confirmations.put(context, [action])
    return replace(question, text=f"{report_text.advice(advice, context.render())}\n{question.text}")


def _is_early(app: App, context: Context, key: str) -> bool:
    jobs = (job for job in app.jobs(context.settings) if job.key == key)
    return any(cron_jobs.is_early(app.host, job, context.now) for job in jobs)


def _nightly_checkin(app: App, context: Context) -> Message:
    view = checkin.run(context, app.host.fetch, send_now=True).view
    job_repair.restore_under_lock(app, context)
    # The runtime may have changed since setup.
    if not app.host.runs_hooks() and context.ledger.enforcer_tools():
        held.put_once(context, Message(f"⚠ {admin_text.no_hooks()}"))
    return held.take(context, checkin_message(context, view) if view else Message())


def _weekly_receipt(app: App, context: Context) -> Message:
    week = report.week_to_report(context, scheduled=True)
    message = report_message(app, context, week, cron_jobs.target() or "")
    sharing.send_week(context, week)
    return held.take(context, message or Message())


def _errands(app: App, context: Context) -> str:
    try:
        if message := app.message(context, last_readings.read(context, app.host.fetch)):
            held.put(context, message)
        due = agent_tasks.take(context) if app.host.runs_hooks() else agent_tasks.Tasks([], [], [])
    except Unavailable:  # the check-in says so once a day, which is enough
        return STAY_ASLEEP
    job_repair.refresh(app, context)
    job_repair.restore_under_lock(app, context)
    return instructions.for_script(due) or STAY_ASLEEP


def _reminders(app: App, context: Context) -> Message:
    try:
        told, is_quiet = reminders.take(context), reminders.is_quiet(context)
        if is_quiet and not told:
            return Message()
        if not is_quiet and _has_news_of_people(context):
            with context.ledger.transaction():
                sharing.send_debts(context)
                told = [*refereeing.take_news(context), *told]
        stated = {each.subject for each in told}
        told += [each for each in statements.waiting(context) if each.subject not in stated]
        reminded = tuple(each.item for each in told if isinstance(each, Reminder))
        message = replace(
            app.message(context, told), rows=button_text.reminders(told), interrupts=True, reminded=reminded
        )
        footers = _footers(
            app, context, [each.history.promise for each in told if isinstance(each, Reminder)]
        )
        return held.take(context, replace(message, text="\n".join([message.text, *footers])))
    except Unavailable:  # the check-in says so once a day, which is enough
        return Message()


def _footers(app: App, context: Context, reminded: Sequence[Promise]) -> Iterator[str]:
    for promise in reminded:
        for footer in filter(None, (make(context, promise.id) for make in app.reminder_footers)):
            yield f"{context.render().name(promise)} · {footer}" if len(reminded) > 1 else footer


def _next_reminder(context: Context) -> datetime:
    """On a trip's first and last day this job also moves the others."""
    tomorrow = context.calendar.start_of(context.today + DAY)
    return min(_next_message(context), tomorrow) if context.calendar.eras else _next_message(context)


def _next_message(context: Context) -> datetime:
    if any(queued.route is Route.OWNER for queued in queue.waiting(context)):
        return context.now
    if held.waiting(context) or statements.waiting(context) or _has_news_of_people(context):
        free = periods.first_free(context.now, context.calendar.zone, context.settings.quiet_hours)
        return min(free, reminders.next_due(context))
    return reminders.next_due(context)


def _has_news_of_people(context: Context) -> bool:
    return refereeing.has_news(context) or sharing.has_news(context)


def _take_overdue(context: Context) -> list[str]:
    with suppress(Unavailable):
        return deliver.take_overdue(context)
    return []


def _one_way_jobs(app: App, _: Settings) -> Iterator[Job]:
    """One for each person who is reached one-way. A job is how Hermes sends to any platform with no model."""
    for person in people.everyone(app.context(Speaker(Role.JOB))):
        if person.is_one_way:
            title = people_text.job_title(person)
            yield Job(
                _ONE_WAY + person.id, title, "*/5 * * * *", job_text.when_there_is_news(), deliver=person.chat
            )


def _run_one_way(app: App, key: str) -> str:
    texts = []
    with suppress(Refused, OSError):  # the owner's faults are not for this person to read
        context = app.context(Speaker(Role.JOB))
        if person := people.with_id(context, key.removeprefix(_ONE_WAY)):
            # Hermes keeps a failed delivery only until this run ends.
            if error := cron_jobs.last_error(cron_jobs.copies_of(key)):
                held.put(context, Message(people_text.not_delivered(person, error)))
            texts = [queued.text for queued in queue.take_one_way(context, person)]
        if app.has_own_ledger and not texts:  # the run after a message has to see how that went
            idle_notes.write(app.host, key, context.now, lambda: _next_due(context))
    return "\n\n".join(texts)


def _next_due(context: Context) -> datetime:
    return context.now if queue.waiting(context) else context.now + DAY
