"""Counts the files that the agent changed, turn by turn. No path or content is stored."""

from __future__ import annotations

import hashlib
import re
import sqlite3
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from ..core import codec, settings
from ..core.speakers import Role, Speaker
from ..errors import Refused
from ..flows import owner
from ..handlers.app import App, log
from ..handlers.commands import parsing
from ..handlers.commands.parsing import Command
from ..handlers.tool_calls import runner
from ..language import typed_days
from ..storage.database import Database
from . import edit_log_tables
from .edit_log_records import Edit, type_of

KEPT = 5000
TOOL = "get_edit_log"
USAGE = "[6h|7d|session|all] [types|platforms|days|recent [1-100]] or clear"


def m001_edits(db: sqlite3.Connection) -> None:
    db.execute("CREATE TABLE edits (id INTEGER PRIMARY KEY, turn TEXT NOT NULL UNIQUE, edit TEXT NOT NULL)")


def m002_last_conversations(db: sqlite3.Connection) -> None:
    db.execute("CREATE TABLE last_conversations (account TEXT PRIMARY KEY, conversation TEXT NOT NULL)")


class EditLog:
    def __init__(self, app: App) -> None:
        self._app = app
        self._files: dict[Path, Database] = {}
        self.command = parsing.simple(app, "/edit-log", self._command)

    def pre_llm_call(self, session_id: object = "", task_id: object = "", **_: object) -> None:
        """A command is told of no conversation, so each of the owner's accounts' last one is noted."""
        turn = self._app.turn(session_id, task_id)
        if turn is None or not turn.is_owner:
            return
        try:
            if self._last_conversation(turn.speaker) != _digest(turn.session):
                with self._db().transaction() as db:
                    row = (_account(turn.speaker), _digest(turn.session))
                    db.execute("REPLACE INTO last_conversations VALUES (?, ?)", row)
        except Refused:
            log.exception("The conversation was not noted")

    def pre_verify(
        self,
        session_id: object = "",
        platform: object = "",
        model: object = "",
        changed_paths: Iterable[object] = (),
        **_: object,
    ) -> None:
        try:
            now, turn = datetime.now(UTC), self._app.last_turn(session_id)
            files = Counter(type_of(path) for path in set(map(str, changed_paths)))
            edit = Edit(
                now,
                str(model or "unknown"),
                str(platform or "unknown"),
                _digest(str(session_id)),
                dict(files),
            )
            # A turn that is kept going fires the hook again, with all of its files.
            key = f"{edit.conversation} {turn.began if turn else now}"
            with self._db().transaction() as db:
                db.execute("REPLACE INTO edits (turn, edit) VALUES (?, ?)", (key, codec.dump(edit)))
                db.execute(
                    "DELETE FROM edits WHERE id <= (SELECT id FROM edits ORDER BY id DESC LIMIT 1 OFFSET ?)",
                    (KEPT,),
                )
        except Exception:
            log.exception("An edit was not logged")

    def schemas(self) -> list[dict[str, Any]]:
        about = "How many files the agent changed on a day, and in how many turns."
        date = {"type": "string", "description": "Default: today"}
        parameters = {"type": "object", "properties": {"date": date}}
        return [{"name": TOOL, "description": about, "parameters": parameters}]

    def tool(self, _name: str, args: object, **_: object) -> str:
        try:
            context = self._app.context(Speaker(Role.JOB))
            asked = args.get("date") if isinstance(args, dict) else None
            day = typed_days.parse(str(asked or "today"), context.today)
            edits = [each for each in self._edits() if context.calendar.day_of(each.at) == day]
        except Refused as error:
            return runner.to_json({"ok": False, "error": str(error)})
        return runner.to_json(
            {"ok": True, "date": day, "turns": len(edits), "files": sum(each.count for each in edits)}
        )

    def _command(self, command: Command) -> str:
        owner.require_reader(command.context)
        words = [word.lower() for word in command.words(USAGE, 0, 4)]
        if words == ["clear"]:
            with self._db().transaction() as db:
                count = db.execute("DELETE FROM edits").rowcount
            return "Deleted 1 record." if count == 1 else f"Deleted {count:,} records."
        window, view, most = _choices(words)
        if not (edits := self._within(command, window)):
            return f"No edits ({window})."
        table = edit_log_tables.table(command.context, edits[-most:] if view == "recent" else edits, view)
        return f"Edits ({window})\n" + (f"```\n{table}\n```" if command.sender.chat else table)

    def _within(self, command: Command, window: str) -> list[Edit]:
        if window == "all":
            return self._edits()
        if window == "session":
            mine = self._last_conversation(command.context.speaker)
            return [each for each in self._edits() if each.conversation == mine]
        since = command.context.now - settings.duration(window)
        return [each for each in self._edits() if each.at >= since]

    def _last_conversation(self, speaker: Speaker) -> str | None:
        query = "SELECT conversation FROM last_conversations WHERE account = ?"
        return next((str(found) for (found,) in self._db().rows(query, _account(speaker))), None)

    def _edits(self) -> list[Edit]:
        return [codec.load(Edit, text) for (text,) in self._db().rows("SELECT edit FROM edits ORDER BY id")]

    def _db(self) -> Database:
        path = self._app.host.data_folder() / "edit_log.db"
        migrations = (m001_edits, m002_last_conversations)
        return self._files.setdefault(path, Database(path, migrations))


def load(app: App) -> EditLog:
    return EditLog(app)


def _choices(words: Sequence[str]) -> tuple[str, str, int]:
    """The window, the view, and how many recent records to show. The words come in any order."""
    window, view, most = "24h", "models", 10
    for word in words:
        if word in ("models", "types", "platforms", "days", "recent"):
            view = word
        elif "recent" in words and re.fullmatch("[1-9][0-9]?|100", word):
            most = int(word)
        elif word not in ("session", "all"):
            try:
                settings.duration(word)
            except ValueError:
                raise Refused(f"I do not know '{word[:40]}'. Use it like this: `/edit-log {USAGE}`") from None
            window = word
    return next((each for each in ("session", "all") if each in words), window), view, most


def _digest(id: str) -> str:
    return hashlib.sha256(id.encode(errors="replace")).hexdigest()[:12]


def _account(speaker: Speaker) -> str:
    return _digest(speaker.account or "terminal")
