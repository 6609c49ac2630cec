"""Where the owner's conversation goes, and a request that can go nowhere else.

`ctx.llm` names no provider. When the owner's is slow or down, Hermes then sends the request to any other
for which it finds a key. So this uses Hermes's private client.
"""

from __future__ import annotations

import re
from contextlib import suppress
from typing import Any, NamedTuple

from ..display import doctor_text
from ..errors import NoAnswer
from . import config


class Route(NamedTuple):
    """Named as the arguments of Hermes's `call_llm`."""

    provider: str | None = None
    model: str | None = None
    base_url: str | None = None
    api_key: Any = None
    api_mode: str | None = None


def route(model: str | None) -> Route:
    """Of the running conversation or, outside one, of the config."""
    try:
        from agent.auxiliary_client import _RUNTIME_MAIN_CONTEXT
    except ImportError as error:
        raise NoAnswer(doctor_text.provider_unknown()) from error
    runtime = _RUNTIME_MAIN_CONTEXT.get() or _configured()
    found = Route(*(runtime.get(name) or None for name in Route._fields))
    return found._replace(model=model or found.model)


def send(wanted: Route, messages: list[dict[str, object]], seconds: int) -> str:
    """To be run in a context of its own. It raises whatever the provider's client does."""
    from agent import auxiliary_client

    # Some providers' clients ignore the address that the owner has set, but the one for `custom` does not.
    if not _is_held(wanted) and not _is_held(wanted := wanted._replace(provider="custom")):
        raise NoAnswer(doctor_text.address_ignored())
    auxiliary_client._RUNTIME_MAIN_CONTEXT.set(wanted._asdict())  # which Hermes would fall back on
    response = auxiliary_client.call_llm(**wanted._asdict(), messages=messages, timeout=seconds)
    return str(response.choices[0].message.content or "")


def _configured() -> dict[str, Any]:
    from hermes_cli.runtime_provider import resolve_runtime_provider

    model = config.section("model")
    named = {"provider": model.get("provider"), "model": model.get("default") or model.get("model")}
    with suppress(Exception):  # such as a missing key; the request then fails in Hermes's own words
        return named | resolve_runtime_provider() if named["model"] else named
    return named


def _is_held(wanted: Route) -> bool:
    from agent.auxiliary_client import resolve_provider_client

    if not wanted.base_url:
        return True
    client, _ = resolve_provider_client(
        wanted.provider,
        wanted.model,
        explicit_base_url=wanted.base_url,
        explicit_api_key=wanted.api_key,
        api_mode=wanted.api_mode,
    )
    return _host(getattr(client, "base_url", "")) == _host(wanted.base_url)


def _host(url: object) -> str:
    return re.sub(r"^\w+://", "", str(url)).partition("/")[0].lower()
