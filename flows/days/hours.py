"""What the time of a report means: in time or late, which of the day's times, or early for a coming day."""

from __future__ import annotations

from datetime import date, datetime, time, timedelta
from itertools import pairwise
from typing import NamedTuple

from ...core import settings
from ...core.claims import Timing
from ...core.score import History
from ...display import refusals
from ...records import Mark
from ...terms import Promise
from ...values.periods import DAY, Span
from .. import histories
from ..context import Context

EARLIEST_DOSE = timedelta(hours=4)  # before its time

_SHORT_GAP = 7  # days
_LONGEST_GAP = timedelta(days=366)
_LONG_AFTER = timedelta(hours=4)  # an hour of last night; a deed until then is still last night's
_SMALL_HOURS_END = time(5)


def deadline(context: Context, promise: Promise, day: date) -> datetime | None:
    terms = promise.terms_on(day)
    return None if terms.by is None else context.calendar.moment(terms.due or day, terms.by)


def is_still_ahead(context: Context, promise: Promise, day: date) -> bool:
    """Whether the day's deadline, or the last of its times, has yet to come."""
    return any(context.now < moment for moment in _moments(context, promise, day).values())


def said(context: Context, promise: Promise, day: date, text: str | None) -> datetime | None:
    """When a deed was done, from "now" or HH:MM. None for a promise that has no hours."""
    moments = _moments(context, promise, day).values()
    if text is None or not moments:
        return None
    if text == "now":
        return context.now
    clock = settings.clock(text)
    on_the_day, after_it = (context.calendar.moment(each, clock) for each in (day, day + DAY))
    if clock >= _SMALL_HOURS_END or after_it > context.now:
        return on_the_day
    # "In bed at 00:45" is the night after its day, and "up at 04:30" is not.
    return min((on_the_day, after_it), key=lambda at: min(abs(at - moment) for moment in moments))


def is_last_nights(context: Context, promise: Promise, day: date, at: datetime) -> bool:
    """Whether a deed in the small hours is a late one, for an hour of the day before that is still open."""
    last_night, next_day = (_moments(context, promise, each) for each in (day - DAY, day))
    if not last_night or not promise.is_due(day - DAY) or promise.latest.is_once:
        return False
    clock, moment = max(last_night.items(), key=lambda each: each[1])
    if not timedelta(0) < at - moment <= _LONG_AFTER or any(
        each - at < at - moment for each in next_day.values()
    ):
        return False
    history = histories.since(context, promise, day - DAY)
    return history.doses(day - DAY).get(clock, history.mark(day - DAY)) is Mark.OPEN


def in_time_or_late(context: Context, history: History, day: date, at: datetime | None) -> Timing:
    """Of a deed. Doing it once more does not make late what was done in time."""
    due = deadline(context, history.promise, day)
    is_done = Mark.KEPT in (history.mark(day), history.outcome(day))
    if due is None or context.now <= due or is_done:
        return Timing()
    if at is None or at > context.now:
        return Timing(is_unknown=True)
    return Timing(is_late=at.replace(second=0, microsecond=0) > due)


def dose(context: Context, history: History, day: date, at: datetime | None) -> time | None:
    """Which of the day's times a report is for. None for a word on the whole day."""
    moments, marks = _moments(context, history.promise, day), history.doses(day)
    if named := [clock for clock, moment in moments.items() if moment == at]:
        return named[0]
    if at is None and (history.log(day).said or day < histories.owners_today(context)):
        return None
    # So that a report which is sent twice in the morning does not take the evening's dose too.
    at, order = at or context.now, sorted(moments, key=moments.__getitem__)
    leads = [EARLIEST_DOSE, *(min(EARLIEST_DOSE, (moments[b] - moments[a]) / 2) for a, b in pairwise(order))]
    begun = [clock for clock, lead in zip(order, leads, strict=True) if moments[clock] - lead <= at]
    if not begun:
        raise refusals.no_dose_yet(history.promise, order[0])
    unanswered = [clock for clock in begun if marks[clock] is Mark.OPEN]
    return min(unanswered or begun, key=lambda clock: abs(moments[clock] - at))


class Early(NamedTuple):
    due: date
    is_sure: bool  # if not, it may be the last due day's deed, done late or reported twice


def early(context: Context, promise: Promise, day: date) -> Early | None:
    """The due day that a deed on this free day counts for, if any."""
    terms = promise.terms_on(day)
    if not terms.schedule.can_be_done_early or terms.times or terms.limit is not None or terms.abstains:
        return None
    ahead = terms.schedule.days_until_next(day)
    due = day + ahead * DAY
    if promise.is_due(day) or not promise.is_due(due) or not promise.first_day <= day <= context.today:
        return None
    last = max(filter(promise.is_due, Span(day - _LONGEST_GAP, day).days()), default=None)
    if last is None:
        return Early(due, True)
    is_done = histories.since(context, promise, last).mark(last) in (Mark.KEPT, Mark.OFF)
    behind = (day - last).days
    if ahead < behind or (is_done and ahead < _SHORT_GAP):
        return Early(due, is_done and ahead <= behind)
    return None


def _moments(context: Context, promise: Promise, day: date) -> dict[time, datetime]:
    """Of the day's deadline, or of each of its times."""
    terms = promise.terms_on(day)
    clocks = terms.times or ([terms.by] if terms.by else [])
    return {clock: context.calendar.moment(day, clock) for clock in clocks}
