"""What a reply to a numbered question says. Anything but a clean answer says nothing.

A reply becomes a row of letters, and the row has to fit one of a few forms:

    v  a verdict (yes, no, skip)    #  a number       m  an amount with its unit, or a duration
    r  an item, by name or ordinal  A  all            Z  none
    X  except                       O  only           R  the rest
    :  a colon or a dash            ,  a separator    B  except, which may also come first
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from ..display import answer_text, catalogue
from ..errors import Refused
from ..records import Mark
from ..values import amounts, currencies, negations, units
from . import chinese, clauses, durations, spelling, topics
from .durations import Duration, Piece
from .slots import Counted, Slot
from .vocabulary import Phrases, Vocabulary

LONGEST = 400


class Bare(Enum):
    """A denial that does not say what is denied. To most items it is a miss."""

    NO = auto()
    NONE = auto()


class _Vice(Enum):
    """What can only be said of a promise to go without."""

    CLEAN = Mark.KEPT
    SLIPPED = Mark.MISSED


class _Rest(Enum):
    """Not done, where another day can make up for it. To any other promise, a rest is a day off."""

    ALL_DAY = auto()
    FROM_NOW = auto()  # "no more", of an amount


Value = Mark | Decimal
_Verdict = Mark | Bare | _Vice | _Rest
_Said = _Verdict | Decimal | Duration | Counted

_VERDICTS: dict[str, _Verdict] = {
    "yes": Mark.KEPT,
    "tick": Mark.KEPT,
    "no": Bare.NO,
    "skip": Mark.OFF,
    "resting": _Rest.ALL_DAY,
    "no_more": _Rest.FROM_NOW,
}
_POLITE: dict[str, _Verdict] = {"polite_yes": Mark.KEPT, "polite_no": Bare.NO}
# To "stayed clean?", "not today" and "I didn't" may be said of the vice.
_VERBS: dict[str, _Verdict] = {"did": Mark.KEPT, "missed": Bare.NO, "didnt": Bare.NO, "failed": Mark.MISSED}
_OF_A_VICE = {"clean": _Vice.CLEAN, "slipped": _Vice.SLIPPED}
_ANY_VERDICT = {**_VERDICTS, **_VERBS, **_OF_A_VICE}
_ROLES = {"all": "A", "none": "Z", "except": "X", "besides": "B", "only": "O", "rest": "R", "and": ","}
_OPPOSITE: dict[_Verdict, Mark] = {
    Mark.KEPT: Mark.MISSED,
    Mark.MISSED: Mark.KEPT,
    Bare.NO: Mark.KEPT,
    Bare.NONE: Mark.KEPT,
}
_LISTED = re.compile(r"(?<!\S)(\d{1,2})\. +(?=\w)")  # "1. 20 2. yes", as the check-in numbers its items
_ONLY_REST = re.compile(r"(?i)^(\W*(?:\d+\W*)?)rest\W*$")  # anywhere else, it is the other items
_STRETCHED = re.compile(r"([a-z])\1+$|([a-z])\2\2+")
_REF = "(?:[#R]|r(?!#))"  # a number right after a name is its amount, and not one more item
_REFS = f"{_REF}(?:,?{_REF})*"
_BLANKET = re.compile(
    rf"(?P<all>v?Av?|v?Zv?)(?:,?X(?P<but>{_REFS})|,(?P<own>{_REFS}:?v))?|v?Ov?(?P<only>{_REFS})"
)
_EXCEPT_FIRST = re.compile(rf"B(?P<refs>{_REFS}?),?[AR]v")  # "除了2都完成"
_ITEM_FIRST = re.compile(rf"(?P<refs>{_REFS})[:,]?(?P<value>v)|(?P<ref>[r#]):?(?P<amount>[#m])")
# "1 3, 2 no" may be an amount for item 1, as well as a no to three items.
_AMOUNT_FIRST = re.compile(rf"(?P<ref>[r#]):?(?P<amount>[#m])(?=,|$)|(?P<refs>{_REFS})[:,]?(?P<value>v)")
_VERDICT_FIRST = re.compile(rf"(?P<value>v):?(?P<refs>{_REFS}?)(?=,?v|$)")
# "skipped gym, reading yes": both orders in one reply, if commas keep the pairs apart.
_MIXED = [re.compile(r"(?P<refs>[r#]):?(?P<value>v)(?=,|$)"), re.compile(r"(?P<value>v)(?P<refs>r)(?=,|$)")]


@dataclass(frozen=True)
class Answer:
    values: dict[int, Value]  # by position, from 0
    # A bare "yes" or "5" could be meant for any question, so the caller needs more to go on.
    is_lone: bool
    # "I stretched today" or "skipped gym" speaks of the day on which it is said.
    is_of_today: bool
    # "all done" or a bare "no" names no item, so it must not reverse what was already said.
    is_sweeping: bool
    is_by_name: bool
    is_by_position: bool
    bare: dict[int, Bare]  # which of the misses were no more than a denial


class Word(NamedTuple):
    role: str  # empty unless it is a known phrase
    text: str  # folded, and with no spaces


class _Atom(NamedTuple):
    letter: str
    value: _Said | None = None
    slot: int | None = None
    verb: str = ""
    word: str = ""  # of a verdict
    names_a_vice: bool = False  # "alcohol yes" may then mean the promise, or the drink


class _Fit(NamedTuple):
    row: str
    values: dict[int, _Said]
    is_by_position: bool


def yes_or_no(reply: str, vocabulary: Vocabulary) -> bool | None:
    """The answer to a confirmation."""
    if len(reply) > LONGEST:
        return None
    said = {role for role, word in roles(reply, vocabulary) if role or word.isalnum() or word in ("?", "¿")}
    said -= {"thanks"}
    if said and said <= {"yes", "tick", "did", "agree", "polite_yes"}:
        return True
    return False if said and said <= {"no", "decline", "polite_no"} else None


def begins_like_one(reply: str, vocabulary: Vocabulary) -> bool:
    """Whether it opens with an answer's word, or with an item and its verdict, as in "gym yes, ..."."""
    head = spelling.plain(reply[:LONGEST]).strip().partition(",")[0].rstrip(".! ")
    if not (opening := list(roles(head, vocabulary))):
        return False
    openers = (*_VERDICTS, *_POLITE, *_VERBS, "slipped", "agree", "all", "none", "unclear", "zero")
    if opening[0].text[0].isdigit() or opening[0].role in openers or opening[-1].role in _VERDICTS:
        return True
    return looks_like_one(head, vocabulary) and has_role(head, vocabulary, *_ANY_VERDICT)


