"""What is said at a set time of day, with no model: reminders, and the morning's warning."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime, time
from itertools import takewhile

from ...core import codec, notices, quiet_hours, risks
from ...core.notices import Notice
from ...core.periods import DAY, Span
from ...core.records import Item, Mark
from ...core.score import History
from ...core.terms import Promise
from .. import histories
from ..call import Call
from ..money import pricing

_REMINDED, _WARNED = "reminded_until", "warned"


@dataclass(frozen=True)
class _Warned:
    on: date
    keys: tuple[str, ...]


def take(call: Call) -> list[Notice]:
    """Each thing once. Quiet hours hold it back until they end."""
    if is_quiet(call) or next_due(call) > call.now:
        return []
    with call.ledger.transaction():
        return [*_take_reminders(call), *_take_warning(call)]


def is_quiet(call: Call) -> bool:
    return quiet_hours.is_quiet(call.now.astimezone(call.calendar.zone).time(), call.settings.quiet_hours)


def next_due(call: Call) -> datetime:
    """When there may next be something to say, if nothing is written until then."""
    since = _reminded_until(call)
    moments = [moment for moment, _ in _timetable(call) if moment > since]
    if call.settings.warn_at is not None:
        day = call.today + DAY if _warned(call).on == call.today else call.today
        moments.append(call.calendar.moment(day, call.settings.warn_at))
    return _after_quiet(call, max(min(moments, default=call.now + DAY), call.now))


def _take_reminders(call: Call) -> list[Notice]:
    since = _reminded_until(call)
    due = [item for moment, item in _timetable(call) if since < moment <= call.now]
    if not due:
        return []
    call.ledger.set_value(_REMINDED, call.now.isoformat())
    told: list[Notice] = []
    for id, day in dict.fromkeys(due):
        history = histories.since(call, histories.find(call, id), day)
        if is_undone(history, day):
            told.append(notices.Reminder(history, day))
    return told


def _timetable(call: Call) -> Iterator[tuple[datetime, Item]]:
    """Today's and tomorrow's reminders, and those of yesterday that quiet hours held until today."""
    for promise in histories.undropped(call):
        for day in Span(call.today - DAY, call.today + DAY).days():
            for clock in promise.terms_on(day).remind_at or ():
                moment = call.calendar.moment(day, clock)
                is_in_time = call.calendar.day_of(_after_quiet(call, moment)) >= call.today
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


def _reminded_until(call: Call) -> datetime:
    text = call.ledger.value(_REMINDED)
    until = datetime.fromisoformat(text) if text else None
    # One from well ahead was written under a wrong clock.
    return until if until and until < call.now + DAY else call.now - 2 * DAY


def _take_warning(call: Call) -> list[Notice]:
    warned, at = _warned(call), call.settings.warn_at
    if at is None or warned.on == call.today or call.now < call.calendar.moment(call.today, at):
        return []
    loaded = (histories.since(call, promise, call.today) for promise in histories.current(call))
    found = [risk for history in loaded if (risk := risks.of(history, call.today))]
    call.ledger.set_value(_WARNED, codec.dump(_Warned(call.today, tuple(risk.key for risk in found))))
    new = tuple(
        replace(risk, next_amount=pricing.next_amount(call, risk.promise))
        for risk in found
        if risk.key not in warned.keys
    )
    return [notices.AtRisk(new)] if new else []


def _warned(call: Call) -> _Warned:
    text = call.ledger.value(_WARNED)
    return codec.load(_Warned, text) if text else _Warned(date.min, ())


def _after_quiet(call: Call, moment: datetime) -> datetime:
    return quiet_hours.first_free(moment, call.calendar.zone, call.settings.quiet_hours)
