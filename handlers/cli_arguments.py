"""The arguments of `hermes promises`. Hermes asks for them on every start."""

from __future__ import annotations

import argparse
from pathlib import Path

WINDOWS = {"7d": 7, "30d": 30, "all": None}


def add(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(dest="view", metavar="{list,week,log,chart,export,setup,doctor}")
    commands.add_parser("list", help="promises, scores and debts (the default)")
    commands.add_parser("week", help="the weekly report").add_argument("which", nargs="?", choices=["last"])
    log = commands.add_parser("log", help="each entry, with its quote or proof")
    log.add_argument("window", nargs="?", choices=WINDOWS, default="7d")
    log.add_argument("--id", type=int, help="only this promise")
    commands.add_parser("chart", help="a calendar, as text").add_argument("id", nargs="?", type=int)
    export = commands.add_parser("export", help="write the history to a file")
    export.add_argument("kind", nargs="?", choices=["json", "csv"], default="json")
    export.add_argument("-o", "--output", type=Path, help="default: promises-<date>.<kind>")
    setup = commands.add_parser("setup", help="schedule the check-in and the report")
    setup.add_argument("--deliver", help="a cron target, such as telegram:<chat id>")
    commands.add_parser("doctor", help="what works on this Hermes")
