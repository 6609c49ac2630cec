"""What the owner's words say about a card, when they may be more than a clean answer."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from ...core.planner.items import Answer, Card
from ...core.planner.notices import Shown
from ...errors import Refused
from ...language import answers, clauses, topics, vocabulary
from ...language.slots import Slot
from ...records import Mark

_ANSWERS: dict[object, Answer] = {Mark.KEPT: "yes", Mark.MISSED: "no", Mark.OFF: "skip"}


class Opening(NamedTuple):
    number: int | None  # of the card that it names
    answer: Answer
    rest: str


def bare(text: str) -> Answer | None:
    if (yes := answers.yes_or_no(text, vocabulary.load())) is not None:
        return "yes" if yes else "no"
    return None if has_number(text) else listed(text, 1).get(1)


def listed(text: str, size: int) -> dict[int, Answer]:
    """Of "2 no" or "yes skip": the answers by place, from 1."""
    try:
        answer = answers.parse(text, [Slot("")] * size, vocabulary.load())
    except Refused:
        return {}
    return {at + 1: _ANSWERS[value] for at, value in answer.values.items()} if answer else {}


@cache
def named() -> re.Pattern[str]:
    """The word before a card's number, in any language."""
    return re.compile(rf"\b(?:{'|'.join(sorted(_words('card')))}) ?#?(?=\d)", re.IGNORECASE)


def has_number(text: str) -> bool:
    return any(char.isdigit() for char in text)


def opening(text: str) -> Opening | None:
    found = re.fullmatch(rf"(?is)\W*(?:{named().pattern}(\d{{1,4}})\W*)?(\w+)(.*)", text)
    if found is None or (answer := bare(found[2])) is None:
        return None
    return Opening(int(found[1]) if found[1] else None, answer, found[3])


def says(text: str, card: Card, answer: Answer, asked: Sequence[Card]) -> bool:
    """Whether the message opens with this answer, keeps to it, and is about this one of the cards."""
    said = opening(text) if len(text) <= answers.LONGEST else None
    if said is None or said.answer != answer or "?" in said.rest:
        return False
    if _has(said.rest, "takes_back"):
        return False
    if answer == "yes" and (card.stakes != "low" or _has_reservation(said.rest)):
        return False
    if said.number is not None:
        return said.number == card.number
    if answer != "yes" and list(asked) == [card]:  # it changes nothing, and closes the only card
        return True
    return [each for each in asked if _topic(each.text) & _topic(said.rest)] == [card]


def may_object(text: str, shown: Shown, *, is_fresh: bool) -> bool:
    """Generous, since all that follows is that the card waits. `is_fresh` if it was only just asked."""
    text = text[: clauses.LONGEST]
    if (said := opening(text)) and (said.answer != "yes" or _has_reservation(said.rest)):
        return True
    if is_fresh and (_denies(text) or _has(text, "puts_off")):
        return True
    about = " ".join([*_words("card"), shown.card.text, shown.target.text if shown.target else ""])
    return bool(_topic(about) & _topic(text))


def _has_reservation(text: str) -> bool:
    return _has(text, "reservation") or _denies(text)


def _has(text: str, kind: str) -> bool:
    return not _words(kind).isdisjoint(clauses.tokens(text))


def _denies(text: str) -> bool:
    return not vocabulary.load()["negation"].isdisjoint(clauses.tokens(text))


def _topic(text: str) -> frozenset[str]:
    known = vocabulary.load()
    words = [word for word in clauses.tokens(text) if len(word) > 3 and topics.is_content(word, known)]
    return clauses.stems([word for word in words if word not in _words("grammar")], known)


@cache
def _words(name: str) -> frozenset[str]:
    return frozenset(vocabulary.read("cards")[name].split())
