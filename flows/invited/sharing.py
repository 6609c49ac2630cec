"""What goes out to other people: a supporter's week and debts, and a referee's claims."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from ... import state
from ...core import reports
from ...core.people import Person
from ...display import invited_text
from ...records import Debt, State
from ...terms import Promise
from ...values.periods import Span
from .. import histories, people
from ..context import Context
from ..money import debts
from ..outbox import queue
from . import refereeing


class _DebtNews(NamedTuple):
    supporter: Person
    debt: Debt


def send_week(context: Context, week: Span) -> None:
    """With the weekly report. Running it again sends nothing twice."""
    if not people.everyone(context):
        return
    with context.ledger.transaction():
        for promise in histories.undropped(context):
            if supporter := people.acting_as(context, promise, "supporter"):
                _send_result(context, promise, supporter, week)
            if referee := people.acting_as(context, promise, "referee"):
                refereeing.send_claims(context, promise, referee)


def has_news(context: Context) -> bool:
    return any(_debt_news(context))


def send_debts(context: Context) -> None:
    """Each debt once, and once more if a correction cancels it."""
    for supporter, debt in list(_debt_news(context)):
        _shared(debt).set(context.ledger, "" if debt.state is State.VOID else supporter.id)
        queue.to_person(context, supporter, invited_text.debt(supporter, debt), promise_id=debt.promise_id)


def _send_result(context: Context, promise: Promise, supporter: Person, week: Span) -> None:
    last_sent, sent = state.WEEK_SHARED.of(promise=promise.id), f"{supporter.id} {week.first}"
    if last_sent.get(context.ledger) == sent or not _may_see(context, promise, supporter, week.last):
        return
    if rows := list(reports.rows(histories.since(context, promise, week.first), week)):
        last_sent.set(context.ledger, sent)
        queue.to_person(context, supporter, invited_text.week(supporter, rows, week), promise_id=promise.id)


def _debt_news(context: Context) -> Iterator[_DebtNews]:
    for promise in histories.undropped(context):
        if (supporter := people.acting_as(context, promise, "supporter")) is None:
            continue
        for debt in debts.find(context, context.today - histories.RECENT):
            if debt.promise_id == promise.id and _may_see(context, promise, supporter, debt.day):
                was_told = _shared(debt).get(context.ledger) == supporter.id
                if was_told == (debt.state is State.VOID):
                    yield _DebtNews(supporter, debt)


def _may_see(context: Context, promise: Promise, supporter: Person, day: date) -> bool:
    """Nothing from before they agreed, or before the promise named them."""
    has_agreed = day >= context.calendar.day_of(supporter.since)
    return has_agreed and supporter.is_called(promise.terms_on(day).supporter)


def _shared(debt: Debt) -> state.Stored[str]:
    return state.DEBT_SHARED.of(promise=debt.promise_id, debt=debt.id)
