"""What the planner tells the model. It is English, whatever the owner's language."""

from __future__ import annotations

from ...core.planner.views import Pressing, Tracked
from ...display import catalogue, terms_text, wording
from ...display.planner import item_text, view_text
from ...display.wording import RenderContext
from ...flows.context import Context
from ...values.languages import ENGLISH
from . import goals, views

GUIDE = (
    "The planner_* tools (use Tool Search if they are not listed) keep goals, follow-ups, "
    "commitments and decisions. [N] is a planner id, and #N a promise's."
)


def for_turn(context: Context, *, with_guide: bool, with_goals: bool) -> str:
    render, lines = context.render(), [GUIDE] if with_guide else []
    with catalogue.speaking(ENGLISH):
        if with_goals and (tree := goals.tree(context)):
            lines += ["The user's goals:", *view_text.tree(tree, render)]
        if due := _pressing(views.pressing(context), render, context.settings.added["max_items"]):
            lines += ["Due in the planner:", *due]
        return wording.fit(lines)


def status(view: Tracked, render: RenderContext) -> str:
    with catalogue.speaking(ENGLISH):
        return "\n".join(view_text.tracked(view, render))


def _pressing(view: Pressing, render: RenderContext, most: int) -> list[str]:
    """Cards first, as a reply to one has to be recorded."""
    lines = [
        f"card {each.number} (id {each.id}) is open; record a reply with planner_card: "
        + wording.safe(each.text)
        for each in view.cards
    ]
    lines += [f"follow-up {each.id} was just sent: {wording.safe(each.text)}" for each in view.just_sent]
    lines += [f"{each.kind} {each.id}: {item_text.describe(each, render)}" for each in view.late]
    lines += [
        f"the user owes promise #{each.id}: {terms_text.label(each.terms_on(render.today), render.today)}"
        for each in view.owed
    ]
    return lines if len(lines) <= most else [*lines[:most], f"and {len(lines) - most} more"]
