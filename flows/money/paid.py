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

from ...core import amounts
from ...core.periods import DAY
from ...core.records import Debt, State
from ...tooldata import wallet_calls
from .. import histories
from ..call import Call

LEDGER_ID = "ledger_id"

_SENT, _STOPPED = "sent", "stopped"
_LINE = re.compile(rf"({_SENT}|{_STOPPED}) (\d{{4}}-\d\d-\d\d) (\d+(?:\.\d+)?) (\S+) ([0-9a-f]{{32}})")


class Payment(NamedTuple):
    day: date
    amount: Decimal
    currency: str


def key(call: Call, debt: Debt) -> str:
    """The same after a restore, and for no other debt. Wallets take it as an idempotency key."""
    # A restore frees the newest ids, so the moment of the promise tells two with one id apart.
    made = min(version.at for version in histories.find(call, debt.promise_id).versions)
    text = f"{ledger_id(call)} {debt.promise_id} {made.timestamp()} {debt.period}"
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def ledger_id(call: Call) -> str:
    """Kept in the log too, for a backup that is older than it."""
    if id := call.ledger.value(LEDGER_ID):
        return id
    with call.ledger.transaction():
        logged = [line.split()[-1] for line in call.payment_log.lines() if line.startswith("ledger ")]
        id = call.ledger.value(LEDGER_ID) or next(iter(logged), None) or secrets.token_hex(16)
        if id not in logged:
            call.payment_log.append(f"ledger {id}")
        call.ledger.set_value(LEDGER_ID, id)
    return id


def note_sent(call: Call, debt: Debt) -> None:
    """Before the call runs: a crash may leave a payment too many in the log, never one too few."""
    _append(call, _SENT, key(call, debt), _payment(debt, call.today))


def note_stopped(call: Call, debt: Debt) -> None:
    _append(call, _STOPPED, key(call, debt), _payment(debt, call.today))


def was_sent(call: Call, debt: Debt) -> bool:
    sent = _sent(call)
    return bool(sent) and key(call, debt) in sent


def this_month(call: Call, currency: str) -> Decimal:
    total = Decimal(0)
    for tries in _sent(call).values():
        is_of_this_month = any(each.day.replace(day=1) == call.today.replace(day=1) for each in tries)
        if tries[-1].currency == currency and (is_of_this_month or tries[-1].day > call.today):
            total += tries[-1].amount
    return total


def catch_up(call: Call) -> None:
    """Logs this month's payments that only the ledger knows, and dates anew any from a wrong clock."""
    sent = _sent(call)
    for debt in call.ledger.debts(call.today.replace(day=1) - DAY):
        if debt.attempt_at and debt.state not in (State.OWED, State.VOID) and key(call, debt) not in sent:
            _append(call, _SENT, key(call, debt), _payment(debt, call.calendar.day_of(debt.attempt_at)))
    for debt_key, tries in sent.items():
        if tries[-1].day > call.today + DAY:
            _append(call, _SENT, debt_key, tries[-1]._replace(day=call.today))


def all_sent(call: Call) -> dict[str, list[Payment]]:
    """By the debt's key, for an export."""
    return _sent(call)


def take_over(call: Call, sent: dict[str, list[Payment]]) -> None:
    """Logs the payments of another ledger's export. It only ever adds."""
    known = _sent(call)
    for debt_key, tries in sent.items():
        for payment in tries[len(known.get(debt_key, ())) :]:
            _append(call, _SENT, debt_key, payment)


def _payment(debt: Debt, day: date) -> Payment:
    return Payment(day, wallet_calls.amount_of(debt.terms), wallet_calls.currency_of(debt.terms))


def _append(call: Call, event: str, debt_key: str, payment: Payment) -> None:
    currency = "".join(payment.currency.split())
    call.payment_log.append(f"{event} {payment.day} {amounts.plain(payment.amount)} {currency} {debt_key}")


def _sent(call: Call) -> dict[str, list[Payment]]:
    """For each debt's key, the calls that were let through."""
    tries: dict[str, list[Payment]] = defaultdict(list)
    for line in filter(None, map(_LINE.fullmatch, call.payment_log.lines())):
        event, day, amount, currency, debt_key = line.groups()
        if event == _SENT:
            tries[debt_key].append(Payment(date.fromisoformat(day), Decimal(amount), currency))
        elif tries[debt_key]:
            tries[debt_key].pop()
    return {debt_key: each for debt_key, each in tries.items() if each}
