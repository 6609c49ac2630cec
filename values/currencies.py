"""The currencies that the plugin knows, and how people spell them."""

from __future__ import annotations

import re
from decimal import Decimal
from typing import NamedTuple

DEFAULT = "USD"


class Currency(NamedTuple):
    decimals: int | None  # of its minor unit; None where wallets disagree on one
    sign: str | None = None
    spellings: tuple[str, ...] = ()
    is_coin: bool = False
    is_token: bool = False  # a coin that is not its chain's own
    base_decimals: tuple[int, ...] = ()  # of a coin's base units, which differ by chain and by wallet


KNOWN = {
    "USD": Currency(2, "$", ("US$", "DOLLAR", "DOLLARS", "BUCKS")),
    "EUR": Currency(2, "€", ("EURO", "EUROS")),
    "GBP": Currency(2, "£", ("POUNDS", "QUID")),
    "BRL": Currency(2, spellings=("R$",)),
    "AUD": Currency(2, spellings=("A$",)),
    "CAD": Currency(2, spellings=("C$",)),
    "INR": Currency(2, spellings=("₹", "RUPEES")),
    **dict.fromkeys(
        ("NZD", "CHF", "MXN", "SEK", "NOK", "DKK", "PLN", "CNY", "ZAR", "SGD", "HKD"), Currency(2)
    ),
    "JPY": Currency(0, spellings=("YEN",)),
    "KRW": Currency(0),
    "SAT": Currency(None, spellings=("SATS",), is_coin=True, base_decimals=(3,)),
    "BTC": Currency(None, is_coin=True, base_decimals=(8, 11)),
    "SOL": Currency(None, is_coin=True, base_decimals=(9,)),
    **dict.fromkeys(("ETH", "BNB", "AVAX"), Currency(None, is_coin=True, base_decimals=(9, 18))),
    **dict.fromkeys(("USDC", "USDT"), Currency(None, is_coin=True, is_token=True, base_decimals=(6, 7, 18))),
}
SIGNS = "".join(each.sign for each in KNOWN.values() if each.sign)
SYMBOL = "[A-Z]{0,2}[$€£₹¥]"  # a pattern, also for signs that are not known

_CODES = {name: code for code, each in KNOWN.items() for name in (each.sign, *each.spellings) if name}


def code(name: str) -> str:
    """`$` and `dollars` are both USD. A name that is not known stands for itself."""
    name = name.strip().upper()
    return _CODES.get(name, name)


def sign(name: str) -> str | None:
    """For a currency's code or sign. Not for a word: "pounds" may be a weight."""
    return next((each.sign for key, each in KNOWN.items() if name.upper() in (key, each.sign)), None)


def is_fiat(code: str) -> bool:
    return code in KNOWN and not KNOWN[code].is_coin


def is_token(code: str) -> bool:
    return code in KNOWN and KNOWN[code].is_token


def is_chains_own(code: str) -> bool:
    return code in KNOWN and KNOWN[code].is_coin and not KNOWN[code].is_token


def may_have_decimals(code: str, decimals: int) -> bool:
    """Whether some wallet counts this currency in units that small."""
    if code not in KNOWN:
        return 0 <= decimals <= 24
    return decimals in (KNOWN[code].decimals, *KNOWN[code].base_decimals)


def has_cents(code: str) -> bool:
    return code in KNOWN and KNOWN[code].decimals == 2


def in_minor_units(amount: Decimal, code: str) -> Decimal | None:
    """Cents, pence or whole yen. None where that unit is unknown."""
    decimals = KNOWN[code].decimals if code in KNOWN else None
    return None if decimals is None else amount.scaleb(decimals)


def is_sign(word: str) -> bool:
    return len(word) == 1 and word in SIGNS


def is_symbol(word: str) -> bool:
    return re.fullmatch(SYMBOL, word) is not None


def named_in(text: str) -> str | None:
    """The one currency that the text names."""
    named = {code(word) for word in re.findall(f"{SYMBOL}|[A-Za-z]+", text)} & KNOWN.keys()
    return named.pop() if len(named) == 1 else None
