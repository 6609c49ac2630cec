"""How a person comes and goes: invited, asked, agreed; and leaving, or being removed."""

from __future__ import annotations

import re
import secrets
from dataclasses import replace
from typing import NamedTuple

from ...core import buttons
from ...core.messages import Message
from ...core.notices import Notice
from ...core.people import STOP, Answered, Joined, Left, Person, Stage
from ...core.speakers import Role
from ...display import invited_text, notice_text, people_text
from ...display.lock_refusals import Barred
from ...terms import Version
from .. import grants, owner, people
from ..context import Context
from ..outbox import held, keyboards, queue
from ..promises import locks

MOST_PEOPLE = 20
LONGEST_NAME = 40
LEAVING = frozenset({STOP, "stopp", "leave", "quit", "unsubscribe"})  # a German keyboard adds the p

_COURTESIES = frozenset({
    "please", "pls", "thanks", "thank", "you", "sorry", "bitte", "danke", "por", "favor", "gracias", "merci",
    "svp", "stp", "per", "favore", "grazie", "obrigado", "obrigada", "请", "谢谢",
})  # fmt: skip
_TARGET = re.compile(r"[a-z][a-z0-9_]*:[^\s,]{1,200}")


class Invitation(NamedTuple):
    person: Person
    code: str


class InvitationButtons:
    """A subject is a person's id."""

    def is_open(self, context: Context, subject: str) -> bool:
        person = people.with_id(context, subject)
        return person is not None and person.stage is Stage.ASKED

    def press(self, context: Context, subject: str, choice: str) -> list[Notice]:
        person = people.with_id(context, subject)
        assert person is not None
        _tell_owner(context, _agree(context, person) if choice == buttons.YES else _part(context, person))
        return [Answered(person, choice == buttons.YES)]


def by_link(context: Context, name: str, owners_name: str) -> Invitation:
    return _invite(context, Person(keyboards.new_id(), name, owners_name, context.now), secrets.token_hex(16))


def one_way(context: Context, name: str, owners_name: str, target: str, language: str | None) -> Invitation:
    """Nobody can answer there, so they agree by handing the owner a code that only they were sent."""
    if not _TARGET.fullmatch(target):
        raise people_text.not_a_target(target)
    person = Person(
        keyboards.new_id(), name, owners_name, context.now, chat=target, is_one_way=True, language=language
    )
    with context.ledger.transaction():
        invitation = _invite(context, person, owner.new_code())
        queue.to_person(context, person, invited_text.one_way_invitation(person, invitation.code))
    return invitation


def accept_code(context: Context, code: str) -> list[Notice]:
    with context.ledger.transaction():
        owner.bind(context)
        person = _holder_of(context, code.upper())
        if person is None or not person.is_one_way:
            raise people_text.wrong_code()
        return [_agree(context, person)]


def open_link(context: Context, code: str, handle: str | None, app_language: str | None) -> None:
    """By whoever has the link. Raises `Refused` in words for them. A language set by the owner stays."""
    account = context.speaker.account
    with context.ledger.transaction():
        if account in context.ledger.presence().accounts:
            raise invited_text.own_link()
        # Whoever Hermes lets in reaches the agent as soon as this plugin is off. And may be the owner.
        if context.speaker.role is Role.PERSON:
            raise invited_text.is_let_in()
        person = _holder_of(context, code)
        if person is None or person.is_one_way:
            raise invited_text.dead_link()
        if people.in_chat(context, account) is not None:
            raise invited_text.already_here()
        person = replace(person, stage=Stage.ASKED, chat=account, code_digest=None, handle=handle)
        person = replace(person, language=person.language or app_language)
        people.save(context, person)
        _ask(context, person)


def hear(context: Context, person: Person, text: str) -> None:
    """Nothing that they type is kept or passed on. All that it can do is leave."""
    with context.ledger.transaction():
        if _asks_to_leave(text):
            _tell_owner(context, _part(context, person))
            queue.to_person(context, replace(person, is_one_way=False), invited_text.goodbye(person))
        elif person.is_one_way or any(each.chat == person.chat for each in queue.waiting(context)):
            return  # a flood of messages gets one answer
        elif person.stage is Stage.ASKED:
            _ask(context, person)
        else:
            queue.to_person(context, person, invited_text.not_read(person))


def set_language(context: Context, name: str, language: str) -> Person:
    with context.ledger.transaction():
        owner.bind(context)
        person = replace(people.find(context, name), language=language)
        people.save(context, person)
        return person


def remove(context: Context, name: str) -> list[Notice]:
    with context.ledger.transaction():
        owner.bind(context)
        person = people.find(context, name)
        for promise in people.promises_of(context, person):
            if people.acting_as(context, promise, "referee") == person:
                locks.forbid(context, promise, Barred.REFEREE)
        left = _part(context, person)
        if person.stage is Stage.AGREED and not person.is_one_way:
            queue.to_person(context, person, invited_text.removed(person))
        return [replace(left, was_removed=True)]


def _invite(context: Context, person: Person, code: str) -> Invitation:
    if len(person.name) > LONGEST_NAME or not any(map(str.isalpha, person.name)):
        raise people_text.not_a_name(LONGEST_NAME)
    with context.ledger.transaction():
        owner.bind(context)
        if (earlier := people.called(context, person.name)) is not None:
            if earlier.stage is Stage.AGREED:
                raise people_text.already_agreed(earlier)
            people.erase(context, earlier)
            queue.forget_person(context, earlier)
        if (other := people.in_chat(context, person.chat)) is not None:
            raise people_text.target_is_taken(other)
        if len(people.everyone(context)) >= MOST_PEOPLE:
            raise people_text.too_many(MOST_PEOPLE)
        people.save(context, replace(person, code_digest=grants.digest(code)))
    return Invitation(person, code)


def _asks_to_leave(text: str) -> bool:
    words = set(re.findall(r"\w+", text.casefold())) - _COURTESIES
    return bool(words) and words <= LEAVING


def _holder_of(context: Context, code: str) -> Person | None:
    return next((each for each in people.everyone(context) if each.code_digest == grants.digest(code)), None)


def _ask(context: Context, person: Person) -> None:
    queue.to_person(context, person, invited_text.invitation(person), invited_text.invitation_rows(person))


def _agree(context: Context, person: Person) -> Joined:
    person = replace(person, stage=Stage.AGREED, since=context.now, code_digest=None)
    people.save(context, person)
    return Joined(person, people.promises_of(context, person))


def _part(context: Context, person: Person) -> Left:
    """The name leaves each promise too, or the next person of that name would take their place."""
    named_in = people.promises_of(context, person)
    for promise in named_in:
        for day in promise.version_days(context.today):
            terms = promise.terms_on(day)
            if person.is_called(terms.supporter):
                terms = replace(terms, supporter=None)
            if person.is_called(terms.referee):
                terms = replace(terms, referee=None)
            context.ledger.add_version(promise.id, Version(day, terms, "", context.now))
    people.erase(context, person)
    queue.forget_person(context, person)
    return Left(person, named_in)


def _tell_owner(context: Context, notice: Notice) -> None:
    held.put(context, Message(notice_text.say(notice, context.render())))
