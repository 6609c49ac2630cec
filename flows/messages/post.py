"""Messages that the plugin sends by itself. Each step is stored, so a restart goes on from there."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from ...core import codec
from ...core.buttons import Row
from ...core.parcels import Parcel, Route
from ...core.people import Person
from ...ledger import POST
from ..call import Call
from . import keypads
from .keypads import Keypad

FIRST_RETRY, LAST_RETRY = timedelta(seconds=15), timedelta(hours=1)
OVERDUE = timedelta(minutes=2)
GIVEN_UP = timedelta(days=7)  # as when a person has blocked the bot

_A_TRY_TAKES = timedelta(minutes=1)


@dataclass(frozen=True)
class _Parcels:
    parcels: tuple[Parcel, ...]


def to_owner(call: Call, chat: str, text: str, rows: Sequence[Row], after: timedelta = timedelta(0)) -> None:
    _put(call, Parcel(keypads.new_id(), chat, text, Route.OWNER, call.now + after), rows)


def to_person(
    call: Call, person: Person, text: str, rows: Sequence[Row] = (), promise_id: int | None = None
) -> None:
    assert person.chat is not None
    route = Route.ONE_WAY if person.is_one_way else Route.PERSON
    _put(call, Parcel(keypads.new_id(), person.chat, text, route, call.now, promise_id), rows)


def waiting(call: Call) -> tuple[Parcel, ...]:
    text = call.ledger.value(POST)
    return codec.load(_Parcels, text).parcels if text else ()


def begin(call: Call) -> Parcel | None:
    """The next one for the gateway to try, as it stood before this try."""
    if _next(call) is None:
        return None
    with call.ledger.transaction():
        _remove(call, lambda each: call.now - each.due > GIVEN_UP)
        if (parcel := _next(call)) is not None:
            _change(call, replace(parcel, tries=parcel.tries + 1, tried_at=call.now, may_have_arrived=True))
        return parcel


def note_unsent(call: Call, begun: Parcel) -> None:
    """This try surely did not reach the chat."""
    _change(call, replace(begun, tries=begun.tries + 1, tried_at=call.now))


def note_sent(call: Call, begun: Parcel, message_id: str) -> None:
    with call.ledger.transaction():
        _change(call, replace(begun, tries=begun.tries + 1, tried_at=call.now, message_id=message_id))
        keypads.restart(call, begun.id)


def finish(call: Call, parcel: Parcel) -> None:
    _remove(call, lambda each: each.id == parcel.id)


def take_overdue(call: Call) -> list[Parcel]:
    """The owner's messages that the gateway has not got out, for a job to print."""

    def is_overdue(parcel: Parcel) -> bool:
        is_on_its_way = parcel.tried_at is not None and abs(call.now - parcel.tried_at) < _A_TRY_TAKES
        return parcel.route is Route.OWNER and abs(call.now - parcel.due) > OVERDUE and not is_on_its_way

    return [each for each in _remove(call, is_overdue) if each.message_id is None]


def take_one_way(call: Call, person: Person) -> list[Parcel]:
    return _remove(call, lambda each: each.route is Route.ONE_WAY and each.chat == person.chat)


def forget_promise(call: Call, id: int) -> None:
    """Any message to the owner may name it. What other people got about other promises stays."""
    _remove(call, lambda each: each.route is Route.OWNER or each.promise_id == id)
    keypads.discard(call, lambda each: each.person is None or each.promise_id == id)


def forget_person(call: Call, person: Person) -> None:
    if person.chat is not None:
        _remove(call, lambda each: each.route is not Route.OWNER and each.chat == person.chat)
        keypads.discard(call, lambda each: each.person == person.chat)


def _put(call: Call, parcel: Parcel, rows: Sequence[Row]) -> None:
    person = None if parcel.route is Route.OWNER else parcel.chat
    with call.ledger.transaction():
        _store(call, [*waiting(call), parcel])
        if rows:
            keypads.save(
                call, Keypad(parcel.id, tuple(rows), call.now, parcel.text, person, parcel.promise_id)
            )


def _next(call: Call) -> Parcel | None:
    """A chat gets its messages in order, and one that fails holds up no other chat."""
    first: dict[str, Parcel] = {}
    for parcel in waiting(call):
        if parcel.route is not Route.ONE_WAY:
            first.setdefault(parcel.chat, parcel)
    return next((each for each in first.values() if _is_due(call, each)), None)


def _is_due(call: Call, parcel: Parcel) -> bool:
    if parcel.tried_at is None:
        return not call.now < parcel.due < call.now + OVERDUE  # a later one was posted under a wrong clock
    pause: timedelta = FIRST_RETRY * 2 ** min(parcel.tries - 1, 10)
    return abs(call.now - parcel.tried_at) >= min(pause, LAST_RETRY)


def _change(call: Call, parcel: Parcel) -> None:
    with call.ledger.transaction():
        _store(call, [parcel if each.id == parcel.id else each for each in waiting(call)])


def _remove(call: Call, is_taken: Callable[[Parcel], bool]) -> list[Parcel]:
    if not any(map(is_taken, waiting(call))):
        return []
    with call.ledger.transaction():
        parcels = waiting(call)
        _store(call, [each for each in parcels if not is_taken(each)])
    return [each for each in parcels if is_taken(each)]


def _store(call: Call, parcels: Sequence[Parcel]) -> None:
    call.ledger.set_value(POST, codec.dump(_Parcels(tuple(parcels))) if parcels else None)
