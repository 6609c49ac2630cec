"""Stands in for a companion until it is needed, and for good if it does not load."""

from __future__ import annotations

import argparse
import json
import logging
import sys
import threading
import tomllib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..core.settings import READERS, Setting, Settings
from ..display import host_text
from ..hermes.host import Host

if TYPE_CHECKING:
    from ..core.messages import LastQuestion
    from ..core.notices import Notice
    from ..core.reports import Heading
    from ..flows.context import Context
    from ..flows.outbox.last_question import Reply
    from ..hermes.cron_jobs import Job
    from ..transfer.sections import Arrival
    from .app import App

log = logging.getLogger(__name__)


class LazyStore:
    """A companion's data file, which is looked after whether the companion is on or not."""

    def __init__(self, host: Host, file: str, module: Callable[[], Any]) -> None:
        self._host, self._file, self._module = host, file, module
        self._opened: dict[Path, Any] = {}

    def open(self) -> Any:
        path = self._path()
        if path not in self._opened:
            self._opened.setdefault(path, self._module().open_store(path))
        return self._opened[path]

    def back_up(self, today: date) -> None:
        if self._path().exists():
            self.open().back_up(today)

    def export_section(self, context: Context) -> object | None:
        return self._module().export_section(context) if self._path().exists() else None

    def import_section(self, context: Context, text: str) -> Arrival | None:
        arrival: Arrival | None = self._module().import_section(context, text)
        return arrival

    def _path(self) -> Path:
        return self._host.data_folder() / self._file


class LazyCompanion:
    def __init__(self, manifest: Manifest, load: Callable[[], Any]) -> None:
        self._manifest, self._load = manifest, load
        self._lock = threading.Lock()  # its own, so that a slow load holds up nothing else
        self._was_tried = False
        self._companion: Any = None

    def register(self, host: Host) -> None:
        manifest = self._manifest
        for schema in manifest.tools():
            host.add_tool(schema, partial(self._tool, schema["name"]))
        for hook in manifest.hooks:
            host.add_hook(hook, self._hook(hook))
        for kind in manifest.middleware:
            host.ctx.register_middleware(kind, host.scoped(self._middleware(kind)))
        if command := manifest.command:
            host.add_command(command.name, self._command, command.description, command.hint)
            if manifest.views:
                host.add_cli_command(command.name, command.description, self._add_views, self._view)
        if manifest.reacts:
            host.on_reaction(host.scoped(self._hook("react")))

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
            app.reminder_footers.append(self._hook("under_a_reminder"))

    def claims(self, context: Context, reply: Reply, holder: LastQuestion) -> bool:
        companion = self._loaded()
        return bool(companion and companion.claims(context, reply, holder))

    def take(self, context: Context, reply: Reply, holder: LastQuestion) -> list[Notice]:
        return list(self._loaded().take(context, reply, holder))

    def is_open(self, context: Context, subject: str) -> bool:
        companion = self._loaded()
        return bool(companion and companion.is_open(context, subject))

    def press(self, context: Context, subject: str, choice: str) -> list[Notice]:
        return list(self._loaded().press(context, subject, choice))

    def _loaded(self) -> Any:
        with self._lock:
            if not self._was_tried:
                self._was_tried = True
                try:
                    self._companion = self._load()
                except Exception:
                    log.exception("The companion %s did not load", self._manifest.name)
            return self._companion

    def _failure(self) -> str:
        return host_text.companion_failed(self._manifest.name)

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
        return json.dumps({"ok": False, "error": self._failure()})

    def _command(self, text: str) -> str:
        companion = self._loaded()
        return str(companion.command(text)) if companion else f"⚠ {self._failure()}"

    def _add_views(self, parser: argparse.ArgumentParser) -> None:
        parser.set_defaults(number=None)
        commands = parser.add_subparsers(dest="view")
        for view in self._manifest.views:
            command = commands.add_parser(view.name, help=view.help)
            if view.number:
                command.add_argument("number", metavar=view.number, nargs="?", type=int)

    def _view(self, options: argparse.Namespace) -> None:
        if not (companion := self._loaded()):
            sys.exit(self._failure())
        companion.view(options.view or self._manifest.views[0].name, options.number)

    def _headings(self, context: Context) -> Sequence[Heading]:
        companion = self._loaded()
        return companion.headings(context) if companion else ()

    def _next_due(self, key: str, context: Context) -> datetime:
        companion = self._loaded()
        return companion.next_due(key, context) if companion else context.now

    def _observe(self, context: Context, notices: Sequence[Notice]) -> Sequence[Notice]:
        companion = self._loaded()
        return companion.observe(context, notices) if companion else ()

    def _jobs(self, settings: Settings) -> Iterable[Job]:
        companion = self._loaded()
        return companion.jobs(settings) if companion else ()

    def _run_job(self, key: str, context: Context) -> Any:
        # A failure is not sent every few minutes: the companion's command tells of it.
        companion = self._loaded()
        return companion.run_job(key, context) if companion else ""


FOLDER = Path(__file__).parents[1] / "companions"


@dataclass(frozen=True)
class Command:
    name: str
    description: str
    hint: str


@dataclass(frozen=True)
class View:
    """A subcommand of `hermes <command>`. The first is the default."""

    name: str
    help: str
    number: str | None = None  # what its one optional argument is called


@dataclass(frozen=True)
class Manifest:
    """The comments name what the loaded companion must have for each field."""

    name: str  # of its module, and of the setting that turns it on
    settings: Sequence[Setting]
    command: Command | None  # command(text)
    views: Sequence[View] = ()  # view(name, number)
    hooks: Sequence[str] = ()  # a method of each name
    middleware: Sequence[str] = ()  # likewise
    jobs: Sequence[str] = ()  # jobs(settings) and run_job(key, call)
    idles: Sequence[str] = ()  # the jobs that mostly have nothing to do: next_due(key, context)
    proofs: Sequence[str] = ()  # its tools whose results can prove a promise
    asks: bool = False  # the methods of `hearing.Asker` and of `ButtonAsker`
    observes: bool = False  # observe(call, notices)
    reacts: bool = False  # react(account, emoji)
    groups: bool = False  # headings(call) for the report, and under_a_reminder(call, promise)
    # Its data file. The module then has open_store(path), whose result can
    # back_up(today), and the two functions of `sections.Section`.
    store: str | None = None

    def tools(self) -> list[dict[str, Any]]:
        """scripts/schemas writes these from its `schemas()`. Each call goes to `tool(name, args)`."""
        file = FOLDER / f"{self.name}.tools.json"
        return list(json.loads(file.read_bytes())) if file.exists() else []


def find() -> list[Manifest]:
    return [_read(file) for file in sorted(FOLDER.glob("*.toml"))]


def _read(file: Path) -> Manifest:
    name, declared = file.stem, tomllib.loads(file.read_text(encoding="utf-8"))
    settings = [Setting(name, READERS["switch"], default=False, needs_restart=True)]
    for key, about in declared.pop("settings", {}).items():
        read = READERS[about["takes"]]
        moves_jobs = about.get("moves_jobs", False)
        settings.append(Setting(key, read, read(about["default"]), moves_jobs=moves_jobs, shown_with=name))
    command = declared.pop("command", None)
    views = [View(key, **about) for key, about in declared.pop("views", {}).items()]
    return Manifest(name, settings, Command(**command) if command else None, views, **declared)
