"""The sums and the recipients that a wallet's call or receipt names, and whether they are a stake's."""

from __future__ import annotations

import re
from collections.abc import Iterator
from decimal import Decimal
from enum import Enum, auto
from typing import NamedTuple

from ...core import saved_calls
from ...values import amounts, currencies
from .. import results
from . import recipients

_SUM_WORDS = {"amount", "amt", "value", "sum", "total", "price"}
_EXTRA_WORDS = {"fee", "fees", "tip", "max", "min", "limit"}
_CENT_WORDS = {"cents", "cent", "pence", "minor"}
_BASE_WORDS = {"base", "atomic", "raw", "smallest", "wei", "gwei", "lamports", "msat", "msats", "satoshis"}
# A figure under one of these is no payment.
_OTHER_WORDS = {"balance", "balances", "gas", "metadata", "rate", "remaining", "id", "count", "decimals"}
_REMARK_WORDS = {"memo", "note", "description", "message", "reference", "comment"}
_FIGURE = re.compile(
    rf"([{currencies.SIGNS}]?) ?(\{{[\w:]+\}}|[0-9][0-9,]*(?:\.[0-9]+)?)(?: ?([A-Za-z]{{3,7}}))?"
)
_SAID_SENT = re.compile(
    rf"(?i)\b(?:sent|paid|transferred|donated) ([{currencies.SIGNS}]?[0-9][0-9,]*(?:\.[0-9]+)?)"
)
_SAID_TO = re.compile(
    r"\b(?i:sent|paid|transferred|donated) \S+(?: [A-Z]{3,5})? to ([A-Z][\w&-]+|0x\w{40}|\S+@\S+\w)"
)
_SAID_FEE = re.compile(r"(?i)\S+(?: \w+)? (?:in )?fees?\b")
_LARGEST_FEE = Decimal("0.05")
_TOKEN_WORDS = {"token", "asset", "currency", "symbol", "mint", "contract", "coin", "denom"}
_NOT_THE_PAYEE = {"from", "sender", "source", "payer", "billing", "token", "contract", "metadata"}


class Unit(Enum):
    WHOLE = auto()
    CENTS = auto()
    BASE = auto()
    UNSAID = auto()


class Figure(NamedTuple):
    key: str
    text: str  # a number, or a slot
    unit: Unit
    currency: str | None
    is_extra: bool  # a fee, a tip or a bound

    @property
    def number(self) -> Decimal | None:
        return None if self.text.startswith("{") else Decimal(self.text.replace(",", ""))


def of(value: object, currency: str) -> list[Figure]:
    """`currency` is the stake's. Sats are whole units of a stake in sats, and base units of one in BTC."""
    return [figure for path, leaf in results.leaves(value) if (figure := _figure(path, leaf, currency))]


def fits(figure: Figure, amount: Decimal, currency: str) -> bool:
    """Where a key names no unit, a wallet may count in any."""
    number = figure.number
    if not number or figure.currency not in (None, currency):
        return False
    power = (number / amount).normalize()
    if "." in figure.text and figure.unit is not Unit.CENTS:  # a smaller unit has no fractions
        return number == amount
    is_scaled = power.as_tuple().digits == (1,) and currencies.may_have_decimals(currency, power.adjusted())
    if figure.unit is Unit.UNSAID:
        return number == amount or is_scaled
    return number == amount if figure.unit is Unit.WHOLE else is_scaled


def other_sum(value: object, amount: Decimal, currency: str) -> str | None:
    """What it names instead, if it names a sum and none that is this one."""
    if isinstance(value, str):
        value = {"amount": _SAID_SENT.findall(_SAID_FEE.sub("", value[:10_000]))}
    codes = codes_in(value, currency)
    is_own = any(each.startswith(currency) for each in codes)  # a dollar may be paid as USDC
    unit = None if is_own else min(codes, default=None)
    named = [each._replace(currency=each.currency or unit) for each in of(value, currency)]
    sums = [
        each
        for each in named
        if each.number and not each.is_extra and not _is_converted(each, amount, currency)
    ]
    if sums and not any(fits(each, amount, currency) or _is_net(each, amount, currency) for each in sums):
        other = f" {sums[0].currency}" if sums[0].currency not in (None, currency) else ""
        return f"{sums[0].text}{other} as its {sums[0].key}"
    return None


