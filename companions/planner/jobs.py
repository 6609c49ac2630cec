"""The planner's two jobs, and seeing to it that they exist."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from datetime import timedelta

from ...core.messages import Message
from ...core.notices import Notice
from ...core.planner import notices
from ...core.planner.items import Event
from ...core.settings import Settings
from ...display import catalogue
from ...display.planner import job_text, view_text, why_text
from ...errors import Unavailable
from ...flows.context import Context
from ...flows.days import reminders
from ...flows.outbox import last_question
from ...handlers.app import App
from ...hermes import cron_jobs, scheduler
from ...hermes.cron_jobs import Job
from ...values import languages, periods
from . import pulse, timetable, views
from .store import store_of

PULSE, BRIEF = "pulse", "morning-brief"
BRIEF_PROMPT = (
    "Write the user's morning brief from the script output: a few short, friendly lines, the most "
    "pressing first, each naming the goal that it serves if it has one. Use only those facts, keep "
    "every number as it is, copy how to reply to a card, and call no tool."
)

_NO_CHAT = "origin"  # Hermes then delivers to its home channel


def wanted(chosen: Settings) -> Iterator[Job]:
    every, deliver = chosen.added["pulse_every"], chosen.added["deliver"]
    schedule = f"every {every // timedelta(minutes=1)}m"
    yield Job(PULSE, job_text.pulse_title(), schedule, job_text.pulse_times(every), deliver=deliver)
    if (clock := chosen.added["brief_at"]) is not None:
        if chosen.quiet_hours and periods.is_quiet(clock, chosen.quiet_hours):
            _, clock = chosen.quiet_hours
        when = job_text.brief_times(clock)
        yield Job(BRIEF, job_text.brief_title(), cron_jobs.daily(clock), when, BRIEF_PROMPT, deliver)


def run(key: str, context: Context) -> Message | str:
    return _pulse(context) if key == PULSE else _brief(context)


def schedules_something(told: Sequence[Notice]) -> bool:
    return any(isinstance(each, notices.Saved) and timetable.comes_up(each.item) for each in told)


def set_up(app: App, context: Context, chat: str | None) -> list[Notice]:
    """So that what was just scheduled is really sent. Jobs that deliver to a chat stay where they are."""
    host, jobs = app.host, app.jobs(context.settings)
    target = cron_jobs.target()
    if context.speaker.group:  # the check-ins would go there too, and only setup may choose that
        chat = None
    if target is None or (target == _NO_CHAT and chat):
        cron_jobs.set_up(host, jobs, chat or _NO_CHAT)
        return [notices.JobsSetUp(chat is not None, scheduler.is_ticking(host))]
    if not {job.script for job in wanted(context.settings)} <= {
        each["script"] for each in cron_jobs.installed()
    }:
        app.move_jobs(context.settings)
    return []


def _pulse(context: Context) -> Message | str:
    try:
        return "" if reminders.is_quiet(context) else pulse.beat(context)
    except Unavailable:  # not every five minutes: the brief and /planner say so
        return ""


def _brief(context: Context) -> str:
    if not (facts := view_text.brief(views.brief(context), context.render())):
        return cron_jobs.STAY_ASLEEP
    last_question.note_reminder(context)  # the model writes it, and may end on a question
    store_of(context).log(Event(context.now, why_text.brief(), why_text.brief_cause(), None))
    if (code := catalogue.language()) != languages.ENGLISH:
        facts += ["", f"Write the brief in {languages.NAMES[code][0]}."]
    return "\n".join(facts)
