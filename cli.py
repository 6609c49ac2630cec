"""`hermes promises`. An agent can run it, so it only reads, exports and schedules."""

from __future__ import annotations

import argparse
import sys
from datetime import date, timedelta
from pathlib import Path

from .core.errors import Refused
from .core.speakers import Role, Speaker
from .display import heatmap, list_text, log_text, refusals, report_text, upkeep_text
from .doors import cli_arguments, doctor, upkeep_commands
from .doors.app import App
from .flows import histories
from .flows.views import overview, report
from .storage.database import new_file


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
            built = report.build(call, week)
            if built is None:
                return report_text.NOTHING_DUE
            return report_text.message(built, call.scene(), app.headings(call))
        case "log":
            days = cli_arguments.WINDOWS[options.window]
            since = date.min if days is None else call.today - timedelta(days - 1)
            return (
                "\n".join(log_text.lines(overview.log(call, options.id, since), call.today)) or log_text.EMPTY
            )
        case "chart":
            return heatmap.as_text(overview.panels(call, options.id))
        case "export":
            from .transfer import exporting

            path = options.output or Path(f"promises-{call.today}.{options.kind}")
            if path.exists():
                raise refusals.file_exists(str(path))
            with new_file(path) as scratch:
                scratch.write_bytes(exporting.build(call, options.kind, app.sections))
            return upkeep_text.exported(options.kind, str(path))
        case "doctor":
            return doctor.report(app, call)
        case "setup":
            return upkeep_commands.install(app, call, options.deliver, is_this_chat=False)
    return "\n".join(list_text.lines(overview.listing(call), call.scene()))
