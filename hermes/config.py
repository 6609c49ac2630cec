"""Hermes's config file, where the plugin has no other way to it."""

from __future__ import annotations

from typing import Any

from ..display import host_text


def section(*keys: str) -> dict[str, Any]:
    """Empty if it is missing."""
    from hermes_cli import config

    found: Any = getattr(config, "load_config_readonly", config.load_config)()
    for key in keys:
        found = found.get(key) if isinstance(found, dict) else None
    return found if isinstance(found, dict) else {}


def save(keys: tuple[str, ...], name: str, value: object) -> None:
    from hermes_cli import config

    if config.is_managed():
        raise PermissionError(host_text.config_is_managed())
    found = whole = config.read_raw_config()
    for key in keys:
        found[key] = found = found.get(key) or {}
    found[name] = value
    config.save_config(whole)
