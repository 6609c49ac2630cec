"""What a reply to a numbered question says. Anything but a clean answer says nothing.

A reply becomes a row of letters, and the row has to fit one of a few forms:

    v  a verdict (yes, no, skip)    #  a number       m  an amount with its unit
    r  an item, by name or ordinal  A  all            Z  none
    X  except                       O  only           R  the rest
    :  a colon or a dash            ,  a separator
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from . import amounts, clauses, topics
from .errors import Refused
from .records import Kind
from .words import Vocabulary

LONGEST = 400

Value = Kind | Decimal

_VERDICTS = {"yes": Kind.KEPT, "no": Kind.MISSED, "skip": Kind.OFF}
_POLITE = {"polite_yes": Kind.KEPT, "polite_no": Kind.MISSED}
_VERBS = {"did": Kind.KEPT, "missed": Kind.MISSED, "didnt": Kind.MISSED}
_ROLES = {"all": "A", "none": "Z", "except": "X", "only": "O", "rest": "R", "and": ","}
_OPPOSITE = {Kind.KEPT: Kind.MISSED, Kind.MISSED: Kind.KEPT}
_UNCLEAR_NUMBER = re.compile(r"(?<![\d.,])[1-9]\d{0,2}\.\d{3}(?![.,]?\d)")
_REFS = "[r#R](?:,?[r#R])*"
_BLANKET = re.compile(
    rf"(?P<all>v?Av?|v?Zv?)(?:,?X(?P<but>{_REFS})|,(?P<own>{_REFS}:?v))?|v?Ov?(?P<only>{_REFS})"
)
_ITEM_FIRST = re.compile(rf"(?P<refs>{_REFS})[:,]?(?P<value>v)|(?P<ref>[r#]):?(?P<amount>[#m])")
_VERDICT_FIRST = re.compile(rf"(?P<value>v):?(?P<refs>{_REFS}?)(?=,?v|$)")
# "skipped gym, reading yes": both orders in one reply, if commas keep the pairs apart.
_MIXED = [re.compile(r"(?P<refs>[r#]):?(?P<value>v)(?=,|$)"), re.compile(r"(?P<value>v)(?P<refs>r)(?=,|$)")]


@dataclass(frozen=True)
class Slot:
    """One item of a question. It takes a number if it has a `unit`, which may be empty."""

    name: str
    unit: str | None = None


@dataclass(frozen=True)
class Answer:
    values: dict[int, Value]  # by position, from 0
    # A bare "yes" or "5" could be meant for any question, so the caller needs more to go on.
    is_lone: bool
    # "I stretched today" or "skipped gym" speaks of the day on which it is said.
    is_of_today: bool
    # "all done" or a bare "no" names no item, so it must not reverse what was already said.
    is_sweeping: bool


class _Atom(NamedTuple):
    letter: str
    value: Value | None = None
    slot: int | None = None
    verb: str = ""


def yes_or_no(reply: str, vocabulary: Vocabulary) -> bool | None:
    """The answer to a confirmation."""
    if len(reply) > LONGEST:
        return None
    roles = {role for role, word in _roles(reply, vocabulary) if role or word.isalnum() or word == "?"}
    roles -= {"thanks"}
    if roles and roles <= {"yes", "did", "agree", "polite_yes"}:
        return True
    return False if roles and roles <= {"no", "decline", "polite_no"} else None


def looks_like_one(reply: str, vocabulary: Vocabulary) -> bool:
    """For when the question cannot be read: whether this has only an answer's words."""
    if not reply.strip() or len(reply) > LONGEST:
        return False
    return all(role or not word.isalpha() for role, word in _roles(reply, vocabulary))


