"""A reply that puts a reminder off: "snooze", "later", "in 20 min", "remind me in an hour"."""

from __future__ import annotations

import re
from datetime import timedelta
from functools import cache

from ..display import catalogue
from ..values.languages import HAN
from . import clauses, spelling, vocabulary

_LONGEST = 80  # characters
# "à 9h" and "um 9" are times of day, though their words are those of a length.
_TIME_OF_DAY = re.compile(r"(?i)(?<!daqui )\b[aà] ?\d+ ?h|\bà ?\d|\bum \d+\W*$")


def parse(reply: str, default: timedelta) -> timedelta | None:
    """None for a reply that says anything else as well."""
    if len(reply) > _LONGEST or "?" in (reply := spelling.plain(reply)) or _TIME_OF_DAY.search(reply):
        return None
    words, sets = _words(reply), _sets()
    own = vocabulary.load().own[catalogue.language()]
    is_asked_for = any(word in sets["snooze"] and (word,) not in own for word in words)
    rest = [word for word in words if word not in sets["snooze"] | sets["in"] | sets["filler"]]
    if not rest:
        return default if is_asked_for else None
    return _length(rest) if is_asked_for or not sets["in"].isdisjoint(words) else None


def _words(reply: str) -> list[str]:
    known = [word for words in (*_sets().values(), _numbers()) for word in words if re.match(HAN, word)]
    chinese = "|".join([*sorted(known, key=len, reverse=True), HAN])
    text = re.sub(f"(?<={HAN}) (?={HAN})", "", " ".join(clauses.tokens(reply)))
    return re.findall(rf"{chinese}|[0-9]+(?:[.,:][0-9]+)?|[^\W\d]+", _later().sub("snooze", text))


@cache
def _later() -> re.Pattern[str]:
    phrases = [" ".join(each.split()) for each in vocabulary.read("snooze")["later"].split(",")]
    return re.compile(rf"\b(?:{'|'.join(sorted(phrases, key=len, reverse=True))})\b")


def _length(words: list[str]) -> timedelta | None:
    """A bare number is minutes, and a bare unit is one of it."""
    sets, numbers = _sets(), _numbers()
    total, count, unit = timedelta(0), None, timedelta(hours=1)
    for word in words:
        if word in sets["hours"] | sets["minutes"]:
            unit = timedelta(hours=1) if word in sets["hours"] else timedelta(minutes=1)
            total, count = total + (1 if count is None else count) * unit, None
        elif word in sets["half"] and count is None:
            total, count = (total + unit / 2, None) if total else (total, 0.5)
        elif word in sets["half_an_hour"] and count is None:
            total += timedelta(minutes=30)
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
    return {name: frozenset(text.split()) for name, text in vocabulary.read("snooze")["sets"].items()}


@cache
def _numbers() -> dict[str, int]:
    table = vocabulary.read("snooze")["numbers"]
    others = {word: int(number) for number, text in table.items() for word in text.split()}
    return {**others, **vocabulary.load().numbers}
