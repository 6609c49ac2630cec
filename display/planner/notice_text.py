"""A sentence for each of the planner's notices, and for each message of the pulse its cause."""

from __future__ import annotations

from ...core import settings
from ...core.notices import Notice
from ...core.planner import notices
from ...core.planner.items import Commitment, Decision, Goal
from .. import wording
from ..notice_text import say as say
from ..wording import RenderContext
from . import item_text
from .item_text import describe, name, sentence


@say.register
def _save(question: notices.SaveItem, render: RenderContext) -> str:
    item, more = question.new.after, item_text.changes(question.new, render)
    text = ", and ".join([describe(item, render, in_full=True), *more])
    return f"Save this {item.noun}: {text}?"


@say.register
def _under_goal(asked: notices.UnderGoal, render: RenderContext) -> str:
    return f"{sentence(f'This goes under the goal {name(asked.goal)}')} {say(asked.question, render)}"


@say.register
def _edit(question: notices.EditItem, render: RenderContext) -> str:
    item = question.edit.before
    what = wording.joined(list(item_text.changes(question.edit, render)))
    return f"{item.noun.capitalize()} {item.id}, {wording.quoted(item.text, 80)}: {what}?"


@say.register
def _settle(question: notices.SettleCard, render: RenderContext) -> str:
    card, does = question.shown.card, item_text.effect(question.shown, render)
    about = f"Card {card.number}, {wording.quoted(card.text, 500)}"
    if question.answer == "skip":
        return f"{about}: skip it?"
    if question.answer == "no":
        return f"{about}: turn it down?"
    return f"{about}: agree to it, and {does}?" if does else f"{about}: agree to it?"


@say.register
def _saved(notice: notices.Saved, render: RenderContext) -> str:
    return sentence(f"Saved {notice.item.noun} {notice.item.id}: {describe(notice.item, render)}")


@say.register
def _edited(notice: notices.Edited, render: RenderContext) -> str:
    edit = notice.edit
    item, title = edit.after, f"{edit.after.noun} {edit.after.id}"
    if item.is_closed:
        text = sentence(f"{title.capitalize()} is {item.status}: {wording.safe(item.text)}")
        if notice.follow_ups:
            text += f" Its {wording.count(notice.follow_ups, 'follow-up')} will not be sent."
        return text
    if isinstance(item, Decision) and item.needs_choice:
        return f"What is the new choice? Tell me, or type `/planner decision {item.id} revise <choice>`."
    if item == edit.before and isinstance(item, Goal) and not edit.follow_up:
        return sentence(f"Noted progress on {title}: {name(item)}")
    lines, described = [], describe(item, render)
    if edit.under:
        described += f", under {name(edit.under)}"
    if edit.attached is None or described != describe(edit.before, render):
        lines.append(f"Updated {title}: {described}")
    if edit.attached:
        lines.append(f"The promise {render.name(edit.attached)} is now under {title}: {name(item)}")
    if notice.follow_ups and item.status == "open":
        lines.append(f"Its {wording.count(notice.follow_ups, 'follow-up')} will be sent after all")
    return "\n".join(map(sentence, lines))


@say.register
def _is_scored(_: notices.IsScored, render: RenderContext) -> str:
    return "What you owe is a promise, so it counts in your score."


@say.register
def _jobs_set_up(notice: notices.JobsSetUp, _: RenderContext) -> str:
    lines = ["Reminders, the morning brief and check-ins now come to this chat."]
    if not notice.has_chat:
        lines = [
            "Reminders now go to Hermes's home channel. To get them in a chat, type /promises setup there."
        ]
    if not notice.is_ticking:
        lines.append("⚠ They are only sent while `hermes gateway` is running.")
    return "\n".join(lines)


@say.register
def _asked(notice: notices.CardAsked, render: RenderContext) -> str:
    card = notice.shown.card
    text = item_text.card(notice.shown, render, takes_a_bare_word=card.stands_alone)
    if card.asks < 2:
        return text
    return f"Still yours to decide. I will not ask again.\n{text}" if card.waits else f"Still open. {text}"


@say.register
def _answered(notice: notices.CardAnswered, render: RenderContext) -> str:
    card, does = notice.shown.card, item_text.effect(notice.shown, render)
    text = f"Card {card.number}, {'skipped' if notice.answer == 'skip' else notice.answer}: {name(card)}"
    return f"{text}\nDone: {does}." if does and notice.answer == "yes" else text


