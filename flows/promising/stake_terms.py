"""The terms about a stake, made whole and checked."""

from __future__ import annotations

from collections.abc import Iterator, Set
from dataclasses import replace
from decimal import Decimal

from ...core import amounts, currencies, saved_calls, stakes
from ...core.errors import Misused
from ...core.terms import Terms
from ...tooldata import wallet_calls

_SUMS = {saved_calls.AMOUNT, saved_calls.CENTS}


def completed(terms: Terms) -> Terms:
    if terms.max_amount is None:
        return terms
    named = terms.currency or currencies.named_in(terms.consequence or "") or currencies.DEFAULT
    terms = replace(terms, currency=currencies.code(named))
    return replace(terms, consequence=terms.consequence or payment_in_words(terms))


def reworded(terms: Terms, given: Set[str]) -> Terms:
    """After a change of these terms, the old words would name the old sum."""
    if given & {"max_amount", "pay_to", "currency"} and "consequence" not in given and terms.max_amount:
        return replace(terms, consequence=payment_in_words(terms))
    return terms


def check_change(old: Terms, new: Terms, given: Set[str]) -> None:
    """A saved call that is left as it was would go on paying the old way."""
    if new.enforcer_args is None or "enforcer_args" in given:
        return
    follows_amount = saved_calls.slots(new.enforcer_args) & _SUMS
    for name in ("enforcer_tool", "pay_to", "currency", *(() if follows_amount else ("max_amount",))):
        if getattr(old, name) not in (None, getattr(new, name)):
            raise Misused(f"This stake has a saved call. With a new {name}, pass its enforcer_args too.")


def faults(terms: Terms) -> Iterator[str]:
    tool = terms.enforcer_tool
    if any(getattr(terms, name) for name in stakes.TERMS) and not terms.consequence:
        yield "A stake needs consequence: what happens on a miss, in the user's words."
    if terms.enforcer_args is not None and not tool:
        yield "enforcer_args needs enforcer_tool."
    if terms.currency and terms.max_amount is None:
        yield "currency goes with max_amount."
    if terms.rise_to is not None:
        yield from _rise_faults(terms, terms.rise_to)
    if terms.enforcer_args is not None:
        yield from _call_faults(terms)


def _rise_faults(terms: Terms, most: Decimal) -> Iterator[str]:
    if terms.max_amount is None or most <= terms.max_amount:
        yield "rise_to must be above max_amount, which is what the first miss costs."
    if terms.is_once:
        yield "A one-off makes one debt at most, so it takes no rise_to."
    if terms.enforcer_args is not None and not saved_calls.slots(terms.enforcer_args) & _SUMS:
        yield "With rise_to, enforcer_args must hold {amount} or {cents} in place of the sum."


def _call_faults(terms: Terms) -> Iterator[str]:
    slots = saved_calls.slots(terms.enforcer_args)
    if unknown := sorted(slots - set(saved_calls.SLOTS)):
        yield (
            f"enforcer_args cannot hold {unknown[0]}. Its slots are {{amount}}, {{cents}} and {{debt}}, in "
            "single braces; write any other value out."
        )
    if slots & _SUMS and terms.max_amount is None:
        yield "{amount} and {cents} need max_amount."
    elif saved_calls.CENTS in slots:
        yield from _cents_faults(terms)
    if (key := wallet_calls.fixed_idempotency_key(terms.enforcer_args)) is not None:
        yield f'Pass "{{debt}}" as {key[:60]}: with a fixed key the wallet would pay only the first debt.'
    at_its_most = replace(terms, max_amount=terms.rise_to or terms.max_amount)
    if reason := wallet_calls.contradiction(terms) or wallet_calls.contradiction(at_its_most):
        yield (
            f"enforcer_args pays another amount or currency than the stake names: {reason}. "
            '"{amount}" is for a tool that takes whole units, and "{cents}" for one that takes minor units.'
        )


def _cents_faults(terms: Terms) -> Iterator[str]:
    for amount in filter(None, (terms.max_amount, terms.rise_to)):
        cents = saved_calls.sums(amount, terms.currency).get(saved_calls.CENTS)
        if cents is None:
            yield (
                f"The minor unit of {terms.currency} is not known, so {{cents}} cannot be used. Use "
                "{amount} for whole units, or write the number out."
            )
            return
        if cents % 1:
            yield f"{amounts.plain(amount)} {terms.currency} is no whole number of {{cents}}."


def payment_in_words(terms: Terms) -> str:
    recipient = f" to {terms.pay_to}" if terms.pay_to else ""
    return f"send {amounts.plain(terms.max_amount or Decimal(0))} {terms.currency}{recipient}"
