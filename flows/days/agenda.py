"""Which days a check-in asks about, and which it lets lapse."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date

from ...core.notices import Notice
from ...core.score import History
from ...display import log_text
from ...records import By, CheckIn, Entry, Item, Kind, Mark
from ...terms import Promise
from ...values.periods import DAY, Span
from .. import histories
from ..context import Context
from . import entries, hours

ASKS_BEFORE_LAPSING = 2


def tonight(context: Context, loaded: Mapping[int, History], day: date) -> list[Item]:
    """What is asked for the first time. Those about the day before come last."""
    items = [Item(id, day_to_ask(history, day)) for id, history in loaded.items()]
    waiting = [item for item in items if _is_worth_asking(context, loaded[item.promise_id], item.day)]
    return sorted(waiting, key=lambda item: item.day, reverse=True)


def day_to_ask(history: History, day: date) -> date:
    return day - DAY if history.promise.terms_on(day).ask_next_day else day


def chased(
    context: Context, loaded: Mapping[int, History], earlier: Sequence[CheckIn], day: date
) -> list[Item]:
    """Earlier days that are asked once more, or that a flight or a dead machine skipped."""
    asks = _asks(earlier, day)
    has_run_before = any(each.day < day for each in earlier)
    items = []
    for id, history in loaded.items():
        for past in _days_to_chase(history, day):
            asked = asks.get(Item(id, past), [])
            was_skipped = not asked and (has_run_before or history.promise.latest.due is not None)
            is_wanted = was_skipped or (asked and not _is_asked_enough(asked))
            if is_wanted and _is_worth_asking(context, history, past):
                items.append(Item(id, past))
    return sorted(items, key=lambda item: item.day, reverse=True)


def lapse(context: Context, earlier: Sequence[CheckIn], day: date) -> list[Notice]:
    """Days that were asked twice, and passed over by an owner who has written since."""
    last_seen, live = (
        context.ledger.presence().last_seen,
        {each.id: each for each in histories.undropped(context)},
    )
    loaded: dict[int, History] = {}
    lapsed: list[Entry] = []
    for (id, on), asks in _asks(earlier, day).items():
        is_passed_over = _is_asked_enough(asks) and last_seen and last_seen > asks[0].put_at
        if not is_passed_over or id not in live or on < context.today - histories.RECENT:
            continue
        if id not in loaded:
            loaded[id] = histories.recent(context, live[id])
        if loaded[id].awaits(on) and not loaded[id].log(on).lapsed:
            lapsed.append(unanswered(context, live[id], on))
    for promise in live.values():
        for on in _too_late(context, promise):
            if not any(each.promise_id == promise.id and each.day == on for each in lapsed):
                lapsed.append(Entry(promise.id, on, Kind.LAPSED, By.SILENCE, log_text.UNHEARD, context.now))
    return entries.append(context, lapsed)


def unanswered(context: Context, promise: Promise, day: date, why: str = "") -> Entry:
    """A day that a move to another time zone has shortened is not missed by silence."""
    if context.calendar.is_shortened(day) and not promise.terms_on(day).is_once:
        return Entry(promise.id, day, Kind.OFF, By.SILENCE, log_text.SHORT_DAY, context.now)
    return Entry(promise.id, day, Kind.LAPSED, By.SILENCE, why, context.now)


def _is_worth_asking(context: Context, history: History, day: date) -> bool:
    if not history.awaits(day) or hours.is_still_ahead(context, history.promise, day):
        return False
    # A stake needs the days of a week that is out of reach, as a correction may bring it back.
    period = history.period(day)
    return period.outcome is not Mark.MISSED or period.terms.stake is not None


def _too_late(context: Context, promise: Promise) -> list[date]:
    """The open days of a locked week or month that can no longer be answered. They would void it."""
    if promise.lock is None or not promise.was_ever_pooled:
        return []
    history = histories.recent(context, promise)
    locked = Span(context.calendar.day_of(promise.lock.binds_at), promise.lock.until)
    closed = Span(context.today - histories.RECENT, context.today - histories.CORRECTABLE - DAY)
    return [
        day
        for period in history.periods(closed)
        if period.outcome is Mark.OPEN and closed.holds(period.last_day) and locked.holds(period.last_day)
        for day in history.open_days(period)
        if history.awaits(day) and period.terms.limit is None
    ]


def _days_to_chase(history: History, day: date) -> list[date]:
    """Yesterday; and where a stake hangs on a day's lapsing, every day that can still be answered."""
    terms = history.promise.latest
    answerable = Span(day - histories.CORRECTABLE, day_to_ask(history, day) - DAY)
    if terms.due is not None:
        return [terms.due] if answerable.holds(terms.due) else []
    if terms.stake and (terms.is_pooled or terms.silence_is_miss):
        return [each for each in answerable.days() if each >= history.promise.stakes_from]
    return [answerable.last]


def _is_asked_enough(asks: Sequence[CheckIn]) -> bool:
    return len(asks) >= ASKS_BEFORE_LAPSING or any(each.is_digest for each in asks)


def _asks(checkins: Sequence[CheckIn], before: date) -> dict[Item, list[CheckIn]]:
    """For each item, the first check-in of each earlier day that asked it."""
    asks: dict[Item, dict[date, CheckIn]] = defaultdict(dict)
    for checkin in checkins:
        for item in checkin.items if checkin.day < before and not checkin.was_lost else ():
            asks[item].setdefault(checkin.day, checkin)
    return {item: list(by_day.values()) for item, by_day in asks.items()}
