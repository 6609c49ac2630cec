"""Under a lock, a day keeps the zone and the day end that were in force when it began."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from ..core import codec
from ..core.errors import Unavailable
from ..core.periods import DAY, Calendar, Era
from ..ledger import Ledger

_KEY = "calendars"
_READ_AGAIN_WITHIN = timedelta(days=4)  # a lock's last day is read a second time after it has ended


@dataclass(frozen=True)
class _Stored:
    first: date
    zone: str | int  # its name or, for the machine's own zone, its offset in seconds
    day_ends_at: time


@dataclass(frozen=True)
class _Held:
    until: date
    eras: tuple[_Stored, ...]


def in_force(ledger: Ledger, configured: Calendar, now: datetime) -> Calendar:
    """A change that is first seen now holds from the next day."""
    try:
        held = _load(ledger)
    except Unavailable:  # whatever needs the ledger says so itself
        return configured
    if held is None or configured.day_of(now) > held.until:
        return configured
    last, current = held.eras[-1], _stored(date.min, configured, now)
    if (last.zone, last.day_ends_at) != (current.zone, current.day_ends_at):
        eras = tuple(_era(each) for each in held.eras)
        today = Calendar(eras[-1].zone, eras[-1].day_ends_at, eras).day_of(now)
        begun = [each for each in held.eras if each.first <= today]
        held = replace(held, eras=(*begun, replace(current, first=today + DAY)))
        with suppress(Unavailable):
            ledger.set_value(_KEY, codec.dump(held))
    if len(held.eras) == 1:
        return configured
    newest = Era(held.eras[-1].first, configured.zone, configured.day_ends_at)
    return replace(configured, eras=(*map(_era, held.eras[:-1]), newest))


def hold_for_locks(ledger: Ledger, calendar: Calendar, now: datetime) -> None:
    ends = [each.lock.until + _READ_AGAIN_WITHIN for each in ledger.promises() if each.lock]
    held, until = _load(ledger), max(ends, default=date.min)
    if until < calendar.day_of(now):
        if held is not None:
            ledger.set_value(_KEY, None)
    elif held is None or held.until < calendar.day_of(now):
        ledger.set_value(_KEY, codec.dump(_Held(until, (_stored(date.min, calendar, now),))))
    elif held.until != until:
        ledger.set_value(_KEY, codec.dump(replace(held, until=until)))


def _load(ledger: Ledger) -> _Held | None:
    text = ledger.value(_KEY)
    return codec.load(_Held, text) if text else None


def _stored(first: date, calendar: Calendar, now: datetime) -> _Stored:
    if isinstance(calendar.zone, ZoneInfo):
        return _Stored(first, calendar.zone.key, calendar.day_ends_at)
    offset = now.astimezone(calendar.zone).utcoffset() or timedelta()
    return _Stored(first, int(offset.total_seconds()), calendar.day_ends_at)


def _era(stored: _Stored) -> Era:
    zone: tzinfo = (
        ZoneInfo(stored.zone) if isinstance(stored.zone, str) else timezone(timedelta(seconds=stored.zone))
    )
    return Era(stored.first, zone, stored.day_ends_at)
