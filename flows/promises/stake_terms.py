"""The terms about a stake, made whole and checked."""

from __future__ import annotations

import re
from collections.abc import Iterator, Set
from dataclasses import replace
from decimal import Decimal

from ...core import saved_calls, secrets
from ...display import catalogue, stake_text
from ...errors import Misused
from ...terms import Terms
from ...tooldata import toolnames
from ...tooldata.wallet import call_faults, wallet_calls
from ...values import amounts, currencies, languages, stakes

_SAID_SUM = re.compile(
    rf"[{currencies.SIGNS}] ?([0-9][0-9.,]*[0-9]|[0-9])|([0-9][0-9.,]*) ?([A-Za-z]{{3,7}})\b"
)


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
    follows_amount = _has_sum(new)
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


def _rise_faults(terms: Terms, most: Decimal) -> Iterator[str]:
    if terms.max_amount is None or most <= terms.max_amount:
        yield "rise_to must be above max_amount, which is what the first miss costs."
    if terms.is_once:
        yield "A one-off makes one debt at most, so it takes no rise_to."
    if terms.enforcer_args is not None and not _has_sum(terms):
        yield "With rise_to, enforcer_args must hold a slot such as {amount} in place of the sum."


def check_call(terms: Terms) -> None:
    """For a stake that is made, changed or locked. The saved call has to be the stake, and nothing else."""
    if terms.enforcer_args is None:
        return
    if secrets.are_in(terms.enforcer_args):
        raise Misused(
            "enforcer_args holds a key, seed phrase or password, which is never saved. Leave it out: the "
            "tool has to take it from its own settings."
        )
    if found := [*_slot_faults(terms)] or [*_payment_faults(terms)]:
        raise Misused(f"enforcer_args is not the stake. {' '.join([*dict.fromkeys(found)][:3])}")


def _slot_faults(terms: Terms) -> Iterator[str]:
    slots = saved_calls.slots(terms.enforcer_args)
    sums = set(filter(saved_calls.is_sum, slots))
    if unknown := sorted(slots - sums - {saved_calls.DEBT}):
        yield (
            f"It cannot hold {unknown[0]}. Its slots are {{amount}}, {{cents}}, {{units:N}} and {{debt}}, in "
            "single braces; write any other value out."
        )
    if (key := wallet_calls.fixed_idempotency_key(terms.enforcer_args)) is not None:
        yield f'Pass "{{debt}}" as {key[:60]}: with a fixed key the wallet would pay only the first debt.'
    if sums and terms.max_amount is None:
        yield "Slots for a sum need max_amount."
    for amount in filter(None, (terms.max_amount, terms.rise_to)):
        values = saved_calls.sums(terms.enforcer_args, amount, terms.currency)
        for slot in sorted(sums - {saved_calls.AMOUNT}):
            if slot not in values:
                yield f"The minor unit of {terms.currency} is not known. Use {{amount}} or {{units:N}}."
            elif "." in amounts.plain(Decimal(values[slot])):
                yield f"{amounts.plain(amount)} {terms.currency} is no whole number of {slot}."


def _payment_faults(terms: Terms) -> Iterator[str]:
    saved, currency = terms.enforcer_args or {}, wallet_calls.currency_of(terms)
    if (amount := terms.max_amount or _said_amount(terms.consequence or "")) is not None:
        currency = terms.currency or currencies.named_in(terms.consequence or "") or currency
        is_payment = terms.max_amount is not None or toolnames.may_pay(terms.enforcer_tool or "")
        yield from call_faults.of_sum(saved, amount, currency, is_payment=is_payment)
        if terms.rise_to is not None:
            yield from call_faults.of_sum(saved, terms.rise_to, currency)
        yield from call_faults.of_currency(saved, terms.enforcer_tool or "", currency)
    if terms.pay_to is not None:
        yield from call_faults.of_recipient(saved, terms.pay_to)


def _said_amount(consequence: str) -> Decimal | None:
    """Where the model has left max_amount out, the owner's own words still name the sum."""
    said = [
        signed or coded
        for signed, coded, word in _SAID_SUM.findall(consequence)
        if signed or currencies.code(word) in currencies.KNOWN
    ]
    return amounts.parse(said[0]) if len(said) == 1 else None


def _has_sum(terms: Terms) -> bool:
    return any(map(saved_calls.is_sum, saved_calls.slots(terms.enforcer_args)))


def payment_in_words(terms: Terms) -> str:
    money = f"{amounts.plain(terms.max_amount or Decimal(0))} {terms.currency}"
    return stake_text.payment(money, terms.pay_to)


def own_words(terms: Terms) -> str | None:
    """None if the plugin has worded the stake, in whichever language it spoke then."""
    for code in languages.NAMES if terms.max_amount else ():
        with catalogue.speaking(code):
            if terms.consequence == payment_in_words(terms):
                return None
    return terms.consequence
