"""Stands in for a companion until it is needed, and for good if it does not load."""

from __future__ import annotations

import argparse
import json
import logging
import sys
import threading
from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..core.settings import Settings
from ..hermes.host import Host
from .companion_manifests import Manifest

if TYPE_CHECKING:
    from ..core.notices import Notice
    from ..core.reports import Heading
    from ..flows.call import Call
    from ..flows.talk.floor import Floor
    from ..flows.talk.replies import Reply
    from ..hermes.cron_jobs import Job
    from ..transfer.sections import Arrival
    from .app import App

log = logging.getLogger(__name__)


class LazyAnnex:
    """A companion's data file, which is looked after whether the companion is on or not."""

    def __init__(self, host: Host, file: str, module: Callable[[], Any]) -> None:
        self._host, self._file, self._module = host, file, module
        self._opened: dict[Path, Any] = {}

    def open(self) -> Any:
        path = self._path()
        if path not in self._opened:
            self._opened.setdefault(path, self._module().open_annex(path))
        return self._opened[path]

    def back_up(self, today: date) -> None:
        if self._path().exists():
            self.open().back_up(today)

    def export_section(self, call: Call) -> object | None:
        return self._module().export_section(call) if self._path().exists() else None

    def import_section(self, call: Call, text: str) -> Arrival | None:
        arrival: Arrival | None = self._module().import_section(call, text)
        return arrival

    def _path(self) -> Path:
        return self._host.data_folder() / self._file


class LazyCompanion:
    def __init__(self, manifest: Manifest, load: Callable[[], Any]) -> None:
        self._manifest, self._load = manifest, load
        self._lock = threading.Lock()  # its own, so that a slow load holds up nothing else
        self._was_tried = False
        self._companion: Any = None
        self._failure = f"The companion {manifest.name} did not load. The details are in Hermes's log."

    def register(self, host: Host) -> None:
        manifest = self._manifest
        for schema in manifest.tools():
            host.add_tool(schema, partial(self._tool, schema["name"]))
        for hook in manifest.hooks:
            host.ctx.register_hook(hook, self._hook(hook))
        for kind in manifest.middleware:
            host.ctx.register_middleware(kind, self._middleware(kind))
        if command := manifest.command:
            host.add_command(command.name, self._command, command.description, command.hint)
            if manifest.views:
                host.ctx.register_cli_command(command.name, command.description, self._add_views, self._view)
        if manifest.reacts:
            host.on_reaction(self._hook("react"))

    def join(self, app: App) -> None:
        app.own_tools |= {schema["name"] for schema in self._manifest.tools()} - set(self._manifest.proofs)
        if self._manifest.asks:
            app.askers.append(self)
            app.button_askers[self._manifest.name] = self
        if self._manifest.observes:
            app.observers.append(self._observe)
        if self._manifest.jobs:
            app.job_makers.append(self._jobs)
        for key in self._manifest.jobs:
            app.job_runners[key] = partial(self._run_job, key)
        for key in self._manifest.idles:
            app.next_due[key] = partial(self._next_due, key)
        if self._manifest.groups:
            app.heading_makers.append(self._headings)

    def claims(self, call: Call, reply: Reply, holder: Floor) -> bool:
        companion = self._loaded()
        return bool(companion and companion.claims(call, reply, holder))

    def take(self, call: Call, reply: Reply, holder: Floor) -> list[Notice]:
        return list(self._loaded().take(call, reply, holder))

    def is_open(self, call: Call, subject: str) -> bool:
        companion = self._loaded()
        return bool(companion and companion.is_open(call, subject))

    def press(self, call: Call, subject: str, choice: str) -> list[Notice]:
        return list(self._loaded().press(call, subject, choice))

    def _loaded(self) -> Any:
        with self._lock:
            if not self._was_tried:
                self._was_tried = True
                try:
                    self._companion = self._load()
                except Exception:
                    log.exception("The companion %s did not load", self._manifest.name)
            return self._companion

    def _hook(self, name: str) -> Callable[..., Any]:
        def hook(*args: object, **about: object) -> Any:
            companion = self._loaded()
            return getattr(companion, name)(*args, **about) if companion else None

        hook.__name__ = f"{self._manifest.name}.{name}"  # for Hermes's log
        return hook

    def _middleware(self, kind: str) -> Callable[..., Any]:
        def middleware(request: Any, next_call: Callable[[Any], Any], **about: object) -> Any:
            if companion := self._loaded():
                return getattr(companion, kind)(request, next_call, **about)
            return next_call(request)

        return middleware

    def _tool(self, name: str, args: object = None, **about: object) -> str:
        if companion := self._loaded():
            return str(companion.tool(name, args, **about))
        return json.dumps({"ok": False, "error": self._failure})

    def _command(self, text: str) -> str:
        companion = self._loaded()
        return str(companion.command(text)) if companion else f"⚠ {self._failure}"

    def _add_views(self, parser: argparse.ArgumentParser) -> None:
        parser.set_defaults(number=None)
        commands = parser.add_subparsers(dest="view")
        for view in self._manifest.views:
            command = commands.add_parser(view.name, help=view.help)
            if view.number:
                command.add_argument("number", metavar=view.number, nargs="?", type=int)

    def _view(self, options: argparse.Namespace) -> None:
        if not (companion := self._loaded()):
            sys.exit(self._failure)
        companion.view(options.view or self._manifest.views[0].name, options.number)

    def _headings(self, call: Call) -> Sequence[Heading]:
        companion = self._loaded()
        return companion.headings(call) if companion else ()

    def _next_due(self, key: str, call: Call) -> datetime:
        companion = self._loaded()
        return companion.next_due(key, call) if companion else call.now

    def _observe(self, call: Call, notices: Sequence[Notice]) -> Sequence[Notice]:
        companion = self._loaded()
        return companion.observe(call, notices) if companion else ()

    def _jobs(self, settings: Settings) -> Iterable[Job]:
        companion = self._loaded()
        return companion.jobs(settings) if companion else ()

    def _run_job(self, key: str, call: Call) -> str:
        # A failure is not sent every few minutes: the companion's command tells of it.
        companion = self._loaded()
        return str(companion.run_job(key, call)) if companion else ""
