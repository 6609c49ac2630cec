"""Whether the owner's message asks to add, change, drop or lock a promise, on these very terms."""

from __future__ import annotations

import re
from collections.abc import Iterable
from datetime import date

from . import clauses, mentions, quotes
from .clauses import Clause
from .mentions import Request
from .terms import Terms

# Shapes are those of `topics`, with V for the asking verb, W for a weak one that needs "promise"
# or "list" beside it, n for "promise", q for "let's" or "can you", and R for "every week".
_TERMS = "[TPf#uRdsin]*(?:[tV].*)?"  # and no other object, as in "run the backup script"
_COMMITS = re.compile(rf"[idqVfn]*V[idqVftnR]*N?[fC#uR]*[TP]{_TERMS}|[id]*N?[f#uR]*[TP]{_TERMS}")
_DROPS = re.compile(r"[iqf]*(?:V[fN#ut]*[TP][Tf#utn]*L?|W[fN#ut]*[TP][Tf#ut]*[nL]+)i*")
_DROPS_IT = re.compile(r"[iqf]*[VW]f+n?L?i*")
_CHANGES = re.compile(r"[iqf]*V[fN#u]*[TP].*")
_LOCKS = re.compile(r"[iqf]*(?:L|Vt?[fN#ut]*[TPn][Tf#un]*|q[fN#ut]*[TP][Tf#un]*Et)(?:[idt#].*)?")


def adds(request: Request, terms: Terms) -> bool:
    vocabulary, topic = request.vocabulary, request.topic
    commits = [
        clause
        for clause in request.shaped(
            _COMMITS,
            V=vocabulary["commit"] - {"wont"} | {"me"},
            N=vocabulary["abstain"],
            C=vocabulary["consume"],
            R=vocabulary["often"] | vocabulary["cap"],
            n=frozenset({"habit"}),
            t=frozenset({"until", "till"}),
        )
        if _commits(request, clause)
    ] or _commits_not_to(request)
    stated = {name: value for name, value in vars(terms).items() if _is_set(value)}
    numbers = {each.value for each in clauses.quantities(request.words, vocabulary)}
    explained = {
        *clauses.plain_words(terms.consequence or "", vocabulary),
        *(("until", "till") if terms.ends else ()),
    }
    return (
        any(quotes.is_quoted(clause, request.quote, topic) for clause in commits)
        and all(each.value in numbers for each in topic.numbers)
        and (not topic.bound or clauses.holds(request.words, topic.bound))
        and (vocabulary["exception"] - explained).isdisjoint(request.words)
        and (terms.starts is not None or "tomorrow" not in request.words or terms.due is not None)
        and mentions.states(request, terms, stated)
        and mentions.leaves_no_time_out(request, terms)
        and (terms.consequence is not None) == mentions.has_stake(request)
    )


def _is_set(value: object) -> bool:
    return value is not None and value is not False  # a limit of 0 is set


def _commits(request: Request, clause: Clause) -> bool:
    vocabulary, topic = request.vocabulary, request.topic
    negatives = [word for word in clause.words if word in vocabulary["negation"] | vocabulary["abstain"]]
    if not topic.is_covered(clause) or len(negatives) != topic.abstains:
        return False
    is_past = any(clauses.is_past(word, vocabulary) for word in set(clause.words) - vocabulary["tenseless"])
    follows_another = any(
        each.has(vocabulary["person"]) for each in request.parts[: request.parts.index(clause)]
    )
    is_own = clause.has(vocabulary["speaker"], vocabulary["commit"])
    if is_past or "usually" in clause.words or (follows_another and not is_own):
        return False
    if mentions.has_stake(request) or any(each.has(vocabulary["commit"]) for each in request.parts):
        return True
    # With no word of commitment it has to be a bare note, such as "gym 3x a week".
    return (
        len(request.parts) == 1
        and not clause.has(vocabulary["speaker"])
        and clause.has(vocabulary["often"] | {"daily", "day"})
    )


def _commits_not_to(request: Request) -> list[Clause]:
    """In "I won't smoke", one word both commits and abstains."""
    lasting = request.vocabulary["often"] | {"starting", "daily"}  # and not "I won't drink at the party"
    if not request.topic.abstains or lasting.isdisjoint(request.words):
        return []
    shaped = request.shaped(
        re.compile(f"[id]*V[fC]*T{_TERMS}"), V=frozenset({"wont"}), C=request.vocabulary["consume"]
    )
    return [clause for clause in shaped if _commits(request, clause)]


