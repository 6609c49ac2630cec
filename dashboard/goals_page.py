"""The planner's goal tree. It is imported only while the planner is on."""

from __future__ import annotations

from datetime import date

from ..companions.planner import goals
from ..core.planner.views import Branch
from ..display import tab_goal_text, wording
from ..display.planner import item_text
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
        "horizon_text": item_text.horizon(goal.horizon),
        "facts": tab_goal_text.facts(branch),
        "promises": [today_page.heading(each, today) for each in branch.promises],
        "children": [_branch(each, today) for each in branch.children],
    }