def declines(reply: str, vocabulary: Vocabulary) -> bool:
    """Whether it is "no, thanks", which may be for an offer of the agent's."""
    said = roles(reply[:LONGEST].replace(",", " "), vocabulary)
    return [role for role, word in said if role or word.isalnum()] == ["polite_no"]


def looks_like_one(reply: str, vocabulary: Vocabulary) -> bool:
    """For when the question cannot be read: whether this has only an answer's words."""
    if not reply.strip() or len(reply) > LONGEST:
        return False
    return all(role or not word.isalpha() for role, word in roles(reply, vocabulary))


def parse(reply: str, slots: Sequence[Slot], vocabulary: Vocabulary, tonight: int = 0) -> Answer | None:
    """The first `tonight` slots may be answered by position without the rest.

    Raises `Refused` for an answer that can be read in two ways.
    """
    if len(reply) > LONGEST:
        return None
    reply = spelling.with_thousands(spelling.plain(reply), [slot.unit or "" for slot in slots])
    reply = _with_s_settled(reply, slots)
    if len(slots) == 1:
        _check_lone_group(reply, slots[0], vocabulary)
    if (joined := spelling.with_groups_joined(reply)) != reply:
        # "2 500" is one number, or 500 for item 2.
        if len(slots) > 1 and _with_clear_numbers(reply, slots, vocabulary, tonight):
            raise answer_text.amount_or_item()
        reply = joined
    listed = _as_a_list(reply, vocabulary, sizes=(len(slots), tonight))
    return None if listed is None else _with_clear_numbers(listed, slots, vocabulary, tonight)


