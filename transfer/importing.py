"""History in. An import is all or nothing, adds nothing twice, and never makes a debt."""

from __future__ import annotations

from pathlib import Path

from ..display import wording
from ..errors import Refused
from ..flows import owner
from ..flows.context import Context
from ..terms import MAX_OPEN
from . import merging, restoring, shapes, summary
from .json_snapshot import Snapshot
from .parsed import Request
from .sections import Sections


def run(
    context: Context, path: Path, request: Request, sections: Sections, *, is_preview: bool = False
) -> str:
    owner.require_reader(context)  # before any message quotes the file
    found = shapes.read(path, request)
    if isinstance(found, Snapshot):
        return (restoring.preview if is_preview else restoring.restore)(context, found, sections)
    if not found.habits or (found.unusable and not any(habit.checks for habit in found.habits)):
        raise Refused(summary.nothing_usable(found))
    if len(found.habits) > 10 * MAX_OPEN:
        raise Refused(f"That file names {len(found.habits):,} promises, and at most {MAX_OPEN} can be open.")
    if is_preview:
        return summary.of_preview(found, merging.preview(context, found), context.today)
    request.progress(f"Saving {wording.count(sum(len(each.checks) for each in found.habits), 'day')}")
    return summary.of_import(found, merging.merge(context, found), context.today)
