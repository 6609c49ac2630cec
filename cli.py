"""`hermes promises`. An agent can run it, so it only reads, exports and schedules."""

from __future__ import annotations

import argparse
import sys
from datetime import date, timedelta
from pathlib import Path

from . import cli_arguments, grids, histories, overview, report, upkeep
from .app import App
from .database import new_file
from .errors import Refused
from .speakers import Role, Speaker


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
            days = cli_arguments.WINDOWS[options.window]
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
