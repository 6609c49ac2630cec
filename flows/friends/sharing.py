"""What goes out to other people: a supporter's week and debts, and a referee's claims."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from ...core import reports
from ...core.people import Person
from ...core.periods import Span
from ...core.records import Debt, State
from ...core.terms import Promise
from ...display import friend_text
from .. import histories
from ..call import Call
from ..messages import post
from ..money import debts
from . import people, refereeing


class _DebtNews(NamedTuple):
    supporter: Person
    debt: Debt


def send_week(call: Call, week: Span) -> None:
    """With the weekly report. Running it again sends nothing twice."""
    if not people.everyone(call):
        return
    with call.ledger.transaction():
        for promise in histories.undropped(call):
            if supporter := people.acting_as(call, promise, "supporter"):
                _send_result(call, promise, supporter, week)
            if referee := people.acting_as(call, promise, "referee"):
                refereeing.send_claims(call, promise, referee)


def has_news(call: Call) -> bool:
    return any(_debt_news(call))


def send_debts(call: Call) -> None:
    """Each debt once, and once more if a correction cancels it."""
    for supporter, debt in list(_debt_news(call)):
        call.ledger.set_value(_debt_key(debt), None if debt.state is State.VOID else supporter.id)
        post.to_person(call, supporter, friend_text.debt(supporter, debt), promise_id=debt.promise_id)


def _send_result(call: Call, promise: Promise, supporter: Person, week: Span) -> None:
    key, sent = f"promise:{promise.id}:week_shared", f"{supporter.id} {week.first}"
    if call.ledger.value(key) == sent or not _may_see(call, promise, supporter, week.last):
        return
    if rows := list(reports.rows(histories.since(call, promise, week.first), week)):
        call.ledger.set_value(key, sent)
        post.to_person(call, supporter, friend_text.week(supporter, rows, week), promise_id=promise.id)


def _debt_news(call: Call) -> Iterator[_DebtNews]:
    for promise in histories.undropped(call):
        if (supporter := people.acting_as(call, promise, "supporter")) is None:
            continue
        for debt in debts.find(call, call.today - histories.RECENT):
            if debt.promise_id == promise.id and _may_see(call, promise, supporter, debt.day):
                was_told = call.ledger.value(_debt_key(debt)) == supporter.id
                if was_told == (debt.state is State.VOID):
                    yield _DebtNews(supporter, debt)


def _may_see(call: Call, promise: Promise, supporter: Person, day: date) -> bool:
    """Nothing from before they agreed, or before the promise named them."""
    has_agreed = day >= call.calendar.day_of(supporter.since)
    return has_agreed and supporter.is_called(promise.terms_on(day).supporter)


def _debt_key(debt: Debt) -> str:
    return f"promise:{debt.promise_id}:debt_shared:{debt.id}"