def parse(reply: str, slots: Sequence[Slot], vocabulary: Vocabulary, tonight: int = 0) -> Answer | None:
    """The first `tonight` slots may be answered by position without the rest.

    Raises `Refused` for an answer that can be read in two ways.
    """
    if len(reply) > LONGEST:
        return None
    if unclear := _UNCLEAR_NUMBER.search(reply):
        if parse(reply.replace(unclear[0], "999"), slots, vocabulary, tonight):
            whole, decimal = amounts.unambiguous(unclear[0])
            raise Refused(f"Is {unclear[0]} thousands or a decimal? Send it as {whole} or as {decimal}.")
        return None
    if not (atoms := _atoms(reply, slots, vocabulary)):
        return None
    row = re.sub(",+", ",", "".join(atom.letter for atom in atoms)).strip(",:")
    atoms = [atom for atom in atoms if atom.letter not in ",:"]
    if re.fullmatch("v,?v", row) and atoms[1].verb and not atoms[0].verb:  # "yes I did" is one answer
        row, atoms = "v" * (atoms[0].value == atoms[1].value), atoms[:1]
    if _is_vague(row, atoms, slots, vocabulary):
        return None
    readings = [
        _by_position(row, atoms, len(slots)) or _by_position(row, atoms, tonight),
        _blanket(row, atoms, slots),
        _by_item(row, atoms, slots, [_ITEM_FIRST])
        or _by_item(row, atoms, slots, [_VERDICT_FIRST])
        or _by_item(row, atoms, slots, _MIXED),
    ]
    fitting = [
        values
        for values in readings
        if values and all(isinstance(v, Kind) or slots[at].unit is not None for at, v in values.items())
    ]
    # "2 no" may be an amount and a no, or a no to item 2. "2, no" is a list.
    if any(values != fitting[0] for values in fitting) and not re.fullmatch(".(,.)+", row):
        raise Refused(
            "I could not tell amounts from item numbers. "
            "Put a colon after each item's number, like `1: 5, 2: no`."
        )
    words = set(clauses.tokens(reply))
    is_past = any(word.endswith("ed") or word in ("did", "didnt", "forgot") for word in words)
    is_of_today = not words.isdisjoint(vocabulary["today"]) or (is_past and "r" in row and "X" not in row)
    return (
        Answer(fitting[0], len(atoms) == 1, is_of_today, bool(re.fullmatch("v?[AZ]v?|[v#m]", row)))
        if fitting
        else None
    )


def _is_vague(row: str, atoms: Sequence[_Atom], slots: Sequence[Slot], vocabulary: Vocabulary) -> bool:
    is_a_count = re.fullmatch("Ov?#|vO#", row) or (row == "v#" and atoms[0].verb)  # "only did 2"
    is_not_all = row.startswith("vA") and atoms[0].verb == "didnt"  # "didn't do everything"
    is_none_of_a_vice = row == "Z" and len(slots) == 1 and topics.of(slots[0].name, vocabulary).abstains
    return bool(not row or is_a_count or is_not_all or is_none_of_a_vice)


def _roles(reply: str, vocabulary: Vocabulary) -> Iterator[tuple[str, str]]:
    """Each known phrase as (role, ""), and each other word as ("", word)."""
    for known, (word, *_) in clauses.rewrite(
        clauses.tokens(re.sub(r"(?i)([aeos])\1\1+", r"\1", reply)), vocabulary.answers
    ):
        yield (word, "") if known else ("", word)


def _atoms(reply: str, slots: Sequence[Slot], vocabulary: Vocabulary) -> list[_Atom] | None:
    if re.search(r"(?<!\w)-\d|\d ?/ ?\d", reply):  # a negative, or "2/3 done"
        return None
    reply = re.sub(
        r"\b(\d)-(\d)\b",
        lambda ends: " & ".join(map(str, range(int(ends[1]), int(ends[2]) + 1))) or "?",
        reply,
    )
    about = {slot.name: topics.of(slot.name, vocabulary) for slot in slots}
    reply = _without_abstaining_names(reply, slots, about)
    # A promise that is asked about two days goes by its first place, which is tonight's.
    places = {slot.name: at for at, slot in reversed(list(enumerate(slots)))}
    names = {at: about[name] for name, at in places.items()}
    units = clauses.stems([w for slot in slots for w in clauses.tokens(slot.unit or "")], vocabulary)
    atoms: list[_Atom] = []
    for role, word in _roles(reply, vocabulary):
        last, stem = atoms[-1] if atoms else _Atom(""), clauses.stem(word, vocabulary)
        named = [at for at, topic in names.items() if stem in topic.words]
        if role in _VERDICTS:
            atoms.append(_Atom("v", _VERDICTS[role]))
        elif role in _POLITE:  # alone, "no thanks" declines an offer; after a verdict it is one more
            atoms.append(_Atom("v", _POLITE[role]) if atoms else _Atom("?"))
        elif role in _VERBS:
            atoms.append(_Atom("v", _VERBS[role], verb=role))
        elif role in _ROLES:
            atoms.append(_Atom(_ROLES[role]))
        elif role.startswith("#"):
            atoms.append(_Atom("r", slot=int(role[1:]) - 1))
        elif role == "of" and last.letter == "#":  # "2 of them" is not item 2
            return None
        elif role in ("filler", "thanks", "of"):
            continue
        elif re.fullmatch("[yn]+", word) and len(word) > 1:
            atoms += [_Atom("v", Kind.KEPT if letter == "y" else Kind.MISSED) for letter in word]
        elif word[-1:].isdigit():
            atoms += _numbers(word, bool(units) or any(slot.unit == "" for slot in slots))
        elif last.letter == "#" and stem in units and word not in ("$", "€", "£"):
            atoms[-1] = last._replace(letter="m")
        elif len(named) == 1 and not names[named[0]].abstains:
            if last.slot != named[0] or last.letter != "r":
                atoms.append(_Atom("r", slot=named[0]))
            if word.endswith("ed") and last.letter in ("", ","):  # "flossed"
                atoms.append(_Atom("v", Kind.KEPT))
        elif len(named) == 1 and last.letter == "X":
            atoms.append(_Atom("r", slot=named[0]))
        elif role or word.isalnum() or word in "?🤔🤷":
            return None
        elif word in ",;/|\n.:=)-":
            atoms.append(_Atom(":" if word in ":=)-" else ","))
    return atoms


