"""Whether two names are one recipient: strictly to let a payment through, loosely to guard one."""

from __future__ import annotations

import re
import unicodedata
from itertools import accumulate

_UNSPACED = "\u3040-\u9fff"  # Chinese and Japanese put no space between words
# Each digit stands alone, as people group the digits of a phone or account number in any way.
_WORD = re.compile(rf"[^\W\d_{_UNSPACED}]+|[^\W_]")


def is_same(one: str, other: str) -> bool:
    # Not casefold or Unicode normalisation, which would let lookalike letters through.
    one, other = one.strip(), other.strip()
    return one == other or (one.isascii() and other.isascii() and one.lower() == other.lower())


def may_be_same(one: str, other: str) -> bool:
    """Whether one name is whole words of the other: "Sam" is in "Sam Lee", but not in "Samsung"."""
    ones, others = _words(one), _words(other)
    return _is_within(ones, others) or _is_within(others, ones)


def _words(name: str) -> list[str]:
    letters = "".join(each for each in unicodedata.normalize("NFKD", name) if not unicodedata.combining(each))
    return _WORD.findall(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", letters).casefold())


def _is_within(part: list[str], whole: list[str]) -> bool:
    """The spaces inside `part` do not count, so "Give Directly" is within "givedirectly inc"."""
    edges = {0, *accumulate(map(len, whole))}
    wanted, text = "".join(part), "".join(whole)
    return any(text.startswith(wanted, start) and start + len(wanted) in edges for start in edges)
