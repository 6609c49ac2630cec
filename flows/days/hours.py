"""What the time of a report means: in time or late, which of the day's times, or early for a coming day."""

from __future__ import annotations

from datetime import date, datetime, time, timedelta
from itertools import pairwise

from ...core import settings
from ...core.claims import Timing
from ...core.score import History
from ...display import refusals
from ...records import Item, Mark
from ...terms import Promise
from ...values.periods import DAY
from .. import histories
from ..context import Context

EARLIEST_DOSE = timedelta(hours=4)  # before its time

_SHORT_GAP = 7  # days


def deadline(context: Context, promise: Promise, day: date) -> datetime | None:
    terms = promise.terms_on(day)
    return None if terms.by is None else context.calendar.moment(terms.due or day, terms.by)


def is_still_ahead(context: Context, promise: Promise, day: date) -> bool:
    """Whether the day's deadline, or the last of its times, has yet to come."""
    terms = promise.terms_on(day)
    clocks = terms.times or ([terms.by] if terms.by else [])
    return any(context.now < context.calendar.moment(day, clock) for clock in clocks)


def timing(context: Context, history: History, day: date, mark: Mark | None, at: time | None) -> Timing:
    """`mark` is None for an amount, and `at` is when the owner says that they did it."""
    if history.promise.terms_on(day).times:
        return Timing() if mark is Mark.OFF else Timing(dose=_dose(context, history, day, at))
    due = deadline(context, history.promise, day)
    is_more_of_enough = mark is None and history.outcome(day) is Mark.KEPT
    if due is None or context.now <= due or mark in (Mark.MISSED, Mark.OFF) or is_more_of_enough:
        return Timing()
    if at is None or context.calendar.moment(day, at) > context.now:
        return Timing(is_unknown=True)
    return Timing(is_late=context.calendar.moment(day, at) > due)


def said(context: Context, promise: Promise, day: date, text: str | None) -> time | None:
    """The time of a report, from "now" or HH:MM. A dose is fixed now, as a yes may come hours later."""
    terms = promise.terms_on(day)
    if text is None and terms.times and promise.is_due(day) and Item(promise.id, day) not in context.written:
        return _dose(context, histories.since(context, promise, min(day, context.today)), day, None)
    if text is None or not (terms.by or terms.times):
        return None
    if text == "now":
        return context.now.astimezone(context.calendar.zone).time().replace(second=0, microsecond=0, fold=0)
    return settings.clock(text)


def early_for(context: Context, promise: Promise, day: date) -> date | None:
    """The due day that a deed on this free day counts for, if any."""
    terms = promise.terms_on(day)
    if (
        not terms.schedule.can_be_done_early
        or promise.is_due(day)
        or not promise.first_day <= day <= context.today
    ):
        return None
    ahead = terms.schedule.days_until_next(day)
    if not promise.is_due(day + ahead * DAY):
        return None
    # Nearer to the last due day, it is more likely that one's deed, done or reported late.
    last = next((each for back in range(1, ahead + 1) if promise.is_due(each := day - back * DAY)), None)
    if last is None:
        return day + ahead * DAY
    is_kept = histories.since(context, promise, last).mark(last) is Mark.KEPT
    return day + ahead * DAY if is_kept and ahead < _SHORT_GAP else None


def _dose(context: Context, history: History, day: date, at: time | None) -> time | None:
    """None for a word on the whole day."""
    doses = history.doses(day)
    moments = {clock: context.calendar.moment(day, clock) for clock in doses}
    if history.log(day).said:
        return None
    if at is not None:
        return min(doses, key=lambda clock: abs(moments[clock] - context.calendar.moment(day, at)))
    was_asked = any(Item(history.promise.id, day) in each.items for each in context.ledger.checkins(day))
    if was_asked or day != histories.owners_today(context):
        return None
    # So that a report which is sent twice in the morning does not take the evening's dose too.
    order = sorted(doses, key=moments.__getitem__)
    leads = [EARLIEST_DOSE, *(min(EARLIEST_DOSE, (moments[b] - moments[a]) / 2) for a, b in pairwise(order))]
    begun = [clock for clock, lead in zip(order, leads, strict=True) if moments[clock] - lead <= context.now]
    if not begun:
        raise refusals.no_dose_yet(history.promise, order[0])
    unanswered = [clock for clock in begun if doses[clock] is Mark.OPEN]
    return min(unanswered or begun, key=lambda clock: abs(moments[clock] - context.now))
