"""Registers every handler with Hermes, and imports what is behind one only when it is first used.

Each `hermes` command loads its plugins, and most of those commands never reach this one.
"""

from __future__ import annotations

import importlib
import json
import logging
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import blueprints
from .handlers import cli_arguments, companions
from .handlers.companions import LazyCompanion, LazyStore
from .hermes import gateway_privates
from .hermes.host import ISOLATED, Host

if TYPE_CHECKING:
    from .handlers.app import App
    from .ledger import Ledger

ABOUT = "Your promises, scores and stakes"
HOOKS = (
    "pre_llm_call", "pre_tool_call", "post_tool_call", "transform_llm_output", "post_llm_call",
    "pre_gateway_dispatch",
)  # fmt: skip


class Wiring:
    def __init__(self, ctx: Any, supplied: Callable[[], Ledger | None]) -> None:
        self._manifests = companions.find()
        self._host = Host(ctx, [setting for each in self._manifests for setting in each.settings])
        self._supplied = supplied
        self._companions: list[LazyCompanion] = []
        self._tools: list[str] = []
        self._commands = ["promises"]
        self._lock = threading.Lock()
        self._app: App | None = None

    def app(self) -> App:
        with self._lock:
            if self._app is None:
                self._app = _module("handlers.app").App(
                    self._host, self._supplied, self._tools, self._commands
                )
                _module("handlers.jobs").register(self._app)
                self._app.run_agreed = self._lazy("handlers.agreed", "carry_out")
                for companion in self._companions:
                    companion.join(self._app)
                for manifest in self._manifests:
                    if manifest.store:
                        module = partial(_module, f"companions.{manifest.name}")
                        store = LazyStore(self._host, manifest.store, module)
                        self._app.companion_stores[manifest.name] = self._app.sections[manifest.name] = store
            return self._app

    def register(self) -> None:
        host, ctx = self._host, self._host.ctx
        # Generated from the models in handlers/tool_calls/arguments.py, by scripts/schemas.
        schemas = json.loads(Path(__file__).with_name("tools.json").read_bytes())
        if host.is_isolated:
            self._refuse(schemas)
            return
        chosen = host.settings()
        turned_on = [manifest for manifest in self._manifests if chosen.value(manifest.name)]
        for schema in schemas:
            self._tools.append(schema["name"])
            host.add_tool(schema, self._lazy("tools", "handle", schema["name"]))
        self._commands += [each.command.name for each in turned_on if each.command]
        self._add_hooks()
        command = host.add_command("promises", self._lazy("commands", "promises_command"), ABOUT, "[help]")
        command.routes = self._lazy("dashboard.routes", "router")  # for dashboard/api.py
        host.add_cli_command(
            "promises", "Read, export and schedule your promises", cli_arguments.add, self._lazy("cli", "run")
        )
        gateway_privates.on_connect(ctx, self._connect_telegram)
        host.add_guide(blueprints.GUIDE)
        host.add_blueprints(lambda: blueprints.timed(chosen))
        for manifest in turned_on:
            self._add_companion(manifest)

    def _refuse(self, schemas: list[dict[str, Any]]) -> None:
        """Each way in says why, where a failed load would only reach the log."""
        logging.getLogger(__name__).error(ISOLATED)
        for schema in schemas:
            self._host.add_tool(schema, lambda *_, **__: json.dumps({"ok": False, "error": ISOLATED}))
        self._host.add_command("promises", lambda _: ISOLATED, ABOUT)

    def _add_hooks(self) -> None:
        host = self._host
        # First, because Hermes takes the first rewrite.
        host.add_hook("pre_gateway_dispatch", self._lazy("handlers.ignored_input", "mark"))
        for hook in HOOKS:
            host.add_hook(hook, self._lazy("hooks", hook))
        host.add_hook("pre_api_request", self._lazy("handlers.ignored_input", "during_turn"))

    def _connect_telegram(self, application: Any, adapter: Any) -> None:
        desk = _module("handlers.chat_events").ChatEvents(self.app())
        _module("hermes.telegram_line").connect(self._host, desk, application, adapter)

    def _add_companion(self, manifest: companions.Manifest) -> None:
        companion = LazyCompanion(manifest, lambda: _module(f"companions.{manifest.name}").load(self.app()))
        try:
            companion.register(self._host)
        except Exception:  # the guard must stay up whatever happens to a companion
            logging.getLogger(__name__).exception("The companion %s was not registered", manifest.name)
        else:
            self._companions.append(companion)

    def _lazy(self, module: str, name: str, *first: object) -> Callable[..., Any]:
        """Calls `module.name(app, *first, ...)`."""
        opened: list[tuple[Callable[..., Any], App]] = []

        def handler(*args: object, **kwargs: object) -> Any:
            if not opened:
                opened.append((getattr(_module(module), name), self.app()))
            function, app = opened[0]
            return function(app, *first, *args, **kwargs)

        handler.__name__ = name  # for Hermes's log
        return handler


def _module(name: str) -> Any:
    return importlib.import_module(f".{name}", __package__)
