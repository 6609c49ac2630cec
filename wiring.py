"""Registers every door with Hermes, and imports what is behind one only when it is first used.

Each `hermes` command loads its plugins, and most of those commands never reach this one.
"""

from __future__ import annotations

import importlib
import json
import logging
import threading
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import blueprints, cli_arguments, settings
from .host import Host

if TYPE_CHECKING:
    from .app import App
    from .ledger import Ledger

HOOKS = (
    "pre_llm_call", "pre_tool_call", "post_tool_call", "transform_llm_output", "post_llm_call",
    "pre_gateway_dispatch",
)  # fmt: skip


class Wiring:
    def __init__(self, ctx: Any, supplied: Callable[[], Ledger | None]) -> None:
        self._host, self._supplied = Host(ctx), supplied
        self._lock = threading.Lock()
        self._app: App | None = None

    def app(self) -> App:
        with self._lock:
            if self._app is None:
                self._app = _module("app").App(self._host, self._supplied)
                _module("jobs").register(self._app)
            return self._app

    def register(self) -> None:
        host, ctx = self._host, self._host.ctx
        # Generated from the models in arguments.py, by scripts/schemas.
        for schema in json.loads(Path(__file__).with_name("tools.json").read_bytes()):
            host.add_tool(schema, self._door("tools", "handle", schema["name"]))
        for hook in HOOKS:
            ctx.register_hook(hook, self._door("hooks", hook))
        ctx.register_command(
            "promises",
            self._door("commands", "promises_command"),
            "Your promises, scores and stakes",
            "[help]",
        )
        ctx.register_cli_command(
            "promises", "Read, export and schedule your promises", cli_arguments.add, self._door("cli", "run")
        )
        chosen = host.settings()
        host.add_guide(blueprints.GUIDE)
        host.add_blueprints(lambda: blueprints.timed(chosen))
        for name in (each for each in settings.COMPANIONS if getattr(chosen, each)):
            try:
                _module(f"companions.{name}").register(self.app())
            except Exception:  # the guard must stay up whatever happens to a companion
                logging.getLogger(__name__).exception("The companion %s did not load", name)

    def _door(self, module: str, name: str, *first: object) -> Callable[..., Any]:
        """Calls `module.name(app, *first, ...)`."""
        opened: list[tuple[Callable[..., Any], App]] = []

        def door(*args: object, **kwargs: object) -> Any:
            if not opened:
                opened.append((getattr(_module(module), name), self.app()))
            function, app = opened[0]
            return function(app, *first, *args, **kwargs)

        door.__name__ = name  # for Hermes's log
        return door


def _module(name: str) -> Any:
    return importlib.import_module(f".{name}", __package__)