def _with_s_settled(reply: str, slots: Sequence[Slot]) -> str:
    """In Portuguese, "1 s" is a "sim" to item 1, unless a promise counts seconds."""
    if catalogue.language() != "pt":
        return reply
    short = re.compile(r"(?i)(?<![\d.,:])(?<!: )([1-9]) ?s\b")
    if not any(durations.unit_size(slot.unit) == 1 for slot in slots):
        return short.sub(r"\1 sim", reply)
    if unclear := next((each for each in short.finditer(reply) if int(each[1]) <= len(slots)), None):
        raise answer_text.time_or_amount(unclear[0]) if len(slots) == 1 else answer_text.amount_or_item()
    return reply


def _check_lone_group(reply: str, slot: Slot, vocabulary: Vocabulary) -> None:
    """To one item, "1 200" is 1200, or 200 for item 1. The language and the goal have to agree on which."""
    if not (found := re.match(r"\s*1 (\d{3})(?!\d)", reply)):
        return
    texts = f"1{found[1]}", f"1: {found[1]}"
    whole, part = (_parse(text + reply[found.end() :], [slot], vocabulary, 0) for text in texts)
    if whole is None or part is None:
        return
    written, other = whole.values[0], part.values[0]
    if not (isinstance(written, Decimal) and isinstance(other, Decimal)):
        return
    if not spelling.may_be_grouped(reply):
        written, other = other, written
    breaks_limit = slot.is_limit and written > (slot.goal or 0) >= other
    if breaks_limit or not spelling.is_nearer(written, other, slot.usual):
        raise answer_text.one_number_or_two(found[0].strip(), *texts)


def _as_a_list(reply: str, vocabulary: Vocabulary, sizes: tuple[int, int]) -> str | None:
    """Alone, "no resistí" is "I gave in", but "sí no resistí" answers three items. None if in doubt."""
    words = reply.split()
    if len(words) < 2 or len(words) not in sizes:
        return reply
    verdicts = set(_ANY_VERDICT)
    together = [role for role, _ in roles(reply, vocabulary) if role]
    apart = [[role for role, _ in roles(word, vocabulary) if role] for word in words]
    is_a_list = all(len(each) == 1 and each[0] in verdicts for each in apart)
    if not is_a_list or not verdicts.issuperset(together):
        return reply
    if len(together) == len(words):
        return reply if len(words) == 2 else ", ".join(words)
    return None if len(together) in (1, *sizes) else ", ".join(words)


def _with_clear_numbers(
    reply: str, slots: Sequence[Slot], vocabulary: Vocabulary, tonight: int
) -> Answer | None:
    """Each number such as 8.200 is read the language's way, and then tried the other way."""
    answer = _parse(spelling.written_out(reply), slots, vocabulary, tonight)
    if answer is None:
        return None
    unsettled = []
    for number in spelling.unclear_numbers(reply):
        other = _parse(spelling.written_out(reply, but=[number]), slots, vocabulary, tonight)
        rivals = [
            (value, other and other.values.get(at), slots[at].usual)
            for at, value in answer.values.items()
            if other is None or other.values.get(at) != value
        ]
        if not rivals or not all(spelling.is_settled(*each) for each in rivals):
            unsettled.append(number)
    if unsettled:
        ways = [spelling.written_out(reply), spelling.written_out(reply, but=unsettled)]
        raise answer_text.thousands_or_decimal(unsettled[0], *(ways if "." in unsettled[0] else ways[::-1]))
    return answer


