"""What the tab says of a goal of the planner."""

from __future__ import annotations

from ..core.planner.views import Branch
from . import wording
from .catalogue import _, ngettext
from .planner import item_text


def facts(branch: Branch) -> list[str]:
    goal, shown = branch.goal, []
    if status := item_text.goal_status(goal):
        shown.append(status)
    if goal.reason:
        # Translators: {reason} is in the owner's own words, in any form. "reason: {reason}" is safest.
        shown.append(_("because {reason}", reason=wording.one_line(goal.reason)))
    if branch.due:
        shown.append(_("by {date}", date=wording.date_of(branch.due)))
    if done := branch.done:
        count = done + len(branch.children)
        shown.append(
            ngettext("{done} of {count} goal done", "{done} of {count} goals done", count, done=done)
        )
    return shown
