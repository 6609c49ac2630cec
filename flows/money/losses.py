"""Whether a period is lost firmly enough to cost its stake, and from when."""

from __future__ import annotations

from dataclasses import replace
from datetime import date

from ...core.score import History, Period
from ...records import By, Debt, Entry, Mark
from ...terms import Promise
from ...values.periods import DAY, Span
from .. import histories
from ..context import Context


def is_due(context: Context, history: History, period: Period, asking_about: date | None) -> bool:
    """`asking_about` is the day of the check-in that is being put, if one is."""
    terms = period.terms
    is_done_late = (
        terms.is_once and period.outcome is Mark.KEPT and period.last_day >= context.today - histories.RECENT
    )
    if not (period.outcome is Mark.MISSED or is_done_late) or period.last_day < history.promise.stakes_from:
        return False
    if _can_be_made_up(history, period):
        last_chance = period.last_day + DAY if terms.ask_next_day else period.last_day
        if asking_about is None or asking_about <= last_chance:
            return False
    waits = terms.has_rest_days
    if waits and period.last_day > history.today:
        return False
    return is_firmly_missed(context, history, period)


def is_firmly_missed(context: Context, history: History, period: Period) -> bool:
    return all(_is_missed(view, period) for view in _views(context, history, period))


def stands(context: Context, promise: Promise, debt: Debt, corrected: Span) -> bool:
    """Whether the debt outlasts a correction of these days."""
    if debt.terms.is_once:  # moving it afterwards does not undo the miss
        agreed = tuple(version for version in promise.versions if version.at <= debt.at)
        promise = replace(promise, versions=agreed or promise.versions)
    history = histories.since(context, promise, debt.day)
    period = history.period(debt.day)
    if period.terms.is_once:
        return all(
            view.missed_its_day() or _is_missed(view, period) for view in _views(context, history, period)
        )
    return not period.span.overlaps(corrected) or is_firmly_missed(context, history, period)


def touches(debt: Debt, days: Span) -> bool:
    return debt.terms.is_once or debt.terms.schedule.span_of(debt.day).overlaps(days)


def _can_be_made_up(history: History, period: Period) -> bool:
    """A value, or a short amount with no "no" from the owner, may get there until the next check-in."""
    if period.terms.reach is not None:
        return True
    if period.terms.target is None or history.log(period.last_day).said is Mark.MISSED:
        return False
    return period.terms.days_to_keep is None or any(map(history.is_short, period.days))


def _views(context: Context, history: History, period: Period) -> tuple[History, History]:
    """All of the history, and the part of it that money may rest on. A debt needs both."""
    firm = [entry for entry in history.entries if _is_firm(context, history.promise, entry, period)]
    # An import adds days before the promise's own first, which would raise the goal of its first period.
    versions = history.promise.versions
    own_start = min(versions, key=lambda version: version.at).since
    promise = replace(history.promise, versions=tuple(each for each in versions if each.since >= own_start))
    return history, History(promise, firm, history.today)


def _is_firm(context: Context, promise: Promise, entry: Entry, period: Period) -> bool:
    """Not what was imported, data that was read only once, or an old correction."""
    if entry.by is By.OWNER:
        return context.calendar.day_of(entry.at) - max(entry.day, period.span.last) <= histories.CORRECTABLE
    if entry.by is By.IMPORT:  # but a lock has shown the score of the period that was running
        lock = promise.lock
        return (
            lock is not None
            and entry.at < lock.at
            and period.span.holds(context.calendar.day_of(lock.at))
            and period.terms.is_pooled
        )
    return entry.by is not By.FIRST_READING


def _is_missed(history: History, period: Period) -> bool:
    if history.period(period.span.first).outcome is Mark.MISSED:
        return True
    if (due := period.terms.due) is None:
        return False
    # Doing a one-off late does not undo the miss.
    in_time = History(
        history.promise, [entry for entry in history.entries if entry.day <= due], history.today
    )
    return in_time.period(due).outcome is Mark.MISSED
