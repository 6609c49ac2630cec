"""What `/planner why` says. A cause is stored with its message, in the language of that day."""

from __future__ import annotations

from ...core import settings
from ...core.notices import Notice
from ...core.planner import notices
from ...core.planner.items import Commitment, Decision, Goal, Timed
from ...core.planner.views import Why
from .. import wording
from ..catalogue import _
from ..wording import RenderContext
from . import item_text


def why(view: Why, render: RenderContext) -> str:
    event = view.event
    lines = [
        _("Message {id}, {when}: {text}", id=event.id, when=render.moment(event.at), text=event.text),
        _("Why: {cause}", cause=event.cause),
    ]
    if view.lineage:
        goals = " → ".join(item_text.describe(goal, render) for goal in view.lineage)
        # Translators: "it" is a message that the planner sent.
        lines.append(_("It serves: {goals}", goals=goals))
    return "\n".join(lines)


def footer(goal: Goal | None, event: int) -> str:
    command = f"/planner why {event}"
    return f"{item_text.goal_line(goal)} · {command}" if goal else command


def reminder(promise: int) -> str:
    """By its number, as the planner outlives a promise that is erased."""
    return _("A reminder of promise #{id}.", id=promise)


def reminder_cause() -> str:
    return _("You asked to be reminded of that promise, and it was still open.")


def brief() -> str:
    return _("The morning brief.")


def brief_cause() -> str:
    # Translators: "it" is the morning brief.
    return _("It is sent at {setting}, on a day that has something in it.", setting="brief_at")


def cause(notice: Notice, render: RenderContext) -> str:
    """It is read on a later day, so each day is named in full."""
    match notice:
        case notices.FellDue(item):
            return _fell_due(item, render)
        case notices.GoalIsStill(goal, since) if goal.horizon == "week":
            return _(
                "This week goal had not moved since {day}. It gets one nudge until it does.",
                day=render.full_moment(since),
            )
        case notices.GoalIsStill(since=since):
            return _(
                "This quarter goal had not moved since {day}. It gets one nudge until it does.",
                day=render.full_moment(since),
            )
        case notices.GoalRolledOver():
            # Translators: "it" is a goal.
            return _("Its week had ended, and it was still open.")
        case notices.CardAsked(shown) if shown.card.asks == 1:
            return _("The agent made this card {day}.", day=render.full_moment(shown.card.at))
        case notices.CardAsked():
            return _("The card had no answer, and is asked a second time.")
        case notices.CardDecided(timeout=timeout):
            return _(
                "This low-stakes card was asked twice, and had no answer for {duration} after each.",
                duration=settings.spell("card_timeout", timeout),
            )
        case notices.CardLapsed():
            return _("What the card offered could no longer be done.")
    raise NotImplementedError(f"{type(notice).__name__} has no cause")


def _fell_due(item: Timed, render: RenderContext) -> str:
    slots = {
        "id": item.id,
        "day": item_text.due(item, render, in_full=True),
        "earlier_day": render.full_moment(item.at),
        "quote": wording.quoted(item.quote, 200),
    }
    match item:
        case Decision():
            return _("The decision {id} was due {day}. It was made {earlier_day}, from: {quote}", **slots)
        case Commitment():
            return _("The item {id} was due {day}. It was made {earlier_day}, from: {quote}", **slots)
    return _("The follow-up {id} was due {day}. It was made {earlier_day}, from: {quote}", **slots)
