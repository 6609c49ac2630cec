"""An item, a change to it, or a card, in words."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...core.planner.items import Answer, Card, Commitment, Decision, Goal, Item, Timed
from ...core.planner.notices import Edit, Shown
from .. import wording
from ..wording import RenderContext


def name(item: Item) -> str:
    return wording.safe(item.text, 80)


def sentence(text: str) -> str:
    """The owner's own text may bring its own stop."""
    return text if text.endswith((".", "?", "!", "…")) else f"{text}."


def because(reason: str) -> str:
    """The reason may bring its own "because" and its own stop."""
    text = re.sub("(?i)^because ", "", wording.safe(reason)).rstrip(".")
    return f", because {text}" if reason else ""


def due(item: Timed, render: RenderContext, *, in_full: bool) -> str:
    if isinstance(item, Commitment) and item.is_whole_day:
        day = item.due.astimezone(render.zone).date()
        return render.full_day(day) if in_full else render.day(day)
    return render.full_moment(item.due) if in_full else render.moment(item.due)


def describe(item: Item, render: RenderContext, *, in_full: bool = False) -> str:
    """A question names its day in full."""
    text = wording.safe(item.text)
    match item:
        case Goal():
            status = "" if item.status == "open" else f", {item.status}"
            return f"{text} ({item.horizon}{status}){because(item.reason)}"
        case Commitment():
            return f"Waiting on {wording.safe(item.who)}: {text}, by {due(item, render, in_full=in_full)}"
        case Decision(needs_choice=True):
            return f"{text}, which you want to revise"
        case Decision():
            before = f" (was: {wording.safe(item.earlier[-1], 80)})" if item.earlier else ""
            return f"{text}{before}{because(item.reason)}; review {due(item, render, in_full=in_full)}"
        case Timed():
            gap = " ·" if text.endswith(("?", "!", ".")) else ","
            return f"{text}{gap} {due(item, render, in_full=in_full)}"
    return text


def changes(edit: Edit, render: RenderContext) -> Iterator[str]:
    """Each as something to do to it."""
    before, after = edit.before, edit.after
    if after.status != before.status and (after.is_closed or isinstance(after, Goal)):
        verbs = {"open": "take it up again", "paused": "pause it", "dropped": "drop it", "kept": "keep it"}
        yield verbs.get(after.status, "mark it done")
    if after.text != before.text:
        yield f"change it to {wording.quoted(after.text, 500)}"
    if isinstance(after, Decision) and after.needs_choice:
        yield "mark it to be revised"
    if _reason(after) not in ("", _reason(before)):
        yield f"note the reason {wording.quoted(_reason(after), 500)}"
    if isinstance(after, Timed) and isinstance(before, Timed) and after.due != before.due:
        verb = "review it on" if isinstance(after, Decision) else "move it to"
        yield f"{verb} {due(after, render, in_full=True)}"
    if edit.under:
        yield f"put it under the goal {wording.quoted(edit.under.text, 80)}"
    if edit.attached:
        yield f"attach the promise {wording.quoted(edit.attached.what, 80)}"
    if edit.follow_up:
        yield f"ask about it on {render.full_moment(edit.follow_up)}"


def check_on(goal: Goal) -> str:
    """The text of a goal's own follow-up."""
    return f"How is it going with: {goal.text[:400]}?"


def heading(card: Card) -> str:
    """A reply that quotes this is a reply to that card."""
    return f"Card {card.number}: {wording.safe(card.text)[:40]}"


def effect(shown: Shown, render: RenderContext) -> str | None:
    does, target = shown.card.effect, shown.target
    if does is None:
        return None
    if does.kind == "set_goal_status" and target:
        return f"mark the goal '{name(target)}' as {does.text}"
    assert does.due is not None
    if target:
        return f"move '{name(target)}' to {render.full_moment(does.due)}"
    return f"add the follow-up '{wording.safe(does.text, 80)}' for {render.full_moment(does.due)}"


def card(shown: Shown, render: RenderContext, *, takes_a_bare_word: bool = False) -> str:
    asked, does = shown.card, effect(shown, render)
    named, silence = f"card {asked.number}", "It waits for you."
    if shown.decided_at:
        silence = f"With no answer by {render.moment(shown.decided_at)}, I will go with that."
    lines = [
        f"Card {asked.number}: {wording.safe(asked.text)}",
        f"Goal: {name(shown.goal)}" if shown.goal else "",
        f"Yes will {does}." if does else "",
        f"I recommend {asked.default}. {silence}",
        "Reply yes, no or skip."
        if takes_a_bare_word
        else f"Reply `{named} yes`, `{named} no` or `{named} skip`.",
    ]
    return "\n".join(filter(None, lines))


def button(card: Card, answer: Answer) -> str:
    return f"Card {card.number}: {answer}"


def _reason(item: Item) -> str:
    return item.reason if isinstance(item, Goal | Decision) else ""
