"""What each companion registers and can be set to, read without importing it."""

from __future__ import annotations

import json
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..core.settings import READERS, Setting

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
    idles: Sequence[str] = ()  # the jobs that mostly have nothing to do: next_due(key, call)
    proofs: Sequence[str] = ()  # its tools whose results can prove a promise
    asks: bool = False  # the methods of `hearing.Asker` and of `ButtonAsker`
    observes: bool = False  # observe(call, notices)
    reacts: bool = False  # react(account, emoji)
    groups: bool = False  # headings(call), for the promises in the report
    # Its data file. The module then has open_annex(path), whose result can
    # back_up(today), and the two functions of `sections.Section`.
    annex: str | None = None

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
