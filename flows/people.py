"""Who has been invited, and whether a promise may name them."""

from __future__ import annotations

from collections.abc import Container, Mapping

from .. import state
from ..core.people import INVITATION_LASTS, TERMS, Person, Stage
from ..display import people_text
from ..terms import Promise, Terms
from ..values import stakes
from . import histories
from .context import Context


def everyone(context: Context) -> list[Person]:
    """But for those whose invitation has run out."""
    stored = state.PEOPLE.get(context.ledger)
    return [
        each for each in stored if each.stage is Stage.AGREED or context.now - each.since < INVITATION_LASTS
    ]


def called(context: Context, name: str | None) -> Person | None:
    return next((each for each in everyone(context) if each.is_called(name)), None)


def find(context: Context, name: str) -> Person:
    if (person := called(context, name)) is None:
        raise people_text.not_invited(name, everyone(context))
    return person


def with_id(context: Context, id: str) -> Person | None:
    return next((each for each in everyone(context) if each.id == id), None)


def in_chat(context: Context, chat: str | None) -> Person | None:
    return next((each for each in everyone(context) if chat is not None and each.chat == chat), None)


def acting_as(context: Context, promise: Promise, part: str) -> Person | None:
    """The promise's supporter or referee, if that person has agreed and can do it."""
    name = None if promise.dropped_on else getattr(promise.latest, part)
    person = called(context, name) if name else None
    if person is None or person.stage is not Stage.AGREED or (part == "referee" and person.is_one_way):
        return None
    return person


def promises_of(context: Context, person: Person) -> list[Promise]:
    return [each for each in histories.undropped(context) if person.parts_in(each.latest)]


def save(context: Context, person: Person) -> None:
    state.PEOPLE.set(context.ledger, [*(each for each in everyone(context) if each.id != person.id), person])


def erase(context: Context, person: Person) -> None:
    state.PEOPLE.set(context.ledger, [each for each in everyone(context) if each.id != person.id])


def check_terms(context: Context, terms: Terms, given: Container[str] = TERMS) -> None:
    for part in TERMS:
        if part not in given or (name := getattr(terms, part)) is None:
            continue
        person = find(context, name)
        if person.stage is not Stage.AGREED:
            raise people_text.has_not_agreed(person)
        if part == "referee" and person.is_one_way:
            raise people_text.cannot_referee(person)


def shows_more(terms: Terms, patch: Mapping[str, object]) -> bool:
    """Whether a change names someone, or gives those who are named a new stake to see."""
    given = {name for name, value in patch.items() if value is not None}
    is_watched = terms.supporter is not None or terms.referee is not None
    return not given.isdisjoint((*TERMS, *stakes.TERMS, "proof_photo") if is_watched else TERMS)
