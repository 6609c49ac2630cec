"""A request's message, and which terms it mentions."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from . import clauses, periods, quotes, rules, surroundings, topics
from .clauses import Clause
from .terms import WEEKDAYS, Terms
from .topics import Topic
from .words import Vocabulary

# Terms that choose a way of checking or paying, and are not something a person spells out.
UNSPOKEN = {"what", "proof", "proof_args", "enforcer_tool", "week_starts"}


@dataclass(frozen=True)
class Request:
    """A message, with respect to one promise."""

    parts: Sequence[Clause]
    quote: str
    topic: Topic
    rivals: Sequence[Topic]
    today: date

    @property
    def vocabulary(self) -> Vocabulary:
        return self.topic.vocabulary

    @property
    def words(self) -> list[str]:
        return [word for clause in self.parts for word in clause.words]

    def shaped(self, pattern: re.Pattern[str], **letters: frozenset[str]) -> Iterator[Clause]:
        """The plain clauses of this shape that nothing around them takes away from."""
        vocabulary = self.vocabulary
        letters["q"] = vocabulary["polite"] | vocabulary["request"]
        for at, clause in enumerate(self.parts):
            if (
                pattern.fullmatch(self.topic.shape(clause, letters))
                and (not clause.asked or "kindly" in clause.words)
                and not any(each.has(vocabulary["reported"]) for each in self._heard(at))
                and not any(each.has(*self._doubts()) for each in self._sentence(clause))
                and not any(self._takes_back(later) for later in self.parts[at + 1 :])
            ):
                yield clause

    def names_only_this(self, clause: Clause) -> bool:
        said = self.topic.stems(clause)
        mine = len(said & self.topic.words)
        return all(len(said & rival.words) < max(mine, 1) for rival in self.rivals)

    def _heard(self, at: int) -> Sequence[Clause]:
        """The clauses that could make this one someone else's words. "So" makes it a conclusion."""
        return self.parts[at if self.parts[at].joiner == "so" else 0 : at + 1]

    def _doubts(self) -> tuple[frozenset[str], ...]:
        return self.vocabulary["hedge"], self.vocabulary["condition"] - {"until", "till"}

    def _sentence(self, clause: Clause) -> list[Clause]:
        return [each for each in self.parts if each.sentence == clause.sentence]

    def _takes_back(self, later: Clause) -> bool:
        vocabulary = self.vocabulary
        return (
            surroundings.is_taken_back(later, vocabulary)
            or later.has(vocabulary["hedge"], frozenset({"untrack"}) - set(self.parts[0].words))
            or later.joiner in vocabulary["contrast"]
            or (later.has(vocabulary["negation"]) and later.has(frozenset({"add", "track", "save"})))
        )


def request(
    message: str, quote: str, what: str, others: Sequence[str], today: date, vocabulary: Vocabulary
) -> Request:
    judged = len(message) <= clauses.LONGEST and quotes.contains(message, quote)
    parts = clauses.split(message, vocabulary) if judged else []
    rivals = [topics.of(other, vocabulary) for other in others]
    return Request(parts, quote, topics.of(what, vocabulary), rivals, today)


def has_stake(request: Request) -> bool:
    joined = (
        each.joiner == "otherwise" or (each.joiner == "or" and not each.has(request.vocabulary["effort"]))
        for each in request.parts
    )
    return any(joined) or not request.vocabulary["on_a_miss"].isdisjoint(request.words)


def leaves_no_time_out(request: Request, terms: Terms) -> bool:
    """Whether the terms account for each day, month and length of time that is said."""
    vocabulary = request.vocabulary
    text = " ".join(request.words).replace(
        " ".join(clauses.plain_words(terms.consequence or "", vocabulary)), ""
    )
    words = vocabulary.patterns["weekdays"].sub("", text).split()
    times = {
        word
        for word in words
        if word in vocabulary["months"] or any(_is_weekday(word, day) for day in WEEKDAYS)
    }
    saved = len(terms.days or ()) + sum(day is not None for day in (terms.due, terms.starts, terms.ends))
    is_for_a_while = vocabulary.patterns["for_a_while"].search(text) and terms.ends is None
    is_for_today = (
        terms.cadence != "once" and "starting" not in words and vocabulary["today"].intersection(words)
    )
    is_a_choice = re.search(r"\b\d \d (x|times|days)", text) or (
        terms.days and not {"not", "rest", "off"}.isdisjoint(words)
    )
    return len(times) <= saved and not (is_for_a_while or is_for_today or is_a_choice)


