"""Who has been invited, and whether a promise may name them."""

from __future__ import annotations

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass

from ...core import codec, stakes
from ...core.people import INVITATION_LASTS, TERMS, Person, Stage
from ...core.terms import Promise, Terms
from ...display import people_text
from ...ledger import PEOPLE
from .. import histories
from ..call import Call


@dataclass(frozen=True)
class _People:
    people: tuple[Person, ...]


def everyone(call: Call) -> list[Person]:
    """But for those whose invitation has run out."""
    text = call.ledger.value(PEOPLE)
    stored = codec.load(_People, text).people if text else ()
    return [each for each in stored if each.stage is Stage.AGREED or call.now - each.since < INVITATION_LASTS]


def called(call: Call, name: str | None) -> Person | None:
    return next((each for each in everyone(call) if each.is_called(name)), None)


def with_id(call: Call, id: str) -> Person | None:
    return next((each for each in everyone(call) if each.id == id), None)


def in_chat(call: Call, chat: str | None) -> Person | None:
    return next((each for each in everyone(call) if chat is not None and each.chat == chat), None)


def acting_as(call: Call, promise: Promise, part: str) -> Person | None:
    """The promise's supporter or referee, if that person has agreed and can do it."""
    name = None if promise.dropped_on else getattr(promise.latest, part)
    person = called(call, name) if name else None
    if person is None or person.stage is not Stage.AGREED or (part == "referee" and person.is_one_way):
        return None
    return person


def promises_of(call: Call, person: Person) -> list[Promise]:
    return [each for each in histories.undropped(call) if person.parts_in(each.latest)]


def save(call: Call, person: Person) -> None:
    _store(call, [*(each for each in everyone(call) if each.id != person.id), person])


def erase(call: Call, person: Person) -> None:
    _store(call, [each for each in everyone(call) if each.id != person.id])


def check_terms(call: Call, terms: Terms, given: Container[str] = TERMS) -> None:
    for part in TERMS:
        if part not in given or (name := getattr(terms, part)) is None:
            continue
        if (person := called(call, name)) is None:
            raise people_text.not_invited(name, everyone(call))
        if person.stage is not Stage.AGREED:
            raise people_text.has_not_agreed(person)
        if part == "referee" and person.is_one_way:
            raise people_text.cannot_referee(person)


def shows_more(terms: Terms, patch: Mapping[str, object]) -> bool:
    """Whether a change names someone, or gives those who are named a new stake to see."""
    given = {name for name, value in patch.items() if value is not None}
    is_watched = terms.supporter is not None or terms.referee is not None
    return not given.isdisjoint((*TERMS, *stakes.TERMS) if is_watched else TERMS)


def _store(call: Call, people: Sequence[Person]) -> None:
    call.ledger.set_value(PEOPLE, codec.dump(_People(tuple(people))) if people else None)
