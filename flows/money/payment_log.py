"""What was really paid. No restore, import, `forget` or wrong clock rewinds it.

Each line of the log is an event, a date, an amount, a currency and a debt's key. It holds no names.
"""

from __future__ import annotations

import hashlib
import re
import secrets
from collections import defaultdict
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from ... import state
from ...records import Debt, State
from ...tooldata.wallet import wallet_calls
from ...values import amounts
from ...values.periods import DAY
from .. import histories
from ..context import Context

_SENT, _STOPPED = "sent", "stopped"
_LINE = re.compile(rf"({_SENT}|{_STOPPED}) (\d{{4}}-\d\d-\d\d) (\d+(?:\.\d+)?) (\S+) ([0-9a-f]{{32}})")


class Payment(NamedTuple):
    day: date
    amount: Decimal
    currency: str


def key(context: Context, debt: Debt) -> str:
    """The same after a restore, and for no other debt. Wallets take it as an idempotency key."""
    # A restore frees the newest ids, so the moment of the promise tells two with one id apart.
    made = min(version.at for version in histories.find(context, debt.promise_id).versions)
    text = f"{ledger_id(context)} {debt.promise_id} {made.timestamp()} {debt.period}"
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def ledger_id(context: Context) -> str:
    """Kept in the log too, for a backup that is older than it."""
    if id := state.LEDGER_ID.get(context.ledger):
        return id
    with context.ledger.transaction():
        logged = [line.split()[-1] for line in context.payment_log.lines() if line.startswith("ledger ")]
        id = state.LEDGER_ID.get(context.ledger) or next(iter(logged), None) or secrets.token_hex(16)
        if id not in logged:
            context.payment_log.append(f"ledger {id}")
        state.LEDGER_ID.set(context.ledger, id)
    return id


def note_sent(context: Context, debt: Debt) -> None:
    """Before the call runs: a crash may leave a payment too many in the log, never one too few."""
    _append(context, _SENT, key(context, debt), _payment(debt, context.today))


def note_stopped(context: Context, debt: Debt) -> None:
    _append(context, _STOPPED, key(context, debt), _payment(debt, context.today))


def was_sent(context: Context, debt: Debt) -> bool:
    sent = _sent(context)
    return bool(sent) and key(context, debt) in sent


def this_month(context: Context, currency: str) -> Decimal:
    total = Decimal(0)
    for tries in _sent(context).values():
        is_of_this_month = any(each.day.replace(day=1) == context.today.replace(day=1) for each in tries)
        if tries[-1].currency == currency and (is_of_this_month or tries[-1].day > context.today):
            total += tries[-1].amount
    return total


def catch_up(context: Context) -> None:
    """Logs this month's payments that only the ledger knows, and dates anew any from a wrong clock."""
    sent = _sent(context)
    for debt in context.ledger.debts(context.today.replace(day=1) - DAY):
        if debt.attempt_at and debt.state not in (State.OWED, State.VOID) and key(context, debt) not in sent:
            _append(
                context, _SENT, key(context, debt), _payment(debt, context.calendar.day_of(debt.attempt_at))
            )
    for debt_key, tries in sent.items():
        if tries[-1].day > context.today + DAY:
            _append(context, _SENT, debt_key, tries[-1]._replace(day=context.today))


def all_sent(context: Context) -> dict[str, list[Payment]]:
    """By the debt's key, for an export."""
    return _sent(context)


def take_over(context: Context, sent: dict[str, list[Payment]]) -> None:
    """Logs the payments of another ledger's export. It only ever adds."""
    known = _sent(context)
    for debt_key, tries in sent.items():
        for payment in tries[len(known.get(debt_key, ())) :]:
            _append(context, _SENT, debt_key, payment)


def _payment(debt: Debt, day: date) -> Payment:
    return Payment(day, wallet_calls.amount_of(debt.terms), wallet_calls.currency_of(debt.terms))


def _append(context: Context, event: str, debt_key: str, payment: Payment) -> None:
    currency = "".join(payment.currency.split())
    context.payment_log.append(f"{event} {payment.day} {amounts.plain(payment.amount)} {currency} {debt_key}")


def _sent(context: Context) -> dict[str, list[Payment]]:
    """For each debt's key, the calls that were let through."""
    tries: dict[str, list[Payment]] = defaultdict(list)
    for line in filter(None, map(_LINE.fullmatch, context.payment_log.lines())):
        event, day, amount, currency, debt_key = line.groups()
        if event == _SENT:
            tries[debt_key].append(Payment(date.fromisoformat(day), Decimal(amount), currency))
        elif tries[debt_key]:
            tries[debt_key].pop()
    return {debt_key: each for debt_key, each in tries.items() if each}


def note_restore(context: Context) -> None:
    state.RESTORED_ON.set(context.ledger, str(context.today))


def last_restore(context: Context) -> date:
    """A backup is marked with the latest of all days, so its first use notes the real one.

    A noted day that is still to come was noted under a wrong clock, or is read under one. So none is dropped.
    """
    noted = (state.RESTORED_ON.get(context.ledger) or str(date.min)).split()
    if past := [day for day in map(date.fromisoformat, noted) if day <= context.today]:
        return max(past)
    last_seen = context.ledger.presence().last_seen
    if last_seen is None or last_seen <= context.now:  # a future `last_seen` means the clock is behind
        state.RESTORED_ON.set(context.ledger, " ".join([*noted, str(context.today)]))
    return context.today