def tokens_named(value: object) -> list[str]:
    """What stands under a key for a currency or a token: a code, an address or an id."""
    return [
        str(leaf)
        for path, leaf in results.leaves(value)
        if leaf and not _TOKEN_WORDS.isdisjoint(word for key in path[-2:] for word in results.key_words(key))
    ]


def codes_in(value: object, currency: str) -> set[str]:
    return set(map(currencies.code, tokens_named(value))) & {*currencies.KNOWN, currency}


def other_recipient(value: object, known: list[str]) -> str | None:
    """Whom it names instead, if it names someone in a way that can be compared, and nobody who is known."""
    named = _SAID_TO.findall(value[:10_000]) if isinstance(value, str) else list(payees(value))
    if any(recipients.may_be_same(each, name) for each in named for name in known):
        return None
    kinds = set(map(recipients.kind, known)) - {recipients.ID}
    return next((each for each in named if recipients.kind(each) in kinds), None)


def payees(value: object) -> Iterator[str]:
    for path, leaf in results.leaves(value):
        words = [results.key_words(key) for key in path]
        if (
            not leaf
            or type(leaf) not in (str, int, Decimal)
            or any(_NOT_THE_PAYEE.intersection(each) for each in words)
        ):
            continue
        keys = {"".join(word for each in words[-last:] for word in each) for last in (1, 2)}
        is_a_street = keys >= {"address"} and " " in str(leaf).strip()
        if any(map(recipients.KEY.fullmatch, keys)) and not is_a_street:
            yield str(leaf)


def _is_net(figure: Figure, amount: Decimal, currency: str) -> bool:
    """Some wallets name what is left after their fee."""
    is_whole = figure.unit in (Unit.WHOLE, Unit.UNSAID) and figure.currency in (None, currency)
    return is_whole and amount * (1 - _LARGEST_FEE) <= (figure.number or 0) < amount


def _is_converted(figure: Figure, amount: Decimal, currency: str) -> bool:
    """A coin's worth in dollars, or the other way round, is no second sum. The stake's own number is one."""
    if figure.currency is None or figure.currency == currency:
        return False
    if currencies.is_fiat(figure.currency):
        return not currencies.is_fiat(currency)
    return figure.number != amount


def _figure(path: results.Path, leaf: object, staked: str) -> Figure | None:
    text = amounts.plain(Decimal(str(leaf))) if type(leaf) in (float, Decimal) else str(leaf).strip()
    if not path or not (found := _FIGURE.fullmatch(text[:80])):
        return None
    sign, number, code = found.groups()
    words = set(results.key_words(path[-1]))
    every_word = {word for key in path for word in results.key_words(key)}
    if words & _REMARK_WORDS or every_word & _OTHER_WORDS:
        return None
    named = {currencies.code(each) for each in (*words, sign, code) if each} & {*currencies.KNOWN, staked}
    is_base = bool(words & _BASE_WORDS) or ("SAT" in named and staked == "BTC")
    is_money = named or is_base or words & (_SUM_WORDS | _CENT_WORDS | {"fee", "tip"})
    if not (is_money or saved_calls.is_sum(number)):
        return None
    if words & _CENT_WORDS:
        unit = Unit.CENTS
    elif is_base:
        unit, named = Unit.BASE, named - {"SAT"}
    else:
        unit = Unit.WHOLE if named else Unit.UNSAID
    other = min(named - {staked}, default=staked if named else None)
    return Figure(path[-1][:60], number, unit, other, not _EXTRA_WORDS.isdisjoint(every_word))
