"""What is said at a set time of day, with no model: reminders, deadlines, and the morning's warning."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from itertools import takewhile

from ... import state
from ...core import notices, risks
from ...core.notices import Notice
from ...core.score import History
from ...display import log_text, refusals
from ...records import Item, Mark
from ...state import Snooze, Warned
from ...terms import Promise, Version
from ...values import periods
from ...values.periods import DAY, Span
from .. import histories
from ..context import Context
from ..money import pricing
from . import agenda, entries, hours

NAGS = 5  # after the reminder itself
SNOOZE, LONGEST_SNOOZE = timedelta(minutes=30), timedelta(hours=12)

# A later job means that Hermes was down, and so the owner may have had no way to say that it was done.
_JOB_IS_ON_TIME = timedelta(minutes=30)


def take(context: Context) -> list[Notice]:
    """Each thing once."""
    if next_due(context) > context.now:
        return []
    with context.ledger.transaction():
        return [*_take_reminders(context), *_take_warning(context)]


def as_of(context: Context, history: History, day: date, moment: datetime) -> notices.Reminder | None:
    """What a reminder that goes out at this moment is about. None if that has been answered."""
    doses = history.doses(day)
    begun = {at: clock for clock in doses if (at := context.calendar.moment(day, clock)) <= moment}
    if begun:
        dose = begun[max(begun)]
        is_open = doses[dose] is Mark.OPEN and history.mark(day) in (Mark.OPEN, Mark.MISSED)
        is_open = is_open and not history.promise.is_paused(day)
        return notices.Reminder(history, day, dose) if is_open else None
    if not is_undone(history, day):
        return None
    if (deadline := hours.deadline(context, history.promise, day)) is None:
        return notices.Reminder(history, day)
    if deadline <= moment:
        return notices.Reminder(history, day, is_deadline=True)
    return notices.Reminder(history, day, time_left=deadline - moment)


def open_now(context: Context) -> list[Item]:
    """What was last reminded of, if that is still undone."""
    sent = [(moment, item) for moment, item in _timetable(context) if moment <= context.now]
    undone = [
        (moment, item)
        for moment, item in sent
        if as_of(
            context,
            histories.since(context, histories.find(context, item.promise_id), item.day),
            item.day,
            moment,
        )
    ]
    return list(dict.fromkeys(item for moment, item in undone if moment == max(undone)[0]))


def is_outdated(context: Context, reminder: notices.Reminder) -> bool:
    """Whether its deadline has come since. "Done" would then not say whether that was in time."""
    deadline = hours.deadline(context, reminder.history.promise, reminder.day)
    return deadline is not None and deadline <= context.now and not reminder.is_deadline


def snooze(context: Context, items: Sequence[Item], length: timedelta = SNOOZE) -> list[Notice]:
    if not timedelta(minutes=1) <= length <= LONGEST_SNOOZE:
        raise refusals.snooze_too_long(LONGEST_SNOOZE // timedelta(hours=1))
    until, told = context.now + length, list[Notice]()
    with context.ledger.transaction():
        others = [
            each
            for each in state.SNOOZES.get(context.ledger)
            if each.item not in items and each.item.day >= context.today - DAY
        ]
        state.SNOOZES.set(context.ledger, [*others, *(Snooze(item, context.now, until) for item in items)])
    for id, day in items:
        promise = histories.find(context, id)
        deadline = hours.deadline(context, promise, day)
        told.append(
            notices.Snoozed(
                promise, until, deadline if deadline and context.now < deadline <= until else None
            )
        )
    return told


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
        moments.append(
            _after_quiet(context, max(context.calendar.moment(day, context.settings.warn_at), context.now))
        )
    return max(min(moments, default=context.now + DAY), context.now)


def _take_reminders(context: Context) -> list[Notice]:
    since = _reminded_until(context)
    due = [item for moment, item in _timetable(context) if since < moment <= context.now]
    if not due:
        return []
    state.REMINDED_UNTIL.set(context.ledger, context.now)
    told: list[Notice] = []
    for id, day in dict.fromkeys(due):
        history = histories.since(context, histories.find(context, id), day)
        reminder = as_of(context, history, day, context.now)
        for snoozed in state.SNOOZES.get(context.ledger):  # a later dose may have come and gone meanwhile
            if reminder is None and snoozed.item == (id, day) and since < snoozed.until <= context.now:
                reminder = as_of(context, history, day, snoozed.at)
        if reminder is None:
            continue
        if _is_missed_by_silence(context, reminder):
            about_debts = entries.append(
                context, [agenda.unanswered(context, history.promise, day, log_text.NO_WORD)]
            )
            told += [notices.HourPassed(histories.since(context, history.promise, day), day), *about_debts]
        else:
            told.append(replace(reminder, next_amount=pricing.next_amount(context, history.promise)))
    return told


def _is_missed_by_silence(context: Context, reminder: notices.Reminder) -> bool:
    """Not if a proof or another day may yet speak for the owner, or their clock shows another hour."""
    promise, day = reminder.history.promise, reminder.day
    terms, deadline = promise.terms_on(day), hours.deadline(context, promise, day)
    if (
        not (reminder.is_deadline and deadline and terms.silence_is_miss)
        or terms.is_looked_up
        or terms.is_pooled
    ):
        return False
    is_moving = context.calendar.on(day).zone != context.calendar.zone or context.calendar.is_shortened(day)
    return (
        reminder.history.log(day).last is None and not is_moving and context.now - deadline < _JOB_IS_ON_TIME
    )


def _timetable(context: Context) -> Iterator[tuple[datetime, Item]]:
    """Today's and tomorrow's reminders, and those of yesterday that have only just come due."""
    snoozes = {each.item: each for each in state.SNOOZES.get(context.ledger)}
    first = min(context.calendar.start_of(context.today), context.now - _JOB_IS_ON_TIME)
    for promise in histories.undropped(context):
        for day in Span(context.today - DAY, context.today + DAY).days():
            item = Item(promise.id, day)
            for moment in _moments(context, promise, day, snoozes.get(item)):
                if moment >= first:
                    yield moment, item


def _moments(context: Context, promise: Promise, day: date, snoozed: Snooze | None) -> list[datetime]:
    """Quiet hours hold a reminder back and drop a nag, unless its deadline would pass meanwhile."""
    terms = promise.terms_on(day)

    def moments_of(clocks: Iterable[time | None]) -> list[datetime]:
        found = {clock: context.calendar.moment(day, clock) for clock in clocks if clock is not None}
        return [moment for clock, moment in found.items() if moment > _set_at(promise, day, clock)]

    end = hours.deadline(context, promise, day) or context.calendar.start_of(day + DAY)

    def held(moment: datetime) -> datetime:
        later = _after_quiet(context, moment)
        return moment if terms.by and later >= end else later

    starts = [held(each) for each in moments_of(terms.remind_at or ())]
    starts += moments_of(terms.times or ())
    starts += [snoozed.until] if snoozed else []
    if not terms.nag_every:
        return [*starts, *moments_of([terms.by])]
    nags = [
        nag
        for start in starts
        for number in range(1, NAGS + 1)
        if (nag := start + timedelta(minutes=number * terms.nag_every)) < end
        and nag == held(nag)
        and not (snoozed and start <= snoozed.at < nag)
        and not any(start < later <= nag for later in starts)
    ]
    return [*starts, *nags, *moments_of([terms.by])]


def _set_at(promise: Promise, day: date, clock: time) -> datetime:
    """A time that had already passed when it was chosen waits for the next day."""

    def has_it(version: Version) -> bool:
        terms = version.terms
        return clock in (terms.by, *(terms.times or ()), *(terms.remind_at or ()))

    earlier = (version for version in reversed(promise.versions) if version.since <= day)
    return min((version.at for version in takewhile(has_it, earlier)), default=promise.versions[0].at)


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
    if (
        at is None
        or is_quiet(context)
        or warned.on == context.today
        or context.now < context.calendar.moment(context.today, at)
    ):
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
