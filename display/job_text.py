"""The scheduled jobs: their titles, when they run, and what can be wrong with one.

A job is found by its script, never by its title, so a title may change with the language.
"""

from __future__ import annotations

from .catalogue import _, pgettext


def title(key: str) -> str:
    return {
        "nightly-checkin": pgettext("job", "Nightly check-in"),
        # Translators: the weekly report.
        "weekly-receipt": pgettext("job", "Weekly receipt"),
        "errands": pgettext("job", "Proofs and stakes"),
        "reminders": pgettext("job", "Reminders and warnings"),
    }[key]


def daily(time: str) -> str:
    return _("every day at {time}", time=time)


def weekly(weekday: int, time: str) -> str:
    """Sunday is 0, as in cron."""
    return (
        _("every Sunday at {time}", time=time),
        _("every Monday at {time}", time=time),
        _("every Tuesday at {time}", time=time),
        _("every Wednesday at {time}", time=time),
        _("every Thursday at {time}", time=time),
        _("every Friday at {time}", time=time),
        _("every Saturday at {time}", time=time),
    )[weekday]


def when_needed() -> str:
    # Translators: follows "Proofs and stakes: ". "One" is a proof or a stake.
    return _("wakes the agent only when one needs it")


def at_set_times() -> str:
    # Translators: follows "Reminders and warnings: ".
    return _("at the times that you set")


def when_there_is_news() -> str:
    # Translators: when the job runs that sends news to an invited person.
    return _("when there is any")


def mendable(fault: str) -> str | None:
    """By the fault's name. None for one that setup does not put right."""
    return {
        "MISSING": pgettext("fault of a job", "it was missing"),
        "PAUSED": pgettext("fault of a job", "it was paused"),
        "DOUBLED": pgettext("fault of a job", "it was doubled"),
        "BAD_SCRIPT": pgettext("fault of a job", "its script was missing or outdated"),
    }.get(fault)
