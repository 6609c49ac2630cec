"""Messages that the plugin sends by itself. Each step is stored, so a restart goes on from there."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from ... import state
from ...core.buttons import Offer, Row
from ...core.messages import Message, Queued, Route
from ...core.people import Person
from ...values.periods import DAY
from .. import disputes
from ..context import Context
from ..money import statements
from . import keyboards

FIRST_RETRY, LAST_RETRY = timedelta(seconds=15), timedelta(hours=1)
OVERDUE = timedelta(minutes=2)
GIVEN_UP = timedelta(days=7)  # as when a person has blocked the bot
# From a message's first try on the plugin's own line to the end of the job that prints it in the end.
ON_ITS_WAY = timedelta(minutes=15)

_A_TRY_TAKES = timedelta(minutes=1)


def to_owner(context: Context, chat: str, message: Message, after: timedelta = timedelta(0)) -> None:
    _put(
        context,
        Queued(**vars(message), id=keyboards.new_id(), chat=chat, route=Route.OWNER, due=context.now + after),
    )


def to_person(
    context: Context, person: Person, text: str, rows: Sequence[Row] = (), promise_id: int | None = None
) -> None:
    assert person.chat is not None
    id, route = keyboards.new_id(), Route.ONE_WAY if person.is_one_way else Route.PERSON
    queued = Queued(text, rows=tuple(rows), id=id, chat=person.chat, route=route, due=context.now)
    _put(context, replace(queued, promise_id=promise_id))


def waiting(context: Context) -> Sequence[Queued]:
    return state.QUEUE.get(context.ledger)


def holds_a_question(context: Context, after: datetime | None) -> bool:
    """Whether a newer question is on its way to the owner. What they send meanwhile is no answer to it."""
    unsent = (each for each in waiting(context) if each.asks and each.message_id is None)
    return any(after is None or each.due >= after for each in unsent)


def begin(context: Context) -> Queued | None:
    """The next one for the gateway to try, as it stood before this try."""
    if _next(context) is None:
        return None
    with context.ledger.transaction():
        _remove(context, lambda each: context.now - each.due > GIVEN_UP)
        if (queued := _next(context)) is not None:
            _change(
                context, replace(queued, tries=queued.tries + 1, tried_at=context.now, may_have_arrived=True)
            )
        return queued


def note_unsent(context: Context, begun: Queued) -> None:
    """This try surely did not reach the chat."""
    _change(context, replace(begun, tries=begun.tries + 1, tried_at=context.now))


def note_sent(context: Context, begun: Queued, message_id: str) -> None:
    with context.ledger.transaction():
        _change(context, replace(begun, tries=begun.tries + 1, tried_at=context.now, message_id=message_id))
        keyboards.restart(context, begun.id)


def finish(context: Context, queued: Queued) -> None:
    _remove(context, lambda each: each.id == queued.id)


def take_overdue(context: Context) -> list[Queued]:
    """The owner's messages that the gateway has not got out, for a job to print."""

    def is_overdue(queued: Queued) -> bool:
        is_on_its_way = queued.tried_at is not None and abs(context.now - queued.tried_at) < _A_TRY_TAKES
        return queued.route is Route.OWNER and abs(context.now - queued.due) > OVERDUE and not is_on_its_way

    return [each for each in _remove(context, is_overdue) if each.message_id is None]


def take_one_way(context: Context, person: Person) -> list[Queued]:
    return _remove(context, lambda each: each.route is Route.ONE_WAY and each.chat == person.chat)


def forget_promise(context: Context, id: int) -> None:
    """Any message to the owner may name it. What other people got about other promises stays."""
    _remove(context, lambda each: each.route is Route.OWNER or each.promise_id == id)
    keyboards.discard(context, lambda each: each.person is None or each.promise_id == id)


def forget_person(context: Context, person: Person) -> None:
    if person.chat is not None:
        _remove(context, lambda each: each.route is not Route.OWNER and each.chat == person.chat)
        keyboards.discard(context, lambda each: each.person == person.chat)


def _put(context: Context, queued: Queued) -> None:
    person = None if queued.route is Route.OWNER else queued.chat
    with context.ledger.transaction():
        state.QUEUE.set(context.ledger, [*waiting(context), replace(queued, rows=())])
        if queued.rows:
            offer = Offer(queued.id, queued.rows, context.now, queued.text, person, queued.promise_id)
            keyboards.save(context, offer)


def _next(context: Context) -> Queued | None:
    """A chat gets its messages in order, and one that fails holds up no other chat."""
    first: dict[str, Queued] = {}
    for queued in waiting(context):
        if queued.route is not Route.ONE_WAY:
            first.setdefault(queued.chat, queued)
    return next((each for each in first.values() if _is_due(context, each)), None)


def _is_due(context: Context, queued: Queued) -> bool:
    if queued.tried_at is None:
        # A message that is due even later was queued under a wrong clock.
        return not context.now < queued.due < context.now + OVERDUE
    pause: timedelta = FIRST_RETRY * 2 ** min(queued.tries - 1, 10)
    return abs(context.now - queued.tried_at) >= min(pause, LAST_RETRY)


def _change(context: Context, queued: Queued) -> None:
    with context.ledger.transaction():
        state.QUEUE.set(
            context.ledger, [queued if each.id == queued.id else each for each in waiting(context)]
        )


def _remove(context: Context, is_taken: Callable[[Queued], bool]) -> list[Queued]:
    if not any(map(is_taken, waiting(context))):
        return []
    with context.ledger.transaction():
        messages = waiting(context)
        state.QUEUE.set(context.ledger, [each for each in messages if not is_taken(each)])
    return [each for each in messages if is_taken(each)]


def take_back(context: Context, failed_at: datetime) -> None:
    """Hermes says only afterwards that a job's text was not delivered. What it told is then told again."""
    since = failed_at - ON_ITS_WAY
    with context.ledger.transaction():
        statements.take_back(context, since, failed_at)
        disputes.take_back(context, since, failed_at)
        for checkin in context.ledger.checkins(context.calendar.day_of(since) - DAY):
            if since <= checkin.put_at <= failed_at and checkin.by_job and not checkin.was_lost:
                context.ledger.save_checkin(replace(checkin, was_lost=True))