def states(request: Request, terms: Terms, stated: Mapping[str, object]) -> bool:
    """Whether the message holds every one of these terms."""
    vocabulary, text = request.vocabulary, " ".join(request.words)
    # "3x a week" must not pass for an amount of 3.
    rest = vocabulary.patterns["times_a_week"].sub("", text).split()
    said = clauses.quantities(rest, vocabulary)
    is_cap = not vocabulary["cap"].isdisjoint(rest)

    def has_amount(value: Decimal | None, unit: str | None) -> bool:
        word = next(iter(clauses.plain_words(unit or "", vocabulary)), "")
        return value is not None and clauses.quantity(value, word, vocabulary) in said

    def holds(name: str, value: object) -> bool:
        match name, value:
            case ("cadence" | "per_week" | "days", _):
                return _states_schedule(request, terms)
            case (_, date() as day):
                return (name == "starts" and day == request.today) or names_day(request, day)
            case ("target" | "limit" | "unit", _):
                return has_amount(terms.goal, terms.unit) and is_cap == (terms.limit is not None)
            case ("max_amount" | "currency", _):
                sums = {each.value for each in said if each.unit in ("usd", "eur", "gbp")} - {terms.goal}
                return has_amount(terms.max_amount, terms.currency) and sums <= {terms.max_amount}
            case ("consequence" | "pay_to", str(phrase)):
                return _affirms(request, phrase)
            case ("enforcer_args", dict(args)):
                return all(_affirms(request, str(each)) for each in args.values())
            case ("rule", str(rule)):
                return _states_rule(rules.parse(rule), rest, is_cap, vocabulary)
            case ("data_decides" | "silence_is_miss", _):
                found = vocabulary.patterns[name].search(text)
                return found is not None and _affirms(request, found[0])
        return name in UNSPOKEN or name == "proof_tool"

    return all(holds(name, value) for name, value in stated.items())


def _states_schedule(request: Request, terms: Terms) -> bool:
    patterns = request.vocabulary.patterns
    # A stake has times of its own: "or no Netflix for a week".
    stake = " ".join(clauses.plain_words(terms.consequence or "", request.vocabulary))
    text = " ".join(request.words).replace(stake, "")
    said: set[object] = {int(times) for times in patterns["times_a_week"].findall(text)}
    text = patterns["times_a_week"].sub("", text)
    said |= {name for name in ("daily", "weekdays", "weekly") if patterns[name].search(text)}
    if terms.days:
        named = {day for day in WEEKDAYS for word in text.split() if _is_weekday(word, day)}
        return named == set(terms.days) and said <= {"weekly"}
    if not said:
        return terms.cadence == "once" or (terms.cadence == "daily" and request.topic.abstains)
    if terms.per_week == 1 and said == {"weekly"}:
        return True
    return said == {terms.per_week or terms.cadence}


def _is_weekday(word: str, day: str) -> bool:
    name = periods.DAY_NAMES[[each[:3] for each in periods.DAY_NAMES].index(day)]
    return len(word) >= 3 and f"{name}s".startswith(word)


def names_day(request: Request, day: date) -> bool:
    words, ahead = request.words, (day - request.today).days
    month = f"{day:%B}".lower()
    months = f"(?:{month}|{month[:3]})"
    dated = rf"\b(?:{day}|{months} {day.day}|{day.day} (?:st |nd |rd |th )?(?:of )?{months})\b"
    if re.search(dated, " ".join(words)):
        return abs(ahead) < 365 or str(day) in words
    if {0: "today", 1: "tomorrow"}.get(ahead) in words:
        return True
    return (
        0 < ahead < 7
        and "next" not in words
        and any(_is_weekday(word, WEEKDAYS[day.weekday()]) for word in words)
    )


def _affirms(request: Request, phrase: str) -> bool:
    """Whether the phrase is said, and not under a negation that is not its own."""
    vocabulary = request.vocabulary
    wanted = clauses.plain_words(phrase, vocabulary)
    foreign = vocabulary["negation"] - set(wanted)
    return clauses.holds(request.words, wanted) and not any(
        clause.has(foreign) and clauses.holds(clause.words, wanted[:2]) for clause in request.parts
    )


def _states_rule(rule: rules.Rule, words: Sequence[str], is_cap: bool, vocabulary: Vocabulary) -> bool:
    said = clauses.quantities(["1" if word in ("a", "an") else word for word in words], vocabulary)
    units, stems = clauses.stems(vocabulary["unit"], vocabulary), clauses.stems(words, vocabulary)
    for condition in rule.conditions:
        if isinstance(condition.value, str):
            holds = clauses.stems(clauses.plain_words(condition.value, vocabulary), vocabulary) <= stems
        elif condition.value is not None:
            wanted = clauses.quantity(condition.value, condition.field.lower(), vocabulary)
            holds = condition.is_cap == is_cap and (
                wanted in said
                if wanted.unit in units or wanted.value == 1
                else any(each.value == wanted.value and each.unit not in units for each in said)
            )
        else:
            holds = True
        if not holds or condition.op == "!=":
            return False
    return True
