"""`hermes promises`. An agent can run it, so it only reads, exports and schedules."""

from __future__ import annotations

import argparse
import sys
from datetime import date, timedelta
from pathlib import Path

from . import grids, histories, overview, report, upkeep
from .app import App
from .call import Role, Speaker
from .database import new_file
from .errors import Refused

_WINDOWS = {"7d": 7, "30d": 30, "all": None}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(dest="view", metavar="{list,week,log,chart,export,setup}")
    commands.add_parser("list", help="promises, scores and debts (the default)")
    commands.add_parser("week", help="the weekly report").add_argument("which", nargs="?", choices=["last"])
    log = commands.add_parser("log", help="each entry, with its quote or proof")
    log.add_argument("window", nargs="?", choices=_WINDOWS, default="7d")
    log.add_argument("--id", type=int, help="only this promise")
    commands.add_parser("chart", help="a calendar, as text").add_argument("id", nargs="?", type=int)
    export = commands.add_parser("export", help="write the history to a file")
    export.add_argument("kind", nargs="?", choices=["json", "csv"], default="json")
    export.add_argument("-o", "--output", type=Path, help="default: promises-<date>.<kind>")
    setup = commands.add_parser("setup", help="schedule the check-in and the report")
    setup.add_argument("--deliver", help="a cron target, such as telegram:<chat id>")


def run(app: App, options: argparse.Namespace) -> None:
    try:
        print(_text(app, options))
    except (Refused, OSError) as error:
        sys.exit(str(error))


def _text(app: App, options: argparse.Namespace) -> str:
    call = app.call(Speaker(Role.JOB))
    match options.view:
        case "week":
            week = report.last_week(call) if options.which else histories.this_week(call)
            return report.build(call, week) or "Nothing was due that week."
        case "log":
            days = _WINDOWS[options.window]
            since = date.min if days is None else call.today - timedelta(days - 1)
            return "\n".join(overview.log(call, options.id, since)) or "No entries."
        case "chart":
            return grids.as_text(overview.panels(call, options.id))
        case "export":
            from . import exports

            path = options.output or Path(f"promises-{call.today}.{options.kind}")
            if path.exists():
                raise Refused(f"{path} already exists. Name a new file with --output.")
            with new_file(path) as scratch:
                scratch.write_bytes(exports.build(call, options.kind))
            return f"Written to {path}"
        case "setup":
            return upkeep.install(app, call, options.deliver, str(options.deliver))
    return "\n".join(overview.listing(call))
