"""What the handlers share: the host, the turns, the store, and the making of a `Context`."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from ..core.messages import Message
from ..core.notices import (
    Agreed,
    DayMarked,
    DaysMarked,
    Notice,
    PromiseErased,
    TripPlanned,
    ZoneChosen,
)
from ..core.reports import Heading
from ..core.settings import Settings
from ..core.speakers import Role, Speaker
from ..display import admin_text, debt_text, notice_text, wording
from ..flows import calendars, preferences
from ..flows.answers import confirmations
from ..flows.answers.routing import Asker
from ..flows.answers.taps import ButtonAsker
from ..flows.context import CompanionStore, Context, PaymentLog
from ..flows.proposals import Judge
from ..flows.word_check.support import WordCheck
from ..hermes import cron_jobs, llm
from ..hermes.host import Host
from ..ledger import Ledger
from ..records import Action, Item
from ..storage import payment_log
from ..transfer.sections import Section
from ..values.periods import Calendar
from .turns import Turn, Turns

log = logging.getLogger(__name__)

Observer = Callable[[Context, Sequence[Notice]], Sequence[Notice]]


class App:
    def __init__(
        self,
        host: Host,
        supplied: Callable[[], Ledger | None],
        own_tools: Iterable[str],
        commands: Iterable[str],
    ) -> None:
        self.host = host
        self.turns = Turns()
        self.judge: Judge = WordCheck(llm.Model)
        self.own_tools = frozenset(own_tools)
        self.commands = frozenset(commands)
        self._supplied = supplied
        # By the parts of Hermes's home. Each message looks one up, and a path is slow to hash.
        self._ledgers: dict[tuple[str, ...], Ledger] = {}
        self.run_agreed: Observer = lambda *_: []  # for `Agreed` notices
        # Where companions join in.
        self.job_makers: list[Callable[[Settings], Iterable[cron_jobs.Job]]] = [cron_jobs.core_jobs]
        self.job_runners: dict[str, Callable[[Context], Message | str]] = {}
        # When a frequent job next has work, if nothing is written until then.
        self.next_due: dict[str, Callable[[Context], datetime]] = {}
        self.observers: list[Observer] = []
        self.askers: list[Asker] = []
        self.heading_makers: list[Callable[[Context], Sequence[Heading]]] = []
        self.reminder_footers: list[Callable[[Context, int], str | None]] = []
        self.companion_stores: dict[str, CompanionStore] = {}
        self.sections: dict[str, Section] = {}  # of the JSON export
        self.button_askers: dict[str, ButtonAsker] = {}

    @property
    def has_own_ledger(self) -> bool:
        return self._supplied() is None

    def ledger(self) -> Ledger:
        if (supplied := self._supplied()) is not None:
            return supplied
        host = self.host
        if (ledger := self._ledgers.get(home := host.home().parts)) is None:
            ledger = Ledger(host.data_folder() / "ledger.db", lambda: datetime.now(host.zone()))
            ledger = self._ledgers.setdefault(home, ledger)
        return ledger

    def jobs(self, settings: Settings) -> list[cron_jobs.Job]:
        jobs = [job for make in self.job_makers for job in make(settings)]
        return [cron_jobs.in_hermes_zone(self.host, job, settings) for job in jobs]

    def headings(self, context: Context) -> list[Heading]:
        return [heading for make in self.heading_makers for heading in make(context)]

    def move_jobs(self, settings: Settings) -> bool:
        """Has the jobs follow these settings. Returns whether they were ever set up."""
        if (deliver := cron_jobs.target()) is None:
            return False
        cron_jobs.install(self.host, self.jobs(settings), deliver, unpause=False)
        return True

    def turn(self, session_id: object, task_id: object) -> Turn | None:
        return self.turns.find(str(session_id or ""), str(task_id or ""), datetime.now(UTC))

    def last_turn(self, session_id: object) -> Turn | None:
        """For hooks that are told of no task."""
        return self.turns.find(str(session_id or ""), None, datetime.now(UTC))

    def context(self, speaker: Speaker) -> Context:
        settings, ledger, now = self.host.settings(), self.ledger(), datetime.now(UTC)
        configured = Calendar(settings.timezone or self.host.zone(), settings.day_ends_at)
        calendar = calendars.in_force(ledger, configured, now)
        if calendar.zone is not configured.zone:  # on a trip, whose zone the jobs then follow
            settings = settings.with_value("timezone", calendar.zone)
        payments = self._payment_log(ledger)
        is_own_chat = speaker.group is None or cron_jobs.deliver_to(speaker.group)
        context = Context(
            ledger,
            payments,
            settings,
            calendar,
            now,
            speaker,
            self.own_tools,
            self.companion_stores,
            is_own_chat,
        )
        return preferences.checked(context)

    def context_in(self, turn: Turn | None) -> Context:
        if turn is None:
            return self.context(Speaker(Role.OTHER))
        context = self.context(turn.speaker)
        seen = self.turns.seen(turn, context.now)
        context = replace(context, pictures=turn.pictures)
        return replace(
            context, session=turn.session, words=turn.words, seen=seen, written=turn.written, memo=turn.memo
        )

    def tell(self, context: Context, notices: Sequence[Notice], turn: Turn | None = None) -> list[str]:
        """Puts what a flow returned into words. In a turn, the reply will carry them."""
        if not notices:
            return []
        notices = [*notices, *self._follow_up(context, notices)]
        lines = {
            subject: line
            for subject, line in notice_text.by_subject(notices, context.render()).items()
            if line
        }
        if turn is not None:
            turn.lines |= lines
            told = debt_text.message("\n".join(lines.values()), notices, context.render())
            turn.debts |= {line.debt: line for line in told.debts}
            turn.written |= set(_days_marked(notices))
            turn.changed |= any(each.is_write for each in notices)
        return list(lines.values())

    def message(self, context: Context, notices: Sequence[Notice]) -> Message:
        """The same outside a turn, as one message."""
        if not notices:
            return Message()
        text = wording.fit(self.tell(context, notices), admin_text.more_in_list())
        return debt_text.message(text, notices, context.render())

    def ask(self, context: Context, actions: Sequence[Action], turn: Turn) -> str:
        """Adds them to the turn's one question."""
        turn.question = confirmations.put(context, [*turn.unsure, *actions])
        turn.unsure += actions
        return turn.question.text

    def _payment_log(self, ledger: Ledger) -> PaymentLog:
        if not self.has_own_ledger:
            return payment_log.InValue(ledger.value, ledger.set_value)
        return payment_log.InFile(self.host.data_folder() / "payments.log")

    def _follow_up(self, context: Context, notices: Sequence[Notice]) -> list[Notice]:
        if any(isinstance(each, PromiseErased) for each in notices):
            for file in self.host.outbox().glob("*"):  # earlier exports and charts hold the promise too
                file.unlink(missing_ok=True)
        for chosen in (each for each in notices if isinstance(each, ZoneChosen)):
            self.host.save_setting("timezone", chosen.zone)
        if any(isinstance(each, ZoneChosen | TripPlanned) for each in notices):
            self.move_jobs(self.context(context.speaker).settings)
        more = (
            [*self.run_agreed(context, notices)] if any(isinstance(each, Agreed) for each in notices) else []
        )
        # The guard's notices are no writes, and so load no companion.
        for observe in self.observers if any(each.is_write for each in notices) else ():
            try:
                more += observe(context, notices)
            except Exception:
                log.exception("What follows a write failed")
        return more


def _days_marked(notices: Sequence[Notice]) -> Iterator[Item]:
    for notice in notices:
        if isinstance(notice, DayMarked):
            yield notice.subject
        elif isinstance(notice, DaysMarked):
            yield from (Item(notice.history.promise.id, day) for day in notice.days)
