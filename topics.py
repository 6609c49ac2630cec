"""What a promise is about, and the shape of a clause with respect to it.

A shape has one letter a word, so that the plain forms of a claim can be written as patterns:
"I finally went to the gym today" has the shape `iiDffTd`.

    T  a word of the promise      P  the same, in the past tense     k  a kind of it (beer)
    D  did, went                  K  done, ✅                        M  mark, log
    N  didn't, no                 S  skipped                         O  missed, forgot
    i  I, just, finally           f  the, my, to                     b  is, was
    d  today, tonight             t  at, for, with                   s  session, class
    #  a number                   u  a unit                          x  anything else
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from . import amounts, clauses
from .clauses import Clause, Quantity
from .words import Vocabulary

_LONGEST_CLAUSE = 40  # words; a longer one is no plain form, and would be slow to match
_LETTERS = {
    "did_not": "N", "avoided": "S", "omitted": "O", "did": "D", "done": "K", "mark": "M",
    "speaker": "i", "lead": "i", "today": "d", "yesterday": "d", "part_of_day": "d",
    "copula": "b", "filler": "f", "preposition": "t", "session": "s",
}  # fmt: skip


@dataclass(frozen=True)
class Topic:
    vocabulary: Vocabulary
    name: frozenset[str]  # the stem of each word of its name
    words: frozenset[str]  # those that say what it is about
    needed: frozenset[str]  # the stems that a report of it must have
    verb: str  # its light verb, as in "go to the gym", or "none"
    numbers: tuple[Quantity, ...]
    bound: tuple[str, ...]  # such as "by 6 am"; it has to be repeated word for word
    units: frozenset[str]
    abstains: bool
    aliases: frozenset[str]  # any one of these stands for all that is needed
    kinds: frozenset[str]

    def stems(self, clause: Clause) -> frozenset[str]:
        return clauses.stems(clause.words, self.vocabulary)

    def is_named(self, clause: Clause) -> bool:
        return not self.stems(clause).isdisjoint(self.needed | self.kinds | self.aliases)

    def is_covered(self, clause: Clause) -> bool:
        said = self.stems(clause)
        return bool(self.needed) and (self.needed <= said or not said.isdisjoint(self.aliases))

    def shape(self, clause: Clause, letters: Mapping[str, frozenset[str]]) -> str:
        """`letters` are the caller's own, and come before all others."""
        shape = "".join(self._letter(word, letters) for word in clause.words)
        return shape if len(shape) <= _LONGEST_CLAUSE else "x" * len(shape)

    def _letter(self, word: str, letters: Mapping[str, frozenset[str]]) -> str:
        vocabulary, stem = self.vocabulary, clauses.stem(word, self.vocabulary)
        if stem in self.words or stem in self.aliases:
            # "lifted" is a sign of the gym, but "booked" is not the past of a book.
            is_verb = (
                stem in self.words or self.abstains or any(word in each for each in vocabulary.signs.values())
            )
            return "P" if is_verb and clauses.is_past(word, vocabulary) else "T"
        if letter := next((key for key, words in letters.items() if word in words), None):
            return letter
        if stem in self.kinds:
            return "k"
        if amounts.parse(word) is not None:
            return "#"
        if word in ("$", "€", "£"):
            return "f"
        if stem in self.units:
            return "u"
        return next((letter for name, letter in _LETTERS.items() if word in vocabulary[name]), "x")


def _related(
    stems: frozenset[str], table: Mapping[str, frozenset[str]], vocabulary: Vocabulary
) -> frozenset[str]:
    groups = (words for name, words in table.items() if clauses.stem(name, vocabulary) in stems)
    return clauses.stems([word for words in groups for word in words], vocabulary)


def of(what: str, vocabulary: Vocabulary) -> Topic:
    words = clauses.plain_words(what, vocabulary)
    cut = next((at for at, word in enumerate(words) if at and word in vocabulary["bound"]), len(words))
    words, bound = words[:cut], words[cut:]
    abstains = bool(words) and words[0] in vocabulary["abstain"]
    ignored = ("filler", "preposition", "part_of_day", "not_topic", "abstain", "speaker")
    content = [
        word for word in words if word.isalpha() and not any(word in vocabulary[name] for name in ignored)
    ]
    first = next(iter(words[abstains:]), "")
    is_light = first in vocabulary["light_verb"] or (abstains and first in vocabulary["consume"])
    verb = first if is_light else "none"
    nouns = clauses.stems([word for word in content if word != verb], vocabulary)
    # "made my bed" names the promise, while "went" and "got" name any.
    stems = clauses.stems(content + [verb] * (verb == "make"), vocabulary)
    units = clauses.stems(vocabulary["unit"], vocabulary)
    needed = (nouns - units) or (stems - nouns) or nouns
    table = vocabulary.same_vice if abstains else vocabulary.signs
    aliases = _related(needed, table, vocabulary) if len(needed) == 1 else frozenset()
    # Pages or steps say what was done, as minutes do not.
    aliases |= (
        (nouns & units) - clauses.stems(vocabulary["measure"], vocabulary) if len(needed) == 1 else set()
    )
    return Topic(
        vocabulary,
        name=clauses.stems([*words, *bound], vocabulary),
        words=needed if abstains else stems,
        needed=needed,
        verb=verb,
        numbers=tuple(clauses.quantities(words, vocabulary)),
        bound=bound,
        units=units,
        abstains=abstains,
        aliases=aliases,
        kinds=_related(needed, vocabulary.kinds, vocabulary) if abstains else frozenset(),
    )
