"""A store written against release 1.0.0, by its public names. It must keep working, so never edit it."""

import copy
import threading
from contextlib import contextmanager
from dataclasses import replace
from datetime import date

from accountability_partner.records import UNSETTLED, Presence


class MemoryStore:
    """A store that shares no code with `Ledger`, as another plugin's would not."""

    def __init__(self):
        self._lock = threading.RLock()
        self._data = {
            name: {} for name in ("promises", "entries", "tallies", "readings", "checkins", "debts", "values")
        }
        self._ids = 0

    def __getattr__(self, name):
        return self._data[name.removeprefix("_")]

    @contextmanager
    def transaction(self):
        with self._lock:
            before = {name: copy.copy(table) for name, table in self._data.items()}
            try:
                yield
            except BaseException:
                self._data = before
                raise

    def promises(self):
        return list(self._promises.values())

    def add(self, promise):
        self._ids = id = promise.id or self._ids + 1
        self._promises[id] = replace(promise, id=id)
        return id

    def _change(self, id, day=date.max, **changes):
        self._promises[id] = replace(self._promises[id], **changes)
        if id in self._tallies and self._tallies[id].through >= day:
            del self._tallies[id]

    def add_version(self, id, version):
        versions = sorted((*self._promises[id].versions, version), key=lambda each: each.since)
        self._change(id, version.since, versions=tuple(versions))

    def add_pause(self, id, pause):
        self._change(id, pause.first, pauses=(*self._promises[id].pauses, pause))

    def set_lock(self, id, lock):
        self._change(id, lock=lock)

    def drop(self, id, day):
        self._change(id, dropped_on=day)

    def forget(self, id):
        del self._promises[id]
        for name in ("entries", "readings", "debts"):
            self._data[name] = {key: row for key, row in self._data[name].items() if row.promise_id != id}

    def append(self, entries):
        batch = max(self._entries, default=0) + 1
        for number, entry in enumerate(entries, batch):
            self._entries[entry.id or number] = entry._replace(
                id=entry.id or number, batch=entry.batch or batch
            )
            self._change(entry.promise_id, entry.day)

    def entries(self, id, since=date.min):
        mine = (each for each in self._entries.values() if each.promise_id == id and each.day >= since)
        return sorted(mine, key=lambda each: each.day)

    def tally(self, id):
        return self._tallies.get(id)

    def set_tally(self, id, tally):
        self._tallies[id] = tally

    def readings(self, id, since):
        return [each for (owner, day), each in sorted(self._readings.items()) if owner == id and day >= since]

    def set_reading(self, reading):
        self._readings[reading.promise_id, reading.day] = reading

    def checkins(self, since):
        return [each for each in self._checkins.values() if each.day >= since or each.open]

    def save_checkin(self, checkin):
        id = checkin.id or len(self._checkins) + 1
        self._checkins[id] = replace(checkin, id=id)

    def confirmation(self):
        return self.value("confirmation")

    def set_confirmation(self, confirmation):
        self.set_value("confirmation", confirmation)

    def debts(self, since=date.max):
        return [
            each
            for each in self._debts.values()
            if each.state in UNSETTLED or max(each.day, (each.attempt_at or each.at).date()) >= since
        ]

    def add_debt(self, debt):
        if any(
            (each.promise_id, each.period) == (debt.promise_id, debt.period) for each in self._debts.values()
        ):
            return None
        id = debt.id or max(self._debts, default=0) + 1
        self._debts[id] = replace(debt, id=id)
        return id

    def swap_debt(self, debt, was):
        with self._lock:
            if is_unchanged := self._debts[debt.id].state is was:
                self._debts[debt.id] = debt
            return is_unchanged

    def enforcer_tools(self):
        return frozenset(
            each.terms.enforcer_tool for promise in self.promises() for each in promise.versions
        ) - {None}

    def presence(self):
        waits = bool(self.confirmation() or self.checkins(date.max))
        return Presence(self.value("accounts") or frozenset(), self.value("last_seen"), waits)

    def bind(self, account):
        self.set_value("accounts", self.presence().accounts | {account})

    def set_last_seen(self, moment):
        self.set_value("last_seen", moment)

    def value(self, key):
        return self._values.get(key)

    def set_value(self, key, value):
        self._values[key] = value

    def back_up(self, today):
        """Its host's business."""