def _parse(reply: str, slots: Sequence[Slot], vocabulary: Vocabulary, tonight: int) -> Answer | None:
    if _LISTED.match(reply) and len(slots) > 1:
        reply = _LISTED.sub(r"\1: ", reply)
    reply = _ONLY_REST.sub(r"\1 resting", reply)
    fitting = []
    for reading in _readings(reply, slots):
        if fit := _fit(_atoms(reading.pieces, slots, vocabulary), slots, vocabulary, tonight):
            if reading.is_doubtful:
                raise answer_text.time_or_item()
            fitting.append(fit)
    if not fitting:
        return None
    if any(each.values != fitting[0].values for each in fitting):
        raise answer_text.time_or_item()
    row, values, is_by_position = fitting[0]
    words = set(clauses.tokens(reply))
    if _regrets_a_yes(reply, values, slots, vocabulary):
        return None
    is_past = any(_ends_in_ed(word) or word in ("did", "didnt", "forgot") for word in words)
    has_ordinal = any(each.role.startswith("#") for each in roles(reply, vocabulary))
    return Answer(
        {at: _value(said, slots[at]) for at, said in values.items()},
        is_lone=len(re.sub("[,:]", "", row)) == 1,
        is_of_today=not words.isdisjoint(vocabulary["today"]) or (is_past and "r" in row and "X" not in row),
        is_sweeping=bool(re.fullmatch("v?[AZ]v?|[v#m]", row)),
        is_by_name="r" in row and not has_ordinal,
        is_by_position=is_by_position,
        bare={at: said for at, said in values.items() if isinstance(said, Bare)},
    )


def amount(text: str, slot: Slot, vocabulary: Vocabulary) -> Decimal | None:
    """A text that is one amount and no more, such as 35, 1:30, 5 km or $9, in the slot's own unit."""
    answer = parse(text, [slot], vocabulary)
    value = answer.values[0] if answer and answer.is_lone else None
    return value if isinstance(value, Decimal) else None


def is_a_list(reply: str, slots: Sequence[Slot], vocabulary: Vocabulary) -> bool:
    """Whether it answers just these items, in their order."""
    try:
        answer = parse(reply, slots, vocabulary)
    except Refused:  # as "2 no" is, for being a list and something else too
        return ":" not in spelling.plain(reply)
    return answer is not None and answer.is_by_position and len(slots) > 1


def has_role(reply: str, vocabulary: Vocabulary, *wanted: str) -> bool:
    return any(each.role in wanted for each in roles(reply, vocabulary))


def _readings(reply: str, slots: Sequence[Slot]) -> Iterable[durations.Reading]:
    if not any(durations.unit_size(slot.unit) for slot in slots):
        # One item needs no number, so this may be a time in a unit that is not known.
        if len(slots) == 1 and slots[0].unit is not None and re.fullmatch("1:[0-5][0-9]", reply.strip()):
            raise answer_text.time_or_amount(reply.strip())
        return [durations.Reading((reply,))]
    others = [slot.unit.lower() for slot in slots if slot.unit and not durations.unit_size(slot.unit)]
    has_distance = any(unit == "m" or units.named(unit) for unit in others)
    return durations.readings(reply, items=len(slots), m_is_minutes=not has_distance)


