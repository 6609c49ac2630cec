"""Where the text of a promise or a stake says something that its terms do not do."""

from __future__ import annotations

import re
from decimal import Decimal
from typing import NamedTuple

from ..terms import Terms
from ..values import amounts, currencies, units
from . import clauses
from .vocabulary import Vocabulary

_COUNTS = {"once": 1, "twice": 2, "other": 2}
_TIMES = re.compile(r"(?i)\b(?:(once|twice)|(\w+?) ?(?:x|times|days))(?: a | per | ?/ ?)(week|month)\b")
_EVERY = re.compile(r"(?i)\bevery (?:(\w+) )?days?\b|\bdaily$")
_REMINDER = re.compile(r"(?i)(?:\b(?:and|with a) )?\b(?:remind me|reminders? at)\b.*")
_NUMBER_AND_WORD = re.compile(r"(\d+(?:[.,]\d+|[\u00a0\u202f]\d{3}| 0\d\d| \d00\b)*) ?(\w+)")
_RATE = re.compile(r"\b(?:per|for each|for every) (?:missed |skipped )?(\w+)")


class Name(NamedTuple):
    true: str  # with what is untrue taken out or put right
    untrue: list[str]


def in_name(terms: Terms, vocabulary: Vocabulary) -> Name:
    """Such as "Gym 3x a week" for a daily promise, or "Read 20 pages" for a target of 30."""
    found = [each[0] for each in _TIMES.finditer(terms.what) if not _has_times(each, terms, vocabulary)]
    found += [each[0] for each in _EVERY.finditer(terms.what) if not _has_every(each, terms, vocabulary)]
    found += [] if terms.remind_at or terms.times else _REMINDER.findall(terms.what)
    name = terms.what
    for phrase in found:
        name = name.replace(phrase, "")
    sizes = [each for each in _NUMBER_AND_WORD.finditer(name) if _is_in_unit(each[2], terms, vocabulary)]
    # A summed target is not compared with the name: "Run 5 km" may well add up to 15 a week.
    if len(sizes) == 1 and terms.amount is not None and not terms.adds_up:
        (size,) = sizes
        if terms.ramp_by is not None:  # it would be untrue from the first step on
            found.append(size[0])
            name = name.replace(size[0], "")
        elif terms.amount not in _sizes(size[1]):
            found.append(size[0])
            name = name[: size.start(1)] + amounts.plain(terms.amount) + name[size.end(1) :]
    name = " ".join(name.replace("()", "").split()).strip(" ,;:-")
    return Name(name, found) if found and name else Name(terms.what, [])


def in_stake(terms: Terms, vocabulary: Vocabulary) -> list[str]:
    """The kinds of overstatement in the words for a payment: "sum", "rise", "rate" and "second_deed"."""
    if terms.max_amount is None or not terms.consequence:
        return []
    text = re.sub(re.escape(terms.pay_to), "", terms.consequence, flags=re.I) if terms.pay_to else None
    words = clauses.tokens(terms.consequence if text is None else text)
    said = clauses.quantities(clauses.plain_words(terms.consequence, vocabulary), vocabulary)
    steps = terms.stake.steps() if terms.stake else []
    kinds = {
        "sum": any(each.is_money and each.value not in steps for each in said)
        or currencies.named_in(" ".join(words)) not in (None, terms.currency),
        "rise": terms.rise_to is None and not vocabulary["rising"].isdisjoint(words),
        "rate": any(_is_a_rate(noun, terms, vocabulary) for noun in _RATE.findall(" ".join(words))),
        "second_deed": bool(terms.enforcer_tool and terms.pay_to and not terms.rise_to)
        and not {"and", "then", "plus"}.isdisjoint(words),
    }
    return [kind for kind, is_there in kinds.items() if is_there]


def _sizes(number: str) -> set[Decimal]:
    """The number in "4 400 m" is 4,400 to the French, and 400 to a swimmer."""
    return amounts.readings(number) | amounts.readings(number.split()[-1])


def _count(word: str, vocabulary: Vocabulary) -> int | None:
    return int(word) if word.isdecimal() else {**_COUNTS, **vocabulary.numbers}.get(word.lower())


def _has_times(said: re.Match[str], terms: Terms, vocabulary: Vocabulary) -> bool:
    times = _count(said[1] or said[2], vocabulary)
    if times is None:  # "a few times a week"
        return True
    if said[3].lower() == "month":
        return times == (1 if terms.on_day else terms.per_month) or (
            terms.cadence == "monthly" and terms.adds_up
        )
    if terms.cadence == "weekly":
        return not terms.every and (terms.adds_up or times == terms.per_week)
    return terms.cadence in ("daily", "weekdays") and not terms.every and times == len(terms.weekdays)


def _has_every(said: re.Match[str], terms: Terms, vocabulary: Vocabulary) -> bool:
    every = _count(said[1], vocabulary) if said[1] else 1
    return every is None or (terms.cadence == "daily" and every == (terms.every or 1))


def _is_in_unit(word: str, terms: Terms, vocabulary: Vocabulary) -> bool:
    return clauses.stem(word.lower(), vocabulary) == clauses.stem((terms.unit or "").lower(), vocabulary)


def _is_a_rate(noun: str, terms: Terms, vocabulary: Vocabulary) -> bool:
    """A debt is for a whole day, week or month, however far short that fell."""
    is_a_measure = noun in vocabulary["unit"] or noun in units.UNITS or _is_in_unit(noun, terms, vocabulary)
    return is_a_measure or (terms.is_pooled and noun not in ("miss", "time", "week", "month"))
