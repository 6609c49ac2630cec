"""Numbers as people type them, kept exact."""

from __future__ import annotations

import re
from decimal import Decimal

LARGEST = Decimal(10) ** 12

# The decimal mark of each spelling; the other mark groups thousands.
_SPELLINGS = (
    (re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?"), "."),
    (re.compile(r"[1-9]\d{0,2}((\.\d{3}){2,}(,\d+)?|\.\d{3},\d+)"), ","),
    (re.compile(r"(?![1-9]\d{0,2}\.\d{3}$)(\d+(\.\d+)?|\.\d+)"), "."),
    (re.compile(r"\d+,\d{1,2}|0,\d+"), ","),
)


def parse(text: str) -> Decimal | None:
    """`5,5` is five and a half and `8,200` is thousands. `8.200` could be either, so is None."""
    if len(text) > 24 or not text.isascii():
        return None
    for pattern, mark in _SPELLINGS:
        if pattern.fullmatch(text):
            value = Decimal(text.replace("," if mark == "." else ".", "").replace(",", "."))
            return value if value < LARGEST else None
    return None


def plain(value: Decimal) -> str:
    """Without exponent, grouping or trailing zeros."""
    return f"{value.normalize():f}"


def unambiguous(text: str) -> tuple[str, str]:
    """The two things that a number such as 8.200 may mean, each written so that `parse` takes it."""
    text = text.replace(",", ".")
    return text.replace(".", ""), plain(Decimal(text)) if text.endswith("0") else f"{text}0"


def readings(text: str) -> set[Decimal]:
    """All that a number may mean in some language: 8.200 and 8,200 are each two, and 8 200 is one."""
    digits = "".join(text.split())
    spellings = unambiguous(digits) if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", digits) else (digits,)
    return {value for each in spellings if (value := parse(each)) is not None}
