"""A sentence for each of the planner's notices."""

from __future__ import annotations

from ...core.planner import notices
from ...core.planner.items import Commitment, Decision, Goal, Item
from .. import wording
from ..catalogue import _, ngettext, pgettext
from ..notice_text import say as say
from ..wording import RenderContext
from . import card_text, item_text
from .item_text import describe, name, sentence


@say.register
def _save(question: notices.SaveItem, render: RenderContext) -> str:
    item = question.new.after
    text = describe(item, render, in_full=True)
    for change in item_text.changes(question.new, render):
        # Translators: inside "Save this goal: …?". A change is such as 'attach the promise "Run"'.
        text = _("{text}, and {change}", text=text, change=change)
    match item:
        case Goal():
            return _("Save this goal: {text}?", text=text)
        case Decision():
            return _("Save this decision: {text}?", text=text)
        case Commitment():
            return _("Save this item: {text}?", text=text)
    return _("Save this follow-up: {text}?", text=text)


@say.register
def _under_goal(asked: notices.UnderGoal, render: RenderContext) -> str:
    place = sentence(_("This goes under the goal {goal}", goal=name(asked.goal)))
    return wording.sentences(place, say(asked.question, render))


@say.register
def _edit(question: notices.EditItem, render: RenderContext) -> str:
    item = question.edit.before
    # Translators: 'Goal 3, "Write": pause it?'
    return _(
        "{title}, {text}: {changes}?",
        title=item_text.title(item),
        text=wording.quoted(item.text, 80),
        changes=wording.joined(list(item_text.changes(question.edit, render))),
    )


@say.register
def _settle(question: notices.SettleCard, render: RenderContext) -> str:
    number, text = question.shown.card.number, wording.quoted(question.shown.card.text, 500)
    if question.answer == "skip":
        return _("Card {number}, {text}: skip it?", number=number, text=text)
    if question.answer == "no":
        return _("Card {number}, {text}: turn it down?", number=number, text=text)
    if action := card_text.effect(question.shown, render):
        return _("Card {number}, {text}: agree to it ({action})?", number=number, text=text, action=action)
    return _("Card {number}, {text}: agree to it?", number=number, text=text)


@say.register
def _saved(notice: notices.Saved, render: RenderContext) -> str:
    id, text = notice.item.id, describe(notice.item, render)
    match notice.item:
        case Goal():
            return sentence(_("Saved goal {id}: {text}", id=id, text=text))
        case Decision():
            return sentence(_("Saved decision {id}: {text}", id=id, text=text))
        case Commitment():
            return sentence(_("Saved item {id}: {text}", id=id, text=text))
    return sentence(_("Saved follow-up {id}: {text}", id=id, text=text))


@say.register
def _edited(notice: notices.Edited, render: RenderContext) -> str:
    edit, item, count = notice.edit, notice.edit.after, notice.follow_ups
    if item.is_closed:
        # Translators: "its" is a goal's.
        unsent = ngettext(
            "Its {count} follow-up will not be sent.", "Its {count} follow-ups will not be sent.", count
        )
        return wording.sentences(sentence(_closed(item)), unsent if count else None)
    if isinstance(item, Decision) and item.needs_choice:
        command = f"`/planner decision {item.id} revise <choice>`"
        return _("What is the new choice? Tell me, or type {command}.", command=command)
    if item == edit.before and isinstance(item, Goal) and not edit.follow_up:
        return sentence(_("Noted progress on goal {id}: {goal}", id=item.id, goal=name(item)))
    lines, described = [], describe(item, render)
    if edit.under:
        described = _("{text}, under {goal}", text=described, goal=name(edit.under))
    if edit.attached is None or described != describe(edit.before, render):
        lines.append(_updated(item, described))
    if edit.attached:
        promise = render.name(edit.attached)
        lines.append(
            _("The promise {name} is now under goal {id}: {goal}", name=promise, id=item.id, goal=name(item))
        )
    if count and item.status == "open":
        lines.append(
            ngettext(
                "Its {count} follow-up will be sent after all.",
                "Its {count} follow-ups will be sent after all.",
                count,
            )
        )
    return "\n".join(map(sentence, lines))


def _closed(item: Item) -> str:
    id, text = item.id, wording.safe(item.text)
    match item:
        case Goal(status="dropped"):
            return _("Goal {id} is dropped: {text}", id=id, text=text)
        case Goal():
            return _("Goal {id} is done: {text}", id=id, text=text)
        case Decision(status="dropped"):
            return _("Decision {id} is dropped: {text}", id=id, text=text)
        case Decision():
            return _("Decision {id} is kept: {text}", id=id, text=text)
        case Commitment(status="dropped"):
            return _("Item {id} is dropped: {text}", id=id, text=text)
        case Commitment():
            return _("Item {id} is done: {text}", id=id, text=text)
        case Item(status="dropped"):
            return _("Follow-up {id} is dropped: {text}", id=id, text=text)
        case Item(status="withdrawn"):
            return _("Follow-up {id} is withdrawn: {text}", id=id, text=text)
    return _("Follow-up {id} is done: {text}", id=id, text=text)


def _updated(item: Item, text: str) -> str:
    match item:
        case Goal():
            return _("Updated goal {id}: {text}", id=item.id, text=text)
        case Decision():
            return _("Updated decision {id}: {text}", id=item.id, text=text)
        case Commitment():
            return _("Updated item {id}: {text}", id=item.id, text=text)
    return _("Updated follow-up {id}: {text}", id=item.id, text=text)


