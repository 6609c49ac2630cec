"""Whether the owner's message says that a promise was kept, missed or advanced.

Only plain forms are recognised, as patterns over the shapes of `topics`. Whatever else a message
may mean is left to a confirmation.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import dropwhile, pairwise

from . import clauses, surroundings, topics
from .clauses import Clause
from .terms import Terms
from .topics import Topic
from .words import Vocabulary

_LEAD = "[id]*(?:t[fx#du]{1,3}i)?[id]*"  # "after work I finally"
_REST = "(?:[f#udt]*[TP])*s?(?:f*#[fu]*)?(?:(?:(?<=uf)|(?<=#T)f)x+)?"  # … 3 chapters of Dune
_TAIL = "(?:[idtK].*|f+d.*)?"
_DAY_ONLY = "[idf]*"

_DID = re.compile(
    rf"{_LEAD}(?:P|[DK][Df#uids]*(?:ut)?f*[TP]){_REST}{_TAIL}"  # ran 5k; did my stretches
    rf"|{_LEAD}M?[f#ud]*T[Tf#usd]*(?:b?[if]*[KD]|b?[if]*P{_REST})(?:[idK]*|t[f#].*)"  # gym done
    rf"|{_LEAD}G[f#ud]*T[Tf#us]*[tD][id]*(?:t.*)?"  # got my run in
    rf"|{_LEAD}#T{_DAY_ONLY}"  # 11,482 steps
)
_DID_NOT = re.compile(
    rf"{_LEAD}[NSO][fDi#ut]*[TP]{_REST}{_DAY_ONLY}"  # didn't make it to the gym
    rf"|{_LEAD}M?[f#ud]*T[Tf#usd]*b?i*[OS]{_DAY_ONLY}"  # gym ❌
)
_WENT_WITHOUT = re.compile(
    rf"{_LEAD}C?[NS][fC#t]*[TP][TPf#]*{_DAY_ONLY}"  # didn't drink today
    rf"|{_LEAD}f*T+F{_DAY_ONLY}"  # another alcohol free day
)
_GAVE_IN = re.compile(rf"{_LEAD}(?:P#?|C[f#u]*(?:ut)?f*[TPk]+){_TAIL}")  # had three beers


@dataclass(frozen=True)
class Claim:
    terms: Terms
    yesterday: bool
    weekday: str = ""  # the name of the day that is claimed
    kept: bool | None = None
    amount: Decimal | None = None


def contains(message: str, quote: str) -> bool:
    """Whether the quote is there in whole words, whatever its case, spacing and punctuation."""
    said, quoted = clauses.tokens(message), clauses.tokens(quote)
    if any(token.isalnum() for token in quoted):
        said, quoted = ([t for t in each if t[-1].isalnum()] for each in (said, quoted))
    return clauses.holds(said, quoted)


def supports(message: str, quote: str, claim: Claim, others: Sequence[str], vocabulary: Vocabulary) -> bool:
    """`others` names the owner's other promises, which the same message may speak of too."""
    if len(message) > clauses.LONGEST or not contains(message, quote):
        return False
    topic = topics.of(claim.terms.what, vocabulary)
    rivals = [topics.of(what, vocabulary) for what in others]
    message = vocabulary.patterns["we"].sub("we", message)
    if claim.yesterday and claim.weekday:
        message = re.sub(rf"(?i)(?<!last )(?<!on )\b(?:on )?{claim.weekday}\b", "yesterday", message)
    parts = clauses.split(message, vocabulary)
    about = [
        at
        for at, clause in enumerate(parts)
        if topic.is_named(clause)
        and surroundings.named_day(clause, vocabulary) in (None, claim.yesterday)
        and "tomorrow" not in clause.words
    ]
    if not topic.abstains:  # a sign of it, such as "book", matters only if it is not named outright
        about = [at for at in about if topic.needed & topic.stems(parts[at])] or about
        # What leads up to a plain claim is overruled by it: "didn't feel like running but I ran".
        about = list(dropwhile(lambda at: not _says(parts[at], claim, topic), about))
    is_win = claim.kept is not False or topic.abstains
    return any(is_quoted(parts[at], quote, topic) for at in about) and all(
        _says(parts[at], claim, topic)
        and surroundings.is_on_day(parts, at, claim.yesterday, vocabulary)
        and surroundings.is_the_speakers(parts, at, vocabulary)
        and surroundings.stands(parts, at, is_win, topic, rivals)
        for at in about
    )


