"""One call of the model, read and changed alike in each of Hermes's API modes."""

from __future__ import annotations

import json
import secrets
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from types import SimpleNamespace
from typing import Any, NamedTuple

from . import envelope

_BRIDGE = "tool_call"  # Tool Search's way to a tool that it has deferred
_OAUTH_PREFIX = "mcp__"  # on every tool, for a Claude subscription


class ToolUse(NamedTuple):
    name: str
    args: Mapping[str, Any]
    result: str | None


class _Asked(NamedTuple):
    content: object


class _Called(NamedTuple):
    id: str
    name: str
    args: object


class _Returned(NamedTuple):
    id: str
    content: object


_Step = _Asked | _Called | _Returned


class ModelCall(ABC):
    def __init__(self, request: Mapping[str, Any], response: Any) -> None:
        self._request, self._response = request, response

    @abstractmethod
    def final_reply(self) -> str:
        """The text that would end the turn. It is empty if the turn goes on anyway."""

    @abstractmethod
    def _steps(self) -> Iterator[_Step]: ...

    @abstractmethod
    def _replace_reply(self, id: str, name: str, args: Mapping[str, Any]) -> None: ...

    def users_words(self) -> str:
        asked = [step for step in self._steps() if isinstance(step, _Asked)]
        return (envelope.unwrap(asked[-1].content).words or "") if asked else ""

    def tools_used(self) -> list[ToolUse]:
        """Since the user's message, and by their own names."""
        calls: list[_Called] = []
        results: dict[str, str] = {}
        for step in self._steps():
            if isinstance(step, _Asked):
                calls.clear()
            elif isinstance(step, _Called):
                calls.append(step)
            else:
                results[step.id] = str(step.content)
        return [
            ToolUse(name, args, results.get(call.id)) for call in calls for name, args in _unbridged(call)
        ]

    def replace_reply_with_call(self, tool: str, args: Mapping[str, Any]) -> None:
        """Does nothing if the model was offered no way to the tool."""
        names = [each.get("function", each).get("name", "") for each in self._request.get("tools") or ()]
        offered = {name.removeprefix(_OAUTH_PREFIX): name for name in names}
        id = f"call_{secrets.token_hex(12)}"
        if tool in offered:
            self._replace_reply(id, offered[tool], args)
        elif _BRIDGE in offered:
            # Hermes takes the prefix off registered tools only, which the bridge is not.
            self._replace_reply(id, _BRIDGE, {"name": tool, "arguments": args})


class ChatCompletions(ModelCall):
    def final_reply(self) -> str:
        choice = self._response.choices[0]
        if choice.finish_reason != "stop" or choice.message.tool_calls:
            return ""
        return choice.message.content or ""

    def _steps(self) -> Iterator[_Step]:
        for message in self._request["messages"]:
            if message["role"] == "user":
                yield _Asked(message.get("content"))
            elif message["role"] == "tool":
                yield _Returned(message["tool_call_id"], message["content"])
            for call in message.get("tool_calls") or ():
                yield _Called(call["id"], call["function"]["name"], call["function"]["arguments"])

    def _replace_reply(self, id: str, name: str, args: Mapping[str, Any]) -> None:
        choice = self._response.choices[0]
        function = SimpleNamespace(name=name, arguments=json.dumps(args))
        choice.message.tool_calls = [SimpleNamespace(id=id, type="function", function=function)]
        choice.message.content, choice.finish_reason = None, "tool_calls"


class AnthropicMessages(ModelCall):
    def final_reply(self) -> str:
        blocks = self._response.content
        if self._response.stop_reason != "end_turn" or any(each.type == "tool_use" for each in blocks):
            return ""
        return "\n".join(each.text for each in blocks if each.type == "text")

    def _steps(self) -> Iterator[_Step]:
        for message in self._request["messages"]:
            content = message["content"]
            blocks = content if isinstance(content, list) else [{"type": "text"}]
            for block in blocks:
                if block["type"] == "tool_use":
                    yield _Called(block["id"], block["name"], block["input"])
                elif block["type"] == "tool_result":
                    yield _Returned(block["tool_use_id"], block["content"])
            if message["role"] == "user" and any(block["type"] != "tool_result" for block in blocks):
                yield _Asked(content)

    def _replace_reply(self, id: str, name: str, args: Mapping[str, Any]) -> None:
        blocks = list(self._response.content)
        # A thinking block is signed together with what precedes it, so only the text after it can go.
        while blocks and blocks[-1].type == "text":
            blocks.pop()
        self._response.content = [*blocks, SimpleNamespace(type="tool_use", id=id, name=name, input=args)]
        self._response.stop_reason = "tool_use"


class CodexResponses(ModelCall):
    def final_reply(self) -> str:
        items = self._response.output
        has_call = any(each.type in ("function_call", "custom_tool_call") for each in items)
        if self._response.status != "completed" or has_call:
            return ""
        parts = (part for each in items if _is_answer(each) for part in each.content)
        return "\n".join(part.text for part in parts if part.type == "output_text")

    def _steps(self) -> Iterator[_Step]:
        for item in self._request["input"]:
            if item.get("role") == "user":
                yield _Asked(item["content"])
            elif item.get("type") == "function_call":
                yield _Called(item["call_id"], item["name"], item["arguments"])
            elif item.get("type") == "function_call_output":
                yield _Returned(item["call_id"], item["output"])

    def _replace_reply(self, id: str, name: str, args: Mapping[str, Any]) -> None:
        call = SimpleNamespace(
            type="function_call", status="completed", call_id=id, name=name, arguments=json.dumps(args)
        )
        self._response.output_text = ""  # Hermes falls back on it
        self._response.output = [*(each for each in self._response.output if not _is_answer(each)), call]


BY_MODE: Mapping[str, type[ModelCall]] = {
    "chat_completions": ChatCompletions,
    "anthropic_messages": AnthropicMessages,
    "codex_responses": CodexResponses,
}


def _is_answer(item: Any) -> bool:
    return bool(item.type == "message" and getattr(item, "phase", None) not in ("commentary", "analysis"))


def _unbridged(call: _Called) -> list[tuple[str, Mapping[str, Any]]]:
    name, args = call.name.removeprefix(_OAUTH_PREFIX), _mapping(call.args)
    if name != _BRIDGE:
        return [(name, args)]
    inner = map(_mapping, args.get("calls") or [args])
    return [(str(each.get("name")), _mapping(each.get("arguments"))) for each in inner]


def _mapping(args: object) -> Mapping[str, Any]:
    try:
        value = json.loads(args) if isinstance(args, str) else args
    except ValueError:
        return {}
    return value if isinstance(value, Mapping) else {}
