"""Whether the owner's message asks, in a plain form, to add, drop or lock a promise."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from ..terms import Terms
from ..values import stakes
from . import clauses, forms, topics
from .clauses import Clause
from .topics import Topic
from .vocabulary import Vocabulary

_OFTEN = re.compile(
    r"\b(?:(?P<times>\d) (?:x|times|days) (?:a|per) week|(?P<weekly>(?:a|per|every) week)"
    r"|(?P<weekdays>(?:every|on) weekdays?)|(?:every|each|a) (?:day|morning|evening|night)|daily)\b"
)
_OR_ELSE = re.compile(r"(?i)\b(?:or else|or|otherwise|if i miss)\b")
_SCHEDULE = {"cadence", "per_week"}
_PLAIN_TERMS = {"what", "week_starts", "target", "unit", *_SCHEDULE, *stakes.TERMS} - {"enforcer_args"}


@dataclass(frozen=True)
class Request:
    """A message, with respect to one promise."""

    message: str
    topic: Topic
    rivals: Sequence[Topic]

    def find(self, *wanted: forms.Form, before_stake: bool = False) -> Clause | None:
        """The clause that has one of these forms, if nothing around it casts doubt on it."""
        vocabulary = self.topic.vocabulary
        parts = clauses.split(_OR_ELSE.split(self.message)[0] if before_stake else self.message, vocabulary)
        for at, clause in enumerate(parts):
            bare = replace(clause, words=tuple(_OFTEN.sub("", clause.text).split()))
            if any(form.fits(bare, self.topic) for form in wanted):
                return clause if _stands(clause, parts[:at], parts[at + 1 :]) else None
        return None


def _stands(clause: Clause, before: Sequence[Clause], later: Sequence[Clause]) -> bool:
    is_anothers = any(each.has("person") for each in before) and not clause.has("speaker")
    if is_anothers or any(each.has("hedge", "reported") for each in before):
        return False
    is_all = not any(_may_matter(each) for each in later)
    return is_all and (clause.has("please") or not clause.asked)


def _may_matter(later: Clause) -> bool:
    """Whether it may add a term, or take the request back."""
    is_a_term = later.has("other_day", "day", "until") or any(map(str.isdigit, later.text))
    return is_a_term or later.joiner == "but" or later.has("negation", "doubt", "setback")


def request(message: str, quote: str, what: str, others: Sequence[str], vocabulary: Vocabulary) -> Request:
    is_judged = len(message) <= clauses.LONGEST and clauses.contains(message, quote)
    rivals = [topics.of(other, vocabulary) for other in others]
    return Request(message if is_judged else "", topics.of(what, vocabulary), rivals)


def adds(request: Request, terms: Terms) -> bool:
    topic = request.topic
    clause = request.find(forms.I_WILL, forms.NOTE, before_stake=True)
    if clause is None or any(
        value is not None and value is not False
        for name, value in vars(terms).items()
        if name not in _PLAIN_TERMS and name != "abstain"
    ):
        return False
    amounts = set(clauses.quantities(_OFTEN.sub("", clause.text).split(), topic.vocabulary))
    target = [clauses.quantity(terms.target, terms.unit, topic.vocabulary)] if terms.target else []
    is_past = any(clauses.is_past(word, topic.vocabulary) for word in set(clause.words) - {"read"})
    return (
        topic.is_covered(clause)
        and clause.has("abstain") == topic.abstains
        and not (topic.is_bounded or is_past or clause.has("today", "yesterday"))
        and amounts == {*topic.numbers, *target}
        and _says_schedule(clause, terms)
        and _says_stake(request, terms)
    )


def drops(request: Request) -> bool:
    """The clause has to name this promise better than any other."""
    clause = request.find(forms.DROP)
    if clause is None or _OFTEN.search(clause.text):
        return False
    said = request.topic.stems(clause)
    return all(len(said & request.topic.words) > len(said & rival.words) for rival in request.rivals)


def locks(request: Request) -> bool:
    """More lenient than the others, because all that it leads to is a question."""
    parts = clauses.split(request.message, request.topic.vocabulary)
    for at, clause in enumerate(parts):
        is_lock = _locks_it(clause, request.topic) or forms.LOCK.fits(clause, request.topic)
        if is_lock and (clause.has("please") or not clause.asked):
            is_doubted = any(each.has("hedge", "reported") for each in parts)
            return not is_doubted and not any(_retracts(each) for each in parts[at + 1 :])
    return False


def _locks_it(clause: Clause, topic: Topic) -> bool:
    """Anything may follow "lock it in", except what puts it off: "later", "if I slip"."""
    words = takewhile(lambda word: word not in clause.vocabulary["until"], clause.words)
    said = replace(clause, words=tuple(word for word in words if word not in clause.vocabulary["want"]))
    return forms.LOCK_IT.fits(clause, topic) and not said.has("negation", "doubt", "is")


def _retracts(later: Clause) -> bool:
    return later.joiner != "so" and later.has("negation", "doubt")


def _says_schedule(clause: Clause, terms: Terms) -> bool:
    said = list(_OFTEN.finditer(clause.text))
    if len(said) != 1:
        return False
    often = said[0]
    times = int(often["times"]) if often["times"] else None
    if often["times"] or often["weekly"]:
        return terms.cadence == "weekly" and terms.per_week == times
    return terms.cadence == ("weekdays" if often["weekdays"] else "daily")


def _says_stake(request: Request, terms: Terms) -> bool:
    """The stake has to be the whole rest of the message, word for word, and name its sum and recipient."""
    vocabulary, stake = request.topic.vocabulary, " ".join(_OR_ELSE.split(request.message, 1)[1:])
    said = clauses.plain_words(stake, vocabulary)
    if said != clauses.plain_words(terms.consequence or "", vocabulary) or "?" in stake:
        return False
    sums = [each for each in clauses.quantities(said, vocabulary) if each.is_money]
    paid = [clauses.quantity(terms.max_amount, terms.currency, vocabulary)] if terms.max_amount else sums
    return sums == paid and (terms.pay_to is None or clauses.contains(stake, terms.pay_to))
