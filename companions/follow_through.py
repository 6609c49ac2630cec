"""Keeps the agent from ending a turn on a promise. Whatever goes wrong, the reply goes out."""

from __future__ import annotations

import json
import os
import re
import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from types import SimpleNamespace
from typing import Any

from .. import words
from ..app import App, log

TOOL, BRIDGE = "follow_through", "tool_call"

NUDGES = {
    "will_follow": (
        "Your reply says that work has started or will follow, but nothing is running, and nothing "
        "happens after this turn ends. Do the work now, or really schedule it, or say plainly that "
        "you have not done it."
    ),
    "saved": (
        "Your reply says that a promise was saved or marked, but the ledger saw no write. Call the "
        "promise tool now, or say plainly that nothing was saved."
    ),
}

_SCHEDULES = ("cronjob", "cronjob_manage", "planner_followup", "planner_commit", "planner_decide")
_WRITES = (
    "promise_add",
    "promise_record",
    "promise_change",
    "promise_prove",
    "planner_goal",
    "planner_commit",
)
_NOT_OWN_WORDS = re.compile(
    r'```.*?(?:```|\Z)|`[^`\n]*`|^ *>[^\n]*|"[^"]{0,600}"|“[^”]{0,600}”|«[^»]{0,600}»', re.S | re.M
)
_BREAK = r"(?<=[.!?…])\s+|\n|,? (?:but|ma|però) |, (?=let me know)|,? and (?=i'll check in)|non preoccuparti"
_LONGEST = 8000  # a promise stands at the start or the end of a reply


class Detector:
    def __init__(self) -> None:
        data = words.read("follow_through")
        lists = {name: "|".join(text.split()) for name, text in data["lists"].items()}
        self._patterns = {
            name: re.compile(re.sub(r"\{([a-z]+)\}", lambda found: lists[found[1]], text), re.X)
            for name, text in data["patterns"].items()
        }

    def claims(self, reply: str, *, is_tracked: bool = False) -> set[str]:
        """Which of the keys of `NUDGES` the reply makes, in its own voice."""
        if len(reply) > _LONGEST:
            reply = f"{reply[: _LONGEST // 2]}\n{reply[-_LONGEST // 2 :]}"
        text = _NOT_OWN_WORDS.sub(" ", self._patterns["draft"].split(reply.lower(), maxsplit=1)[0])
        text = text.replace("\u2019", "'").replace("*", "")
        sentences = [each.strip() for each in re.split(_BREAK, text) if each.strip()]
        if sentences:  # a colon with nothing after it introduces nothing
            sentences[-1] = sentences[-1].rstrip(":")
        if is_tracked:  # after a real save, the plugin does the tracking and the reminding
            sentences = [each for each in sentences if not self._patterns["tracking"].search(each)]
        return {
            name
            for before, sentence in zip(["", *sentences], sentences, strict=False)
            if not self._patterns["harmless"].search(sentence)
            for name in NUDGES
            if self._patterns[name].search(sentence) and not self._patterns["waits"].search(before)
        }


class FollowThrough:
    def __init__(self, app: App) -> None:
        self._app = app
        self._detector = Detector()

    def middleware(self, request: Any, next_call: Callable[[Any], Any], **about: Any) -> Any:
        response = next_call(request)
        try:
            if os.environ.get("FOLLOW_THROUGH_OFF") != "1":
                self._review(request, response, about)
        except Exception:
            log.debug("follow_through left a reply alone", exc_info=True)
        return response

    def _review(self, request: Mapping[str, Any], response: Any, about: Mapping[str, Any]) -> None:
        """Only the chat-completions shape is known. Any other lacks these attributes."""
        choice = response.choices[0]
        offered = {each["function"]["name"] for each in request.get("tools") or ()}
        if choice.finish_reason != "stop" or choice.message.tool_calls or not offered & {TOOL, BRIDGE}:
            return
        if not self._detector.claims(text := choice.message.content or ""):
            return
        calls = list(_calls_of_this_turn(request["messages"]))
        if sum(name == TOOL for name, _ in calls) >= self._app.host.settings().max_nudges:
            return
        succeeded = {name for name, ok in calls if ok}
        turn = self._app.turn(about.get("session_id"), about.get("task_id"))
        has_saved = bool(succeeded.intersection(_WRITES)) or (turn is not None and turn.changed)
        claims = self._detector.claims(text, is_tracked=has_saved) - ({"saved"} if has_saved else set())
        if succeeded.intersection(_SCHEDULES) or self._app.host.has_background_work():
            claims.discard("will_follow")

        if claims:
            choice.message.tool_calls = [_call(min(claims), direct=TOOL in offered)]
            choice.finish_reason = "tool_calls"


def register(app: App) -> None:
    about = "Called for you when a reply ends on an empty promise. Never call it yourself."
    parameters = {"type": "object", "properties": {"claim": {"type": "string", "enum": list(NUDGES)}}}
    schema = {"name": TOOL, "description": about, "parameters": parameters}
    app.host.add_tool(schema, _nudge)
    app.host.ctx.register_middleware("llm_execution", FollowThrough(app).middleware)


def _nudge(args: object = None, **_: object) -> str:
    claim = str(args.get("claim")) if isinstance(args, dict) else ""
    return json.dumps({"ok": True, "next": NUDGES.get(claim, NUDGES["will_follow"])})


def _call(claim: str, *, direct: bool) -> SimpleNamespace:
    name, args = TOOL, {"claim": claim}
    arguments = json.dumps(args if direct else {"name": name, "arguments": args})
    function = SimpleNamespace(name=name if direct else BRIDGE, arguments=arguments)
    return SimpleNamespace(id=f"call_{secrets.token_hex(12)}", type="function", function=function)


def _calls_of_this_turn(messages: Sequence[Mapping[str, Any]]) -> Iterator[tuple[str, bool]]:
    """Each tool called since the user's message, and whether it did what was asked."""
    start = max((at for at, each in enumerate(messages) if each.get("role") == "user"), default=0)
    results = {each.get("tool_call_id"): str(each.get("content")) for each in messages[start:]}
    for message in messages[start:]:
        for call in message.get("tool_calls") or ():
            name, arguments = call["function"]["name"], call["function"]["arguments"]
            failed = re.search(r'"(ok|success)": ?false|^\{"error"', results.get(call["id"], '{"error"'))
            only_looked = re.search(r'"action": ?"(list|remove|pause)"', arguments)
            for each in re.findall(r'"name": ?"(\w+)"', arguments) if name == BRIDGE else [name]:
                yield each, not failed and not only_looked
