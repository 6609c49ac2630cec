"""Why a saved call is not its stake. The words are for the model, which can then mend the call."""

from __future__ import annotations

import re
from collections.abc import Iterator
from decimal import Decimal

from ..core import amounts, currencies, saved_calls
from . import figures, recipients, results
from .figures import Figure, Unit

_TOKEN_WORDS = {"token", "asset", "currency", "symbol", "mint", "contract", "coin", "denom"}
_USE_A_SLOT = 'Write the sum as "{amount}" for whole units, "{cents}", or "{units:N}" for base units.'
_SLOTS_BY_UNIT = {
    Unit.WHOLE: 'whole units, so it takes "{amount}"',
    Unit.CENTS: 'cents, so it takes "{cents}"',
    Unit.BASE: 'base units, so it takes "{units:N}", where N is the decimals',
}


def of_sum(call: object, amount: Decimal, currency: str) -> Iterator[str]:
    found = figures.of(call, currency)
    for figure in found:
        if fault := _fault(figure, amount, currency):
            yield fault
    numbers = (leaf for _, leaf in results.leaves(call) if re.fullmatch(r"[0-9.]{1,9}", str(leaf)))
    if not any(not each.is_extra for each in found) and any(numbers):
        yield f"I cannot tell which argument is the sum. {_USE_A_SLOT}"


def of_currency(call: object, tool: str, currency: str) -> Iterator[str]:
    texts = [
        str(leaf)
        for path, leaf in results.leaves(call)
        if leaf and not _TOKEN_WORDS.isdisjoint(word for key in path[-2:] for word in results.key_words(key))
    ]
    codes = set(map(currencies.code, texts)) & {*currencies.KNOWN, currency}
    by_address = any(recipients.kind(each) == recipients.CHAIN for each in texts)
    keys = [key for path, _ in results.leaves(call) for key in path]
    by_key = currency.lower() in {word for key in (tool, *keys) for word in results.key_words(key)}
    by_figure = any(each.currency == currency for each in figures.of(call, currency))
    is_on_chain = any(map(recipients.is_on_a_chain, figures.payees(call)))
    if other := codes - {currency}:
        yield f"It pays in {min(other)}, but currency is {currency}."
    elif by_address and (currencies.is_fiat(currency) or currencies.is_chains_own(currency)):
        yield f"It pays in a token, but currency is {currency}. Pass that token's symbol as currency."
    elif not (codes or by_address or by_key or by_figure) and (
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
        if figure.is_extra and figure.number == 0:
            return None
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
