"""Reads who would get how much from a wallet's arguments. Whatever it cannot read, it stops."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from . import amounts, results
from .terms import Terms

# Keys are compared as their words run together, so `payeeId` and `payee_id` are both "payeeid".
_AMOUNT = re.compile(
    r"(?:source|send|payment|transfer)?(?:amount|value|sum)(?:decimal|value)?(?:in)?([a-z]{3,5})?"
)
_CURRENCY = re.compile(r"(?:amount|source|target)?(?:currency(?:code)?|asset(?:id)?|token|symbol)")
_RECIPIENT = re.compile(
    r"(?:to|payto|recipient|receiver|payee|beneficiary|destination|lightning)(?:id|name|address|email|account)?"
    r"|address|email"
)
_HARMLESS = re.compile(
    r"memo|note|notes|description|reference|comment|message|reason|label|purpose|timestamp"
    r"|idempotencykey|requestid|recipienttype|profiletype|sourceoffunds|walletid"
    r"|(?:from|source)(?:account|wallet)(?:id)?|from|sender(?:batch|item)id"
    r"|senderbatchheader(?:senderbatchid|emailsubject|emailmessage|recipienttype)|paymentreference"
)
# Arguments that are harmless with these values only.
_NEUTRAL: dict[str, tuple[str, ...]] = {
    "quantity": ("1",), "fee": ("0",), "tip": ("0",), "confirm": ("true",),
    "recurring": ("false",), "repeat": ("false",), "dryrun": ("false",),
}  # fmt: skip
_WRAPPERS = {"items", "payment", "payments", "transfer", "transfers", "params", "body", "request"}
_MONEY_TEXT = re.compile(r"([$€£]?)(\d{1,12}(?:\.\d{1,18})?)(?: ([A-Za-z]{3,5}))?")
_CHAIN_ADDRESS = re.compile(r"0x[0-9a-f]{40,64}|(?=.*[a-z])[a-z0-9]{26,}|.+\.(?:eth|sol)")
_SPELLINGS = {
    "$": "USD", "DOLLAR": "USD", "DOLLARS": "USD", "BUCKS": "USD", "€": "EUR", "EURO": "EUR",
    "EUROS": "EUR", "£": "GBP", "POUNDS": "GBP", "QUID": "GBP", "SATS": "SAT",
    "US$": "USD", "R$": "BRL", "A$": "AUD", "C$": "CAD", "₹": "INR", "RUPEES": "INR", "YEN": "JPY",
}  # fmt: skip
_WITH_CENTS = {
    "USD",
    "EUR",
    "GBP",
    "CAD",
    "AUD",
    "NZD",
    "CHF",
    "BRL",
    "MXN",
    "INR",
    "SEK",
    "NOK",
    "DKK",
    "PLN",
}
_FIAT = _WITH_CENTS | {"JPY", "KRW", "CNY", "ZAR", "SGD", "HKD"}
_COINS = {"SAT", "ETH", "BTC", "USDC", "USDT", "SOL"}


@dataclass(frozen=True)
class Payment:
    amount: Decimal
    currency: str | None
    recipient: str


class Unclear(Exception):
    """The call could move an amount, or reach someone, that cannot be told from it."""


def currency(name: str) -> str:
    return _SPELLINGS.get(name.strip().upper(), name.strip().upper())


def currency_in(text: str) -> str | None:
    """The one currency that the text names."""
    named = {currency(word) for word in re.findall(r"[A-Z]{0,2}[$€£₹¥]|[A-Za-z]+", text)} & (_FIAT | _COINS)
    return named.pop() if len(named) == 1 else None


def same_call(one: object, other: object) -> bool:
    return fingerprint(one) == fingerprint(other)


def fingerprint(args: object) -> str:
    """Equal for equal arguments, and for 20, 20.0 and "20", which Hermes turns into one another."""
    return json.dumps(_canonical(args), sort_keys=True)


def mismatch(terms: Terms, args: object) -> str | None:
    """Why this call is not the stake, or None if it is."""
    if terms.enforcer_args is not None:
        return None if same_call(terms.enforcer_args, args) else "it is not the saved call"
    if terms.max_amount is None or terms.pay_to is None:
        return "the stake names no exact call, nor an amount and a recipient"
    try:
        payment = read(args)
    except Unclear as reason:
        return str(reason)
    if not is_same_name(payment.recipient, terms.pay_to):
        return "the recipient differs"
    if payment.amount != terms.max_amount:
        return "the amount differs"
    if payment.currency is None:
        # A chain's own coin would be sent, not dollars.
        is_chain = _CHAIN_ADDRESS.fullmatch(payment.recipient.lower())
        is_fiat = terms.currency is None or terms.currency in _FIAT or terms.currency.startswith("USD")
        return "it names no currency" if is_chain and is_fiat else None
    return None if payment.currency == terms.currency else "the currency differs"


def resembles(terms: Terms, args: object) -> bool:
    """Whether it is the stake, or a call that cannot be read but holds its amount and recipient."""
    if mismatch(terms, args) is None:
        return True
    if terms.max_amount is None or terms.pay_to is None or _try(args, "amount") is not None:
        return False
    values = [str(_canonical(leaf)) for _, leaf in results.leaves(args)]
    return amounts.plain(terms.max_amount) in values and any(
        is_same_name(each, terms.pay_to) for each in values
    )


def is_same_name(one: str, other: str) -> bool:
    # Not casefold or Unicode normalisation, which would let lookalike letters through.
    one, other = one.strip(), other.strip()
    return one == other or (one.isascii() and other.isascii() and one.lower() == other.lower())


def may_reach(terms: Terms, args: object) -> bool:
    """Whether the call could repeat this stake, or pay its recipient anything."""
    recipient = terms.pay_to
    if terms.enforcer_args is not None:
        if same_call(terms.enforcer_args, args):
            return True
        recipient = recipient or _try(terms.enforcer_args, "recipient")
    if recipient is None:
        return terms.enforcer_args is None
    other = _try(args, "recipient")
    return other is None or re.sub(r"\W", "", recipient.lower()) in re.sub(r"\W", "", other.lower())


def amount_of(terms: Terms) -> Decimal:
    """What a stake counts for against the monthly cap."""
    saved = (
        amounts.parse(str(_canonical(value)))
        for path, value in results.leaves(terms.enforcer_args or {})
        if path and _AMOUNT.fullmatch("".join(results.key_words(path[-1])))
    )
    return terms.max_amount or _try(terms.enforcer_args, "amount") or next(filter(None, saved), Decimal(0))


def _try(args: object, part: str) -> Any:
    try:
        return getattr(read(args), part)
    except Unclear:
        return None


def read(args: object) -> Payment:
    if not isinstance(args, dict):
        raise Unclear("its arguments are not an object")
    if _has_batch(args):
        raise Unclear("it holds a list of several things")
    sums, currencies, recipients = [], set(), []
    in_cents = False
    for path, value in results.leaves(args):
        names = ["".join(results.key_words(key)) for key in path]
        while len(names) > 1 and names[0] in _WRAPPERS:
            names.pop(0)
        name = "".join(names)
        if names[0] == "metadata" or _HARMLESS.fullmatch(name) or value is None or value == "":
            continue
        if _CURRENCY.fullmatch(name):
            currencies.add(currency(str(value)))
        elif _RECIPIENT.fullmatch(name) and type(value) in (str, int):
            recipients.append(str(value))
        elif (found := _AMOUNT.fullmatch(name)) and (
            found[1] in (None, "cents") or currency(found[1]) in _FIAT | _COINS
        ):
            amount, named = _money(value)
            in_cents = found[1] == "cents"
            sums.append(amount / 100 if in_cents else amount)
            currencies |= named | ({currency(found[1])} if found[1] and not in_cents else set())
        elif _canonical(value) not in _NEUTRAL.get(name, ()):
            raise Unclear(f"I cannot tell what '{'.'.join(path)[:60]}' does")
    if len(sums) != 1 or len(recipients) != 1 or len(currencies) > 1:
        raise Unclear("it does not name exactly one amount, currency and recipient")
    if in_cents and not currencies <= _WITH_CENTS:
        raise Unclear("that currency has no cents")
    return Payment(sums[0], next(iter(currencies), None), recipients[0])


def _money(value: object) -> tuple[Decimal, set[str]]:
    text = f"{Decimal(repr(value)):f}" if isinstance(value, float) else str(value).strip()
    if not (found := _MONEY_TEXT.fullmatch(text)) or not text.replace("€", "").replace("£", "").isascii():
        raise Unclear("its amount is not a plain number")
    return Decimal(found[2]), {currency(name) for name in (found[1], found[3]) if name}


def _has_batch(value: object) -> bool:
    if isinstance(value, list):
        return len(value) > 1 or any(map(_has_batch, value))
    return isinstance(value, dict) and any(
        _has_batch(each) for key, each in value.items() if key != "metadata"
    )


def _canonical(value: object) -> object:
    if isinstance(value, dict):
        return {str(key): _canonical(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_canonical(each) for each in value]
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float) and abs(value) < 1e15:
        return amounts.plain(Decimal(repr(value)))
    if isinstance(value, str) and re.fullmatch(r"(0|[1-9][0-9]{0,11})\.[0-9]{1,12}", value):
        return amounts.plain(Decimal(value))
    return value if value is None else str(value)


def contradicts(terms: Terms) -> bool:
    """Whether the saved call plainly pays something other than the stake's amount or currency."""
    amount, named = _try(terms.enforcer_args, "amount"), _try(terms.enforcer_args, "currency")
    if amount is None or terms.max_amount is None:
        return False
    # Some wallets count in cents without saying so.
    return amount not in (terms.max_amount, terms.max_amount * 100) or named not in (None, terms.currency)
