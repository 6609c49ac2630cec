"""The monthly cap as it stands: in which currencies, and how far a lock holds it up."""

from __future__ import annotations

from dataclasses import replace
from decimal import Decimal

from ...core import caps, currencies
from ...core.caps import Cap
from ...core.terms import Lock, Terms
from ...tooldata import wallet_calls
from ..call import Call

_CURRENCY = "cap_currency"


def in_force(call: Call, lock: Lock | None = None) -> Cap | None:
    cap = named(call, call.settings.monthly_cap)
    if cap is None or lock is None or call.today > lock.until:
        return cap
    held = held_by(call, lock)
    return None if held is None else cap.at_least(held)


def has_room(cap: Cap | None, terms: Terms, spent: Decimal = Decimal(0)) -> bool:
    amount = wallet_calls.amount_of(terms)
    if cap is None or not amount:
        return True
    return spent + amount <= cap.limits.get(wallet_calls.currency_of(terms), Decimal(0))


def held_by(call: Call, lock: Lock) -> Cap | None:
    text = lock.caps or lock.cap
    return None if text is None else named(call, caps.parse(text))


def hold(lock: Lock, cap: Cap | None) -> Lock:
    return replace(lock, cap=None, caps=None if cap is None else str(cap))


def named(call: Call, cap: Cap | None) -> Cap | None:
    if cap is None or not cap.is_bare:
        return cap
    return cap.named(call.ledger.value(_CURRENCY) or _oldest_currency(call) or currencies.DEFAULT)


def pin_currency(call: Call) -> None:
    """A bare cap takes the oldest stake's currency for good, also if that stake is forgotten."""
    cap = call.settings.monthly_cap
    if cap and cap.is_bare and not call.ledger.value(_CURRENCY) and (oldest := _oldest_currency(call)):
        call.ledger.set_value(_CURRENCY, oldest)


def _oldest_currency(call: Call) -> str | None:
    versions = [version for promise in call.ledger.promises() for version in promise.versions]
    staked = [version for version in versions if wallet_calls.amount_of(version.terms)]
    if not staked:
        return None
    return wallet_calls.currency_of(min(staked, key=lambda version: version.at).terms)
