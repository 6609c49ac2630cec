"""A reply's punctuation and numbers, as the owner's language writes them."""

from __future__ import annotations

import re
from collections.abc import Container, Sequence
from decimal import Decimal

from ..display import catalogue
from ..values import amounts
from . import clauses

_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | str.maketrans(
    {"\u3000": " ", "。": ".", "¿": "?"}
)
# Unlike its narrow twin, a full-width comma never stands before decimals.
_WIDE_COMMA = re.compile(r"(?<!\d)\uff0c|\uff0c(?!\d{3}(?!\d))")
_GROUPED = r"(?<![\d.,:])[1-9]\d{{0,2}}(?:{group})+(?![\d:])"
_SURELY_GROUPED = re.compile(_GROUPED.format(group=r"[\u00a0\u202f\u2009]\d{3}| 0\d\d"))
_MAYBE_GROUPED = re.compile(_GROUPED.format(group=r" \d{3}"))
_ITEM_NUMBER = re.compile(r"(?<![^\s,;])(\d{1,2})、")
_THOUSANDS = re.compile(
    r"""(?<![\d.万萬千])(?P<number>\d+(?:[.,]\d{1,2})?)\ ?
    (?P<word>(?:thousand|tausend|tsd|mille|mila|mil|w)(?![a-z])|[万萬]|千(?![米克卡焦瓦]))
    (?:(?<=[万萬千w])(?P<tenths>\d)(?!:)(?:(?<!千\d)千|百(?<=千\d百))?)?(?![\d千百])""",
    re.IGNORECASE | re.VERBOSE,
)
# Elsewhere these may be millilitres, miles or watts.
_THOUSAND_ONLY_IN = {"mil": ("es", "pt"), "mille": ("fr",), "w": ("zh",)}


def plain(reply: str) -> str:
    """With ASCII digits and punctuation, and no space inside what can only be one number."""
    reply = _with_colons(_WIDE_COMMA.sub(", ", reply).translate(_NARROW)).replace("、", ";")
    return _SURELY_GROUPED.sub(_without_spaces, reply)


def with_thousands(reply: str, units: Sequence[str]) -> str:
    """In digits: "10 mil", "10mila", "1.2万", "1万2". Not for a promise whose unit is already thousands."""

    def in_digits(found: re.Match[str]) -> str:
        word, number = found["word"].lower(), amounts.parse(found["number"])
        is_foreign = word in _THOUSAND_ONLY_IN and catalogue.language() not in _THOUSAND_ONLY_IN[word]
        if number is None or is_foreign or any(word in clauses.tokens(unit) for unit in units):
            return found[0]
        size = 10_000 if word in "万萬w" else 1000
        return amounts.plain((number + Decimal(found["tenths"] or 0) / 10) * size)

    return _THOUSANDS.sub(in_digits, reply)


def with_groups_joined(reply: str) -> str:
    """For a language in which "1 500" may be one number."""
    return _MAYBE_GROUPED.sub(_without_spaces, reply) if _has_a_decimal_comma() else reply


def may_be_grouped(reply: str) -> bool:
    return with_groups_joined(text := plain(reply)) != text


def unclear_numbers(reply: str) -> list[str]:
    """Those that may be thousands or a decimal, as 8.200 may."""
    return list(dict.fromkeys(_unclear().findall(reply)))


def written_out(reply: str, but: Container[str] = ()) -> str:
    """With a point taken to group thousands and a comma to begin decimals, `but` for some numbers."""

    def clear(found: re.Match[str]) -> str:
        thousands, decimal = amounts.unambiguous(found[0])
        return thousands if ("." in found[0]) != (found[0] in but) else decimal

    return _unclear().sub(clear, reply)


def is_settled(written: object, other: object, usual: Decimal | None) -> bool:
    """Whether the language's reading of a number is also the one nearer to the promise's own size.

    The language is not enough: hints and fitness apps write 5.125, and Mexico writes 8,200.
    """
    if not (isinstance(written, Decimal) and isinstance(other, Decimal)):
        return False
    return _has_a_decimal_comma() and is_nearer(written, other, usual)


def is_nearer(written: Decimal, other: Decimal, usual: Decimal | None) -> bool:
    """As a ratio."""
    return usual is not None and usual > 0 and (written * other <= usual * usual) == (written > other)


def _with_colons(reply: str) -> str:
    """The 、 of "1、9000 2、5" follows an item's number. That of "1、3" or "5、3、是" is a comma."""
    numbers = [int(each) for each in _ITEM_NUMBER.findall(reply)]
    is_numbered = len(numbers) > 1 and numbers == list(range(numbers[0], numbers[0] + reply.count("、")))
    return _ITEM_NUMBER.sub(r"\1: ", reply) if is_numbered else reply


def _unclear() -> re.Pattern[str]:
    marks = ".," if _has_a_decimal_comma() else "."
    return re.compile(rf"(?<![\d.,])[1-9]\d{{0,2}}[{marks}]\d{{3}}(?![.,]?\d)")


def _has_a_decimal_comma() -> bool:
    return catalogue.with_separators(".") == ","


def _without_spaces(number: re.Match[str]) -> str:
    return "".join(number[0].split())
