"""Whether the owner's message asks to add, change, drop or lock a promise, on these very terms."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from . import clauses, periods, quotes, rules, topics
from .clauses import Clause
from .terms import WEEKDAYS, Terms
from .topics import Topic
from .words import Vocabulary

# Shapes are those of `topics`, with V for the asking verb, W for a weak one that needs "promise"
# or "list" beside it, n for "promise", q for "let's" or "can you", and R for "every week".
_TERMS = "[TPf#uRdsin]*(?:[tV].*)?"  # and no other object, as in "run the backup script"
_COMMITS = re.compile(rf"[idqVfn]*V[idqVftnR]*N?[fC#uR]*[TP]{_TERMS}|[id]*N?[f#uR]*[TP]{_TERMS}")
_DROPS = re.compile(r"[iqf]*(?:V[fN#ut]*[TP][Tf#utn]*L?|W[fN#ut]*[TP][Tf#ut]*[nL]+)i*")
_DROPS_IT = re.compile(r"[iqf]*[VW]f+n?L?i*")
_CHANGES = re.compile(r"[iqf]*V[fN#u]*[TP].*")
_LOCKS = re.compile(r"[iqf]*(?:L|Vt?[fN#ut]*[TPn][Tf#un]*|q[fN#ut]*[TP][Tf#un]*Et)(?:[idt#].*)?")

# Terms that choose a way of checking or paying, and are not something a person spells out.
_UNSPOKEN = {"what", "proof", "proof_args", "enforcer_tool", "week_starts"}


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
            quotes.is_taken_back(later, vocabulary)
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
    stated = {name: value for name, value in vars(terms).items() if value not in (None, False)}
    numbers = {each.value for each in clauses.quantities(request.words, vocabulary)}
    exceptions = vocabulary["exception"] - ({"until", "till"} if terms.ends else set())
    return (
        any(quotes.is_quoted(clause, request.quote, topic) for clause in commits)
        and all(each.value in numbers for each in topic.numbers)
        and (not topic.bound or clauses.holds(request.words, topic.bound))
        and (exceptions - set(clauses.plain_words(terms.consequence or "", vocabulary))).isdisjoint(
            request.words
        )
        and (terms.starts is not None or "tomorrow" not in request.words or terms.due is not None)
        and _states(request, terms, stated)
        and _leaves_no_time_out(request, terms)
        and (terms.consequence is not None) == _has_stake(request)
    )


def _has_stake(request: Request) -> bool:
    joined = (
        each.joiner == "otherwise" or (each.joiner == "or" and not each.has(request.vocabulary["effort"]))
        for each in request.parts
    )
    return any(joined) or not request.vocabulary["on_a_miss"].isdisjoint(request.words)


def _leaves_no_time_out(request: Request, terms: Terms) -> bool:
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


def _commits(request: Request, clause: Clause) -> bool:
    vocabulary, topic = request.vocabulary, request.topic
    negatives = [word for word in clause.words if word in vocabulary["negation"] | vocabulary["abstain"]]
    if not topic.is_covered(clause) or len(negatives) != topic.abstains:
        return False
    if "usually" in clause.words or any(
        clauses.is_past(word, vocabulary) for word in set(clause.words) - {"read"}
    ):
        return False
    if any(
        each.has(vocabulary["person"]) for each in request.parts[: request.parts.index(clause)]
    ) and not clause.has(vocabulary["speaker"], vocabulary["commit"]):
        return False
    if _has_stake(request) or any(each.has(vocabulary["commit"]) for each in request.parts):
        return True
    # With no word of commitment it has to be a bare note, such as "gym 3x a week".
    return (
        len(request.parts) == 1
        and not clause.has(vocabulary["speaker"])
        and clause.has(vocabulary["often"] | {"daily", "day"})
    )


def _commits_not_to(request: Request) -> list[Clause]:
    """ "I won't smoke" commits and abstains in one word."""
    lasting = request.vocabulary["often"] | {"starting", "daily"}  # and not "I won't drink at the party"
    if not request.topic.abstains or lasting.isdisjoint(request.words):
        return []
    shaped = request.shaped(
        re.compile(f"[id]*V[fC]*T{_TERMS}"), V=frozenset({"wont"}), C=request.vocabulary["consume"]
    )
    return [clause for clause in shaped if _commits(request, clause)]


def changes(request: Request, terms: Terms, changed: Iterable[str]) -> bool:
    stated = {name: getattr(terms, name) for name in changed}
    if any(name in _UNSPOKEN or value in (None, False) for name, value in stated.items()):
        return False
    # With an old value or a step beside it, the new value cannot be told from them.
    is_plain = {"from", "by"}.isdisjoint(request.words) and len(request.parts) == 1
    return is_plain and _asks(request, "change") and _states(request, terms, stated)


def pauses(request: Request, first: date, last: date | None) -> bool:
    from_now = first == request.today and {"from", "starting", "on"}.isdisjoint(request.words)
    return (
        _asks(request, "pause")
        and (from_now or _names_day(request, first))
        and last is not None
        and _names_day(request, last)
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
        and not re.search(r"\b(a|the|my|new) lock\b|\block (for|on)\b", " ".join(clause.words))
        for clause in shaped
    )


def _states(request: Request, terms: Terms, stated: Mapping[str, object]) -> bool:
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
                return (name == "starts" and day == request.today) or _names_day(request, day)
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
        return name in _UNSPOKEN or name == "proof_tool"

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


def _names_day(request: Request, day: date) -> bool:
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
