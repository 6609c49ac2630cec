"""An answer that goes on after a comma, a dash or an "and": "yes yes no, long day"."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from ..records import Mark
from . import answers, chinese, clauses, topics
from .answers import Answer, Value
from .clauses import Clause
from .slots import Slot
from .vocabulary import Vocabulary

_MOST_CUTS = 20


@dataclass(frozen=True)
class Remark:
    text: str
    said: Clause

    @property
    def is_addition(self) -> bool:
        """Whether it turns to something else, as in "yes and also meditate daily"."""
        return self.said.words[0] in self.said.vocabulary["also"] or self.is_question

    @property
    def is_question(self) -> bool:
        """Whether it asks something new, as in "yes, and what's the weather?", and is no "yes, I think?"."""
        return self.said.words[0] in self.said.vocabulary["asks"] and self.text.endswith("?")

    @property
    def note(self) -> str | None:
        return None if self.is_addition else self.text

    def may_change_a_yes(self) -> bool:
        return self._may_take_back() or (not self.is_addition and self._doubts(is_miss=False))

    @property
    def looks_back(self) -> bool:
        """Whether it tells how it went. There are too many ways to say "in a bit" to know them all."""
        is_past = any(clauses.is_past(word, self.said.vocabulary) for word in self.said.words)
        return is_past or self.said.has("how_it_went", "praise") or not any(map(str.isalpha, self.text))

    def may_change(self, values: Mapping[int, Value], slots: Sequence[Slot]) -> bool:
        """Of a check-in's answer. A remark may explain a miss, but not dwell on one of several kept items."""
        if self._may_take_back():
            return True
        about = {
            at: topics.of(slots[at].name, self.said.vocabulary, abstains=slots[at].abstains) for at in values
        }
        missed = [at for at, value in values.items() if value in (Mark.MISSED, Mark.OFF)]
        if len(slots) > 1 and any(about[at].is_named(self.said) for at in values if at not in missed):
            return True
        # "Yes, had a beer" may admit to the vice, in words that nothing here knows.
        keeps_a_vice = any(about[at].abstains and value is Mark.KEPT for at, value in values.items())
        if keeps_a_vice and not self.is_addition and any(map(str.isalpha, self.text)):
            return True
        # "No, I didn't drink" keeps a promise to abstain.
        is_miss = bool(missed) and not any(about[at].abstains for at in missed)
        says_done = self.said.has("did") or not self._roles().isdisjoint({"yes", "tick", "did", "clean"})
        return not self.is_addition and (self._doubts(is_miss=is_miss) or (bool(missed) and says_done))

    def _may_take_back(self) -> bool:
        if "?" in self.text and not self.is_question:
            return True
        return self.said.has("second_thought", "hedge", "change", "drop")

    def _doubts(self, *, is_miss: bool) -> bool:
        """Whether it brings in a number, another time or a reservation."""
        if any(map(str.isdigit, self.text)) or self.said.has("doubt", "not_yet", "other_day", "yesterday"):
            return True
        if any(
            role in ("except", "only", "skip", "resting") or role.startswith("#") for role in self._roles()
        ):
            return True
        denies = not self._roles().isdisjoint({"no", "missed", "didnt", "failed", "none", "slipped"})
        return not is_miss and (denies or self.said.has("negation", "setback"))

    def _roles(self) -> set[str]:
        return {word.role for word in answers.roles(self.text, self.said.vocabulary)}


@dataclass(frozen=True)
class Remarked:
    answer: Answer
    text: str  # the answer's own words
    remark: Remark | None = None


def parse(reply: str, slots: Sequence[Slot], vocabulary: Vocabulary, tonight: int = 0) -> Remarked | None:
    """An answer to these items, with or without a remark that leaves it as it is."""
    if answers.declines(reply, vocabulary):
        return None
    if answer := answers.parse(reply, slots, vocabulary, tonight):
        return Remarked(answer, reply)
    for head, remark in cuts(reply, vocabulary):
        if answer := answers.parse(head, slots, vocabulary, tonight):
            is_over = remark.looks_back or answers.has_role(
                head, vocabulary, "did", "tick", "clean", "slipped"
            )
            explains = any(value in (Mark.MISSED, Mark.OFF) for value in answer.values.values())
            if remark.may_change(answer.values, slots) or not (is_over or explains or remark.is_addition):
                return None
            return Remarked(answer, head, remark)
    return None


def cuts(reply: str, vocabulary: Vocabulary) -> Iterator[tuple[str, Remark]]:
    """Each way to cut it into an answer and a remark, the longest answer first."""
    if len(reply) > answers.LONGEST:
        return
    joiner = rf"(?i)[,\s]+(?:{'|'.join(sorted(vocabulary['and']))})\s+|,\s+|,(?!\d)|\s[-\u2013\u2014]\s"
    before_a_question = r"(?<!\d)[.!]\s+(?=[^.!]*\?\s*$)"
    for cut in reversed(list(re.finditer(f"{joiner}|{before_a_question}", reply))[:_MOST_CUTS]):
        text = " ".join(reply[cut.end() :].split())
        # Nothing here can tell whether a Chinese remark takes the answer back.
        if not chinese.is_in(text) and (typed := clauses.tokens(text)):
            # Both as typed and as spelled: the "make" of "make it weekly" is lost in its spelling.
            words = (*typed, *clauses.plain_words(text, vocabulary))
            yield reply[: cut.start()], Remark(text, Clause(vocabulary, words))
