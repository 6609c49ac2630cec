"""Why a saved call is not its stake. The words are for the model, which can then mend the call."""

from __future__ import annotations

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from ...core import saved_calls
from ...values import amounts, currencies
from .. import results
from . import figures, recipients
from .figures import Figure, Unit

_REPEATS = {"quantity", "qty", "recurring", "repeat", "frequency", "interval"}
_ONCE = {"1", "false", "none", "once", "onetime", ""}
_USE_A_SLOT = 'Write the sum as "{amount}" for whole units, "{cents}", or "{units:N}" for base units.'
_SLOTS_BY_UNIT = {
    Unit.WHOLE: 'whole units, so it takes "{amount}"',
    Unit.CENTS: 'cents, so it takes "{cents}"',
    Unit.BASE: 'base units, so it takes "{units:N}", where N is the decimals',
}


def of_sum(call: object, amount: Decimal, currency: str, *, is_payment: bool = True) -> Iterator[str]:
    found = figures.of(call, currency)
    for figure in found:
        if fault := _fault(figure, amount, currency):
            yield fault
    keys = [each.key for each in found if not each.is_extra]
    if len(set(keys)) < len(keys):
        yield "It holds several payments."
    for path, leaf in results.leaves(call):
        is_repeated = re.sub(r"[\W_]", "", str(leaf).lower()) not in _ONCE
        if path and is_repeated and not _REPEATS.isdisjoint(results.key_words(path[-1])):
            yield f"With that {path[-1][:60]} it would pay more than once."
        if re.search(r"[0-9]\{(?:amount|cents|units)|\{(?:amount|cents|units:\d+)\}[0-9e*]", str(leaf)):
            yield f"A slot takes no digits beside it. {_USE_A_SLOT}"
    numbers = (leaf for _, leaf in results.leaves(call) if re.fullmatch(r"[0-9.]{1,9}", str(leaf)))
    if not keys and is_payment and any(numbers):
        yield f"I cannot tell which argument is the sum. {_USE_A_SLOT}"


def of_currency(call: dict[str, Any], tool: str, currency: str) -> Iterator[str]:
    texts, codes = figures.tokens_named(call), figures.codes_in(call, currency)
    by_address = any(recipients.kind(each) == recipients.CHAIN for each in texts)
    keys = [key for path, _ in results.leaves(call) for key in path]
    by_key = currency.lower() in {word for key in (tool, *keys) for word in results.key_words(key)}
    by_figure = any(each.currency == currency for each in figures.of(call, currency))
    is_on_chain = any(map(recipients.is_on_a_chain, figures.payees(call)))
    # A transfer abroad is paid in one currency, and arrives in another.
    arrives_in = figures.codes_in(
        {key: each for key, each in call.items() if "target" in key.lower()}, currency
    )
    if other := codes - {currency} - (arrives_in if currency in codes else set()):
        yield f"It pays in {min(other)}, but currency is {currency}."
    elif by_address and (currencies.is_fiat(currency) or currencies.is_chains_own(currency)):
        yield f"It pays in a token, but currency is {currency}. Pass that token's symbol as currency."
    elif not (texts or by_key or by_figure) and (
        currencies.is_token(currency) or (is_on_chain and not currencies.is_chains_own(currency))
    ):
        yield f"It names no token, so the chain's own coin would be sent in place of {currency}."


def of_recipient(call: object, pay_to: str) -> Iterator[str]:
    """An id that stands for a name cannot be checked. The confirmation says so."""
    for payee in figures.payees(call):
        kind = recipients.kind(payee)
        is_comparable = kind == recipients.NAME or recipients.ID != kind == recipients.kind(pay_to)
        if is_comparable and not recipients.is_same_in_other_spelling(payee, pay_to):
            yield f"It pays {payee[:100]}, but pay_to is {pay_to[:100]}."


def _fault(figure: Figure, amount: Decimal, currency: str) -> str | None:
    key, text = figure.key, figure.text
    if figure.currency not in (None, currency):
        return f"{key} is in {figure.currency}, but currency is {currency}."
    if not saved_calls.is_sum(text):
        if figure.is_extra and (figure.number == 0 or _bounds_a_fee(key)):
            return None
        if figure.is_extra and figure.number != amount:
            return f"{key} is {text}, which is not the stake. Leave it out."
        if figure.number != amount:
            return f"{key} is {text}, and the stake is {amounts.plain(amount)}. {_USE_A_SLOT}"
        text = saved_calls.AMOUNT
    if {"fee", "tip"} & set(results.key_words(key)):
        return f"{key} would be paid on top of the stake."
    if (decimals := saved_calls.decimals(text)) is not None and not currencies.may_have_decimals(
        currency, decimals
    ):
        return f"{currency} does not have {decimals} decimals."
    if figure.unit is not Unit.UNSAID and (text == saved_calls.AMOUNT) != (figure.unit is Unit.WHOLE):
        return f"{key} is in {_SLOTS_BY_UNIT[figure.unit]}."
    return None


def _bounds_a_fee(key: str) -> bool:
    words = set(results.key_words(key))
    return "fee" in words and bool(words & {"limit", "max"})