def changes(request: Request, terms: Terms, changed: Iterable[str]) -> bool:
    stated = {name: getattr(terms, name) for name in changed}
    if any(name in mentions.UNSPOKEN or not _is_set(value) for name, value in stated.items()):
        return False
    # With an old value or a step beside it, the new value cannot be told from them.
    is_plain = {"from", "by"}.isdisjoint(request.words) and len(request.parts) == 1
    return is_plain and _asks(request, "change") and mentions.states(request, terms, stated)


def pauses(request: Request, first: date, last: date | None) -> bool:
    from_now = first == request.today and {"from", "starting", "on"}.isdisjoint(request.words)
    return (
        _asks(request, "pause")
        and (from_now or mentions.names_day(request, first))
        and last is not None
        and mentions.names_day(request, last)
    )


def resumes(request: Request) -> bool:
    later = request.vocabulary["other_day"] | request.vocabulary["future"] | {"on", "in", "from", "after"}
    return _asks(request, "resume") and later.isdisjoint(request.words)


def _asks(request: Request, verb: str) -> bool:
    return any(
        request.names_only_this(clause) and not clause.has(request.vocabulary["negation"] - {"no"})
        for clause in request.shaped(_CHANGES, V=request.vocabulary[verb])
    )


def drops(request: Request) -> bool:
    vocabulary = request.vocabulary
    listed = frozenset({"unlisted"})
    letters = {
        "V": vocabulary["drop"],
        "W": vocabulary["end"],
        "n": vocabulary["promise_noun"] | {"1"},
        "L": listed,
    }
    # "I'm done with the steps goal, delete it": the promise is named in the clause before.
    for at in map(request.parts.index, request.shaped(_DROPS_IT, **letters, f=frozenset({"them"}))):
        pair = request.parts[max(at - 1, 0) : at + 1]
        is_promise = any(each.has(vocabulary["promise_noun"] - {"thing"}, listed) for each in pair)
        if is_promise and request.topic.is_named(pair[0]) and request.names_only_this(pair[0]):
            return "take" not in pair[-1].words or pair[-1].has(listed)
    return any(
        request.names_only_this(clause)
        and _names_nothing_else(request, clause)
        and ("take" not in clause.words or clause.has(listed))
        and quotes.is_quoted(clause, request.quote, request.topic)
        for clause in request.shaped(_DROPS, **letters)
    )


def _names_nothing_else(request: Request, clause: Clause) -> bool:
    """Not "drop by the gym", "drop reading to 10 pages" or "drop gym, just for this week"."""
    vocabulary, topic = request.vocabulary, request.topic
    known = ("drop", "end", "promise_noun", "lead", "speaker", "polite", "request", "abstain")
    spare = {"the", "my", "teh", "to", "unlisted", "1"}.union(*(vocabulary[name] for name in known))
    rest = clauses.stems([word for word in clause.words if word not in spare], vocabulary)
    later = request.parts[request.parts.index(clause) + 1 :]
    is_for_a_while = any(
        each.has(vocabulary["today"], frozenset({"week", "now", "logged"}))
        and each.has(frozenset({"just", "only", "logged"}))
        for each in later
    )
    return rest <= topic.name and not is_for_a_while


def locks(request: Request) -> bool:
    vocabulary = request.vocabulary
    if not vocabulary["foreign_lock"].isdisjoint(request.words):
        return not any(each.asked or each.has(vocabulary["foreign_doubt"]) for each in request.parts)
    shaped = request.shaped(
        _LOCKS,
        L=frozenset({"lockin"}),
        E=frozenset({"locked"}),
        V=frozenset({"lock", "commit"}),
        n=vocabulary["promise_noun"] | {"1"},
        t=frozenset({"until", "till", "through"}),
    )
    return any(
        request.names_only_this(clause)
        and not clause.has(vocabulary["negation"] - {"no"}, frozenset({"later", "tomorrow", "yet"}))
        and not re.search(r"\b(a|the|my|new) lock\b|\block (for|on)\b", clause.text)
        for clause in shaped
    )
