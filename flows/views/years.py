"""A year of one promise, with all that can be drawn of it."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date

from ...core import summaries
from ...core.score import History
from ...core.summaries import Graph, Summary
from ...core.views import LogEvent, Standing
from ...records import Streak
from ...values import periods
from ...values.periods import DAY, WEEK, Span
from .. import histories, owner
from ..context import Context
from . import overview

LENGTH = 53 * WEEK  # whole weeks that hold any 365 days


@dataclass(frozen=True)
class Year:
    standing: Standing  # today's, whichever year this is
    history: History
    span: Span  # begins on the first day of a week
    summary: Summary
    strength: dict[date, float]  # 0 to 100
    graph: Graph | None
    log: list[LogEvent]
    back: int  # how many years before the last


def of(context: Context, id: int, back: int) -> Year:
    """The year up to today or to the promise's end, or the one `back` years before that, if it has one."""
    owner.require_reader(context)
    promise = histories.find(context, id)
    end = min(context.today, promise.dropped_on or promise.latest.ends or date.max)
    last = periods.week_of(end, context.settings.week_starts).last
    back = min(back, max((last - promise.first_day) // LENGTH, 0))
    last -= back * LENGTH
    span = Span(last - LENGTH + DAY, min(last, end))
    standing = overview.standing(context, promise)
    history = histories.whole(context, promise)
    events = [each for each in overview.log(context, id, span.first) if not back or each.day <= span.last]
    return Year(
        standing,
        history,
        span,
        summaries.of(history, span),
        {} if promise.latest.is_once else _strength(history, span),
        summaries.graph(history, span),
        events,
        back,
    )


def _strength(history: History, span: Span) -> dict[date, float]:
    """At the end of each period. It is carried from the first day, so it ends on the list's figure."""
    first = history.promise.first_day
    run, points = Streak(), {first - DAY: 0.0} if span.holds(first - DAY) else {}
    for period in history.periods(Span(first, span.last)):
        run = history.carried(run, period)
        if period.span.last >= span.first:
            points[min(period.span.last, span.last)] = 100 * (run.strength or 0)
    return points
