"""Whether two names are one recipient: strictly to let a payment through, loosely to guard one."""

from __future__ import annotations

import re
import unicodedata
from itertools import accumulate

_UNSPACED = "\u3040-\u9fff"  # Chinese and Japanese put no space between words
# Each digit stands alone, as people group the digits of a phone or account number in any way.
_WORD = re.compile(rf"[^\W\d_{_UNSPACED}]+|[^\W_]")

KEY = re.compile(  # with its words run together
    r"(?:to|payto|recipient|receiver|payee|beneficiary|destination|lightning|charity|nonprofit)"
    r"(?:id|name|address|email|account)?"
    r"|address|email"
)
NAME, CHAIN, CHAIN_NAME, ID = "name", "chain", "chain name", "id"

_KINDS = (
    # A base58 address may have no digit. It is then longer than a name whose words are run together.
    (CHAIN, re.compile(r"0x[0-9a-f]{40,64}|(?=.*[a-z])(?=.*[0-9])[a-z0-9]{26,}|[a-z]{32,}")),
    (CHAIN_NAME, re.compile(r"\S+\.(?:eth|sol)")),
    ("mail", re.compile(r"\S+@\S+\.\S+")),
    ("phone", re.compile(r"\+[0-9 ()-]{6,}")),
    ("number", re.compile(r"[0-9 -]+")),
)


def kind(recipient: str) -> str:
    """Two of one kind can be compared, but for bare ids. An id's prefix, as in acct_12, is its kind."""
    text = recipient.strip().lower()[:200]
    if found := next((name for name, pattern in _KINDS if pattern.fullmatch(text)), None):
        return found
    if prefix := re.match(r"[a-z]{2,8}_(?=\S*[0-9])", text):
        return prefix[0]
    return ID if re.fullmatch(r"\S*[0-9_:/]\S*|[@$]\S+", text) else NAME


def is_on_a_chain(recipient: str) -> bool:
    return kind(recipient) in (CHAIN, CHAIN_NAME)


def is_same_in_other_spelling(one: str, other: str) -> bool:
    """ "give-directly" is "GiveDirectly". In a mail address, every sign counts."""
    if "@" in one.lstrip("@"):
        return is_same(one, other)
    return is_same(*(re.sub(r"[\W_]", "", each) for each in (one, other)))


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
