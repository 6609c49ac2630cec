"""History in. An import is all or nothing, adds nothing twice, and never makes a debt."""

from __future__ import annotations

from pathlib import Path

from ..display import import_text
from ..flows import histories, owner
from ..flows.context import Context
from . import merging, restoring, shapes
from .json_snapshot import Snapshot
from .parsed import Request
from .sections import Sections


class NeedsAYes(Exception):
    """With the question."""


def run(
    context: Context, path: Path, request: Request, sections: Sections, agreed: str | None, is_preview: bool
) -> str:
    owner.require_reader(context)  # before any message quotes the file
    if isinstance(found := shapes.read(path, request), Snapshot):
        return restoring.restore(context, found, sections, is_preview=is_preview)
    with context.ledger.transaction():
        made = merging.plan(context, found)
        if is_preview:
            return import_text.preview(made, context.today)
        if made.needs_a_yes and (question := import_text.question(made, context.today)) != agreed:
            raise NeedsAYes(question)
        made = merging.save(context, made)
    histories.tally_all(context)
    return import_text.done(made, context.today)
