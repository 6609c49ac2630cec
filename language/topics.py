"""What a promise is about, going by its name."""

from __future__ import annotations

from dataclasses import dataclass

from ..values import negations
from . import clauses
from .clauses import Clause, Quantity
from .vocabulary import Vocabulary


@dataclass(frozen=True)
class Topic:
    vocabulary: Vocabulary
    words: frozenset[str]  # the stems of "take my vitamins": take, vitamin
    needed: frozenset[str]  # those that a report must have: vitamin
    numbers: tuple[Quantity, ...]
    abstains: bool
    is_bounded: bool  # by "before 7" or "under 2 hours", which no plain form checks

    def stems(self, clause: Clause) -> frozenset[str]:
        return clauses.stems(clause.words, self.vocabulary)

    def is_named(self, clause: Clause) -> bool:
        return not self.stems(clause).isdisjoint(self.needed)

    def begins_a_word(self, typed: str) -> bool:
        """As "bed" does for Bedtime. One or two letters are more likely a slip than an abbreviation."""
        is_content_word = len(typed) > 2 and is_content(typed, self.vocabulary)
        return is_content_word and any(word.startswith(typed) for word in self.words)

    def is_covered(self, clause: Clause) -> bool:
        return bool(self.needed) and self.needed <= self.stems(clause)


def of(what: str, vocabulary: Vocabulary, *, abstains: bool = False) -> Topic:
    """`abstains` is for a promise to go without whose name does not show it, such as "Dry January"."""
    words = clauses.plain_words(what, vocabulary)
    content = [word for word in words if is_content(word, vocabulary)]
    stems = clauses.stems(content, vocabulary)
    weak = clauses.stems(vocabulary["light_verb"] | vocabulary["unit"], vocabulary)
    return Topic(
        vocabulary,
        words=stems,
        needed=(stems - weak) or (stems - clauses.stems(vocabulary["unit"], vocabulary)) or stems,
        numbers=tuple(clauses.quantities(words, vocabulary)),
        abstains=abstains or negations.begins_with_one(what),
        is_bounded=not vocabulary["bound"].isdisjoint(words),
    )


def is_content(word: str, vocabulary: Vocabulary) -> bool:
    return word.isalpha() and {"link", "abstain", "speaker", "not_topic"}.isdisjoint(
        vocabulary.kinds.get(word, ())
    )