@say.register
def _is_scored(_notice: notices.IsScored, _render: RenderContext) -> str:
    return _("What you owe is a promise, so it counts in your score.")


@say.register
def _jobs_set_up(notice: notices.JobsSetUp, _render: RenderContext) -> str:
    if notice.has_chat:
        lines = [_("Reminders, the morning brief and check-ins now come to this chat.")]
    else:
        lines = [
            _("Reminders now go to Hermes's home channel. To get them in a chat, type /promises setup there.")
        ]
    if not notice.is_ticking:
        # Translators: "they" are reminders.
        lines.append(_("⚠ They are only sent while `hermes gateway` is running."))
    return "\n".join(lines)


@say.register
def _asked(notice: notices.CardAsked, render: RenderContext) -> str:
    card = notice.shown.card
    text = card_text.card(notice.shown, render, takes_a_bare_word=card.stands_alone)
    if card.asks < 2:
        return text
    if card.waits:
        return "\n".join([_("Still yours to decide. I will not ask again."), text])
    return wording.sentences(pgettext("a card", "Still open."), text)


@say.register
def _answered(notice: notices.CardAnswered, render: RenderContext) -> str:
    card, action = notice.shown.card, card_text.effect(notice.shown, render)
    if notice.answer == "skip":
        return _("Card {number}, skipped: {text}", number=card.number, text=name(card))
    answer = card_text.word(notice.answer)
    # Translators: {answer} is yes or no.
    lines = [_("Card {number}, {answer}: {text}", number=card.number, answer=answer, text=name(card))]
    if action and notice.answer == "yes":
        lines.append(_("Done: {action}.", action=action))
    return "\n".join(lines)


@say.register
def _decided(notice: notices.CardDecided, render: RenderContext) -> str:
    outcome = _answered(notices.CardAnswered(notice.shown, notice.shown.card.default), render)
    return "\n".join([_("No answer, so I went with my recommendation."), outcome])


@say.register
def _lapsed(notice: notices.CardLapsed, _render: RenderContext) -> str:
    card = notice.shown.card
    return _(
        "The moment for card {number} has passed, so nothing was changed: {text}",
        number=card.number,
        text=name(card),
    )


@say.register
def _withdrawn(notice: notices.CardWithdrawn, _render: RenderContext) -> str:
    card = notice.shown.card
    return _("Card {number} needs no answer now: {text}", number=card.number, text=name(card))


@say.register
def _held(notice: notices.CardHeld, _render: RenderContext) -> str:
    card = notice.shown.card
    return wording.sentences(
        sentence(_("Card {number} now waits for your answer: {text}", number=card.number, text=name(card))),
        _("Reply {yes} or {no}.", yes=card_text.reply(card, "yes"), no=card_text.reply(card, "no")),
    )


@say.register
def _not_answered(notice: notices.CardNotAnswered, _render: RenderContext) -> str:
    card = notice.shown.card
    return wording.sentences(
        sentence(_("Card {number} is still open: {text}", number=card.number, text=name(card))),
        _("If you meant that, reply {command}.", command=card_text.reply(card, notice.answer)),
    )


@say.register
def _card_or_checkin(notice: notices.CardOrCheckIn, _render: RenderContext) -> str:
    said = wording.safe(notice.said, 60)
    return _(
        "That could be for a card or for the check-in, so I saved nothing. Send {for_card} or {for_checkin}.",
        for_card=f"`card {said}`",
        for_checkin=f"`/promises answer {said}`",
    )


@say.register
def _fell_due(notice: notices.FellDue, _render: RenderContext) -> str:
    item, text = notice.item, wording.safe(notice.item.text)
    if isinstance(item, Commitment):
        news = _("Still waiting on {person}: {text}", person=wording.safe(item.who), text=text)
        hint = _("If it has come: {command}", command=f"`/planner done [{item.id}]`")
    elif isinstance(item, Decision):
        news = _("Time to review: {decision}", decision=item_text.with_reason(text, item.reason))
        hint = _(
            "{keep}, or {revise} with the new choice",
            keep=f"`/planner decision {item.id} keep`",
            revise="`revise`",
        )
    else:
        return f"⏰ {text}"
    return f"{sentence(news)}\n{hint}"


@say.register
def _still(notice: notices.GoalIsStill, render: RenderContext) -> str:
    goal, since = notice.goal, render.day(notice.since.astimezone(render.zone).date())
    news = wording.sentences(
        _("No movement on '{goal}' since {when}.", goal=name(goal), when=since),
        goal.reason and sentence(_("Your reason: {reason}", reason=wording.safe(goal.reason))),
        _("What is the next step?"),
    )
    return "\n".join([news, _("If it is finished: {command}", command=f"`/planner done [{goal.id}]`")])


@say.register
def _rolled_over(notice: notices.GoalRolledOver, _render: RenderContext) -> str:
    goal = notice.goal
    return _(
        "'{goal}' rolls over into this week, its week {number}.\nIf it should not: {done} or {drop}",
        goal=name(goal),
        number=notice.week,
        done=f"`/planner done [{goal.id}]`",
        drop=f"`/planner drop [{goal.id}]`",
    )