def _without_abstaining_names(reply: str, slots: Sequence[Slot], about: Mapping[str, topics.Topic]) -> str:
    """A bare "smoking no" could mean either. Its whole name, or "didn't smoke", cannot."""
    for at, slot in enumerate(slots, 1):
        topic = about[slot.name]
        if not topic.abstains:
            continue
        reply = re.sub(rf"(?i)\b{re.escape(slot.name)}(?=\W*(?:yes|kept|[✅✔👍]))", f"{at}:", reply)
        for found in re.finditer(r"(?i)\b(?:didn.?t|did not) (\w+)", reply):
            verb = clauses.Clause(tuple(clauses.tokens(found[1])), "", 0, False)
            if topic.is_covered(verb):
                reply = reply.replace(found[0], f"{at}: yes")
    return reply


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


def _blanket(row: str, atoms: Sequence[_Atom], slots: Sequence[Slot]) -> dict[int, Value] | None:
    size = len(slots)
    if not (found := _BLANKET.fullmatch(row)):
        return None
    head = _within(row, atoms, (0, found.end("all") if found["all"] else found.start("only")))
    verdicts = {atom.value for atom in head if isinstance(atom.value, Kind)} or {Kind.KEPT}
    verdict = verdicts.pop()
    if found["only"] or "Z" in found["all"]:
        if verdict is not Kind.KEPT:  # "missed none"
            return None
        verdict = Kind.MISSED

    rest = atoms[len(head) :]
    exceptions = [_slot(atom, size) for atom in rest if atom.letter in "r#R"]
    other = rest[-1].value if found["own"] else _OPPOSITE.get(verdict)
    if verdicts or None in exceptions or (exceptions and other is None):
        return None
    values: dict[int, Value] = {at: (other or verdict) if at in exceptions else verdict for at in range(size)}
    if "Z" in row:  # to "how many?", none is a number
        values |= {
            at: Decimal(0) for at, slot in enumerate(slots) if slot.unit is not None and at not in exceptions
        }
    return values


def _by_position(row: str, atoms: Sequence[_Atom], size: int) -> dict[int, Value] | None:
    values = [atom.value for atom in atoms if atom.value is not None]
    return dict(enumerate(values)) if re.fullmatch("[v#m,]+", row) and len(values) == size else None


def _by_item(
    row: str, atoms: Sequence[_Atom], slots: Sequence[Slot], forms: Sequence[re.Pattern[str]]
) -> dict[int, Value] | None:
    values: dict[int, Value] = {}
    rest, at = None, 0
    while at < len(row):
        if not (found := next(filter(None, (form.match(row, at) for form in forms)), None)):
            return None
        is_verdict = found["value"] is not None
        (said,) = _within(row, atoms, found.span("value" if is_verdict else "amount"))
        for ref in _within(row, atoms, found.span("refs" if is_verdict else "ref")):
            slot = _slot(ref, len(slots))
            if ref.letter == "R":
                rest = said.value
            elif slot is None or said.value is None or values.setdefault(slot, said.value) != said.value:
                return None
        at = found.end() + row.startswith(",", found.end())
    return values if rest is None or not values else dict.fromkeys(range(len(slots)), rest) | values