def is_quoted(clause: Clause, quote: str, topic: Topic) -> bool:
    quoted = replace(clause, words=clauses.plain_words(quote, topic.vocabulary))
    return topic.is_named(quoted) or clauses.holds(clause.words, quoted.words)


def _says(clause: Clause, claim: Claim, topic: Topic) -> bool:
    vocabulary = topic.vocabulary
    doubts = ("future", "hedge", "condition", "reported", "other_day")
    if clause.asked or clause.has(*(vocabulary[name] for name in doubts)):
        return False
    if any(
        verb in vocabulary["auxiliary"] and who in vocabulary["speaker"]
        for verb, who in pairwise(clause.words)
    ):
        return False  # "did I floss" is a question, with or without its mark
    # Going without all day covers "after noon". Otherwise the bound has to be said.
    is_exact = not re.search(r"\d \d", clause.text)  # 11:45 is not 11
    is_bound_said = claim.kept and (topic.abstains or (is_exact and clauses.holds(clause.words, topic.bound)))
    if topic.bound and not is_bound_said:
        return False
    if claim.amount is not None:
        return _says_amount(clause, claim.terms, claim.amount, topic)
    if claim.terms.limit is not None:
        return False
    if topic.abstains:
        return _says_abstained(clause, topic) if claim.kept else _says_gave_in(clause, topic)
    if claim.terms.target is not None:
        goal = clauses.quantity(claim.terms.target, _unit(claim.terms, vocabulary), vocabulary)
        topic = replace(topic, numbers=(goal,))
    return _says_did(clause, topic) if claim.kept else _says_did_not(clause, topic)


def _is_positive(clause: Clause, vocabulary: Vocabulary) -> bool:
    negatives = ("negation", "not_done", "omitted", "avoided", "failure")
    return not clause.has(*(vocabulary[name] for name in negatives))


def _says_did(clause: Clause, topic: Topic) -> bool:
    vocabulary = topic.vocabulary
    got = frozenset({"got"} if clause.has(frozenset({"in", "done"})) else ())
    shape = topic.shape(clause, {"D": vocabulary.stand_ins.get(topic.verb, frozenset()), "G": got})
    if not (_DID.fullmatch(shape) and topic.is_covered(clause) and _is_positive(clause, vocabulary)):
        return False
    if _is_not_a_deed(clause, shape, vocabulary):
        return False
    said = clauses.quantities(clause.words, vocabulary)
    if any(each.unit in ("usd", "eur", "gbp") for each in said) and not topic.numbers:
        return False
    if not topic.numbers:
        return bool(re.search("[PDKG]", shape)) and all(each.value for each in said)
    if not said:  # "did my pushups" means all of them, and "did some pushups" does not
        return clause.has(frozenset({"my"}), vocabulary["done"])
    if "of" in clause.words and said[0].value < topic.numbers[0].value:  # "5 of my 20 pages"
        return False
    return all(
        any(_is_same_measure(each, goal, topic) and each.value >= goal.value for each in said)
        for goal in topic.numbers
    )


def _is_not_a_deed(clause: Clause, shape: str, vocabulary: Vocabulary) -> bool:
    """The right shape, but another's deed, a state or a plan."""
    text = clause.text
    is_theirs = re.match("[^PDb]*T[^b]*P", shape) and clause.has(vocabulary["mutual"])  # "mum called"
    is_passive = re.search(r"\bby (?!\d|myself)", text) and re.match("[^PD]*T", shape)
    is_state = "im" in clause.words and "P" in shape  # "I'm stretched"
    # "hit" and "read" are their own past tense.
    is_plan = re.fullmatch(r"(hit|read)( .* tonight)?", text)
    is_figure = shape.endswith("tf") or text.endswith(" with me")  # "ran with it"
    is_habit = vocabulary.patterns["daily"].search(text.replace("my daily", ""))  # "I read 20 pages a day"
    return bool(is_theirs or is_passive or is_state or is_plan or is_figure or is_habit)


