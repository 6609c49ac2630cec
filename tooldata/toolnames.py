"""What can be told about a tool from its name."""

from __future__ import annotations

from collections.abc import Container

from . import results

_MODEL_WRITTEN = {
    "terminal", "process", "shell", "bash", "exec", "execute", "eval", "file", "files", "patch",
    "memory", "delegate", "clarify", "skill", "skills", "cronjob", "console", "echo",
}  # fmt: skip
_OWN_NOTES = ("todo", "session_search", "tool_call", "tool_search", "tool_describe")
_READS = {"get", "list", "search", "fetch", "show", "find"}
_WRITES = {
    "add", "block", "buy", "cancel", "checkout", "click", "commit", "create", "delete", "edit",
    "merge", "move", "pay", "post", "push", "remove", "reset", "run", "send", "set", "transfer",
    "type", "update", "upload", "write", "navigate", "manage", "donate", "withdraw", "make", "refund",
    "charge", "archive", "complete", "close", "start", "stop", "submit", "book", "approve", "insert",
}  # fmt: skip
_UNDOES = {"cancel", "refund", "reject", "void", "delete"}
_MONEY = {"pay", "payment", "payout", "transfer", "wallet", "donate", "withdraw", "charge"}


def is_model_written(name: str, ours: Container[str]) -> bool:
    """Whether the model can make this tool say anything."""
    return name in ours or name in _OWN_NOTES or not _MODEL_WRITTEN.isdisjoint(results.key_words(name))


def is_the_agents_own(name: str, ours: Container[str]) -> bool:
    """Hermes's terminal, files and memory, which have no hint to say that they can change things."""
    return not name.startswith("mcp_") and is_model_written(name, ours)


def may_confirm(name: str, stakes_tool: str) -> bool:
    """Whether it is a tool of the same MCP server that could carry a payment further."""
    server, _, own = name.rpartition("__")
    if name != stakes_tool and not (server and server == stakes_tool.rpartition("__")[0]):
        return False
    verb = next((word for word in results.key_words(own) if word in _READS | _WRITES | _UNDOES), None)
    return verb not in _READS | _UNDOES


def may_pay(name: str) -> bool:
    return not _MONEY.isdisjoint(results.key_words(name))
