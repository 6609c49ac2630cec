"""What is said at a set time of day, with no model: reminders, and the morning's warning."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, time
from itertools import takewhile

from ... import state
from ...core import notices, risks
from ...core.notices import Notice
from ...core.score import History
from ...records import Item, Mark
from ...state import Warned
from ...terms import Promise
from ...values import periods
from ...values.periods import DAY, Span
from .. import histories
from ..context import Context
from ..money import pricing


def take(context: Context) -> list[Notice]:
    """Each thing once. Quiet hours hold it back until they end."""
    if is_quiet(context) or next_due(context) > context.now:
        return []
    with context.ledger.transaction():
        return [*_take_reminders(context), *_take_warning(context)]


def is_quiet(context: Context) -> bool:
    return periods.is_quiet(
        context.now.astimezone(context.calendar.zone).time(), context.settings.quiet_hours
    )


def next_due(context: Context) -> datetime:
    """When there may next be something to say, if nothing is written until then."""
    since = _reminded_until(context)
    moments = [moment for moment, _ in _timetable(context) if moment > since]
    if context.settings.warn_at is not None:
        day = context.today + DAY if _warned(context).on == context.today else context.today
        moments.append(context.calendar.moment(day, context.settings.warn_at))
    return _after_quiet(context, max(min(moments, default=context.now + DAY), context.now))


def _take_reminders(context: Context) -> list[Notice]:
    since = _reminded_until(context)
    due = [item for moment, item in _timetable(context) if since < moment <= context.now]
    if not due:
        return []
    state.REMINDED_UNTIL.set(context.ledger, context.now)
    told: list[Notice] = []
    for id, day in dict.fromkeys(due):
        history = histories.since(context, histories.find(context, id), day)
        if is_undone(history, day):
            told.append(notices.Reminder(history, day))
    return told


def _timetable(context: Context) -> Iterator[tuple[datetime, Item]]:
    """Today's and tomorrow's reminders, and those of yesterday that quiet hours held until today."""
    for promise in histories.undropped(context):
        for day in Span(context.today - DAY, context.today + DAY).days():
            for clock in promise.terms_on(day).remind_at or ():
                moment = context.calendar.moment(day, clock)
                is_in_time = context.calendar.day_of(_after_quiet(context, moment)) >= context.today
                if is_in_time and moment > _set_at(promise, day, clock):
                    yield moment, Item(promise.id, day)


def _set_at(promise: Promise, day: date, clock: time) -> datetime:
    """A time that had already passed when it was chosen waits for the next day."""
    earlier = (version for version in reversed(promise.versions) if version.since <= day)
    unbroken = takewhile(lambda version: clock in (version.terms.remind_at or ()), earlier)
    return min((version.at for version in unbroken), default=promise.versions[0].at)


def is_undone(history: History, day: date) -> bool:
    terms = history.promise.terms_on(day)
    if terms.is_once and terms.due is None:
        return history.period(day).outcome is Mark.OPEN
    return history.awaits(day) or (history.is_short(day) and history.period(day).outcome is Mark.OPEN)


def _reminded_until(context: Context) -> datetime:
    until = state.REMINDED_UNTIL.get(context.ledger)
    # One from well ahead was written under a wrong clock.
    return until if until and until < context.now + DAY else context.now - 2 * DAY


def _take_warning(context: Context) -> list[Notice]:
    warned, at = _warned(context), context.settings.warn_at
    if at is None or warned.on == context.today or context.now < context.calendar.moment(context.today, at):
        return []
    loaded = (histories.since(context, promise, context.today) for promise in histories.current(context))
    found = [risk for history in loaded if (risk := risks.of(history, context.today))]
    state.WARNED.set(context.ledger, Warned(context.today, tuple(risk.key for risk in found)))
    new = tuple(
        replace(risk, next_amount=pricing.next_amount(context, risk.promise))
        for risk in found
        if risk.key not in warned.keys
    )
    return [notices.AtRisk(new)] if new else []


def _warned(context: Context) -> Warned:
    return state.WARNED.get(context.ledger) or Warned(date.min, ())


def _after_quiet(context: Context, moment: datetime) -> datetime:
    return periods.first_free(moment, context.calendar.zone, context.settings.quiet_hours)
