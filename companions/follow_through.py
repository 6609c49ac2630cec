"""Keeps the agent from ending a turn on a promise. Whatever goes wrong, the reply goes out."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Callable, Sequence
from typing import Any

from .. import state
from ..display import follow_through_text
from ..handlers.app import App, log
from ..handlers.turns import Turn
from ..hermes import background, model_calls
from ..hermes.host import APP_SERVER
from ..hermes.model_calls import ModelCall, ToolUse
from .follow_through_claims import SAVED, WILL_FOLLOW, Detector

TOOL = "follow_through"

NUDGES = {
    WILL_FOLLOW: (
        "Your reply says that work has started or will follow, but nothing is running, and nothing "
        "happens after this turn ends. Do the work now, or really schedule it, or say plainly that "
        "you have not done it. If you need the user's approval first, ask for it. If the reply was a "
        "text or a plan that the user asked for, send it again."
    ),
    SAVED: (
        "Your reply says that something was saved, marked or set, but nothing was written. Call the "
        "tool for it now, or say plainly that nothing was saved."
    ),
}
_HELD_BACK = "The reply was held back, so your next one must say all that the user needs."

_SCHEDULES = re.compile("cron|remind|schedul|planner_(followup|commit|decide)")
_WRITES = (
    "promise_add",
    "promise_record",
    "promise_change",
    "promise_prove",
    "planner_goal",
    "planner_commit",
)
_ONLY_READS = re.compile("search|read|list|get_|status|history|describe|view")
_FAILED = re.compile(r'"(ok|success)": ?false|^\{"error"')


class FollowThrough:
    def __init__(self, app: App) -> None:
        self._app = app
        self._detector = Detector()

    def schemas(self) -> list[dict[str, Any]]:
        about = "Called for you when a reply ends on an empty promise. Never call it yourself."
        properties = {"claim": {"type": "string", "enum": list(NUDGES)}, "reply": {"type": "string"}}
        return [
            {"name": TOOL, "description": about, "parameters": {"type": "object", "properties": properties}}
        ]

    def tool(self, _name: str, args: object, **_: object) -> str:
        claim = str(args.get("claim")) if isinstance(args, dict) else ""
        return json.dumps({"ok": True, "next": f"{NUDGES.get(claim, NUDGES[WILL_FOLLOW])} {_HELD_BACK}"})

    def pre_llm_call(self, session_id: object = "", task_id: object = "", **_: object) -> None:
        if not self._app.host.runs_hooks():
            self._say_once(self._app.turn(session_id, task_id), APP_SERVER)

    def llm_execution(self, request: Any, next_call: Callable[[Any], Any], **about: Any) -> Any:
        response = next_call(request)
        if os.environ.get("FOLLOW_THROUGH_OFF") == "1":
            return response
        try:
            mode, session, task = about["api_mode"], about["session_id"], about["task_id"]
            if mode in model_calls.BY_MODE:
                self._review(model_calls.BY_MODE[mode](request, response), session, task)
            else:
                self._say_once(self._app.turn(session, task), mode)
        except Exception:
            log.warning("follow_through could not read a reply, and left it alone", exc_info=True)
        return response

    def _review(self, model_call: ModelCall, session: str, task: str) -> None:
        if not (reply := model_call.final_reply()):
            return
        turn, used = self._app.turn(session, task), model_call.tools_used()
        request = turn.words if turn and turn.words else model_call.users_words()
        done = _what_took_effect(used)
        has_saved = bool(done.intersection(_WRITES)) or (turn is not None and turn.changed)
        has_acted = any(not _ONLY_READS.search(name) and name != TOOL for name in done)
        claims = self._detector.claims(reply, request, has_saved=has_saved, has_acted=has_acted)
        if not claims or sum(each.name == TOOL for each in used) >= self._most_nudges():
            return
        if any(map(_SCHEDULES.search, done)) or background.is_running_for(session, task):
            claims.discard(WILL_FOLLOW)
        if claims:
            # Hermes would send text that stands beside a tool call, so the reply goes inside it.
            model_call.replace_reply_with_call(TOOL, {"claim": min(claims), "reply": reply})

    def _most_nudges(self) -> int:
        chosen = os.environ.get("FOLLOW_THROUGH_MAX_NUDGES", "").strip()
        if re.fullmatch("[0-9]{1,2}", chosen):
            return int(chosen)
        if chosen:
            log.warning("FOLLOW_THROUGH_MAX_NUDGES is ignored: it takes a whole number from 0 to 99")
        return int(self._app.host.settings().added["max_nudges"])

    def _say_once(self, turn: Turn | None, mode: str) -> None:
        ledger, told = self._app.ledger(), state.TOLD_OF_API_MODE.of(mode=mode)
        if turn is None or not turn.is_owner or told.get(ledger):
            return
        log.warning("Follow-through cannot check replies in this model's API mode, `%s`", mode)
        turn.lines[told.key] = follow_through_text.replies_go_unchecked(mode)
        told.set(ledger, True)


def load(app: App) -> FollowThrough:
    return FollowThrough(app)


def _what_took_effect(used: Sequence[ToolUse]) -> set[str]:
    return {
        each.name
        for each in used
        if each.result is not None
        and not _FAILED.search(each.result)
        and each.args.get("action") not in ("list", "remove", "pause")
    }
