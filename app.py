"""What the doors share: the host, the turns, the store, and the making of a `Call`."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import Protocol

from . import schedule, words
from .call import Call
from .host import Host
from .ledger import Ledger
from .periods import Calendar
from .questions import Reply
from .records import Item
from .settings import Settings
from .speakers import Role, Speaker
from .turns import Turn, Turns

log = logging.getLogger(__name__)

BROKEN = "Something went wrong inside accountability-partner. The details are in Hermes's log."


class Claimant(Protocol):
    """A companion that asks questions of its own. It is offered each message before the core."""

    def claims(self, call: Call, reply: Reply) -> bool: ...

    def take(self, call: Call, reply: Reply) -> None: ...


class App:
    def __init__(self, host: Host, supplied: Callable[[], Ledger | None]) -> None:
        self.host = host
        self.turns = Turns()
        self._supplied = supplied
        self._ledgers: dict[Path, Ledger] = {}
        # Where companions join in.
        self.job_makers: list[Callable[[Settings], Iterable[schedule.Job]]] = [schedule.core_jobs]
        self.job_runners: dict[str, Callable[[Call], str]] = {}
        self.observers: list[Callable[[Call], None]] = []
        self.claimants: list[Claimant] = []

    @cached_property
    def vocabulary(self) -> words.Vocabulary:
        return words.load()

    def ledger(self) -> Ledger:
        if (supplied := self._supplied()) is not None:
            return supplied
        home = self.host.home()
        if (ledger := self._ledgers.get(home)) is None:
            path = self.host.data_folder() / "ledger.db"
            ledger = self._ledgers.setdefault(home, Ledger(path, lambda: datetime.now(self.host.zone())))
        return ledger

    def jobs(self, settings: Settings) -> list[schedule.Job]:
        return [job for make in self.job_makers for job in make(settings)]

    def turn(self, session_id: object, task_id: object) -> Turn | None:
        return self.turns.find(str(session_id or ""), str(task_id or ""), datetime.now(UTC))

    def last_turn(self, session_id: object) -> Turn | None:
        """For hooks that are told of no task."""
        return self.turns.find(str(session_id or ""), None, datetime.now(UTC))

    def call(self, speaker: Speaker) -> Call:
        settings = self.host.settings()
        calendar = Calendar(self.host.zone(), settings.day_ends_at)
        return Call(
            self.ledger(), settings, calendar, datetime.now(UTC), self.vocabulary, speaker, self.host.fetch
        )

    @contextmanager
    def calling(self, turn: Turn | None) -> Iterator[Call]:
        """A call within a turn. If it ends well, the turn's reply will carry what it said."""
        call = self.call(turn.speaker if turn else Speaker(Role.OTHER))
        if turn is not None:
            call.session, call.words, call.written = turn.session, turn.words, turn.written
            call.seen = self.turns.seen(turn, call.now)
        yield call
        self.finish(call)
        if turn is not None:
            # A later line about the same day or debt replaces the earlier one.
            subjects = {line.partition(": ")[0].lstrip("✓✗• ") for line in call.lines}
            turn.lines = [
                line for line in turn.lines if line.partition(": ")[0].lstrip("✓✗• ") not in subjects
            ]
            turn.lines += filter(None, call.lines)
            turn.written |= {Item(each.promise_id, each.day) for each in call.entries if not each.tool}
            turn.changed |= call.changed

    def finish(self, call: Call) -> None:
        if call.erased:  # earlier exports and charts hold the promise too
            for file in self.host.outbox().glob("*"):
                file.unlink(missing_ok=True)
        for observe in self.observers:
            try:
                observe(call)
            except Exception:
                log.exception("A companion failed")
