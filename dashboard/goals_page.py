"""The planner's goal tree. It is imported only while the planner is on."""

from __future__ import annotations

from datetime import date

from ..companions.planner import goals
from ..core.planner.views import Branch
from ..display import wording
from ..flows.context import Context
from . import today_page
from .days import Json


def of(context: Context) -> Json:
    return {"goals": [_branch(each, context.today) for each in goals.tree(context)]}


def _branch(branch: Branch, today: date) -> Json:
    goal = branch.goal
    return {
        "id": goal.id,
        "title": wording.one_line(goal.text),
        "horizon": goal.horizon,
        "facts": _facts(branch),
        "promises": [today_page.heading(each, today) for each in branch.promises],
        "children": [_branch(each, today) for each in branch.children],
    }


def _facts(branch: Branch) -> list[str]:
    goal = branch.goal
    facts: list[str] = []
    if goal.status != "open":
        facts.append(goal.status)
    if goal.reason:
        facts.append(f"because {wording.one_line(goal.reason)}")
    if branch.due:
        facts.append(f"by {wording.date_of(branch.due)}")
    if branch.done:
        facts.append(f"{branch.done} of {wording.count(branch.done + len(branch.children), 'goal')} done")
    return facts