def _fit(
    atoms: list[_Atom] | None, slots: Sequence[Slot], vocabulary: Vocabulary, tonight: int
) -> _Fit | None:
    if not atoms:
        return None
    row = re.sub(",+", ",", "".join(atom.letter for atom in atoms)).strip(",:")
    atoms = [atom for atom in atoms if atom.letter not in ",:"]
    if found := _EXCEPT_FIRST.fullmatch(row):
        row, atoms = f"AvX{found['refs']}", [_Atom("A"), atoms[-1], _Atom("X"), *atoms[1:-2]]
    row = row.replace("B", "X")
    if re.fullmatch("v(,?v)+", row) and _says_it_again(atoms, slots):
        if len({_mark(each.value) for each in atoms if isinstance(each.value, _Verdict)}) > 1:
            return None  # "yes I didn't"
        row, atoms = "v", [next((each for each in atoms if isinstance(each.value, _Vice)), atoms[0])]
    if len(slots) == 1 and re.fullmatch("v,?m|m,?v", row):  # and so is "yes, 1:30"
        amount, verdict = sorted(atoms, key=lambda atom: atom.letter)
        if verdict.value is Mark.KEPT:
            row, atoms = "m", [amount]
    if _is_vague(row, atoms):
        return None
    readings = [
        _by_position(row, atoms, len(slots)) or _by_position(row, atoms, tonight),
        _blanket(row, atoms, slots),
        _of_the_one_vice(row, atoms, slots),
        _by_item(row, atoms, slots, [_ITEM_FIRST])
        or _by_item(row, atoms, slots, [_VERDICT_FIRST])
        or _by_item(row, atoms, slots, _MIXED),
        _by_item(row, atoms, slots, [_AMOUNT_FIRST]),
    ]
    fitting = [
        values
        for values in readings
        if values and all(_takes(slots[at], said) for at, said in values.items())
    ]
    # "2 no" may be an amount and a no, or a no to item 2. "2, no" is a list.
    if any(values != fitting[0] for values in fitting) and not re.fullmatch(".(,.)+", row):
        raise answer_text.amount_or_item()
    return _Fit(row, fitting[0], is_by_position=fitting[0] is readings[0]) if fitting else None


def _regrets_a_yes(
    reply: str, values: Mapping[int, _Said], slots: Sequence[Slot], vocabulary: Vocabulary
) -> bool:
    """To "stayed clean?", "yes, sadly" may admit to the vice."""
    kept = [at for at, said in values.items() if said is Mark.KEPT]
    is_good_news = len(kept) == len(values) or any(slots[at].abstains for at in kept)
    return is_good_news and not vocabulary["regret"].isdisjoint(clauses.tokens(reply))


def _says_it_again(verdicts: Sequence[_Atom], slots: Sequence[Slot]) -> bool:
    """Whether they are one answer, as "yes I did" is. "yes yes" may be for a question with two items."""
    if len(slots) == 1:
        return len({each.word for each in verdicts}) > 1 or any(each.verb for each in verdicts)
    return [bool(each.verb) for each in verdicts] == [False, True]


def _takes(slot: Slot, said: _Said) -> bool:
    if isinstance(said, _Vice):
        return slot.abstains
    if said is _Rest.FROM_NOW:
        return slot.has_rest_days and slot.unit is not None
    return isinstance(said, _Verdict) or slot.takes(said)


def _value(said: _Said, slot: Slot) -> Value:
    if isinstance(said, _Rest) and slot.has_rest_days:
        return Mark.MISSED
    return _mark(said) if isinstance(said, _Verdict) else slot.in_unit(said)


def _mark(verdict: _Verdict) -> Mark:
    if isinstance(verdict, _Rest):
        return Mark.OFF
    return Mark.MISSED if isinstance(verdict, Bare) else Mark(verdict.value)


def _is_vague(row: str, atoms: Sequence[_Atom]) -> bool:
    is_a_count = re.fullmatch("Ov?#|vO#", row) or (row == "v#" and atoms[0].verb)  # "only did 2"
    is_not_all = row.startswith("vA") and atoms[0].verb in ("didnt", "failed")  # "didn't do everything"
    return bool(not row or is_a_count or is_not_all)


def roles(reply: str, vocabulary: Vocabulary) -> Iterator[Word]:
    phrases = {**vocabulary.answers, **vocabulary.own[catalogue.language()]}
    for stretch in chinese.stretches(reply):
        words = [_unstretched(word, phrases) for word in clauses.tokens(stretch)]
        parts = [
            chinese.Part(phrases[typed][0] if typed in phrases else "", "".join(typed))
            for typed in clauses.grouped(words, phrases)
        ]
        for role, text in chinese.words(parts, vocabulary):
            yield Word(role, text)