@say.register
def _decided(notice: notices.CardDecided, render: RenderContext) -> str:
    outcome = _answered(notices.CardAnswered(notice.shown, notice.shown.card.default), render)
    return f"No answer, so I went with my recommendation.\n{outcome}"


@say.register
def _lapsed(notice: notices.CardLapsed, _: RenderContext) -> str:
    card = notice.shown.card
    return f"The moment for card {card.number} has passed, so nothing was changed: {name(card)}"


@say.register
def _withdrawn(notice: notices.CardWithdrawn, _: RenderContext) -> str:
    card = notice.shown.card
    return f"Card {card.number} needs no answer now: {name(card)}"


@say.register
def _held(notice: notices.CardHeld, _: RenderContext) -> str:
    card = notice.shown.card
    return (
        f"Card {card.number} now waits for your answer: {sentence(name(card))} "
        f"Reply `card {card.number} yes` or `card {card.number} no`."
    )


@say.register
def _not_answered(notice: notices.CardNotAnswered, _: RenderContext) -> str:
    card = notice.shown.card
    return (
        f"Card {card.number} is still open: {sentence(name(card))} "
        f"If you meant that, reply `card {card.number} {notice.answer}`."
    )


@say.register
def _card_or_checkin(notice: notices.CardOrCheckIn, _: RenderContext) -> str:
    said = wording.safe(notice.said, 60)
    return (
        "That could be for a card or for the check-in, so I saved nothing. "
        f"Send `card {said}` or `/promises answer {said}`."
    )


@say.register
def _fell_due(notice: notices.FellDue, _: RenderContext) -> str:
    item, text = notice.item, wording.safe(notice.item.text)
    if isinstance(item, Commitment):
        owed = sentence(f"Still waiting on {wording.safe(item.who)}: {text}")
        return f"{owed}\nIf it has come: `/planner done [{item.id}]`"
    if isinstance(item, Decision):
        review = sentence(f"Time to review: {text}{item_text.because(item.reason)}")
        return f"{review}\n`/planner decision {item.id} keep`, or `revise` with the new choice"
    return f"⏰ {text}"


@say.register
def _still(notice: notices.GoalIsStill, render: RenderContext) -> str:
    goal, since = notice.goal, render.day(notice.since.astimezone(render.zone).date())
    reason = f" Your reason: {sentence(wording.safe(goal.reason))}" if goal.reason else ""
    return (
        f"No movement on '{name(goal)}' since {since}.{reason} What is the next step?\n"
        f"If it is finished: `/planner done [{goal.id}]`"
    )


@say.register
def _rolled_over(notice: notices.GoalRolledOver, _: RenderContext) -> str:
    goal = notice.goal
    return (
        f"'{name(goal)}' rolls over into this week, its week {notice.week}.\n"
        f"If it should not: `/planner done [{goal.id}]` or `/planner drop [{goal.id}]`"
    )


def footer(goal: Goal | None, event: int) -> str:
    return f"Goal: {name(goal)} · /planner why {event}" if goal else f"/planner why {event}"


def reminder(promise: int) -> str:
    """By its number, as the planner outlives a promise that is erased."""
    return f"A reminder of promise #{promise}."


REMINDER_CAUSE = "You asked to be reminded of that promise, and it was still open."


def cause(notice: Notice, render: RenderContext) -> str:
    """It is read on a later day, so each day is named in full."""
    match notice:
        case notices.FellDue(item):
            return (
                f"The {item.noun} {item.id} was due {item_text.due(item, render, in_full=True)}. It was made "
                f"{render.full_moment(item.at)}, from: {wording.quoted(item.quote, 200)}"
            )
        case notices.GoalIsStill(goal, since):
            still = f"This {goal.horizon} goal had not moved since {render.full_moment(since)}."
            return f"{still} It gets one nudge until it does."
        case notices.GoalRolledOver():
            return "Its week had ended, and it was still open."
        case notices.CardAsked(shown) if shown.card.asks == 1:
            return f"The agent made this card {render.full_moment(shown.card.at)}."
        case notices.CardAsked():
            return "The card had no answer, and is asked a second time."
        case notices.CardDecided(_, timeout):
            waited = settings.spell("card_timeout", timeout)
            return f"This low-stakes card was asked twice, and had no answer for {waited} after each."
        case notices.CardLapsed():
            return "What the card offered could no longer be done."
    raise NotImplementedError(f"{type(notice).__name__} has no cause")
