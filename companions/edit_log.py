"""Counts the files that the agent changed, turn by turn. No path or content is stored."""

from __future__ import annotations

import hashlib
import re
import sqlite3
import statistics
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path, PurePath

from .. import commands, owner, periods, settings, toolbox, wording
from ..app import App, log
from ..call import Call
from ..codec import Codec
from ..database import Database
from ..errors import Refused
from ..speakers import Role, Speaker
from ..typed import Typed

KEPT = 5000
TOOL = "get_edit_log"
USAGE = "[6h|7d|session|all] [types|platforms|days|recent [1-100]] or clear"


@dataclass(frozen=True)
class Edit:
    at: datetime
    model: str
    platform: str
    conversation: str
    files: dict[str, int]  # by type

    @property
    def count(self) -> int:
        return sum(self.files.values())


def m001_edits(db: sqlite3.Connection) -> None:
    db.execute("CREATE TABLE edits (id INTEGER PRIMARY KEY, turn TEXT NOT NULL UNIQUE, edit TEXT NOT NULL)")


class EditLog:
    def __init__(self, app: App) -> None:
        self._app = app
        self._codec = Codec()
        self._files: dict[Path, Database] = {}
        # A command is told of no conversation, so each of the owner's accounts' last one is noted.
        self._conversations: dict[str | None, str] = {}

    def pre_llm_call(self, session_id: object = "", task_id: object = "", **_: object) -> None:
        if (turn := self._app.turn(session_id, task_id)) and turn.is_owner:
            self._conversations[turn.speaker.account] = _digest(turn.session)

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
            files = Counter(_type_of(path) for path in set(map(str, changed_paths)))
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
                db.execute("REPLACE INTO edits (turn, edit) VALUES (?, ?)", (key, self._codec.dump(edit)))
                db.execute(
                    "DELETE FROM edits WHERE id <= (SELECT id FROM edits ORDER BY id DESC LIMIT 1 OFFSET ?)",
                    (KEPT,),
                )
        except Exception:
            log.exception("An edit was not logged")

    def tool(self, args: object = None, **_: object) -> str:
        try:
            call = self._app.call(Speaker(Role.JOB))
            asked = args.get("date") if isinstance(args, dict) else None
            day = periods.parse_day(str(asked or "today"), call.today)
            edits = [each for each in self._edits() if call.calendar.day_of(each.at) == day]
        except Refused as error:
            return toolbox.to_json({"ok": False, "error": str(error)})
        return toolbox.to_json(
            {"ok": True, "date": day, "turns": len(edits), "files": sum(each.count for each in edits)}
        )

    def command(self, typed: Typed) -> str:
        owner.require_reader(typed.call)
        words = [word.lower() for word in typed.words(USAGE, 0, 3)]
        if words == ["clear"]:
            with self._db().transaction() as db:
                return f"Deleted {wording.count(db.execute('DELETE FROM edits').rowcount, 'record')}."
        window, view, most = "24h", "models", 10
        for word in words:
            if word in ("types", "platforms", "days", "recent"):
                view = word
            elif view == "recent" and re.fullmatch("[1-9][0-9]?|100", word):
                most = int(word)
            else:
                window = word
        if not (edits := self._within(typed, window)):
            return f"No edits ({window})."
        rows = _recent(typed.call, edits[-most:]) if view == "recent" else _summary(typed.call, edits, view)
        table = wording.fit(_aligned(rows))
        return f"Edits ({window})\n" + (f"```\n{table}\n```" if typed.sender.chat else table)

    def _within(self, typed: Typed, window: str) -> list[Edit]:
        if window == "all":
            return self._edits()
        if window == "session":
            mine = self._conversations.get(typed.call.speaker.account)
            return [each for each in self._edits() if each.conversation == mine]
        try:
            since = typed.call.now - settings.duration(window)
        except ValueError:
            raise Refused(f"I do not know '{window[:40]}'. Use it like this: `/edit-log {USAGE}`") from None
        return [each for each in self._edits() if each.at >= since]

    def _edits(self) -> list[Edit]:
        return [
            self._codec.load(Edit, text) for (text,) in self._db().rows("SELECT edit FROM edits ORDER BY id")
        ]

    def _db(self) -> Database:
        path = self._app.host.data_folder() / "edit_log.db"
        return self._files.setdefault(path, Database(path, (m001_edits,)))


def register(app: App) -> None:
    edit_log, ctx = EditLog(app), app.host.ctx
    ctx.register_hook("pre_llm_call", edit_log.pre_llm_call)
    ctx.register_hook("pre_verify", edit_log.pre_verify)
    ctx.register_command(
        "edit-log",
        commands.simple(app, "/edit-log", edit_log.command),
        "What the agent changed",
        "[window] [view]",
    )
    about = "How many files the agent changed on a day, and in how many turns."
    parameters = {
        "type": "object",
        "properties": {"date": {"type": "string", "description": "Default: today"}},
    }
    schema = {"name": TOOL, "description": about, "parameters": parameters}
    app.host.add_tool(schema, edit_log.tool)


def _digest(session_id: str) -> str:
    return hashlib.sha256(session_id.encode(errors="replace")).hexdigest()[:12]


def _type_of(path: str) -> str:
    """A long or odd suffix would give a name away."""
    suffix = PurePath(path).suffix.lower()
    return suffix if re.fullmatch(r"\.[a-z0-9]{1,6}", suffix) else "other"


def _when(call: Call, edit: Edit) -> str:
    local = edit.at.astimezone(call.calendar.zone)
    return f"{wording.date_of(local)} {local:%H:%M}"


def _types(edits: Sequence[Edit]) -> Counter[str]:
    return sum((Counter(each.files) for each in edits), Counter())


def _summary(call: Call, edits: Sequence[Edit], view: str) -> list[Sequence[object]]:
    if view == "types":
        counts = _types(edits).most_common()
        return [
            ("type", "files", "turns"),
            *((name, n, sum(name in each.files for each in edits)) for name, n in counts),
        ]
    keys: dict[str, Callable[[Edit], str]] = {
        "models": lambda edit: edit.model,
        "platforms": lambda edit: edit.platform,
        "days": lambda edit: str(call.calendar.day_of(edit.at)),
    }
    groups = defaultdict(list)
    for edit in reversed(edits):
        groups[keys[view](edit)].append(edit)
    rows: list[Sequence[object]] = [(view.removesuffix("s"), "turns", "files", "median", "top type", "last")]
    for name, group in groups.items():
        sizes, types = [each.count for each in group], _types(group)
        top = max(types, key=types.__getitem__, default="")
        rows.append(
            (name, len(group), sum(sizes), f"{statistics.median(sizes):g}", top, _when(call, group[0]))
        )
    return rows


def _recent(call: Call, edits: Sequence[Edit]) -> list[Sequence[object]]:
    rows = (
        (
            _when(call, each),
            each.model,
            each.platform,
            " ".join(f"{n} {name}" for name, n in each.files.items()),
        )
        for each in reversed(edits)
    )
    return [("when", "model", "platform", "files"), *rows]


def _aligned(rows: Sequence[Sequence[object]]) -> list[str]:
    cells = [[wording.safe(str(cell), 40) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]
