"""The terms about times of day, made whole and checked."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date, time, timedelta
from typing import Any

from ...core import settings
from ...display import refusals
from ...terms import Terms
from ...values.periods import DAY
from ..context import Context

NAG_MINUTES = range(5, 241)  # the job that sends reminders runs every five minutes

_FROM_NOW = re.compile(r"\+([0-9]{1,4})")


def completed(terms: Terms) -> Terms:
    remind_at, times = sorted(set(terms.remind_at or ())), sorted(set(terms.times or ()))
    if len(times) == 1:  # one time a day is an ordinary day, with a reminder
        remind_at, times = sorted({*remind_at, *times}), []
    if times:  # each is asked about at its own hour
        terms = replace(terms, ask_next_day=False)
    own = tuple(clock for clock in remind_at if clock not in times)
    return replace(terms, remind_at=own or None, times=tuple(times) or None)


def faults(terms: Terms) -> Iterator[str]:
    if terms.by and (terms.adds_up or terms.abstains or terms.limit is not None or terms.reach is not None):
        yield "by is for a deed on one day. It takes no limit, reach, abstain or summed target."
    if terms.by and terms.is_once and terms.due is None:
        yield "With by, a one-off needs due."
    if terms.times and (terms.by or terms.goal or terms.proof_kind or terms.is_once or terms.is_pooled):
        yield "times goes with a habit on fixed days, and takes no by, target, limit or proof."
    if terms.nag_every is not None and terms.nag_every not in NAG_MINUTES:
        yield f"nag_every takes {NAG_MINUTES[0]} to {NAG_MINUTES[-1]} minutes."
    if terms.nag_every and not (terms.remind_at or terms.times):
        yield "nag_every repeats a reminder, so it needs remind_at or times. Ask the user from when."


def with_clock(context: Context, said: Mapping[str, Any], *, is_once: bool) -> dict[str, Any]:
    """A model does not know the time, so it gives `by` as text: a time, or "+120" for minutes from now.

    Raises `ValueError` for any other text.
    """
    if (text := said.get("by")) is None:
        return dict(said)
    if found := _FROM_NOW.fullmatch(text):
        moment = (context.memo.began or context.now) + timedelta(minutes=int(found[1]))
        clock = moment.astimezone(context.calendar.zone).time().replace(second=0, microsecond=0, fold=0)
        return {**said, "by": clock, "due": context.calendar.day_of(moment)}
    clock = settings.clock(text)
    if clock == time(0):  # "by midnight on Friday" is that day's end
        clock = time(23, 59)
    if not is_once or said.get("due"):
        return {**said, "by": clock}
    has_passed = context.calendar.moment(context.today, clock) <= context.now
    return {**said, "by": clock, "due": context.today + DAY if has_passed else context.today}


def has_passed(context: Context, terms: Terms, day: date) -> bool:
    return (
        terms.by is not None and terms.covers(day) and context.calendar.moment(day, terms.by) <= context.now
    )


def in_time(context: Context, terms: Terms) -> Terms:
    """A new habit whose hour is over for today begins tomorrow."""
    if terms.is_once or (terms.starts or context.today) != context.today:
        return terms
    return replace(terms, starts=context.today + DAY) if has_passed(context, terms, context.today) else terms


def check_ahead(context: Context, terms: Terms) -> None:
    if terms.by and terms.due and has_passed(context, terms, terms.due):
        raise refusals.hour_has_passed(terms.by, context.now.astimezone(context.calendar.zone).time())
