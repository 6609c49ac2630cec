"""A reply's punctuation and numbers, as the owner's language writes them."""

from __future__ import annotations

import re
from decimal import Decimal

from ..display import catalogue
from ..values import amounts

_DECIMAL_COMMA = ("de", "es", "fr", "it", "pt")

_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | str.maketrans(
    {"\u3000": " ", "。": ".", "、": ";", "¿": "?"}
)
# Unlike its narrow twin, a full-width comma never stands before decimals.
_WIDE_COMMA = re.compile(r"(?<!\d)\uff0c|\uff0c(?!\d{3}(?!\d))")
_GROUPED = r"(?<![\d.,:])[1-9]\d{{0,2}}(?:{group})+(?![\d:])"
_SURELY_GROUPED = re.compile(_GROUPED.format(group=r"[\u00a0\u202f\u2009]\d{3}| 0\d\d"))
_MAYBE_GROUPED = re.compile(_GROUPED.format(group=r" \d{3}"))


def plain(reply: str) -> str:
    """With ASCII digits and punctuation, and no space inside what can only be one number."""
    reply = _WIDE_COMMA.sub(", ", reply).translate(_NARROW)
    if _SURELY_GROUPED.search(reply) and _has_a_decimal_comma():
        reply = _SURELY_GROUPED.sub(_without_spaces, reply)
    if catalogue.language() == "pt":  # "1 s 2 s" is "sim" twice, and no seconds
        reply = re.sub(r"(?i)(?<![\d.,])([1-9]) ?s\b", r"\1 sim", reply)
    return reply


def with_groups_joined(reply: str) -> str:
    """For a language in which "1 500" may be one number."""
    return _MAYBE_GROUPED.sub(_without_spaces, reply) if _has_a_decimal_comma() else reply


def may_be_grouped(reply: str) -> bool:
    return with_groups_joined(text := plain(reply)) != text


def unclear_numbers(reply: str) -> list[str]:
    """Those that may be thousands or a decimal, as 8.200 may."""
    return list(dict.fromkeys(_unclear().findall(reply)))


def written_out(reply: str, but: str | None = None) -> str:
    """With a point taken to group thousands and a comma to begin decimals, `but` for one number."""

    def clear(found: re.Match[str]) -> str:
        thousands, decimal = amounts.unambiguous(found[0])
        return thousands if ("." in found[0]) != (found[0] == but) else decimal

    return _unclear().sub(clear, reply)


def is_settled(written: object, other: object, usual: Decimal | None) -> bool:
    """Whether the language's reading of a number is also the one nearer to the promise's own size.

    The language is not enough: hints and fitness apps write 5.125, and Mexico writes 8,200.
    """
    if not (usual and isinstance(written, Decimal) and isinstance(other, Decimal) and _has_a_decimal_comma()):
        return False
    return (written * other <= usual * usual) == (written > other)


def _unclear() -> re.Pattern[str]:
    marks = ".," if _has_a_decimal_comma() else "."
    return re.compile(rf"(?<![\d.,])[1-9]\d{{0,2}}[{marks}]\d{{3}}(?![.,]?\d)")


def _has_a_decimal_comma() -> bool:
    return catalogue.language() in _DECIMAL_COMMA


def _without_spaces(number: re.Match[str]) -> str:
    return "".join(number[0].split())
