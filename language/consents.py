"""Which of a confirmation's writes a reply agrees to."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import NamedTuple

from ..errors import Refused
from ..records import Mark
from . import answers, clauses, remarks, spelling
from .slots import Slot
from .vocabulary import Vocabulary


class Consent(NamedTuple):
    chosen: frozenset[int]  # by position, from 0; empty for a no
    note: str | None = None
    goes_on: bool = False  # the reply says more than that


def parse(reply: str, size: int, vocabulary: Vocabulary, *, strictly: bool) -> Consent | None:
    """With `strictly`, only a plain yes or no is an answer."""
    if (yes := answers.yes_or_no(reply, vocabulary)) is not None:
        return Consent(frozenset(range(size) if yes else ()))
    if strictly:
        return None
    if (chosen := _some(reply, size, vocabulary)) is not None:
        return Consent(chosen)
    for head, remark in remarks.cuts(reply, vocabulary):
        if answers.yes_or_no(head, vocabulary):
            return None if remark.may_change_a_yes() else Consent(frozenset(range(size)), remark.note, True)
    return None


def _some(reply: str, size: int, vocabulary: Vocabulary) -> frozenset[int] | None:
    """For "1 3", and for what answers a check-in too: "all good", "yes no", "all but 2"."""
    spaced = re.sub("[,;]", " ", spelling.plain(reply))
    words = {word for word in clauses.tokens(spaced) if word not in vocabulary["and"]}
    by_number = {str(at + 1): at for at in range(size)}
    if size > 1 and words and words <= by_number.keys():
        return frozenset(by_number[word] for word in words)
    with suppress(Refused):
        answer = answers.parse(reply, [Slot("")] * size, vocabulary)
        # "2 no" leaves open what is to become of the others.
        if answer and len(answer.values) == size:
            return frozenset(at for at, value in answer.values.items() if value is Mark.KEPT)
    return None
