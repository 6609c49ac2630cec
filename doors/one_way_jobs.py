"""A job for each person who is reached one-way. It is how Hermes sends to any platform, with no model."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from ..core.errors import Refused
from ..core.periods import DAY
from ..core.settings import Settings
from ..core.speakers import Role, Speaker
from ..display import people_text
from ..flows.call import Call
from ..flows.friends import people
from ..flows.messages import mailbox, post
from ..hermes import cron_jobs, idle_notes
from ..hermes.cron_jobs import Job
from .app import App

PREFIX = "news-for-"  # then the person's id


def jobs(app: App, _: Settings) -> Iterator[Job]:
    for person in people.everyone(app.call(Speaker(Role.JOB))):
        if person.is_one_way:
            title = people_text.job_title(person)
            yield Job(PREFIX + person.id, title, "*/5 * * * *", "when there is any", deliver=person.chat)


def run(app: App, key: str) -> str:
    texts = []
    with suppress(Refused, OSError):  # the owner's faults are not for this person to read
        call = app.call(Speaker(Role.JOB))
        if person := people.with_id(call, key.removeprefix(PREFIX)):
            # Hermes keeps a failed delivery only until this run ends.
            if error := cron_jobs.last_error(cron_jobs.copies_of(key)):
                mailbox.put(call, mailbox.Letter(people_text.not_delivered(person, error)))
            texts = [parcel.text for parcel in post.take_one_way(call, person)]
        if app.has_own_ledger and not texts:  # the run after a message has to see how that went
            idle_notes.write(app.host, key, call.now, lambda: _next_due(call))
    return "\n\n".join(texts)


def _next_due(call: Call) -> datetime:
    return call.now if post.waiting(call) else call.now + DAY
