"""What every tool does alike: check its arguments, never raise, and answer in JSON."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from pydantic import BaseModel, ValidationError

from . import owner, questions, wording
from .app import BROKEN, App, log
from .call import Call
from .errors import Misused, Refused, Unavailable, Unsure
from .turns import Turn

_ASKED = "Not saved yet. End your turn now. The plugin puts this question to the user, and saves on a yes."
_KEPT_KEYS = {"type", "properties", "required", "items", "enum", "description", "format"}


@dataclass(frozen=True)
class Context:
    app: App
    call: Call
    turn: Turn | None


@dataclass(frozen=True)
class Tool:
    arguments: type[BaseModel]
    run: Callable[[Any, Context], dict[str, Any]]
    writes: bool

    @property
    def name(self) -> str:
        return self.run.__name__

    def schema(self) -> dict[str, Any]:
        whole = self.arguments.model_json_schema()
        parameters = _compact(whole, whole.get("$defs", {}))
        parameters.pop("description", None)
        return {
            "name": self.name,
            "description": " ".join((self.run.__doc__ or "").split()),
            "parameters": parameters,
        }


def tool(
    arguments: type[BaseModel], *, writes: bool = False
) -> Callable[[Callable[[Any, Context], dict[str, Any]]], Tool]:
    """The function's name and docstring are the tool's. A failed write is told to the owner."""
    return lambda run: Tool(arguments, run, writes)


def handle(
    app: App, tool: Tool, args: object = None, *, session_id: object = "", task_id: object = "", **_: object
) -> str:
    turn = app.turn(session_id, task_id)
    # A failed write is told to an owner who asked for it, and a failed store to anyone.
    is_told = tool.writes and turn is not None and turn.words is not None
    try:
        result, failure = _run(app, tool, args, turn), None
    except Misused as error:
        result, failure = {"ok": False, "error": str(error)}, "Nothing was saved."
    except Unavailable as error:
        result, failure, is_told = {"ok": False, "error": str(error)}, f"Nothing was saved. {error}", True
    except Refused as error:
        result, failure = {"ok": False, "error": str(error)}, f"Not saved: {wording.defused(str(error))}"
    except Exception:
        log.exception("%s failed", tool.name)
        result, failure = {"ok": False, "error": BROKEN}, f"Not saved. {BROKEN}"
    if turn is not None and failure is None:
        turn.failures.pop(tool.name, None)
    elif turn is not None and failure is not None and is_told:
        turn.failures[tool.name] = failure
    return to_json(result)


def to_json(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, default=_plain)
    return text.encode(errors="replace").decode()


def _run(app: App, tool: Tool, args: object, turn: Turn | None) -> dict[str, Any]:
    try:
        checked = tool.arguments.model_validate(args or {})
    except ValidationError as error:
        raise Misused(_explain(error)) from None
    try:
        with app.calling(turn) as call:
            owner.require_reader(call)
            result = tool.run(checked, Context(app, call, turn))
    except Unsure as unsure:
        assert turn is not None  # only the owner's words can be unsure, and they come with a turn
        replaced = " It replaces your earlier question; make that call again afterwards." * bool(
            turn.question
        )
        turn.question = questions.put(call, unsure.action)
        return {"ok": False, "ask": turn.question, "next": _ASKED + replaced}
    return {"ok": True, **{key: value for key, value in result.items() if value is not None}}


def _explain(error: ValidationError) -> str:
    problems = []
    for each in error.errors()[:4]:
        name = ".".join(str(part)[:40] for part in each["loc"]) or "arguments"
        given = "" if isinstance(each["input"], dict) else f" (got {str(each['input'])[:40]!r})"
        problems.append(f"{name}: {each['msg'].removeprefix('Value error, ')}{given}")
    return f"{'; '.join(problems)}. Correct the arguments and call again."


def _plain(value: object) -> object:
    if isinstance(value, Decimal):
        return int(value) if value == value.to_integral_value() else float(value)
    return str(value)


def _compact(schema: dict[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    """Without titles, bounds and null branches: schemas are sent with every model request."""
    if "$ref" in schema:
        schema = definitions[schema["$ref"].rpartition("/")[2]]
    if "anyOf" in schema:
        schema = {**schema["anyOf"][0], **schema}
    kept = {key: value for key, value in schema.items() if key in _KEPT_KEYS}
    if "items" in kept:
        kept["items"] = _compact(kept["items"], definitions)
    if "properties" in kept:
        kept["properties"] = {name: _compact(each, definitions) for name, each in kept["properties"].items()}
    elif kept.get("type") == "object":
        kept["additionalProperties"] = True
    return kept
