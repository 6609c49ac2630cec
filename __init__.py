"""accountability-partner: a Hermes Agent plugin that holds a person to what they said."""

from __future__ import annotations

import importlib
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .ledger import Ledger

__all__ = ["register", "use_ledger"]

_supplier: Callable[[], Ledger] | None = None


def use_ledger(fn: Callable[[], Ledger] | None) -> None:
    """Has `fn()` supply the store on every access. None restores the file."""
    global _supplier
    _supplier = fn


def register(ctx: Any) -> None:
    from . import cli, commands, jobs, schedule, settings, toolbox, tools
    from .app import App, log
    from .hooks import Hooks
    from .host import Host

    app = App(Host(ctx), lambda: _supplier() if _supplier else None)
    toolbox.register(app, tools.TOOLS)
    Hooks(app).register()
    jobs.register(app)
    ctx.register_command("promises", commands.handler(app), "Your promises, scores and stakes", "[help]")
    ctx.register_cli_command(
        "promises", "Read, export and schedule your promises", cli.add_arguments, partial(cli.run, app)
    )
    chosen = app.host.settings()
    app.host.add_blueprints(partial(schedule.gallery, chosen))
    for name in settings.COMPANIONS:
        if getattr(chosen, name):
            try:
                importlib.import_module(f".companions.{name}", __name__).register(app)
            except Exception:  # the guard must stay up whatever happens to a companion
                log.exception("The companion %s did not load", name)