def _unstretched(word: str, phrases: Phrases) -> str:
    """As "siii" is "si". But "nn" is two answers, and "too" is not "to"."""
    short = _STRETCHED.sub(r"\1\2", word)
    (role,) = phrases.get((short,), ("",))
    is_exclaimed = role in ("yes", "no", "did", "clean", "agree", "thanks")
    return short if is_exclaimed and len(short) > 1 and (word,) not in phrases else word


def _words(
    pieces: Sequence[Piece], slots: Sequence[Slot], about: Mapping[str, topics.Topic], vocabulary: Vocabulary
) -> Iterator[Word | Duration]:
    for piece in pieces:
        if isinstance(piece, str):
            text = re.sub(r"\b(\d)-(\d)\b", _spell_out_range, piece, flags=re.ASCII)
            text = re.sub(rf"({currencies.SYMBOL}) ?(\d(?:[\d.,]*\d)?|\.\d+)", _sign_last, text)
            yield from roles(_without_abstaining_names(text, slots, about), vocabulary)
        else:
            yield piece


def _sign_last(money: re.Match[str]) -> str:
    """As a unit follows its number. The sign of "9€ 2" is already in its place."""
    is_after_a_number = money.string[: money.start()][-1:].isdigit()
    return money[0] if is_after_a_number else f"{money[2]} {currencies.code(money[1])}"


def _spell_out_range(ends: re.Match[str]) -> str:
    return " & ".join(map(str, range(int(ends[1]), int(ends[2]) + 1))) or "?"


def _has_a_sign_of_its_own(text: str, slots: Sequence[Slot]) -> bool:
    """Such as "100%", or the 5'5 and 30' of decimals and minutes. The Swiss 8'000 is a plain number."""
    if re.search(r"\d['\u00b4\u2019\u2032](?!\d{3}(?!\d))", text):
        return True
    counts_percent = any(re.search(r"(?i)%|cent|zent|百分", slot.unit or "") for slot in slots)
    return re.search(r"\d ?%", text) is not None and not counts_percent


def _atoms(pieces: Sequence[Piece], slots: Sequence[Slot], vocabulary: Vocabulary) -> list[_Atom] | None:
    texts = [piece for piece in pieces if isinstance(piece, str)]
    # A negative, "2/3 done", or "+500", which is no total.
    if any(re.search(r"(?<!\w)-\d|\d ?/ ?\d|(?<![\d\s]) *\+ ?(\d|$)", text) for text in texts):
        return None
    if any(_has_a_sign_of_its_own(text, slots) for text in texts):
        return None
    about = {slot.name: topics.of(slot.name, vocabulary, abstains=slot.abstains) for slot in slots}
    # A promise that is asked about two days goes by its first place, which is tonight's.
    places = {slot.name: at for at, slot in reversed(list(enumerate(slots)))}
    names = {at: about[name] for name, at in places.items()}
    has_a_vice = any(each.abstains for each in about.values())
    atoms: list[_Atom] = []
    for before, said in pairwise([Word("", ""), *_words(pieces, slots, about, vocabulary)]):
        if isinstance(said, Duration):
            atoms.append(_Atom("m", said))
            continue
        role, word = said
        if role in _OF_A_VICE and not has_a_vice:  # "clean" may name another item
            role = ""
        last, named = atoms[-1] if atoms else _Atom(""), _named(word, slots, names, vocabulary)
        if role in _ANY_VERDICT:
            if _may_be_no_verdict(Word(role, word), last, slots, vocabulary):
                return None
            if role in _OF_A_VICE and any(
                clauses.stem(role, vocabulary) in each.words for each in names.values()
            ):
                return None
            if role == "no" and isinstance(before, Word) and before.text in vocabulary["today"]:
                role = "didnt"  # "hoy no" is "not today"
            atoms.append(_Atom("v", _ANY_VERDICT[role], verb=role if role in _VERBS else "", word=word))
        elif role in _POLITE:  # alone, "no thanks" declines an offer; after a verdict it is one more
            atoms.append(_Atom("v", _POLITE[role]) if atoms else _Atom("?"))
        elif role in _ROLES:
            atoms.append(_Atom(_ROLES[role]))
        elif role.startswith("#"):
            atoms.append(_Atom("r", slot=int(role[1:]) - 1))
        elif role == "of" and last.letter == "#":  # "2 of them" is not item 2
            return None
        elif role in ("filler", "thanks", "of"):
            continue
        elif role == "zero":
            atoms.append(_Atom("#", Decimal(0)))
        elif role:
            return None
        elif re.fullmatch("[yn]+", word) and len(word) > 1:
            atoms += [_Atom("v", Mark.KEPT if letter == "y" else Bare.NO) for letter in word]
        elif word[-1:].isdigit():
            atoms += _numbers(word, any(slot.unit is not None for slot in slots))
        elif isinstance(last.value, Decimal) and any(slot.takes(Counted(last.value, word)) for slot in slots):
            atoms[-1] = _Atom("m", Counted(last.value, word))
        elif currencies.is_symbol(word):
            return None
        elif len(named) == 1:
            if last.slot != named[0] or last.letter != "r":
                atoms.append(_Atom("r", slot=named[0], names_a_vice=names[named[0]].abstains))
            if _ends_in_ed(word) and last.letter in ("", ","):  # "flossed"
                atoms.append(_Atom("v", Mark.KEPT))
        elif word.isalnum() or word in "?🤔🤷":
            return None
        elif word in ",;/|\n.:=)-":
            atoms.append(_Atom(":" if word in ":=)-" else ","))
    return atoms


