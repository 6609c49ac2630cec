"""A reply that puts a reminder off: "snooze", "snooze 20 min", "remind me in an hour"."""

from __future__ import annotations

import re
from datetime import timedelta
from functools import cache

from . import clauses, vocabulary

_LONGEST = 80  # characters


def parse(reply: str, default: timedelta) -> timedelta | None:
    """None for a reply that says anything else as well."""
    if len(reply) > _LONGEST or "?" in reply:
        return None
    words = re.findall(r"[0-9]+(?:[.,:][0-9]+)?|[^\W\d]+", " ".join(clauses.tokens(reply)))
    sets = _sets()
    if sets["snooze"].isdisjoint(words):
        return None
    rest = [word for word in words if word not in sets["snooze"] | sets["filler"]]
    return _length(rest) if rest else default


def _length(words: list[str]) -> timedelta | None:
    """A bare number is minutes, and a bare unit is one of it."""
    sets, numbers = _sets(), vocabulary.load().numbers
    total, count = timedelta(0), None
    for word in words:
        if word in sets["hours"] | sets["minutes"]:
            unit = timedelta(hours=1) if word in sets["hours"] else timedelta(minutes=1)
            total, count = total + (1 if count is None else count) * unit, None
        elif word in sets["half"] and count is None:
            total, count = (total + timedelta(minutes=30), None) if total else (total, 0.5)
        elif count is None and re.fullmatch(r"[0-9]{1,4}([.,][0-9])?", word):
            count = float(word.replace(",", "."))
        elif word in sets["one"]:
            continue
        elif count is None and word in numbers:
            count = numbers[word]
        else:
            return None
    return total + timedelta(minutes=count or 0) or None


@cache
def _sets() -> dict[str, frozenset[str]]:
    return {name: frozenset(text.split()) for name, text in vocabulary.read("snooze").items()}
