"""`hermes promises`. An agent can run it, so it only reads, exports and schedules."""

from __future__ import annotations

import argparse
import sys
from datetime import date, timedelta
from pathlib import Path

from .core.speakers import Role, Speaker
from .display import admin_text, command_refusals, heatmap, list_text, log_text, report_text
from .errors import Refused
from .flows import histories
from .flows.views import overview, report
from .handlers import cli_arguments
from .handlers.app import App
from .handlers.commands import admin, doctor
from .storage.database import new_file


def run(app: App, options: argparse.Namespace) -> None:
    try:
        print(_text(app, options))
    except (Refused, OSError) as error:
        sys.exit(str(error))


def _text(app: App, options: argparse.Namespace) -> str:
    context = app.context(Speaker(Role.JOB))
    match options.view:
        case "week":
            week = report.last_week(context) if options.which else histories.this_week(context)
            built = report.build(context, week)
            if built is None:
                return report_text.nothing_due()
            return report_text.message(built, context.render(), app.headings(context))
        case "log":
            days = cli_arguments.WINDOWS[options.window]
            since = date.min if days is None else context.today - timedelta(days - 1)
            return (
                "\n".join(log_text.lines(overview.log(context, options.id, since), context.today))
                or log_text.empty()
            )
        case "chart":
            return heatmap.as_text(overview.panels(context, options.id))
        case "export":
            from .transfer import exporting

            path = options.output or Path(f"promises-{context.today}.{options.kind}")
            if path.exists():
                raise command_refusals.file_exists(str(path))
            content, left_out = exporting.build(context, options.kind, app.sections)
            with new_file(path) as scratch:
                scratch.write_bytes(content)
            return admin_text.exported(options.kind, str(path), left_out)
        case "doctor":
            return doctor.report(app, context)
        case "setup":
            return admin.install(app, context, options.deliver, is_this_chat=False)
    return "\n".join(list_text.lines(overview.listing(context), context.render()))
