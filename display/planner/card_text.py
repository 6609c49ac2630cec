"""A card, what its yes does, and how to answer it."""

from __future__ import annotations

from ...core.planner.items import Answer, Card
from ...core.planner.notices import Shown
from .. import typed, wording
from ..catalogue import _
from ..wording import RenderContext
from . import item_text


def card(shown: Shown, render: RenderContext, *, takes_a_bare_word: bool = False) -> str:
    asked, action = shown.card, effect(shown, render)
    advice = _("I recommend yes.") if asked.recommended else _("I recommend no.")
    # Translators: "it" is a card.
    silence = _("It waits for you.")
    if shown.decided_at:
        silence = _("With no answer by {when}, I will go with that.", when=render.moment(shown.decided_at))

    def hint(answer: Answer) -> str:
        return word(answer) if takes_a_bare_word else reply(asked, answer)

    lines = [
        _numbered(asked, wording.safe(asked.text)),
        item_text.goal_line(shown.goal) if shown.goal else "",
        _("If yes: {action}.", action=action) if action else "",
        wording.sentences(advice, silence),
        _("Reply {yes}, {no} or {skip}.", yes=hint("yes"), no=hint("no"), skip=hint("skip")),
    ]
    return "\n".join(filter(None, lines))


def heading(card: Card) -> str:
    """A reply that quotes this is a reply to that card."""
    return _numbered(card, wording.safe(card.text)[:40])


def button(card: Card, answer: Answer) -> str:
    return _numbered(card, word(answer))


def word(answer: Answer) -> str:
    return {"yes": typed.yes, "no": typed.no, "skip": typed.skip}[answer]()


def reply(card: Card, answer: Answer) -> str:
    """Like a command, "card" is the same in every language."""
    return f"`card {card.number} {word(answer)}`"


def effect(shown: Shown, render: RenderContext) -> str | None:
    does, target = shown.card.effect, shown.target
    if does is None:
        return None
    if does.kind == "set_goal_status" and target:
        return _mark_goal(item_text.name(target), does.text)
    assert does.due is not None
    day = render.full_moment(does.due)
    if target:
        return _("move '{text}' to {day}", text=item_text.name(target), day=day)
    return _("add the follow-up '{text}' for {day}", text=wording.safe(does.text, 80), day=day)


def _mark_goal(goal: str, status: str) -> str:
    return {
        # Translators: what a yes to a card does. It stands after "If yes:" or "Done:", or in brackets.
        "open": _("mark the goal '{goal}' as open", goal=goal),
        "paused": _("mark the goal '{goal}' as paused", goal=goal),
        "done": _("mark the goal '{goal}' as done", goal=goal),
        "dropped": _("mark the goal '{goal}' as dropped", goal=goal),
    }[status]


def _numbered(card: Card, text: str) -> str:
    # Translators: a card is a small yes-or-no question. Keep {text} last, for a reply to be matched.
    return _("Card {number}: {text}", number=card.number, text=text)
