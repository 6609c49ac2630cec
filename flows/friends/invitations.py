"""How a person comes and goes: invited, asked, agreed; and leaving, or being removed."""

from __future__ import annotations

import re
import secrets
from dataclasses import replace
from typing import NamedTuple

from ...core import buttons
from ...core.notices import Notice
from ...core.people import Answered, Joined, Left, Person, Stage
from ...core.speakers import Role
from ...core.terms import Version
from ...display import friend_text, notice_text, people_text
from ...display.refusals import Barred
from .. import grants, owner
from ..call import Call
from ..messages import keypads, mailbox, post
from ..promising import locks
from . import people

MOST_PEOPLE = 20
LONGEST_NAME = 40
LEAVING = frozenset({"stop", "leave", "quit", "unsubscribe"})

_COURTESIES = frozenset({"please", "pls", "thanks", "thank", "you", "sorry"})
_TARGET = re.compile(r"[a-z][a-z0-9_]*:[^\s,]{1,200}")


class Invitation(NamedTuple):
    person: Person
    code: str


class InvitationButtons:
    """A subject is a person's id."""

    def is_open(self, call: Call, subject: str) -> bool:
        person = people.with_id(call, subject)
        return person is not None and person.stage is Stage.ASKED

    def press(self, call: Call, subject: str, choice: str) -> list[Notice]:
        person = people.with_id(call, subject)
        assert person is not None
        _tell_owner(call, _agree(call, person) if choice == buttons.YES else _part(call, person))
        return [Answered(person, choice == buttons.YES)]


def by_link(call: Call, name: str, owners_name: str) -> Invitation:
    return _invite(call, Person(keypads.new_id(), name, owners_name, call.now), secrets.token_hex(16))


def one_way(call: Call, name: str, owners_name: str, target: str) -> Invitation:
    """Nobody can answer there, so they agree by handing the owner a code that only they were sent."""
    if not _TARGET.fullmatch(target):
        raise people_text.not_a_target(target)
    person = Person(keypads.new_id(), name, owners_name, call.now, chat=target, is_one_way=True)
    with call.ledger.transaction():
        invitation = _invite(call, person, owner.new_code())
        post.to_person(call, person, friend_text.one_way_invitation(person, invitation.code))
    return invitation


def accept_code(call: Call, code: str) -> list[Notice]:
    with call.ledger.transaction():
        owner.bind(call)
        person = _holder_of(call, code.upper())
        if person is None or not person.is_one_way:
            raise people_text.wrong_code()
        return [_agree(call, person)]


def open_link(call: Call, code: str, handle: str | None) -> None:
    """By whoever has the link. Raises `Refused` in words for them."""
    account = call.speaker.account
    with call.ledger.transaction():
        if account in call.ledger.presence().accounts:
            raise friend_text.own_link()
        # Whoever Hermes lets in reaches the agent as soon as this plugin is off. And may be the owner.
        if call.speaker.role is Role.PERSON:
            raise friend_text.is_let_in()
        person = _holder_of(call, code)
        if person is None or person.is_one_way:
            raise friend_text.dead_link()
        if people.in_chat(call, account) is not None:
            raise friend_text.already_here()
        person = replace(person, stage=Stage.ASKED, chat=account, code_digest=None, handle=handle)
        people.save(call, person)
        _ask(call, person)


def hear(call: Call, person: Person, text: str) -> None:
    """Nothing that they type is kept or passed on. All that it can do is leave."""
    with call.ledger.transaction():
        if _asks_to_leave(text):
            _tell_owner(call, _part(call, person))
            post.to_person(call, replace(person, is_one_way=False), friend_text.goodbye(person))
        elif person.is_one_way or any(each.chat == person.chat for each in post.waiting(call)):
            return  # a flood of messages gets one answer
        elif person.stage is Stage.ASKED:
            _ask(call, person)
        else:
            post.to_person(call, person, friend_text.not_read(person))


def remove(call: Call, name: str) -> list[Notice]:
    with call.ledger.transaction():
        owner.bind(call)
        if (person := people.called(call, name)) is None:
            raise people_text.not_invited(name, people.everyone(call))
        for promise in people.promises_of(call, person):
            if people.acting_as(call, promise, "referee") == person:
                locks.forbid(call, promise, Barred.REFEREE)
        left = _part(call, person)
        if person.stage is Stage.AGREED and not person.is_one_way:
            post.to_person(call, person, friend_text.removed(person))
        return [replace(left, was_removed=True)]


def _invite(call: Call, person: Person, code: str) -> Invitation:
    if len(person.name) > LONGEST_NAME or not any(map(str.isalpha, person.name)):
        raise people_text.not_a_name(LONGEST_NAME)
    with call.ledger.transaction():
        owner.bind(call)
        if (earlier := people.called(call, person.name)) is not None:
            if earlier.stage is Stage.AGREED:
                raise people_text.already_agreed(earlier)
            people.erase(call, earlier)
            post.forget_person(call, earlier)
        if (other := people.in_chat(call, person.chat)) is not None:
            raise people_text.target_is_taken(other)
        if len(people.everyone(call)) >= MOST_PEOPLE:
            raise people_text.too_many(MOST_PEOPLE)
        people.save(call, replace(person, code_digest=grants.digest(code)))
    return Invitation(person, code)


def _asks_to_leave(text: str) -> bool:
    words = set(re.findall(r"\w+", text.casefold())) - _COURTESIES
    return bool(words) and words <= LEAVING


def _holder_of(call: Call, code: str) -> Person | None:
    return next((each for each in people.everyone(call) if each.code_digest == grants.digest(code)), None)


def _ask(call: Call, person: Person) -> None:
    post.to_person(call, person, friend_text.invitation(person), friend_text.invitation_rows(person))


def _agree(call: Call, person: Person) -> Joined:
    person = replace(person, stage=Stage.AGREED, since=call.now, code_digest=None)
    people.save(call, person)
    return Joined(person, people.promises_of(call, person))


def _part(call: Call, person: Person) -> Left:
    """The name leaves each promise too, or the next person of that name would take their place."""
    named_in = people.promises_of(call, person)
    for promise in named_in:
        for day in promise.version_days(call.today):
            terms = promise.terms_on(day)
            if person.is_called(terms.supporter):
                terms = replace(terms, supporter=None)
            if person.is_called(terms.referee):
                terms = replace(terms, referee=None)
            call.ledger.add_version(promise.id, Version(day, terms, "", call.now))
    people.erase(call, person)
    post.forget_person(call, person)
    return Left(person, named_in)


def _tell_owner(call: Call, notice: Notice) -> None:
    mailbox.put(call, mailbox.Letter(notice_text.say(notice, call.scene())))
