"""Which card the owner's words answer. A bare word only ever answers the plugin's last question."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from ...core.messages import CHECKIN, CONFIRMATION, LastQuestion
from ...core.notices import Notice
from ...core.planner import notices
from ...core.planner.items import Answer, Card
from ...display.planner import card_text, refusals
from ...errors import Refused
from ...flows import owner, proposals
from ...flows.checkin import checkin_answers
from ...flows.context import Context
from ...flows.outbox import last_question
from ...flows.outbox.last_question import Reply
from ...flows.proposals import Outcome, Plan, Proposal
from ...language import clauses
from . import card_words, cards
from .store import store_of

RECENT = timedelta(hours=24)

Found = dict[int, Answer]  # by a card's number

_REACTIONS: dict[str, Answer] = {"👍": "yes", "👎": "no"}


@dataclass(frozen=True)
class AnswerCard(Proposal):
    name = "planner.answer"
    id: int
    answer: Answer

    def plan(self, context: Context) -> Plan:
        if (card := store_of(context).get(Card, self.id)).is_closed:
            raise refusals.is_closed(card)
        question = notices.SettleCard(cards.show(context, card), self.answer)
        return Plan(question, is_about_money=card.stakes != "low" and self.answer == "yes")

    def apply(self, context: Context, quote: str) -> list[Notice]:
        return [cards.settle(context, self.id, self.answer)]


def propose(context: Context, card: Card, answer: Answer, quote: str) -> Outcome:
    """For the model's reading of a reply that is more than an answer."""
    proposals.require_quote(context, quote)
    if card.status == cards.OUTCOMES[answer]:  # a clean answer is saved before the model runs
        return Outcome()
    if card_words.says(context.words or "", card, answer, _asked(context)):
        return Outcome(proposals.carry_out(context, AnswerCard(card.id, answer), quote))
    cards.hold(context, card)  # words that need a question are no silence, whether or not it is answered
    return proposals.ask(context, AnswerCard(card.id, answer), quote)


def find(context: Context, reply: Reply, holder: LastQuestion) -> Found:
    waiting = store_of(context).open(Card)
    if not waiting or reply.is_explicit:  # typed after /promises answer
        return {}
    if card_words.named().search(reply.text):
        return _by_number(card_words.named().sub("", reply.text), waiting)
    if reply.quoted is not None:
        meant = [card for card in waiting if clauses.contains(reply.quoted, card_text.heading(card))]
        return _by_number(reply.text, meant) or _by_place(reply.text, meant)
    last = cards.named_by(holder.holder, waiting)
    if card_words.has_number(reply.text):
        if holder.holder == CONFIRMATION:
            return {}
        return _by_number(reply.text, _recent(context) if _fits_checkin(context, reply) else _asked(context))
    return {} if holder.is_reminded else _by_place(reply.text, last)


def take(context: Context, reply: Reply, holder: LastQuestion) -> list[Notice]:
    found = find(context, reply, holder)
    # Cards and a check-in's items are both numbered from 1.
    if reply.quoted is None and card_words.has_number(reply.text) and _fits_checkin(context, reply):
        last = cards.named_by(holder.holder, store_of(context).open(Card))
        if not found.keys() <= {card.number for card in last if card.stakes == "low"}:
            last_question.store(context, holder)
            return [notices.CardOrCheckIn(reply.text)]
    return _save(context, found)


def take_typed(context: Context, text: str) -> list[Notice]:
    """What follows /planner answer is surely for a card."""
    waiting, text = store_of(context).open(Card), card_words.named().sub("", text)
    if len(waiting) == 1 and (answer := card_words.bare(text)):
        return _save(context, {waiting[0].number: answer})
    return _save(context, _by_number(text, waiting) or _by_place(text, waiting))


def react(context: Context, emoji: str) -> None:
    """A reaction names no message that we know, so it counts only where a bare yes would."""
    presence, holder = context.ledger.presence(), last_question.current(context)
    answer = _REACTIONS.get("".join(clauses.tokens(emoji)))
    if answer is None or not presence.accounts or not owner.is_owner(context.speaker, presence):
        return
    last = cards.named_by(holder.holder, _recent(context))
    if len(last) == 1 and last[0].stands_alone and not holder.is_reminded:
        _save(context, {last[0].number: answer})


def doubt(context: Context, words: str) -> list[Notice]:
    """For a message that answered nothing. If it may speak against a card, silence no longer decides that."""
    timeout, answer, told = context.settings.added["card_timeout"], card_words.bare(words), list[Notice]()
    for card in store_of(context).open(Card):
        if card.asked_at is None:
            continue
        shown, is_fresh = cards.show(context, card), context.now - card.asked_at < timeout
        if card.acts_on_silence and card_words.may_object(words, shown, is_fresh=is_fresh):
            cards.hold(context, card)
            told.append(notices.CardHeld(shown))
        elif answer and is_fresh:
            told.append(notices.CardNotAnswered(shown, answer))
    return told


def _save(context: Context, found: Found) -> list[Notice]:
    store, told = store_of(context), list[Notice]()
    with store.transaction():
        for number, answer in found.items():
            # Looked up each time, because one card's yes may withdraw another.
            told += [
                cards.settle(context, card.id, answer) for card in store.open(Card) if card.number == number
            ]
    return told


def _asked(context: Context) -> list[Card]:
    return [card for card in store_of(context).open(Card) if card.asked_at]


def _recent(context: Context) -> list[Card]:
    return [
        card
        for card in store_of(context).open(Card)
        if card.asked_at and context.now - card.asked_at < RECENT
    ]


def _fits_checkin(context: Context, reply: Reply) -> bool:
    try:
        return checkin_answers.find(context, reply, LastQuestion(CHECKIN)) is not None
    except Refused:  # it is an answer to the check-in, though not a clear one
        return True


def _by_number(text: str, among: Sequence[Card]) -> Found:
    numbers = {card.number for card in among}
    found = card_words.listed(text, max(numbers)) if numbers and card_words.has_number(text) else {}
    return found if found.keys() <= numbers else {}


def _by_place(text: str, among: Sequence[Card]) -> Found:
    if card_words.has_number(text):
        return {}
    if len(among) == 1:
        answer = card_words.bare(text)
        return {among[0].number: answer} if answer and among[0].stands_alone else {}
    if not among or (card_words.bare(text) and len(text.split()) == 1):
        return {}
    return {among[place - 1].number: answer for place, answer in card_words.listed(text, len(among)).items()}
