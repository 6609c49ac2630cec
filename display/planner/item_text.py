"""An item, or a change to it, in words."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...core.planner.items import Commitment, Decision, Goal, Horizon, Item, Status, Timed
from ...core.planner.notices import Edit
from .. import wording
from ..catalogue import _, pgettext
from ..wording import RenderContext

_STOPS = tuple(".?!…\u3002\uff1f\uff01")


def name(item: Item) -> str:
    return wording.safe(item.text, 80)


def title(item: Item) -> str:
    match item:
        case Goal():
            return _("Goal {id}", id=item.id)
        case Decision():
            return _("Decision {id}", id=item.id)
        case Commitment():  # "commitment" would be taken for a promise
            # Translators: in the planner, an "item" is something that another person owes the owner.
            return _("Item {id}", id=item.id)
    # Translators: a follow-up is a text that the planner sends the owner at a set time.
    return _("Follow-up {id}", id=item.id)


def horizon(length: Horizon) -> str:
    return {
        "life": pgettext("a goal's horizon", "life"),
        "year": pgettext("a goal's horizon", "year"),
        "quarter": pgettext("a goal's horizon", "quarter"),
        "week": pgettext("a goal's horizon", "week"),
    }[length]


def goal_status(goal: Goal) -> str:
    """Empty while it is open."""
    return {
        "paused": pgettext("a goal's status", "paused"),
        "done": pgettext("a goal's status", "done"),
        "dropped": pgettext("a goal's status", "dropped"),
    }.get(goal.status, "")


def sentence(text: str) -> str:
    """For a message that ends on the owner's own text, which may bring its own stop."""
    return text if text.endswith(_STOPS) else pgettext("with a full stop", "{text}.", text=text)


def with_reason(text: str, reason: str) -> str:
    """The reason may bring its own "because" and its own stop."""
    if not reason:
        return text
    reason = re.sub("(?i)^because ", "", wording.safe(reason)).rstrip(".\u3002")
    # Translators: {reason} is in the owner's own words, in any form. "{text} (reason: {reason})" is safest.
    return _("{text}, because {reason}", text=text, reason=reason)


def due(item: Timed, render: RenderContext, *, in_full: bool) -> str:
    if isinstance(item, Commitment) and item.is_whole_day:
        day = item.due.astimezone(render.zone).date()
        return render.full_day(day) if in_full else render.day(day)
    return render.full_moment(item.due) if in_full else render.moment(item.due)


def describe(item: Item, render: RenderContext, *, in_full: bool = False) -> str:
    """A question names its day in full."""
    text = wording.safe(item.text)
    if isinstance(item, Goal):
        facts = wording.listed(filter(None, (horizon(item.horizon), goal_status(item))))
        return with_reason(wording.noted(text, facts), item.reason)
    if not isinstance(item, Timed):
        return text
    when = due(item, render, in_full=in_full)
    match item:
        case Commitment():
            return _(
                "Waiting on {person}: {text}, by {when}", person=wording.safe(item.who), text=text, when=when
            )
        case Decision(needs_choice=True):
            return _("{decision}, which you want to revise", decision=text)
        case Decision():
            if item.earlier:
                text = _("{choice} (was: {earlier})", choice=text, earlier=wording.safe(item.earlier[-1], 80))
            return _("{decision}; review {when}", decision=with_reason(text, item.reason), when=when)
    return f"{text} · {when}" if text.endswith(_STOPS) else wording.listed([text, when])


def changes(edit: Edit, render: RenderContext) -> Iterator[str]:
    """Each as something to do to it."""
    before, after = edit.before, edit.after
    if after.status != before.status and (after.is_closed or isinstance(after, Goal)):
        yield _set_status(after.status)
    if after.text != before.text:
        # Translators: the planner's changes are listed in a question: 'Goal 3, "Write": pause it and …?'
        # "It" may be a goal, a follow-up, an item or a decision, so use no pronoun that has a gender.
        yield pgettext("planner change", "change it to {text}", text=wording.quoted(after.text, 500))
    if isinstance(after, Decision) and after.needs_choice:
        yield pgettext("planner change", "mark it to be revised")
    if _reason(after) not in ("", _reason(before)):
        yield pgettext(
            "planner change", "note the reason {reason}", reason=wording.quoted(_reason(after), 500)
        )
    if isinstance(after, Timed) and isinstance(before, Timed) and after.due != before.due:
        if isinstance(after, Decision):
            yield pgettext("planner change", "review it on {day}", day=due(after, render, in_full=True))
        else:
            yield pgettext("planner change", "move it to {day}", day=due(after, render, in_full=True))
    if edit.under:
        yield pgettext(
            "planner change", "put it under the goal {goal}", goal=wording.quoted(edit.under.text, 80)
        )
    if edit.attached:
        yield pgettext(
            "planner change", "attach the promise {name}", name=wording.quoted(edit.attached.what, 80)
        )
    if edit.follow_up:
        yield pgettext("planner change", "ask about it on {day}", day=render.full_moment(edit.follow_up))


def check_on(goal: Goal) -> str:
    """The text of a goal's own follow-up."""
    return _("How is it going with: {goal}?", goal=goal.text[:400])


def goal_line(goal: Goal) -> str:
    return _("Goal: {goal}", goal=name(goal))


def _set_status(status: Status) -> str:
    return {
        "open": pgettext("planner change", "take it up again"),
        "paused": pgettext("planner change", "pause it"),
        "dropped": pgettext("planner change", "drop it"),
        "kept": pgettext("planner change", "keep it"),
    }.get(status, pgettext("planner change", "mark it done"))


def _reason(item: Item) -> str:
    return item.reason if isinstance(item, Goal | Decision) else ""
