"""Under a lock a day keeps the zone and the day end that it began with, and a trip has its own zone."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from .. import state
from ..errors import Unavailable
from ..ledger import Ledger
from ..state import HeldCalendar, StoredEra, Trip
from ..values.periods import DAY, Calendar, Era, Span

_READ_AGAIN_WITHIN = timedelta(days=4)  # a lock's last day is read a second time after it has ended


def in_force(ledger: Ledger, configured: Calendar, now: datetime) -> Calendar:
    """A change that is first seen now holds from the next day."""
    try:
        held = state.HELD_CALENDAR.get(ledger)
    except Unavailable:  # whatever needs the ledger says so itself
        return configured
    if held is None or configured.day_of(now) > held.until:
        return configured
    last, current = held.eras[-1], _stored(date.min, configured, now)
    if (last.zone, last.day_ends_at) != (current.zone, current.day_ends_at):
        eras = tuple(_era(each) for each in held.eras)
        today = Calendar(eras[-1].zone, eras[-1].day_ends_at, eras).day_of(now)
        begun = [each for each in held.eras if each.first <= today]
        held = HeldCalendar(held.until, (*begun, replace(current, first=today + DAY)))
        with suppress(Unavailable):
            state.HELD_CALENDAR.set(ledger, held)
    if len(held.eras) == 1:
        return configured
    newest = Era(held.eras[-1].first, configured.zone, configured.day_ends_at)
    calendar = replace(configured, eras=(*map(_era, held.eras[:-1]), newest))
    today = calendar.day_of(now)
    away = [trip.zone for trip in held.trips if trip.first <= today <= trip.last]
    return replace(calendar, zone=ZoneInfo(away[0])) if away else calendar


def trips(ledger: Ledger, today: date) -> list[Trip]:
    """The one that is running, and those ahead."""
    held = state.HELD_CALENDAR.get(ledger)
    return [trip for trip in held.trips if today <= trip.last] if held else []


def add_trip(ledger: Ledger, calendar: Calendar, now: datetime, new: Trip) -> None:
    """It replaces a planned one that it overlaps, and cuts a running one short."""
    today, kept = calendar.day_of(now), []
    for trip in trips(ledger, today):
        if not Span(trip.first, trip.last).overlaps(Span(new.first, new.last)):
            kept.append(trip)
        elif trip.first <= today < new.first:
            kept.append(replace(trip, last=new.first - DAY))
    _set_trips(ledger, calendar, now, [*kept, new])


def end_trips(ledger: Ledger, calendar: Calendar, now: datetime) -> None:
    if trips(ledger, calendar.day_of(now)):
        _set_trips(ledger, calendar, now, [])


def _set_trips(ledger: Ledger, calendar: Calendar, now: datetime, planned: Sequence[Trip]) -> None:
    """Today keeps the hours that it began with."""
    today, held = calendar.day_of(now), state.HELD_CALENDAR.get(ledger)
    if held is None or held.until < today:
        held = HeldCalendar(today, (_stored(date.min, calendar, now),))
    home, eras = held.eras[-1], [each for each in held.eras if each.first <= today]
    edges = {today + DAY, *(day for trip in planned for day in (trip.first, trip.last + DAY) if day > today)}
    for day in sorted(edges):
        zone = next((trip.zone for trip in planned if trip.first <= day <= trip.last), home.zone)
        eras.append(replace(home, first=day, zone=zone))
    until = max(held.until, eras[-1].first + _READ_AGAIN_WITHIN)
    state.HELD_CALENDAR.set(ledger, HeldCalendar(until, tuple(eras), tuple(planned)))


def hold_for_locks(ledger: Ledger, calendar: Calendar, now: datetime) -> None:
    ends = [each.lock.until + _READ_AGAIN_WITHIN for each in ledger.promises() if each.lock]
    if held := state.HELD_CALENDAR.get(ledger):
        ends += [held.eras[-1].first + _READ_AGAIN_WITHIN] if len(held.eras) > 1 else []
    until = max(ends, default=date.min)
    if until < calendar.day_of(now):
        if held is not None:
            state.HELD_CALENDAR.clear(ledger)
    elif held is None or held.until < calendar.day_of(now):
        state.HELD_CALENDAR.set(ledger, HeldCalendar(until, (_stored(date.min, calendar, now),)))
    elif held.until != until:
        state.HELD_CALENDAR.set(ledger, replace(held, until=until))


def _stored(first: date, calendar: Calendar, now: datetime) -> StoredEra:
    if isinstance(calendar.zone, ZoneInfo):
        return StoredEra(first, calendar.zone.key, calendar.day_ends_at)
    offset = now.astimezone(calendar.zone).utcoffset() or timedelta()
    return StoredEra(first, int(offset.total_seconds()), calendar.day_ends_at)


def _era(stored: StoredEra) -> Era:
    zone: tzinfo = (
        ZoneInfo(stored.zone) if isinstance(stored.zone, str) else timezone(timedelta(seconds=stored.zone))
    )
    return Era(stored.first, zone, stored.day_ends_at)