def _is_same_measure(said: clauses.Quantity, goal: clauses.Quantity, topic: Topic) -> bool:
    """A number with no unit, as in "run 5k", is matched by one that has no unit either."""
    return said.unit == goal.unit or not {said.unit, goal.unit} & (topic.units | topic.words)


def _says_did_not(clause: Clause, topic: Topic) -> bool:
    """Stricter than a win: "didn't run fast" and "skipped squats" are no misses."""
    vocabulary = topic.vocabulary
    shape = topic.shape(clause, {"O": vocabulary["not_done"], "D": vocabulary.stand_ins["go"]})
    fillers = {word for word, letter in zip(clause.words, shape, strict=True) if letter == "f"}
    return (
        bool(_DID_NOT.fullmatch(shape))
        and topic.needed <= topic.stems(clause)
        and fillers <= vocabulary["plain"]
        and not ("missed" in clause.words and clause.has(frozenset({"a", "call"})))
        and set(clauses.quantities(clause.words, vocabulary)) <= set(topic.numbers)
    )


def _says_abstained(clause: Clause, topic: Topic) -> bool:
    vocabulary = topic.vocabulary
    letters = {"N": vocabulary["still_not"], "C": vocabulary["consume"], "F": vocabulary["free"]}
    shape = topic.shape(clause, letters)
    # A bare "no alcohol" is the promise's name, not a report.
    is_report = "d" in shape or "no" not in clause.words
    is_plan = clauses.holds(clause.words, ("im", "not")) or "now" in clause.words
    if is_plan or (clause.has(vocabulary["some_already"]) and "F" not in shape):
        return False
    at_most_one = all(each.value <= 1 for each in clauses.quantities(clause.words, vocabulary))
    return bool(_WENT_WITHOUT.fullmatch(shape)) and topic.is_covered(clause) and is_report and at_most_one


def _says_gave_in(clause: Clause, topic: Topic) -> bool:
    shape = topic.shape(clause, {"C": topic.vocabulary["consumed"]})
    # "drank" is the topic of "no alcohol", and also the verb of "drank two beers".
    shape = re.sub("P(?=[f#u]*[Tk])", "C", shape)
    return (
        bool(_GAVE_IN.fullmatch(shape))
        and (topic.is_covered(clause) or ("k" in shape and clause.has(topic.vocabulary["tasted"])))
        and _is_positive(clause, topic.vocabulary)
        and all(each.value for each in clauses.quantities(clause.words, topic.vocabulary))
    )


def _unit(terms: Terms, vocabulary: Vocabulary) -> str:
    return next(iter(clauses.plain_words(terms.unit or "", vocabulary)), "")


def _says_amount(clause: Clause, terms: Terms, amount: Decimal, topic: Topic) -> bool:
    vocabulary, unit = topic.vocabulary, _unit(terms, topic.vocabulary)
    letters = {"D": vocabulary["consumed"] | {"made"}, "u": frozenset({unit}) - {"$", "€", "£"}}
    said = clauses.quantities(clause.words, vocabulary)
    shape = re.sub("(?<=#)t(?=f*T)", "ut", topic.shape(clause, letters))  # $35 on coffee
    wanted = clauses.quantity(amount, unit, vocabulary)
    return (
        bool(_DID.fullmatch(shape))
        and topic.is_covered(clause)
        and _is_positive(clause, vocabulary)
        # An amount is added, so a running total would be counted twice.
        and not clause.has(vocabulary["running_total"])
        and [each for each in said if each.unit in (wanted.unit, *topic.needed)] == [wanted]
    )
