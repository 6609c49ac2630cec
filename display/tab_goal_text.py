"""What the tab says of a goal of the planner."""

from __future__ import annotations

from ..core.planner.views import Branch
from . import wording
from .catalogue import _
from .planner import item_text, view_text


def facts(branch: Branch) -> list[str]:
    goal, shown = branch.goal, []
    if status := item_text.goal_status(goal):
        shown.append(status)
    if goal.reason:
        # Translators: {reason} is in the owner's own words, in any form. "reason: {reason}" is safest.
        shown.append(_("because {reason}", reason=wording.one_line(goal.reason)))
    if branch.due:
        shown.append(_("by {date}", date=wording.date_of(branch.due)))
    if branch.done:
        shown.append(view_text.goals_done(branch))
    return shown
