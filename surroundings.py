"""What the rest of a message does to one clause: whose it is, of which day, and whether it stands."""

from __future__ import annotations

import re
from collections.abc import Sequence

from . import clauses
from .clauses import Clause
from .topics import Topic
from .words import Vocabulary


def named_day(clause: Clause, vocabulary: Vocabulary) -> bool | None:
    """True for yesterday, False for today, and None if it names neither or both."""
    today, yesterday = clause.has(vocabulary["today"]), clause.has(vocabulary["yesterday"])
    return yesterday if today != yesterday else None


def is_on_day(parts: Sequence[Clause], at: int, yesterday: bool, vocabulary: Vocabulary) -> bool:
    if (named := named_day(parts[at], vocabulary)) is not None:
        return named == yesterday
    # A later clause moves the day with "that was Monday", and not with "third time this week".
    dates_it = (vocabulary["copula"], vocabulary["yesterday"])
    dating = [*parts[:at], *(each for each in parts[at:] if len(each.words) < 3 or each.has(*dates_it))]
    is_past = any(each.has(vocabulary["other_day"], vocabulary["yesterday"]) for each in dating)
    has_year = any(re.search(r"\bin (19|20)\d\d\b", each.text) for each in parts)
    return not (yesterday or is_past or has_year)


def is_the_speakers(parts: Sequence[Clause], at: int, vocabulary: Vocabulary) -> bool:
    """Whether the clause stands by itself, rather than under something said before it."""
    clause, before = parts[at], parts[:at]
    has_subject = clause.has(vocabulary["speaker"])
    if any(each.has(vocabulary["reported"]) for each in before):
        return False
    nearby = [each for each in before if each.sentence >= clause.sentence - 1]
    # "My sister came and did my dishes", but not "My boss was late. Did my stretches".
    others = [each for each in nearby if each.sentence == clause.sentence or "my" not in clause.words]
    if not has_subject and any(not vocabulary["person"].isdisjoint(each.words[:2]) for each in others):
        return False
    scopes = [vocabulary["condition"]]
    if clause.joiner not in vocabulary["contrast"] | {"so"}:
        scopes += [vocabulary["hedge"]] if has_subject else [vocabulary["hedge"], vocabulary["future"]]
    if clause.joiner in ("and", "or") and not has_subject and before:
        if _has_other_subject(before[-1], vocabulary):
            return False
        scopes += [vocabulary["negation"], vocabulary["omitted"]]
    # "read 20 pages" could be a line of a to-do list, under a heading further up.
    is_past = any(_is_past_verb(word, vocabulary) for word in set(clause.words) - vocabulary["tenseless"])
    return not any(each.has(*scopes) for each in (nearby if is_past else before))


def stands(parts: Sequence[Clause], at: int, is_win: bool, topic: Topic, rivals: Sequence[Topic]) -> bool:
    """Whether nothing later undermines it. What is plainly about the other day cannot."""
    vocabulary = topic.vocabulary
    day = named_day(parts[at], vocabulary)
    return not any(
        _undermines(later, is_win, topic, rivals)
        for later in parts[at + 1 :]
        if day is None
        or named_day(later, vocabulary) != (not day)
        or later.has(vocabulary["retraction"], vocabulary["copula"])
    )


def is_taken_back(later: Clause, vocabulary: Vocabulary) -> bool:
    """A retraction, or a bare "nope" or "not really"."""
    denials = vocabulary["negation"] | vocabulary["not_done"]
    is_bare = set(later.words) <= denials | vocabulary["lead"] | vocabulary["unready"] | vocabulary["today"]
    return later.has(vocabulary["retraction"]) or (is_bare and later.has(denials))


def _is_past_verb(word: str, vocabulary: Vocabulary) -> bool:
    return clauses.is_past(word, vocabulary) or word in vocabulary["verb"]


def _has_other_subject(clause: Clause, vocabulary: Vocabulary) -> bool:
    """A word that is no verb and no "I", and then a past verb: "Sarah drove to town"."""
    words = [word for word in clause.words if word not in vocabulary["lead"] | vocabulary["today"]]
    is_verb = [_is_past_verb(word, vocabulary) for word in words[:3]]
    return any(is_verb[1:]) and not is_verb[0] and not clause.has(vocabulary["speaker"])


def _undermines(later: Clause, is_win: bool, topic: Topic, rivals: Sequence[Topic]) -> bool:
    vocabulary = topic.vocabulary
    if later.has(vocabulary["retraction"]):
        return True
    if any(rival.is_named(later) for rival in rivals) or (not is_win and "tomorrow" in later.words):
        return False
    if is_taken_back(later, vocabulary) or later.joiner in vocabulary["contrast"] | {"or"}:
        return True
    # Whatever else was had may be of the kind, unless it was had instead.
    had = (vocabulary["consumed"], vocabulary["failure"], vocabulary["slip"])
    if topic.abstains and later.has(*had) and "instead" not in later.words:
        return True
    if not is_win:  # "going tonight", "doing it now", "rest day"; but not "and I won't"
        mends = (vocabulary[name] for name in ("future", "today", "did", "mending"))
        return later.has(*mends) and not later.has(vocabulary["negation"])
    is_theirs = later.words[0] in vocabulary["third_subject"]
    denies = later.has(vocabulary["negation"] - {"cant", "dont", "wont"}) and later.has(vocabulary["effort"])
    is_fewer = topic.numbers and re.fullmatch(r"\d+( of .*)?", later.text)  # "30 of them"
    doubts = (vocabulary["failure"], vocabulary["partial"], vocabulary["condition"] - {"once", "when"})
    return bool(is_fewer) or (denies and not is_theirs) or later.has(*doubts)
