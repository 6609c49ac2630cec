"""The monthly cap as it stands: in which currencies, and how far a lock holds it up."""

from __future__ import annotations

from dataclasses import replace
from decimal import Decimal

from ... import state
from ...core import caps
from ...core.caps import Cap
from ...terms import Lock, Terms
from ...tooldata.wallet import wallet_calls
from ...values import currencies
from ..context import Context


def in_force(context: Context, lock: Lock | None = None) -> Cap | None:
    cap = named(context, context.settings.monthly_cap)
    if cap is None or lock is None or context.today > lock.until:
        return cap
    held = held_by(context, lock)
    return None if held is None else cap.at_least(held)


def has_room(cap: Cap | None, terms: Terms, spent: Decimal = Decimal(0)) -> bool:
    amount = wallet_calls.amount_of(terms)
    if cap is None or not amount:
        return True
    return spent + amount <= cap.limits.get(wallet_calls.currency_of(terms), Decimal(0))


def held_by(context: Context, lock: Lock) -> Cap | None:
    text = lock.caps or lock.cap
    return None if text is None else named(context, caps.parse(text))


def hold(lock: Lock, cap: Cap | None) -> Lock:
    return replace(lock, cap=None, caps=None if cap is None else str(cap))


def named(context: Context, cap: Cap | None) -> Cap | None:
    if cap is None or not cap.is_bare:
        return cap
    return cap.named(
        state.CAP_CURRENCY.get(context.ledger) or _oldest_currency(context) or currencies.DEFAULT
    )


def pin_currency(context: Context) -> None:
    """A bare cap takes the oldest stake's currency for good, also if that stake is forgotten."""
    cap = context.settings.monthly_cap
    if (
        cap
        and cap.is_bare
        and not state.CAP_CURRENCY.get(context.ledger)
        and (oldest := _oldest_currency(context))
    ):
        state.CAP_CURRENCY.set(context.ledger, oldest)


def _oldest_currency(context: Context) -> str | None:
    versions = [version for promise in context.ledger.promises() for version in promise.versions]
    staked = [version for version in versions if wallet_calls.amount_of(version.terms)]
    if not staked:
        return None
    return wallet_calls.currency_of(min(staked, key=lambda version: version.at).terms)
