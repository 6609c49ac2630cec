"""Who spoke in each conversation, and what its tools returned. Kept in memory, and not for long."""

from __future__ import annotations

import json
import sys
import threading
from collections import OrderedDict, deque
from collections.abc import Hashable
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from ..core.messages import DebtLine, Message
from ..core.pictures import Picture
from ..core.reader_output import Memo
from ..core.speakers import Speaker
from ..display import reading_text
from ..flows.context import Seen
from ..records import Action, Item
from ..tooldata import results

WORDS_LAST = timedelta(minutes=15)
RESULTS_LAST = timedelta(minutes=30)
MOST_RESULTS = 40
MOST_SESSIONS = 500
BUDGET = 16_000_000  # bytes, over all sessions


@dataclass
class Turn:
    session: str
    task: str
    platform: str
    speaker: Speaker
    began: datetime
    words: str | None = None
    quoted: str | None = None
    pictures: tuple[Picture, ...] = ()
    is_mixed: bool = False  # the owner's words could not be told from someone else's
    is_owner: bool = False
    is_answer: bool = False  # to one of the plugin's questions
    explains: Item | None = None  # its words become a note on this day, unless they lead to a tool call
    is_gate: bool = False  # the job that wakes the agent; only the plugin's lines are sent

    # What the reply has to carry.
    lines: dict[Hashable, str] = field(default_factory=dict)  # by each notice's subject
    debts: dict[int, DebtLine] = field(default_factory=dict)  # the latest of those lines for each debt
    failures: dict[str, str] = field(default_factory=dict)  # by tool, until it succeeds
    messages: dict[str, Message] = field(default_factory=dict)  # a check-in or report; may be empty
    unsure: list[Action] = field(default_factory=list)
    question: Message | None = None
    in_reply: list[Message] = field(default_factory=list)  # what was added to the model's reply
    after_reply: list[tuple[str, Message]] = field(default_factory=list)  # with buttons, and to which chat

    memo: Memo = field(default_factory=Memo)
    written: frozenset[Item] = frozenset()
    changed: bool = False
    is_news: bool = False  # a stake was tried or a payment stopped, which even a job has to tell


@dataclass
class _Session:
    turn: Turn
    used: datetime
    seen: deque[tuple[Seen, int]] = field(default_factory=deque)


class Turns:
    """With no thread to expire things, each use first drops what is too old or over budget."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._sessions: OrderedDict[str, _Session] = OrderedDict()
        self._bytes = 0
        self._swept: datetime | None = None

    def begin(self, turn: Turn) -> None:
        with self._lock:
            session = self._sessions.setdefault(turn.session, _Session(turn, turn.began))
            if session.turn is not turn:
                self._forget_words(session.turn)
            session.turn = turn
            self._bytes += _size(turn.words)
            self._touch(turn.session, turn.began)

    def find(self, session_id: str, task: str | None, now: datetime) -> Turn | None:
        """The session's running turn. A review fork shares its session, but has another task."""
        with self._lock:
            self._expire(now)
            session = self._sessions.get(session_id)
            if session is None and session_id and task:
                session = self._follow(session_id, task)
            if session is None or task not in (None, session.turn.task):
                return None
            if now - session.turn.began > WORDS_LAST:
                self._forget_words(session.turn)
            self._touch(session.turn.session, now)
            return session.turn

    def saw(self, turn: Turn, seen: Seen) -> None:
        if len(seen.result) > results.LARGEST or sys.getsizeof(seen.result) > BUDGET * 2 // 3:
            seen = seen._replace(result=json.dumps({"error": reading_text.too_large_to_keep()}))
        size = sys.getsizeof(seen.result) + sys.getsizeof(str(seen.args)) + 500
        with self._lock:
            if (session := self._sessions.get(turn.session)) is not None:
                session.seen.append((seen, size))
                self._bytes += size
                if len(session.seen) > MOST_RESULTS:
                    self._forget_result(session)
                self._touch(turn.session, seen.at)

    def seen(self, turn: Turn, now: datetime) -> list[Seen]:
        with self._lock:
            session = self._sessions.get(turn.session)
            return [seen for seen, _ in session.seen if now - seen.at <= RESULTS_LAST] if session else []

    def _follow(self, session_id: str, task: str) -> _Session | None:
        """Compression can give a session a new id in the middle of a turn."""
        for session in self._sessions.values():
            if session.turn.task == task:
                self._sessions[session_id] = self._sessions.pop(session.turn.session)
                session.turn.session = session_id
                return session
        return None

    def _touch(self, session_id: str, now: datetime) -> None:
        self._sessions[session_id].used = now
        self._sessions.move_to_end(session_id)
        self._expire(now)
        while len(self._sessions) > MOST_SESSIONS:
            self._drop(next(iter(self._sessions)))
        if self._bytes > BUDGET:
            self._shrink()

    def _shrink(self) -> None:
        """Old results go first, so that a large one never costs a running turn its words."""
        for session in self._sessions.values():
            while session.seen and self._bytes > BUDGET:
                self._forget_result(session)
        for session in self._sessions.values():
            if self._bytes > BUDGET:
                self._forget_words(session.turn)

    def _expire(self, now: datetime) -> None:
        if self._swept is not None and abs(now - self._swept) < timedelta(seconds=10):
            return
        self._swept = now
        for id, session in list(self._sessions.items()):
            if now - session.turn.began > WORDS_LAST:
                self._forget_words(session.turn)
            while session.seen and now - session.seen[0][0].at > RESULTS_LAST:
                self._forget_result(session)
            # A turn that is still running needs its lines, however long a tool takes.
            if now - session.used > 4 * RESULTS_LAST:
                self._drop(id)

    def _drop(self, session_id: str) -> None:
        session = self._sessions.pop(session_id)
        self._forget_words(session.turn)
        self._bytes -= sum(size for _, size in session.seen)

    def _forget_words(self, turn: Turn) -> None:
        self._bytes -= _size(turn.words)
        turn.words = turn.quoted = None

    def _forget_result(self, session: _Session) -> None:
        self._bytes -= session.seen.popleft()[1]


def _size(words: str | None) -> int:
    return 0 if words is None else sys.getsizeof(words)