def _may_be_no_verdict(said: Word, last: _Atom, slots: Sequence[Slot], vocabulary: Vocabulary) -> bool:
    """As after a "not", in "no fallé", or as a part of a name or a unit, in "phone off" and "9000 paso"."""
    role, word = said
    if role in ("did", "missed", "failed", "resting", *_OF_A_VICE) and (last.word, word) in vocabulary.denied:
        return True
    if role not in ("skip", "resting", "no_more", "missed", "failed", *_OF_A_VICE) or last.letter == ":":
        return False
    if isinstance(last.value, Decimal):
        return any(slot.takes(Counted(last.value, word)) for slot in slots)
    return any(
        chinese.names(word, slot.name) if chinese.is_in(word) else word in clauses.tokens(slot.name)
        for slot in slots
    )


def _named(
    word: str, slots: Sequence[Slot], names: Mapping[int, topics.Topic], vocabulary: Vocabulary
) -> list[int]:
    if chinese.is_in(word):
        return [at for at in names if chinese.names(word, slots[at].name)]
    stem = clauses.stem(word, vocabulary)
    return [at for at, topic in names.items() if stem in topic.words] or [
        at for at, topic in names.items() if topic.begins_a_word(word)
    ]


def _without_abstaining_names(reply: str, slots: Sequence[Slot], about: Mapping[str, topics.Topic]) -> str:
    """A bare "smoking no" could mean either. Its whole name, or "didn't smoke", cannot."""
    for at, slot in enumerate(slots, 1):
        topic = about[slot.name]
        if not negations.begins_with_one(slot.name):
            continue
        reply = re.sub(
            rf"(?i)\b{re.escape(slot.name)}(?=\W*(?:yes|kept|clean|slipped|[✅✔👍]))", f"{at}:", reply
        )
        for found in re.finditer(r"(?i)\b(?:didn.?t|did not) (\w+)", reply):
            verb = clauses.Clause(topic.vocabulary, tuple(clauses.tokens(found[1])))
            if topic.is_covered(verb):
                reply = reply.replace(found[0], f"{at}: yes")
    return reply


def _ends_in_ed(word: str) -> bool:
    """As "flossed" does, and not "bed" or "feed"."""
    return re.fullmatch(r".+[^e]ed", word) is not None


