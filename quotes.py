"""Whether the owner's message says, in a plain form, that a promise was kept, missed or advanced."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from .language import clauses, forms, topics
from .language.clauses import Clause, contains
from .language.topics import Topic
from .language.vocabulary import Vocabulary
from .terms import Terms
from .values import negations


@dataclass(frozen=True)
class Claim:
    terms: Terms
    yesterday: bool
    kept: bool | None = None
    amount: Decimal | None = None
    is_so_far: bool = False  # the amount is the day's until now, and not more of it


def supports(message: str, quote: str, claim: Claim, others: Sequence[str], vocabulary: Vocabulary) -> bool:
    """`others` names the owner's other promises, which the same message may report on too."""
    if len(message) > clauses.LONGEST or not contains(message, quote):
        return False
    parts = clauses.split(message, vocabulary)
    if any(each.has("sofar") for each in parts) != claim.is_so_far:
        return False
    topic = topics.of(claim.terms.what, vocabulary)
    # The name of "Dry January" or "Smoking" does not tell whether doing it keeps the promise or breaks it.
    if claim.terms.abstain not in (None, negations.begins_with_one(claim.terms.what)):
        return False
    at = next((at for at, clause in enumerate(parts) if _says(clause, claim, topic)), None)
    if at is None or parts[at].asked or parts[at].has("doubt", "other_day"):
        return False
    rivals = [topics.of(what, vocabulary) for what in others]
    later = [each for each in parts[at + 1 :] if not any(rival.is_named(each) for rival in rivals)]
    return (
        parts[at].has("yesterday") == claim.yesterday == any(each.has("yesterday") for each in parts)
        and _is_the_owners(parts[at], parts[:at])
        and not any(_may_take_back(each, claim, topic) for each in later)
    )


def _is_the_owners(clause: Clause, before: Sequence[Clause]) -> bool:
    """Whether it stands by itself, and not under an "if", a "she said" or a "my sister came and"."""
    if any(each.has("reported", "other_day") for each in before):
        return False
    if clause.joiner not in ("but", "so") and any(each.has("doubt") for each in before):
        return False
    if clause.has("speaker") or not before:
        return True
    return clause.joiner != "and" and not any(each.has("person") for each in before)


def _may_take_back(later: Clause, claim: Claim, topic: Topic) -> bool:
    is_denial = later.has("negation") and (
        len(later.words) < 4 or later.has("effort") or topic.is_named(later)
    )
    if is_denial or later.joiner in ("but", "or") or later.has("setback", "hedge", "other_day"):
        return True
    if topic.abstains and claim.kept:  # "no alcohol today, just a mimosa"
        return later.has("consumed", "slip")
    if claim.kept is False:  # "forgot to meditate, doing it now"
        return later.has("today", "did", "slip", "will")
    return bool(topic.numbers) and later.words[0][0].isdigit()  # "did my 50 pushups, 30 of them"


def _says(clause: Clause, claim: Claim, topic: Topic) -> bool:
    def fits(*some: forms.Form) -> bool:
        return any(form.fits(clause, topic) for form in some)

    terms, said = claim.terms, clauses.quantities(clause.words, topic.vocabulary)
    if topic.is_bounded or not topic.is_covered(clause) or not all(each.value for each in said):
        return False
    is_deed = fits(*forms.KEPT) and not clause.has("negation", "person", "setback")
    if claim.amount is not None:
        return is_deed and said == [clauses.quantity(claim.amount, terms.unit, topic.vocabulary)]
    if terms.limit is not None or terms.reach is not None:
        return False
    if topic.abstains:
        return fits(*forms.ABSTAINED) if claim.kept else fits(forms.GAVE_IN)
    if not claim.kept:
        return fits(*forms.MISSED)
    if not is_deed:
        return False
    goals = [clauses.quantity(terms.target, terms.unit, topic.vocabulary)] if terms.target else topic.numbers
    return all(len(said) == 1 and said[0].unit == goal.unit and said[0].value >= goal.value for goal in goals)
