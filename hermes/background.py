"""Work that Hermes keeps running for a conversation after its turn has ended."""

from __future__ import annotations


def is_running_for(session_id: str, task_id: str) -> bool:
    from tools.process_registry import process_registry

    from tools import approval, async_delegation

    # The terminal tool files a process under the same key.
    key = approval.get_current_session_key(default="") or task_id
    return bool(process_registry.has_active_for_session(key)) or any(
        each["status"] in ("running", "stalling", "finalizing")
        and each.get("parent_session_id") == session_id
        for each in async_delegation.list_async_delegations()
    )