def _numbers(word: str, takes_amounts: bool) -> list[_Atom]:
    if not takes_amounts and re.fullmatch(r"[0-9]{1,3}(,[0-9]{1,3})+", word):  # "1,2 yes"
        return [_Atom("#", Decimal(part)) for part in word.split(",")]
    if (value := amounts.parse(word)) is not None:
        return [_Atom("#", value)]
    return [_Atom("?")]


def _slot(atom: _Atom, size: int) -> int | None:
    at = atom.slot
    if isinstance(atom.value, Decimal) and atom.value % 1 == 0:
        at = int(atom.value) - 1
    return at if at is not None and 0 <= at < size else None


def _within(row: str, atoms: Sequence[_Atom], span: tuple[int, int]) -> Sequence[_Atom]:
    start, end = (len(re.sub("[,:]", "", row[: max(at, 0)])) for at in span)
    return atoms[start:end]


def _blanket(row: str, atoms: Sequence[_Atom], slots: Sequence[Slot]) -> dict[int, _Said] | None:
    size = len(slots)
    if not (found := _BLANKET.fullmatch(row)):
        return None
    head = _within(row, atoms, (0, found.end("all") if found["all"] else found.start("only")))
    verdicts = {atom.value for atom in head if isinstance(atom.value, _Verdict)} or {Mark.KEPT}
    verdict = verdicts.pop()
    if found["only"] or "Z" in found["all"]:
        if verdict is not Mark.KEPT:  # "missed none"
            return None
        verdict = Mark.MISSED if found["only"] else Bare.NONE

    rest = atoms[len(head) :]
    exceptions = [_slot(atom, size) for atom in rest if atom.letter in "r#R"]
    other = rest[-1].value if found["own"] else _OPPOSITE.get(verdict)
    if verdicts or None in exceptions or (exceptions and other is None):
        return None
    if any(atom.names_a_vice for atom in rest) and not (found["but"] and verdict is Mark.KEPT):
        return None
    # A name goes to tonight's item, and says nothing of the same promise's earlier days.
    named = {slots[atom.slot].name for atom in rest if atom.slot is not None} - {""}
    values: dict[int, _Said] = {at: verdict for at in range(size) if slots[at].name not in named}
    return values | {at: other or verdict for at in exceptions if at is not None}


def _of_the_one_vice(row: str, atoms: Sequence[_Atom], slots: Sequence[Slot]) -> dict[int, _Said] | None:
    vices = [at for at, slot in enumerate(slots) if slot.abstains]
    if row == "v" and isinstance(atoms[0].value, _Vice) and len(vices) == 1:
        return {vices[0]: atoms[0].value}
    return None


def _by_position(row: str, atoms: Sequence[_Atom], size: int) -> dict[int, _Said] | None:
    values = [atom.value for atom in atoms if atom.value is not None]
    return dict(enumerate(values)) if re.fullmatch("[v#m,]+", row) and len(values) == size else None


def _by_item(
    row: str, atoms: Sequence[_Atom], slots: Sequence[Slot], forms: Sequence[re.Pattern[str]]
) -> dict[int, _Said] | None:
    values: dict[int, _Said] = {}
    rest: _Said | None = None
    at = 0
    while at < len(row):
        if not (found := next(filter(None, (form.match(row, at) for form in forms)), None)):
            return None
        is_verdict = found["value"] is not None
        (said,) = _within(row, atoms, found.span("value" if is_verdict else "amount"))
        for ref in _within(row, atoms, found.span("refs" if is_verdict else "ref")):
            slot = _slot(ref, len(slots))
            value = Bare.NO if ref.names_a_vice and said.value is Mark.KEPT else said.value
            if ref.letter == "R":
                rest = value
            elif slot is None or value is None or values.setdefault(slot, value) != value:
                return None
        at = found.end() + row.startswith(",", found.end())
    return values if rest is None or not values else dict.fromkeys(range(len(slots)), rest) | values
