"""What every tool does alike: check its arguments, never raise, and answer in JSON."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from pydantic import ValidationError

from ...core.notices import Notice
from ...display import admin_text
from ...errors import Misused, Refused, Unavailable
from ...flows import owner, proposals
from ...flows.answers import confirmations
from ...flows.context import Context
from ...flows.promises import model_texts
from ...flows.proposals import Outcome
from ...flows.word_check import saved_call_check
from ...hermes import llm
from ...records import Action
from ...terms import Terms
from ..app import App, log
from ..turns import Turn
from .arguments import Arguments

UNREAD = "unread"  # among a turn's failures: an answer that is lost unless a tool takes it up

_ASKED = (
    "Not saved yet. Make any other calls that this message needs, then end your turn. The plugin puts "
    "one question to the user, and saves on a yes."
)
_WARNED = "Tell the user what will not happen."
_KEPT_KEYS = {"type", "properties", "required", "items", "enum", "description", "format"}


@dataclass(frozen=True)
class ToolCall:
    app: App
    context: Context
    turn: Turn | None
    warnings: list[str] = field(default_factory=list)  # for the model, whether it is saved or asked about
    if_asked: dict[str, Any] = field(default_factory=dict)  # what the model could still do better

    def true_to_terms(self, given: dict[str, Any], old: Terms | None = None) -> dict[str, Any]:
        checked = model_texts.check(given, old)
        self.warnings.extend(checked.warnings)
        return checked.terms

    def propose(self, proposal: proposals.Proposal, quote: str) -> Outcome:
        return proposals.propose(self.context, self.app.judge, proposal, quote)

    def finish(self, outcome: Outcome, result: dict[str, Any]) -> dict[str, Any]:
        """`result` is for a write that was saved."""
        if outcome.to_confirm:
            return self.ask(outcome)
        self.tell(outcome.notices)
        return result

    def ask(self, outcome: Outcome) -> dict[str, Any]:
        """A model that is shown what its proposal lacks tries again. Only its last try is asked about."""
        turn = self.turn
        assert turn is not None  # a question follows the owner's words or a job's, which come with a turn
        replaced = {_subject(action) for action in outcome.to_confirm} - {None}
        turn.unsure = [each for each in turn.unsure if _subject(each) not in replaced]
        question = self.app.ask(self.context, outcome.to_confirm, turn)
        return {"ok": False, "ask": question, **self.if_asked, "next": _ASKED}

    def read_saved_call(self, terms: Terms, quote: str) -> None:
        if terms.enforcer_tool and terms.enforcer_args:
            proposals.require_quote(self.context, quote)
            saved_call_check.check(
                self.context, llm.Model, terms, self.app.host.schema_of(terms.enforcer_tool)
            )

    def tell(self, notices: Sequence[Notice]) -> list[str]:
        return self.app.tell(self.context, notices, self.turn)


@dataclass(frozen=True)
class Tool:
    arguments: type[Arguments]
    run: Callable[[Any, ToolCall], dict[str, Any]]
    writes: bool

    @property
    def name(self) -> str:
        return self.run.__name__

    def schema(self) -> dict[str, Any]:
        whole = self.arguments.model_json_schema()
        parameters = _compact(whole, whole.get("$defs", {}))
        parameters.pop("description", None)
        for name in self.arguments.is_described_elsewhere:
            parameters["properties"][name].pop("description", None)
        return {
            "name": self.name,
            "description": " ".join((self.run.__doc__ or "").split()),
            "parameters": parameters,
        }


def tool(
    arguments: type[Arguments], *, writes: bool = False
) -> Callable[[Callable[[Any, ToolCall], dict[str, Any]]], Tool]:
    """The function's name and docstring are the tool's. A failed write is told to the owner."""
    return lambda run: Tool(arguments, run, writes)


def handle(
    app: App, tool: Tool, args: object = None, *, session_id: object = "", task_id: object = "", **_: object
) -> str:
    turn = app.turn(session_id, task_id)
    if turn is not None:
        turn.explains = None
    # A failed write is told to an owner who asked for it, and a failed store to anyone.
    is_told = tool.writes and turn is not None and (turn.words is not None or turn.is_mixed)
    key = tool.name
    try:
        result, failure = _run(app, tool, args, turn), None
    except Misused as error:
        result, failure = {"ok": False, "error": str(error)}, admin_text.nothing_was_saved()
        if turn is not None and turn.is_mixed:
            failure = admin_text.words_mixed()
    except Unavailable as error:
        result, failure, is_told = {"ok": False, "error": str(error)}, admin_text.nothing_saved(error), True
    except Refused as error:
        result, failure = {"ok": False, "error": str(error)}, admin_text.not_saved(error)
        # Only a later success with the same promise makes this refusal untrue.
        key = tool.name if error.about is None else f"{tool.name} {error.about}"
    except Exception:
        log.exception("%s failed", tool.name)
        result, failure = (
            {"ok": False, "error": admin_text.broken()},
            admin_text.not_saved(admin_text.broken()),
        )
    if turn is not None and failure is None:
        for mended in (tool.name, *(f"{tool.name} {id}" for id in _ids(args))):
            turn.failures.pop(mended, None)
        if tool.writes:
            turn.failures.pop(UNREAD, None)
    elif turn is not None and failure is not None and is_told:
        turn.failures[key] = failure
    return to_json(result)


def to_json(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, default=_plain)
    return text.encode(errors="replace").decode()


def _run(app: App, tool: Tool, args: object, turn: Turn | None) -> dict[str, Any]:
    try:
        checked = tool.arguments.model_validate(args or {})
    except ValidationError as error:
        raise Misused(_explain(error)) from None
    context = app.context_in(turn)
    owner.require_reader(context)
    tool_call = ToolCall(app, context, turn)
    result = tool.run(checked, tool_call)
    if tool.writes and turn is not None and turn.unsure and "ask" not in result:
        _withdraw_moot_questions(app, turn)
    return {
        "ok": True,
        **{key: value for key, value in result.items() if value is not None},
        **_warning(tool_call),
    }


def _ids(args: object) -> list[object]:
    """Of the promises that a call with valid arguments is about."""
    if not isinstance(args, dict):
        return []
    return [each.get("id") for each in (args, *(args.get("results") or ())) if isinstance(each, dict)]


def _warning(tool_call: ToolCall) -> dict[str, str]:
    return {"warning": " ".join([*tool_call.warnings, _WARNED])} if tool_call.warnings else {}


def _withdraw_moot_questions(app: App, turn: Turn) -> None:
    """A later call of the turn may have saved all or a part of what an earlier one was going to ask about."""
    context = app.context_in(turn)
    turn.unsure = [now for action in turn.unsure if (now := confirmations.as_of_now(context, action))]
    if turn.unsure:
        turn.question = confirmations.put(context, turn.unsure)
    else:
        turn.question = None
        context.ledger.set_confirmation(None)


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


def _subject(action: Action) -> tuple[object, ...] | None:
    args = action.args
    if action.name == "add":  # "Run" on weekdays and "Run" on Sundays are two promises
        return action.name, *(str(args["terms"].get(name)) for name in ("what", "cadence", "days", "due"))
    return (action.name, args["id"]) if "read_back" in args and action.name != "lock" else None
